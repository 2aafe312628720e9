"""Classes that lie one step off the usual path. Where it is unsure whose a file is, or what for, there is no zero."""

import io
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from classes import CRASHES, RIGHT, exercise, moodle, tree, zipped
from harness import EXAMPLES, KARELC, SANITIZED, Json, karelc, linux_only, run, write

FAULTS = Path(__file__).parent / "faults/classes"


def points(rows: Json) -> list[tuple[str, float | None]]:
    return [(row["pupil"], row["points"]) for row in rows]


def graded(*arguments: str | Path) -> Json:
    return run(SANITIZED, "grade", exercise(), *arguments, "--json").json


def marks(*arguments: str | Path) -> list[tuple[str, float | None]]:
    return points(graded(*arguments))


@pytest.mark.parametrize(
    "name, expected",
    [
        ("zip64", [("Jana", 10), ("Petr", 10)]),
        ("padded", [("Jana", 10), ("Petr", 0.5)]),
        ("unicode-path", [("Jiří Dvořák", 10), ("Олена Коваль", 10), ("Тарас Бондар", 0.5)]),
        ("cp852", [("Jiří Dvořák", 10), ("Petr Věžek", 10)]),
        ("teams-in-german", [("Jana Nová", 10), ("Petr Malý", 0.5)]),
        ("online-text", [("Empty Box", 10), ("With Greeting", 10), ("Wrapped Comment", 10), ("Wrapped Condition", 10)]),
        ("only-a-workbook", [("Eva Malá", 0.5), ("Jana Nová", None), ("Petr Malý", 0.5)]),
        (
            "titles-for-names",
            [("Jana Nová - Final Version", 0.5), ("Jana Nová - To The Wall", 10), ("Petr Malý - My Program", 0.5)],
        ),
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


def test_a_character_that_xml_forbids_does_not_reach_the_workbook() -> None:
    karelc(
        "grade", "04-to-the-wall", FAULTS / "noncharacter", write("Eva\uffff.karel", "KR\ufffeOK"), "--report", "out"
    )
    with zipfile.ZipFile("out/marks.xlsx") as book:
        assert "KR\ufffdOK" in "".join(ElementTree.fromstring(book.read("xl/sharedStrings.xml")).itertext())


def test_the_exercises_language_decides_how_text_is_read() -> None:
    rows = karelc("grade", "c/counting", FAULTS / "c-as-text.zip", "--worlds=5", "--json").json
    assert points(rows) == [(f"Pupil {letter}", 10) for letter in "ABCD"]
    for name in ("count.txt", "main.cpp", "count"):
        write(name, (EXAMPLES / "course/c/counting/solution.c").read_text())
        assert karelc(name, "c/counting", "--worlds=5", "--headless").status == 0
    assert marks("count.txt", tree("Eva", {"main.cpp": Path("main.cpp").read_text()})) == [
        ("count", None),
        ("Eva", None),
    ]


def test_a_program_in_another_language_gets_no_zero() -> None:
    assert marks(write("a.robotin", "a a e"), write("b.robotin", "a ?")) == [("a", None), ("b", None)]
    files = [write("b.karel", RIGHT), write("c.txt", RIGHT)]
    assert points(karelc("grade", "c/counting", *files, "--worlds=5", "--json").json) == [
        ("b", None),
        ("c", None),
    ]


HALF = "KROK\nPOLOZ\n"


def hand_in(pupil: str, files: dict[str, str]) -> bytes:
    return zipped({"hand-in.ini": f"pupil: {pupil}\n"} | files)


@pytest.mark.parametrize(
    "files, best, earned",
    [
        ({"wall.karel": CRASHES, "kept/wall/1.karel": HALF, "kept/wall/2.karel": RIGHT}, "kept/wall/2.karel", 10),
        ({"wall.karel": RIGHT, "kept/wall/1.karel": RIGHT + "; same\n"}, "wall.karel", 10),
        ({"wall.karel": HALF, "kept/wall/1.karel": CRASHES, "kept/stairs/1.karel": RIGHT}, "wall.karel", 5),
        ({"kept/wall/1.karel": RIGHT}, "kept/wall/1.karel", 10),
        ({"wall.karel": CRASHES, "programs/wall.karel": RIGHT, "earlier/wall.karel": RIGHT}, "wall.karel", 0),
        ({"wall.karel": CRASHES, "wall.txt": ">..\n...\n"}, "wall.karel", 0),
        ({"wall.karel": CRASHES, "kept/wall/1.karel": "\0\0"}, "kept/wall/1.karel", None),
        ({"wall.txt": RIGHT, "stairs.karel": CRASHES, "mine.txt": CRASHES}, "wall.txt", 10),
    ],
)
def test_a_hand_in_has_one_row_with_its_most_points(files: dict[str, str], best: str, earned: int | None) -> None:
    write("class/j.zip", hand_in("Jana Nová", files))
    tree("unpacked/Jana Nová", files | {"hand-in.ini": "pupil: Jana Nová"})
    for operand in ("class", "class/j.zip", "unpacked/Jana Nová"):
        [row] = graded(operand)
        assert (row["pupil"], row["points"], row["files"]) == ("Jana Nová", earned, 1)
        assert row["program"].endswith((f".zip/{best}", f"Nová/{best}"))
    done = karelc("grade", exercise(), "class")
    assert done.err == "" and ("which the studio kept" in done.out) == (earned == 10 and "kept" in best)


def test_two_hand_ins_keep_a_row_each() -> None:
    files = {
        moodle("Jana Nová", 1, f"{n}.zip"): hand_in("Jana", {"wall.karel": text})
        for n, text in enumerate([RIGHT, HALF])
    }
    assert marks(tree("class", files)) == [("Jana Nová", 10), ("Jana Nová", 5)]


def test_an_own_program_named_after_the_exercise_counts_if_it_works_and_there_is_no_answer() -> None:
    write("class/Eva.zip", hand_in("Eva", {"programs/wall.karel": RIGHT, "programs/wall.txt": ">.\n"}))
    write("class/Jan.zip", hand_in("Jan", {"programs/wall.karel": CRASHES}))
    tree("class/Ota", {"progress.ini": "", "programs/house.karel": RIGHT})
    rows = graded("class")
    assert points(rows) == [("Eva", 10), ("Jan", None), ("Ota", None)]
    assert "My programs" in rows[1]["results"][0]["message"] and "house.karel" in rows[2]["results"][0]["message"]


def test_a_forgotten_call_is_a_slip_unless_no_main_program_may_be_wanted() -> None:
    files = [write("a.karel", f"PRIKAZ JDI\n{RIGHT}KONEC\n"), write("b.karel", f"BEZ\n{RIGHT}KONEC\n")]
    forgot, dictionary = karelc("grade", exercise(), *files, "--json").json
    assert 7 < forgot["points"] < 10 and forgot["repair"]["program"].endswith("KONEC\nJDI\n")
    assert dictionary["points"] is None and "--" not in forgot["results"][0]["message"]
    assert marks(*files, "--entry=jdi") == [("a", 10), ("b", None)]
    assert marks(*files, "--entry=bez") == [("a", None), ("b", 10)]


def test_c_gets_no_zero_for_a_header_and_has_its_own_as_on_windows() -> None:
    main = "#include <karel.h>\n#include %s\nvoid karel_main(void) { go(); karel_put_mark(); }\n"
    go = "void go(void) { while (!karel_wall_ahead()) karel_step(); }\n"
    write(exercise() / "exercise.ini", "must-use: loop\n")
    tree("class/a", {"a.c": main % '"Go.H"', "go.h": go})
    tree("class/b", {"a.c": main % '"lib\\go.h"', "lib/go.h": go})
    tree("class/c", {"a.c": main % '"Math.h"', "Math.h": go})
    tree("class/d", {"a.c": main % f"<unistd.h>\n{go}"})
    tree("class/e", {"a.c": main % '"go.h"', "go.h": "\nint n = 1 2;\n"})
    tree("class/f", {"a.txt": "#include <karel.h>\nvoid karel_main(void){karel_step();}\n"})
    tree("class/g", {"a.c": main % f"<stdio.h>\n{go.replace(';', '')}"})
    rows = karelc("grade", "wall", "class", "--json").json
    assert [row["points"] for row in rows] == [10, 10, 10, None, None, None, 0]
    assert rows[4]["results"][0]["message"].startswith("go.h:2: ")


def test_the_page_of_a_text_that_is_not_graded_shows_it_for_marking_by_hand() -> None:
    karelc("grade", exercise(), write("Eva.karel", f"JDI\n{RIGHT}KONEC\n"), "--report", "out")
    [page] = [path.read_text(encoding="utf-8") for path in Path("out/pages").glob("*.html")]
    assert "not graded" in page and "POLOZ" in page and "long.txt" not in page


def test_a_zip_given_for_a_program_is_not_taken_for_text() -> None:
    done = karelc(write("wall.zip", zipped({"a.txt": RIGHT})))
    assert done.status == 2 and "karelc edit ZIP" in done.err and "UTF" not in done.err


def test_the_studios_work_folder_has_a_row_for_each_pupil() -> None:
    files: dict[str, str | bytes] = {"settings.ini": "", "teaching/wall/solution.karel": RIGHT, "unsaved/a.karel": HALF}
    for pupil in ("Jana Nová", "Ota", "Petr Malý", "no-name"):
        own = [
            "progress.ini",
            "course/01-steps.karel",
            "programs/wall.karel",
            "programs/wall.txt",
            "unsaved/wall.karel",
        ]
        files |= {f"{pupil}/{name}": CRASHES for name in own}
    files |= {
        "Jana Nová/exercises/wall.zip": zipped({"wall/long.txt": ">...\n"}),
        "Jana Nová/exercises/wall.karel": CRASHES,
        "Jana Nová.zip": hand_in("Jana Nová", {"wall.karel": RIGHT}),
        "Petr Malý/exercises/wall.karel": CRASHES,
        "Petr Malý/exercises/kept/wall/1.karel": HALF,
    }
    expected = [("Jana Nová", 10), ("Ota", None), ("Petr Malý", 5)]
    assert marks(tree("karelc", files)) == expected and karelc("grade", exercise(), "karelc").err == ""
    assert marks(write("lab.zip", zipped({f"karelc/{name}": text for name, text in files.items()}))) == expected
    assert marks("karelc/Petr Malý") == [("Petr Malý", 5)]


@pytest.mark.parametrize("place", [moodle("Jana Nová", 1, "a.zip"), "Jana Nová.zip", "Jana Nová/a.zip"])
@pytest.mark.parametrize(
    "name, earned, is_pointed_out",
    [
        ("Petr Malý", None, True),
        ("petr", None, True),
        ("Ota Cizí", None, True),
        ("Janička", 10, True),
        ("nova jana", 10, False),
    ],
)
def test_a_hand_in_with_another_name(place: str, name: str, earned: int | None, is_pointed_out: bool) -> None:
    tree("class", {place: hand_in(name, {"wall.karel": RIGHT}), moodle("Petr Malý", 2): HALF})
    done = karelc("grade", exercise(), "class", "--json")
    assert [row["points"] for row in done.json] == [earned, 5]
    assert (name in done.err + done.json[0]["results"][0]["message"]) == is_pointed_out


def test_blind_marking_gives_no_name_away() -> None:
    done = karelc(
        "grade",
        exercise(),
        tree("class", {moodle("Participant", 7, "a.zip"): hand_in("Jana Nová", {"wall.karel": RIGHT})}),
    )
    assert done.status == 0 and "Jana" not in done.out + done.err


@pytest.mark.parametrize(
    "name, text, cause",
    [
        ("README", RIGHT, "README is not a program"),
        ("sub/README.md", "Sorry", "README.md is not a program"),
        (".wall.karel", RIGHT, "hidden"),
        ("util.h", "int x;", "util.h is not a program"),
        (
            "notes.txt",
            "Dobrý den,\nomlouvám se, úkol pošlu zítra a s omluvenkou.\nJana",
            "does not seem to be a program",
        ),
        ("tarea.txt", "Hola profe, no pude hacer la tarea.", "does not seem to be a program"),
        ("world.txt", ">..\n...\n", "is a world"),
        ("05-carpet.karel", CRASHES, "named after another exercise, 05-carpet"),
    ],
)
def test_what_is_no_answer_gets_no_zero(name: str, text: str, cause: str) -> None:
    [row] = graded(tree("class", {f"Eva/{name}": text}))
    assert (row["pupil"], row["points"]) == ("Eva", None) and cause in row["results"][0]["message"]
    write("class/Eva/a.txt", HALF)
    assert [(row["points"], row["files"]) for row in graded("class")] == [(5, 1)]


@pytest.mark.parametrize(
    "body, earned",
    [
        ("<p>Dobrý den.</p>", None),
        ("<p>Dobrý den, tady je úkol:</p><pre>" + RIGHT + "</pre>", None),
        ("<p>KORK</p><p>POLOZ</p>", None),
        ("<pre>" + RIGHT + "</pre><p>Hotovo</p>", None),
        ('<pre><span style="white-space:pre">\t</span>; mine\n' + RIGHT + "</pre>", 10),
        ('<div style="white-space: pre"><div>; a</div>; b\n' + RIGHT + "</div>; c\nd", 10),
        ('<div style="white-space: pre-wrap;">KROK\r\nPOLOZ</div><p>; a\nb</p>', 5),
        ("<P>KROK<BR>\nPOLO&#x17D;</P>", 5),
    ],
)
def test_online_text(body: str, earned: int | None) -> None:
    write("class/Eva_1_assignsubmission_onlinetext/onlinetext.html", f"<html><body>{body}</body></html>")
    assert marks("class") == [("Eva", earned)]


def test_only_success_is_graded_where_a_file_may_be_for_another_exercise() -> None:
    tree(
        "class", {"Eva/wall.karel": HALF, "Eva/wall (2).karel": CRASHES, "Eva/stairs.karel": HALF, "Eva/new.txt": RIGHT}
    )
    rows = {Path(row["program"]).name: row["points"] for row in graded("class")}
    assert rows == {"wall.karel": 5, "wall (2).karel": 0, "stairs.karel": None, "new.txt": 10}
    write("class/Ota/stairs.karel", CRASHES)
    assert marks("class")[-1] == ("Ota", None)
    pupils = ["Jana Nová.txt", "Petr Malý.txt"]
    term = tree("term", {f"{work}/{pupil}": CRASHES for work in ("05-carpet", "7A") for pupil in pupils})
    assert [earned for _, earned in marks(term)] == [None, 0, None, 0]
    assert marks(tree("term", {f"wall/{pupil}": HALF for pupil in pupils})) == [("Jana Nová", 5), ("Petr Malý", 5)]
    tree("teams/Odevzdané soubory/Jana Nová", {"Úkol A/Verze 1/a.txt": CRASHES, "Úkol B/Verze 1/a.txt": RIGHT})
    assert marks("teams") == [("Jana Nová", None), ("Jana Nová", 10)]


@pytest.mark.parametrize(
    "name, files, pupils",
    [
        ("Jana Nová", ["a.txt", "b.txt"], ["Jana Nová"] * 2),
        ("class", ["7A/Jana Nová/a.txt", "7A/Jana Nová/b.txt"], ["Jana Nová"] * 2),
        ("Sekunda Alfa", ["a.txt", "b.txt", "c.txt", "d.txt"], ["a", "b", "c", "d"]),
        ("school", ["7A/Eva Malá/a.txt", "7A/Jan Bílý.txt", "7B/Ota Líný/a.txt"], ["Eva Malá", "Jan Bílý", "Ota Líný"]),
        ("school", ["red/eva/a.txt", "red/jan/a.txt", "ota/a.txt"], ["ota", "red/eva", "red/jan"]),
        ("school", ["7A/eva.txt", "7A/jan.txt", "7.B/ota/a.txt", "1º C/ana.txt"], ["ana", "eva", "jan", "ota"]),
        (
            "class",
            ["eva/Final Version.txt", "eva/My Program.txt", "jan/a.txt", "ota/a.txt"],
            ["eva", "eva", "jan", "ota"],
        ),
        (
            "class",
            ["Jana Nová - Final Version.txt", "Jana Nová - My Program.txt"],
            ["Jana Nová - Final Version", "Jana Nová - My Program"],
        ),
    ],
)
def test_a_pupil_a_class_or_several_groups(name: str, files: list[str], pupils: list[str]) -> None:
    for operand in (write(f"{name}.zip", zipped(dict.fromkeys(files, RIGHT))), tree(name, dict.fromkeys(files, RIGHT))):
        assert marks(operand) == [(pupil, 10) for pupil in pupils]


def test_the_studios_marks_hide_no_other_file() -> None:
    tree("class", {"Eva/progress.ini": "", "Eva/a.txt": RIGHT, "Jan.zip": hand_in("Jan", {"wall.docx": ""})})
    eva, jan = graded("class")
    assert eva["points"] == 10 and "wall.docx is not a program" in jan["results"][0]["message"]


def test_a_header_serves_only_its_own_pupil() -> None:
    program = '#include <karel.h>\n#include "go.h"\nvoid karel_main(void) { go(); karel_put_mark(); }\n'
    write("wall/exercise.ini", "must-use: loop, procedure\n")
    header = "static void go(void) { while (!karel_wall_ahead()) karel_step(); }\n"
    files = {"Eva/a.c": program, "Eva/go.h": header, "Eva/more.c": "int one(void) { return 1; }\n", "Jan/a.c": program}
    files["Eva/old.h"] = "void go(void) { /*"
    rows = karelc("grade", exercise(), tree("class", files), "--json").json
    assert points(rows) == [("Eva", 10), ("Jan", None)] and "'go.h'" in rows[1]["results"][0]["message"]


def test_a_class_beside_the_exercises_folder_is_graded_unless_it_has_the_same_pupils() -> None:
    files = {"wall/x.txt": RIGHT, "7B/Jan Bílý.txt": HALF, "Reds/Eva Malá.txt": RIGHT, "2a/x.txt": CRASHES}
    assert marks(tree("class", files)) == [("Jan Bílý", 5), ("Reds", 10), ("x", 10)]


@pytest.mark.parametrize("beside", ["wall.docx", "wall.karel", "wall/long.txt"])
def test_the_teachers_own_files_hide_no_group(beside: str) -> None:
    pupils = {
        "Reds/Eva Malá.txt": RIGHT,
        "Reds/Jan Bílý.txt": HALF,
        "Blues/Ota Líný.txt": RIGHT,
        "Blues/Ivo Nový.txt": HALF,
    }
    expected = [("Eva Malá", 10), ("Ivo Nový", 5), ("Jan Bílý", 5), ("Ota Líný", 10)]
    assert marks(tree("school", pupils | {beside: ""}))[:4] == expected


@pytest.mark.parametrize(
    "name, other, earned",
    [("task1", "task10", None), ("task1", "eva_task1b", 0), ("wall", "wallpaper", None), ("carpet", "05-carpet", None)],
)
def test_a_name_that_only_holds_the_exercises_is_not_its_name(name: str, other: str, earned: int | None) -> None:
    tree("class/Eva", {f"{name}.karel": RIGHT, f"{other}.karel": CRASHES})
    rows = karelc("grade", exercise().rename(name), "class", "--json").json
    assert {Path(row["program"]).stem: row["points"] for row in rows}.get(other) == earned


@pytest.mark.parametrize("form", ["{pupil} - {work}.txt", "{work} - {pupil}.txt", "{pupil} - {work}.zip"])
def test_several_assignments_in_one_folder_from_google(form: str) -> None:
    works = {"Eva Malá": ["stairs", "wall", "zigzag"], "Jan Bílý": ["stairs"], "Ota Líný": ["05-carpet"]}
    content: str | bytes = zipped({"a.txt": HALF}) if form.endswith("zip") else HALF
    rows = graded(tree("class", {form.format(pupil=p, work=w): content for p in works for w in works[p]}))
    assert [row["points"] for row in rows] == [None, 5, None, None, None]


def test_a_class_that_is_named_after_another_level() -> None:
    files = {"05-carpet/Eva Malá.txt": CRASHES, "05-carpet/Jan Bílý.txt": RIGHT}
    for operand in (tree(".", files) / "05-carpet", write("class.zip", zipped(files))):
        assert marks(operand) == [("Eva Malá", None), ("Jan Bílý", 10)]


def test_two_pupils_hand_ins_of_one_name_are_not_merged() -> None:
    tree("class", {"x.zip": hand_in("Jana Nová", {"wall.karel": RIGHT}), "x/hand-in.ini": "pupil: Petr Malý"})
    write("class/x/wall.karel", CRASHES)
    assert marks("class") == [("Jana Nová", 10), ("Petr Malý", 0)]


def test_the_starting_text_of_a_hand_out_is_nobodys_work() -> None:
    karelc("hand-out", "c/counting")
    tree("class", {"Eva/counting.zip": Path("counting.zip").read_bytes(), "Jan/a.docx": ""})
    eva, _ = karelc("grade", "c/counting", "class", "--worlds=5", "--json").json
    assert eva["points"] is None and "this is the hand-out" in eva["results"][0]["message"]


def test_c_that_karelc_cannot_judge_is_not_graded() -> None:
    program = "#include <karel.h>\nvoid karel_main(void) { %s karel_step(); karel_put_mark(); }\n"
    files = [write("a.c", program % ""), write("b.c", program % ("int n = " + "(" * 400000 + "1;"))]
    assert points(karelc("grade", exercise(), *files, "--json").json) == [("a", 5), ("b", None)]
    write("wall/exercise.ini", "language: karel\nmax-memory: 3\n")
    assert points(karelc("grade", "wall", "a.c", "--json").json) == [("a", None)]


def test_a_row_takes_only_so_many_headers() -> None:
    files = {f"Eva/{number}.h": "" for number in range(1, 102)}
    for number in (100, 101):
        files[
            f"Eva/{number}.c"
        ] = f'#include <karel.h>\n#include "{number}.h"\nvoid karel_main(void) {{ karel_step(); }}'
    assert [row["graded"] for row in karelc("grade", exercise(), tree("class", files), "--json").json] == [True, False]


def test_a_folder_for_each_exercise_gives_no_zero_for_the_other() -> None:
    tree("term", {"wall/jana.txt": RIGHT, "wall/petr.txt": HALF, "stairs/jana.txt": CRASHES, "maze/eva.txt": CRASHES})
    done = karelc("grade", exercise(), "term", "--json")
    assert [(row["pupil"], row["graded"]) for row in done.json] == [("jana", True), ("maze", False), ("petr", True)]
    assert "stairs: warning: only the assignment" in done.err


def test_a_login_keeps_its_row_if_its_hand_in_is_anothers() -> None:
    work = {"wall.karel": RIGHT}
    carried = {"petr": "Jana Nová", "jnova": "Jana Nová", "pc07": "Ota Líný"}
    rows = graded(tree("class", {f"{login}/x.zip": hand_in(name, work) for login, name in carried.items()}))
    assert points(rows) == [("Jana Nová", 10), ("Ota Líný", 10), ("petr", None)]
    assert "another pupil's name, Jana Nová" in rows[2]["results"][0]["message"]


@linux_only("it makes symbolic links")
def test_a_link_to_the_work_of_another_is_not_graded() -> None:
    tree("class", {"Jana/a.txt": RIGHT, "Eva/old.dat": RIGHT, "Ota/progress.ini": ""})
    tree("home", {"ola/a.txt": RIGHT, "work/wall.karel": RIGHT})
    links = {"Petr/a.txt": "../Jana/a.txt", "Zora.txt": "Jana/a.txt", "Ota/exercises": "../../home/work"}
    links |= {"Eva/a.txt": "old.dat", "Ola": "../home/ola", "Ivo/a.txt": "../../home/ola/a.txt", "Ula": "Jana"}
    for name, target in links.items():
        Path("class", name).parent.mkdir(exist_ok=True)
        Path("class", name).symlink_to(target)
    expected = dict.fromkeys(["Ivo", "Ota", "Petr", "Ula", "Zora"]) | {"Eva": 10, "Jana": 10, "Ola": 10}
    assert dict(marks("class")) == expected
    assert marks("class/Jana/a.txt", "class/Petr/a.txt") == [("Jana", 10), ("Petr", None)]
