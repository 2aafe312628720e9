"""Seeded random programs: the stepped form agrees with a model, and every other form with the stepped one.

unit/test_machine.c compares them at pauses too, and with regions that leave code out."""

import os
import random
import re
import sys
from dataclasses import dataclass

import pytest
from generate import Model, random_program, random_world
from harness import C_COMPILERS, KARELC, SANITIZED, STRICT, WALKER, Done, Word
from harness import karelc, must, needs_c_compiler, run, write

BATCHES = int(os.environ.get("BATCHES", "4"))
BATCH = 200
MODEL_STEPS = 5000
OUTCOMES = {
    "finished",
    "stopped",
    "solved",
    "unsolved",
    "hit-wall",
    "no-mark",
    "square-full",
    "too-deep",
    "step-limit",
    "endless",
}
TRACES = {
    "a walk to the wall": r"KAREL_REGION_WALK",
    "a call that is not inlined": r"\)\[-1\] = ~",
    "a search for the caller": r"call\[-1\] [<>]",
    "a depth check": r"call \+ \d+ .* call_limit",
    "counters saved over recursion": r"left \+= ",
    "a test on pending marks": r"at\[-?\d+\] [<>]=? -\d",
    "as many pending marks as there can be": r"at\[-?\d+\] \+= 10;",
    "marks pending on two squares": r"at\[-?\d+\] \+= .*\n *at\[-?\d+\] \+= ",
    "one guard for several commands": r"at\[-?\d+\] \+ [2-8] >= capacity",
    "a path that returns from its own call": r"\)\[-1\] = ~.*\n(.*(at|left).*\n)* *call -= ",
    "a pending move": r"at \+= ",
    "a switch": r"KAREL_REGION_SWITCH",
    "the most steps between polls": r"\.steps = [4-9]\d\d",
    "a walk of an expected length": r"at\[\d{7}\] != [1-9]",
    "a table in place of tests for marks": r"KAREL_REGION_RECOUNT",
    "a table for only the fewest marks": r"recount_\d+\[\]\[2\] = \{\n(.*\},\n){2,8} *\};",
    "a look-up": r"karel_run_lookup",
    "a rule of the most steps": r"\] = \{267387\d+, ",
    "a rule that looks behind the robot": r"\] = \{\d+, -?\d+, -?2176, ",
    "a rule that ends a pass of an inner loop": r"\] = \{\d+, .*, [2-9]\},",
    "several pieces": r"karel_piece_1",
}

sys.setrecursionlimit(20000)


@dataclass
class Trial:
    seed: int
    model: Model
    limits: list[str]
    language: str


def prepare(seed: int) -> Trial:
    chance = random.Random(seed)
    robotin = seed % 4 == 0
    program, world = random_program(chance, robotin), random_world(chance, robotin)
    write("prog.txt", program.text())
    write("world.txt", world.text())
    steps, depth = chance.choice([700, 300000, 300000, 300000]), chance.choice([0, 2, 5, 9, 12, 23, 300, 300])
    limits = ["world.txt", "--json", f"--max-steps={steps}", f"--max-depth={depth}"]
    return Trial(
        seed,
        Model(program, world, min(steps, MODEL_STEPS), depth),
        limits,
        "--lang=" + ("robotin" if robotin else "karel"),
    )


def assert_same(plain: Done, other: Done, seed: int) -> None:
    assert plain.json | {"diagnostics": []} == other.json | {"diagnostics": []}, seed
    assert plain.err.partition("error:")[2] == other.err.partition("error:")[2], f"the call stack, at seed {seed}"


def assert_as_modelled(plain: Done, trial: Trial) -> None:
    expected, found = trial.model.result(), plain.json
    if expected["outcome"] == "step-limit":
        assert found["steps"] > trial.model.max_steps or found["outcome"] == "endless", trial.seed
        if found["outcome"] == "step-limit" and "--max-steps=700" in trial.limits:
            assert {key: found[key] for key in expected} | {"line": None} == expected, trial.seed
    elif expected["outcome"] != "endless":
        assert {key: found[key] for key in expected} == expected, trial.seed
    elif found["outcome"] != "step-limit" or "--max-steps=700" not in trial.limits:
        assert (found["outcome"], found["line"]) == ("endless", expected["line"]), trial.seed


@pytest.mark.parametrize("batch", range(BATCHES))
def test_nothing_observable_changes(batch: int) -> None:
    for seed in range(batch * BATCH, (batch + 1) * BATCH):
        trial = prepare(seed)
        plain = karelc("prog.txt", trial.language, *trial.limits, "-O0")
        assert_as_modelled(plain, trial)
        style = ["-O"] if seed % 3 else []
        compiler = SANITIZED if seed % 7 == 0 else KARELC
        assert_same(plain, run(compiler, "prog.txt", trial.language, *trial.limits, *style), seed)
        if seed % 5 < 2:
            assert_same(plain, run(WALKER, "prog.txt", trial.language, *trial.limits, *style), seed)


def test_the_trials_reach_every_optimisation_and_outcome() -> None:
    outcomes, traces = set(), set()
    for seed in range(3 * BATCH):
        trial = prepare(seed)
        text = karelc("prog.txt", trial.language, "-O", "--emit-c").out
        traces |= {name for name, pattern in TRACES.items() if re.search(pattern, text)}
        if "karel_run_region" in text:
            outcomes.add(karelc("prog.txt", trial.language, *trial.limits).json["outcome"])
        if (outcomes, traces) == (OUTCOMES, set(TRACES)):
            break
    assert (outcomes, traces) == (OUTCOMES, set(TRACES))


@needs_c_compiler
@pytest.mark.parametrize("seed", range(3 * BATCHES))
def test_executables_and_optimised_c_agree_too(seed: int) -> None:
    trial = prepare(seed)
    plain = karelc("prog.txt", trial.language, *trial.limits, "-O0")
    for style in ("-O", ["-O0", "-g"][seed % 2]):
        must(KARELC, "prog.txt", trial.language, style, "-o", "prog")
        assert_same(plain, run("./prog", *trial.limits), seed)
    must(KARELC, "prog.txt", trial.language, "-O", "-o", "prog.c")
    must(C_COMPILERS[seed % len(C_COMPILERS)], *STRICT, "-c", "prog.c")


def test_a_chain_of_doubling_calls_does_not_explode() -> None:
    chain = "".join(f"PRIKAZ P{i}\nP{i + 1}\nP{i + 1}\nKONEC\n" for i in range(60)) + "PRIKAZ P60\nVLEVO-VBOK\nKONEC\n"
    assert karelc(write("prog.txt", chain + "P0\n"), "-O", "--emit-c").out.count("\n") < 30000
    assert karelc(write("prog.txt", chain + "P40\n"), "--json").json["actions"] == 2**20


def test_two_loops_that_are_alike_are_not_taken_for_one() -> None:
    twins = "VLEVO-VBOK\nDOKUD NENI VYCHOD\nVLEVO-VBOK\nKONEC\n" * 2
    ballast = "OPAKUJ 0\n" + "KROK\n" * 6001 + "KONEC\n"
    assert (
        karelc(write("prog.txt", f"OPAKUJ 5000\n{twins}{ballast}KONEC\n"), "-O", "--json").json["outcome"] == "finished"
    )


def test_a_program_too_large_to_unroll_is_still_optimised() -> None:
    program = "OPAKUJ 0\nKROK\nKONEC\n" + "OPAKUJ 32\nPOLOZ\nKONEC\n" * 50
    assert "karel_run_region" in karelc(write("prog.txt", program), "-O", "--emit-c").out
    assert karelc("prog.txt", "-O", "--json").json == karelc("prog.txt", "-O0", "--json").json


@pytest.mark.parametrize("around", ["{}", "OPAKUJ 1000000\nKDYZ JE ZNACKA\nZVEDNI\nKONEC\nKONEC\nOPAKUJ 2\n{}KONEC\n"])
def test_more_pending_marks_than_a_byte_holds(around: str) -> None:
    never = "KDYZ NENI ZED\n" + "OPAKUJ 32\nPOLOZ\nKONEC\n" * 5 + "KONEC\n"
    files = write("prog.txt", around.format(never + "OPAKUJ 8\nPOLOZ\nKONEC\n")), write("world.txt", ">X\n")
    plain = karelc(*files, "--json", "-O0")
    assert (plain.json["outcome"], plain.json["grid"]) == ("square-full", ["5X"])
    must(KARELC, *files, "-o", "prog")
    assert karelc(*files, "--json", "-O").json == run("./prog", "--json").json == plain.json


@needs_c_compiler
@pytest.mark.parametrize("style", ["-O0", "-O", "-g"])
def test_counts_stay_exact_while_deep_calls_unwind(style: str) -> None:
    """Karel recurses over every square of a large world, and then turns 2,400 times on each level."""
    on = "KDYZ NENI ZED\nKROK\nR\nKONEC\n"
    turn = "KDYZ JE VYCHOD\nVLEVO-VBOK\nKDYZ NENI ZED\nKROK\nVLEVO-VBOK\nR\nKONEC\nKONEC JINAK\nVLEVO-VBOK\n"
    turn += "VLEVO-VBOK\nVLEVO-VBOK\nKDYZ NENI ZED\nKROK\nVLEVO-VBOK\nVLEVO-VBOK\nVLEVO-VBOK\nR\nKONEC\nKONEC\n"
    body = f"KDYZ JE ZED\n{turn}KONEC JINAK\n{on}KONEC\n" + "VLEVO-VBOK\n" * 2400
    files = write("prog.txt", f"PRIKAZ R\n{body}KONEC\nR\n"), write("world.txt", ("." * 1000 + "\n") * 999)
    must(KARELC, *files, style, "-o", "prog")
    commands: list[list[Word]] = [[KARELC, *files, style], ["./prog"]]
    for command in commands:
        found = run(*command, "--json", "--max-depth=1000000", "--max-steps=50000000").json
        assert (found["outcome"], found["steps"]) == ("step-limit", 50000001)
    if style == "-O":
        found = karelc(*files, "--json", "--max-depth=1000000").json
        assert found["outcome"] == "finished" and found["steps"] > found["actions"] > 999000 * 2400
