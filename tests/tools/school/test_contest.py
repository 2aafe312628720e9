"""A contest: the procedure to run, Robotín's mode, and the ranking beside the solver's best."""

from pathlib import Path

import classes
from harness import SANITIZED, karelc, run, write

GO = "ÚKOL #2\n  DOKUD NENI ZED\n    KROK\n  KONEC\n  POLOZ\nKONEC\n"
BESIDE_MAIN = "PRIKAZ JDI\nDOKUD NENI ZED\nKROK\nKONEC\nPOLOZ\nKONEC\nZVEDNI\n"


def test_the_entry_of_the_settings_binds_and_runs_a_dictionary() -> None:
    folder = classes.exercise(with_pattern=True)
    write("wall/solution.karel", GO)
    write("wall/exercise.ini", "entry: úkol #2 ; a comment\n")
    assert karelc(write("a.karel", GO), folder).status == 0
    write("wall/solution.karel", BESIDE_MAIN)
    write("wall/exercise.ini", "entry: jdi\n")
    programs = [write("b.karel", BESIDE_MAIN), write("c.karel", classes.RIGHT), write("d.robotin", "a")]
    assert karelc("b.karel", folder).status == 0
    rows = karelc("grade", folder, *programs, "--json", "--report=out").json
    assert [row["points"] for row in rows] == [10, None, None] and "'jdi'" in rows[1]["results"][0]["message"]
    pages = [page.read_text(encoding="utf-8").split("</style>")[1] for page in Path("out/pages").iterdir()]
    assert len(pages) == 3 and not any(" --" in page for page in pages)


def test_an_entry_that_is_asked_for_binds_in_a_check_but_not_in_a_class() -> None:
    folder = classes.exercise(with_pattern=True)
    program = write("a.karel", BESIDE_MAIN)
    for solution in (classes.RIGHT, "JDI\n" + classes.RIGHT + "KONEC\n"):
        write("wall/solution.karel", solution)
        assert karelc(program, folder, "--entry=jdi").status == 0
        assert karelc("grade", folder, program, "--entry=jdi", "--json").json[0]["passed"] == 0


def test_the_settings_give_the_mode_of_every_board() -> None:
    write("lights/a.txt", ">o\n")
    program = write("a.robotin", "a e e\n")
    assert karelc(program, "lights").status == 1
    write("lights/exercise.ini", "mode: immediate\n")
    assert karelc(program, "lights").status == 0 and karelc(program, "lights", "--normal").status == 1


def contestants() -> Path:
    loop = "s1\ns1: a e np? s1\n"
    programs = {"ada": "a e " * 4 + "d", "bob": loop, "cyd": "a e " * 4, "dan": "a", "eve": loop + "(mine)"}
    write("row.txt", ">oooo\n")
    return classes.tree("class", {f"{name}/row.robotin": text for name, text in programs.items()})


def test_right_programs_are_ranked_beside_the_proved_best() -> None:
    rows = run(SANITIZED, "grade", "row.txt", contestants(), "--rank=memory", "--json").json
    assert [(row["pupil"], row["rank"]) for row in rows] == [
        ("bob", 1),
        ("eve", 1),
        ("cyd", 3),
        ("ada", 4),
        ("dan", None),
    ]
    assert (rows[0]["best"]["memory"], rows[0]["best"]["optimal"]) == (5, True)
    done = karelc("grade", "row.txt", "class", "--rank=time", "--report=out")
    assert "time (proved best 8)" in done.out and done.out.splitlines()[1].split()[:2] == ["cyd", "1"]
    overview = Path("out/index.html").read_text(encoding="utf-8")
    assert "no program takes less time than 8" in overview and overview.index(">Marks<") < overview.index("hardest")
    lines = karelc("grade", "row.txt", "class", "--rank=time", "--csv").out.splitlines()
    assert lines[0].endswith(",rank,time") and lines[1].endswith(",1,8") and lines[-1].endswith(",,")


def test_a_best_that_is_not_proved_or_not_known_says_so() -> None:
    contestants()
    write("row.txt", ">o.oX.o.o\n.Xo..oXo.\no.o.X..oo\n.oX.o.o.X\no..o.Xo.o\n")
    assert "It is not proved" in karelc("grade", "row.txt", "class", "--rank=memory", "--timeout=0.05").out
    write("row.ini", "max-memory: 5\n")
    assert "no best to show" in karelc("grade", "row.txt", "class", "--rank=time").out
    done = karelc("grade", classes.exercise(), write("a.karel", classes.RIGHT), "--rank=memory")
    assert "no best to show" in done.out and done.out.splitlines()[1].split()[:2] == ["a.karel", "1"]


def test_a_contest_on_several_boards_goes_by_boards_and_then_by_the_sum() -> None:
    classes.tree("boards", {"row/a.txt": ">oooo\n", "one/a.txt": ">o\n"})
    write(contestants() / "ada/one.robotin", "a e")
    lines = karelc("grade", "boards", "class", "--rank=memory", "--csv").out.splitlines()
    assert lines[0].endswith('"memory","rank","stuck","notes"')
    assert lines[1:3] == ['"ada",2,9,20,2,11,1,,', '"bob",,5,10,1,5,2,,']


def test_of_a_hand_in_the_version_counts_that_ranks_highest() -> None:
    contestants()
    versions = {
        "row.robotin": "a e " * 4 + "d",
        "kept/row/1.robotin": "a e " * 4,
        "kept/row/2.robotin": "s1\ns1: a e np? s1",
    }
    write("Eva.zip", classes.zipped({"hand-in.ini": "pupil: Eva"} | versions))
    for score, best in (("memory", 5), ("time", 8)):
        assert karelc("grade", "row.txt", "Eva.zip", f"--rank={score}", "--json").json[0][score] == best
