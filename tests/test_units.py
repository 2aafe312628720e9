"""The unit tests in C, plain and under the sanitizers, and a few seconds of fuzzing."""

from pathlib import Path

import pytest
from fuzzing import KINDS, fuzz
from tools import BUILD, ROOT, must

UNITS = [path.stem for path in sorted((ROOT / "tests/unit").glob("test_*.c"))]


@pytest.mark.parametrize("unit", UNITS)
def test_unit(unit: str) -> None:
    assert "PASSED" in must(BUILD / "unit" / unit).err


@pytest.mark.parametrize("unit", UNITS)
def test_unit_with_sanitizers(unit: str) -> None:
    assert "PASSED" in must(BUILD / "sanitize/unit" / unit, BOARDS="8").err


@pytest.mark.parametrize("kind", KINDS)
def test_fuzzing_finds_nothing(kind: str) -> None:
    assert fuzz(kind, Path("corpus"), "-seed=1", "-runs=2000") == 0
