"""The examples: their results and their C."""

from pathlib import Path

import pytest
from harness import EXAMPLES, KARELC, ROOT, matches_golden, must, needs_c_compiler

PROGRAMS = sorted([*EXAMPLES.glob("*.karel"), *EXAMPLES.glob("*.robotin")])


def name(path: Path) -> str:
    return path.name


@pytest.mark.parametrize("program", PROGRAMS, ids=name)
def test_example(program: Path) -> None:
    files = [program, *EXAMPLES.glob(f"{program.stem}.txt")]
    done = must(KARELC, *files, "--headless")
    assert done.err == ""
    matches_golden(done.out, ROOT / "tests/compiler/golden" / f"{program.stem}.result")
    code, _seal = must(KARELC, *files, "--emit-c").out.split("\n/* Once this file is edited")
    matches_golden(code, ROOT / "tests/compiler/golden" / f"{program.stem}.c")
    must(KARELC, *files, "-o", "prog")
    assert must("./prog", "--headless").out == done.out


@needs_c_compiler
def test_the_example_written_in_c() -> None:
    assert "Karel found 15 marks" in must(KARELC, EXAMPLES / "by-hand.c", EXAMPLES / "by-hand.txt", "--headless").out
