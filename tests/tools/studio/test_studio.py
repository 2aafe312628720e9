"""The studio with real keys, and in a process of its own. The tests in C beside this one need neither."""

from pathlib import Path

from desktop import Opener, Window
from harness import KARELC, SANITIZED, karelc, must, wait_until, write

PUPIL = Path("home/no-name")


def retype(window: Window, text: str) -> None:
    """As a child does who types each KONEC, though the editor supplies it."""
    window.zone("text")
    window.keys("ctrl+a", "BackSpace")
    window.do("type", "\r".join(line.strip() for line in text.splitlines()))


def holds(path: Path, text: str) -> None:
    wait_until(lambda: path.exists() and path.read_text("utf-8").split() == text.split(), lambda: path.read_text())


def leave(window: Window) -> None:
    window.keys("ctrl+q")
    assert window.result().status == 0


def test_stars_earned_by_playing_outlast_a_kill_and_a_change_and_get_the_full_mark(open_window: Opener) -> None:
    write("zeď/a.txt", ">..\n"), write("zeď/a.goal.txt", "..>\n")
    window = open_window(KARELC, "edit", "zeď")
    retype(window, "KROK\nKROK")
    window.keys("F5")
    window.press("Stay here")
    retype(window, "POLOZ")
    holds(PUPIL / "exercises/zeď.karel", "POLOZ")
    window.process.kill()

    window = open_window(SANITIZED)
    window.zone("zeď.zip", "★3")
    window.press("Hand in")
    window.zone("name")
    window.type("Jana K\r")
    window.zone("success", "Jana K.zip")
    leave(window)
    for handed_in in ("home/Jana K.zip", "home"):
        rows = must(KARELC, "grade", "zeď", handed_in, "--json").json
        assert [(row["pupil"], row["points"]) for row in rows] == [("Jana K", 10)]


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


def test_with_no_display_there_is_no_studio() -> None:
    assert "write STEP" in karelc().err
    done = karelc("edit", "new.karel")
    assert done.status == 2 and "no window opens" in done.err
    assert "one file too many" in karelc("edit", "a.karel", "b.karel").err
    assert not Path("home").exists()
