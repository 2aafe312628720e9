"""The rules of the languages and the worlds, one case each, through every way of running a program."""

import filecmp
import json
from pathlib import Path

import pytest
from harness import C_COMPILERS, KARELC, ROOT, SANITIZED, STRICT, WALKER, WINDOWS, Done, Json
from harness import karelc, must, needs_c_compiler, run, write

CASES = [json.loads(line) for line in (ROOT / "tests/compiler/cases.jsonl").read_text().split("\n") if line]
VALID = [case for case in CASES if case["expect"]["outcome"] not in ("error", "endless")]
STATUS = {"finished": 0, "stopped": 0, "solved": 0, "error": 2}


def name(case: Json) -> str:
    return f"{case['group']}/{case['name']}"


def prepare(case: Json) -> tuple[list[str], list[str]]:
    """Returns the arguments for compiling, and those for running."""
    write("prog.txt", case["program"])
    world = [] if case["world"] is None else [str(write("world.txt", case["world"]))]
    compiling = [argument for argument in case["args"] if argument.startswith("--entry")]
    return ["prog.txt", *compiling], [*world, "--json", *(a for a in case["args"] if a not in compiling)]


def check(done: Done, expect: Json) -> None:
    assert {key: done.json[key] for key in expect} == expect
    assert done.status == STATUS.get(expect["outcome"], 1)


@pytest.mark.parametrize("case", CASES, ids=name)
def test_instant_run(case: Json) -> None:
    compiling, running = prepare(case)
    for compiler, style in ((KARELC, ""), (KARELC, "-O0"), (SANITIZED, "-O"), (WALKER, "-O0")):
        check(run(compiler, *style.split(), *compiling, *running), case["expect"])


@pytest.mark.parametrize("tongue", ["en", "es"])
def test_karel_runs_the_same_in_other_words(tongue: str) -> None:
    translated = 0
    for case in VALID:
        compiling, running = prepare(case)
        if "KONEC" not in case["program"].upper() or karelc("fmt", "--words", tongue, "prog.txt").status:
            continue
        assert Path("prog.txt").read_text() != case["program"]
        check(karelc(*compiling, *running), case["expect"])
        translated += 1
    assert translated > 20


@pytest.mark.parametrize("case", CASES, ids=name)
def test_executable(case: Json) -> None:
    compiling, running = prepare(case)
    built = karelc(*compiling, "-o", "prog", "--json")
    check(built if built.status else run("./prog", *running), case["expect"])


@needs_c_compiler
@pytest.mark.parametrize("case", [case for case in VALID if case["group"] != "world"], ids=name)
def test_c_to_study(case: Json) -> None:
    compiling, running = prepare(case)
    counted = {key: value for key, value in case["expect"].items() if key != "line"}
    ordinary = {key: value for key, value in counted.items() if key != "steps"}
    must(KARELC, *compiling, "--counted", "-o", "counted.c")
    must(KARELC, *compiling, "-o", "ordinary.c")
    forms = {"counted.c": counted}
    # Without loops and calls, the two are the same text.
    if counted["outcome"] not in ("too-deep", "step-limit") and not filecmp.cmp("counted.c", "ordinary.c", False):
        forms["ordinary.c"] = ordinary
    for compiler in C_COMPILERS:
        must(compiler, *STRICT, "-O1", "-c", *forms)
    for source, expect in forms.items():
        check(karelc(source, *running), expect)
        if not WINDOWS:
            check(karelc(source, *running, PATH="/nowhere"), expect)
