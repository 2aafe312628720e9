"""The teacher's screens under Xvfb, where a process is killed or starts another."""

import os
import zipfile
from pathlib import Path

from desktop import Opener
from test_studio import holds, leave, retype
from harness import EXAMPLES, KARELC, SANITIZED, linux_only, wait_until, write

FOLDER = Path("home/teaching/Wall")


def test_work_is_found_again_after_a_kill(open_window: Opener) -> None:
    window = open_window(KARELC)
    window.press("For teachers")
    window.press("New, for Robotín")
    window.type("Wall\n")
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


def test_a_failed_check_is_one_click_from_editing_in_its_exercise(open_window: Opener) -> None:
    window = open_window(KARELC, write("prog.karel", "KROK\n"), "three-steps")
    window.press("Edit program")
    window.shows("Three steps")
    window.zone("Check")
