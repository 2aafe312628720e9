"""Points follow how much of a right program the pupil wrote, and the teacher sees where they may be unfair."""

import csv
import html
import json
import shutil
import zipfile
import zlib
from pathlib import Path

import pytest
from classes import COUNTS, RIGHT, exercise, tree
from harness import EXAMPLES, Json, karelc, write

FAULTS = Path(__file__).parent / "faults/marks"
LAST_MARK_MISSING = (FAULTS / "last-mark-missing.karel").read_text()


def lines(text: str) -> str:
    return text.replace("|", "\n") + "\n"


def graded(task: str | Path, programs: dict[str, str], *options: str) -> Json:
    folder = tree("class", {f"{name}/a.txt": lines(text) for name, text in programs.items()})
    return {row["pupil"]: row for row in karelc("grade", task, folder, "--json", *options).json}


def points(task: str | Path, **programs: str) -> dict[str, float]:
    return {name: row["points"] for name, row in graded(task, programs).items()}


def page(name: str) -> str:
    [path] = Path("out").glob(name)
    return html.unescape(path.read_text())


def first_section() -> str:
    return page("index.html").split("<h2>")[1]


def carpet(settings: str = "") -> Path:
    folder = Path(shutil.copytree(EXAMPLES / "course/karel/05-carpet", "carpet"))
    write(folder / "exercise.ini", f"checks: marks\n{settings}")
    return folder


def test_a_slip_goes_before_hard_coding_and_that_before_one_word() -> None:
    found = points(
        "05-carpet",
        right="POLOZ|DOKUD NENI ZED|KROK|POLOZ|KONEC",
        last_mark=LAST_MARK_MISSING,
        misspelt="POLOZ|DOKUD NENI ZED|KORK|POLOZ|KONEC",
        no_end="POLOZ|DOKUD NENI ZED|KROK|POLOZ",
        for_all_on_show="POLOZ|OPAKUJ 8|KDYZ NENI ZED|KROK|POLOZ|KONEC|KONEC",
        for_one="POLOZ|OPAKUJ 8|KROK|POLOZ|KONEC",
        word=(FAULTS / "one-word.karel").read_text(),
        nothing="; later",
    )
    assert all(found["right"] == 10 > found[slip] > 7 for slip in ("last_mark", "misspelt", "no_end"))
    assert found["for_all_on_show"] == 5 > found["for_one"] > found["word"] >= found["nothing"] == 0


def test_a_needless_walk_home_is_a_slip_and_one_word_on_the_first_level_is_not() -> None:
    assert 5 < points("04-to-the-wall", home=RIGHT + "VLEVO-VBOK|VLEVO-VBOK|DOKUD NENI ZED|KROK|KONEC")["home"] < 10
    assert points("three-steps", word="KROK")["word"] < 3.4


@pytest.mark.parametrize(
    "settings, program",
    [
        ("", "POLOZ|OPAKUJ 8|KDYZ NENI ZED|KROK|POLOZ|KONEC|KONEC"),
        ("", "POLOZ|KDYZ NENI ZED|KROK|POLOZ|KONEC|KDYZ NENI ZED|OPAKUJ 7|KROK|POLOZ|KONEC|KONEC"),
        ("must-use: procedure\n", "POLOZ|DOKUD NENI ZED|KROK|POLOZ|KONEC"),
    ],
)
def test_a_further_slip_earns_no_more(settings: str, program: str) -> None:
    found = points(carpet(settings), half=program, misspelt=program.replace("KROK", "KORK", 1), short=program[6:])
    assert found["half"] == 5 >= max(found["misspelt"], found["short"]) and found["short"] > 0


def test_a_program_for_another_task_earns_less_than_hard_coding() -> None:
    walk = "DOKUD NENI ZED|KROK|KONEC"
    assert 0 < points("05-carpet", walk=walk)["walk"] < 5
    room = (EXAMPLES / "course/karel/the-whole-room/solution.karel").read_text(encoding="utf-8")
    row = graded("04-to-the-wall", {"room": room})["room"]
    assert row["repair"]["edits"] == 1 and row["points"] < 5


def test_one_slip_stays_one_beside_a_misspelling_or_unused_procedures_or_in_turning_round() -> None:
    unused = "PRIKAZ A|" + "KROK|" * 9 + "KONEC|"
    found = points("05-carpet", misspelt="DOKUD NENI ZED|POLOZ|KORK|KONEC", unused=unused + LAST_MARK_MISSING)
    assert min(found.values()) > 7
    tree("back", {"a.txt": ">..\n", "a.goal.txt": "robot: 1,1\n121\n"})
    row = graded("back", {"on": "KROK|POLOZ|KROK|POLOZ|KROK|POLOZ|KROK|POLOZ"})["on"]
    assert row["repair"]["edits"] == 2 and row["points"] > 7


def test_a_slip_costs_no_more_because_a_far_shorter_program_would_do() -> None:
    right = "VLEVO-VBOK|" * 3
    over = f"VLEVO-VBOK|KROK|{right}KROK|KROK|{right}DOKUD NENI ZED|KROK|KONEC|VLEVO-VBOK"
    assert points("09-hurdles", low=f"DOKUD NENI ZNACKA|KDYZ JE ZED|{over}|JINAK|KROK|KONEC|KONEC")["low"] > 7


def test_a_forgotten_call_of_a_required_procedure_is_one_slip() -> None:
    program = "PRIKAZ DAL|KROK|POLOZ|KONEC|POLOZ|DOKUD NENI ZED|KONEC"
    assert points(carpet("must-use: procedure\n"), a=program)["a"] > 5


def test_the_starting_program_earns_nothing() -> None:
    start = "DOKUD NENI ZED|KROK|POLOZ|KONEC"
    task = carpet()
    write(task / "start.karel", lines(start))
    assert points(task, untouched="; Eva|" + start, done="POLOZ|" + start) == {"untouched": 0, "done": 10}


def test_the_starting_program_in_c_earns_nothing_either() -> None:
    start = (EXAMPLES / "course/c/if-and-braces/start.c").read_text()
    begun = start.replace("karel_step();", "karel_step(); karel_turn_left();")
    rows = karelc("grade", "if-and-braces", write("eva.c", "/* Eva */\n" + start), write("jan.c", begun), "--json").json
    assert [row["points"] for row in rows] == [0, 5]


@pytest.mark.parametrize("language", ["cs", "en", "es"])
def test_the_teachers_language_changes_no_mark(language: str, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("LANGUAGE", language)
    start = "DOKUD NENI ZED|KROK|KONEC"
    task = exercise()
    tree("wall", {"start-cs.karel": lines(start), "start-en.karel": "KROK\n"})
    assert points(task, untouched="; Eva|" + start, padded=start + "|VLEVO-VBOK") == {"untouched": 0, "padded": 0}


def test_a_pupils_page_does_not_show_a_hidden_world() -> None:
    task = exercise(with_pattern=True)
    (task / "any.pattern").unlink()
    write(task / "far.hidden.pattern", ">......\n")
    assert graded(task, {"Eva": "OPAKUJ 3|KDYZ NENI ZED|KROK|KONEC|KONEC|POLOZ"}, "--report=out")["Eva"]["passed"] == 2
    assert "Hidden from pupils" in page("index.html")
    assert "7,1" in page("index.html") and "goal not met" in page("pages/1-*")
    assert not any(trace in page("pages/1-*") for trace in ("7,1", "<img", "download="))


def test_a_pupils_own_check_gives_the_teachers_points_and_says_why() -> None:
    program = FAULTS / "last-mark-missing.karel"
    [row] = karelc("grade", "05-carpet", program, "--json").json
    assert karelc(program, "05-carpet", "--json").json["points"] == row["points"] and row["passed"] == 0
    assert "how much of a right program" in karelc(program, "05-carpet", "--headless").out
    assert row["repair"] == {"edits": 1, "program": LAST_MARK_MISSING + "POLOZ\n"}


@pytest.mark.parametrize("settings", ["", "repair: no\n"])
def test_a_pupils_page_shows_only_a_last_small_change(settings: str) -> None:
    programs = {"a": LAST_MARK_MISSING, "b": "DOKUD NENI ZED|POLOZ|KORK|KONEC", "c": "POLOZ"}
    assert graded(carpet(settings), programs, "--report", "out")["b"]["repair"]["edits"] == 2
    assert ("<ins>POLOZ" in page("pages/1-*")) == (not settings)
    assert all("<ins>" not in page(name) and "Add '" not in page(name) for name in ("pages/2-*", "pages/3-*"))
    assert "1 change from right" in first_section() and "2 changes from right" in page("index.html")


def test_a_level_with_no_solution_is_no_hand_out() -> None:
    graded("05-el-pasillo", {"a": "a e " * 8 + "a"}, "--report", "out")
    assert "<ins>" in page("pages/1-*")


def test_a_solution_that_is_wrong_in_the_tiniest_rooms_comes_to_light() -> None:
    right = (FAULTS / "frame-right-everywhere.karel").read_text()
    graded(FAULTS / "frame", {"a": right, "b": right}, "--report", "out")
    assert first_section().count("only in the tiniest worlds") == 2
    assert "vzor-1.pattern fails 2 of the 2 programs" in first_section()


def test_only_the_last_square_is_told_from_other_mistakes() -> None:
    back = "VLEVO-VBOK|VLEVO-VBOK|DOKUD NENI ZED|KROK|KONEC"
    graded("04-to-the-wall", {"a": RIGHT + back, "b": COUNTS.replace("3", "20") + back}, "--report", "out")
    [line] = [line for line in first_section().splitlines() if "where the robot ends" in line]
    assert "1-a.html" in line


def choose(pupil: str, program: str, **choice: object) -> None:
    row = {"exercise": "wall", "pupil": pupil, "file": "a.txt", "checksum": f"{zlib.crc32(program.encode()):08x}"}
    write("karelc-choices.json", json.dumps({"version": 1, "choices": [row | choice]}))


def test_a_set_mark_is_the_teachers_in_every_output() -> None:
    choose("Eva", "ZVEDNI\n", points=6.5)
    rows = graded(exercise(), {"Eva": "ZVEDNI", "Jan": "ZVEDNI"}, "--report", "out")
    assert (rows["Eva"]["points"], rows["Jan"]["points"], rows["Jan"]["teacher"]) == (6.5, 0, None)
    assert rows["Eva"]["teacher"] == {"set": True, "own_points": 0, "chosen": False, "accepted": False}
    eva, jan = csv.DictReader(karelc("grade", "wall", "class", "--csv").out.splitlines())
    assert (eva["points"], eva["set_by"], jan["set_by"]) == ("6.5", "teacher", "")
    for text in (karelc("grade", "wall", "class/Eva", "class/Jan").out, page("index.html"), page("pages/1-*")):
        assert "6.5*" in text and "The teacher has set this mark; karelc gave 0." in text
    assert 'formatCode="General&quot;*&quot;"' in zipfile.ZipFile("out/marks.xlsx").read("xl/styles.xml").decode()
    write("class/Eva/a.txt", RIGHT)
    assert "Eva: your choice about a.txt has lapsed" in karelc("grade", "wall", "class", "--csv").err


def test_an_accepted_answer_holds_without_its_pupil_and_in_a_term() -> None:
    other = RIGHT + "POLOZ\n"
    choose("Eva", other, solution=other, language="karel")
    tree("term/wall", {path.name: path.read_bytes() for path in exercise(with_pattern=True).iterdir()})
    tree("class", {"Jan/wall.karel": other, "Ota/wall.karel": RIGHT})
    for task in ("wall", "term"):
        jan, ota = karelc("grade", task, "class", "--json").json
        assert (jan["points"], jan["teacher"]["accepted"], ota["points"], ota["teacher"]) == (10, True, 10, None)


@pytest.mark.parametrize("text", ["{", '{"version": 2, "choices": []}', '{"version": 1, "choices": [{}]}'])
def test_damaged_choices_are_never_passed_over(text: str) -> None:
    write("karelc-choices.json", text)
    done = karelc("grade", exercise(), write("a.karel", RIGHT))
    assert done.status == 2 and "karelc-choices.json" in done.err
