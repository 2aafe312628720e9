"""The time that the window takes to draw."""

from collections.abc import Iterator

import inputs
from harness import BUILD, EXAMPLES, must, write


def rows() -> Iterator[tuple[str, str, str]]:
    maze = EXAMPLES / "maze.karel"
    large = write("large.txt", inputs.maze(999))
    for name, program, world, keys in (
        ("large squares, with the C", EXAMPLES / "stairs.karel", EXAMPLES / "stairs.txt", "c"),
        ("lights", EXAMPLES / "espiral.robotin", EXAMPLES / "espiral.txt", ""),
        ("60 by 40 squares of marks", maze, write("marks.txt", ("12345" * 12 + "\n") * 40), ""),
        ("999×999, following the robot", maze, large, ""),
        ("999×999, whole", maze, large, "f"),
        ("under the help", maze, EXAMPLES / "maze.txt", "h"),
    ):
        frame, layout = map(float, must(BUILD / "frame", program, world, keys).out.split())
        yield name, f"{1000 * frame:.1f} ms", f"{1000 * layout:.2f} ms"
