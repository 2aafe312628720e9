"""Each limit, at it and one past it, and large inputs below them."""

import pytest
from harness import BUILDERS, KARELC, karelc, linux_only, must, needs_c_compiler, result, run, write

MIB = 1 << 20


def test_file_size() -> None:
    assert result("KROK\n;" + " " * (16 * MIB - 6))["outcome"] == "finished"
    assert "16 MiB" in result("KROK\n;" + " " * (16 * MIB - 5))["message"]
    assert "16 MiB" in karelc("/dev/zero").err
    assert "zero bytes" in karelc(KARELC).err


@needs_c_compiler
@pytest.mark.parametrize("opener", ["OPAKUJ 1", "KDYZ NENI ZED", "DOKUD JE DOMOV"])
def test_nesting(opener: str) -> None:
    def nested(depth: int) -> str:
        return "PRIKAZ P\n" + f"{opener}\n" * depth + "KROK\n" + "KONEC\n" * depth + "KONEC\nP\n"

    assert result(nested(200), None, "-O")["actions"] == 1
    for compiler in BUILDERS:
        must(KARELC, "prog.txt", "-o", "prog", CC=compiler)
        assert run("./prog", "--json").json["actions"] == 1
    too_deep = result(nested(201))
    assert (too_deep["line"], len(too_deep["diagnostics"])) == (202, 1) and "at most 200" in too_deep["message"]


def test_repeat_count() -> None:
    assert result("OPAKUJ 2147483647\nKONEC\n")["steps"] == 2147483647
    assert result("OPAKUJ 2147483648\nKONEC\n")["outcome"] == "error"


def test_counters_pass_thirty_two_bits() -> None:
    found = result("OPAKUJ 300000000\nOPAKUJ 16\nVLEVO-VBOK\nKONEC\nKONEC\n")
    assert (found["actions"], found["steps"]) == (16 * 300000000, 33 * 300000000)


def test_world_size() -> None:
    laps = "OPAKUJ 3\nDOKUD NENI ZED\nKROK\nKONEC\nVLEVO-VBOK\nKONEC\n"
    assert result(laps, ("." * 1000 + "\n") * 1000, "-O")["robot"] == {"x": 1, "y": 1000, "heading": "south"}
    assert "at most 1000 squares wide" in result(laps, "." * 1001)["message"]
    assert "at most 1000 squares high" in result(laps, ".\n" * 1001)["message"]


def test_capacity() -> None:
    assert result("OPAKUJ 10\nPOLOZ\nKONEC\n", "capacity: 9\n.\n")["actions"] == 9
    assert result("KROK\n", "capacity: 10\n.\n")["outcome"] == "error"


@needs_c_compiler
@pytest.mark.parametrize("loops", [300, 1500], ids=["commands inlined", "commands called"])
def test_depth_with_many_loops_in_every_form(loops: int) -> None:
    never = "OPAKUJ 2\nVLEVO-VBOK\nKONEC\n" * loops
    program = f"PRIKAZ R\nKDYZ JE ZED\n{never}KONEC\nR\nKONEC\nR\n"
    expected = result(program, None, "--max-depth=1000000")
    assert (expected["outcome"], expected["steps"]) == ("too-deep", 2000000)
    assert result(program, None, "--max-depth=1000000", "-O0") == expected
    for style, compiler in (("-O", "gcc"), ("-O0", "gcc"), *(("-g", each) for each in BUILDERS)):
        must(KARELC, "prog.txt", style, "-o", "prog", CC=compiler)
        assert run("./prog", "--json", "--max-depth=1000000").json == expected
    assert result(program, None, "--max-depth=1000001")["outcome"] == "error"


@pytest.mark.parametrize("style", ["-O0", "-O"])
def test_depth_inside_the_deepest_loops(style: str) -> None:
    program = "PRIKAZ R\n" + "OPAKUJ 9\n" * 200 + "R\n" + "KONEC\n" * 201 + "R\n"
    found = result(program, None, style)
    assert (found["outcome"], found["line"], found["steps"]) == ("too-deep", 202, 201 * 100000)
    must(KARELC, "prog.txt", style, "-o", "prog")
    assert run("./prog", "--json").json == found


@linux_only("ulimit")
def test_a_run_fits_in_a_small_address_space() -> None:
    done = run("sh", "-c", 'ulimit -v 80000; exec "$0" "$1" --json', KARELC, write("prog.txt", "f f: f"))
    assert done.json["outcome"] == "too-deep"


def test_the_solvers_steps() -> None:
    must(KARELC, "solve", write("board.txt", ">o\n"), "--max-steps=1000000")
    assert karelc("solve", "board.txt", "--max-steps=1000001").status == 2


def test_long_chains_and_deep_comments() -> None:
    assert result("p? " * 50000 + "a")["steps"] == 25001
    assert result("(" * 500000 + ")" * 500000 + "a")["steps"] == 1
    calls = "".join(f"PRIKAZ P{i}\nP{i + 1}\nKONEC\n" for i in range(30000))
    assert result(calls + "PRIKAZ P30000\nKROK\nKONEC\nP0\n", None, "-O")["steps"] == 30002


@needs_c_compiler
def test_recursion_in_c_ends_with_a_verdict() -> None:
    source = "#include <karel.h>\nvoid karel_main(void) { volatile int n = 0; karel_turn_left(); karel_main(); n++; }\n"
    assert karelc(write("prog.c", source), "--json").json["outcome"] == "too-deep"


@needs_c_compiler
def test_recursion_in_c_that_overflows_inside_printf() -> None:
    source = '#include <karel.h>\n#include <stdio.h>\nvoid karel_main(void) { printf("%.0s", ""); karel_main(); puts(""); }\n'
    assert "; outcome: too-deep" in karelc(write("prog.c", source), "--headless").out
