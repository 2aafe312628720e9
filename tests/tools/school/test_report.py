"""grade --report: the workbook and the pages."""

import base64
import html
import io
import os
import re
import zipfile
from pathlib import Path
from xml.etree import ElementTree

from classes import COUNTS, CRASHES, RIGHT, exercise, moodle, tree, zipped
from PIL import Image
from harness import KARELC, SANITIZED, Done, karelc, linux_only, must, run, write

CLASS = {
    moodle("Adam Malý", 1): RIGHT,
    moodle("Bára Krátká", 2): COUNTS,
    moodle("Cyril Dlouhý", 3): "; moje\n" + COUNTS,
    moodle("Dana Veselá", 4): CRASHES,
    moodle("Eva Bílá", 5, "a.docx"): "",
}


def report(files: dict[str, str] = CLASS, **environment: str) -> Done:
    write("class.zip", zipped(files))
    return run(
        SANITIZED, "grade", exercise(with_pattern=True), "class.zip", "--report", "out/7A", stdin=b"", **environment
    )


def written() -> list[str]:
    return sorted(path.relative_to("out/7A").as_posix() for path in Path("out/7A").rglob("[!.]*.*"))


def page(name: str) -> str:
    [path] = Path("out/7A").glob(name)
    return path.read_text()


def words(markup: str) -> str:
    return html.unescape(re.sub(r"<style>.*</style>|<[^>]*>", "", markup, flags=re.S))


def cells(name: str = "marks.xlsx") -> dict[str, str | float]:
    with zipfile.ZipFile(f"out/7A/{name}") as book:
        strings = ["".join(each.itertext()) for each in ElementTree.fromstring(book.read("xl/sharedStrings.xml"))]
        sheet = ElementTree.fromstring(book.read("xl/worksheets/sheet1.xml"))
    assert not sheet.findall(".//{*}f")
    values = {cell: "".join(cell.itertext()) for cell in sheet.findall(".//{*}c")}
    return {cell.attrib["r"]: strings[int(v)] if cell.get("t") == "s" else float(v) for cell, v in values.items()}


def test_the_workbook() -> None:
    assert report().status == 1
    found = cells()
    headings = ["pupil", "passed (of 3)", "points (of 10)", "memory (par 3)", "time (par 12)"]
    assert [found[f"{column}1"] for column in "ABCDE"] == headings
    assert [found[f"{column}2"] for column in "ABCD"] == ["Adam Malý", 3, 10, 3]
    assert (found["G3"], found["B5"], found["C5"]) == ("Cyril Dlouhý", 0, 0)
    assert found["A6"] == "Eva Bílá" and "B6" not in found and "C6" not in found and "not graded" in str(found["F6"])


def test_the_pages() -> None:
    report()
    overview = page("index.html")
    assert sorted(set(re.findall(r'href="([^":]*)"', overview))) == [name for name in written() if name != "index.html"]
    assert re.search(r"any.pattern.*3 of 4.*long.txt.*1 of 4.*2× any.pattern.*1× long.txt", words(overview), re.S)
    pupils = [name.split("_")[0] for name in CLASS]
    for number, pupil in enumerate(pupils, 1):
        own = page(f"pages/{number}-*")
        assert [name for name in pupils if name in html.unescape(own)] == [pupil]
        assert all(address.startswith("data:") for address in re.findall(r'(?:src|href)="([^"]*)', own))
    [at_fault] = re.findall(r'<span class="fault">(.*?)</span>', page("pages/4-*"), re.S)
    assert words(at_fault) == "ZVEDNI\n"
    pictures = [base64.b64decode(text) for text in re.findall(r'png;base64,([^"]*)', page("pages/2-*"))]
    assert len({Image.open(io.BytesIO(picture)).tobytes() for picture in pictures}) == 3
    [world] = re.findall(r'plain;base64,([^"]*)', page("pages/2-*"))
    assert karelc(write("a.txt", COUNTS), write("w.txt", base64.b64decode(world)), "--headless").status == 1


def test_names_and_code_stay_text_and_choose_no_place() -> None:
    names = ["<img src=x onerror=alert(1)>", "=1+1", "_x0041_", "CON", "ž" * 300]
    files = {moodle(name, 1): "; </pre><script>alert(1)</script>\n<b>\n" for name in names}
    report(
        files | {"../../up.txt": RIGHT, "/root.txt": RIGHT, "x/hand-in.ini": "pupil: ../../../x", "x/wall.txt": RIGHT}
    )
    assert sorted(os.listdir()) == ["class.zip", "out", "wall"] and os.listdir("out") == ["7A"] and len(written()) == 10
    for path in Path("out").rglob("*.html"):
        assert not re.search("<script|<img src=x|<b>\n", path.read_text())
    assert all(name in words(page("index.html")) for name in names)
    assert {"=1+1", "_x005F_x0041_", names[0]} <= set(cells().values())


def test_a_second_report_spares_what_was_edited_and_leaves_nothing_stale() -> None:
    write("out/7A/index.html", "mine"), write("out/7A/pages/notes.html", "mine")
    report()
    edited = {name: Path("out/7A", name).read_bytes() + b" " for name in ("marks.xlsx", "pages/4-Dana-Veselá.html")}
    tree("out/7A", edited)
    for _ in range(2):
        done = report({moodle("Zora Nová", 9): RIGHT})
        assert done.status == 0 and done.err.count("it has been edited") == 2 and "marks-2.xlsx" in done.out
        new = ["index-2.html", "marks-2.xlsx", "pages/1-Zora-Nová.html"]
        assert written() == sorted([*new, *edited, "index.html", "pages/notes.html"])
    assert all(Path("out/7A", name).read_bytes() == content for name, content in edited.items())
    assert page("index.html") == "mine" and cells("marks-2.xlsx")["A2"] == "Zora Nová"


def test_a_report_inside_the_class_is_no_pupil() -> None:
    tree("class", {"adam.txt": RIGHT, "Eva_2_assignsubmission_onlinetext_onlinetext.html": f"<pre>{RIGHT}</pre>"})
    for folder in ("class/report", "class", "class"):
        done = must(KARELC, "grade", exercise(), "class", "--json", "--report", folder)
        assert len(done.json) == 2 and "warning" not in done.err


def test_a_report_with_no_place_to_go() -> None:
    done = karelc("grade", exercise(), write("a.txt", RIGHT), "--report", "a.txt")
    assert (done.status, done.out) == (2, "") and "a.txt: error: cannot make this folder" in done.err


def test_a_report_in_czech() -> None:
    report(LANGUAGE="cs")
    assert cells()["A1"] == "žák" and '<html lang="cs">' in page("index.html")
    everything = words(page("index.html") + page("pages/2-*") + page("pages/4-*")) + str(cells())
    assert not re.search(r"\b(the|of|world|no-mark|finished)\b", everything.replace("To the wall", ""))


@linux_only("karelc.exe has the library inside")
def test_without_the_library_there_are_still_pages() -> None:
    report()
    for version in range(20):
        write(f"lib/libxlsxwriter.so.{version}", "")
    done = report(LD_LIBRARY_PATH="lib")
    assert done.status == 2 and "apt install libxlsxwriter" in done.err and "Adam Malý" in done.out
    assert len(written()) == 6 and "marks.xlsx" not in page("index.html")


def test_the_overview_names_every_file_that_was_passed_over() -> None:
    pictures = [moodle("Adam Malý", 1, f"{number}.png") for number in range(50)]
    report(CLASS | dict.fromkeys(pictures, ""))
    assert all(f"{picture}: " in page("index.html") for picture in pictures)


def test_the_page_of_a_program_in_c() -> None:
    program = "#include <karel.h>\nvoid karel_main(void) { karel_step(); karel_put_mark(); }\n"
    karelc("grade", exercise(), write("Eva.c", program), "--trust-c", "--report", "out/7A")
    text = words(page("pages/*"))
    assert "✓short.txt" in text and "✗long.txt" in text and "What was wanted" in text
