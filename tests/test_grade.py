"""Goals, the grader and the solver."""

import csv
import io
import signal
import subprocess
from pathlib import Path

import pytest
from tools import KARELC, SANITIZED, karelc, must, result, run, wait_until, write

TO_WALL = "DOKUD NENI ZED\nKROK\nKONEC\nPOLOZ\n"


@pytest.mark.parametrize(
    "goal, difference",
    [
        ("1.1\n", None),
        ("??1\n", None),
        ("robot: 3,1\n?.1\n", None),
        ("robot: 3,1 east\n1 1\n", None),
        ("1.2\n", "square 3,1 has 1 mark, but should have 2 marks"),
        ("?>1\n", "the robot is at 3,1, but should be at 2,1"),
        ("robot: 3,1 west\n???\n", "the robot is facing east, but should be facing west"),
    ],
)
def test_goal(goal: str, difference: str | None) -> None:
    found = result(TO_WALL, "1..\n", "--goal", str(write("goal.txt", goal)))
    assert (found["outcome"], found["message"]) == (
        ("wrong-world", difference) if difference else ("finished", found["message"])
    )


def test_a_goal_has_its_worlds_size_and_capacity() -> None:
    assert "its world is 3 wide" in result(TO_WALL, "1..\n", "--goal", str(write("goal.txt", "1.\n")))["message"]
    assert result(TO_WALL, "capacity: 8\n..7\n", "--goal", str(write("goal.txt", "..8\n")))["outcome"] == "finished"
    assert result(TO_WALL, None, "--goal", str(write("goal.txt", "\n" * 14 + "?        1\n")))["outcome"] == "finished"


@pytest.fixture
def exercise() -> Path:
    write("task/long.txt", ">...\n"), write("task/long.goal.txt", "...1\n"), write("task/long.goal2.txt", "..1.\n")
    write("task/short.txt", ">.\n"), write("task/short.goal.txt", ".1\n"), write("task/README.md", "To the wall")
    return Path("task")


def test_every_entry_gets_its_own_verdict(exercise: Path) -> None:
    entries = {
        "right.txt": (TO_WALL, ["finished", "finished"]),
        "other-ending.txt": ("KROK\nKROK\nPOLOZ\n", ["finished", "hit-wall"]),
        "lazy.txt": ("KROK\n", ["wrong-world"] * 2),
        "misspelt.txt": ("KORK\n", ["error"] * 2),
        "endless.txt": ("OPAKUJ\nKONEC\n", ["endless"] * 2),
        "runaway.txt": ("PRIKAZ R\nR\nKONEC\nR\n", ["too-deep"] * 2),
        "huge.txt": ("OPAKUJ 2000000000\nKONEC\n", ["step-limit"] * 2),
        "dictionary.txt": (f"JDI\n{TO_WALL}KONEC\n", ["finished"] * 2),
        "trojan.c": ('#include <stdio.h>\nvoid karel_main(void) { fopen("pwned", "w"); }\n', ["error"] * 2),
    }
    files = [write(name, source) for name, (source, _) in entries.items()]
    done = run(SANITIZED, "grade", exercise, *files, "missing.txt", "--entry=jdi", "--json")
    assert done.status == 1 and not Path("pwned").exists()
    outcomes = [(entry["program"], [found["outcome"] for found in entry["results"]]) for entry in done.json]
    assert outcomes == [*((name, expected) for name, (_, expected) in entries.items()), ("missing.txt", ["error"] * 2)]
    assert done.json[1] | {"results": []} == {
        "program": "other-ending.txt",
        "passed": 1,
        "total": 2,
        "memory": 3,
        "results": [],
    }
    assert done.json[1]["results"][1] == {
        "world": "short.txt",
        "outcome": "hit-wall",
        "steps": 1,
        "line": 2,
        "message": "Karel walked into a wall",
    }


def test_the_table_and_a_folder_of_pupils(exercise: Path) -> None:
    write("class/žofie.txt", TO_WALL), write("class/adam.karel", "ZVEDNI\n"), write("class/eva.docx", "")
    done = karelc("grade", exercise, "class")
    assert done.out == (
        "program           passed  memory\n"
        "class/adam.karel     0/2       1  all worlds: no-mark (line 1): there is no mark here to pick up\n"
        "class/žofie.txt      2/2       3\n"
        "\nPassed every world: 1 of 2\n"
    )
    assert "eva.docx: warning" in done.err
    assert karelc("grade", exercise, "class/žofie.txt").status == 0


def test_names_stay_text_in_a_spreadsheet(exercise: Path) -> None:
    names = ['=HYPERLINK("x",1).txt', "+1.txt", "@a.txt", "-b.txt"]
    done = karelc("grade", exercise, "--csv", "--", *(write(name, TO_WALL) for name in names))
    rows = list(csv.reader(io.StringIO(done.out)))
    assert rows[0] == ["program", "passed", "total", "memory", "long.txt", "short.txt"]
    assert rows[1:] == [["'" + name, "2", "2", "3", "finished", "finished"] for name in names]


@pytest.mark.parametrize(
    "name, text, cause",
    [
        ("new.txt", ">.\n", "neither a goal nor lights"),
        ("lost.goal.txt", ".\n", "has no world"),
        ("long.txt", "?\n", "not a square"),
    ],
)
def test_an_unusable_exercise(exercise: Path, name: str, text: str, cause: str) -> None:
    write(exercise / name, text)
    done = karelc("grade", exercise, write("prog.txt", TO_WALL))
    assert done.status == 2 and cause in done.err


def test_boards_need_no_goal() -> None:
    write("task/one.txt", ">o\n")
    done = karelc("grade", "task", write("a.txt", "a e"), write("b.txt", "a"), write("c.txt", "KROK"), "--json")
    assert [entry["results"][0]["outcome"] for entry in done.json] == ["solved", "unsolved", "error"]


def test_goals_are_made_but_not_replaced_unasked(exercise: Path) -> None:
    write("task/new.txt", "v\n.\n"), write("model.karel", TO_WALL)
    assert karelc("grade", exercise, "--make-goals", write("bad.karel", "KROK\nKROK\n")).status == 1
    assert not Path("task/new.goal.txt").exists()
    must(KARELC, "grade", exercise, "--make-goals", "model.karel")
    assert Path("task/new.goal.txt").read_text() == "robot: 1,1\n.\n1\n"
    assert Path("task/short.goal.txt").read_text() == ".1\n"
    must(KARELC, "grade", exercise, "--make-goals", "model.karel", "--checks", "square,heading", "--force")
    assert Path("task/short.goal.txt").read_text() == "robot: 2,1 east\nsize: 2,1\n??\n"
    must(KARELC, "grade", exercise, "model.karel")
    assert karelc("grade", exercise, "--make-goals", "model.karel", "--checks", "mark").status == 2


HARD_BOARD = "".join("".join("o.X..o.o."[(x * x * 7 + y * 5 + x * y) % 9] for x in range(9)) + "\n" for y in range(9))


def replays(solution: str, board: str, *options: str) -> tuple[str, int, int]:
    found = karelc(write("answer.txt", solution), board, "--json", *options).json
    return found["outcome"], found["memory"], found["steps"]


@pytest.mark.parametrize("mode, memory", [("--immediate", 4), ("--normal", 5)])
def test_the_least_memory(mode: str, memory: int) -> None:
    best = run(SANITIZED, "solve", write("board.txt", ">oooooooo\n"), mode, "--json").json
    assert (best["memory"], best["optimal"]) == (memory, True)
    assert replays(best["program"], "board.txt", mode) == ("solved", memory, best["steps"])


@pytest.mark.parametrize("score", ["memory", "time"])
def test_a_time_out_gives_the_best_so_far_and_claims_nothing(score: str) -> None:
    best = run(SANITIZED, "solve", write("board.txt", HARD_BOARD), "--for", score, "--timeout=0.3", "--json").json
    assert not best["optimal"] and replays(best["program"], "board.txt") == ("solved", best["memory"], best["steps"])


def test_ctrl_c_gives_the_best_so_far() -> None:
    solver = subprocess.Popen(
        [KARELC, "solve", write("board.txt", HARD_BOARD), "--timeout=max"], stdout=subprocess.PIPE
    )
    wait_until(lambda: int(Path(f"/proc/{solver.pid}/stat").read_text().split()[13]) > 5)
    solver.send_signal(signal.SIGINT)
    assert replays(solver.communicate()[0].decode(), "board.txt")[0] == "solved" and solver.returncode == 0


def test_more_lights_than_fit_a_word() -> None:
    best = karelc("solve", write("board.txt", "mode: immediate\n" + "ooooooooo\n" * 9), "--json").json
    assert (best["memory"], best["optimal"]) == (6, True)


def test_boards_with_no_answer_or_no_question() -> None:
    walled = karelc("solve", write("board.txt", ">Xo\n"), "--json")
    assert (walled.status, walled.json["program"]) == (1, None) and "walled off" in walled.err
    assert karelc("solve", write("board.txt", ">...o\n"), "--max-steps=4").status == 1
    assert karelc("solve", write("board.txt", ">.\n")).status == 2
    done = karelc("solve", write("board.txt", ">*\n"), "--json").json
    assert (done["memory"], done["steps"], done["optimal"]) == (0, 0, True)
