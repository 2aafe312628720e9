"""A short text must not make karelc do work that no limit counts."""

from test_boxed_c import boxed, lines_of
from test_c_by_hand import program
from harness import karelc, write

TEN = "#define TEN(x) x x x x x x x x x x\n"


def test_a_flood_of_warnings_leaves_the_error() -> None:
    above = TEN + "/*" + "\n" * 200000 + "*/ void f(int *p) { TEN(TEN(TEN(TEN(TEN(TEN(p = 1;)))))) }"
    done = karelc(write("prog.c", program("karel_stpe;", above)), "c/counting")
    assert done.status == 2 and "'karel_stpe' is not known" in done.err


def test_a_log_that_is_too_long_is_not_read() -> None:
    done = karelc(write("prog.c", program("", "#warning : error: x\n" * 5000)), "c/counting")
    assert done.status == 2 and "could not get to the end" in done.err


def test_only_the_first_missing_functions_are_looked_into() -> None:
    above = "".join(f"void m{i}(); void *p{i} = m{i};\n" for i in range(30000))
    done = karelc(write("prog.c", program("", above)), "c/counting")
    assert done.status == 2 and "there is no command or function 'm0'" in done.err


def test_starting_its_variables_afresh_counts() -> None:
    body = 'TEN(TEN(TEN({ static char a[256]; }))) printf("%ld", (long)clock());'
    assert int(boxed(lines_of(body, TEN))[0]) >= 400
