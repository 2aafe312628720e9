"""Spoils right programs by single edits, of every kind that a repair can undo. It knows nothing of the search."""

import random
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from harness import EXAMPLES, KARELC, ROOT, must, run, write

Lines = list[str]
SENSES = ["ZED", "ZNACKA", "SEVER", "JIH", "ZAPAD", "VYCHOD", "DOMOV"]
CONDITIONS = [f"{verb} {sense}" for verb in ("JE", "NENI") for sense in SENSES]
HEADS = ("OPAKUJ", "DOKUD", "KDYZ")
ROBOTIN_WORDS = "a d i e p? np? le? nle? la? nla?".split()


@dataclass
class Answer:
    level: str
    ending: str
    lines: Lines  # in Robotín, words

    def text(self, lines: Lines) -> str:
        return "".join(f"{line}\n" for line in lines)


def karel_answer(level: str, text: str) -> Answer:
    plain = text.upper().translate(str.maketrans("ŽÍŘĎČÁÝ", "ZIRDCAY"))
    return Answer(level, "karel", [code for line in plain.split("\n") if (code := line.split(";")[0].strip())])


def right_answers() -> Iterator[Answer]:
    """The course's solutions, and the other right answers that it is tested with."""
    for solution in sorted(EXAMPLES.glob("course/karel/*/solution.karel")):
        level = solution.parent.name
        others = (ROOT / f"tests/tools/school/answers/{level}.karel").read_text()
        for text in [
            solution.read_text(),
            *re.findall(r"(?ms)^; right.*?(?=^; (?:right|wrong|hidden|unmet)|\Z)", others),
        ]:
            yield karel_answer(level, text)
    for solution in sorted(EXAMPLES.glob("course/robotin/solutions/*.robotin")):
        words = re.findall(r"\w+[?:]?", re.sub(r"\(.*?\)", "", solution.read_text(), flags=re.S))
        yield Answer(solution.name.split(".")[0], "robotin", words)


def closes(line: str) -> bool:
    return line == "KONEC" or line.startswith("AZ ")


def opens(line: str) -> bool:
    return line.startswith((*HEADS, "PRIKAZ"))


def is_statement(line: str) -> bool:
    return not (opens(line) or closes(line) or line.endswith(("JINAK", ":")))


def blocks(lines: Lines) -> Iterator[tuple[int, int]]:
    opened = []
    for at, line in enumerate(lines):
        if opens(line):
            opened.append(at)
        elif closes(line) and opened:
            yield opened.pop(), at


def statements(answer: Answer, lines: Lines) -> Lines:
    names = [line.removeprefix("PRIKAZ ").removesuffix(":") for line in lines if re.match("PRIKAZ |.*:", line)]
    return names + (["KROK", "VLEVO-VBOK", "POLOZ", "ZVEDNI"] if answer.ending == "karel" else ROBOTIN_WORDS)


def changed(lines: Lines, pattern: str, texts: Lines) -> Iterator[Lines]:
    for at, line in enumerate(lines):
        if re.search(pattern, line):
            yield from (lines[:at] + [re.sub(pattern, text, line)] + lines[at + 1 :] for text in texts)


def moved(lines: Lines, is_moved: Callable[[str], bool]) -> Iterator[Lines]:
    for at, line in enumerate(lines):
        rest = lines[:at] + lines[at + 1 :]
        if is_moved(line):
            yield from (rest[:to] + [line] + rest[to:] for to in range(len(lines)) if to != at)


def wrapped(lines: Lines) -> Iterator[Lines]:
    heads = ["OPAKUJ 2", "OPAKUJ 3", "KDYZ JE ZED", "KDYZ JE ZNACKA", "DOKUD NENI ZED", "DOKUD JE SEVER"]
    for start in range(len(lines)):
        depth = 0
        for end, line in enumerate(lines[start:], start + 1):
            if line.startswith("PRIKAZ") or (depth == 0 and not opens(line) and not is_statement(line)):
                break
            depth += opens(line) - closes(line)
            if depth == 0:
                yield from (lines[:start] + [head] + lines[start:end] + ["KONEC"] + lines[end:] for head in heads)


def unwrapped(lines: Lines) -> Iterator[Lines]:
    for start, end in blocks(lines):
        is_plain = lines[end] == "KONEC" or lines[start] == "OPAKUJ"
        if lines[start].startswith(HEADS) and is_plain and not any("JINAK" in line for line in lines[start:end]):
            yield lines[:start] + lines[start + 1 : end] + lines[end + 1 :]


def slips(answer: Answer, lines: Lines) -> dict[str, list[Lines]]:
    """By kind, all that one edit makes of the lines."""
    words = statements(answer, lines)
    own = [at for at, line in enumerate(lines) if is_statement(line)]
    kinds = {
        "removed": (lines[:at] + lines[at + 1 :] for at in own),
        "added": (lines[:at] + [word] + lines[at:] for at in range(len(lines) + 1) for word in words),
        "replaced": (lines[:at] + [word] + lines[at + 1 :] for at in own for word in words if word != lines[at]),
        "moved": moved(lines, is_statement),
        "end moved": moved(lines, lambda line: closes(line) or line.endswith(("JINAK", ":"))),
        "misspelt": (lines[:at] + [lines[at] + "x"] + lines[at + 1 :] for at in own if "?" not in lines[at]),
    }
    if answer.ending == "karel":
        kinds |= {
            "count": changed(lines, r"(?<=^OPAKUJ )\d+", [str(count) for count in range(1, 10)]),
            "condition": changed(lines, f"(JE |NENI )({'|'.join(SENSES)})$", CONDITIONS),
            "KDYZ or DOKUD": changed(lines, "^(KDYZ|DOKUD)", ["KDYZ", "DOKUD"]),
            "end removed": (
                lines[:at] + lines[at + 1 :] for at, line in enumerate(lines) if line.endswith(("KONEC", "JINAK"))
            ),
            "wrapped": wrapped(lines),
            "unwrapped": unwrapped(lines),
        }
    listed = {kind: [each for each in spoilt if each != lines] for kind, spoilt in kinds.items()}
    return {kind: spoilt for kind, spoilt in listed.items() if spoilt}


def spoil(answer: Answer, edits: int, chance: random.Random) -> Lines:
    """Each kind of edit is as likely as any other."""
    lines = answer.lines
    for _ in range(edits):
        lines = chance.choice(chance.choice(list(slips(answer, lines).values())))
    return lines


def long_karel(folder: Path, size: int, chance: random.Random) -> Answer:
    """Makes an exercise of two rooms, and a random program of that many statements which is its answer."""
    pieces = [
        *(["KROK", "VLEVO-VBOK", "POLOZ"] * 3),
        "KDYZ NENI ZED/KROK/KONEC",
        "KDYZ JE ZNACKA/ZVEDNI/JINAK/POLOZ/KONEC",
        "DOKUD JE ZED/VLEVO-VBOK/KONEC",
        "DOKUD JE ZNACKA/ZVEDNI/KROK/KONEC",
        "OPAKUJ 3/VLEVO-VBOK/KONEC",
        "OPAKUJ 2/POLOZ/KROK/KONEC",
        "ROH",
    ]
    for name in "ab":
        rows = ["".join(chance.choices("......12X", k=11)) for _ in range(11)]
        rows[5] = rows[5][:5] + ">" + rows[5][6:]
        write(folder / f"{name}.txt", "capacity: 9\n" + "".join(f"{row}\n" for row in rows))
    lines = "PRIKAZ ROH/POLOZ/VLEVO-VBOK/KONEC".split("/")
    answer = Answer(str(folder), "karel", lines)
    while (room := size - sum(is_statement(line) or line.startswith(HEADS) for line in lines)) > 0:
        piece = chance.choice(pieces if room >= 3 else ["VLEVO-VBOK"]).split("/")
        program = write(folder.with_suffix(".karel"), answer.text(lines + piece))
        if all(run(KARELC, program, folder / f"{name}.txt", "--headless").status == 0 for name in "ab"):
            lines += piece
    must(KARELC, "grade", folder, "--make-goals", write(folder.with_suffix(".karel"), answer.text(lines)))
    return answer


def long_robotin(folder: Path, size: int, chance: random.Random) -> Answer:
    """The same with one board, whose lights lie along a random walk."""
    words: Lines = []
    at, ahead, lights = 5 + 5j, 1 + 0j, set()
    while len(words) < size:
        word = chance.choice("aaadie")
        if word == "e" and (at in lights or at == 5 + 5j):
            continue
        words.append(word)
        lights |= {at} if word == "e" else set()
        ahead *= {"d": 1j, "i": -1j}.get(word, 1)
        if word == "a" and 0 <= (at + ahead).real < 11 and 0 <= (at + ahead).imag < 11:
            at += ahead
    squares = dict.fromkeys(lights, "o") | {5 + 5j: ">"}
    write(
        folder / "board.txt",
        "".join("".join(squares.get(x + y * 1j, ".") for x in range(11)) + "\n" for y in range(11)),
    )
    return Answer(str(folder), "robotin", words)
