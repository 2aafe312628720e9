"""A short text must not make karelc do work that no limit counts, nor read what is not its own."""

import os

from test_boxed_c import boxed, lines_of
from test_c_by_hand import program
from harness import karelc, linux_only, write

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


@linux_only("Wine hides links")
def test_a_link_brings_no_header_from_outside_a_pupils_folder() -> None:
    write("step/a.txt", ">.\ngoal:\n.>\n"), write("home/go.h", "#define GO karel_step()\n")
    for path, header in (("home", "go.h"), ("class/Bob", "go.h"), ("class/Cyd", "lib/go.h")):
        write(f"{path}/a.c", program("GO;", f'#include "{header}"'))
    for link, target in (("Ann", "../home"), ("Bob/go.h", "../Ann/go.h"), ("Cyd/lib", "../../headers")):
        os.symlink(target, f"class/{link}")
    write("headers/go.h", "#define GO karel_step()\n")
    assert [row["passed"] == 1 for row in karelc("grade", "step", "class", "--json").json] == [True, False, False]
