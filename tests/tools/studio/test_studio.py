"""The studio under Xvfb, with real keys and clicks."""

import re
import shutil
import zipfile
from pathlib import Path

from desktop import Opener, Window
from harness import EXAMPLES, KARELC, ROOT, SANITIZED, karelc, must, wait_until, write

PATH, LIT_PATH = (0xA5, 0xC6, 0xF5), (0xF0, 0x89, 0x0F)
PUPIL = Path("home/no-name")


def answer(level: str, kind: str) -> str:
    found = re.search(
        rf"^; {kind}.*\n((?:.+\n)+)", (ROOT / f"tests/tools/school/answers/{level}.karel").read_text(), re.MULTILINE
    )
    assert found
    return found[1]


def retype(window: Window, text: str) -> None:
    """As a child does who types each KONEC, though the editor supplies it."""
    window.zone("text")
    window.keys("ctrl+a", "BackSpace")
    window.do("type", "\r".join(line.strip() for line in text.splitlines()))


def holds(path: Path, text: str) -> None:
    wait_until(lambda: path.exists() and path.read_text("utf-8").split() == text.split(), lambda: path.read_text())


def test_from_the_first_start_to_the_next_level_and_back_after_a_restart(open_window: Opener) -> None:
    window = open_window(SANITIZED)
    window.press("go on")
    window.shows("1. Three steps")
    window.zone("write KROK")
    assert not window.has("write POLOŽ") and not window.has("Conditions")
    for _ in range(2):
        window.press("write KROK")
    window.press("Check")
    window.zone("error", "should be at")
    window.press("write KROK")
    window.press("Check")
    window.press("Next level")
    window.shows("2. Round the corner")

    window.press("go back")
    window.press("karel/07-tidy-up")
    window.press("Hint")
    window.zone("info", "Hint 1 of 2")
    retype(window, answer("07-tidy-up", "hidden"))
    window.keys("F8")
    assert "lit" in window.zone("world 5 ✗").states and window.has("world 4 ✓")
    window.zone("error", "a new world")
    window.shows("goal not met at step")
    steps = window.steps()
    window.keys("F6")
    window.shows(f"paused at step {steps - 1}")
    retype(window, answer("07-tidy-up", "right"))
    window.keys("F8")
    window.press("Stay here")
    window.zone("world 5 ✓")
    window.keys("F8")
    window.zone("Next level")
    window.keys("Return")
    window.shows("16. The door")
    retype(window, "KROK")
    holds(PUPIL / "course/the-door.karel", "KROK")
    window.process.kill()

    window = open_window(KARELC)
    window.zone("go on", "Go on with level 16")
    window.zone("karel/three-steps", "★3")
    window.zone("karel/07-tidy-up", "★3")
    window.keys("Return")
    window.shows("16. The door: paused")
    window.keys("F8")
    window.zone("error", "Not yet")


def leave(window: Window) -> None:
    window.keys("ctrl+q")
    assert window.result().status == 0


def test_the_preview_follows_the_text_and_can_be_switched_off(open_window: Opener) -> None:
    window = open_window(KARELC, "edit", "new.karel", write("yard.txt", ">....\n"))
    retype(window, "KROK\nKROK")
    wait_until(lambda: window.count(PATH) > 100 and window.count(LIT_PATH) > 100)
    window.keys("Return")
    wait_until(lambda: window.count(LIT_PATH) == 0)
    window.press("Show the path")
    wait_until(lambda: window.count(PATH) < 100)
    assert "preview: 0" in Path("home/settings.ini").read_text()

    window.keys("ctrl+q")
    window.zone("Don't save")
    assert not Path("new.karel").exists()
    window.press("Save")
    assert window.result().status == 0
    holds(Path("new.karel"), "KROK KROK")


def test_the_plain_window_is_one_click_from_editing_and_the_keys_run_the_text_as_typed(open_window: Opener) -> None:
    window = open_window(KARELC, write("prog.txt", "KROK\n"), write("yard.txt", ">...\n"), "--speed=max")
    window.shows("finished at step 1")
    window.press("Edit program")
    window.shows("paused at step 0")
    retype(window, "KROK\nPOLOZ\nKROK\nKROK\nKROK")
    window.keys("Up", "F9", "F5")
    window.shows("paused at step 3")
    window.keys("ctrl+Return")
    window.shows("hit a wall")
    window.keys("Escape", "Escape", "Left", "Left")
    window.shows("paused at step 3")
    window.keys("c")
    wait_until(lambda: "lit" in window.zone("Show the program in C").states)
    window.keys("ctrl+q")
    window.press("Don't save")
    assert window.result().status == 0 and Path("prog.txt").read_text() == "KROK\n"


def test_a_hand_out_is_solved_found_again_handed_in_and_graded(open_window: Opener) -> None:
    shutil.copytree(EXAMPLES / "course/karel/04-to-the-wall", "zeď")
    with zipfile.ZipFile("zeď (1).zip", "w") as hand_out:
        for path in Path("zeď").iterdir():
            hand_out.write(path, path.name)
    window = open_window(KARELC, "edit", "zeď (1).zip")
    retype(window, answer("04-to-the-wall", "right"))
    window.keys("F8")
    window.press("Stay here")
    leave(window)
    Path("zeď (1).zip").unlink()

    window = open_window(SANITIZED)
    window.zone("zeď.zip", "★2")
    window.press("zeď.zip")
    window.shows("To the wall: paused")
    window.press("Hand in")
    window.zone("name")
    window.do("type", "Jana K\r")
    window.zone("success", "Jana K.zip")
    leave(window)
    assert zipfile.ZipFile("home/Jana K.zip").namelist() == ["zeď.karel", "hand-in.ini"]
    assert "Jana K" in must(KARELC, "grade", "zeď", "home/Jana K.zip").out
    assert not PUPIL.exists()


def test_a_folder_that_cannot_be_written_is_told_at_once_and_another_is_chosen(open_window: Opener) -> None:
    write("home/settings.ini", f"folder: {write('gone', '').resolve()}/karelc/Eva\nlanguage: cs\n")
    write("stick/karelc/Petr/progress.ini", "stars karel/three-steps: 2\n")
    window = open_window(KARELC)
    window.zone("warning", "nejde uložit")
    window.press("Choose another folder")
    window.press("stick")
    window.press("Choose this folder")
    window.press("Petr")
    window.zone("karel/three-steps", "★2")
    window.press("language")
    window.press("Español")
    window.zone("go on", "nivel 2")
    leave(window)

    window = open_window(KARELC)
    window.shows("¿Quién eres?")
    assert window.zone("Eva") and window.zone("Petr")


def test_with_no_display_there_is_no_studio() -> None:
    assert "write KROK" in karelc().err
    done = karelc("edit", "new.karel")
    assert done.status == 2 and "no window opens" in done.err
    assert "one file too many" in karelc("edit", "a.karel", "b.karel").err
    assert not Path("home").exists()
