"""C in the studio, under Xvfb."""

import re
from pathlib import Path

import pytest
from desktop import Opener, Window
from test_c_by_hand import program
from test_studio import PUPIL
from harness import KARELC, SANITIZED, must, wait_until, write

COUNTING = """#include <karel.h>
#include <stdio.h>
int turns;
void turn(void)
{
    printf("turn %d\\n", ++turns);
    karel_turn_left();
}
void karel_main(void)
{
    for (int i = 0; i < 3; i++)
        turn();
    karel_step();
}
"""


def prints(window: Window, text: str) -> None:
    def shown() -> str:
        return " ".join(re.findall(r"\w+", window.zone("output").words))

    wait_until(lambda: shown() == text, shown)


def test_continue_in_c(open_window: Opener) -> None:
    write("walk.karel", "OPAKUJ 2\n  KROK\nKONEC\n"), write("yard.txt", ">...\n")
    window = open_window(SANITIZED, "edit", "walk.karel", "yard.txt")
    window.press("Show the program in C")
    window.press("Continue in C")
    window.press("write karel_put_mark")
    saved = PUPIL / "programs/walk.c"
    wait_until(lambda: "{\n    karel_put_mark();\n    for (int i" in saved.read_text(), saved.read_text)
    window.keys("F5")
    window.shows("finished at step 3")
    assert must(KARELC, saved, saved.with_suffix(".txt"), "--json").json["grid"] == ["1..."]
    window.press("go back")
    window.shows("walk.karel")


def test_it_steps_both_ways_with_its_output_and_its_calls(open_window: Opener) -> None:
    window = open_window(SANITIZED, "edit", write("count.c", COUNTING), write("yard.txt", "..\n>.\n"))
    window.zone("text")
    window.keys(*["F7"] * 6)
    window.zone("variables", "turn (line 8): karel_main (line 12): i=0 global: turns=1*")
    window.shows("paused at step 1")
    prints(window, "turn 1")
    window.press("End")
    window.shows("hit a wall at step 3")
    window.zone("error", "Line 13")
    window.keys(*["F6"] * 6)
    window.shows("paused at step 2")
    prints(window, "turn 1 turn 2")
    window.press("Restart")
    window.press("text")
    window.keys("ctrl+End", "Up", "Up", "F9")
    window.press("End")
    window.shows("paused at step 3")
    prints(window, "turn 1 turn 2 turn 3")


def test_the_keys_go_to_a_program_that_asks(open_window: Opener) -> None:
    source = program('int n;\nscanf("%d", &n);\nwhile (n--) karel_step();')
    window = open_window(SANITIZED, "edit", write("ask.c", source))
    window.press("text")
    window.keys("F5")
    window.zone("keyboard")
    window.keys("2", "Return")
    window.shows("finished at step 2")
    assert Path("ask.c").read_text() == source


@pytest.mark.parametrize(
    "body, words",
    [
        ("int *none = 0;\n*none = 1;", "Line 7: the program used a null pointer"),
        ("for (;;) {}", "never ends"),
        ("exit(1);", "exit()"),
        ("karel_main();", "stack is full"),
    ],
)
def test_nothing_takes_the_studio_or_the_text(open_window: Opener, body: str, words: str) -> None:
    source = write("bad.c", program("karel_turn_left();\n" + body, "#include <stdlib.h>"))
    window = open_window(KARELC, "edit", source)
    window.press("text")
    window.keys("ctrl+End")
    window.do("type", "// kept")
    window.keys("F7")
    window.press("End")
    window.zone("error", words)
    window.keys("ctrl+s")
    wait_until(lambda: source.read_text().endswith("// kept"))


def test_errors_are_marked_and_a_saved_file_is_taken_up(open_window: Opener) -> None:
    window = open_window(SANITIZED, "edit", write("prog.c", program("karel_stpe();")))
    window.press("Play")
    window.zone("error", "karel_step")
    write("prog.c", program("karel_step();\nkarel_step();"))
    wait_until(lambda: not window.has("error"))
    window.press("Play")
    window.shows("finished at step 2")


def test_an_exercise_reaches_no_file(open_window: Opener) -> None:
    def telltale(name: str) -> str:
        return program(f'FILE *file = fopen("{name}", "w"); if (file) fclose(file); karel_step();')

    write("step/exercise.ini", "language: c\n"), write("step/any.pattern", "a: 0-2\n>a\n")
    write("step/a.txt", ">.\n"), write("step/a.goal.txt", ".>\n")
    write("step/solution.c", telltale("solution-ran")), write("step/start.c", telltale("start-ran"))
    window = open_window(SANITIZED, "edit", "step")
    window.press("text")
    window.keys("ctrl+End", "Return", "ctrl+s")
    wait_until((PUPIL / "exercises/step.c").exists)
    assert not list(Path().glob("*-ran"))
    window.press("Check")
    window.zone("Stay here")
    assert not list(Path().glob("*-ran"))


def test_a_level_starts_with_its_text_in_the_pupils_language(open_window: Opener) -> None:
    window = open_window(KARELC, "edit", "c/a-parameter", LANGUAGE="cs")
    window.press("Check")
    window.zone("error")
    window.press("text")
    window.keys("ctrl+End", "Return")
    saved = PUPIL / "course/a-parameter.c"
    wait_until(lambda: saved.exists() and "Polož tolik značek" in saved.read_text("utf-8"))
