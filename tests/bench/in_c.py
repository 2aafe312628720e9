"""Programs written in C."""

from pathlib import Path

from timing import best
from harness import EXAMPLES, KARELC, ROOT, Word, must


def c() -> None:
    """C, with a compiler and with none, and the check of each level in C: CPU time (wall time)"""
    alone: list[str | Path] = ["/usr/bin/env", "PATH=/nowhere", KARELC]
    for name in ("counter", "sweep"):
        must(KARELC, ROOT / f"tests/bench/workloads/{name}.karel", "-o", f"{name}.c")
    ways: dict[str, list[Word]] = {"gcc": [KARELC], "libtcc": alone}
    for program in (EXAMPLES / "by-hand.c", Path("counter.c"), Path("sweep.c")):
        for label, command in ways.items():
            timing = best([*command, program, "--headless"], 3)
            print(f"  {program.name:12} {label:7} {timing.cpu * 1000:7.0f} ms ({timing.wall * 1000:.0f} ms)")
    for level in sorted(path for path in (EXAMPLES / "course/c").iterdir() if path.is_dir()):
        timing = best([KARELC, level / "solution.c", level, "--headless"], 2)
        print(f"  check {level.name:20} {timing.cpu * 1000:7.0f} ms ({timing.wall * 1000:.0f} ms)")
