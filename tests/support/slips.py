"""Spoils right programs by single edits, of every kind that a repair can undo. It knows nothing of the search."""

import random
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from harness import EXAMPLES, ROOT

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
        for text in [solution.read_text(), *re.findall(r"(?ms)^; right.*?(?=^; (?:right|wrong|hidden)|\Z)", others)]:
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
            "end removed": (lines[:at] + lines[at + 1 :] for at, line in enumerate(lines) if line == "KONEC"),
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
