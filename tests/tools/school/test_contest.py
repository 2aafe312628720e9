"""A contest: the procedure to run, Robotín's mode, and the ranking beside the solver's best."""

from pathlib import Path

import classes
from harness import karelc, write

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
