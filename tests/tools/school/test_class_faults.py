"""Classes that lie one step off the usual path. Where it is unsure whose a file is, or what for, there is no zero."""

import io
import zipfile
from pathlib import Path

import pytest
from classes import RIGHT, exercise, zipped
from harness import KARELC, Json, karelc, run, write

FAULTS = Path(__file__).parent / "faults/classes"


def points(rows: Json) -> list[tuple[str, float | None]]:
    return [(row["pupil"], row["points"]) for row in rows]


def marks(*arguments: str | Path) -> list[tuple[str, float | None]]:
    return points(karelc("grade", exercise(), *arguments, "--json").json)


@pytest.mark.parametrize(
    "name, expected",
    [
        ("zip64", [("Jana", 10), ("Petr", 10)]),
        ("padded", [("Jana", 10), ("Petr", 0)]),
        ("unicode-path", [("Jiří Dvořák", 10), ("Олена Коваль", 10), ("Тарас Бондар", 0)]),
        ("cp852", [("Jiří Dvořák", 10), ("Petr Věžek", 10)]),
    ],
)
def test_a_class_as_it_really_came(name: str, expected: list[tuple[str, float | None]]) -> None:
    assert (
        points(run(KARELC, "grade", "04-to-the-wall", FAULTS / f"{name}.zip", "--json", LANGUAGE="cs").json) == expected
    )


def stored(files: dict[str, str | bytes]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def test_an_inner_zip_may_be_larger_than_a_program() -> None:
    inner = stored({"a.txt": RIGHT, "film.mp4": bytes(17 << 20)})
    assert marks(write("class.zip", zipped({"Eva.zip": inner, "Jan.txt": RIGHT}))) == [("Eva", 10), ("Jan", 10)]


@pytest.mark.parametrize("size", [0, 400, -30])
def test_a_zip_that_was_cut_short_does_not_pass_for_the_one_inside(size: int) -> None:
    whole = stored({"Eva.zip": zipped({"a.txt": RIGHT}), "Jan.txt": RIGHT * 20})
    done = karelc("grade", exercise(), write("class.zip", whole[:size]))
    assert done.status == 2 and "damaged" in done.err
