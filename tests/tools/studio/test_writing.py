"""The studio's editor, with real keys, a real mouse and a process to kill."""

import os
from pathlib import Path

import pytest
from desktop import Opener, Window, move
from harness import KARELC, wait_until

# Keys by their codes, which name a place on the keyboard.
PLACES = dict(zip("qwertyuiop[", range(24, 35))) | dict(zip("asdfghjkl;'", range(38, 49)))
PLACES |= dict(zip("zxcvbnm,./", range(52, 62))) | dict(zip("1234567890-=", range(10, 22)))
MODIFIERS = {"shift": 50, "ctrl": 37, "altgr": 108}


def edit(open_window: Opener, path: str, layout: str = "", **environment: str) -> Window:
    """The layout comes first, because under Wine a running program's shortcuts keep to the old one."""
    assert not layout or open_window("setxkbmap", layout).result().status == 0
    window = open_window(KARELC, "edit", path, **environment)
    wait_until(lambda: window.zones() or window.process.poll() is not None)
    return window


def holds(window: Window, text: str) -> None:
    """The window reports a line's end as a replacement character."""
    wanted = text.replace("\n", "\ufffd")
    wait_until(lambda: window.zone("text").words == wanted, lambda: window.zone("text").words)


def strike(window: Window, chords: str) -> None:
    """Presses the keys that a US keyboard has so, like "shift+= z"."""
    for chord in chords.split():
        *held, key = chord.split("+")
        down = [word for name in held for word in ("keydown", str(MODIFIERS[name]))]
        up = [word for name in held for word in ("keyup", str(MODIFIERS[name]))]
        window.do(*down, "key", str(PLACES[key]), *up)


def saved_as(path: str | Path, wanted: bytes) -> None:
    wait_until(lambda: Path(path).exists() and Path(path).read_bytes() == wanted, lambda: Path(path).read_bytes())


def test_cards_and_lines_are_dragged_with_a_real_mouse(open_window: Opener) -> None:
    Path("dragged.karel").write_text("KROK\nPOLOZ")
    window = edit(open_window, "dragged.karel")
    window.drag(window.zone("write OPAKUJ 4").at(), window.zone("tile 1").at(2, 0.8))
    holds(window, "KROK\nOPAKUJ 4\n  \nKONEC\nPOLOZ")
    window.drag(window.zone("tile 4").at(), window.zone("tile 2").at(2, 0.8))
    holds(window, "KROK\nOPAKUJ 4\n  POLOZ\nKONEC")
    window.drag(window.zone("tile 1").at(), window.zone("write KROK").at())
    holds(window, "OPAKUJ 4\n  POLOZ\nKONEC")


def test_a_program_is_typed_mended_copied_and_saved(open_window: Opener) -> None:
    window = edit(open_window, "new.karel")
    window.type("opakuj 2\nkork\npol")
    window.zone("error", "Line 2")
    window.keys("Tab", "F2")
    holds(window, "opakuj 2\n  krok\n  polož\nkonec")
    window.keys("ctrl+a", "ctrl+c", "ctrl+End", "Return", "ctrl+v")
    holds(window, "opakuj 2\n  krok\n  polož\nkonec\nopakuj 2\n  krok\n  polož\nkonec")
    window.press("Undo")
    window.press("write zvedni")
    holds(window, "opakuj 2\n  krok\n  polož\nkonec\nzvedni")
    assert not Path("new.karel").exists()
    window.keys("ctrl+s")
    saved_as("new.karel", "opakuj 2\n  krok\n  polož\nkonec\nzvedni".encode())


@pytest.mark.parametrize(
    "layout, chords, text, undo",
    [
        ("cz", "altgr+x 6 shift+= d = shift+u altgr+f altgr+b altgr+v altgr+c shift+4", "#žďÚ[{@&4", "ctrl+y"),
        ("es", "altgr+3 ; ' a shift+' u altgr+2 altgr+' shift+=", "#ñáü@{¿", "ctrl+z"),
    ],
    ids=["cz", "es"],
)
def test_dead_keys_and_altgr_write_and_are_no_shortcuts(
    open_on_own_screen: Opener, layout: str, chords: str, text: str, undo: str
) -> None:
    window = edit(open_on_own_screen, "new.karel", layout)
    strike(window, chords)
    holds(window, text)
    strike(window, undo)
    holds(window, "")


def test_a_kill_loses_nothing_and_leaves_the_file_alone(open_window: Opener) -> None:
    original = b"KROK\r\n"
    Path("own.karel").write_bytes(original)
    window = edit(open_window, "own.karel")
    window.type("POLOZ\n")
    home = Path(os.environ["KARELC_HOME"])
    wait_until(lambda: any(copy.read_bytes().endswith(b"POLOZ\nKROK\n") for copy in home.glob("**/unsaved/*/*.txt")))
    window.process.kill()
    window.process.wait()
    assert Path("own.karel").read_bytes() == original

    window = edit(open_window, "own.karel")
    holds(window, "POLOZ\nKROK\n")
    Path("own.karel").write_bytes(b"ZVEDNI\r\n")
    window.press("Choose what to do")
    window.press("Keep both")
    saved_as("own.karel", b"POLOZ\r\nKROK\r\n")
    assert Path("own-2.karel").read_bytes() == b"ZVEDNI\r\n"


def test_a_kill_loses_no_edit_of_the_world(open_window: Opener) -> None:
    Path("own.txt").write_bytes(b">....\n")
    window = edit(open_window, "own.karel")
    window.press("Edit world")
    window.shows("editing")
    window.press("world")
    wait_until(lambda: list(Path(os.environ["KARELC_HOME"]).glob("**/unsaved/*/*.txt")))
    window.process.kill()
    window.process.wait()
    assert Path("own.txt").read_bytes() == b">....\n"

    window = edit(open_window, "own.karel")
    window.zone("info", "The work that you had not saved is back")
    window.keys("ctrl+q")
    window.zone("Don't save")  # The editor has a Save of its own.
    window.press("Save")
    assert window.result().status == 0 and b">.X.." in Path("own.txt").read_bytes()


def test_the_mouse_selects_and_its_menu_cuts(open_window: Opener) -> None:
    Path("a.robotin").write_bytes(b"a\nd\nprimero segundo")
    window = edit(open_window, "a.robotin", SDL_MOUSE_DOUBLE_CLICK_TIME="500")
    text = window.zone("text")
    end_of_first_line, end_of_text = text.at(0.8, 0.01), text.at(0.8, 0.9)
    window.do(*move(*end_of_text), "click", "--repeat", "2", "--delay", "1", "1")
    window.type("e")
    holds(window, "a\nd\nprimero e")
    window.drag(end_of_first_line, end_of_text)
    window.click(*text.at(0.5, 0.5), button=3)
    window.press("Cut (Ctrl+X)")
    holds(window, "a")


def test_a_world_drawn_in_the_plain_window_outlasts_a_kill(open_window: Opener) -> None:
    world = Path("yard.txt")
    world.write_bytes(b"; mine\n>....\n")
    window = open_window(KARELC, "world", world)
    window.press("world")
    wait_until(lambda: list(Path("home/unsaved").glob("*.txt")))
    window.process.kill()
    window.process.wait()
    window = open_window(KARELC, "world", world)
    window.zone("info", "is back")
    assert world.read_text() == "; mine\n>....\n"
    window.keys("Escape")
    window.press("Save (S)")
    assert window.result().status == 0
    assert world.read_text() == "; mine\n>.X..\n" and not list(Path("home/unsaved").iterdir())
