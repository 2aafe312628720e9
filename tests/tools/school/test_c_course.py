"""The levels in C, and how a check and grade run C."""

import random
import re
from collections import deque
from pathlib import Path

import pytest
from test_c_by_hand import program
from test_course import COURSE, listed, name, taught_until
from test_executables import bare
from harness import C_COMPILERS, ROOT, STRICT, Json, karelc, must, needs_c_compiler, write

LEVELS = listed("c")


def check(source: str, exercise: str | Path, *options: str) -> Json:
    return bare(write("prog.c", source), exercise, "--json", *options).json


def failures(found: Json) -> list[Json]:
    return [result for result in found["results"] if result["outcome"] not in ("finished", "stopped")]


def test_starting_texts_differ_only_in_their_comments() -> None:
    for level in LEVELS:
        starts = [(level / f"start{ending}.c").read_text() for ending in ("", "-cs", "-es")]
        assert len(set(starts)) == 3 and len({re.sub(r"/\*.*?\*/", "", text) for text in starts}) == 1


@pytest.mark.parametrize("level", LEVELS, ids=name)
def test_answers_get_what_they_deserve(level: Path) -> None:
    """A wrong answer fails in a world on show, a hidden mistake only in a pattern, and an unmet one on a requirement."""
    must(C_COMPILERS[0], *STRICT, "-c", level / "solution.c")
    answers = answers_to(level)
    kinds = {kind for kind, _ in answers[-2:] + answers[2:]}
    assert "wrong" in kinds and ("hidden" in kinds) == any(level.glob("*.pattern"))
    for kind, text in answers:
        found = check(text, f"c/{level.name}")
        failed = failures(found)
        assert found["diagnostics"] == [] and "error" not in [result["outcome"] for result in failed], text
        assert any(result["world"].endswith(".txt") for result in failed) == (kind == "wrong"), text
        assert bool(failed) == (kind in ("wrong", "hidden")) and (
            bool(failed) or bool(found["unmet"]) == (kind == "unmet")
        ), text


def test_each_solution_keeps_to_the_cards_taught_so_far() -> None:
    for level in LEVELS:
        used = re.findall(r"\b(karel_(?!main)\w+|if|else|while|for)\b", (level / "solution.c").read_text())
        assert set(used) <= taught_until(level), level


def test_each_missing_piece_is_asked_for_by_name() -> None:
    text = (COURSE / "c/missing-pieces/start.c").read_text()
    mends = {";": ("step()\n", "step();\n"), "()": ("step;", "step();"), "}": ("put_mark();\n", "put_mark();\n}\n")}
    for piece in mends:
        broken = text
        for other, (old, new) in mends.items():
            broken = broken if other == piece else broken.replace(old, new)
        assert piece in str(check(broken, "c/missing-pieces")["diagnostics"][0])
        assert not failures(check(broken.replace(*mends[piece]), "c/missing-pieces"))


@pytest.mark.parametrize("example", sorted((COURSE / "c/chapters").iterdir()), ids=name)
def test_each_chapters_example_meets_its_goal(example: Path) -> None:
    found = check((example / "start.c").read_text(), example)
    assert found["passed"] == 1 and found["diagnostics"] == []


def answers_to(level: Path) -> list[tuple[str, str]]:
    """The kind and the text of each."""
    solution = (level / "solution.c").read_text()
    is_broken = level.name == "missing-pieces"
    answers = [("right", solution)] + [("wrong", (level / "start-cs.c").read_text())] * (not is_broken)
    for kind, changes in re.findall(r"^; (\w+): .*\n([^\n]+(?:\n.+)*)", changes_of(level), re.MULTILINE):
        text = solution
        for old, new in re.findall(r"^- (.*)\n\+ ?(.*)", changes, re.MULTILINE):
            assert old in text
            text = text.replace(old, new.replace("\\n", "\n"))
        answers.append((kind, text))
    return answers


def changes_of(level: Path) -> str:
    return (ROOT / "tests/tools/school/answers" / f"{level.name}.changes").read_text()


def steps_to_the_mark(rows: list[str]) -> int | None:
    reached = {(0, len(rows) - 1): 0}
    waiting = deque(reached)
    while waiting:
        x, y = waiting.popleft()
        if rows[y][x] == "1":
            return reached[x, y]
        for a, b in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if 0 <= b < len(rows) and 0 <= a < len(rows[0]) and rows[b][a] != "X" and (a, b) not in reached:
                reached[a, b] = reached[x, y] + 1
                waiting.append((a, b))
    return None


def test_the_way_that_the_last_level_asks_for_is_the_shortest() -> None:
    chance = random.Random(1)
    lengths = []
    for _ in range(25):
        squares = [[chance.choice("...X") for _ in range(14)] for _ in range(14)]
        squares[chance.randrange(13)][chance.randrange(14)], squares[-1][0] = "1", ">"
        rows = ["".join(row) for row in squares]
        grid = bare(LEVELS[-1] / "solution.c", write("world.txt", "\n".join(rows)), "--json").json["grid"]
        lengths.append(steps_to_the_mark(rows))
        assert "".join(grid).count("1") == 1 + (lengths[-1] or 0)
    assert None in lengths and max(length or 0 for length in lengths) > 20


def exercise() -> str:
    """Take one step, in either of two worlds."""
    for world, squares in (("a", ">."), ("b", ">1")):
        write(f"step/{world}.txt", squares), write(f"step/{world}.goal.txt", "robot: 2,1\n.?\n")
    return "step"


@pytest.mark.parametrize(
    "body, outcome, words",
    [
        ("static int runs, first = 1; if (!runs++ && first--) karel_step();", "finished", ""),
        ("static int seen; seen += rand() == (srand(1), rand()); if (seen) karel_step();", "finished", ""),
        ("static int a[2]; if (!a[9]++ && !a[-9]++) karel_step();", "crashed", "index 9 is outside `a`"),
        ("malloc(200 << 20); karel_step();", "finished", ""),
        ('int n; printf("noise"); fputs("more", stderr); if (scanf("%d", &n) == EOF) karel_step();', "finished", ""),
        ("karel_step(); exit(0);", "stopped", ""),
        ("karel_step(); exit(3);", "crashed", "exit()"),
        ("karel_step(); abort();", "crashed", "aborted"),
        ("karel_step(); char *p = malloc(1); free(p); free(p);", "crashed", "already freed"),
        ("karel_step(); for (;;) malloc(1000);", "crashed", "too much memory"),
        ("*(int *)0 = 1;", "crashed", "null pointer"),
        ("karel_main();", "too-deep", "stack is full"),
        ("karel_step(); for (;;) {}", "step-limit", "too long"),
        ("for (;;) karel_turn_left();", "step-limit", "steps"),
    ],
)
def test_each_world_starts_afresh_and_nothing_brings_the_check_down(body: str, outcome: str, words: str) -> None:
    done = bare(write("prog.c", program(body, "#include <stdlib.h>")), exercise(), "--json")
    assert [result["outcome"] for result in done.json["results"]] == [outcome] * 2
    assert "a check has no keyboard" in done.err if "scanf" in body else done.err == ""
    assert all(words in result["message"] and result["line"] in (5, None) for result in done.json["results"])


def test_huge_arrays_are_refused() -> None:
    assert "too large" in check(program("", "char a[300000000];"), exercise())["diagnostics"][0]["message"]


@needs_c_compiler
def test_a_check_has_the_same_messages_with_a_compiler_as_without() -> None:
    arguments = write("prog.c", program("karel_stpe();\nint n = ;\nkarel_step;")), exercise(), "--json"
    found = karelc(*arguments).json["diagnostics"]
    assert found == bare(*arguments).json["diagnostics"] and found[0]["line"] == 5


@pytest.mark.parametrize(
    "above, body, unmet",
    [
        ("", "karel_step(); /* while if */", 4),
        ("void f(void) { karel_step(); }", "for (int i = 0; i < 1; i++) f();", 2),
        ("void f(int n) { if (n) f(n - 1); else karel_step(); }", "f(3);", 1),
    ],
)
def test_what_must_be_used(above: str, body: str, unmet: int) -> None:
    write("step/exercise.ini", "must-use: loop, procedure, recursion, condition\nmax-memory: 1\n")
    found = check(program(body, above), exercise())
    assert (found["passed"], len(found["unmet"])) == (2, unmet)


def test_a_level_in_c_takes_no_karel() -> None:
    found = karelc(write("prog.karel", "KROK\n"), "c/counting", "--json").json
    assert all("for a program in C" in result["message"] for result in found["results"])


def test_grade_lets_c_open_files_only_if_it_is_trusted() -> None:
    telltale = 'fclose(fopen("ran", "w")); karel_step();'
    write("step/exercise.ini", "language: c\n"), write("step/any.pattern", "a: 0-2\n>a\n")
    write("step/solution.c", program('fopen("ran", "w"); karel_step();'))
    write("class/ann.c", program(telltale, "/* Šárka */").encode("cp1250")), write(
        "class/bob.c", program("for (;;) {}")
    )
    ann, bob = karelc("grade", exercise(), "class", "--json").json
    assert "fopen failed, because" in ann["results"][0]["message"] and not Path("ran").exists()
    assert karelc(write("own.c", program("karel_step();")), "step", "--headless").status == 0
    assert not Path("ran").exists()
    ann, bob = karelc("grade", "step", "class", "--json", "--trust-c").json
    assert (ann["passed"], bob["passed"], bob["results"][0]["outcome"]) == (3, 0, "step-limit") and Path("ran").exists()
