"""Goals, the grader and the solver."""

import csv
import io
import os
import signal
import subprocess
from pathlib import Path

import pytest
from harness import KARELC, SANITIZED, WINDOWS, karelc, linux_only, must, result, run, runnable, wait_until, write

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
        ("robot: east\n???\n", None),
        ("robot: North\n???\n", "the robot is facing east, but should be facing north"),
    ],
)
def test_goal(goal: str, difference: str | None) -> None:
    found = result(TO_WALL, "1..\n", "--goal", str(write("goal.txt", goal)))
    expected = ("wrong-world", difference) if difference else ("finished", "the program ran to its end")
    assert (found["outcome"], found["message"]) == expected


def test_any_of_several_goals_will_do() -> None:
    write("met", "1.1\n"), write("near", "1.2\n"), write("far", "3.3\n"), write("unfit", "1.\n")

    def message(*goals: str) -> object:
        return result(TO_WALL, "1..\n", *(f"--goal={goal}" for goal in goals))["message"]

    assert message("met", "near") == message("far", "met") == "the program ran to its end"
    assert message("near", "far") == message("far", "near") == "square 3,1 has 1 mark, but should have 2 marks"
    assert "its world is 3 wide" in str(message("unfit", "met"))
    assert "would destroy" in karelc("prog.txt", "world.txt", "--goal=met", "--goal=far", "--png=met", "--force").err


def test_only_a_goal_may_give_a_heading_alone() -> None:
    assert "like 'robot: 3,4 east'" in result(TO_WALL, "robot: east\n...\n")["message"]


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
        "trojan.c": ('#include <stdio.h>\nvoid karel_main(void) { fopen("pwned", "w"); }\n', ["wrong-world"] * 2),
    }
    files = [write(name, source) for name, (source, _) in entries.items()]
    done = run(SANITIZED, "grade", exercise, *files, "missing.txt", "--entry=jdi", "--json")
    assert done.status == 1 and not Path("pwned").exists()
    outcomes = [(entry["program"], [found["outcome"] for found in entry["results"]]) for entry in done.json]
    assert outcomes == [*((name, expected) for name, (_, expected) in entries.items()), ("missing.txt", ["error"] * 2)]
    assert done.json[1] | {"results": [], "repair": None} == {
        "program": "other-ending.txt",
        "pupil": "other-ending",
        "graded": True,
        "files": 1,
        "repair": None,
        "teacher": None,
        "same_as": [],
        "passed": 1,
        "total": 2,
        "memory": 3,
        "time": None,
        "points": 5.4,
        "max_points": 10,
        "unmet": [],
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
        "program           passed  points (of 10)  memory  time\n"
        "class/adam.karel     0/2               0       1        "
        "all worlds: no mark to pick up (line 1): there is no mark here to pick up\n"
        "class/eva.docx                                          "
        "not graded: eva.docx is not a program: save the program as plain text, ending in .txt\n"
        "class/žofie.txt      2/2              10       3    12\n"
        "\nPassed every world: 1 of 2\nNot graded: 1. That is not a zero: the row says why.\n"
    )
    assert karelc("grade", exercise, "class/žofie.txt").status == 0


def rows(*arguments: str | Path) -> dict[str, str]:
    """Each program's first outcome, or the message of an error."""
    firsts = {entry["program"]: entry["results"][0] for entry in karelc("grade", *arguments, "--json").json}
    return {name: first["message" if first["outcome"] == "error" else "outcome"] for name, first in firsts.items()}


def test_pupils_in_subfolders_and_behind_links_have_rows(exercise: Path) -> None:
    write("class/10/jan/wall.txt", TO_WALL), write("class/2/eva.karel", "KROK\n"), write("home/ola/a.txt", TO_WALL)
    write("class/.git/config", ""), write("class/2/._eva.karel", ""), write("class/README.md", "")
    os.symlink("../home/ola", "class/ola")
    assert list(rows(exercise, "class").items()) == [
        ("class/2/eva.karel", "wrong-world"),
        ("class/10/jan/wall.txt", "finished"),
        ("class/ola/a.txt", "finished"),
    ]
    assert karelc("grade", exercise, "class").err == ""


@linux_only("Wine hides a broken link")
def test_a_pupil_behind_a_broken_link_has_a_row(exercise: Path) -> None:
    Path("class").mkdir()
    os.symlink("gone", "class/p.novak")
    os.symlink("self.txt", "class/self.txt")
    assert rows(exercise, "class") == {
        "class/p.novak": "cannot read this file: no such file or folder",
        "class/self.txt": "cannot read this file: Too many levels of symbolic links",
    }
    assert karelc("grade", exercise, "class").err == ""


def test_whatever_has_no_row_is_named(exercise: Path) -> None:
    write("class/adam.txt", TO_WALL), write("class/.eva.txt", TO_WALL), write("class/marks.csv", "")
    write("class/ota/a.txt", TO_WALL)
    documents = [write(f"class/ota/{number}/work.docx", "") for number in range(30)]
    os.mkfifo("class/pipe.txt")
    os.symlink("..", "class/ota/back")
    os.symlink("..", "class/up")
    done = run(SANITIZED, "grade", exercise, "class", "--json")
    assert [entry["program"] for entry in done.json] == ["class/adam.txt", "class/ota/a.txt"]
    for name in (".eva.txt", "marks.csv", "pipe.txt", "ota/back", "up"):
        assert f"class/{name}: " in done.err
    assert all(f"{document}: " in done.err for document in documents)


@linux_only("Wine's server, as root, opens anything")
def test_an_unreadable_folder_costs_one_row(exercise: Path) -> None:
    write("class/adam.txt", TO_WALL), write("class/eva/wall.txt", TO_WALL)
    Path("class/eva").chmod(0)
    without_privileges = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
    done = run(*without_privileges, KARELC, "grade", exercise, "class", "--json")
    Path("class/eva").chmod(0o755)
    assert (done.status, [entry["passed"] for entry in done.json]) == (1, [2, 0])
    assert "permission denied" in done.json[1]["results"][0]["message"]


@linux_only("Wine hides a broken link")
@pytest.mark.parametrize("name", ["lost.txt", "short.goal2.txt"])
def test_a_broken_link_in_an_exercise_is_an_error(exercise: Path, name: str) -> None:
    os.symlink("gone", exercise / name)
    done = karelc("grade", exercise, write("prog.txt", TO_WALL))
    assert done.status == 2 and f"{name}: error: cannot read" in done.err


def test_an_exercise_without_lights_is_karels() -> None:
    write("task/wall.txt", ">..\n"), write("task/wall.goal.txt", "..>\n"), write("blind.txt", "a a a a a")
    assert "is for Karel unless" in rows("task", "blind.txt")["blind.txt"]
    assert karelc("grade", "task", "--make-goals", "blind.txt", "--force").status == 1
    assert rows("task", "blind.txt", "--lang", "robotin") == {"blind.txt": "finished"}
    write("task/with-light.txt", ">o\n")
    assert rows("task", "blind.txt") == {"blind.txt": "finished"}


def test_a_single_board_or_world_is_an_exercise(exercise: Path) -> None:
    write("board.txt", ">o\n"), write("a.txt", "a e"), write("b.txt", "a")
    assert rows("board.txt", "a.txt", "b.txt") == {"a.txt": "solved", "b.txt": "unsolved"}
    write("c.txt", "KROK\nKROK\nPOLOZ\n"), write("d.txt", "KROK\nPOLOZ\n"), write("task/lost.goal.txt", ".\n")
    assert rows(exercise / "long.txt", "c.txt", "d.txt") == {"c.txt": "finished", "d.txt": "wrong-world"}
    assert must(KARELC, "grade", write("yard", ">..\n"), "--make-goals", "c.txt").out == "yard.goal.txt\n"
    assert rows("yard", "c.txt", "d.txt") == {"c.txt": "finished", "d.txt": "wrong-world"}


@pytest.mark.parametrize(
    "checks", ["marks", "square", "heading", "marks,square", "marks,heading", "square,heading", "marks,square,heading"]
)
def test_goals_check_what_is_listed_and_no_more(checks: str) -> None:
    must(KARELC, "grade", write("w.txt", ">..\n"), "--make-goals", write("model", "KROK\n"), "--checks", checks)
    write("marks", "KROK\nPOLOZ\n"), write("square", "KROK\nKROK\n"), write("heading", "KROK\nVLEVO-VBOK\n")
    wrong_in = rows("w.txt", "marks", "square", "heading")
    assert wrong_in == {name: "wrong-world" if name in checks else "finished" for name in wrong_in}


def test_names_stay_text_in_a_spreadsheet(exercise: Path) -> None:
    names = ["=SUM(1,2).txt" if WINDOWS else '=HYPERLINK("x",1).txt', "+1.txt", "@a.txt", "-b.txt"]
    done = karelc("grade", exercise, "--csv", "--", *(write(name, TO_WALL) for name in names))
    table = list(csv.reader(io.StringIO(done.out)))
    assert table[0] == ["program", "passed", "total", "memory", "long.txt", "short.txt", "time"]
    assert table[1:] == [["'" + name, "2", "2", "3", "finished", "finished", "12"] for name in names]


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
        runnable(KARELC, "solve", write("board.txt", HARD_BOARD), "--timeout=max"), stdout=subprocess.PIPE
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


@pytest.mark.parametrize(
    "first, second, advice",
    [
        ("task/long.goal2.txt", "wall.karel", "this is a goal: give its world, task/long.txt"),
        ("wall.karel", "task", "the exercise comes first"),
        ("wall.txt", "task/long.txt", "the exercise comes first"),
    ],
)
def test_a_goal_or_a_program_in_place_of_the_exercise(exercise: Path, first: str, second: str, advice: str) -> None:
    write("wall.karel", TO_WALL), write("wall.txt", TO_WALL)
    done = karelc("grade", first, second)
    assert done.status == 2 and advice in done.err and len(done.err.splitlines()) == 1


def test_a_program_may_come_from_standard_input() -> None:
    write("w.txt", ">.\n"), write("w.goal.txt", ".>\n")
    assert karelc("grade", "w.txt", "-", "--json", stdin=b"KROK\n").json[0]["passed"] == 1
