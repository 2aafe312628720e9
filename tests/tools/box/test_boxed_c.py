"""What C does in the box: its mistakes, what it cannot reach, and that right programs do what they do elsewhere."""

import json
import os
import re
import socket
import subprocess
from pathlib import Path

import pytest
from beginners import beginners_program
from test_c_by_hand import program
from test_optimiser import prepare
from harness import BUILD, EXE, KARELC, ROOT, Json, karelc, linux_only, must, run, wait_until, write

FAULTS = ROOT / "tests/compiler/faults"
HEADERS = "#include <math.h>\n#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n#line 1\n"
BATCHES = int(os.environ.get("BATCHES", "2"))


def boxed(path: str | Path, steps: str = "1000000", depth: str = "100000") -> tuple[str, Json]:
    """What it printed, and the result."""
    done = run(BUILD / "unit" / f"test_box{EXE}", path, STEPS=steps, DEPTH=depth)
    assert done.err.startswith("{"), done.err
    return done.out, json.loads(done.err.split("\n")[0])


def lines_of(body: str, above: str = "") -> Path:
    """What is above is on line 3, and the body starts on line 5."""
    return write("prog.c", HEADERS + program(body, above))


POINT = "typedef struct { int x; char name[4]; double y; } P;"


@pytest.mark.parametrize(
    "above, body, line, message",
    [
        ("", "int a[3], b[3] = {0};\na[3] = b[0];", 6, "index 3 is outside `a`, which has 3"),
        ("", "int a[3] = {0}, i = -1;\nif (a[i])\n{}", 6, "index -1 is outside `a`, which has 3"),
        ("", "int a[3] = {0};\n*(a + 4) = 1;", 6, "index 4 is outside `a`, which has 3"),
        ("int g[2][5];", "int i = 5;\ng[1][i] = 1;", 6, "index 5 is outside `g[1]`, which has 5"),
        ("int g[2][5];", "int i = 2;\ng[i][0] = 1;", 6, "index 2 is outside `g`, which has 2"),
        (POINT, "P p[2];\np[1].name[4] = 0;", 6, "index 4 is outside `p[1].name`, which has 4"),
        ("void f(int *p) { p[7] = 1; }", "int row[7];\nf(row);", 3, "index 7 is outside `row`, which has 7"),
        ("", "int n = 4; short v[n];\nv[n] = 1;", 6, "index 4 is outside `v`, which has 4"),
        ("", 'int i = 9;\nputchar("abc"[i]);', 6, "index 9 is outside a text in quotes, which has 4"),
        ("", "int x, *p = &x;\np[1] = 0;", 6, "a pointer reaches outside `x`"),
        (
            POINT,
            "P *p = malloc(2 * sizeof *p);\np[2].y = 1;",
            6,
            "index 2 is outside the memory allocated on line 5, which has 2",
        ),
        ("", "int *p = malloc(8);\nfree(p);\nmalloc(8);\n*p = 1;", 8, "this memory was freed on line 6"),
        ("", "int *p = malloc(8);\nrealloc(p, 99);\n*p = 1;", 7, "this memory was freed on line 6"),
        (
            "",
            "int *p = malloc(8); free(p);\nfor (int i = 0; i < 5000; i++) free(malloc(8));\n*p = 1;",
            7,
            "this memory was freed earlier",
        ),
        ("", "int a[2];\nfree(a);", 6, "inside free: this pointer is not one that malloc gave"),
        ("int *f(void) { int n = 1; return &n; }", "*f() = 2;", 5, "`n` no longer exists: its function has returned"),
        (
            "",
            'char s[5];\nstrcpy(s,\n"Karel");',
            6,
            "inside strcpy: `s` is too small: the bytes needed are 6, and it has 5",
        ),
        (
            "",
            'char s[3];\nsprintf(s, "%d!", 1000);',
            6,
            "inside sprintf: `s` is too small: the bytes needed are 6, and it has 3",
        ),
        (POINT, 'P p;\nstrcpy(p.name, "Josef");', 6, "inside strcpy: `p.name` is too small: the bytes needed are 6,"),
        (POINT, 'P p[2];\nsscanf("Jana", "%s", p[1].name);', 6, "inside sscanf: `p[1].name` is too small"),
        ("char s[3][4];", 'strcpy(s[1], "ab");\nstrcat(s[1], "cd");', 6, "inside strcat: `s[1]` is too small"),
        ("char s[3][4];", 'sprintf(s[0], "%d", 1000);', 5, "inside sprintf: `s[0]` is too small"),
        (
            "",
            "int *p = malloc(3);\np[0] = 1;",
            6,
            "the memory allocated on line 5 is too small: the bytes needed are 4,",
        ),
        (POINT, "P *p = malloc(sizeof p);\np->y = 1;", 6, "the memory allocated on line 5 is too small"),
        ("", 'char s[2] = "ab";\nprintf("%s", s);', 6, "inside printf: `s` has no '\\0' to end its text"),
        ("", "char s[9]; s[0] = 'a';\nputs(s);", 6, "inside puts: `s` has no '\\0' to end its text"),
        ("", 'char s[9];\nstrcat(s, "a");', 6, "inside strcat: `s` is read, but was never given a value"),
        ("", 'printf("%s", 7);', 5, "inside printf: a number was given where a pointer belongs"),
        ("", 'printf("%d %d", 7);', 5, "inside printf: there are too few arguments"),
        ("", 'char *s = "abc";\ns[0] = 0;', 6, "a text in quotes cannot be changed"),
        (POINT, "P *p = NULL;\np->y = 1;", 6, "the program used a null pointer"),
        ("", "void (*f)(void) = 0;\nf();", 6, "the program used a null pointer"),
        ("", "int zero = 0;\nzero = 1 % zero;", 6, "the program divided by zero"),
        ("", "int count;\ncount++;", 6, "`count` is read, but was never given a value"),
        ("", "for (int i = 0; i < 2; i++) {\nint n; if (!i) n = 1;\ni += n - 1; }", 7, "`n` is read, but was never"),
        (POINT, "P p, q; p.x = 1; q = p;\nq.y += q.x;", 6, "`q.y` is read, but was never given a value"),
        ("", "int a[3]; a[0] = 1;\nfor (int i = 0; i < 3; i++) a[0] += a[i];", 6, "`a[1]` is read, but was never"),
        ("", "int *p = malloc(4);\n++*p;", 6, "the memory allocated on line 5 is read, but was never given a value"),
        ("int f(int n) { if (n) return 1; }", "int n = f(0);", 3, "`f` ended without returning a value"),
        ("int f(int a, int b) { return a + b; }", "((int (*)())f)(1);", 5, "`f` was called with too few arguments"),
        ("void f(void) { f(); }", "f();", 3, "the stack is full"),
        ("", "char huge[100000000];", 4, "the stack is full"),
        (
            "void f(void) { for (int i = 0; i < 9; i++) {} }",
            "char a[99999]; for (int i = 0; i < 9; i++)\nwhile (i < 5) {\nf(); memset(a, 0, 999); }",
            6,
            "this loop never ends",
        ),
    ],
)
def test_a_mistake_has_its_line_and_its_cause(above: str, body: str, line: int, message: str) -> None:
    found = boxed(lines_of(body, above))[1]
    assert (found["line"], found["message"][: len(message)]) == (line, message)


@pytest.mark.parametrize(
    "above, body, printed",
    [
        ("", "int a[3] = {1, 2, 3}, n = 3, s = 0; for (int *p = a; p != &a[n]; p++) s += *p; SHOW(s);", "6"),
        ("double g = 2;", "float z = 0; if (z) SHOW(9); if (g) SHOW(1); for (; g; g--) SHOW(z ? 8 : z || 0);", "100"),
        ("int g[2][2];", "int n = 2; SHOW(g[n] - g[0]); SHOW(&g[2][0] - &g[0][0]);", "44"),
        ("", "int a[2] = {4, 5}, *from_one = a - 1; SHOW(from_one[2]);", "5"),
        ("", "int a[2] = {4, 5}; SHOW(*(int *)((long)a + 4));", "5"),
        ("", "struct { int n; char s[1]; } *p = malloc(20); p->s[9] = 7; SHOW(p->s[9]);", "7"),
        ("", 'union { char a[2], b[9]; } u; strcpy(u.b, "Karel"); SHOW(strlen(u.b));', "5"),
        (POINT, 'P p; strcpy(p.name, "abc"); strncpy(p.name, "wxyz!", 4); SHOW(p.name[3]);', "122"),
        ("", "struct { unsigned a : 3, b : 5; } s; s.b = 9; SHOW(s.b);", "9"),
        ("", "int a[3], b[3]; a[0] = 2; for (int i = 0; i < 3; i++) b[i] = a[i]; SHOW(b[0]);", "2"),
        (
            POINT,
            "P p, q = {0}; p.x = 3; char *a = (char *)&p, *b = (char *)&q;"
            "for (int i = 0; i < sizeof p; i++) { char t = a[i]; a[i] = b[i]; b[i] = t; } SHOW(q.x);",
            "3",
        ),
        ("int f(int n) { if (n) return f(n - 1); }", "f(2); (void)f(0); for (f(0); 0;) {} SHOW(1);", "1"),
        ("", "int n = 2, k = 0; again:; int v[n * 1000]; v[0] = k; if (++k < 99999) goto again; SHOW(v[0]);", "99998"),
        ("", 'printf("%#.3G %#g", 999.6, 0.5);', "1.00E+03 0.500000"),
        ("", 'char s[2] = "ab"; printf("%.2s", s); SHOW((char)200);', "ab-56"),
        ("", 'SHOW(rand()); printf(" %ld %s", (long)time(0), __DATE__);', "1804289383 946684800 Jan  1 2000"),
        ("", "clock_t start = clock(); while (clock() - start < CLOCKS_PER_SEC) {} SHOW(sizeof(long));", "8"),
        ("", 'printf("%a %g %5.1e %f", 0.1, pow(10, 15), exp(1), sqrt(-1));', "0x1.999999999999ap-4 1e+15 2.7e+00 nan"),
    ],
)
def test_a_right_program_is_not_accused(above: str, body: str, printed: str) -> None:
    out, found = boxed(lines_of(body, '#define SHOW(n) printf("%d", (int)(n))\n' + above))
    assert (found["message"], out) == ("the program ran to its end", printed)


@pytest.mark.parametrize(
    "name, printed",
    {
        "array-parameter": "6",
        "doubling": "31",
        "isnan": "0 1",
        "long-double": "7 0 8 0.75 0.5 0 -2",
        "old-style-float": "1.5",
        "own-memset": "0 0",
        "returned-struct": "total=100 n=5",
    }.items(),
)
def test_what_libtcc_once_got_wrong(name: str, printed: str) -> None:
    assert " ".join(boxed(FAULTS / f"{name}.c")[0].split()) == printed


@pytest.mark.parametrize(
    "name, level, line, words",
    [
        ("overrun", "an-array", 8, "index 3 is outside `marks`, which has 3"),
        ("format", "counting", 16, "inside printf"),
        ("ask", "counting", 8, "the program read from the keyboard, but a check has none"),
    ],
)
def test_a_check_says_so_too(name: str, level: str, line: int, words: str) -> None:
    results = karelc(FAULTS / f"{name}.c", f"c/{level}", "--json").json["results"]
    first = next(result for result in results if result["outcome"] == "crashed")
    assert first["line"] == line and words in first["message"]


def test_a_check_that_passes_says_that_it_has_no_keyboard() -> None:
    right = (ROOT / "examples/course/c/counting/solution.c").read_text()
    asking = "#include <stdio.h>\n#define karel_main solve\n" + right
    asking += "#undef karel_main\nvoid karel_main(void) { getchar(); solve(); }\n"
    done = must(KARELC, write("prog.c", asking), "c/counting")
    assert f"prog.c:{len(asking.splitlines())}:25: warning: a check has no keyboard" in done.err
    assert must(KARELC, write("prog.c", right), "c/counting").err == ""


@pytest.mark.parametrize(
    "above",
    [
        '#include "../secret.h"',
        '#include "{folder}/secret.h"',
        '#include "notes.txt"',
        '#define NAME "../secret.h"\n#include NAME',
        'asm(".incbin \\"secret.h\\"");',
        '#pragma comment(option, "-I{folder}")\n#include <secret.h>',
        '#pragma comment(option, "@secret.h")',
        '#pragma comment(lib, "c")\nint system(char *); int (*use)(char *) = system;',
        "char *getenv(char *); void *use = getenv;",
    ],
)
def test_a_compilation_reaches_no_other_file(above: str) -> None:
    for name in ("secret.h", "own/notes.txt"):
        write(name, "#warning hidden words\n")
    source = write("own/prog.c", program("", above.replace("{folder}", Path.cwd().as_posix())))
    done = karelc(source, "c/counting")
    assert done.status == 2 and "hidden words" not in done.out + done.err


def test_it_has_its_own_headers_and_a_crash_there_is_on_the_line_that_called() -> None:
    write("lib/half.h", '#include "zero.h"\nstatic int half(int n) { return n / zero; }\n')
    write("lib/zero.h", "int zero;\n")
    found = boxed(lines_of("\nhalf(1);", '#include "lib/half.h"'))[1]
    assert (found["line"], found["message"]) == (6, "the program divided by zero")


def test_each_pupil_has_only_her_own_headers() -> None:
    for pupil in ("Ann", "Bob"):
        write(f"class/{pupil}/a.c", program("GO;", '#include "go.h"'))
    write("class/Ann/go.h", "#define GO karel_step()\n"), write("step/a.txt", ">.\ngoal:\n.>\n")
    assert [row["passed"] == 1 for row in karelc("grade", "step", "class", "--json").json] == [True, False]


def test_a_text_that_crashes_the_compiler_costs_only_its_own_marks() -> None:
    write("class/Ann.c", program("int n = " + "(" * 400000 + "1;")), write("class/Bob.c", program("karel_step();"))
    write("step/a.txt", ">.\ngoal:\n.>\n")
    assert "could not get to the end" in karelc("class/Ann.c", "step").err
    assert karelc("grade", "step", "class", "--json").json[1]["passed"] == 1


@linux_only("only Linux shows what a process has given up")
def test_the_compiler_gives_up_its_rights_before_it_reads() -> None:
    ours, theirs = socket.socketpair()
    command = [str(KARELC), "--box-compiler", str(theirs.fileno())]
    with theirs, subprocess.Popen(command, pass_fds=[theirs.fileno()]) as process, ours:
        about = Path(f"/proc/{process.pid}")
        wait_until(lambda: "NoNewPrivs:\t1\nSeccomp:\t2" in (about / "status").read_text())
        filters = [
            re.findall(r"Seccomp_filters.*", (each / "status").read_text()) for each in (about, Path("/proc/self"))
        ]
        assert filters[0] != filters[1] and re.search(r"Max file size +0 +0", (about / "limits").read_text())


def test_c_that_was_written_optimised_runs_as_counted_c() -> None:
    must(KARELC, write("prog.karel", "OPAKUJ 8\nVLEVO-VBOK\nKONEC\n"), "-O", "-o", "prog.c")
    assert boxed("prog.c")[1]["steps"] == karelc("prog.karel", "--json").json["steps"]


def test_every_function_of_the_headers_is_there() -> None:
    names = re.findall(r"ROW\([\w *]+, (\w+), \(", (ROOT / "compiler/emit/c_library.h").read_text())
    above = f"#include <ctype.h>\nvoid *all[] = {{{', '.join(names)}}};"
    assert len(names) > 100 and boxed(lines_of("", above))[1]["outcome"] == "finished"


def printed_natively(source: Path) -> str:
    write("main.c", "void karel_main(void);\nint main(void) { karel_main(); }\n")
    must("gcc", "-w", "-fwrapv", "-fsigned-char", f"-I{ROOT / 'include'}", source, "main.c", "-lm", "-o", "native")
    return must("./native").out


@linux_only("the box does what gcc and glibc do on Linux")
@pytest.mark.parametrize("seed", range(2 * BATCHES))
def test_made_up_programs_print_what_they_do_with_gcc(seed: int) -> None:
    source = write("prog.c", beginners_program(seed, 25))
    out, found = boxed(source)
    assert found["message"] == "the program ran to its end" and len(out) > 5000
    assert out.split("\n") == printed_natively(source).split("\n")


@linux_only("the box does what gcc and glibc do on Linux")
def test_maths_is_within_a_few_bits_of_the_c_library() -> None:
    calls = [f"{name}(x)" for name in "sin cos tan asin acos atan exp log log2 log10 cbrt".split()]
    calls += [f"{name}(x, y)" for name in "pow atan2 hypot fmod".split()]
    body = """double edges[] = {0, -0.0, 1, -1, 2, -3, 0.5, 10, 1000, 1e-310, 1e12, -745, 709.7, INFINITY, -INFINITY, NAN};
    for (int i = 0; i < 1000; i++) {
        double x = i < 256 ? edges[i / 16] : (rand() % 20001 - 5000) / 7e3 * (i % 3 ? 1 : 50);
        double y = i < 256 ? edges[i % 16] : (rand() % 2001 - 1000) / 70.0;
    """
    source = lines_of(body + "".join(f'printf("%.17g\\n", {call});' for call in calls) + "}")
    ours, theirs = ([float(line) for line in out.split()] for out in (boxed(source)[0], printed_natively(source)))
    assert len(ours) == 15000 and ours == pytest.approx(theirs, rel=1e-15, abs=1e-323, nan_ok=True)
    assert sum(repr(a) == repr(b) for a, b in zip(ours, theirs)) > 14000


@pytest.mark.parametrize("batch", range(BATCHES))
def test_the_c_of_random_robot_programs_does_what_they_do(batch: int) -> None:
    compared = 0
    for seed in range(25 * batch, 25 * (batch + 1)):
        trial = prepare(seed)
        steps, depth = (limit.split("=")[1] for limit in trial.limits[2:])
        direct = karelc("prog.txt", trial.language, *trial.limits).json
        if direct["outcome"] in ("endless", "error"):
            continue
        must(KARELC, "prog.txt", "world.txt", trial.language, "--counted", "-o", "prog.c", "--force")
        found = boxed("prog.c", steps, depth)[1]
        keys = ("outcome", "steps", "actions", "robot", "grid")
        assert [found[key] for key in keys] == [direct[key] for key in keys], seed
        compared += 1
    assert compared > 10


def test_a_robot_loop_without_end_is_explained_with_no_word_of_the_command_line() -> None:
    found = boxed(lines_of("for (;;)\nkarel_turn_left();"))[1]
    assert (found["line"], found["message"]) == (6, "the run takes too many steps: does a loop never end?")
