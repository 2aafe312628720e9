"""Programs written in C."""

import os
import random
import re
import time
from pathlib import Path

import wine
from desktop import Window, screen
from timing import best
from harness import BUILD, EXAMPLES, KARELC, ROOT, Word, must, write

LEVELS = sorted(path for path in (EXAMPLES / "course/c").iterdir() if (path / "solution.c").exists())
ENDLESS = ["for (;;) {}", "while (!karel_wall_ahead());", "while (1) karel_turn_left();"]


def class_for(level: Path) -> Path:
    """Thirty pupils, no two with the same text. Three never end, and half of the rest have a near miss."""
    solution = (level / "solution.c").read_text()
    misses = (ROOT / f"tests/tools/school/answers/{level.name}.changes").read_text()
    changes = re.findall(r"^- (.*)\n\+ ?(.*)", misses, re.MULTILINE)
    chance = random.Random(1)
    for number in range(30):
        old, new = chance.choice(changes) if number % 2 else ("", "")
        if number < len(ENDLESS):
            old, new = "karel_main(void)\n{", "karel_main(void)\n{" + ENDLESS[number]
        write(
            f"{level.name}/Pupil {number}.c", solution.replace(old, new.replace("\\n", "\n")) + f"int own_{number};\n"
        )
    return Path(level.name)


def seconds_to_play(level: Path) -> float:
    """From the click on Play until its frame is drawn."""
    os.environ["KARELC_HOME"] = str(Path("home").resolve())
    with screen() as display:
        window = Window(display, KARELC, "edit", write("prog.c", (level / "solution.c").read_text()))
        spot = window.zone("Play").at()
        start = time.perf_counter()
        window.click(*spot)
        seconds = time.perf_counter() - start
        window.process.kill()
    return seconds


def checks_under_wine() -> None:
    with wine.installed(), wine.computer() as variables:
        karelc: list[Word] = ["env", *(f"{name}={value}" for name, value in variables.items())]
        karelc += ["wine", BUILD / "windows/karelc.exe"]
        for level in LEVELS:
            timing = best([*karelc, level / "solution.c", f"c/{level.name}", "--headless"], 3)
            assert "All is right" in timing.output
            print(f"  check {level.name:20} {timing.cpu * 1000:7.0f} ms of CPU ({timing.wall * 1000:.0f} ms in all)")


def c() -> None:
    """C, with a compiler and with none, and in the box: CPU time (wall time)"""
    alone: list[str | Path] = ["/usr/bin/env", "PATH=/nowhere", KARELC]
    for name in ("counter", "sweep"):
        must(KARELC, ROOT / f"tests/bench/workloads/{name}.karel", "-o", f"{name}.c")
    ways: dict[str, list[Word]] = {"gcc": [KARELC], "libtcc": alone}
    for program in (EXAMPLES / "by-hand.c", Path("counter.c"), Path("sweep.c")):
        for label, command in ways.items():
            timing = best([*command, program, "--headless"], 3)
            print(f"  {program.name:12} {label:7} {timing.cpu * 1000:7.0f} ms ({timing.wall * 1000:.0f} ms)")
    for level in LEVELS:
        timing = best([KARELC, level / "solution.c", level, "--headless"], 2)
        print(f"  check {level.name:20} {timing.cpu * 1000:7.0f} ms ({timing.wall * 1000:.0f} ms)")
    for level in LEVELS:
        timing = best([KARELC, "grade", level, class_for(level)], 1)
        print(f"  30 pupils {level.name:16} {timing.cpu * 1000:7.0f} ms ({timing.wall * 1000:.0f} ms)")
    print(f"  Play, in the studio{seconds_to_play(LEVELS[-1]) * 1000:18.0f} ms on the clock")
