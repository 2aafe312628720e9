"""Times the Windows build, under Wine, against the Linux one."""

from collections.abc import Iterator
from pathlib import Path

import wine
from timing import best
from harness import BUILD, KARELC, Word, must, write

# How often each is run. An optimised run is shorter than Wine's start-up, so only the best of many tells them apart.
WAYS = {"instant": 30, "executable": 30, "instant -O0": 3}


def every_way(karelc: list[Word], executable: list[Word], program: Path) -> list[list[Word]]:
    must(*karelc, program, "-o", executable[-1])
    return [[*karelc, program, "--json"], [*executable, "--json"], [*karelc, program, "--json", "-O0"]]


def measure(karelc: list[Word], executable: list[Word], program: Path) -> tuple[list[float], set[str]]:
    """CPU time in each way, less that of a one-line program, and the results."""
    start_up = [best(command, 30).cpu for command in every_way(karelc, executable, write("short.karel", "KROK\n"))]
    timings = [best(command, runs) for command, runs in zip(every_way(karelc, executable, program), WAYS.values())]
    return [timing.cpu - start for timing, start in zip(timings, start_up)], {timing.output for timing in timings}


def ratios(programs: list[Path]) -> Iterator[list[float]]:
    """For each program and each of WAYS, Windows' time over Linux's. Neither has a C compiler."""
    with wine.installed(), wine.computer() as variables:
        under_wine: list[Word] = ["env", *(f"{name}={value}" for name, value in variables.items()), "wine"]
        for program in programs:
            linux, expected = measure(["env", "PATH=/nowhere", KARELC], ["./linux"], program)
            windows, found = measure([*under_wine, BUILD / "windows/karelc.exe"], [*under_wine, "./prog.exe"], program)
            assert found == expected, f"{program.name}: results differ"
            yield [slow / fast for slow, fast in zip(windows, linux)]
