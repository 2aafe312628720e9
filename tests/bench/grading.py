"""Classes for the benchmarks: variations on the answers to a level, as Moodle exports them."""

import random
import re
from pathlib import Path

from classes import moodle, zipped
from harness import ROOT, write
from slips import right_answers, spoil


def class_for(level: str, pupils: int = 300) -> Path:
    """Half are right. The others are the level's near misses, or right answers after one, two or four random edits."""
    others = re.split(r"(?m)^(?=; \w+:)", (ROOT / f"tests/tools/school/answers/{level}.karel").read_text())[1:]
    near_misses = [text for text in others if not text.startswith("; right")]
    answers = [answer for answer in right_answers() if answer.level == level]
    chance = random.Random(1)
    files = {}
    for number in range(pupils):
        answer = chance.choice(answers)
        edits = (0, 0, 0, 0, 1, 2, 4, None)[number % 8]
        text = chance.choice(near_misses) if edits is None else answer.text(spoil(answer, edits, chance))
        files[moodle(f"Pupil {number}", number)] = text
    return write("class.zip", zipped(files))
