"""A teacher's way through the page, with files that come by the chooser or a drop and leave as downloads."""

import shutil
import zipfile
from pathlib import Path

import classes
from browser import SINGLE_FILE, Page, PageOpener
from harness import EXAMPLES, karelc, wait_until, write
from test_c_by_hand import program
from test_c_course import answers_to

CRASHES_LIBTCC = program("int n = " + "(" * 400000 + "1;")


def go_to_new_tab(page: Page, count: int) -> None:
    wait_until(lambda: len(page.driver.window_handles) == count)
    page.driver.switch_to.window(page.driver.window_handles[-1])


def contents(zipped: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(zipped) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_class_in_c_gets_the_desktops_report(open_page: PageOpener) -> None:
    texts = [*dict(answers_to(EXAMPLES / "course/c/a-variable")).values()] + [CRASHES_LIBTCC, program("karel_stpe();")]
    files = {classes.moodle(f"Žák {number}", number, "a.c"): text for number, text in enumerate(texts)}
    write("4B.zip", classes.zipped(files))
    karelc("grade", "c/a-variable", "4B.zip", "--report", "desktop")

    page = open_page(SINGLE_FILE.as_uri() + "#v1/c/a-variable")
    page.zone("text")
    page.drop(Path("4B.zip"))
    page.press("Download the report")
    shutil.unpack_archive(page.download("4B - marks for a-variable.zip"))
    ours = Path("4B - marks for a-variable")
    pages = [path.relative_to("desktop") for path in Path("desktop").rglob("*.html")]
    assert len(pages) == len(texts) + 1
    for path in pages:
        assert (ours / path).read_text() == ("desktop" / path).read_text()
    assert "could not get to the end" in (ours / "index.html").read_text()
    books = [contents(folder / "marks.xlsx") for folder in (ours, Path("desktop"))]
    for part in ("xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"):
        assert books[0][part] == books[1][part]

    page.press("Open the report")
    go_to_new_tab(page, 2)
    page.driver.find_element("link text", "Žák 1").click()
    go_to_new_tab(page, 3)
    assert "Žák 1" in page.driver.title


def test_an_exercise_and_choices_leave_and_come_back(open_page: PageOpener) -> None:
    exercise = classes.exercise(with_pattern=True)
    pupils = classes.tree("4B", {"Eva/wall.karel": classes.RIGHT, "Jan/wall.karel": classes.COUNTS})
    page = open_page()
    page.press("For teachers")
    page.press("Open an exercise…")
    page.choose("Choose a folder…", exercise)
    page.press("Hand out and grade")
    page.press("Download the hand-out")
    assert karelc(pupils / "Jan/wall.karel", page.download("wall.zip"), "--json").json["passed"] == 2
    assert not any("solution" in name or "pattern" in name for name in contents(page.download("wall.zip")))
    page.press("Download the whole exercise")
    assert karelc(pupils / "Jan/wall.karel", page.download("wall - not for pupils.zip"), "--json").json["total"] == 3

    page.drop(pupils)
    page.press("Look at each pupil, and set marks")
    page.press("Jan")
    page.type("7\n")
    page.zone("Jan", "7*")
    page.press("go back")
    assert page.script("return !dispatchEvent(new Event('beforeunload', {cancelable: true}))")
    page.press("go back")
    page.press("Download your choices")
    choices = page.download("karelc-choices.json")
    shutil.copy(choices, ".")
    assert [row["points"] for row in karelc("grade", exercise, pupils, "--json").json] == [10, 7]
    stored = page.script("return JSON.stringify(localStorage)")
    assert "teaching/wall" in stored and not any(words in stored for words in ("Jan", "Eva", "4B", "choices"))

    page.press("Download the whole exercise")
    page.press("Remove it from this browser")
    page.press("Remove")
    page.press("For teachers")
    assert not page.has("wall")
    wait_until(lambda: "teaching" not in page.script("return Object.keys(localStorage).join()"))
    page.reload()
    page.press("For teachers")
    assert not page.has("wall")
    page.drop(page.download("wall - not for pupils.zip"))
    page.press("Hand out and grade")
    page.press("Grade a class…")
    page.choose("Choose a folder…", pupils)
    page.press("Open your earlier choices…")
    page.choose("Choose files…", choices)
    page.press("Look at each pupil, and set marks")
    page.zone("Jan", "7*")


def test_a_contest_is_ranked_and_the_solver_finds_pars(open_page: PageOpener) -> None:
    pupils = classes.tree("4B", {"Eva/01-primera-luz.robotin": "a a e", "Jan/02-la-esquina.robotin": ""})
    page = open_page(SINGLE_FILE.as_uri())
    page.press("For teachers")
    page.press("robotin")
    page.press("Grade all levels…")
    page.choose("Choose a folder…", pupils)
    page.press("Rank by memory")
    page.press("Download the report")
    report = contents(page.download("4B - marks for robotin.zip"))
    assert b"proved best" in report["4B - marks for robotin/index.html"]

    page.press("go back")
    page.press("Open an exercise…")
    page.choose("Choose a folder…", classes.tree("lights", {"a.txt": ">oo.o\n"}))
    page.press("Requirements")
    page.press("Fill in both from the solver")
    page.zone("success", "Commands: 5 (proved best)")
