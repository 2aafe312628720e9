"""Patterns as a teacher meets them: their samples, their errors, and their verdicts."""

import re
import shutil
from pathlib import Path

import pytest
from desktop import HEIGHT, WIDTH, Opener
from PIL import Image
from harness import EXAMPLES, KARELC, ROOT, Done, karelc, matches_golden, must, write

PILES = "a: 0-5\nrepeat: column 1, 1-30 times\na\n"
FAULTS = Path(__file__).parent / "faults/patterns"
TIDY = EXAMPLES / "course/karel/07-tidy-up/solution.karel"

MISTAKES = [
    "",
    "abb\n",
    "a: 1\n>.\n",
    "a: 1\nA: 2\n>a\n",
    "x: 1\n>x\n",
    "repaet: row 1, 2\n>.\n",
    "colour: red\n>.\n",
    "a:\n>a\n",
    "a: 1 ?\n>a\n",
    "a: 012\n>a\n",
    "a: 5-1\n>a\n",
    "a: 0-7\n>a\n",
    "a: 1 o\n>a\n",
    "a: 1 >\n>a\n",
    "a: X 1 under .\n>a\n",
    "repeat: 1-5 times\n>.\n",
    "repeat: column 2\n>.\n",
    "repeat: column 2, 1 to 5 times\n>.\n",
    "repeat: columns 2-3, 1-5\n>.\n",
    "repeat: column 2, 0 times\n>.\n",
    "repeat: column 2, 1-1000\n>.\n",
    "repeat: row 1, 99999999999999999999\n>.\n",
    "repeat: columns 1-2, 1-5\nrepeat: columns 2-3, 1-5\n>..\n",
    "repeat: column 1, column 1, 1-5\n>.\n",
    "repeat: column 2 rising, 1-5\n>.\n",
    "repeat: row 1, column 1 rising, 2\nrepeat: row 1, column 2 rising, 2\n>.\n",
    "one: 1\n>.\n",
    "one: 1 in b\n>.\n",
    "robot: 3,1\n..\n",
    "robot: 2,1\n.X\n",
    "robot: anywhere up\n..\n",
    "turn: left\n>.\n",
    "turn: any\nturn: any\n>.\n",
    "X.\n",
    "most-marks: 2\n>3\n",
    "m: maze\n>mX1\n",
    ">.\ngoal:\n.1\n",
]


def samples(pattern: str | bytes, name: str = "task/any.pattern") -> Done:
    return karelc("world", write(name, pattern), "--headless")


def worlds_of(done: Done) -> list[str]:
    assert (done.status, done.err) == (0, "")
    return re.split(r"\n; sample .*\n", done.out)[1:]


def test_each_mistake_is_named() -> None:
    told = [samples(pattern, "a.pattern") for pattern in MISTAKES]
    assert {(done.status, done.out) for done in told} == {(2, "")}
    matches_golden("".join(done.err for done in told), ROOT / "tests/compiler/errors/patterns.expected")


def test_samples_go_from_the_smallest_to_the_largest() -> None:
    done = samples(PILES)
    widths = [len(world.split("\n")[-2]) for world in worlds_of(done)]
    assert done.out.startswith("; at least 10,000 worlds\n")
    assert widths == sorted(widths) and (widths[0], widths[-1], len(widths)) == (1, 30, 6)
    assert samples("a: 0-5\nmost-marks: 5\naa.\n").out.startswith("; 21 worlds\n")


def test_samples_hold_the_goals_of_the_solution_beside_them() -> None:
    shutil.copy(TIDY, write("task/solution.karel", ""))
    write("task/notes.txt", "not a world")
    largest = write("largest.txt", worlds_of(samples(PILES))[-1])
    assert karelc(TIDY, largest, "--json").json["outcome"] == "finished"
    assert karelc(write("lazy.karel", "KROK\n"), largest, "--json").json["outcome"] == "wrong-world"


def test_a_solution_that_fails_or_is_faulty_still_leaves_the_samples() -> None:
    write("task/solution.karel", "KROK\n")
    assert "; sample 1: the solution fails here: Karel walked into a wall\n" in samples(PILES).out
    write("task/solution.karel", "KORK\n")
    done = samples(PILES)
    assert done.status == 2 and "KORK" in done.err and "; sample 6\n" in done.out


def test_a_pattern_as_people_save_and_type_it() -> None:
    typed = "A : 0 – 5 ; piles\r\nRepeat:Column 1,1 - 30\r\n\r\nA  \r\n"
    assert worlds_of(samples(typed.encode("utf-16"), "ANY.PATTERN.txt")) == worlds_of(samples(PILES))


def test_the_manuals_patterns_are_sound() -> None:
    manual = (ROOT / "docs/patterns.md").read_text()
    patterns = re.findall(r"^```pattern\n(.*?)^```", manual, re.M | re.S)
    assert len(patterns) >= 7 and all(len(worlds_of(samples(pattern))) >= 5 for pattern in patterns)


def test_a_picture_never_replaces_the_pattern() -> None:
    must(KARELC, "world", write("a.pattern", PILES), "--png", "a.png")
    assert len(set(Image.open("a.png").getdata())) > 50
    assert karelc("world", "a.pattern", "--png", "a.pattern", "--force").status == 2
    assert Path("a.pattern").read_text() == PILES


def test_the_window_turns_pages_follows_the_file_and_saves_nothing(open_window: Opener) -> None:
    pattern = write("a.pattern", PILES)
    window = open_window(KARELC, "world", pattern)
    window.shows("at least 10,000 worlds, 1/8")
    window.click(WIDTH // 4, HEIGHT // 3)
    window.keys("ctrl+s", "Left")
    window.shows("8/8")
    assert pattern.read_text() == PILES
    write(pattern, "b: 0-1\n>bb\n")
    window.shows("4 worlds, 1/1")
    assert window.close().status == 0


@pytest.mark.parametrize("worlds, words", [(4096, "right in all 4,096 worlds"), (4095, "the 4,095 worlds tried")])
def test_a_check_tells_all_worlds_from_some(worlds: int, words: str) -> None:
    shutil.copy(TIDY, write("task/solution.karel", ""))
    write("task/shown.txt", ">.\n"), write("task/shown.goal.txt", ".>\n")
    write("task/any.pattern", "a: . 1\nrepeat: column 1, 12 times\na\n")
    assert words in must(KARELC, TIDY, "task", "--headless", f"--worlds={worlds}").out


def test_a_pattern_is_not_taken_for_a_world_or_a_program() -> None:
    for operands in [TIDY, write("a.pattern", ">.\n")], [Path("a.pattern")]:
        done = karelc(*operands)
        assert done.status == 2 and "karelc world a.pattern" in done.err


def test_a_mistake_cannot_hide_behind_the_budget() -> None:
    counts = "OPAKUJ 150\nKDYZ NENI ZED\nKROK\nKONEC\nKONEC\nPOLOZ\n"
    program = write("slow.karel", "OPAKUJ 4000000\nVLEVO-VBOK\nKONEC\n" + counts)
    done = karelc("grade", "04-to-the-wall", program, "--json", "--report", "report")
    row, found = done.json[0], done.json[0]["results"][-1]
    assert (done.status, row["passed"], row["total"], row["points"]) == (1, 4, 5, 5)
    assert (found["outcome"], found["tried"], found["counterexample"]) == ("step-limit", 63, None)
    assert "right in 63 worlds, but too slow" in karelc(program, "04-to-the-wall").out


def test_a_slow_program_still_meets_the_largest_worlds() -> None:
    done = karelc(FAULTS / "wrong-and-slow.karel", FAULTS / "large-rooms", "--headless")
    assert done.status == 1 and "at 1,181, but should be at 1,182" in done.out and len(done.out.splitlines()) < 20


def test_a_family_within_the_number_of_worlds_is_tried_whole() -> None:
    results = must(KARELC, FAULTS / "right.karel", FAULTS / "small-families", "--json").json["results"][1:]
    assert [(each["tried"], each["tried_all"]) for each in results] == [(10000, True), (4872, True)]


def test_the_usual_step_limit_leaves_room_beside_a_slow_solution() -> None:
    def turning(times: int) -> str:
        return f"KDYZ JE ZNACKA\nOPAKUJ {times}\nVLEVO-VBOK\nKONEC\nKONEC\nKROK\n"

    write("task/shown.txt", ">.\ngoal:\n.>\n"), write("task/any.pattern", "a: 0-1\na.\n")
    write("task/solution.karel", turning(3_000_000))
    program = write("slower.karel", turning(11_000_000))
    assert karelc(program, "task", "--json").json["points"] == 10
    assert karelc(program, "task", "--json", "--max-steps=10000000").json["results"][1]["outcome"] == "step-limit"
    rows = [
        karelc("grade", "task", program, "--json", option).json[0] for option in ("--worlds=2", "--max-steps=10000000")
    ]
    assert [row["points"] for row in rows] == [10, 5]


@pytest.mark.parametrize("worlds", [1, 100])
@pytest.mark.parametrize("one", ["1", "1-9"])
def test_the_largest_worlds_are_reached_within_most_marks(one: str, worlds: int) -> None:
    write("task/shown.txt", ">.\ngoal:\n.>\n"), write("task/solution.karel", "DOKUD NENI ZED\nKROK\nKONEC\n")
    write("task/any.pattern", f"capacity: 9\na: 0-9\nmost-marks: 9\none: {one} anywhere\nrepeat: column 1, 1-1000\na\n")
    program = write("a.karel", "OPAKUJ 998\nKDYZ NENI ZED\nKROK\nKONEC\nKONEC\n")
    assert "should be at 1000,1" in karelc(program, "task", "--headless", f"--worlds={worlds}").out
