"""Exercises: their settings, the pupil's own check, points, and the built-in course."""

import os
import shutil
import unicodedata
import zipfile
from pathlib import Path

import pytest
from desktop import Opener
from harness import EXAMPLES, KARELC, SANITIZED, Json, karelc, must, run, write

TO_WALL = "DOKUD NENI ZED\nKROK\nKONEC\n"
# Right in corridors of up to five squares, with no loop.
HARD_CODED = "KDYZ NENI ZED\nKROK\nKONEC\n" * 4


@pytest.fixture(autouse=True)
def wall() -> None:
    write("wall/far.txt", ">....\n"), write("wall/far.goal.txt", "robot: 5,1\n.....\n")
    write("wall/near.txt", ">.\n"), write("wall/near.goal.txt", "robot: 2,1\n..\n")
    write("wall/there.txt", ">X.\n"), write("wall/there.goal.txt", "robot: 1,1\n.X.\n")


def add_pattern() -> None:
    write("wall/any.pattern", "repeat: column 1, 1-30 times\n.\n"), write("wall/solution.karel", TO_WALL)


def check(program: str, exercise: str = "wall", *options: str) -> Json:
    return karelc(write("prog.txt", program), exercise, "--json", *options).json


def test_a_verdict_for_each_world_and_pattern() -> None:
    add_pattern()
    write("wall/exercise.ini", "title: To the wall\nmust-use: loop\npar-memory: 2\n")
    done = run(SANITIZED, write("prog.txt", HARD_CODED), "wall")
    assert (done.status, done.err) == (1, "")
    assert done.out == (
        "To the wall\n"
        "  far.txt      right\n"
        "  near.txt     right\n"
        "  there.txt    right\n"
        "  any.pattern  WRONG: the robot is at 5,1, but should be at 6,1\n"
        "  MISSING: the program must use a loop that repeats something\n"
        "\nIt goes wrong in this world:\n    >.....\n    goal:\n    robot: 6,1\n    ......\n"
        "\nPassed: 3 of 4. Points: 3.5 of 10.\n"
        "The points are for how much of a right program is there already.\n"
    )
    right = must(KARELC, "wall/solution.karel", "wall").out
    assert "any.pattern  right in all 30 worlds\n" in right and "Memory: 2 (par 2). Time: 13.\n" in right


def test_the_counterexample_opens_with_its_goal() -> None:
    add_pattern()
    found = check(HARD_CODED, "wall", "--counterexample", "found.txt")["results"][-1]
    assert (found["outcome"], found["tried"], found["tried_all"]) == ("wrong-world", 6, False)
    assert Path("found.txt").read_text().startswith(found["counterexample"])
    assert karelc("prog.txt", "found.txt", "--json").json["message"] == found["message"]
    must(KARELC, "wall/solution.karel", "found.txt", "--headless")
    assert karelc("grade", "found.txt", "prog.txt", "wall/solution.karel", "--csv").out.count("wrong-world") == 1


def test_saving_a_counterexample_loses_nothing() -> None:
    write("prog.txt", "KROK\n"), write("notes.txt", "mine")
    assert [karelc("prog.txt", "wall", "--counterexample=found.txt").status for _ in range(2)] == [1, 1]
    assert "would be lost" in karelc("prog.txt", "wall", "--counterexample=notes.txt").err
    assert "would destroy" in karelc("prog.txt", "wall", "--counterexample=wall/far.txt", "--force").err
    assert Path("notes.txt").read_text() == "mine"


def test_a_world_may_hold_several_goals() -> None:
    write("w.txt", ">..\nGoal: ; near\n.>.\n goal:\n..>\n")
    assert [check("KROK\n" * count, "w.txt")["outcome"] for count in range(3)] == ["wrong-world"] + ["finished"] * 2
    write("w.txt", ">..\ngoal:\n.>.\ngoal:\n.!>\n")
    assert "w.txt:5:2: error" in karelc("prog.txt", "w.txt", "--headless").err


@pytest.mark.parametrize(
    "program, passed, points",
    [
        (TO_WALL, 4, 10),
        (HARD_CODED, 3, 5),
        ("KROK\n", 1, 1.6),
        ("", 1, 0),
        ("; a comment\n", 1, 0),
        ("VLEVO-VBOK\n", 1, 0),
        ("KORK\n", 0, 0),
    ],
)
def test_points(program: str, passed: int, points: float) -> None:
    add_pattern()
    found = check(program)
    assert (found["passed"], found["points"], found["max_points"]) == (passed, points, 10)


def test_points_where_the_world_ends_as_it_began() -> None:
    write("round/w.txt", ">.\n"), write("round/w.goal.txt", ">.\n"), write("round/exercise.ini", "points: 3\n")
    assert [check(program, "round")["points"] for program in ("", "OPAKUJ 4\nVLEVO-VBOK\nKONEC\n")] == [0, 3]


@pytest.mark.parametrize(
    "program, used",
    [
        ("KROK", ""),
        ("OPAKUJ 2|KROK|KONEC", "loop"),
        ("OPAKUJ 1|KROK|KONEC", ""),
        ("OPAKUJ 5|; nothing|KONEC|KROK", ""),
        ("OPAKUJ 5|OPAKUJ 5|KONEC|KONEC", ""),
        ("OPAKUJ 0|OPAKUJ 2|KROK|KONEC|KONEC", ""),
        ("STOP|OPAKUJ 2|KROK|KONEC", ""),
        ("DOKUD NENI ZED|KROK|KONEC", "loop condition"),
        ("KDYZ JE ZED|KONEC|KROK", ""),
        ("KDYZ JE ZED|JINAK|KROK|KONEC", "condition"),
        ("PRIKAZ P|DOKUD NENI ZED|KROK|P|KONEC|KONEC|KROK", ""),
        ("PRIKAZ P|KONEC|OPAKUJ 2|P|KONEC", ""),
        ("PRIKAZ P|KROK|KONEC|OPAKUJ 2|P|P|KONEC", "loop procedure"),
        ("PRIKAZ P|KDYZ NENI ZED|KROK|Q|KONEC|KONEC|PRIKAZ Q|P|KONEC|P", "procedure recursion condition"),
    ],
)
def test_must_use(program: str, used: str) -> None:
    write("wall/exercise.ini", "must-use: loop, procedure, recursion, condition\n")
    unmet = " ".join(check(program.replace("|", "\n"))["unmet"])
    signs = {"loop": "a loop", "procedure": "of its own", "recursion": "recursion", "condition": "a condition"}
    assert [name for name, sign in signs.items() if sign not in unmet] == used.split()


def test_a_very_long_chain_of_calls() -> None:
    write("wall/exercise.ini", "must-use: procedure\n")
    chain = "".join(f"PRIKAZ P{i}\nP{i + 1}\nKONEC\n" for i in range(30000)) + f"PRIKAZ P30000\n{TO_WALL}KONEC\nP0\n"
    assert check(chain)["points"] == 10


def test_max_memory() -> None:
    write("wall/exercise.ini", "max-memory: 2\n")
    assert must(KARELC, write("prog.txt", TO_WALL), "wall")
    done = karelc(write("prog.txt", TO_WALL + "STOP\n"), "wall")
    assert done.status == 1 and "its length is 3, and the most allowed is 2" in done.out and "Points: 5 of" in done.out


def test_the_checks_and_further_solutions_make_a_patterns_goals() -> None:
    add_pattern()
    turned = TO_WALL + "VLEVO-VBOK\n"
    assert check(turned)["passed"] == 4
    write("wall/exercise.ini", "checks: square, heading\n")
    assert check(turned)["passed"] == 3
    write("wall/solution2.karel", turned)
    assert check(turned)["passed"] == check(TO_WALL)["passed"] == 4


@pytest.mark.parametrize(
    "solution, text, cause",
    [
        ("solution.karel", "KROK\n", "the exercise is at fault: solution.karel fails"),
        ("solution.karel", "KORK\n", "solution.karel:1:1: error"),
        ("reseni.karel", TO_WALL, "save a right answer as wall/solution.karel"),
        ("solution.c", '#include <stdio.h>\nvoid karel_main(void) { fclose(fopen("ran", "w")); }\n', "fopen failed"),
    ],
)
def test_a_bad_solution_is_the_exercises_fault(solution: str, text: str, cause: str) -> None:
    write("wall/any.pattern", "repeat: column 1, 1-30 times\n.\n"), write(f"wall/{solution}", text)
    done = run(SANITIZED, write("prog.txt", TO_WALL), "wall")
    assert (done.status, done.out) == (2, "") and cause in done.err and not Path("ran").exists()


@pytest.mark.parametrize(
    "settings, place, advice",
    [
        ("pionts: 5\n", "1:1", "did you mean points"),
        ("title-cz: Zeď\n", "1:1", "did you mean title-cs"),
        ("points = 5\n", "1:1", "with a colon"),
        ("points: 2,5\n", "1:9", "whole number"),
        ("points: 99999999999999999999\n", "1:9", "whole number"),
        ("must-use: loop, recurson\n", "1:17", "did you mean recursion"),
        ("checks:\n", "1:8", "something must be checked"),
        ("language: pascal\n", "1:11", "karel, robotin"),
        ("points: 1\nPoints: 2\n", "2:1", "given twice"),
        ("statement: Walk\nto the wall.\n", "2:1", "start it with a space"),
        ("title: Wall\n  points: 3\n", "2:3", "remove the blanks"),
    ],
)
def test_mistakes_in_the_settings(settings: str, place: str, advice: str) -> None:
    write("wall/exercise.ini", settings)
    done = run(SANITIZED, write("prog.txt", TO_WALL), "wall")
    assert f"wall/exercise.ini:{place}: " in done.err and advice in done.err.replace("'", "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_as_people_save_them(encoding: str) -> None:
    text = "  Points : 4 ; few\r\n\r\n  MUST-USE: Loop,\r\n  Title: Ke\r\n\tzdi;\r\n     hned\r\n"
    write("wall/EXERCISE.INI", text.replace("\t", "   ").encode(encoding))
    done = must(KARELC, write("prog.txt", TO_WALL), "wall")
    assert done.err == "" and done.out.startswith("Ke zdi; hned\n") and "4 of 4" in done.out


@pytest.mark.parametrize(
    "form", ["%s # why", "%s; why", '"%s"', "'%s' ; it's so", "„%s“", "“%s”\u00a0# why", "\u200b%s"]
)
def test_a_plain_value_takes_a_comment_and_quotes(form: str) -> None:
    values = {"points": "4", "language": "karel", "must-use": "loop,\u00a0condition\tprocedure"}
    write("wall/exercise.ini", 'title: "A" # b\v' + "".join(f"{key}: {form % each}\n" for key, each in values.items()))
    done = karelc(write("prog.txt", TO_WALL), "wall")
    assert done.err == "" and done.out.startswith('"A" # b\n') and " of 4.\n" in done.out.split("Points")[1]
    assert "must call a procedure" in done.out


@pytest.mark.parametrize("end", "\v\f\x85\u2028\u2029")
def test_a_soft_line_end_stays_inside_its_text_or_comment(end: str) -> None:
    write(
        "wall/exercise.ini", f"; from{end}Word\ntitle: To the{end}wall\nstatement: Walk.{end}Note: stop.\npoints: 4\n"
    )
    done = must(KARELC, write("prog.txt", TO_WALL), "wall")
    assert done.out.split("\n")[0].split() == ["To", "the", "wall"] and "Points: 4 of 4" in done.out


@pytest.mark.parametrize("language, title", [("cs", "Zeď"), ("es", "Any"), ("en", "Any")])
def test_texts_come_in_the_users_language(language: str, title: str) -> None:
    write("wall/exercise.ini", "title-cs: Zeď\ntitle: Any\n")
    assert must(KARELC, write("prog.txt", TO_WALL), "wall", LANGUAGE=language).out.startswith(title + "\n")


def test_the_language_setting() -> None:
    write("wall/exercise.ini", "language: robotin\n")
    assert check("a a a a a")["passed"] == 3
    assert "this exercise is for Robotín" in check(TO_WALL)["results"][0]["message"]
    write("wall/exercise.ini", "language: robotin\nmust-use: loop\n")
    assert "Robotín has none" in check("a")["message"]


@pytest.mark.parametrize(
    "name, text, advice",
    [
        ("zadani.txt", "Dojdi ke zdi.\nPozor: nenaraz!\n".encode(), "rename it to README.md"),
        ("Zadání.txt", "Úkol: dojdi až ke zdi.\n".encode("cp1250"), "rename it to README.md"),
        ("exercise.ini.txt", b"title: Wall\n", "rename it to exercise.ini;"),
        ("exercise.ini.txt", b"points: 3\n", "rename it to exercise.ini;"),
        ("any.pattern.txt", b"repeat: column 1, 1-9 times\n.\n", "rename it to any.pattern;"),
        ("solution.karel.txt", TO_WALL.encode(), "rename it to solution.karel;"),
        ("far.goal2.txt.txt", b"....>\n", "rename it to far.goal2.txt;"),
        ("reseni.txt", TO_WALL.encode(), "if it is the model answer"),
        ("settings.ini", b"points: 3\n", "settings are in exercise.ini"),
        ("any.patern", b".\n", "ends in .pattern"),
        ("typo.txt", b">.y.\n", "not a square"),
    ],
)
def test_a_stray_file_gets_one_message(name: str, text: bytes, advice: str) -> None:
    write(f"wall/{name}", text)
    said = run(SANITIZED, write("prog.txt", TO_WALL), "wall").err
    assert advice in said and said.count("wall/") == 1


@pytest.mark.parametrize("folder", ["", "wall/", "Week 1/wall/"])
def test_a_zip_is_an_exercise(folder: str) -> None:
    add_pattern()
    write("wall/žlab.txt", ">.\n"), write(unicodedata.normalize("NFD", "wall/Žlab.goal.txt"), ".>\n")
    with zipfile.ZipFile("download.zip", "w") as archive:
        for name in sorted(os.listdir("wall"), reverse=True):
            archive.write(f"wall/{name}", folder + name)
            archive.writestr(f"__MACOSX/{folder}._{name}", "\0")
        archive.writestr(f"{folder}old/far.txt", "?")
    assert check(HARD_CODED, "download.zip") == check(HARD_CODED)
    assert karelc("prog.txt", "download.zip").out.startswith("wall\n" if folder else "download\n")


def test_what_is_no_exercise() -> None:
    with zipfile.ZipFile("class.zip", "w") as archive:
        archive.writestr("eva/a.txt", TO_WALL)
        archive.writestr("jan/a.txt", TO_WALL)
    Path("empty").mkdir()
    assert "not one exercise" in check(TO_WALL, "class.zip")["message"]
    assert "cannot read this file" in check(TO_WALL, str(write("broken.zip", "PK")))["message"]
    assert "has no worlds" in check(TO_WALL, "empty")["message"]
    assert "07-tidy-up" in karelc("grade", "07-tidy-pu", "prog.txt").err


def test_a_single_world_has_its_own_settings() -> None:
    write("wall/far.ini", "points: 7\n")
    assert check(TO_WALL, "wall/far.ini")["points"] == 7
    assert "grid" in check(TO_WALL, "wall/far.txt")


@pytest.mark.parametrize(
    "level, folder, solution",
    [
        ("07-tidy-up", "karel/07-tidy-up", "karel/07-tidy-up/solution.karel"),
        ("robotin/12-la-cruz", "robotin/12-la-cruz.ini", "robotin/solutions/12-la-cruz.memory.robotin"),
    ],
)
def test_a_level_is_built_in(level: str, folder: str, solution: str) -> None:
    program = EXAMPLES / "course" / solution
    assert must(SANITIZED, program, level).out == must(KARELC, program, EXAMPLES / "course" / folder).out


def test_a_file_goes_before_a_level() -> None:
    shutil.copytree("wall", "07-tidy-up")
    assert check(TO_WALL, "07-tidy-up") == check(TO_WALL)


def test_options_that_do_not_belong() -> None:
    write("prog.txt", TO_WALL)
    assert "not for an exercise" in karelc("prog.txt", "wall", "--png=a.png").err
    assert "is for a check" in karelc("prog.txt", "wall/far.txt", "--worlds=3").err


def test_the_window_opens_on_the_first_failure(open_window: Opener) -> None:
    add_pattern()
    window = open_window(KARELC, write("prog.txt", HARD_CODED), "wall", "--speed=max")
    window.shows("goal not met")
    write("prog.txt", TO_WALL)
    window.shows("finished at step 11")
    done = window.close()
    assert done.status == 1 and "any.pattern  WRONG" in done.out
    assert open_window(KARELC, "prog.txt", "wall").result().status == 0


def test_points_where_only_the_pattern_needs_work() -> None:
    add_pattern()
    for name in ("far.txt", "far.goal.txt", "near.txt", "near.goal.txt"):
        Path("wall", name).unlink()
    assert [check(program)["points"] for program in ("", TO_WALL)] == [0, 10]
