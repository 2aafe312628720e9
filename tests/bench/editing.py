"""The editing core, the language server and karelc fmt: on sound programs, and on the mistakes that cost most."""

import random
from collections.abc import Iterator
from pathlib import Path

from lsp_client import connected
from timing import best
from harness import BUILD, KARELC, must, write

STATEMENTS = ["KROK", "VLEVO-VBOK", "POLOŽ", "ZVEDNI"]
OPENERS = ["KDYŽ JE ZEĎ", "DOKUD NENÍ ZNAČKA", "OPAKUJ 3", "KDYŽ NENÍ VÝCHOD"]


def karel(lines: int, heading: str) -> str:
    """Procedures of eight lines, with accents, each of which calls the one before."""
    chance = random.Random(1)
    text = ""
    for number in range(lines // 8):
        first, second = chance.choices(STATEMENTS, k=2)
        call = f"ÚKOL {number - 1}" if number else "STOP"
        text += f"; číslo {number}\n{heading}ÚKOL {number}\n  {chance.choice(OPENERS)}\n    {first}\n    {call}\n"
        text += f"  KONEC\n  {second}\nKONEC\n"
    return text


def robotin(lines: int) -> str:
    return "s0\n" + "".join(f"s{n}: a e, np? s{(n + 1) % (lines // 2)},\n  i a.\n" for n in range(lines // 2))


def texts(lines: int) -> dict[str, tuple[str, str]]:
    """Each with the ending of its file."""
    procedures, dictionary = karel(lines, "PŘÍKAZ "), karel(lines, "")
    program = procedures + f"ÚKOL {lines // 8 - 1}\n"
    middle = program.index("  KONEC", len(program) // 2)
    return {
        "Karel": (program, "karel"),
        "Karel, half a word": (program + "KR", "karel"),
        "Karel, a KONEC lost": (program[:middle] + program[middle + 8 :], "karel"),
        "Karel, many unknown names": (program.replace("ÚKOL 1", "ÚLOK 1").replace("Z ÚLOK", "Z ÚKOL"), "karel"),
        "Karel, many never called": (program.replace("    ÚKOL", "    ; ÚKOL"), "karel"),
        "no main program, an error": (procedures.replace("STOP", "STP"), "karel"),
        "a dictionary": (dictionary, "karel"),
        "a dictionary, an error": (dictionary.replace("STOP", "OPAKUJ x"), "karel"),
        "a project, many unknown names": (dictionary.replace("    ÚKOL 1", "    ÚLOK 1"), "K99"),
        "Robotín": (robotin(lines), "robotin"),
        "Robotín, many unknown names": (robotin(lines).replace("? s1", "? z1"), "robotin"),
    }


def saved(text: str, ending: str) -> Path:
    return write(f"a.{ending}", text.encode("cp1250" if ending == "K99" else "utf-8"))


def answer_to_a_change(text: str, ending: str) -> float:
    """The server's CPU time, from a typed blank to its diagnostics."""
    place = {"line": 3, "character": 0}
    with connected() as client:
        client.initialise()
        client.open(text, f"a.{ending}")
        clock = Path(f"/proc/{client.server.pid}/schedstat")
        start = int(clock.read_text().split()[0])
        for _ in range(20):
            client.send_changes([{"range": {"start": place, "end": place}, "text": " "}])
        return (int(clock.read_text().split()[0]) - start) / 20e9


def rows() -> Iterator[list[str]]:
    yield ["", "200 lines", "32,000 lines", "completion", "lsp change", "fmt --check"]
    small = texts(200)
    for name, (text, ending) in texts(32000).items():
        few = must(BUILD / "keystroke", saved(*small[name])).out.split()[0]
        path = saved(text, ending)
        seconds = [float(each) for each in (few, *must(BUILD / "keystroke", path).out.split())]
        seconds += [answer_to_a_change(text, ending), best([KARELC, "fmt", "--check", path]).cpu]
        yield [name, *(f"{each * 1000:.2f} ms" for each in seconds)]
