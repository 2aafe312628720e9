"""An exercise, answers to it, and classes that hand them in."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path

from harness import write

RIGHT = "DOKUD NENI ZED\nKROK\nKONEC\nPOLOZ\n"
CRASHES = "VLEVO-VBOK\nZVEDNI\n"
COUNTS = "OPAKUJ 3\nKDYZ NENI ZED\nKROK\nKONEC\nKONEC\nPOLOZ\n"


def exercise(with_pattern: bool = False) -> Path:
    files = {"long.txt": ">...\n", "long.goal.txt": "...1\n", "short.txt": ">.\n", "short.goal.txt": ".1\n"}
    if with_pattern:
        files["any.pattern"] = "repeat: column 2, 0-29 times\n>.\n"
        files["solution.karel"] = RIGHT
        files["exercise.ini"] = "title: To the wall\npar-memory: 3\npar-time: 12\n"
    return tree("wall", {name: text for name, text in files.items() if not Path("wall", name).exists()})


def moodle(pupil: str, number: int, file: str = "a.txt") -> str:
    return f"{pupil}_{number}_assignsubmission_file/{file}"


def tree(folder: str, files: Mapping[str, str | bytes]) -> Path:
    for name, content in files.items():
        write(f"{folder}/{name}", content)
    return Path(folder)


def zipped(files: Mapping[str, str | bytes]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()
