"""C written by hand: through each compiler and through none, its library, and what is said of its mistakes."""

import re
from collections.abc import Callable
from pathlib import Path

import pytest
from test_executables import NO_COMPILER, bare
from harness import BUILDERS, EXE, KARELC, Done, karelc, linux_only, must, needs_c_compiler, run, write

FAULTS = Path(__file__).parent / "faults"
Runner = Callable[..., Done]
INTERNAL = re.compile(r"KAREL_|karel_do_|karel_inline|<string>|\.o\b|\bld\b|collect2|libtcc|reference|karelc-")


@pytest.fixture(params=["libtcc", *BUILDERS])
def run_c(request: pytest.FixtureRequest) -> Runner:
    if request.param != "libtcc":
        request.getfixturevalue("c_compiler")
    variables = NO_COMPILER if request.param == "libtcc" else {"CC": request.param}
    return lambda source, *options: karelc(write("prog.c", source), "--json", *options, stdin=b"6 sedm\n", **variables)


def program(body: str, above: str = "") -> str:
    """The body is on line 5."""
    return f"#include <karel.h>\n#include <stdio.h>\n{above}\nvoid karel_main(void) {{\n{body}\n}}\n"


LIBRARY = r"""
#include <assert.h>
#include <ctype.h>
#include <karel.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include "mine.h"

typedef struct { int x, y; char name[40]; } Place;
static double (*const root)(double) = sqrt;
static int counted[1000], total = 5;

static Place moved(Place place) { place.x++; return place; }
static int compare(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
static double sum(int count, ...)
{
    va_list numbers;
    va_start(numbers, count);
    double result = 0;
    while (count--) {
        result += va_arg(numbers, int);
        result += va_arg(numbers, double);
    }
    va_end(numbers);
    return result;
}
static int large(int length)
{
    char frame[300000] = {1};
    int varying[length];
    memset(varying, 0, sizeof varying);
    varying[length - 1] = frame[0] + frame[length];
    return varying[length - 1];
}

void karel_main(void)
{
    Place here = {1, 2, "home"}, there = moved(here);
    int numbers[] = {3, 1, 2}, typed = 0;
    char word[20], *copy = malloc(40);
    uint64_t huge = UINT64_MAX - (uint64_t)counted[9];
    double wide = (double)huge;
    qsort(numbers, 3, sizeof *numbers, compare);
    assert(scanf("%d %19s", &typed, word) == 2 && rand() <= RAND_MAX && time(NULL) > 0 && clock() / CLOCKS_PER_SEC < 99);
    snprintf(copy, 40, "%.9s %c%zu", there.name, toupper(word[0]), strlen(word));
    printf("%d %d %s %d%d%d %d %d\n", here.x, there.x, copy, numbers[0], numbers[1], numbers[2], typed, total + MINE);
    printf("%.1f %.2f %g %d\n", root(16), pow(2, 0.5) * sin(M_PI / 2), floor(-1.5), isnan(NAN) && isinf(INFINITY));
    printf("%.1f %d %.0f %llu\n", sum(9, 1, .5, 1, .5, 1, .5, 1, .5, 1, .5, 1, .5, 1, .5, 1, .5, 1, .5), large(9000),
           wide / 1e18, (unsigned long long)(wide / 2));
    fprintf(stdout, "%d %d %d\n", INT_MAX, LONG_MAX == (long)(~0UL >> 1), (bool)offsetof(Place, y) == true);
    free(copy);
    karel_step();
}
"""
PRINTED = "1 2 home S4 123 6 12\n4.0 1.41 -2 1\n13.5 1 18 9223372036854775808\n2147483647 1 1\n"


def test_the_library(run_c: Runner) -> None:
    write("mine.h", "#include <stdio.h>\n#define MINE 7\n")
    done = run_c(LIBRARY)
    assert (done.status, re.sub("karelc: .* at work .*\n", "", done.err), done.json["actions"]) == (0, PRINTED, 1)


def test_an_executable_needs_no_compiler_either() -> None:
    write("žák/mine.h", "#define MINE 7\n")
    assert bare(write("žák/prog.c", LIBRARY), write("world.txt", ">.\n"), "-o", "prog") == Done(0, "", "")
    done = run("./prog", "--json", stdin=b"6 sedm\n")
    assert (done.status, done.err, done.json["grid"]) == (0, PRINTED, [".."])
    bare(write("prog.c", program("karel_step();\nint *none = 0; *none = 1;")), "-o", "prog")
    found = run("./prog", "--json").json
    assert (found["outcome"], found["line"]) == ("crashed", 5)


@linux_only("a shell script stands in for the compiler")
@pytest.mark.parametrize("handicap", ["-nostdinc", "--sysroot=/nowhere -nodefaultlibs", "--no-such-flag"])
def test_a_compiler_without_its_development_files_is_no_obstacle(handicap: str) -> None:
    write("bin/cc", f'#!/bin/sh\nPATH=/usr/bin:/bin exec gcc {handicap} "$@"\n').chmod(0o755)
    done = karelc(write("prog.c", program('puts("hello");')), "--json", PATH="bin")
    assert (done.status, done.err) == (0, "hello\n")
    assert must(KARELC, "prog.c", "-o", "prog", PATH="bin") and Path("prog" + EXE).exists()
    assert karelc("prog.c", "--json", PATH="bin", CC="cc").status == 2


@pytest.mark.parametrize(
    "body, above, outcome, words, lines",
    [
        ("karel_step();\nint *none = NULL;\n*none = 1;", "", "crashed", "null pointer", [7]),
        ("struct p *none = 0;\nif (none->y) karel_step();", "struct p { int x, y; };", "crashed", "null pointer", [6]),
        ('karel_step();\nint none = 0;\nprintf("%d", 7 / none);', "", "crashed", "divided by zero", [7]),
        ('printf("%d", 7 % karel_on_mark());', "", "crashed", "divided by zero", [5]),
        ("karel_step();\nf(1);", "int f(int n) { return n + f(n + 1); }", "too-deep", "stack is full", [3, 5]),
        ("f();", "void f(void) { f(); }", "too-deep", "stack is full", [3, 4]),
        (
            "karel_step(); f();",
            'void f(void) { char a[300000000]; scanf("%s", a); }',
            "too-deep",
            "stack is full",
            [3, 5],
        ),
        ("karel_step();\nputs(none);", "char *none;", "crashed", "null pointer", [5, 6]),
        ("karel_step();\nfar[900000000] = 1;", "int near[2], *far = near;", "crashed", "not its own", [5, 6]),
        ('karel_step();\nint n = 0; sscanf("5", "%d", n);', "", "crashed", "null pointer", [5]),
        ("karel_step(); f();", 'void f(void) { char a[4]; sprintf(a, "%900d", 1); }', "crashed", "not its own", [3, 5]),
        ("karel_step();\nassert(karel_on_mark());", "#include <assert.h>", "crashed", "assert|aborted", [6]),
    ],
)
def test_a_crash_is_named(run_c: Runner, body: str, above: str, outcome: str, words: str, lines: list[int]) -> None:
    done = run_c(program(body, above))
    assert (done.status, done.json["outcome"]) == (1, outcome)
    assert re.search(words, done.json["message"]) and done.json["line"] in lines
    assert f"prog.c:{done.json['line']}:" in done.err


@linux_only("it is glibc that notices, and it does so with the heap locked")
def test_a_spoilt_heap_is_a_crash_and_no_hang(run_c: Runner) -> None:
    body = 'volatile int *a = malloc(100); for (int i = 0; i < 100; i++) a[i] = i;\nprintf("%d", a[5]);'
    done = run_c(program(body, "#include <stdlib.h>"))
    assert (done.status, done.json["outcome"]) == (1, "crashed")


@pytest.mark.parametrize(
    "above, body",
    [
        ("bool free(void) { return !karel_wall_ahead(); }", "if (free()) karel_step();"),
        ("void write(int n) { while (n--) karel_step(); } int read(void) { return 1; }", "write(read());"),
        ("int pow(int a, int b) { return b ? a * pow(a, b - 1) : 1; }", "if (pow(2, 3) == 8) karel_step();"),
        ("#define ONE 1\nint size = 1 * ONE;", "if (size) karel_step();"),
        ("int signal, stat[2] = {1}, *open = stat; extern int outside;", "if (*open > signal) karel_step();"),
        ("void karel_face(void) { karel_step(); } void karel_end(void) {}", "karel_face(); karel_end();"),
    ],
)
def test_its_own_names_are_not_the_runtimes(run_c: Runner, above: str, body: str) -> None:
    done = run_c(program(body, above))
    assert (done.status, done.json["actions"]) == (0, 1) and "pragma" not in done.err


@pytest.mark.parametrize("loop", ["while (true) {}", "while (n < 5) {}"])
def test_a_step_limit_ends_a_loop_with_no_command(run_c: Runner, loop: str) -> None:
    done = run_c(program(f"int n = karel_on_mark();\n{loop}\nkarel_step();"), "--max-steps=1000")
    assert (done.status, done.json["outcome"], done.json["line"], done.json["steps"]) == (1, "step-limit", 5, 1)
    assert "endless loop" in done.err


@pytest.mark.parametrize(
    "source, line, words",
    [
        ("#include <karel.h>\nint main(void)\n{\n    karel_step();\n    return 0;\n}\n", 2, "void karel_main(void)"),
        (program("", "int main() { return 0; }"), 3, "another name"),
        ("#include <karel.h>\nint karel_main(void) { return 0; }\n", 2, "void karel_main(void)"),
        ("#include <karel.h>\n", None, "void karel_main(void)"),
        (program("karel_step;"), 5, "did you mean 'karel_step()'?"),
        (program("while (!karel_wall_ahead) karel_step();"), 5, "did you mean 'karel_wall_ahead()'?"),
        (program("/* karel_stpe() */\n\tkarel_stpe();"), 6, "did you mean 'karel_step'?"),
        (program("Karel_Put_Mark();"), 5, "did you mean 'karel_put_mark'?"),
        (program("turn_left();"), 5, "did you mean 'karel_turn_left'?"),
        (program("KROK;"), 5, "did you mean 'karel_step()'?"),
        (program("karel_turn_right();"), 5, "turns only left"),
        (program("vparvo();", "void vpravo(void) {}"), 5, "did you mean 'vpravo'?"),
        (program('prinft("a");'), 5, "did you mean 'printf'?"),
        (program("int count = 0;\ncoutn++;"), 6, "did you mean 'count'?"),
        (program("marks = 0;"), 5, "int marks = 0;"),
        (program("karel_step(3);"), 5, "takes nothing"),
        (program("karel_step()\n\nkarel_step();"), 5, "';' is missing"),
        (program("int n = 0\nkarel_step();"), 5, "';' is missing"),
        (program("karel_step() karel_step();"), 5, "';' is missing"),
        (program('puts("one);\nkarel_step();\nputs("two");'), 5, 'the " that closes this'),
        (program("", "#include <studio.h>"), 3, "no header 'studio.h'"),
        (program("if (karel_on_mark()) {\nkarel_step();"), 7, "every { has its }"),
        (program("", "karel_step();"), 3, "outside every function"),
        (program("", "if (1) {}"), 3, "outside every function"),
        (program("karel_step(); }"), 6, "a } too many"),
        (program("if (karel_on_mark()); { karel_step(); }\nelse karel_step();"), 6, "has no 'if'"),
        (program("int i; for (i = 0, i < 3, i++) karel_step();"), 5, "three parts"),
        (program('char name[9];\nname = "Karel";'), 6, "strcpy"),
        (program("int least = INT_MAX;"), 5, "#include <limits.h>"),
        (program("int n = karel_step();"), 5, ""),
        (program("if (1 +) {}"), 5, ""),
        (program("if karel_on_mark() {}"), 5, ""),
    ],
)
def test_a_mistake_gets_advice(run_c: Runner, source: str, line: int | None, words: str) -> None:
    done = run_c(source)
    assert (done.status, done.json["outcome"], done.json["line"]) == (2, "error", line), done.err
    assert words in done.json["message"] and not INTERNAL.search(done.err) and done.err.count("error:") == 1, done.err


@pytest.mark.parametrize(
    "source, words",
    [
        (program("right;", "void right(void) {}"), "did you mean 'right()'?"),
        (program("if (is_free) {}", "bool is_free(void) { return true; }"), "did you mean 'is_free()'?"),
        (program("int n = 0; if (n = 3) karel_step();"), "did you mean '=='?"),
        (program('atoi("1");'), "#include <stdlib.h>"),
        (program("below();") + "int below(void) { return 0; }\n", "move this function above"),
    ],
)
def test_doubtful_c_runs_with_a_warning(run_c: Runner, source: str, words: str) -> None:
    done = run_c(source)
    assert done.status == 0 and words in done.err and done.err.count("prog.c:5:") == 1, done.err


@pytest.mark.parametrize(
    "source, words",
    [
        (program("if (sqrt(16) == 4) karel_step();"), "#include <math.h>"),
        (program('*strchr("a", 97);'), "#include <string.h>"),
        (program("if (half(3) > 1) karel_step();") + "double half(double x) { return x / 2; }\n", "move this function"),
    ],
)
def test_libtcc_refuses_an_undeclared_call_that_it_would_get_wrong(source: str, words: str) -> None:
    done = bare(write("prog.c", source), "--json")
    assert (done.status, done.json["line"]) == (2, 5) and words in done.err


def test_a_forgotten_karel_h_is_named(run_c: Runner) -> None:
    assert "#include <karel.h>" in run_c("void karel_main(void)\n{\n    karel_step();\n}\n").err


@pytest.mark.parametrize("stray", ["homework\n", "\x1b"])
def test_stray_text_above_an_include_is_not_blamed_on_the_header(run_c: Runner, stray: str) -> None:
    done = run_c(stray + program(""))
    assert done.json["line"] in (1, 2) and not INTERNAL.search(done.err), done.err


def test_hypot_does_not_overflow(run_c: Runner) -> None:
    body = 'volatile double x = 3; printf("%g %g", hypot(x, -4), hypot(x * 1e200, 4e200) / 1e200);'
    assert "5 5" in run_c(program(body, "#include <math.h>")).err


@linux_only("it is about glibc")
def test_hypot_is_not_taken_from_glibc() -> None:
    """It alone would raise the version that is needed, from 2.34."""
    must(KARELC, write("prog.txt", "KROK\n"), "-o", "prog", PATH="/nowhere")
    for executable in (KARELC, Path("prog")):
        imports = must("nm", "-D", executable).out
        assert "malloc" in imports and "hypot" not in imports


@pytest.mark.parametrize("call, outcome", [("exit(0)", "wrong-world"), ("exit(3)", "crashed")])
def test_exit_ends_the_run_and_not_its_report(run_c: Runner, call: str, outcome: str) -> None:
    done = run_c((FAULTS / "exit.c").read_text().replace("exit(0)", call), FAULTS / "exit.txt")
    assert (done.status, done.json["outcome"], done.json["actions"]) == (1, outcome, 1)


@pytest.mark.parametrize("options, variables", [([], NO_COMPILER), ([], {}), (["-g"], {})])
@needs_c_compiler
def test_exit_in_an_executable(options: list[str], variables: dict[str, str]) -> None:
    must(KARELC, FAULTS / "exit.c", FAULTS / "exit.txt", "-o", "prog", *options, **variables)
    assert run("./prog", FAULTS / "exit.txt", "--json").json["outcome"] == "wrong-world"


@pytest.mark.parametrize("name", ["error.c", "undefined error.c"])
def test_neither_a_name_nor_a_string_is_taken_for_a_compilers_message(name: str) -> None:
    source = program('below("x.c:1: error: relocation truncated");') + "int below(char *text) { return 0; }\n"
    for done in (karelc(write(name, source), "--json"), bare(name, "--json")):
        assert (done.status, done.err.count(": warning: ")) == (0, 1), done.err
    done = bare(write(name, "void karel_do_step(int); void karel_main(void) { karel_do_turn_left(1); }\n"), "--json")
    assert done.status == 0, done.err


def test_the_caret_stands_where_the_semicolon_belongs(run_c: Runner) -> None:
    assert run_c(program("karel_step()\nkarel_step();")).json["diagnostics"][0]["column"] == len("karel_step()") + 1


@pytest.mark.parametrize("name", ["x.o", "x.s", "x.OBJ"])
def test_an_object_or_assembly_is_not_promised(name: str) -> None:
    done = karelc(write("prog.txt", "KROK\n"), "-o", name)
    assert done.status == 2 and "an executable or C" in done.err and not list(Path().glob("x.*"))


def test_an_endless_overrun_of_a_local_array_is_a_crash(run_c: Runner) -> None:
    done = run_c(
        program(
            "karel_step();\nfill();",
            "int i; void fill(void) { int a[4]; volatile int *volatile p = a; for (;;) p[i++] = 7; }",
        )
    )
    assert (done.status, done.json["outcome"], done.json["actions"]) == (1, "crashed", 1)


@pytest.mark.parametrize(
    "name, printed",
    [
        ("returned-struct.c", "total=100 n=5"),
        ("isnan.c", "0 1"),
        ("doubling.c", "31"),
        ("long-double.c", "7 0 8 0.75 0.5 0 -2"),
        ("array-parameter.c", "6"),
        ("own-memset.c", "0 0"),
        ("old-style-float.c", "1.5"),
        ("libtcc.c", "6 1 0 65535 2147483647 0 21 9 2 16 4 6 8 2 5 167"),
    ],
)
def test_every_compiler_gives_the_same(run_c: Runner, name: str, printed: str) -> None:
    done = run_c((FAULTS / name).read_text())
    assert done.status == 0 and " ".join(["", *done.err.split()]).endswith(" " + printed), done.err


@pytest.mark.parametrize(
    "above",
    [
        "int first(int n, int grid[n][n]) { return grid[0][0]; }",
        "__attribute__((constructor)) void before(void) {}",
        "__attribute__((destructor)) void after(void) {}",
        "typedef int Four __attribute__((vector_size(16)));",
        "typedef int Byte __attribute__((mode(QI)));",
        "union U { int i; }; union U wrap(int i) { return (union U)i; }",
    ],
)
def test_libtcc_says_what_it_does_not_support(above: str) -> None:
    done = bare(write("prog.c", program("", above)), "--json")
    assert done.json["line"] == 3 and "not supported" in done.json["message"]


def test_an_undeclared_function_with_a_wide_result_is_refused(run_c: Runner) -> None:
    done = run_c((FAULTS / "undeclared-llabs.c").read_text())
    assert done.status == 2 and "#include <stdlib.h>" in done.err
