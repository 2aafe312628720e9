"""Inputs that are too large to keep as files."""

import random


def maze(side: int) -> str:
    """A perfect maze of side by side squares, where side is odd."""
    chance = random.Random(1)
    rows = [["X"] * side for _ in range(side)]
    rows[side - 1][0] = "."
    trail = [(0, side - 1)]
    while trail:
        x, y = trail[-1]
        ways = [
            (dx, dy)
            for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))
            if 0 <= x + 2 * dx < side and 0 <= y + 2 * dy < side and rows[y + 2 * dy][x + 2 * dx] == "X"
        ]
        if not ways:
            trail.pop()
            continue
        dx, dy = chance.choice(ways)
        rows[y + dy][x + dx] = rows[y + 2 * dy][x + 2 * dx] = "."
        trail.append((x + 2 * dx, y + 2 * dy))
    return "".join("".join(row) + "\n" for row in rows)


def long_program(lines: int) -> str:
    """Procedures with loops and branches, each called once from the main program."""
    body = (
        "DOKUD NENI ZED\nKROK\nKDYZ JE ZNACKA\nZVEDNI\nKONEC JINAK\nPOLOZ\nKONEC\nKONEC\n"
        "OPAKUJ 3\nVLEVO-VBOK\nKDYZ NENI ZED\nKROK\nKONEC\nKONEC\nKDYZ JE SEVER\nVLEVO-VBOK\nKONEC\n"
    )
    count = lines // (body.count("\n") + 3)
    return "".join(f"PRIKAZ P{i}\n{body}KONEC\nP{i}\n" for i in range(count))
