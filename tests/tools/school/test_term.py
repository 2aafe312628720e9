"""A term: every exercise at once, on one table of pupils by levels."""

import csv
import io
import json
import re
import zipfile
import zlib
from pathlib import Path
from xml.etree import ElementTree

import pytest
from classes import CRASHES, RIGHT, exercise, moodle, tree, zipped
from harness import EXAMPLES, SANITIZED, karelc, run, write

TURN = "VLEVO-VBOK\nPOLOZ\n"


def term() -> Path:
    files = {f"wall/{path.name}": path.read_text() for path in exercise().iterdir()}
    files |= {"turn/a.txt": ">.\n", "turn/a.goal.txt": "1.\n", "turn/exercise.ini": "title: On the spot\npoints: 5\n"}
    return tree("term", files | {"notes.txt": "For the autumn.\n", "old/jana.txt": RIGHT})


def table(*arguments: str | Path) -> dict[str, list[str]]:
    rows = csv.reader(io.StringIO(run(SANITIZED, "grade", *arguments, "--csv").out.lstrip("\ufeff")))
    return {row[0]: row[1:] for row in rows}


def hand_in(pupil: str, programs: dict[str, str]) -> bytes:
    return zipped({"hand-in.ini": f"pupil: {pupil}\n"} | programs)


WORK = [("Eva Malá", "turn", TURN), ("Eva Malá", "wall", RIGHT), ("Jan Bílý", "wall", CRASHES)]
LAYOUTS: dict[str, dict[str, str | bytes]] = {
    "hand-ins": {
        "a.zip": hand_in("Eva Malá", {"turn.karel": CRASHES, "kept/turn/1.karel": TURN, "wall.karel": RIGHT}),
        "b.zip": hand_in("Jan Bílý", {"turn.karel": "\ufeff \r\n", "wall.karel": CRASHES, "05-carpet.karel": RIGHT}),
    },
    "work folder": {
        f"{pupil}/{file}": text for pupil, name, text in WORK for file in ("progress.ini", f"exercises/{name}.karel")
    },
    "by pupil": {f"{pupil}/{name} (2).txt": text for pupil, name, text in WORK},
    "by exercise": {f"{name}/{pupil}.txt": text for pupil, name, text in WORK},
    "google": {f"{name.replace('turn', 'On the spot')} - {pupil}.txt": text for pupil, name, text in WORK},
    "teams": {f"Submitted files/{pupil}/{name}/Version 1/a.txt": text for pupil, name, text in WORK},
    "moodle": {
        "INF7-On the spot-31.zip": zipped({moodle("Eva Malá", 5): TURN}),
        "INF7-wall-32.zip": zipped({moodle("Eva Malá", 8): RIGHT, moodle("Jan Bílý", 9): CRASHES}),
    },
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_table(layout: str) -> None:
    assert table(term(), tree("class", LAYOUTS[layout])) == {
        "pupil": ["turn", "wall", "points", "right", "stuck", "notes"],
        "Eva Malá": ["5", "10", "15", "2", "", ""],
        "Jan Bílý": ["", "0", "0", "0", "wall", ""],
    }


def test_a_row_of_json_is_that_of_its_exercise_alone() -> None:
    done = karelc("grade", term(), tree("class", LAYOUTS["work folder"]), "--json")
    alone = karelc("grade", "term/wall", "class", "--json").json
    assert done.status == 1 and done.json[0]["exercise"] == "turn"
    assert done.json[1:] == [row | {"exercise": "wall"} for row in alone]


def test_what_is_unsure_is_no_zero_and_nobody_is_lost() -> None:
    files: dict[str, str | bytes] = {"Eva/a.txt": CRASHES, "Jan/wall/turn.txt": CRASHES, "Ota.zip": b"PK\3\4"}
    files |= {"Ula/": "", "Vít/wall.txt": RIGHT, "Vít/wall (2).txt": CRASHES}
    rows = table(term(), write("class.zip", zipped(files)))
    assert [rows[pupil][:3] for pupil in ("Eva", "Ota", "Ula")] == [["", "", ""]] * 3
    assert "a.txt: not graded: it is not named" in rows["Eva"][-1] and "damaged" in rows["Ota"][-1]
    assert rows["Jan"][:3] == ["?", "", ""] and "turn: not graded: it is named after another" in rows["Jan"][-1]
    assert rows["Vít"][:3] == ["", "10", "10"] and "several files" in rows["Vít"][-1]


def test_one_pupils_folder_is_one_line() -> None:
    rows = table(term(), tree("eva", {"wall.txt": RIGHT, "turn.karel": TURN}))
    assert list(rows) == ["pupil", "eva"] and rows["eva"][2] == "15"


def test_namesakes_are_not_joined() -> None:
    files = {f"wall/{moodle('Eva Malá', 1)}": RIGHT, f"wall/{moodle('Eva Malá', 2)}": CRASHES}
    rows = table(term(), tree("class", files | {f"turn/{moodle('Eva Malá', 3)}": TURN}))
    assert sorted(row[2] for row in rows.values()) == ["0", "10", "5", "points"]


def test_namesakes_in_two_groups_are_not_joined() -> None:
    groups = [
        write(f"7{form}-wall.zip", zipped({moodle("Jan Bílý", number): text}))
        for form, number, text in (("A", 1, RIGHT), ("B", 2, CRASHES))
    ]
    assert sorted(row[2] for row in table(term(), *groups).values()) == ["0", "10", "points"]
    assert [row["files"] for row in karelc("grade", "term/wall", *groups, "--json").json] == [1, 1]


def test_what_could_not_be_read_is_neither_a_zero_nor_a_blank() -> None:
    files: dict[str, str | bytes] = {"Eva/wall.txt": CRASHES, "Eva/wall (2).txt": "POLOŽ\n".encode("cp1250")}
    rows = table(term(), tree("class", files | {"Jan/wall.docx": "PK", "Jan/turn.txt": TURN, "Jan/turn.png": "PNG"}))
    assert rows["Eva"][:2] == ["", "?"] and "wall: not graded" in rows["Eva"][-1]
    assert rows["Jan"][:2] == ["5", "?"] and "wall.docx is not a program" in rows["Jan"][-1]


def set_marks(group: str, marks: dict[str, tuple[str, int]]) -> None:
    choices = [
        {"exercise": "wall", "class": group, "pupil": pupil, "file": "", "points": points}
        | {"checksum": f"{zlib.crc32(work.encode()):08x}"}
        for pupil, (work, points) in marks.items()
    ]
    write("karelc-choices.json", json.dumps({"version": 1, "choices": choices}))


def test_a_set_mark_holds_for_the_exercise_and_for_the_term() -> None:
    files: dict[str, str | bytes] = {"Eva/wall.docx": "PK", "Eva/turn.txt": TURN, "Jan/wall.txt": "\n"}
    files["Ota.zip"] = hand_in("Ota", {"wall.karel": "\n", "kept/wall/1.karel": CRASHES})
    files["Ula.zip"] = hand_in("Ula", {"turn.karel": TURN})
    set_marks("class", {"Eva": ("PK", 10), "Jan": ("", 2), "Ota": (CRASHES, 3), "Ula": ("", 4)})
    rows = table(term(), tree("class", files))
    assert [row[1] for row in rows.values()] == ["wall", "10", "2", "3", "4"] and rows["Eva"][-2] == ""
    Path("class/Eva/turn.txt").unlink()
    assert [row["points"] for row in karelc("grade", "term/wall", "class", "--json").json] == [10, 2, 3, 4]


def test_a_choice_is_not_for_a_namesake_in_the_next_class() -> None:
    set_marks("7a", {"Eva": (RIGHT, 1), "Jan": ("", 2)})
    for group, mark, has_lapsed in (("7B", None, False), ("7A (1)", 2, True)):
        write(f"{group}.zip", zipped({"Eva/a.txt": CRASHES, "Jan/": ""}))
        done = karelc("grade", exercise(), f"{group}.zip", "--json")
        assert done.json[1]["points"] == mark and ("Eva: your choice" in done.err) == has_lapsed


def test_a_mark_for_no_work_does_not_vanish_when_the_class_is_renamed() -> None:
    set_marks("7a", {"Jan": ("", 2), "Ota": ("", 2)})
    tree("8A", {"Eva/wall.txt": RIGHT, "Jan/wall.txt": "\n", "Ota/wall.txt": RIGHT})
    for task in (term(), Path("term/wall")):
        told = karelc("grade", task, "8A", "--csv").err
        assert "Jan: your mark for no work was set in the class 7a" in told and "Ota" not in told


def test_an_untouched_starting_text_is_not_tried() -> None:
    course = EXAMPLES / "course/c"
    start = (course / "counting/start-cs.c").read_text(encoding="utf-8").replace("\n", "\r\n")
    solution = (course / "a-variable/solution.c").read_text(encoding="utf-8")
    write("class/Eva.zip", hand_in("Eva", {"counting.c": start, "a-variable.c": solution}))
    write("c/notes.txt", "A folder of that name hides no track.\n")
    assert table("c", "class", "--worlds=3")["Eva"] == [""] * 7 + ["10"] + [""] * 5 + ["10", "1", "", ""]
    assert table("c", "class", "--worlds=3", "--rank=memory")["Eva"][7] == "✓"


def test_a_track_has_no_column_for_an_example_or_a_level_to_predict() -> None:
    course = EXAMPLES / "course/karel"
    files = {
        "three-steps.karel": (course / "three-steps/solution.karel").read_text(encoding="utf-8"),
        "where-will-he-stop.karel": (course / "where-will-he-stop/start.karel").read_text(encoding="utf-8"),
        "the-early-turn.karel": (course / "the-early-turn/start.karel").read_text(encoding="utf-8"),
        "one-line-astray.karel": "REPEAT 4\n  STEP\n  STEP\nEND\nPUT\n",
    }
    write("class/Eva.zip", hand_in("Eva", files))
    rows = table("karel", "class", "--worlds=3")
    assert rows["Eva"] == ["10"] + [""] * 31 + ["10", "1", "", ""]
    assert "where-will-he-stop" not in str(rows) and "setting-off" not in str(rows)


def test_the_report_leads_to_every_page_and_leaves_a_blank() -> None:
    done = karelc("grade", term(), tree("class", LAYOUTS["by pupil"]), "--report=out")
    assert re.search(r"Jan Bílý +0 +0 +0  2\n", done.out)
    links = set(re.findall('href="(.*?)"', Path("out/index.html").read_text(encoding="utf-8")))
    assert len(links) == 6 and all(Path("out", link).exists() for link in links)
    with zipfile.ZipFile("out/marks.xlsx") as book:
        cells = {
            cell.get("r"): cell for cell in ElementTree.XML(book.read("xl/worksheets/sheet1.xml")).iterfind(".//{*}c")
        }
        assert "xl/worksheets/sheet3.xml" in book.namelist()
        sheet = book.read("xl/worksheets/sheet1.xml")
        assert b'customHeight="1"' in sheet and b'fitToPage="1"' in sheet
        assert b">'Level 2'!$A$1" in book.read("xl/workbook.xml")
    assert "B3" not in cells and [cells[name].findtext("{*}v") for name in ("B2", "D2", "C3")] == ["5", "15", "0"]
    karelc("grade", "term/wall", "class", "--report=out")
    assert [link for link in links if Path("out", link).exists()] == ["marks.xlsx"]


def test_a_hand_out_with_a_levels_title_is_no_try_at_that_level() -> None:
    programs = {"Koberec.karel": RIGHT, "kept/Three steps/1.karel": RIGHT, "04-to-the-wall.karel": RIGHT}
    rows = json.loads(karelc("grade", "karel", tree("class", {"a.zip": hand_in("Eva Malá", programs)}), "--json").out)
    assert [row["exercise"] for row in rows] == ["04-to-the-wall"]


def test_an_exercise_at_fault_stops_the_term() -> None:
    term()
    Path("term/wall/long.goal.txt").unlink()
    done = karelc("grade", "term", tree("class", LAYOUTS["by pupil"]))
    assert done.status == 2 and "long.txt" in done.err and done.out == ""
