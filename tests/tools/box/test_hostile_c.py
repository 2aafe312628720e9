"""A short text must not make karelc do work that no limit counts, nor read what is not its own."""

import os

import pytest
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


def test_the_ranges_of_a_scanf_format_count() -> None:
    body = 'sscanf("", "%*[" TEN(TEN("\\1-\\377")) "]"); printf("%ld", (long)clock());'
    assert int(boxed(lines_of(body, TEN))[0]) >= 1000


@pytest.mark.parametrize(
    "body, message",
    [
        (
            "int *p = 0; for (int n = 0; n < 99999; n++) p = realloc(p, 4 * n + 4), p[n] = n ? p[n - 1] + 1 : 0;",
            "ran to its end",
        ),
        ("int *p = malloc(8); realloc(p, 12); *p = 1;", "this memory was freed on line 5"),
        ("int *p = calloc(3, 4); p = realloc(realloc(p, 4), 12); p[2]++;", "was never given a value"),
        ("int a[2]; realloc(a, 9);", "inside realloc: this pointer is not one that malloc gave"),
    ],
)
def test_realloc_in_place_is_cheap_and_as_strict(body: str, message: str) -> None:
    assert message in boxed(lines_of(body))[1]["message"]
