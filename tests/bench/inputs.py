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


def subroutines(lines: int) -> str:
    """Robotín, with a subroutine on each line. Each calls two later ones, so that all run once."""
    calls = [" ".join(f"paso{j}" for j in (2 * i, 2 * i + 1) if j < lines) for i in range(1, lines)]
    return "paso1\n" + "".join(f"paso{i}: np? a d {later}\n" for i, later in enumerate(calls, 1))


def functions(lines: int) -> str:
    """C, with functions of seven lines, each called once."""
    body = "{\n    while (!karel_wall_ahead()) {\n        karel_step();\n    }\n    karel_turn_left();\n}\n"
    definitions = "".join(f"void f{i}(void)\n{body}" for i in range(lines // 8))
    calls = "".join(f"    f{i}();\n" for i in range(lines // 8))
    return f"#include <karel.h>\n{definitions}void karel_main(void)\n{{\n{calls}}}\n"


TEST_AND_MOVE = "KDYZ JE ZNACKA\nZVEDNI\nKONEC JINAK\nPOLOZ\nKONEC\nKDYZ JE ZED\nVLEVO-VBOK\nKONEC JINAK\nKROK\nKONEC\n"


def many_procedures(count: int, passes: int) -> str:
    """A loop over procedures of twelve lines, each of which tests a mark and a wall."""
    procedures = "".join(f"PRIKAZ P{i}\n{TEST_AND_MOVE}KONEC\n" for i in range(count))
    return procedures + f"OPAKUJ {passes}\n" + "".join(f"P{i}\n" for i in range(count)) + "KONEC\n"


def one_long_loop(count: int, passes: int) -> str:
    return f"OPAKUJ {passes}\n{TEST_AND_MOVE * count}KONEC\n"


def patternless(count: int, passes: int, in_procedures: bool) -> str:
    """Each stretch turns by the mark that it flips, and in a way of its own."""
    chance = random.Random(1)

    def turns() -> str:
        return "VLEVO-VBOK\n" * chance.randint(1, 3)

    stretches = [
        f"KDYZ NENI ZNACKA\nPOLOZ\n{turns()}KONEC JINAK\nZVEDNI\n{turns()}KONEC\n"
        f"KDYZ JE ZED\n{turns()}KONEC JINAK\nKROK\nKONEC\n"
        for _ in range(count)
    ]
    if not in_procedures:
        return f"OPAKUJ {passes}\n{''.join(stretches)}KONEC\n"
    procedures = "".join(f"PRIKAZ P{i}\n{stretch}KONEC\n" for i, stretch in enumerate(stretches))
    return procedures + f"OPAKUJ {passes}\n" + "".join(f"P{i}\n" for i in range(count)) + "KONEC\n"


def small_loop(passes: int, unused_lines: int) -> str:
    """It names a procedure of so many lines, behind a test that always fails."""
    unused = f"PRIKAZ VELKY\n{TEST_AND_MOVE * (unused_lines // 10)}KONEC\n"
    never = "KDYZ JE ZNACKA\nZVEDNI\nKDYZ JE ZNACKA\nVELKY\nKONEC\nPOLOZ\nKONEC\n"
    return f"{unused}OPAKUJ {passes}\n{TEST_AND_MOVE}{never}KONEC\n"


def layers(count: int, passes: int) -> str:
    """Random procedures in five layers, each calling into the one below. A few get most of the calls, as in a library."""
    chance = random.Random(2)
    moves = [
        "KDYZ NENI ZED\nKROK\nKONEC\n",
        "VLEVO-VBOK\n",
        "VLEVO-VBOK\nVLEVO-VBOK\nVLEVO-VBOK\n",
        "KDYZ JE ZNACKA\nZVEDNI\nKONEC\n",
        "KDYZ NENI ZNACKA\nPOLOZ\nKONEC\n",
        "DOKUD NENI SEVER\nVLEVO-VBOK\nKONEC\n",
        "DOKUD NENI ZED\nKROK\nKONEC\nVLEVO-VBOK\n",
    ]

    def statement(layer: int) -> str:
        if layer == 0 or chance.random() < 0.4:
            return chance.choice(moves)
        first, second = (f"V{layer - 1}-{int(count * chance.random() ** 4)}\n" for _ in range(2))
        shapes = [first, f"OPAKUJ 3\n{first}KONEC\n", f"KDYZ JE ZNACKA\n{first}KONEC JINAK\n{second}KONEC\n"]
        return chance.choice(shapes)

    procedures = "".join(
        f"PRIKAZ V{layer}-{i}\n{''.join(statement(layer) for _ in range(6))}KONEC\n"
        for layer in range(5)
        for i in range(count)
    )
    return procedures + f"OPAKUJ {passes}\n" + "".join(f"V4-{i}\n" for i in range(0, count, 8)) + "KONEC\n"


def largest_programs() -> dict[str, str]:
    """Each is as large as a file may be, and all of it runs."""
    size = 16 << 20
    procedures = long_program(size // 8)
    return {
        "procedures.karel": procedures[: procedures.rindex("PRIKAZ", 0, size)],
        "straight.karel": "POLOZ\nZVEDNI\n" * (size // 13),
        "straight.robotin": "a d " * (size // 4),
    }
