"""make bench: times karelc through each of its interfaces. Usage: bench.py [PART...]"""

import json
import os
import random
import re
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import drawing
import editing
import grading
import in_browser
import in_c
import in_studio
import inputs
import patterns
import repairs
import teaching
import under_wine
from desktop import Window, screen
from timing import best, once
from harness import BUILD, EXAMPLES, KARELC, ROOT, Word, must, write

WORKLOADS = ROOT / "tests/bench/workloads"
CORE = ["ant", "carry", "counter", "flood", "laps", "sweep"]
MORE = ["deep", "decimal", "sort", "towers", "automaton", "sandpile"]
OTHERS = ["colours", "gravity", "termite"]
WAYS = ["instant", "executable", "instant -O0", "exec. -O0"]


def row(name: str, *cells: str) -> None:
    print(f"{name:<44}" + "".join(f"{cell:>14}" for cell in cells), flush=True)


def as_yardstick(output: str) -> str:
    found = json.loads(output)
    return " ".join([*map(str, found["robot"].values()), *found["grid"]]) + "\n"


def every_way(*files: Word) -> list[list[Word]]:
    must(KARELC, *files, "-o", "fast"), must(KARELC, *files, "-O0", "-o", "plain")
    return [[KARELC, *files, "--json"], ["./fast", "--json"], [KARELC, *files, "--json", "-O0"], ["./plain", "--json"]]


def against_yardstick(name: str, program: Path) -> list[float]:
    baseline = best([BUILD / "yardstick", program], 3)
    timings = [best(command, 5 if way < 2 else 1) for way, command in enumerate(every_way(program))]
    assert all(as_yardstick(timing.output) == baseline.output for timing in timings), f"{name}: results differ"
    ratios = [baseline.cpu / timing.cpu for timing in timings]
    row(name, *(f"{ratio:.2f}" for ratio in ratios))
    return ratios


def runs() -> None:
    """Times as fast as the yardstick, by CPU time"""
    row("", *WAYS)
    table = [against_yardstick(name, WORKLOADS / f"{name}.karel") for name in CORE + MORE]
    row("  geometric mean", *(f"{statistics.geometric_mean(column):.2f}" for column in zip(*table)))
    for name in OTHERS:
        against_yardstick(name, WORKLOADS / f"{name}.karel")


def large() -> None:
    """The same for large programs"""
    row("", *WAYS)
    programs = {
        "900 procedures in a loop": inputs.many_procedures(900, 60001),
        "the same as one loop": inputs.one_long_loop(900, 60001),
        "900 procedures whose tests have no pattern": inputs.patternless(900, 33333, True),
        "the same as one loop, with no pattern": inputs.patternless(900, 33333, False),
        "25,000 lines in five layers": inputs.layers(260, 501),
        "a small loop": inputs.small_loop(50000001, 10),
        "the same, naming 8,000 lines it never calls": inputs.small_loop(50000001, 8000),
    }
    for name, program in programs.items():
        against_yardstick(name, write("large.karel", program))


def restarts() -> None:
    """One more run, in the process, from a world in memory"""
    bare, whole, too_deep = map(float, must(BUILD / "restart").out.split())
    row("a short run; with its result", f"{bare * 1e6:.2f} µs", f"{whole * 1e6:.2f} µs")
    row("a recursion that goes too deep", f"{too_deep * 1e3:.2f} ms")


def windows() -> None:
    """The Windows build under Wine: CPU time as a ratio to Linux, start-up aside"""
    row("", *under_wine.WAYS)
    table = []
    for name, ratios in zip(CORE, under_wine.ratios([WORKLOADS / f"{name}.karel" for name in CORE])):
        table.append(ratios)
        row(name, *(f"{ratio:.2f}" for ratio in ratios))
    row("  geometric mean", *(f"{statistics.geometric_mean(column):.2f}" for column in zip(*table)))
    in_c.checks_under_wine()


def worlds() -> None:
    """What the yardstick cannot run: million steps a second"""
    maze = [WORKLOADS / "maze.karel", write("maze.txt", inputs.maze(999))]
    for name, files in (("maze", maze), ("lights", [WORKLOADS / "lights.robotin", WORKLOADS / "lights.txt"])):
        timings = [best(command, 3) for command in every_way(*files)]
        assert len({timing.output for timing in timings}) == 1, f"{name}: results differ"
        row(name, *(f"{json.loads(timing.output)['steps'] / timing.cpu / 1e6:.0f}" for timing in timings))


def limits() -> None:
    """CPU time with --max-steps, as a ratio to without"""
    commands: list[list[Word]] = [[KARELC, WORKLOADS / f"{name}.karel", "--json"] for name in CORE]
    ratios = [best([*command, "--max-steps=1000000000"]).cpu / best(command).cpu for command in commands]
    row("geometric mean", f"{statistics.geometric_mean(ratios):.2f}")


def megabytes(*command: Word) -> float:
    return int(must("/usr/bin/time", "-f", "%M", *command).err.split()[-1]) / 1024


def sizes() -> None:
    """From source to result"""
    five_lines = f"'{KARELC}' '{EXAMPLES / 'first.karel'}' --headless"
    must("hyperfine", "-N", "--warmup=100", "--runs=1000", "--export-json=times.json", "/bin/true", five_lines)
    nothing, ours = (found["median"] for found in json.loads(Path("times.json").read_text())["results"])
    row(
        "5 lines",
        f"{1000 * ours:.2f} ms",
        f"{megabytes(KARELC, EXAMPLES / 'first.karel'):.1f} MB",
        f"{ours / nothing:.1f} × true",
    )
    for lines in (10000, 100000):
        for style in ("", "-O"):
            command: list[Word] = [KARELC, write("long.karel", inputs.long_program(lines)), "--json", *style.split()]
            row(f"{lines} lines {style}", f"{1000 * best(command).wall:.0f} ms", f"{megabytes(*command):.0f} MB")
    for name, text in inputs.largest_programs().items():
        command = [KARELC, write(name, text), "--json"]
        row(f"16 MiB, {name}", f"{once(command).cpu:.1f} s CPU", f"{megabytes(*command):.0f} MB")
    for lines in (20, 5000, 100000):
        row(
            f"{lines} lines, -o prog",
            f"{1000 * once([KARELC, write('long.karel', inputs.long_program(lines)), '-o', 'prog']).wall:.0f} ms",
        )


def seconds_until(condition: Callable[[], object], act: Callable[[], object] = lambda: None) -> float:
    start = time.perf_counter()
    act()
    while not condition():
        continue
    return time.perf_counter() - start


def share_of_a_core(window: Window) -> str:
    def used() -> float:
        return int(Path(f"/proc/{window.process.pid}/schedstat").read_text().split()[0]) / 1e9

    time.sleep(1)
    before = used()
    time.sleep(2)
    return f"{50 * (used() - before):.1f}%"


def ten_times(workload: str) -> Path:
    """With the last loop of its main program ten times as long, so that opening a window is a small part of it."""
    before, loop, after = re.split(r"(?ms)^(OPAKUJ \d+)(?!.*^OPAKUJ)", (WORKLOADS / f"{workload}.karel").read_text())
    return write(f"{workload}.karel", f"{before}{loop}0{after}")


def full_speed(display: str) -> None:
    """The window's CPU time, less what it takes to open, as a ratio to that of a headless run."""
    shown: list[Word] = ["env", f"DISPLAY={display}", KARELC, "--speed=max", "--close"]
    opening = best([*shown, write("short.karel", "KROK\n")], 3).cpu
    runs: dict[str, list[Word]] = {name: [ten_times(name)] for name in ("ant", "flood", "deep", "sandpile")}
    runs["maze, 999×999"] = [ten_times("maze"), "large.txt"]
    for name, files in runs.items():
        ratio = (best([*shown, *files], 3).cpu - opening) / best([KARELC, *files, "--json"], 3).cpu
        row(f"--speed max, {name}: CPU", f"{ratio:.2f} × headless")


def window() -> None:
    """The window under Xvfb; delays include xdotool's own"""
    with screen() as display:
        write("large.txt", inputs.maze(999))
        full_speed(display)
        for name, world in (("small", EXAMPLES / "flood.txt"), ("999×999", Path("large.txt"))):
            program = write("prog.karel", (WORKLOADS / "maze.karel").read_text().replace("20000000", "720000000"))
            opened = Window(display, KARELC, program, world, "--speed=max")
            opened.shows("playing")

            def delay(text: str, act: Callable[[], object]) -> str:
                return f"{1000 * seconds_until(lambda: text in opened.title(), act):.0f} ms"

            row(f"{name}: a key at full speed", delay("paused", lambda: opened.keys("space")))
            row(f"{name}: CPU while paused", share_of_a_core(opened))
            opened.keys("space")
            opened.shows("finished")
            steps = opened.steps()
            peak = int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{opened.process.pid}/status").read_text())[0])
            row(
                f"{name}: back from step {steps}", delay("paused", lambda: opened.keys("Left")), f"{peak / 1024:.0f} MB"
            )
            row(
                f"{name}: from saving to the new result",
                delay("finished at step 1 ", lambda: write(program, "POLOZ\n")),
            )
            opened.close()


def studio() -> None:
    """The studio under Xvfb"""
    for cells in in_studio.rows():
        row(*cells)


def web() -> None:
    """The page in Chromium"""
    for cells in in_browser.rows():
        row(*cells)


def exercises() -> None:
    """Checking, handing out and making an exercise"""
    for cells in teaching.rows():
        row(*cells)


def frames() -> None:
    """The plain window at 1920×1080: CPU time to draw a frame, and only to lay it out"""
    for cells in drawing.rows():
        row(*cells)


def pictures() -> None:
    """Pictures"""
    large: list[Word] = [
        write("short.karel", (WORKLOADS / "maze.karel").read_text().replace("20000000", "1000000")),
        write("large.txt", inputs.maze(999)),
    ]
    row("", "--png", "--gif")
    small: list[Word] = [EXAMPLES / "maze.karel", EXAMPLES / "maze.txt"]
    for name, files in (("examples/maze", small), ("999×999, 14 million steps", large)):
        row(
            name,
            *(f"{1000 * once([KARELC, *files, f'--{kind}', f'out.{kind}']).wall:.0f} ms" for kind in ("png", "gif")),
        )


def trials() -> None:
    """Programs in the worlds of the course's patterns, with the making of worlds and goals"""
    for cells in patterns.rows():
        row(*cells)


def grade() -> None:
    """300 programs on 20 mazes, of which 3 programs reach the step limit on all; then 300 pupils, half of them wrong"""
    solution = (EXAMPLES / "course/karel/10-maze/solution.karel").read_text()
    for number in range(20):
        write(f"task/{number}.txt", "1" + inputs.maze(5 + 2 * number)[1:])
    must(KARELC, "grade", "task", "--make-goals", write("model.karel", solution))
    chance = random.Random(1)
    for number in range(300):
        lines = solution.split("\n")
        lines[chance.randrange(len(lines))] += chance.choice(["", "", "\nVLEVO-VBOK", "\nKORK", "\nKROK"])
        write(f"class/{number}.karel", "\n".join(lines) if number >= 3 else "OPAKUJ 2000000000\nVLEVO-VBOK\nKONEC\n")
    timing = best([KARELC, "grade", "task", "class", "--json"], 3)
    assert len(json.loads(timing.output)) == 300
    row("grade", f"{timing.cpu:.2f} s CPU", f"{timing.wall:.2f} s wall")
    for level in ("07-tidy-up", "09-hurdles", "10-maze"):
        for options in map(str.split, ("", "--report report")):
            timing = best([KARELC, "grade", level, grading.class_for(level), "--json", *options], 1)
            assert len(json.loads(timing.output)) == 300
            row(" ".join([level, *options[:1]]), f"{timing.cpu:.2f} s CPU", f"{timing.wall:.2f} s wall")


def repair() -> None:
    """The search for the fewest edits: CPU time beside the check that confirms a repair"""
    for cells in repairs.rows():
        row(*cells)


def solve() -> None:
    """The least memory, proved, and then the least time among programs of that size"""
    for board in sorted(WORKLOADS.glob("board-*.txt")):
        timing = once([KARELC, "solve", board, "--json", "--timeout=120"])
        found = json.loads(timing.output)
        row(
            board.stem,
            f"memory {found['memory']}",
            "optimal" if found["optimal"] else "not proved",
            f"{timing.cpu:.2f} s CPU",
            f"{timing.wall:.2f} s wall",
        )
    timing = once(
        [KARELC, "solve", write("board.txt", ("o....." * 4 + "\n" + ("." * 24 + "\n") * 5) * 4), "--json", "--for=time"]
    )
    row(
        "--for time, 16 lights",
        "",
        "optimal" if json.loads(timing.output)["optimal"] else "not proved",
        f"{timing.wall:.2f} s wall",
    )


def editors() -> None:
    """Parsing, colours and problems after a key; completion with Enter; the server's answer; fmt. By CPU time"""
    for cells in editing.rows():
        row(*cells)


if __name__ == "__main__":
    for variable in ("DISPLAY", "WAYLAND_DISPLAY"):
        os.environ.pop(variable, None)
    os.environ["LANGUAGE"] = "en"
    for part in (
        runs,
        large,
        worlds,
        limits,
        restarts,
        sizes,
        window,
        studio,
        web,
        frames,
        pictures,
        trials,
        grade,
        repair,
        exercises,
        solve,
        in_c.c,
        editors,
        windows,
    ):
        if part.__name__ in sys.argv[1:] or (len(sys.argv) == 1 and part != windows):
            print(f"\n{part.__doc__}")
            with tempfile.TemporaryDirectory() as folder:
                os.chdir(folder)
                part()
