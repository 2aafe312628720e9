"""The course: its texts, its pars, and that each level tells right answers from near misses."""

import re
from pathlib import Path

import pytest
from harness import EXAMPLES, ROOT, karelc, write

COURSE = EXAMPLES / "course"


def listed(folder: str) -> list[Path]:
    lines = (COURSE / folder / "levels.list").read_text().splitlines()
    return [COURSE / folder / line for line in lines if line and not line.startswith((";", "chapters/"))]


EXERCISES, LEVELS = listed("karel"), listed("robotin")


def name(path: Path) -> str:
    return path.name


def test_every_level_is_listed() -> None:
    assert sorted(EXERCISES) == sorted(
        path for path in (COURSE / "karel").iterdir() if (path / "exercise.ini").exists()
    )
    assert sorted(LEVELS) == sorted((COURSE / "robotin").glob("*.txt"))
    assert (len(EXERCISES), len(LEVELS)) == (24, 15)


def test_every_text_is_in_every_language() -> None:
    for settings in [*(path / "exercise.ini" for path in EXERCISES), *(path.with_suffix(".ini") for path in LEVELS)]:
        keys = re.findall(r"^([a-z-]+):", settings.read_text(), re.MULTILINE)
        for key in ("title", "statement", "hint"):
            assert keys.count(key) == keys.count(f"{key}-cs") == keys.count(f"{key}-es") > 0, settings


@pytest.mark.parametrize("exercise", EXERCISES, ids=name)
def test_answers_get_what_they_deserve(exercise: Path) -> None:
    """A wrong answer fails in a world on show, a hidden mistake only in a pattern, and an unmet one on a requirement."""
    answers = re.findall(
        r"; (\w+): .*\n([^;]*)", (ROOT / "tests/tools/school/answers" / f"{exercise.name}.karel").read_text()
    )
    answers += [("right", path.read_text()) for path in exercise.glob("solution*.karel")]
    files = [write(f"{number}.karel", text) for number, (_, text) in enumerate(answers)]
    rows = karelc("grade", exercise, *files, "--json").json
    assert len(rows) == len(answers) >= 3
    for (kind, text), row in zip(answers, rows):
        failed = [found for found in row["results"] if found["outcome"] not in ("finished", "stopped")]
        assert "error" not in [found["outcome"] for found in failed], text
        assert any(found["world"].endswith(".txt") for found in failed) == (kind == "wrong"), text
        assert bool(failed) == (kind in ("wrong", "hidden")), text
        assert kind != "unmet" or row["unmet"], text
        assert (row["points"] == row["max_points"]) == (kind == "right"), text


@pytest.mark.parametrize("exercise", EXERCISES, ids=name)
def test_the_solution_meets_the_par_and_an_empty_program_earns_nothing(exercise: Path) -> None:
    model, empty = karelc("grade", exercise, exercise / "solution.karel", write("empty.karel", ""), "--json").json
    assert f"par-memory: {model['memory']}\n" in (exercise / "exercise.ini").read_text()
    assert empty["points"] == 0


@pytest.mark.parametrize("level", LEVELS, ids=name)
@pytest.mark.parametrize("score, key", [("memory", "memory"), ("time", "steps")])
def test_the_par_is_met_and_cannot_be_beaten(level: Path, score: str, key: str) -> None:
    par = int(re.findall(rf"par-{score}: (\d+)", level.read_text())[0])
    played = karelc(level.parent / "solutions" / f"{level.stem}.{score}.robotin", level, "--json").json
    assert (played["outcome"], played[key]) == ("solved", par)
    best = karelc("solve", level, "--for", score, "--timeout=max", "--json").json
    assert (best[key], best["optimal"]) == (par, True)
