"""The page's build gives the desktop's results, though its pointers have 32 bits and its C library is another."""

import json
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

import pytest
from beginners import beginners_program
from browser import Page, browsing
from harness import BUILD, EXAMPLES, ROOT, Done, Word, karelc, write
from test_c_course import LEVELS, answers_to
from test_cases import CASES, check, prepare

COURSE = EXAMPLES / "course"
ANSWERS = ROOT / "tests/tools/school/answers"

RUN = """
const [line, given] = arguments, {c, files, lend} = karelc;
for (const [path, bytes] of Object.entries(given)) files.writeFile(path, Uint8Array.from(bytes));
return [lend(line, c.test_command), files.readFile("printed", {encoding: "utf8"})];
"""


@pytest.fixture(scope="module")
def page(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Page]:
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("page"))
        with browsing((BUILD / "wasm/commands/index.html").as_uri()) as opened:
            yield opened


def in_page(page: Page, *arguments: Word) -> Done:
    """`karelc ARGUMENTS`, with a copy of each file that they name."""
    given = {str(word): list(Path(word).read_bytes()) for word in arguments if Path(word).is_file()}
    status, printed = page.script(RUN, "\t".join(map(str, ["karelc", *arguments])), given)
    return Done(status, printed, "")


def assert_same(page: Page, *arguments: Word) -> Done:
    here, there = karelc(*arguments, "--json"), in_page(page, *arguments, "--json")
    assert (there.status, there.json) == (here.status, here.json), arguments
    return here


def test_the_cases_of_the_languages(page: Page) -> None:
    for case in CASES:
        compiling, running = prepare(case)
        check(in_page(page, *compiling, *running), case["expect"])


def test_verdicts_counterexamples_and_points_of_near_misses(page: Page) -> None:
    """A counterexample, and the count of worlds before it, depend on the order of a pattern's worlds."""
    counterexamples = 0
    for path in ANSWERS.glob("*.karel"):
        for answer in re.findall(r"; hidden: .*\n([^;]*)", path.read_text())[:1]:
            results = assert_same(page, write("answer.karel", answer), path.stem).json["results"]
            counterexamples += any(result.get("counterexample") for result in results)
    assert counterexamples >= 8


def test_a_right_program_in_every_world_of_a_pattern(page: Page) -> None:
    assert assert_same(page, shutil.copy(EXAMPLES / "maze.karel", "."), "10-maze").json["points"] == 10


@pytest.mark.parametrize("encoding", ["WINDOWS-1250", "WINDOWS-1252", "CP852", "CP850", "ISO-8859-2", "UTF-16BE"])
def test_every_letter_of_an_old_encoding(page: Page, encoding: str) -> None:
    letters = [letter for letter in bytes(range(128, 256)).decode(encoding, "ignore") if letter.isalpha()]
    program = write("old.karel", "".join(f"A{letter}\n" for letter in letters[:20] + letters[-20:]).encode(encoding))
    assert letters[0] in json.dumps(assert_same(page, program, "--encoding", encoding).json, ensure_ascii=False)


def test_the_deepest_programs_fit_the_browsers_stack(page: Page) -> None:
    for depth in (200, 5000):
        program = write("deep.karel", "KDYZ NENI ZED\n" * depth + "KROK\n" + "KONEC\n" * depth)
        assert assert_same(page, program).json["outcome"] == ("finished" if depth == 200 else "error")
    chain = "".join(f"PRIKAZ P{number}\nP{number + 1}\nKONEC\n" for number in range(5000))
    assert assert_same(page, write("chain.karel", f"{chain}PRIKAZ P5000\nKROK\nKONEC\nP0\n")).json["steps"] > 1000


# A check shows nothing that C prints, so a sum of that, and of the count of instructions, becomes a wrong index.
SUMMED = """
#include <karel.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
static char printed[999];
static unsigned sum;
static void add(int size) { for (int i = 0; i < size; i++) sum = sum * 31 + printed[i]; }
#define printf(...) add(snprintf(printed, sizeof printed, __VA_ARGS__))
#define puts(text) printf("%s", text)
#define karel_main work
WORK
#undef karel_main
void karel_main(void) { work(); printf("%ld", (long)clock()); printed[1000 + sum % 1000000007] = 0; }
"""
CONSTANTS = "-1.5, -0.0, 0.1f, 1e10, -3e9, 1e19, 1e300, 4.9e-324, 0x1.8p1, 1.0L / 3, 16777217, -9007199254740993, -1UL"
TYPES = "_Bool, char, unsigned char, short, int, unsigned, long, unsigned long, float, double, long double"
MATHS = "sin cos tan asin acos atan exp log log2 log10 cbrt sqrt round floor"


def test_c_folds_counts_and_computes_alike(page: Page) -> None:
    casts = [f"({kind})({number})" for kind in TYPES.split(", ") for number in CONSTANTS.split(", ")]
    sizes = [f"sizeof({kind})" for kind in [*TYPES.split(", "), "void *", "struct { char a; long double b; }"]]
    folded = "".join(f'printf("%a %ld", (double){each}, (long){each});\n' for each in casts + sizes)
    calls = [f"{name}(x)" for name in MATHS.split()] + [f"{name}(x, 1.7)" for name in ("pow", "atan2", "fmod")]
    printing = "".join(f'printf("%.17g %.2f", {call}, strtod(printed, 0));' for call in calls)
    computed = f"for (int i = 0; i < 40; i++) {{ double x = rand() / 1e9 - 0.5; {printing} }}"
    works = [f"void karel_main(void) {{ {body} }}" for body in (folded, computed)]
    for work in [*works, beginners_program(0, 25), beginners_program(1, 25)]:
        work = work.replace("#include <stdio.h>", "")
        found = assert_same(page, write("sum.c", SUMMED.replace("WORK", work)), "c/counting").json
        assert "is outside `printed`" in found["results"][0]["message"]


def test_wrong_c_in_every_level(page: Page) -> None:
    for level in LEVELS:
        answers = dict(reversed(answers_to(level)))  # the first of each kind
        text = answers.get("hidden") or answers["wrong"]
        results = assert_same(page, write("answer.c", text), f"c/{level.name}", "--worlds=300").json["results"]
        assert results[0]["outcome"] != "error"
