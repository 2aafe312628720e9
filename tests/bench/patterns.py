"""Times trials on patterns, for one program and for a class."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path

from timing import best
from harness import EXAMPLES, KARELC, ROOT, write

COURSE = EXAMPLES / "course/karel"
LEVELS = {"07-tidy-up": [10_000, 1_000_000], "09-hurdles": [10_000], "10-maze": [10_000]}


def one_program(level: str, worlds: int) -> list[str]:
    timing = best(
        [KARELC, "grade", COURSE / level, COURSE / level / "solution.karel", "--json", f"--worlds={worlds}"], 3
    )
    results = json.loads(timing.output)[0]["results"]
    tried = sum(result.get("tried", 0) for result in results)
    return [f"{level}, --worlds {worlds}", f"{timing.cpu:.3f} s CPU", f"{tried / timing.cpu / 1000:.0f}k worlds/s"]


def one_class(level: str) -> list[str]:
    """The right answers and the near misses that the course is tested with, in turn."""
    answers = (ROOT / f"tests/tools/school/answers/{level}.karel").read_text().split("\n\n;")
    shutil.rmtree("class", ignore_errors=True)
    for number in range(300):
        write(f"class/{number}.karel", ";" + answers[number % len(answers)])
    timing = best([KARELC, "grade", COURSE / level, "class", "--json"], 3)
    assert len(json.loads(timing.output)) == 300
    return [f"{level}, 300 programs", f"{timing.cpu:.3f} s CPU", f"{timing.wall:.2f} s wall"]


def term_for(pupils: int) -> Path:
    """Each pupil has the solutions of 16 levels, and at one more the solution without its first KROK."""
    levels = sorted(path.parent.name for path in COURSE.glob("*/solution.karel"))
    shutil.rmtree("class", ignore_errors=True)
    for number in range(pupils):
        for step in range(17):
            level = levels[(number + step) % len(levels)]
            text = (COURSE / level / "solution.karel").read_text()
            write(f"class/{number}/{level}.karel", text if step else text.replace("KROK\n", "\n", 1))
    return Path("class")


def one_term(pupils: int) -> list[str]:
    timing = best([KARELC, "grade", "karel", term_for(pupils), "--csv", "--report=term"], 1)
    assert len(timing.output.splitlines()) == 1 + pupils
    return [f"a term of {pupils}, with its report", f"{timing.cpu:.1f} s CPU", f"{timing.wall:.1f} s wall"]


def rows() -> Iterator[list[str]]:
    for level, counts in LEVELS.items():
        yield from (one_program(level, worlds) for worlds in counts)
        yield one_class(level)
    yield from (one_term(pupils) for pupils in (30, 300))
