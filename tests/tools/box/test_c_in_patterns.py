"""One box serves all the worlds of a pattern. Nothing of that may show."""

import pytest
from test_c_by_hand import program
from test_c_course import check
from harness import Json, write

CLEAR = """int code = 0;
for (;; karel_step()) {
    for (code *= 4; karel_on_mark(); code++) karel_pick_mark();
    if (karel_wall_ahead()) break;
}
"""


def in_pattern(ending: str) -> Json:
    """Each of the 1,024 worlds gives the program another code."""
    write("row/exercise.ini", "language: c\n"), write("row/any.pattern", "a: 0-3\n>aaaaa\n")
    write("row/solution.c", program(CLEAR)), write("row/one.txt", ">1\ngoal:\n.>\n")
    return check(program(CLEAR + ending), "row", "--max-steps=10000")["results"][-1]


def test_a_right_program_is_tried_in_every_world() -> None:
    result = in_pattern("")
    assert (result["outcome"], result["tried"]) == ("finished", 1024)


@pytest.mark.parametrize("mistake", ["karel_step();", "*(volatile int *)0 = 1;", "for (;;) karel_turn_left();"])
def test_a_late_failure_is_blamed_on_its_own_world(mistake: str) -> None:
    when = "if (code == 3 * 256 + 2 * 64 + 1 * 16 + 2 * 4 + 1) "
    wrong, result = in_pattern(when + "karel_put_mark();"), in_pattern(when + mistake)
    assert result["outcome"] not in ("finished", wrong["outcome"])
    assert result["tried"] == wrong["tried"] > 200 and result["counterexample"] == wrong["counterexample"]


def test_an_exercise_may_name_fewer_worlds_and_the_command_line_others() -> None:
    in_pattern(""), write("row/exercise.ini", "language: c\nworlds: 50\n")
    tried = [
        check(program(CLEAR), "row", *options)["results"][-1]["tried"] for options in (["--headless"], ["--worlds=70"])
    ]
    assert tried == [50, 70]


def test_the_instructions_of_a_run_leave_room_beside_a_slow_solution() -> None:
    def thinking(passes: int) -> str:
        return program(f"if (karel_on_mark()) for (volatile int i = 0; i < {passes}; i++) {{}} karel_step();")

    write("task/shown.txt", ">.\ngoal:\n.>\n"), write("task/any.pattern", "a: 0-1\na.\n")
    write("task/solution.c", thinking(5_000_000))
    assert check(thinking(60_000_000), "task")["points"] == 10
    assert check(thinking(60_000_000), "task", "--max-steps=10000000")["results"][1]["outcome"] == "step-limit"
