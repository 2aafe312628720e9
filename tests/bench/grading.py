"""Classes of 300 for the benchmarks: variations on the answers to a level, as Moodle exports them."""

import random
import re
from pathlib import Path

from classes import moodle, zipped
from harness import EXAMPLES, ROOT, write


def class_for(level: str) -> Path:
    """A third of the answers have a line added, so that few of the wrong ones fail alike."""
    answers = re.split(r"(?m)^(?=; \w+:)", (ROOT / f"tests/tools/school/answers/{level}.karel").read_text())[1:]
    answers += [(EXAMPLES / f"course/karel/{level}/solution.karel").read_text()] * len(answers)
    chance = random.Random(1)
    files = {}
    for number in range(300):
        lines = chance.choice(answers).split("\n")
        lines[chance.randrange(len(lines))] += chance.choice(["\nVLEVO-VBOK", "\nPOLOZ", "\nKROK", *[""] * 6])
        files[moodle(f"Pupil {number}", number)] = "\n".join(lines)
    return write("class.zip", zipped(files))
