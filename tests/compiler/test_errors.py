"""What users are told. Each program in errors/ has the text that it gets beside it, and perhaps a world."""

import os
import pty
import re
import subprocess
from pathlib import Path

import pytest
from harness import KARELC, ROOT, SANITIZED, karelc, matches_golden, result, run, runnable, write

FOLDER = ROOT / "tests/compiler/errors"


@pytest.mark.parametrize(
    "name", [p.name for p in sorted(FOLDER.iterdir()) if p.suffix in (".karel", ".robotin", ".txt")]
)
def test_message(name: str, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(FOLDER)
    program = Path(name)
    done = run(SANITIZED, program, *Path().glob(f"{program.stem}.world"), "--headless")
    matches_golden(done.err, program.with_suffix(".expected"))
    assert done.err and (done.status != 0) == (": error:" in done.err)


def test_json_has_the_place_and_the_advice() -> None:
    done = karelc(write("prog.txt", "KROK\n  ZVEDNY\n"), "--json")
    message = "Karel does not know 'ZVEDNY'; did you mean 'ZVEDNI'?"
    assert (done.status, done.json["line"], done.json["message"]) == (2, 2, message)
    assert done.json["diagnostics"] == [
        {"file": "prog.txt", "line": 2, "column": 3, "severity": "error", "message": message}
    ]


@pytest.mark.parametrize("count, cut", [(20, False), (21, True)])
def test_at_most_twenty_errors(count: int, cut: bool) -> None:
    done = karelc(write("prog.karel", "".join(f"X{i}\n" for i in range(count))))
    assert (done.err.count(": error:"), "only the first 20" in done.err) == (20, cut)


def test_unknown_names_are_reported_once_however_often_they_stand() -> None:
    for first in range(60):
        names = [f"x{number}" for number in range(first, first + 17)]
        assert run(SANITIZED, write("prog.robotin", " ".join(names + names[::-1] + names))).err.count(": error:") == 17


def test_a_long_line_is_cut_round_the_mistake() -> None:
    done = karelc(write("prog.robotin", "a " * 5000 + "vuelta " + "d " * 5000))
    excerpt, caret = done.err.split("\n")[1:3]
    assert len(excerpt) < 160 and excerpt.index("vuelta") == caret.index("^")


@pytest.mark.parametrize("no_colour, coloured", [("", True), ("1", False)])
def test_colour_on_a_terminal(no_colour: str, coloured: bool) -> None:
    screen, terminal = pty.openpty()
    environment = os.environ | {"NO_COLOR": no_colour, "TERM": "xterm"}
    subprocess.run(runnable(KARELC, write("prog.txt", "KORK\n")), stderr=terminal, env=environment)
    assert bool(re.search(rb"\033\[[\d;]*m", os.read(screen, 4096))) == coloured


@pytest.mark.parametrize(
    "loop",
    [
        "DOKUD NENI ZNACKA\nDOKUD NENI ZED\nKROK\nKONEC\nVLEVO-VBOK\nKONEC\n",
        "OPAKUJ\nKDYZ JE ZNACKA\nZVEDNI\nKONEC JINAK\nPOLOZ\nKONEC\nKDYZ JE ZED\nVLEVO-VBOK\nKONEC\nKROK\nKONEC\n",
        "OPAKUJ\nOPAKUJ 1000\nVLEVO-VBOK\nKONEC\nKONEC\n",
    ],
)
def test_a_pupils_loop_is_proved_endless_early(loop: str) -> None:
    found = result(loop, None, "--max-steps=100000")
    assert (found["outcome"], found["line"]) == ("endless", 1)


def test_a_loop_that_turns_endless_late_and_deep_is_proved() -> None:
    late = "OPAKUJ 30000000\nVLEVO-VBOK\nKONEC\nR\n"
    deep = "PRIKAZ R\nKDYZ JE ZED\nDOKUD NENI ZNACKA\nVLEVO-VBOK\nKONEC\nKONEC\nKROK\nR\nKONEC\n"
    found = result(late + deep, ("." * 1000 + "\n") * 1000)
    assert (found["outcome"], found["line"]) == ("endless", 7)


def test_a_change_far_from_the_robot_is_no_repeat() -> None:
    there_and_back = "DOKUD NENI ZED\nKROK\nKONEC\nVLEVO-VBOK\nVLEVO-VBOK\n"
    found = result(f"VLEVO-VBOK\nOPAKUJ\n{there_and_back}POLOZ\n{there_and_back}KONEC\n", "capacity: 9\n" + ".\n" * 900)
    assert found["outcome"] == "square-full"
