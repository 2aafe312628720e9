"""Random programs and worlds, and a slow, plain model of what they must do."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

HEADINGS = ["east", "north", "west", "south"]
MOVES = [(1, 0), (0, 1), (-1, 0), (0, -1)]
COMPASS = ["VYCHOD", "SEVER", "ZAPAD", "JIH"]
CONDITIONS = ["p?", "np?", "le?", "nle?", "la?", "nla?"]


@dataclass
class Statement:
    word: str
    operand: str = ""
    body: list["Statement"] = field(default_factory=list)
    otherwise: list["Statement"] = field(default_factory=list)
    until: str = ""
    line: int = 0


Maker = Callable[[], list[Statement]]


@dataclass
class World:
    squares: dict[tuple[int, int], str]
    at: tuple[int, int]
    heading: int
    capacity: int
    immediate: bool

    def grid(self) -> list[str]:
        width, height = max(self.squares)
        return ["".join(self.squares[x, y] for x in range(1, width + 1)) for y in range(height, 0, -1)]

    def text(self) -> str:
        width, height = max(self.squares)
        keys = f"robot: {self.at[0]},{self.at[1]} {HEADINGS[self.heading]}\ncapacity: {self.capacity}\nsize: {width},{height}\n"
        return keys + ("mode: immediate\n" if self.immediate else "") + "\n".join(self.grid()) + "\n"


@dataclass
class Program:
    robotin: bool
    bodies: dict[str, list[Statement]]  # the main program's name is ""
    lines: list[str] = field(default_factory=list)

    def text(self) -> str:
        self.lines = []
        for name, body in self.bodies.items():
            if name:
                self.lines.append(f"{name}:" if self.robotin else f"PRIKAZ {name}")
            self.add(body)
            if name and not self.robotin:
                self.lines.append("KONEC")
        return "\n".join(self.lines) + "\n"

    def add(self, body: list[Statement]) -> None:
        for statement in body:
            self.lines.append(f"{statement.word} {statement.operand}")
            statement.line = len(self.lines)
            if statement.word in ("KDYZ", "DOKUD", "OPAKUJ", "RYCHLE"):
                self.add(statement.body)
                if statement.otherwise:
                    self.lines.append("KONEC JINAK")
                    self.add(statement.otherwise)
                self.lines.append(f"AZ {statement.until}" if statement.until else "KONEC")


def random_world(chance: random.Random, robotin: bool) -> World:
    corridor = chance.random() < 0.15
    width, height = (140, 2) if corridor else (chance.randint(1, 7), chance.randint(1, 7))
    capacity = chance.choice([1, 2, 5, 9, 9])
    contents = "ooo*" if robotin else "123456789"[: (capacity + 1) // 2]
    walls = 0 if corridor else chance.choice([0, 0.1, 0.3])
    squares = {
        (x, y): "X" if chance.random() < walls else chance.choice([".", chance.choice(contents)])
        for x in range(1, width + 1)
        for y in range(1, height + 1)
    }
    at, heading = ((1, 1), 0) if corridor else (chance.choice(list(squares)), chance.randrange(4))
    squares[at] = squares[at].replace("X", ".")
    return World(squares, at, heading, capacity, robotin and chance.random() < 0.5)


def condition(chance: random.Random) -> str:
    return f"{chance.choice(['JE', 'NENI'])} {chance.choice(['ZED', 'ZNACKA'] * 4 + ['DOMOV', *COMPASS])}"


def long_run(chance: random.Random) -> list[Statement]:
    """More of one command than a byte can count, written out or in loops, mostly in a branch that is seldom taken."""
    word, count = chance.choice(["POLOZ", "POLOZ", "ZVEDNI", "KROK", "VLEVO-VBOK"]), chance.randint(127, 300)
    passes = chance.choice([1, 2, 32])
    run = [Statement(word) for _ in range(count)]
    if passes > 1:
        run = [Statement("OPAKUJ", str(passes), [statement]) for statement in run[::passes]]
    if word == "VLEVO-VBOK":
        return run
    branch = Statement("KDYZ", condition(chance), run)
    after = [Statement("KDYZ", "NENI ZNACKA", [Statement("POLOZ")])] if chance.random() < 0.5 else []
    return [Statement("KDYZ", "JE DOMOV", [branch]) if chance.random() < 0.5 else branch, *after]


def to_and_fro(chance: random.Random) -> list[Statement]:
    """Changes the marks of a few squares in turn, and comes back to each."""
    turn, step, put, pick = (partial(Statement, word) for word in ("VLEVO-VBOK", "KROK", "POLOZ", "ZVEDNI"))
    ways: list[Maker] = [
        lambda: [step(), turn(), turn()],
        lambda: [step(), turn(), turn()],
        lambda: [turn(), Statement("KDYZ", "NENI ZED", [step(), turn(), turn()], [turn(), turn(), turn()])],
    ]
    changes: list[Maker] = [
        lambda: [Statement("KDYZ", "JE ZNACKA", [pick()], [put()])],
        lambda: [Statement("KDYZ", "NENI ZNACKA", [put()])],
        lambda: [Statement("KDYZ", "JE ZNACKA", [pick()])],
        lambda: [put(), put(), pick(), pick()][chance.randrange(2) :],
    ]
    return [s for _ in range(chance.randint(2, 8)) for s in chance.choice(changes)() + chance.choice(ways)()]


def neighbours(chance: random.Random) -> list[Statement]:
    """Many visits to the squares round the robot, any of which may be a wall. No visit changes much, so the run lasts."""
    turn, step, put, pick = (partial(Statement, word) for word in ("VLEVO-VBOK", "KROK", "POLOZ", "ZVEDNI"))

    def visit(change: Statement) -> Statement:
        return Statement("KDYZ", "NENI ZED", [step(), change, turn(), turn(), step(), turn(), turn()])

    def flip() -> Statement:
        return Statement("KDYZ", "JE ZNACKA", [pick()], [put()])

    pieces: list[Maker] = [
        lambda: [visit(flip())],
        lambda: [visit(flip()), visit(flip())],
        lambda: [visit(Statement("KDYZ", "JE ZNACKA", [pick()])), visit(put()), visit(pick())],
        lambda: [flip()],
        lambda: [turn()],
        lambda: [Statement("KDYZ", condition(chance), [turn()], [visit(flip())])],
    ]
    moves = Statement("KDYZ", "NENI ZED", [step()], [turn()])
    return [s for _ in range(chance.randint(5, 40)) for s in chance.choice(pieces)()] + [moves]


def wandering(chance: random.Random, names: list[str]) -> list[Statement]:
    """A long loop that steers by the marks that it changes. Now and then it does what no look-up can, or crashes."""
    turn, step, put, pick = (partial(Statement, word) for word in ("VLEVO-VBOK", "KROK", "POLOZ", "ZVEDNI"))

    def turns() -> list[Statement]:
        return [turn() for _ in range(chance.randint(0, 3))]

    def count_down(levels: int) -> list[Statement]:
        lower = [*count_down(levels - 1), put()] if levels else []
        return [Statement("KDYZ", "JE ZNACKA", [pick(), *turns(), *lower[: chance.choice([-1, 2])]], [put(), *turns()])]

    def seldom(body: list[Statement]) -> list[Statement]:
        return [Statement("KDYZ", "JE ZED", [Statement("KDYZ", "JE ZNACKA", [Statement("KDYZ", "JE JIH", body)])])]

    def stretch() -> list[Statement]:
        return [*count_down(chance.randint(0, 3)), Statement("KDYZ", "JE ZED", [turn(), *turns()], [step()])]

    pieces: list[Maker] = [
        *[stretch] * 8,
        lambda: neighbours(chance)[-3:],
        lambda: [Statement("DOKUD", "NENI ZED", [step(), *count_down(0)[: chance.randrange(2)]], until="JE ZNACKA")],
        lambda: [Statement("KDYZ", "NENI ZNACKA", [put(), put(), put(), pick(), pick()][chance.randrange(2) :])],
        lambda: [Statement("OPAKUJ", chance.choice(["3", "150"]), stretch(), until=chance.choice(["", "JE ZED"]))],
        lambda: [turn() for _ in range(chance.choice([1, 1, 300]))],
        lambda: seldom(karel_body(chance, names, 1, 0.97)),
    ]
    body = [s for _ in range(chance.randint(1, 6)) for s in chance.choice(pieces)()]
    return [Statement("OPAKUJ", str(chance.choice([120, 5000])), body)]


def unwinding(chance: random.Random) -> list[Statement]:
    """A procedure, DEEP, that calls itself for each mark on the way to the wall, and works hard on its way back."""
    back = [Statement("VLEVO-VBOK") for _ in range(chance.choice([4, 128, 300]))]
    on = Statement("KDYZ", "NENI ZED", [Statement("KROK"), Statement("DEEP")])
    return [Statement("KDYZ", "JE ZNACKA", [Statement("ZVEDNI"), Statement("DEEP"), Statement("POLOZ")], [on]), *back]


def karel_body(chance: random.Random, names: list[str], depth: int, care: float) -> list[Statement]:
    """With more care, more actions are guarded, and the run gets further."""
    turn, step, put, pick = (partial(Statement, word) for word in ("VLEVO-VBOK", "KROK", "POLOZ", "ZVEDNI"))

    def inner() -> list[Statement]:
        return karel_body(chance, names, depth - 1, care)

    def until() -> str:
        return condition(chance) if chance.random() < 0.2 else ""

    careless: list[Maker] = [lambda: [step()], lambda: [put()], lambda: [pick()], lambda: [put(), put(), pick()]] * 4
    careless.append(lambda: [Statement("STOP")])
    simple: list[Maker] = [
        lambda: [turn() for _ in range(chance.randint(1, 3))],
        lambda: [Statement("KDYZ", "NENI ZED", [step()])],
        lambda: [Statement("KDYZ", "JE ZNACKA", [pick()], [put()])],
        lambda: [Statement("DOKUD", "NENI ZED", [step()], until=until())],
        lambda: [Statement("DOKUD", f"NENI {chance.choice(COMPASS)}", [turn()])],
        lambda: [Statement("KDYZ", "NENI ZED", to_and_fro(chance)) for _ in range(chance.choice([0, 0, 1, 2, 3]))],
        *[lambda: [Statement(chance.choice(names))] if names else []] * 2,
    ]
    nested: list[Maker] = [
        lambda: [Statement("KDYZ", condition(chance), inner(), inner() if chance.random() < 0.5 else [])],
        lambda: [Statement("KDYZ", "JE ZNACKA", [pick(), *inner(), put()])],
        lambda: [Statement("KDYZ", "NENI ZED", [step(), *inner(), turn(), turn(), step()][: chance.choice([-3, 99])])],
        lambda: [Statement("OPAKUJ", str(chance.choice([0, 1, 2, 2, 3, 4, 7, 40])), inner(), until=until())],
        lambda: [Statement("DOKUD", condition(chance), inner(), until=until())] if chance.random() < 0.5 else [],
        lambda: [Statement("OPAKUJ", "", inner(), until=condition(chance))] if chance.random() < 0.2 else [],
        lambda: [Statement("RYCHLE", "", inner())] if chance.random() < 0.2 else [],
    ]
    choices = simple + nested if depth else simple
    if chance.random() < 0.04:
        return long_run(chance) + karel_body(chance, names, depth, care)
    return [
        s for _ in range(chance.randint(1, 4)) for s in chance.choice(choices if chance.random() < care else careless)()
    ]


def random_program(chance: random.Random, robotin: bool) -> Program:
    names = [f"P{i}" for i in range(chance.randint(robotin, 5))]
    recursive = chance.random() < 0.5
    care = chance.choice([0.8, 0.97, 1])

    def body(callees: list[str]) -> list[Statement]:
        if not robotin:
            return karel_body(chance, callees, chance.randint(1, 3), care)
        words = ["a", "a", "a", "d", "i", "e", "e", *chance.sample(CONDITIONS, 3), *callees * 2]
        return [Statement(chance.choice(words)) for _ in range(chance.randint(1, 10))]

    bodies = {name: body(names if recursive else names[i + 1 :]) for i, name in enumerate(names)}
    main = neighbours(chance) if not robotin and chance.random() < 0.1 else body(names)
    if not robotin and chance.random() < 0.2:
        bodies["WANDER"] = wandering(chance, names)
        main = [Statement("WANDER"), *main[: chance.randrange(2)]]
    if recursive and names and not robotin and chance.random() < 0.5:
        # Recursion from inside a counted loop, which ends because it goes on only as far as the wall.
        again = Statement("OPAKUJ", chance.choice(["3", "5"]), [Statement(names[0]), *karel_body(chance, [], 0, 1)[:1]])
        bodies[names[0]] = [Statement("KDYZ", "NENI ZED", [Statement("KROK"), again])]
        main.insert(0, Statement(names[0]))
    if not robotin and chance.random() < 0.15:
        bodies["DEEP"] = unwinding(chance)
        main.insert(0, Statement("DEEP"))
    if robotin:
        main = [Statement(statement.word) for statement in main * 8]
    else:
        main = [Statement("OPAKUJ", str(chance.choice([1, 50, 300])), main)]
    if not robotin and chance.random() < 0.25:
        # So that the stepped form has several pieces, with jumps between them.
        ballast = Statement("OPAKUJ", "0", [Statement("KROK") for _ in range(chance.randint(1000, 1100))])
        chance.choice([main, main[0].body, main[0].body, *bodies.values()]).append(ballast)
    return Program(robotin, {"": main, **bodies})


def write_trials(folder: Path, count: int) -> None:
    """For the unit tests in C: N.karel or N.robotin, and N.txt, which is its world."""
    folder.mkdir()
    for seed in range(count):
        chance = random.Random(seed)
        robotin = seed % 4 == 0
        (folder / f"{seed}.{'robotin' if robotin else 'karel'}").write_text(random_program(chance, robotin).text())
        (folder / f"{seed}.txt").write_text(random_world(chance, robotin).text())


class Ended(Exception):
    def __init__(self, outcome: str, line: int | None) -> None:
        self.outcome, self.line = outcome, line


@dataclass
class Model:
    program: Program
    world: World
    max_steps: int
    max_depth: int
    steps: int = 0
    actions: int = 0
    depth: int = 0

    def count(self, actions: int = 0) -> None:
        self.steps += 1
        self.actions += actions
        if self.steps > self.max_steps:
            raise Ended("step-limit", None)

    def ahead(self) -> tuple[int, int]:
        dx, dy = MOVES[self.world.heading]
        return self.world.at[0] + dx, self.world.at[1] + dy

    def holds(self, test: str) -> bool:
        self.count()
        world, ahead = self.world, self.world.squares.get(self.ahead(), "X")
        if test in CONDITIONS:
            return (ahead == "X*o"[CONDITIONS.index(test) // 2]) != test.startswith("n")
        verb, sense = test.split()
        answers = {"ZED": ahead == "X", "ZNACKA": world.squares[world.at] != ".", "DOMOV": world.at == (1, 1)}
        return answers.get(sense, sense == COMPASS[world.heading]) == (verb == "JE")

    def act(self, word: str, line: int) -> None:
        world = self.world
        here = world.squares[world.at]
        if word in ("KROK", "a") and world.squares.get(self.ahead(), "X") != "X":
            world.at = self.ahead()
        elif word in ("KROK", "STOP"):
            raise Ended("hit-wall" if word == "KROK" else "stopped", line)
        elif word in ("POLOZ", "ZVEDNI"):
            marks = int(here.replace(".", "0")) + (1 if word == "POLOZ" else -1)
            if not 0 <= marks <= world.capacity:
                raise Ended("no-mark" if marks < 0 else "square-full", line)
            world.squares[world.at] = ".123456789"[marks]
        elif word == "e":
            world.squares[world.at] = {"o": "*", "*": "o"}.get(here, here)
        elif word != "a":
            world.heading = (world.heading + (-1 if word == "d" else 1)) % 4
        self.count(1)
        self.check_win(word == "e")

    def check_win(self, now: bool) -> None:
        if now and self.world.immediate and self.verdict() == "solved":
            raise Ended("solved", None)

    def verdict(self) -> str:
        squares = self.world.squares.values()
        return "unsolved" if "o" in squares else "solved" if "*" in squares else "finished"

    def loop(self, loop: Statement) -> None:
        counted = loop.word == "OPAKUJ" and loop.operand != ""
        seen: set[object] = set()
        while not counted or len(seen) < int(loop.operand):
            state = len(seen) if counted else (self.world.at, self.world.heading, *self.world.squares.values())
            if state in seen:
                raise Ended("endless", loop.line)
            seen.add(state)
            if loop.word == "OPAKUJ":
                self.count()
            elif not self.holds(loop.operand):
                return
            self.run(loop.body)
            if loop.until and self.holds(loop.until):
                return

    def run(self, body: list[Statement]) -> None:
        skips = False
        for statement in body:
            word = statement.word
            if skips or word in CONDITIONS:
                skips = not skips and not self.holds(word)
            elif word in self.program.bodies:
                if self.depth == self.max_depth:
                    raise Ended("too-deep", statement.line)
                self.count()
                self.depth += 1
                self.run(self.program.bodies[word])
                self.depth -= 1
            elif word in ("KDYZ", "RYCHLE"):
                self.run(statement.body if word == "RYCHLE" or self.holds(statement.operand) else statement.otherwise)
            elif word in ("DOKUD", "OPAKUJ"):
                self.loop(statement)
            else:
                self.act(word, statement.line)

    def result(self) -> dict[str, object]:
        try:
            self.check_win(True)
            self.run(self.program.bodies[""])
            raise Ended(self.verdict(), None)
        except Ended as end:
            robot = {"x": self.world.at[0], "y": self.world.at[1], "heading": HEADINGS[self.world.heading]}
            counts = {"steps": self.steps, "actions": self.actions}
            return {"outcome": end.outcome, "line": end.line, "robot": robot, "grid": self.world.grid(), **counts}
