"""The studio under Xvfb."""

import os
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

import inputs
from desktop import Window, screen
from harness import EXAMPLES, KARELC, Word, write

ENDLESS = "OPAKUJ 2000000000\nOPAKUJ 2000000000\n" + inputs.TEST_AND_MOVE + "KONEC\nKONEC\n"


def cpu_seconds(window: Window) -> float:
    return int(Path(f"/proc/{window.process.pid}/schedstat").read_text().split()[0]) / 1e9


def wait_for_rest(window: Window) -> float:
    """Returns the CPU time so far."""
    while True:
        before = cpu_seconds(window)
        time.sleep(0.1)
        if cpu_seconds(window) - before < 0.0005:
            return before


def key_costs(window: Window, field: str = "text", previews: bool = True) -> list[str]:
    """The CPU time until the first frame, and until the preview is whole. Each key leaves the program sound."""
    window.zone(field)
    window.keys("ctrl+Home", "End")
    first, whole = [], []
    for key in ["1", "BackSpace"] * 8:
        before = wait_for_rest(window)
        frame = window.zones_file.stat().st_mtime_ns
        window.do("keydown", key, "keyup", key)
        while window.zones_file.stat().st_mtime_ns == frame:
            time.sleep(0.0005)
        first.append(cpu_seconds(window) - before)
        whole.append(wait_for_rest(window) - before)
        assert not previews or "paused at step 0" in window.title(), "a program with errors has no preview"
    return [f"{1000 * statistics.median(times):.0f} ms" for times in (first, whole)]


def rows() -> Iterator[list[str]]:
    os.environ["KARELC_HOME"] = str(Path("home").resolve())
    small, large = EXAMPLES / "maze.txt", write("large.txt", inputs.maze(999))
    karel, lights = "OPAKUJ 1\nVLEVO-VBOK\nKONEC\n", EXAMPLES / "espiral.txt"
    turning = inputs.long_program(32000).replace("POLOZ", "VLEVO-VBOK")
    programs: dict[str, tuple[str, str, Word]] = {
        "200 lines": ("karel", karel + inputs.long_program(200), small),
        "32,000 lines, all of which run": ("karel", karel + turning, small),
        "an endless program": ("karel", karel + ENDLESS, small),
        "the same in 999×999": ("karel", karel + ENDLESS, large),
        "200 lines of Robotín": ("robotin", "(\n)" + inputs.subroutines(200), lights),
        "32,000 lines of Robotín": ("robotin", "(\n)" + inputs.subroutines(32000), lights),
        "200 lines of C": ("c", "//\n" + inputs.functions(200), small),
        "32,000 lines of C": ("c", "//\n" + inputs.functions(32000), small),
    }
    with screen() as display:
        yield ["a key: CPU", "to a picture", "whole preview"]
        for number, (name, (ending, program, world)) in enumerate(programs.items()):
            window = Window(display, KARELC, "edit", write(f"{number}.{ending}", program), world)
            yield [name, *key_costs(window, previews=ending != "c")]
            window.process.kill()
        yield ["", "to open", "CPU to open", "CPU at rest"]
        for name, arguments in (("the map", ""), ("a level", "edit 10-maze")):
            window = Window(display, KARELC, *arguments.split())
            start = time.perf_counter()
            while not window.zones_file.exists():
                time.sleep(0.001)
            opening = time.perf_counter() - start
            used = wait_for_rest(window)
            time.sleep(2)
            share = 50 * (cpu_seconds(window) - used)
            yield [name, f"{1000 * opening:.0f} ms", f"{1000 * used:.0f} ms", f"{share:.1f}%"]
            window.process.kill()
