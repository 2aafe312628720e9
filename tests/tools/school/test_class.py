"""A class as it arrives: exports, zips, encodings, programs that agree, and patterns."""

import csv
import io
import os
import shutil
import unicodedata
import zipfile
from pathlib import Path

import pytest
from classes import COUNTS, CRASHES, RIGHT, exercise, moodle, tree, zipped
from harness import EXAMPLES, KARELC, SANITIZED, Json, karelc, linux_only, must, run, write

CZECH = "DOKUD NENÍ ZEĎ\nKROK\nKONEC\nPOLOŽ\n"


def graded(*arguments: str | Path, **environment: str) -> Json:
    return run(SANITIZED, "grade", exercise(), *arguments, "--json", stdin=b"", **environment).json


def marks(*arguments: str | Path, **environment: str) -> list[tuple[str, int | None]]:
    return [(row["pupil"], row["passed"] if row["graded"] else None) for row in graded(*arguments, **environment)]


def hand_in(pupil: str, **programs: str) -> bytes:
    return zipped({"hand-in.ini": f"\ufeffPupil : {pupil} \r\n"} | {f"{n}.karel": text for n, text in programs.items()})


ONLINE = "<html><head><title>x</title></head><body><p>DOKUD NEN&#205; ZED<br />\n&nbsp; KROK</p>\n<p>KONEC</p><pre>; &lt;b&gt;\n<b>POLOZ</b></pre></body></html>"
LAYOUTS: dict[str, dict[str, str | bytes]] = {
    "moodle": {moodle("Jana Nová", 4711): RIGHT, moodle("Adam Malý", 9, "sub/b.karel"): CRASHES},
    "moodle, flat": {
        "Jana Nová_4711_assignsubmission_file_a.txt": RIGHT,
        "Adam Malý_9_assignsubmission_file_my_work.zip": zipped({"work/b.karel": CRASHES}),
    },
    "moodle, older": {
        "Jana Nová_4711_assignsubmission_onlinetext_/onlinetext.html": ONLINE,
        "Adam Malý_9_assignsubmission_onlinetext_/onlinetext.html": "<html><body><p>&nbsp;</p></body></html>",
        "Adam Malý_9_assignsubmission_file_/a.txt": CRASHES,
    },
    "google": {"Ke Zdi/Jana Nová - Ke Zdi.txt": RIGHT, "Ke Zdi/Adam Malý - Ke Zdi.karel.txt": CRASHES},
    "google, name last": {"Ke Zdi/Ke Zdi - Jana Nová.txt": RIGHT, "Ke Zdi/Ke Zdi - Adam Malý(1).txt": CRASHES},
    "teams": {
        "Student Work/Submitted files/Jana Nová/Wall/Version 1/a.txt": RIGHT,
        "Student Work/Submitted files/Jana Nová/Stairs/Version 1/a.txt": CRASHES,
        "Student Work/Submitted files/Adam Malý/Wall/a.txt": CRASHES,
        "Student Work/Working files/Adam Malý/Wall/a.txt": RIGHT,
    },
    "hand-ins": {
        "b.zip": hand_in("Jana Nová", wall=RIGHT, stairs=CRASHES),
        "7A/c.zip": hand_in("Adam Malý", WALL=CRASHES),
    },
    "hand-ins in moodle": {
        moodle("Jana Nová", 1, "J.zip"): hand_in("Janička", wall=RIGHT),
        moodle("Adam Malý", 2, "A.zip"): hand_in("Áďa", wall=CRASHES, other=RIGHT),
    },
    "from a mac": {
        unicodedata.normalize("NFD", "7A/Jana Nová/a.txt"): RIGHT,
        "7A/Adam Malý.zip": zipped({"a.txt": CRASHES, "__MACOSX/._a.txt": b"\0\5"}),
        "7A/.DS_Store": b"\0",
        "__MACOSX/7A/._Adam Malý.zip": b"\0\5",
    },
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_export_as_a_zip_and_as_a_tree(layout: str) -> None:
    expected = [("Adam Malý", 0), ("Jana Nová", 2)]
    assert marks(write("class.zip", zipped(LAYOUTS[layout]))) == expected
    assert marks(tree("class", LAYOUTS[layout])) == expected


@pytest.mark.parametrize(
    "language, code_page, name", [("cs", "cp852", "Šárka Řeháková"), ("es", "cp437", "Begoña Pérez")]
)
def test_names_in_a_zip_from_explorer(language: str, code_page: str, name: str) -> None:
    stand_in = "x" * len(name)
    write("class.zip", zipped({f"{stand_in}.txt": RIGHT}).replace(stand_in.encode(), name.encode(code_page)))
    assert marks("class.zip", LANGUAGE=language) == [(name, 2)]


def test_everybody_has_a_row_and_no_file_is_chosen() -> None:
    files: dict[str, str | bytes] = {
        moodle("Jan Novák", 1): RIGHT,
        moodle("Jan Novák", 2): CRASHES,
        moodle("Eva Bílá", 3, "first.txt"): CRASHES,
        moodle("Eva Bílá", 3, "second.txt"): RIGHT,
        moodle("Eva Bílá", 3, "photo.png"): b"\x89PNG",
        moodle("Ota Líný", 4, ""): "",
        moodle("Petr Slovo", 5, "úkol.docx"): zipped({"word/document.xml": ""}),
        moodle("Radim Slovo", 6, "úkol.docx.txt"): zipped({"word/document.xml": ""}),
        moodle("Zora Jiná", 7, "Zora.zip"): hand_in("Zora", stairs=RIGHT),
        moodle("Zuzana Půl", 8, "a.zip"): zipped({"a.txt": RIGHT})[:-30],
    }
    rows = graded(write("class.zip", zipped(files)))
    assert [(row["pupil"], row["graded"], row["passed"], row["files"]) for row in rows[:4]] == [
        ("Eva Bílá", True, 0, 2),
        ("Eva Bílá", True, 2, 2),
        ("Jan Novák", True, 2, 1),
        ("Jan Novák", True, 0, 1),
    ]
    causes = ["nothing was handed in", "úkol.docx is not a program", "not plain text", "is stairs.karel", "damaged"]
    for row, cause in zip(rows[4:], causes, strict=True):
        assert (row["graded"], row["passed"], row["points"]) == (False, 0, None)
        assert cause in row["results"][0]["message"]
    done = karelc("grade", exercise(), "class.zip")
    for words in ("Jan Novák (1) ", "Jan Novák (2) ", "Eva Bílá (first.txt) ", "handed in 2 files", "Not graded: 5"):
        assert words in done.out
    assert "photo.png: warning" in done.err


def test_every_version_from_teams_has_a_row() -> None:
    files = {f"Submitted files/Eva/Úkol/Version {n}/a.txt": text for n, text in ((10, RIGHT), (9, CRASHES))}
    write("class.zip", zipped(files | {"Submitted files/Ota/": ""}))
    assert marks("class.zip") == [("Eva", 0), ("Eva", 2), ("Ota", None)]
    assert "Eva (Version 10/a.txt) " in karelc("grade", exercise(), "class.zip").out


def test_the_exercises_own_files_are_nobodys_work() -> None:
    given = {f"Eva/{path.name}": path.read_bytes() for path in exercise().iterdir()}
    tree("class", given | {"Eva/a.txt": RIGHT, "Ota/long.txt": CRASHES, "hand-in.ini": "pupil: Jan"})
    assert marks("class") == [("Eva", 2), ("Ota", 0)]
    shutil.move("wall", "class/wall")
    assert [row["pupil"] for row in karelc("grade", "class/wall", "class", "--json").json] == ["Eva", "Ota"]


def test_not_graded_is_not_zero() -> None:
    tree("class", {"adam.txt": RIGHT, "eva.docx": b"PK\3\4"})
    done = karelc("grade", exercise(), "class", "--csv")
    assert done.status == 1 and "Not graded: 1" in done.err
    assert [row[:3] for row in csv.reader(io.StringIO(done.out))][1:] == [
        ["class/adam.txt", "2", "2"],
        ["class/eva.docx", "", "2"],
    ]


NAMES = ["Čeněk", "adam", "Cyril", "Dana", "Chalupa", "Hana", "p10", "p9"]


def test_the_order_of_names() -> None:
    tree("class", {f"{name}.txt": RIGHT for name in NAMES})
    in_order = ["adam", "Čeněk", "Chalupa", "Cyril", "Dana", "Hana", "p9", "p10"]
    assert [pupil for pupil, _ in marks("class")] == in_order
    assert [pupil for pupil, _ in marks(*(f"class/{name}.txt" for name in NAMES))] == NAMES


def test_the_order_of_a_czech_system() -> None:
    tree("class", {f"{name}.txt": RIGHT for name in NAMES})
    must("localedef", "-i", "cs_CZ", "-f", "UTF-8", "./cs_CZ.UTF-8")
    rows = karelc("grade", exercise(), "class", "--json", LOCPATH=os.getcwd(), LANG="cs_CZ.UTF-8").json
    assert [row["pupil"] for row in rows] == ["adam", "Cyril", "Čeněk", "Dana", "Hana", "Chalupa", "p9", "p10"]


def test_pupils_named_one_by_one() -> None:
    tree("class", {"Ota/a.txt": RIGHT, "Eva/a.txt": CRASHES, "Jan.zip": hand_in("Jan Novák", wall=RIGHT)})
    assert marks("class/Ota", "class/Jan.zip", "class/Eva") == [("Ota", 2), ("Jan Novák", 2), ("Eva", 0)]
    assert marks("class/Ota/a.txt", "class/Eva/a.txt") == [("Ota", 2), ("Eva", 0)]


def test_a_level_of_the_course_is_found_in_a_hand_in() -> None:
    solution = (EXAMPLES / "course/karel/04-to-the-wall/solution.karel").read_text()
    write("Jan.zip", hand_in("Jan", **{"04-to-the-wall": solution, "05-carpet": CRASHES}))
    [row] = karelc("grade", "04-to-the-wall", "Jan.zip", "--json").json
    assert (row["pupil"], row["program"]) == ("Jan", "Jan.zip/04-to-the-wall.karel") and row["points"] == 10


def test_zips_that_cannot_be_read() -> None:
    with zipfile.ZipFile("large.zip", "w") as large:
        for number in range(100):
            large.writestr(f"{number}.txt", "")
            large.infolist()[-1].file_size, large.infolist()[-1].compress_type = 16 << 20, zipfile.ZIP_LZMA
    write("cut.zip", zipped({"a.txt": RIGHT})[:-5]), write("empty.zip", zipped({"README.md": ""}))
    for name, cause in (("large.zip", "unpacks to more than"), ("cut.zip", "damaged"), ("empty.zip", "no program")):
        done = karelc("grade", exercise(), name)
        assert done.status == 2 and cause in done.err
    nested = zipped({"a.txt": RIGHT})
    assert marks(tree("two", {"Eva.zip": Path("large.zip").read_bytes(), "Jan.zip": nested})) == [
        ("Eva", None),
        ("Jan", 2),
    ]
    for _ in range(6):
        nested = zipped({"again.zip": nested})
    assert marks(write("class.zip", zipped({"Eva.zip": nested, "Jan.txt": RIGHT}))) == [("Eva", None), ("Jan", 2)]


MIXED: dict[str, str | bytes] = {
    "ansi.txt": CZECH.encode("cp1250"),
    "ansi-comment.txt": ("; želva\n" + RIGHT).encode("cp1250"),
    "ansi-comment-typo.txt": "; želva\nKORK\n".encode("cp1250"),
    "dos.txt": CZECH.encode("cp852"),
    "marked.txt": CZECH.encode("utf-16"),
    "unmarked.txt": CZECH.encode("utf-16-be"),
    "utf8.txt": CZECH,
}


def test_the_summary_names_the_encodings_that_grade_a_mixed_class() -> None:
    folder = tree("Eva's třída $1 & 5%", MIXED)
    write(exercise() / "long.txt", "title: Žlutá chodba\n>...\n")
    assert [passed for _, passed in marks(folder)] == [None, 2, 0, None, 2, None, 2]
    done = karelc("grade", "wall", folder)
    assert "not graded: read as UTF-8, this file" in done.out and "--fallback-encoding NAME" in done.out
    options = [f"--fallback-encoding={name}" for name in done.out.split("Usual names: ")[1].strip().split(", ")]
    assert [(row["graded"], row["passed"]) for row in graded(folder, *options)] == [
        (True, n) for n in (2, 2, 0, 2, 2, 2, 2)
    ]


@pytest.mark.parametrize("saved", ["cp1250", "cp852"])
@pytest.mark.parametrize("named", ["WINDOWS-1250", "WINDOWS-1252", "CP852", "CP437", "UTF-16LE"])
def test_only_the_pupils_own_mistakes_cost_points_in_any_encoding(saved: str, named: str) -> None:
    own_names = f"PŘÍKAZ ŽĎÁR\n{CZECH}KONEC\nŽĎÁR\n"
    texts = {"a.txt": CZECH, "b.txt": own_names, "c.txt": "PRIKAZ ŽĎÁR\n" + RIGHT + "KONEC\nŽĎÁR\n"}
    tree("class", {name: text.encode(saved) for name, text in (texts | {"d.txt": CZECH.replace("KONEC", "")}).items()})
    *right, unfinished = [passed for _, passed in marks("class", "--fallback-encoding", named)]
    if named.endswith(saved[2:]):
        assert (right, unfinished) == ([2, 2, 2], 0)
    assert set(right) <= {2, None}


def test_a_wrong_encoding_gives_no_zero() -> None:
    tree("class", MIXED)
    assert [passed for _, passed in marks("class", "--encoding=CP852")] == [None, 2, 0, 2, 2, None, 2]
    done = karelc("grade", exercise(), "class", "--fallback-encoding", "ANSI-ish")
    assert done.status == 2 and "no encoding named 'ANSI-ish'" in done.err


def test_c_is_graded_with_or_without_trust() -> None:
    program = "#include <karel.h>\n/* želva */\nvoid karel_main(void) { karel_step(); karel_put_mark(); }\n"
    write("Eva.c", program.encode("cp1250"))
    assert marks("Eva.c") == [("Eva", 1)]
    assert karelc("grade", exercise(), "Eva.c", "--trust-c", "--json").json[0]["passed"] == 1


def test_programs_that_agree_are_noted() -> None:
    tree(
        "class",
        {
            "a.txt": "PRIKAZ JDI\nDOKUD NENI ZED\nKROK\nKONEC\nKONEC\nPRIKAZ DEJ\nPOLOZ\nKONEC\nJDI\nDEJ\n",
            "b.txt": "; mine\npříkaz p\n  polož\nkonec\n\npříkaz q\n dokud není zeď\n  krok ; go\n konec\nkonec\nq\np\n",
            "c.txt": "PRIKAZ JDI\nDOKUD NENI ZED\nKROK\nKONEC\nKONEC\nPRIKAZ DEJ\nPOLOZ\nKONEC\nDEJ\nJDI\n",
            "d.txt": "OPAKUJ 2\nKROK\nKONEC\n",
            "e.txt": "OPAKUJ 3\nKROK\nKONEC\n",
            "f.txt": "KORK\nPOLOZ\n",
            "g.txt": "; mine\n  kork\n\npolož\n",
            "h.txt": "",
            "i.txt": "",
            "j/1.txt": RIGHT,
            "j/2.txt": RIGHT,
        },
    )
    same = {row["pupil"]: row["same_as"] for row in graded("class") if row["same_as"]}
    assert same == {"a": ["class/b.txt"], "b": ["class/a.txt"], "f": ["class/g.txt"], "g": ["class/f.txt"]}
    table = karelc("grade", exercise(), "class").out
    assert "same as: b\n" in table and "Short answers often agree" in table


def test_a_pattern_finds_the_world_where_a_program_fails() -> None:
    task = exercise(with_pattern=True)
    tree("class", {"counts.txt": COUNTS, "idle.txt": "", "right.txt": RIGHT})
    counts, idle, right = run(SANITIZED, "grade", task, "class", "--json").json
    assert (right["passed"], right["total"], right["points"], idle["points"]) == (3, 3, 10, 0)
    assert right["results"][2].items() >= {"tried": 30, "tried_all": True, "counterexample": None}.items()
    assert counts["passed"] == 2 and 0 < counts["points"] < 10 and "tried" not in counts["results"][0]
    world = counts["results"][2]["counterexample"]
    assert karelc("class/counts.txt", write("w.txt", world), "--json").json["outcome"] == "wrong-world"
    must(KARELC, "class/right.txt", "w.txt", "--headless")
    table = karelc("grade", task, "class").out
    assert world in table and "right in all 30 worlds" in table and "memory (par 3)" in table
    [few] = karelc("grade", task, "class/right.txt", "--worlds", "7", "--json").json
    assert (few["results"][2]["tried"], few["results"][2]["tried_all"]) == (7, False)


def test_a_solution_that_fails_is_the_exercises_fault() -> None:
    write(exercise(with_pattern=True) / "solution.karel", "KROK\nKROK\n")
    done = run(SANITIZED, "grade", "wall", write("a.txt", "KORK\n"))
    assert (done.status, done.out) == (2, "") and "solution.karel" in done.err


def test_the_table_is_in_the_users_language() -> None:
    tree("class", {"Eva/a.txt": CRASHES, "Jan/a.docx": ""})
    table = karelc("grade", exercise(), "class", LANGUAGE="cs").out
    assert table.startswith("žák ") and "nehodnoceno" in table and "no-mark" not in table


@linux_only("it needs a terminal")
def test_a_terminal_shows_progress() -> None:
    ours, theirs = os.openpty()
    slow = write("slow.txt", "OPAKUJ 2000000000\nVLEVO-VBOK\nKONEC\n")
    command = [str(KARELC), "grade", str(exercise()), str(slow), "--max-steps=9000000000", "-O0"]
    pid = os.posix_spawn(command[0], command, os.environ, file_actions=[(os.POSIX_SPAWN_DUP2, theirs, 2)])
    os.close(theirs)
    seen = b""
    while b"graded 0 of 1" not in seen:
        seen += os.read(ours, 100)
    os.kill(pid, 2)
    assert os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) == 130


def test_no_name_inside_a_pupils_work_gives_it_to_another() -> None:
    files = {
        moodle("Jana Nová", 1, "Petr Malý_2_assignsubmission_file_a.txt"): RIGHT,
        moodle("Petr Malý", 2): CRASHES,
        moodle("Eva Bílá", 3, "Working files/a.txt"): RIGHT,
        "Submitted files/Ota Líný/Petr Malý_2_assignsubmission_file_b.txt": RIGHT,
    }
    assert marks(tree("class", files)) == [("Eva Bílá", 2), ("Jana Nová", 2), ("Ota Líný", 2), ("Petr Malý", 0)]


def test_a_hand_in_that_was_unpacked_into_the_class_hides_nobody() -> None:
    tree("class", {"hand-in.ini": "pupil: Eva", "wall.karel": RIGHT, "Ota.karel": RIGHT})
    assert "only the assignment that is named after" in karelc("grade", exercise(), "class").err
    write("class/Jan.txt", CRASHES)
    assert marks("class") == [("Jan", 0), ("Ota", 2), ("wall", 2)]


def test_a_folder_with_a_pupils_name_keeps_it() -> None:
    files: dict[str, str | bytes] = {"Eva Bílá/a.txt": CRASHES, "Eva Bílá/photo.png": b"\x89PNG"}
    tree("class", files | {"Jana Nová/copy.zip": hand_in("Eva Bílá", wall=RIGHT)})
    assert marks("class") == [("Eva Bílá", 0), ("Jana Nová", None)]
    tree("Septima B", {"Jan Malý.txt": RIGHT, "ota.txt": RIGHT})
    assert marks("class/Eva Bílá", "Septima B") == [("Eva Bílá", 0), ("Jan Malý", 2), ("ota", 2)]


def test_the_worlds_of_a_hand_out_are_nobodys_work() -> None:
    write("wall/long.txt", "; žluť\r\n>...\r\n")
    must(KARELC, "hand-out", exercise())
    tree("class", {"Eva/wall.zip": Path("wall.zip").read_bytes(), "Eva/a.txt": RIGHT, "Ota/a.txt": CRASHES})
    assert marks("class") == [("Eva", 2), ("Ota", 0)]
    os.remove("class/Eva/a.txt")
    done = karelc("grade", exercise(), "class")
    assert "not graded: this is the hand-out" in done.out and "warning" not in done.err


def test_an_empty_program_is_called_empty() -> None:
    out = karelc("grade", exercise(), write("a.txt", "; tomorrow\n")).out
    assert "the program is empty" in out and "should" not in out


def test_an_error_in_json_after_thousands_of_warnings() -> None:
    write("class.zip", zipped({f"{'a' * 100}{number}.csv": "" for number in range(20000)}))
    done = karelc("grade", exercise(), "class.zip", "--json")
    assert done.status == 2 and done.out.count(".csv") == 20000


def test_csv_keeps_every_digit_of_the_points() -> None:
    write("wall/exercise.ini", "points: 1234567\n")
    assert karelc("grade", exercise(), write("a.txt", "KROK\nPOLOZ\n"), "--csv").out.split()[-1].endswith(",617283.5,")


@pytest.mark.parametrize("language", ["en", "cs"])
def test_an_assignment_is_found_by_its_title_in_any_language(language: str) -> None:
    write("wall/exercise.ini", "title: To the wall\ntitle-cs: Ke zdi\n")
    tree("class/Submitted files", {"Eva/Ke zdi/a.txt": RIGHT, "Eva/Schody/a.txt": CRASHES})
    assert marks("class", LANGUAGE=language) == [("Eva", 2)]
