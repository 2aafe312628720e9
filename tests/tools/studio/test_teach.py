"""The teacher's screens under Xvfb, with real keys and clicks."""

import os
import zipfile
from pathlib import Path

from desktop import Opener, Window
from test_studio import holds, leave, retype
from harness import EXAMPLES, KARELC, SANITIZED, karelc, linux_only, must, wait_until, write

RIGHT = "DOKUD NENI ZED\nKROK\nKONEC\nPOLOZ\n"
COUNTS = "OPAKUJ 9\nKDYZ NENI ZED\nKROK\nKONEC\nKONEC\nPOLOZ\n"
FOLDER = Path("home/teaching/Wall")


def start_exercise(window: Window, button: str) -> None:
    window.press("For teachers")
    window.press(button)
    window.zone("name")
    window.do("type", "Wall\r")
    window.zone("statement")


def test_an_exercise_is_made_from_nothing_and_handed_out(open_window: Opener) -> None:
    Path("out").mkdir()
    write("home/settings.ini", "hand-out-folder: out\n"), write("out/Wall.zip", "somebody's")
    window = open_window(SANITIZED)
    start_exercise(window, "New, for Karel")
    window.do("type", "Walk to the wall.\rPut a mark.")
    window.press("hint")
    window.do("type", "Look first.\rDOKUD")
    window.press("Hand out and grade")
    window.zone("error", "Add a world")

    window.press("Worlds")
    window.press("Add a world")
    wait_until(lambda: "lit" in window.zone("world-2").states)
    window.click(*window.zone("world").at(4.5 / 7, 3.5 / 4))
    holds(FOLDER / "world-2.txt", "....... " * 3 + ">...X..")
    window.press("Solution")
    retype(window, "KROK\n" * 4)
    window.zone("error", "walked into a wall")
    retype(window, RIGHT)
    holds(FOLDER / "solution.karel", RIGHT)

    window.press("Patterns")
    window.press("Corridors")
    window.zone("success", "every world tried (30)")
    retype(window, "a: . 5\nrepeat: column 1, 1-9 times\na")
    window.zone("error", "fails in this world")
    retype(window, "repeat: column 1, 1-12 times\n.")
    window.zone("success", "every world tried (12)")
    window.press("Requirements")
    window.press("a loop")
    window.press("Hand out and grade")
    window.zone("success", "ready")
    window.press("Save the hand-out…")
    window.press("Choose this folder")
    window.zone("success", "Wall (2).zip")
    window.press("Try it as a pupil")
    window.zone("task", "Use a loop.")
    leave(window)

    assert Path("out/Wall.zip").read_text() == "somebody's"
    assert (FOLDER / "exercise.ini").read_text() == (
        "language: karel\ntitle: Wall\nstatement: Walk to the wall.\n\n  Put a mark.\n"
        "hint: Look first.\nhint: DOKUD\nmust-use: loop\n"
    )
    assert must(KARELC, write("counts.karel", COUNTS), "out/Wall (2).zip")
    assert karelc("counts.karel", FOLDER, "--json").json["points"] == 5


def test_work_is_found_again_after_a_kill(open_window: Opener) -> None:
    window = open_window(KARELC)
    start_exercise(window, "New, for Robotín")
    window.press("Worlds")
    window.press("Light")
    assert not window.has("Mark")
    window.click(*window.zone("world").at(1.5 / 7, 3.5 / 4))
    holds(FOLDER / "world-1.txt", "....... " * 3 + ">o.....")
    window.press("Patterns")
    window.press("Like your first world")
    window.press("Hand out and grade")
    window.zone("warning", "There is no solution")
    window.press("Solution")
    retype(window, "a e")
    holds(FOLDER / "solution.robotin", "a e")
    window.process.kill()

    window = open_window(KARELC)
    window.press("For teachers")
    window.press("Wall")
    window.press("Hand out and grade")
    window.zone("success", "ready")
    window.zone("warning", "a single world")
    window.press("Try it as a pupil")
    window.zone("Check")


@linux_only("it stands in for the desktop's browser")
def test_a_class_is_graded_on_a_level_and_a_mistake_is_played(open_window: Opener) -> None:
    right = (EXAMPLES / "course/karel/three-steps/solution.karel").read_text()
    answers = {"Eva Bílá": right.encode(), "Jan Kos": b"; Jan Kos\nZVEDNI\n", "Ota Vlk": "POLOŽ\n".encode("cp1250")}
    with zipfile.ZipFile("7A.zip", "w") as archive:
        for name, text in answers.items():
            archive.writestr(f"{name}_4711_assignsubmission_file/a.txt", text)
    write("bin/xdg-open", '#!/bin/sh\necho "$1" > opened\n').chmod(0o755)
    window = open_window(SANITIZED, HOME=os.getcwd(), PATH=f"{os.getcwd()}/bin:{os.environ['PATH']}")
    window.press("For teachers")
    window.press("three-steps")
    window.press("7A.zip")
    window.zone("warning", "Not graded: 1")
    window.press("encodings")
    wait_until(lambda: not window.has("warning") and window.has("Open the report"))
    window.press("Open the report")
    holds(Path("opened"), str(Path("7A - marks for three-steps/index.html").resolve()))
    window.press("Show to the class")
    window.press("Play")
    window.zone("error")
    assert not any(name.split()[0] in zone.words for name in answers for zone in window.zones())
    leave(window)


@linux_only("the chooser starts in HOME only there")
def test_programs_in_c_are_graded_and_shown(open_window: Opener) -> None:
    program = '#include <karel.h>\n#include <stdio.h>\nvoid karel_main(void) { puts("Eva"); karel_turn_left(); }\n'
    write("7A/Eva/a.c", program)
    window = open_window(KARELC, HOME=os.getcwd())
    window.press("For teachers")
    window.press("c")
    window.press("a-variable")
    window.press("7A")
    window.press("Choose this folder")
    window.press("Show to the class")
    window.press("Play")
    window.zone("error")
    leave(window)


def test_a_failed_check_is_one_click_from_editing_in_its_exercise(open_window: Opener) -> None:
    window = open_window(KARELC, write("prog.karel", "KROK\n"), "three-steps")
    window.press("Edit program")
    window.shows("Three steps")
    window.zone("Check")
