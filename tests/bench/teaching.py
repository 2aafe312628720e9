"""A pupil's own check, and typing in the teacher's screens."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

import inputs
from desktop import Window, screen
from in_studio import key_costs
from timing import best
from harness import EXAMPLES, KARELC, Word, write

COURSE = EXAMPLES / "course/karel"


def rows() -> Iterator[list[str]]:
    for number in range(500):
        write(f"many/{number}.txt", ">" + "." * number + ".\ngoal:\n." + "." * number + ">\n")
    write("wide/maze.txt", inputs.maze(999)), write("wide/maze.goal.txt", inputs.maze(999))
    commands: dict[str, list[Word]] = {
        "check a level with no pattern": [COURSE / "three-steps/solution.karel", "three-steps"],
        "check 07-tidy-up": [COURSE / "07-tidy-up/solution.karel", "07-tidy-up"],
        "check in 500 worlds on show": [COURSE / "04-to-the-wall/solution.karel", "many"],
        "the hand-out of 07-tidy-up": ["hand-out", "07-tidy-up"],
        "the hand-out of a 999×999 world": ["hand-out", "wide"],
    }
    yield ["", "CPU"]
    for name, arguments in commands.items():
        yield [name, f"{1000 * best([KARELC, *arguments], 3).cpu:.0f} ms"]

    os.environ["KARELC_HOME"] = str(Path("home").resolve())
    shutil.copytree(COURSE / "10-maze", "home/teaching/maze")
    for path in Path("home/teaching/maze").glob("*"):
        if path.suffix in (".karel", ".pattern"):
            write(path, ";\n" + path.read_text())
    yield ["a key in making 10-maze: CPU", "to a picture", "all tried"]
    with screen() as display:
        window = Window(display, KARELC)
        window.press("For teachers")
        window.press("maze")
        for step, field in (("Statement", "statement"), ("Solution", "text"), ("Patterns", "text")):
            window.press(step)
            yield [step, *key_costs(window, field, previews=False)]
        window.process.kill()
