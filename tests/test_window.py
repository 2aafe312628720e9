"""The window under Xvfb. Its title says what state it is in."""

import os
import re
import signal
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from desktop import Window, screen
from tools import EXAMPLES, KARELC, SANITIZED, must, wait_until, write

Opener = Callable[..., Window]
SPIN = "OPAKUJ 2000000000\nOPAKUJ 2000000000\nVLEVO-VBOK\nKONEC\nKONEC\n"
RED, KEYWORD, ROBOT = (0xD4, 0x1F, 0x2C), (0x7E, 0x22, 0xCE), (0x4C, 0x97, 0xFF)


@pytest.fixture
def open_window() -> Iterator[Opener]:
    opened: list[Window] = []
    with screen() as display:

        def opener(*command: str | Path, **environment: str) -> Window:
            opened.append(Window(display, *command, **environment))
            return opened[-1]

        yield opener
        for window in opened:
            window.process.kill()


@pytest.mark.parametrize("native", [False, True])
def test_a_maze_runs_and_the_window_stays(open_window: Opener, native: bool) -> None:
    command = [KARELC, EXAMPLES / "maze.karel", EXAMPLES / "maze.txt"]
    expected = must(*command, "--headless")
    must(*command, "-o", "maze")
    window = open_window("./maze", "--speed=1000") if native else open_window(*command, "--speed=1000")
    window.shows("finished at step 836")
    window.keys("Left")
    window.shows("paused at step 835")
    assert window.close() == expected


def test_close_ends_the_window_with_the_run(open_window: Opener) -> None:
    done = open_window(KARELC, write("prog.txt", "KROK\nZVEDNI\n"), "--speed=max", "--close").result()
    assert done.status == 1 and "prog.txt:2:1: error" in done.err


def test_space_pauses_and_speed_keys_leave_it_paused(open_window: Opener) -> None:
    window = open_window(SANITIZED, write("prog.txt", SPIN), "--speed=30")
    window.shows("playing")
    window.keys("space")
    window.shows("paused")
    steps = window.steps()
    window.keys("plus", "Shift_L", "Right")
    window.shows(f"paused at step {steps + 1} ")
    window.keys("r")
    window.shows("paused at step 0 ")
    assert window.close().status == 130


@pytest.mark.parametrize("shift", ["50", "62"], ids=["left", "right"])  # key codes: by name, xdotool presses both
def test_shift_works_held_and_tapped(open_window: Opener, shift: str) -> None:
    window = open_window(KARELC, write("prog.txt", SPIN), "--paused")
    window.shows("paused")

    def speed_shown() -> bytes:
        return bytes(window.picture().crop((640, 656, 900, 692)).tobytes())

    plain = speed_shown()
    window.do("keydown", shift)
    wait_until(lambda: speed_shown() != plain)
    fast = speed_shown()
    time.sleep(0.4)
    window.do("keyup", shift)
    wait_until(lambda: speed_shown() == plain)
    for expected in (fast, plain):
        window.keys(shift)
        wait_until(lambda: speed_shown() == expected)


def test_stepping_breakpoints_and_the_timeline(open_window: Opener) -> None:
    window = open_window(SANITIZED, write("prog.txt", "DVA\nDVA\nPOLOZ\nPRIKAZ DVA\nKROK\nKROK\nKONEC\n"), "--paused")
    window.shows("paused at step 0")
    for key, step in (("Down", 3), ("Right", 4), ("Up", 6), ("Left", 5), ("Home", 0)):
        window.keys(key)
        window.shows(f"paused at step {step} ")
    window.click(1000, 122)
    wait_until(lambda: window.count(RED) > 50)
    window.keys("End")
    window.shows("paused at step 6 ")
    window.do("mousemove", "1000", "642", "mousedown", "1", "mousemove", "370", "600", "mouseup", "1")
    window.shows("paused at step 2 ")
    window.click(60, 674)
    window.shows("playing")


def test_c_appears_beside_the_source_and_a_crash_is_marked(open_window: Opener) -> None:
    window = open_window(SANITIZED, write("prog.txt", "KROK\n"), write("world.txt", ">X\n"), "--paused")
    window.shows("paused")
    assert window.count(KEYWORD) == window.count(RED) == 0 and window.count(ROBOT) > 0
    window.keys("c", "Right")
    window.shows("hit-wall")
    wait_until(lambda: window.count(KEYWORD) > 0 and window.count(RED) > 1000)


def test_saving_runs_it_again(open_window: Opener) -> None:
    window = open_window(SANITIZED, write("prog.txt", "KROK\n"), write("world.txt", ">..\n"), "--speed=max")
    window.shows("finished at step 1 ")
    write("prog.txt", "KROK\nKORK\n")
    window.shows("error")
    os.rename(write("new.txt", "KROK\nKROK\n"), "prog.txt")
    window.shows("finished at step 2 ")
    write("world.txt", ">.X\n")
    window.shows("hit-wall at step 1 ")
    assert window.close().status == 1


def test_a_procedure_is_chosen_with_a_click(open_window: Opener) -> None:
    window = open_window(SANITIZED, write("prog.txt", "JEDEN\nKROK\nKONEC\nDVA\nKROK\nKROK\nKONEC\n"), "--speed=max")
    window.shows("error")
    window.click(640, 362)
    window.shows("finished at step 2 ")


def test_a_new_world_is_drawn_and_saved_only_when_asked(open_window: Opener) -> None:
    window = open_window(SANITIZED, "world", "new.txt")
    window.shows("editing")
    window.do("mousemove", "500", "80", "mousedown", "1", "mousemove", "570", "80", "mouseup", "1")
    window.keys("Tab")
    for _ in range(3):
        window.click(500, 110)
    window.keys("ctrl+z", "Escape", "Escape")
    window.shows("not saved")
    assert not Path("new.txt").exists()
    window.keys("Escape", "s")
    assert window.result().status == 0
    assert Path("new.txt").read_text().startswith("XXX.......\n2.........\n")


def test_an_edit_beside_a_program_runs_and_is_not_lost(open_window: Opener) -> None:
    window = open_window(SANITIZED, write("prog.txt", "KROK\n"), write("world.txt", ">.\n"), "--speed=max")
    window.shows("finished")
    window.keys("e")
    window.shows("editing")
    window.click(440, 310)
    window.keys("e")
    window.shows("hit-wall")
    window.process.send_signal(signal.SIGTERM)
    assert ">X\n" in window.result().err and Path("world.txt").read_text() == ">.\n"


@pytest.mark.parametrize(
    "name, source",
    [
        ("prog.txt", "OPAKUJ 2000000000\nOPAKUJ 2000000000\nKONEC\nKONEC\n"),
        ("prog.c", "#include <karel.h>\nvoid karel_main(void) { karel_step(); for (;;) ; }\n"),
    ],
)
def test_a_busy_program_does_not_freeze_it(open_window: Opener, name: str, source: str) -> None:
    window = open_window(KARELC, write(name, source), "--speed=10")
    window.shows("playing")
    time.sleep(0.3)
    window.keys("space")
    window.shows("paused")
    assert window.close().status == 130


def test_c_written_by_hand_plays_forward(open_window: Opener) -> None:
    window = open_window(KARELC, EXAMPLES / "by-hand.c", EXAMPLES / "by-hand.txt", "--paused")
    window.shows("paused at step 0 ")
    window.keys("Right", "Right", "Right")
    window.shows("paused at step 3 ")
    window.keys("End")
    window.shows("finished")
    assert window.close().out.count("Karel found 15 marks") == 1


def test_a_billion_steps_are_remembered_in_bounded_memory(open_window: Opener) -> None:
    program = write("prog.txt", "OPAKUJ 500000000\nVLEVO-VBOK\nKONEC\n")
    window = open_window(KARELC, program, write("world.txt", ("." * 1000 + "\n") * 1000), "--speed=max")
    window.shows("finished at step 1000000000 ")
    window.keys("Left")
    window.shows("paused at step 999999999 ")
    assert int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{window.process.pid}/status").read_text())[0]) < 200 * 1024


def test_the_window_speaks_czech(open_window: Opener) -> None:
    open_window(KARELC, write("prog.txt", "KROK\n"), "--paused", LANGUAGE="cs").shows("pozastaveno")
