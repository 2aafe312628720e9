"""Every single edit to a right program is repaired by one, through karelc grade. SLIPS=40 tries more."""

import os
import random
import re
import shutil
from pathlib import Path

import pytest
from harness import KARELC, Json, karelc, must, write
from slips import Answer, Lines, long_karel, long_robotin, right_answers, slips, spoil

SLIPS = int(os.environ.get("SLIPS", 2))  # of each kind, to each answer
LEVELS = sorted({answer.level for answer in right_answers()})


def dressed(answer: Answer, lines: Lines, chance: random.Random) -> str:
    """In one of the ways in which pupils write, with numbered comments."""
    case = chance.choice([str.upper, str.lower, str.capitalize])
    line_end = chance.choice(["\n", "\r\n"])
    if answer.ending == "karel":
        gaps = ["\n", "\n", "\n  ", "\n\t", "\n\n", " ; note{}\n", "\n# note{}\n"]
    else:
        gaps = [" ", " ", ", ", ",", ".\n", "\n  ", " (note{}) ", "\n(note{})\n"]
    text = "".join(case(line) + chance.choice(gaps).format(number) for number, line in enumerate(lines))
    return chance.choice([text, text.rstrip()]).replace("\n", line_end)


def graded(level: str, ending: str, texts: list[str]) -> list[tuple[str, Json]]:
    """Those that are wrong, each with its repair."""
    folder = Path("class")
    shutil.rmtree(folder, ignore_errors=True)
    files = {write(folder / f"p{number}.{ending}", text).name: text for number, text in enumerate(texts)}
    rows = karelc("grade", level, folder, "--json", "--worlds=200").json
    assert len(rows) == len(texts)
    assert all(row["graded"] for row in rows)
    wrong = [row for row in rows if row["passed"] < row["total"] or row["unmet"]]
    return [(files[Path(row["program"]).name], row["repair"]) for row in wrong]


def assert_each_slip_is_one_edit(answers: list[Answer], chance: random.Random) -> None:
    texts = [
        dressed(answer, lines, chance)
        for answer in answers
        for spoilt in slips(answer, answer.lines).values()
        for lines in chance.sample(spoilt, min(SLIPS, len(spoilt)))
    ]
    wrong = graded(answers[0].level, answers[0].ending, texts)
    assert wrong and wrong == graded(answers[0].level, answers[0].ending, texts)
    for text, repair in wrong:
        assert repair and repair["edits"] == 1, text
        assert sorted(re.findall(r"note\d+", repair["program"])) == sorted(re.findall(r"note\d+", text))
        assert "\r" not in text or "\n" not in repair["program"].replace("\r\n", "")


@pytest.mark.parametrize("level", LEVELS)
def test_one_edit_to_a_right_answer_is_undone_by_one(level: str) -> None:
    assert_each_slip_is_one_edit([answer for answer in right_answers() if answer.level == level], random.Random(level))


def test_so_is_one_to_sixty_statements() -> None:
    chance = random.Random(1)
    for make in (long_karel, long_robotin):
        assert_each_slip_is_one_edit([make(Path(make.__name__), 60, chance)], chance)


def test_most_pairs_of_edits_are_undone_and_every_repair_is_right() -> None:
    chance = random.Random(2)
    repairs = []
    for answer in chance.sample(list(right_answers()), 12):
        wrong = graded(answer.level, answer.ending, [answer.text(spoil(answer, 2, chance)) for _ in range(5)])
        mended = [repair["program"] for _, repair in wrong if repair]
        assert graded(answer.level, answer.ending, [answer.text(answer.lines), *mended]) == []
        repairs += [repair for _, repair in wrong]
    assert sum(bool(repair) and repair["edits"] <= 2 for repair in repairs) >= 0.8 * len(repairs) > 0


def test_a_new_line_may_move_together_with_the_first() -> None:
    [row] = karelc("grade", "three-steps", write("a.karel", "KROK\nPRIKAZ POMALU\nKONEC\n"), "--json").json
    assert row["graded"] and row["results"][0]["outcome"] == "error"


def test_a_class_in_three_tongues_is_graded_alike_and_repaired_in_its_own_words() -> None:
    write("wall/a.txt", ">...\n")
    must(KARELC, "grade", "wall", "--make-goals", write("right.karel", "REPEAT 3\nSTEP\nEND\nPUT\n"))
    write("class/cs.karel", "DOKUD NENÍ ZEĎ\n  KROK\nKONEC\n")
    write("class/en.karel", "while not wall\n  step\nend\n")
    write("class/es.txt", "MIENTRAS NO PARED\n  AVANZA\nFIN\n")
    rows = karelc("grade", "wall", "class", "--json").json
    assert [row["repair"]["program"].split()[-1] for row in rows] == ["POLOŽ", "put", "PON"]
    assert [len(row["same_as"]) for row in rows] == [2, 2, 2]
