"""The window under Xvfb, for what needs real keys or a real process. Its title says what state it is in."""

import os
import re
import signal
from pathlib import Path

import pytest
from desktop import Opener, Window, pixels_of
from PIL import Image, ImageSequence
from harness import (
    EXAMPLES,
    KARELC,
    SANITIZED,
    WINDOWS,
    Word,
    karelc,
    linux_only,
    must,
    needs_c_compiler,
    wait_until,
    write,
)

SPIN = "OPAKUJ 2000000000\nOPAKUJ 2000000000\nVLEVO-VBOK\nKONEC\nKONEC\n"
C_INCLUDES = "#include <karel.h>\n#include <stdio.h>\n"
GREEN = (0x15, 0x80, 0x3D)

# Keys by their codes, which name a place on the keyboard. By name, xdotool presses other keys too.
SHIFT, RIGHT_SHIFT, ALT, CTRL, NUM_LOCK, E, R, S = "50 62 64 37 77 26 27 39".split()
KEYPAD = dict(zip("home up left right end down plus enter".split(), "79 80 83 85 87 88 86 104".split()))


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


def speed_shown(window: Window) -> str:
    return window.zone("speed").words


def click_second_square(window: Window) -> None:
    """Of a world that is one row of two."""
    window.click(*window.zone("world").at(0.75))


@pytest.mark.parametrize("shift", [SHIFT, RIGHT_SHIFT], ids=["left", "right"])
def test_shift_works_held_and_tapped(open_window: Opener, shift: str) -> None:
    window = open_window(KARELC, write("prog.txt", SPIN))
    window.shows("playing")
    plain = speed_shown(window)
    window.do("keydown", shift)
    wait_until(lambda: speed_shown(window) != plain)
    fast, steps = speed_shown(window), window.steps()
    wait_until(lambda: window.steps() >= steps + 12)  # five actions, which last longer than a tap
    window.do("keyup", shift)
    wait_until(lambda: speed_shown(window) == plain)
    for expected in (fast, plain):
        window.keys(shift)
        wait_until(lambda: speed_shown(window) == expected)


@pytest.mark.parametrize("option", ["", "grp:alt_shift_toggle,grp:ctrl_shift_toggle"])
def test_switching_the_layout_leaves_the_speed_alone(open_on_own_screen: Opener, option: str) -> None:
    window = open_on_own_screen(KARELC, write("prog.txt", SPIN), "--paused")
    window.shows("paused")
    window.use_layout("us,cz", "-option", option)
    plain = speed_shown(window)
    for step, (first, second) in enumerate([(ALT, SHIFT), (SHIFT, ALT), (CTRL, SHIFT), (SHIFT, CTRL)], 1):
        window.do("keydown", first, "keydown", second, "keyup", second, "keyup", first, "key", "Right")
        window.shows(f"paused at step {step} ")
        assert speed_shown(window) == plain


def test_ctrl_and_plus_enlarges_the_text_and_types_no_plus(open_window: Opener) -> None:
    window = open_window(KARELC, write("prog.txt", SPIN), "--paused")
    usual = window.zone("Play").height
    window.keys("ctrl+equal", "Right")
    window.shows("paused at step 1 ")
    assert window.zone("Play").height > usual and speed_shown(window) == "1/s"


@linux_only("after a change to such a layout, Wine sends no letter keys")
@pytest.mark.parametrize("layout", ["ru", "ua", "gr"])
def test_letters_work_under_another_alphabet(open_on_own_screen: Opener, layout: str) -> None:
    window = open_on_own_screen(KARELC, write("prog.txt", "KROK\n"), write("world.txt", ">.\n"), "--paused")
    window.shows("paused")
    window.use_layout(layout)
    window.keys("Right")
    window.shows("finished")
    window.keys(R)
    window.shows("paused at step 0 ")
    window.keys(E)
    window.shows("editing")
    click_second_square(window)
    window.shows("not saved")
    window.do("keydown", CTRL, "key", S, "keyup", CTRL)
    wait_until(lambda: Path("world.txt").read_text().endswith(">X\n"))


@pytest.mark.parametrize("num_lock", [False, True])
def test_the_keypad_works(open_on_own_screen: Opener, num_lock: bool) -> None:
    program = write("prog.txt", "DVA\nDVA\nPRIKAZ DVA\nPOLOZ\nPOLOZ\nKONEC\n")
    window = open_on_own_screen(KARELC, program, write("world.txt", ">.\n"), "--paused")
    window.shows("paused")
    if num_lock:
        window.keys(NUM_LOCK)
    for key, step in (("down", 3), ("right", 4), ("left", 3), ("end", 6), ("home", 0), ("right", 1), ("up", 3)):
        window.keys(KEYPAD[key])
        window.shows(f"at step {step} ")
    slow = speed_shown(window)
    window.keys(KEYPAD["plus"])
    wait_until(lambda: speed_shown(window) != slow)
    window.keys(E)
    window.shows("editing")
    click_second_square(window)
    window.keys("Escape", KEYPAD["enter"])
    window.result()
    assert Path("world.txt").read_text().endswith(">X\n")


@pytest.mark.parametrize(
    "program, world, goal, praised",
    [
        ("KROK\n", ">.\n", None, False),
        ("KROK\nSTOP\n", ">.\n", None, False),
        ("KROK\n", ">.\n", ">.\n", False),
        ("KROK\n", ">.\n", ".>\n", True),
        ("a\n", ">.\n", None, False),
        ("a e\n", ">o\n", None, True),
    ],
)
def test_in_pictures_the_tick_is_for_a_goal_met_or_a_board_solved(
    program: str, world: str, goal: str | None, praised: bool
) -> None:
    source = write("prog.karel" if "KROK" in program else "prog.robotin", program)
    arguments: list[Word] = [source, write("world.txt", world)]
    if goal:
        arguments += ["--goal", write("goal.txt", goal)]
    karelc(*arguments, "--png", "end.png", "--gif", "run.gif")
    film = Image.open("run.gif")
    film.seek(film.n_frames - 1)
    for picture in (Image.open("end.png"), film):
        assert bool(pixels_of(picture, GREEN)) == praised


def test_in_a_film_the_text_of_a_loop_that_fits_comes_to_rest() -> None:
    must(KARELC, EXAMPLES / "maze.karel", EXAMPLES / "maze.txt", "--gif", "run.gif")
    frames = ImageSequence.Iterator(Image.open("run.gif"))
    scroll_bars = [frame.crop((1080, 64, 1082, 504)).convert("L").point(lambda grey: grey < 220) for frame in frames]
    assert 1 <= sum(one.getbbox() != other.getbbox() for one, other in zip(scroll_bars, scroll_bars[1:])) <= 4


@linux_only("SDL is linked into karelc.exe")
def test_a_missing_sdl_is_not_called_a_missing_display() -> None:
    broken = write("libraries/libSDL2-2.0.so.0", "")
    done = karelc(write("prog.txt", "KROK\n"), DISPLAY=":9999", LD_LIBRARY_PATH=str(broken.parent.resolve()))
    assert done.status == 0 and "SDL 2" in done.err and "no display" not in done.err


def test_saving_runs_it_again(open_window: Opener) -> None:
    window = open_window(SANITIZED, write("prog.txt", "KROK\n"), write("world.txt", ">..\n"), "--speed=max")
    window.shows("finished at step 1 ")
    write("prog.txt", "KROK\nKORK\n")
    window.shows("error")
    os.rename(write("new.txt", "KROK\nKROK\n"), "prog.txt")
    window.shows("finished at step 2 ")
    write("world.txt", ">.X\n")
    window.shows("hit a wall at step 1 ")
    assert window.close().status == 1


def test_a_new_world_is_drawn_and_saved_only_when_asked(open_window: Opener) -> None:
    window = open_window(SANITIZED, "world", "new.txt")
    window.shows("editing")
    world = window.zone("world")
    window.drag(world.at(0.05, 0.03), world.at(0.25, 0.03))
    window.press("Mark")
    for _ in range(3):
        window.click(*world.at(0.05, 0.1))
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
    click_second_square(window)
    window.keys("e")
    window.shows("hit a wall")
    window.process.send_signal(signal.SIGINT if WINDOWS else signal.SIGTERM)
    assert ">X\n" in window.result().err and Path("world.txt").read_text() == ">.\n"


@needs_c_compiler
@pytest.mark.parametrize(
    "name, source",
    [
        ("prog.txt", "OPAKUJ 2000000000\nOPAKUJ 2000000000\nKONEC\nKONEC\n"),
        ("prog.c", f'{C_INCLUDES}void karel_main(void) {{ karel_step(); fopen("busy", "w"); for (;;) ; }}\n'),
    ],
    ids=["karel", "c"],
)
def test_a_busy_program_does_not_freeze_it(open_window: Opener, name: str, source: str) -> None:
    window = open_window(KARELC, write(name, source), "--speed=10")
    window.shows("playing")
    wait_until(lambda: window.steps() > 0 or Path("busy").exists())
    window.keys("space")
    window.shows("paused")
    assert window.close().status == 130


@needs_c_compiler
def test_c_written_by_hand_plays_forward(open_window: Opener) -> None:
    window = open_window(KARELC, EXAMPLES / "by-hand.c", EXAMPLES / "by-hand.txt", "--paused")
    window.shows("paused at step 0 ")
    window.keys("Right", "Right", "Right")
    window.shows("paused at step 3 ")
    window.keys("End")
    window.shows("finished")
    assert window.close().out.count("Karel found 15 marks") == 1


def test_what_c_has_printed_goes_back_and_forth_with_the_run(open_window: Opener) -> None:
    body = 'puts("before"); karel_turn_left(); karel_turn_left(); puts("after");'
    source = write("prog.c", f"{C_INCLUDES}void karel_main(void) {{ {body} }}\n")
    window = open_window(KARELC, source, "c/counting")
    window.zone("output")
    window.keys("End")
    window.zone("output", "after")
    window.keys("Left")
    wait_until(lambda: "after" not in window.zone("output").words)
    assert "before" in window.zone("output").words


def test_a_billion_steps_are_remembered_in_bounded_memory(open_window: Opener) -> None:
    program = write("prog.txt", "OPAKUJ 500000000\nVLEVO-VBOK\nKONEC\n")
    window = open_window(KARELC, program, write("world.txt", ("." * 1000 + "\n") * 1000), "--speed=max")
    window.shows("finished at step 1000000000 ")
    window.keys("Left")
    window.shows("paused at step 999999999 ")
    assert int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{window.process.pid}/status").read_text())[0]) < 200 * 1024


@pytest.mark.parametrize("language, place", [("cs", "[2; 1]"), ("sk_SK", "[2; 1]"), ("es", "(2, 1)"), ("en", "2,1")])
def test_a_square_does_not_read_as_a_decimal(language: str, place: str) -> None:
    wrong = karelc(
        write("a.karel", "KROK\n"), write("a.txt", ">.\n"), "--goal", write("goal.txt", ".1\n"), LANGUAGE=language
    )
    unsolved = karelc(write("b.robotin", "a\n"), write("b.txt", ">o\n"), LANGUAGE=language)
    assert place in wrong.err and place in unsolved.err


def test_the_window_speaks_czech(open_window: Opener) -> None:
    open_window(KARELC, write("prog.txt", "KROK\n"), "--paused", LANGUAGE="cs").shows("pozastaveno")
