"""What worked in a release keeps working, and the files that it wrote still open whole.

Each file in releases/ was made by that release, and is never changed. A line of it is either a user's file, or a
command with what it gave. Messages may be reworded and fields added, so those are not compared. A wrong program may
earn more for its repair than it did, but never less, and never all the points.
"""

import json
import re

import pytest
from desktop import Opener
from test_executables import NO_COMPILER
from harness import KARELC, ROOT, Json, karelc, needs_c_compiler, write

RELEASES = {
    path.stem: [json.loads(line) for line in path.read_text().splitlines()]
    for path in sorted((ROOT / "tests/project/releases").glob("*.jsonl"))
}
SUBJECTS = sorted({(name, line["subject"]) for name, lines in RELEASES.items() for line in lines if "run" in line})


def cut_to(shape: Json, found: Json) -> Json:
    """Without the fields that the shape lacks, and without the points that a repair adds."""
    if isinstance(shape, dict) and isinstance(found, dict):
        cut = {key: cut_to(shape[key], found[key]) for key in shape.keys() & found.keys()}
        if found.get("repair") and "points" in shape and shape["points"] <= found["points"] < found["max_points"]:
            cut["points"] = shape["points"]
        return cut
    if isinstance(shape, list) and isinstance(found, list) and len(shape) == len(found):
        return [cut_to(*pair) for pair in zip(shape, found)]
    return found


def test_the_first_release_is_among_them() -> None:
    assert ("0.1.0", "generated C") in SUBJECTS


@needs_c_compiler
@pytest.mark.parametrize("release, subject", SUBJECTS)
def test_the_results_of_a_release(release: str, subject: str) -> None:
    check_results(release, subject)


@pytest.mark.parametrize("release, subject", [each for each in SUBJECTS if each[1].endswith((" C", "examples"))])
def test_its_c_runs_without_a_compiler(release: str, subject: str) -> None:
    check_results(release, subject, **NO_COMPILER)


def test_a_pupil_finds_her_stars_and_her_program(open_window: Opener) -> None:
    write_files("0.2.0")
    window = open_window(KARELC)
    window.press("Jana")
    window.zone("go on")
    names = [zone.name for zone in window.zones()]
    window.keys(*["Tab"] * names.index("karel/05-carpet"))  # The map follows the focus.
    window.zone("karel/05-carpet", "★3")
    window.press("karel/05-carpet")
    window.keys("F8")
    window.zone("Next level")


def write_files(release: str) -> None:
    for line in RELEASES[release]:
        if "file" in line:
            write(line["file"], line["text"].encode(line.get("encoding", "utf-8")))


def check_results(release: str, subject: str, **environment: str) -> None:
    write_files(release)
    for line in RELEASES[release]:
        if line.get("subject") == subject:
            done = karelc(*line["run"].split(), stdin=b"", **environment)
            found = cut_to(line["json"], done.json) if "json" in line else done.out
            assert (done.status, found) == (line["status"], line.get("json", line.get("out"))), line["run"] + done.err


@needs_c_compiler
def test_optimised_c_outlives_its_engine() -> None:
    text = karelc(write("prog.txt", "DOKUD NENI ZED\nKROK\nKONEC\nKROK\n"), "-O", "--emit-c").out
    from_another_release = re.sub(r"#if KAREL_ENGINE == \d+\n", "#if KAREL_ENGINE == 0\nno longer C", text)
    assert from_another_release != text
    found = karelc(write("prog.c", from_another_release), "--json").json
    assert found["outcome"] == "hit-wall" and found == karelc(write("prog.c", text), "--json").json
