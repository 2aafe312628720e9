"""The unit tests in C, plain and under the sanitizers, and a few seconds of fuzzing."""

import os
import shutil
from pathlib import Path

import pytest
from fuzzing import KINDS, fuzz
from generate import write_trials
from harness import BUILD, EXAMPLES, ROOT, WINDOWS, linux_only, must

OTHER_SYSTEM = "linux" if WINDOWS else "windows"
UNITS = [path.stem for path in sorted((ROOT / "tests").rglob("test_*.c")) if path.parent.name != OTHER_SYSTEM]


def prepare(unit: str, trials: int) -> None:
    if unit in ("test_machine", "test_player"):
        write_trials(Path("trials"), int(os.environ.get("TRIALS", trials)))
    if unit == "test_dragging":
        shutil.copytree(EXAMPLES / "course", "course")


@pytest.mark.parametrize("unit", UNITS)
def test_unit(unit: str) -> None:
    prepare(unit, 800)
    # glibc counts the blocks in its cache as in use, which would look like a leak.
    assert "PASSED" in must(BUILD / "unit" / unit, GLIBC_TUNABLES="glibc.malloc.tcache_count=0").err


@linux_only("MinGW has no sanitizers")
@pytest.mark.parametrize("unit", UNITS)
def test_unit_with_sanitizers(unit: str) -> None:
    prepare(unit, 200)
    assert "PASSED" in must(BUILD / "sanitize/unit" / unit, BOARDS="8", SIZE="4").err


@linux_only("MinGW has no sanitizers")
@pytest.mark.parametrize("kind", KINDS)
def test_fuzzing_finds_nothing(kind: str) -> None:
    assert fuzz(BUILD / "sanitize/fuzzer", kind, Path("corpus"), "-seed=1", "-runs=2000") == 0
