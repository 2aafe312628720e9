"""Files that come from a desktop, and C that brings libtcc down."""

from pathlib import Path

import classes
import pytest
from browser import SINGLE_FILE, PageOpener
from harness import EXAMPLES, KARELC, must, release_only, wait_until, write
from test_c_by_hand import program

HANGS_LIBTCC = program("A40", "#define A0\n" + "".join(f"#define A{n + 1} A{n} A{n}\n" for n in range(40)))


def test_a_pupils_files_are_kept_and_those_of_a_class_are_not(open_page: PageOpener) -> None:
    must(KARELC, "hand-out", classes.exercise(with_pattern=True))
    page = open_page()
    page.drop(write("walk.karel", "KROK\n"), write("room.txt", ">.3\n"))
    page.zone("text")
    page.reload()
    page.press("Share")
    page.press("Its world")
    assert ">.3" in page.download("walk.txt").read_text()

    page.drop(Path("wall.zip"))
    page.zone("Check")
    page.type("DOKUD NENI ZED\nKROK\nKONEC\nPOLOZ")
    page.press("Check")
    page.press("Stay here")
    page.drop(write("4B.zip", classes.zipped({classes.moodle("Zdena", 1): classes.RIGHT})))
    page.zone("Download the report")
    page.press("go back")
    page.press("go back")
    for slip in write("marks.csv", "pupil,points\nZdena,10\n"), write("marks.jpg", b"\xff\xd8\0\0"):
        page.drop(slip)
        wait_until(lambda: f"{slip.name} is not a program" in page.script("return document.body.innerText"))
        page.press("OK")
    stored = page.script("return Object.keys(localStorage).join()")
    assert "walk.karel" in stored and "wall" in stored and not any(word in stored for word in ("4B", "Zdena", "marks"))


@release_only
@pytest.mark.parametrize("browser", ["chromium", "firefox", "webkit"])
def test_a_text_that_hangs_libtcc_costs_only_its_own_marks(
    open_page: PageOpener, browser: str, display: str, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("DISPLAY", display)
    answers = {"Ann.c": HANGS_LIBTCC, "Bob.c": (EXAMPLES / "course/c/counting/solution.c").read_text()}
    page = open_page(SINGLE_FILE.as_uri() + "#v1/c/counting", browser=browser)
    page.zone("text")
    chooser = page.script("const input = document.querySelector('[type=file]'); input.hidden = false; return input")
    chooser.send_keys(str(write("hang.c", HANGS_LIBTCC).resolve()))
    page.script("arguments[0].hidden = true", chooser)
    wait_until(lambda: page.script("return document.body.textContent.includes('A40')"))
    page.press("Check")
    page.zone("error", "could not get to the end")
    page.script("arguments[0].hidden = false", chooser)
    chooser.send_keys(str(write("4B.zip", classes.zipped(answers)).resolve()))
    page.zone("warning", "Not graded: 1.")
    assert page.script("return document.body.textContent.includes('All right: 1 of 1')")
