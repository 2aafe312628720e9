"""Times the search for a repair, through build/repair."""

import random
import statistics
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from harness import BUILD, KARELC, must, write
from slips import Answer, Lines, long_karel, long_robotin, right_answers, spoil
from timing import once

WALK = "DOKUD NENI ZED\nKROK\nKONEC\n"
HOPELESS = {
    "nothing.karel": "",
    "short.karel": "ZVEDNI\n" * 5,
    "sixty.karel": ("VLEVO-VBOK\n" + WALK + "POLOZ\n") * 15,
    "huge.karel": ("VLEVO-VBOK\n" + WALK) * 2400,
    "endless.karel": "OPAKUJ\nVLEVO-VBOK\nPOLOZ\nZVEDNI\nKONEC\n" * 4,
    "slow.karel": "OPAKUJ 2000000000\nVLEVO-VBOK\nKONEC\n" * 4,
    "deep.karel": "PRIKAZ A\nVLEVO-VBOK\nA\nA\nA\nA\nKONEC\nA\nA\nA\nA\n",
    "misspelt.karel": "KORK\nPOLZO\nKDYZ ZDE\n" * 3000,
    "unended.karel": "KDYZ JE ZED\nKROK\n" * 30,
    "deep.robotin": "f g f g\nf: a d f g i\ng: a g f d\n",
    "sixty.robotin": "a d a i " * 15,
}


def searches(level: str, paths: list[Path]) -> list[tuple[int, float]]:
    """For each that is wrong: the edits of its repair or 0, and the seconds beside the check that confirms it."""
    lines = map(str.split, must(BUILD / "repair", level, *paths).out.splitlines())
    return [(int(edits), float(search) - float(check)) for _, edits, search, check in lines]


def spoilt(name: str, answers: Iterable[Answer], edits: int, each: int) -> list[str]:
    chance = random.Random(edits)
    found = []
    for answer in answers:
        programs: list[Lines] = [spoil(answer, edits, chance) for _ in range(each)]
        paths = [write(f"{number}.{answer.ending}", answer.text(lines)) for number, lines in enumerate(programs)]
        found += searches(answer.level, paths)
    seconds = [seconds for _, seconds in found]
    repaired = sum(0 < made <= edits for made, _ in found)
    figures = (statistics.median(seconds), statistics.mean(seconds), max(seconds))
    return [name, f"{repaired} of {len(found)}", *(f"{1000 * figure:.1f} ms" for figure in figures)]


def hopeless() -> list[str]:
    seconds = []
    for name, text in HOPELESS.items():
        for level in ("05-carpet", "09-hurdles", "10-maze") if name.endswith("karel") else ("13-el-peine",):
            seconds += [seconds for _, seconds in searches(level, [write(name, text)])]
    figures = (statistics.median(seconds), statistics.mean(seconds), max(seconds))
    return ["programs far from right", str(len(seconds)), *(f"{1000 * figure:.0f} ms" for figure in figures)]


def one_class(name: str, level: str, wrong: Callable[[Answer], str]) -> list[str]:
    answers = [answer for answer in right_answers() if answer.level == level]
    for number in range(300):
        answer = answers[number // 2 % len(answers)]
        write(f"class/{number}.karel", wrong(answer) if number % 2 else answer.text(answer.lines))
    return [f"300 pupils, {name}", f"{once([KARELC, 'grade', level, 'class', '--json']).cpu:.1f} s CPU"]


def rows() -> Iterator[list[str]]:
    chance = random.Random(1)
    long = [
        make(Path(f"{make.__name__}{number}"), 60, chance) for make in (long_karel, long_robotin) for number in range(4)
    ]
    yield ["", "repaired", "median", "mean", "slowest"]
    yield spoilt("one edit to the course's answers", right_answers(), 1, 50)
    yield spoilt("one edit to 60 statements", long, 1, 100)
    yield spoilt("two edits to the course's answers", right_answers(), 2, 15)
    yield hopeless()
    yield one_class("half with two edits", "09-hurdles", lambda answer: answer.text(spoil(answer, 2, chance)))

    def scribble(answer: Answer) -> str:
        return answer.text(chance.choices(["KROK", "POLOZ", "ZVEDNI", "VLEVO-VBOK"], k=chance.randrange(5, 20)))

    yield one_class("half with no repair", "09-hurdles", scribble)
    yield one_class("the same, with a requirement", "there-and-back", scribble)
