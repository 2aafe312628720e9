"""The hand-out: what it holds, what it must not, and that it opens as an exercise."""

import os
import zipfile
from pathlib import Path

import pytest
from harness import EXAMPLES, KARELC, SANITIZED, karelc, must, write

TO_WALL = "DOKUD NENI ZED\nKROK\nKONEC\n"
SETTINGS = "; SECRET\ntitle: Ke zdi <b>\nstatement: Jdi; <script>\nhint: Dívej se.\nmust-use: loop ; SECRET\n"


@pytest.fixture(autouse=True)
def wall() -> None:
    write("zeď/far.txt", ">....\n"), write("zeď/far.goal.txt", "robot: 5,1\n.....\n")
    write("zeď/any.pattern", "; SECRET\nrepeat: column 1, 1-30 times\n.\n"), write("zeď/exercise.ini", SETTINGS)
    write("zeď/solution.karel", "; SECRET\n" + TO_WALL), write("zeď/README.md", "SECRET")
    write("zeď/marks.csv", "SECRET"), write("zeď/old/far.txt", "; SECRET\n>.\n")


def members(name: str) -> dict[str, str]:
    with zipfile.ZipFile(name) as archive:
        return {member: archive.read(member).decode("utf-8-sig") for member in archive.namelist()}


def test_it_holds_what_is_on_show_and_no_more() -> None:
    listed = must(SANITIZED, "hand-out", "zeď/").out.split()
    found = members("zeď.zip")
    assert list(found) == listed[1:]
    assert sorted(found) == [f"zeď/{name}" for name in ("exercise.ini", "far.goal.txt", "far.txt", "statement.html")]
    assert not any("SECRET" in text for text in found.values())
    page = found["zeď/statement.html"]
    assert "<script>" not in page and "Jdi; &#60;script&#62;" in page and "Use a loop." in page
    assert page.count("data:image/png") == 2
    with zipfile.ZipFile("zeď.zip") as archive:  # or unzip garbles the accents
        assert {(each.create_system, each.external_attr >> 16) for each in archive.infolist()} == {(3, 0o100644)}


def test_it_opens_as_the_same_exercise_under_any_name() -> None:
    must(KARELC, "hand-out", "zeď", "-o", "download (1).zip")
    with zipfile.ZipFile("download (1).zip") as archive:
        archive.extractall("unpacked/zeď")
    for exercise in ("download (1).zip", "unpacked/zeď"):
        done = karelc(write("prog.txt", "KROK\n" * 4), exercise, "--encoding=windows-1250")
        assert done.out.startswith("Ke zdi <b>\n  far.txt  right\n  MISSING: the program must use a loop")
        assert "warning: this is a hand-out" in karelc("grade", exercise, "prog.txt").err
    assert karelc("grade", "zeď", "prog.txt").err == ""
    assert must(KARELC, "hand-out", "download (1).zip").out.startswith("zeď.zip\n")


def test_a_readme_goes_in_when_it_is_the_statement() -> None:
    os.remove("zeď/exercise.ini")
    write("zeď/README.md", "Jdi ke zdi, žáku.".encode("cp1250"))
    must(KARELC, "hand-out", "zeď", "--encoding=windows-1250")
    assert all("Jdi ke zdi, žáku." in members("zeď.zip")[f"zeď/{name}"] for name in ("README.md", "statement.html"))


def test_a_board_of_the_course() -> None:
    solution = EXAMPLES / "course/robotin/solutions/12-la-cruz.memory.robotin"
    must(KARELC, "hand-out", "12-la-cruz")
    assert must(KARELC, solution, "12-la-cruz.zip").out.startswith(must(KARELC, solution, "12-la-cruz").out)


def test_it_replaces_only_an_unchanged_hand_out() -> None:
    must(KARELC, "hand-out", "zeď"), must(KARELC, "hand-out", "zeď")
    with zipfile.ZipFile("zeď.zip", "a") as archive:
        archive.writestr("notes.md", "mine")
    assert "would be lost" in karelc("hand-out", "zeď").err and "notes.md" in members("zeď.zip")
    assert "would destroy" in karelc("hand-out", "zeď.zip", "--force").err
    assert "would destroy" in karelc("hand-out", "zeď", "-o", "zeď/solution.karel", "--force").err
    must(KARELC, "hand-out", "zeď", "--force")
    assert "notes.md" not in members("zeď.zip")


def test_a_faulty_exercise_is_not_handed_out() -> None:
    write("zeď/solution.karel", "KROK\n" * 4)
    done = karelc("hand-out", "zeď")
    assert done.status == 2 and "the exercise is at fault" in done.err and not Path("zeď.zip").exists()


def test_of_a_project_only_the_city_goes_in() -> None:
    city = (
        "Velikost města: 3, 1\nPozice Karla: 1, 1\nOtočení Karla: VÝCHOD\nUmístění domova: 1, 1\nDefinice města:\n...\n"
    )
    write("yard.K99", f"SECRET\n{TO_WALL}KONEC\n\n{city}".encode("cp1250")), write("yard.goal.txt", "robot: 3,1\n...\n")
    must(KARELC, "hand-out", "yard.K99")
    assert members("yard.zip")["yard/yard.txt"] == city
    must(KARELC, write("prog.txt", TO_WALL), "yard.zip")


def test_a_starting_text_that_cannot_be_read() -> None:
    write("zeď/start.c", " " * (17 << 20))
    done = karelc("hand-out", "zeď")
    assert done.status == 2 and "start.c: error: cannot read" in done.err and not Path("zeď.zip").exists()
