"""The C that karelc writes for people: its shapes, and that it does what the robot program does."""

import itertools
import os
import re
from pathlib import Path

import pytest
from test_executables import bare
from test_optimiser import prepare
from harness import BUILDERS, C_COMPILERS, KARELC, STRICT, WINDOWS, Json, karelc, must, needs_c_compiler, write

BATCHES = int(os.environ.get("BATCHES", "3"))
BATCH = 40 if WINDOWS else 100


def code_of(program: str, *options: str) -> str:
    """Without its comments and its layout."""
    text = must(KARELC, write("prog.txt", program), "--emit-c", *options).out
    return " ".join(re.sub(r"/\*.*?\*/", "", text).split())


def ending(found: Json) -> Json:
    return {key: found[key] for key in ("outcome", "actions", "robot", "grid")}


@pytest.mark.parametrize(
    "program, ordinary, counted",
    [
        ("OPAKUJ 4\nKROK\nKONEC", "for (int i = 0; i < 4; i++) { karel_step(); }", "karel_repeat (4) {"),
        ("DOKUD JE ZED\nKONEC", "while (karel_wall_ahead()) { }", "karel_while (karel_wall_ahead()) { }"),
        ("OPAKUJ\nKROK\nKONEC", "while (true) { karel_step(); }", "karel_forever () { karel_step(); }"),
        ("OPAKUJ\nKROK\nAZ JE ZED", "do { karel_step(); } while (!karel_wall_ahead());", "break; }"),
        ("OPAKUJ\nKROK\nAZ NENI ZED", "do { karel_step(); } while (karel_wall_ahead());", "break; }"),
        ("OPAKUJ 2\nAZ JE ZED", "i++) { if (karel_wall_ahead()) break; }", "karel_repeat (2) { if"),
        ("PRIKAZ VPRAVO-VBOK\nKONEC\nVPRAVO-VBOK", "{ vpravo_vbok(); }", "{ karel_call(vpravo_vbok); }"),
    ],
)
def test_each_shape(program: str, ordinary: str, counted: str) -> None:
    assert ordinary in code_of(program) and counted in code_of(program, "--counted")


def test_a_counter_is_named_after_the_for_loops_round_it() -> None:
    program = "OPAKUJ 2\nDOKUD JE ZED\n" + "OPAKUJ 2\n" * 4 + "KONEC\n" * 5 + "OPAKUJ 3\nKONEC\nKONEC\n"
    assert re.findall(r"for \(int (\w+)", code_of(program)) == ["i", "j", "k", "i4", "i5", "j"]


def test_counted_is_only_for_writing_c() -> None:
    done = karelc(write("prog.txt", "KROK\n"), "--counted")
    assert done.status == 2 and "is for --emit-c" in done.err


@needs_c_compiler
def test_names_clash_with_no_counter_keyword_or_header() -> None:
    names = "i j k i4 while true printf round time strlen index y1 assert stdin".split()
    calls = "".join(f"{name}\n" for name in names)
    program = "OPAKUJ 2\n" * 4 + calls + "KONEC\n" * 4 + "".join(f"PRIKAZ {n}\nVLEVO-VBOK\nKONEC\n" for n in names)
    headers = "".join(f"#include <{name}.h>\n" for name in "stdio stdlib string math time ctype assert".split())
    write("prog.c", headers + must(KARELC, write("prog.txt", program), "--emit-c").out)
    for compiler in C_COMPILERS:
        must(compiler, *STRICT, "-std=gnu11", "-Wshadow", "-c", "prog.c")
    assert karelc("prog.c", "--json").json["actions"] == 16 * len(names)


@needs_c_compiler
@pytest.mark.parametrize("compiler", [*BUILDERS, ""])
@pytest.mark.parametrize("body", ["A", "VLEVO-VBOK\nA", "B", "OPAKUJ 2\nA\nKONEC"])
def test_recursion_without_end_is_too_deep(compiler: str, body: str) -> None:
    must(KARELC, write("prog.txt", f"PRIKAZ A\n{body}\nKONEC\nPRIKAZ B\nA\nKONEC\nA\n"), "-o", "prog.c")
    done = karelc("prog.c", "--json", CC=compiler) if compiler else bare("prog.c", "--json")
    assert (done.status, done.json["outcome"]) == (1, "too-deep")


def compare(seed: int, compiler: str | None) -> str:
    """Returns the ordinary C, if the program reached no limit, and so could be compared with it."""
    trial = prepare(seed)
    direct = karelc("prog.txt", trial.language, *trial.limits).json

    def as_c(*options: str) -> Json:
        must(KARELC, "prog.txt", trial.language, *options, "-o", "prog.c")
        return (karelc("prog.c", *trial.limits, CC=compiler) if compiler else bare("prog.c", *trial.limits)).json

    if direct["outcome"] == "endless":
        return ""
    counted = as_c("--counted")
    assert (ending(counted), counted["steps"]) == (ending(direct), direct["steps"]), seed
    if direct["outcome"] in ("too-deep", "step-limit"):
        return ""
    assert ending(as_c()) == ending(direct), seed
    return Path("prog.c").read_text()


@pytest.mark.parametrize("batch", range(BATCHES))
def test_random_programs(batch: int) -> None:
    compared = "".join(compare(seed, None) for seed in range(batch * BATCH, (batch + 1) * BATCH))
    assert all(shape in compared for shape in ("int j", "while (!", "break;", " || "))


@needs_c_compiler
@pytest.mark.parametrize("seed", range(1000, 1000 + 4 * BATCHES))
def test_random_programs_under_an_optimiser(seed: int) -> None:
    compare(seed, BUILDERS[seed // 4 % len(BUILDERS)])


@pytest.mark.parametrize("length", range(2, 6))
def test_every_chain_of_conditions(length: int) -> None:
    """A wall is ahead throughout, so p? says yes and np? no. Only a chain that runs its instruction adds an action."""
    write("world.txt", "o>\n")
    chains = [" ".join(chain) for chain in itertools.product(["p?", "np?"], repeat=length)]
    bodies = [f"s{n}: {'a ' * (n + 1) ** 2}" for n in range(len(chains))]
    write("prog.robotin", "\n".join([f"{chain} s{n}" for n, chain in enumerate(chains)] + bodies))
    direct = karelc("prog.robotin", "world.txt", "--json").json
    must(KARELC, "prog.robotin", "-o", "prog.c")
    found = bare("prog.c", "world.txt", "--json").json
    assert ending(found) == ending(direct) and direct["actions"] > 0
