"""Text from Word, a slide or a chat works, or gets one error whose repair makes it work."""

import itertools
from collections.abc import Callable

import pytest
from harness import karelc, result, write
from lsp_client import connected

PROGRAMS = {
    "a.karel": "; Až ke zdi…\nPŘÍKAZ ČELEM-VZAD\n\tVLEVO-VBOK\n\tvlevo-vbok\nKONEC\n\n"
    + "OPAKUJ 2\n  KROK\n  POLOŽ\nKONEC\nČELEM-VZAD\n",
    "b.karel": "KROK\nPOLOZ\n",
    "a.robotin": "(la escalera)\ns1 s1\ns1: a np? e\n    d i\n",
}
WORLD = "title: Dvůr\nrobot: 1,1 east\n....X\n...2.\n"


def numbered(form: str, first: int = 1, with_empty: bool = True) -> Callable[[str], str]:
    def paste(text: str) -> str:
        numbers = itertools.count(first)
        return "".join((form % next(numbers) if line or with_empty else "") + line + "\n" for line in text.splitlines())

    return paste


def bulleted(bullet: str) -> Callable[[str], str]:
    return lambda text: "".join((line and bullet + line) + "\n" for line in text.splitlines())


PASTES: dict[str, Callable[[str], str]] = {
    "numbers": numbered("%d "),
    "numbers to the right": numbered("%3d  "),
    "numbers with zeros": numbered("%02d\u00a0"),
    "a list in word": numbered("%d.\t", with_empty=False),
    "a list from the middle": numbered("%d) ", first=98),
    "numbers with no blank": numbered("%d"),
    "a quotation": bulleted("> "),
    "bullets": bulleted("•\t"),
    "word's own bullets": bulleted("\uf0b7\t"),
    "dashes": bulleted("– "),
    "a fence": lambda text: f"```karel\n{text}```\n",
    "a fence on the same lines": lambda text: f"```{text.rstrip()}```\n",
    "a fence left open": lambda text: f"```Robotín\n{text}",
    "a whole answer": lambda text: f"Sure! Here it is.\n\n```\n{text}```\nDoes it help?\n",
    "numbers in a fence": lambda text: f"```text\n{numbered('%d ')(text)}```",
}


@pytest.mark.parametrize("paste", PASTES)
def test_a_program_works_or_has_one_error_with_its_repair(paste: str) -> None:
    with connected() as client:
        client.initialise()
        for name, clean in PROGRAMS.items():
            found = client.open(PASTES[paste](clean), name)
            if not found:
                assert karelc(write(name, client.text), "--json").json == karelc(write(name, clean), "--json").json
                continue
            assert len(found) == 1
            repair = client.ask("codeAction", range=found[0]["range"])[0]
            assert client.apply(repair["edit"]["changes"][client.uri]) == [] and client.text == clean


@pytest.mark.parametrize("paste", PASTES)
@pytest.mark.parametrize("name, clean", [("w.txt", WORLD), ("w.pattern", "a: . 1\nrepeat: column 2, 1-3 times\n>a.\n")])
def test_a_world_or_a_pattern_has_one_error_that_names_the_marks(paste: str, name: str, clean: str) -> None:
    errors = karelc("world", write(name, PASTES[paste](clean))).err
    assert errors.count("error:") == 1 and ("the lines start with" in errors or "marks code in a chat" in errors)


def test_the_error_for_line_numbers() -> None:
    found = result("1 DOKUD NENI ZED\n2   KROK\n3 KONEC\n4 POLOZ\n")
    assert found["line"] == 1 and "remove the numbers" in found["message"]


def test_a_block_pasted_into_a_program_leaves_the_rest_alone() -> None:
    with connected() as client:
        client.initialise()
        for name, pasted in (("a.karel", "1. KROK\n2. POLOZ\n"), ("b.karel", "```\nKROK\nPOLOZ\n```\n")):
            (found,) = client.open(f"OPAKUJ 2\n{pasted}KONEC\n", name)
            (repair,) = client.ask("codeAction", range=found["range"])
            client.apply(repair["edit"]["changes"][client.uri])
            assert client.text == "OPAKUJ 2\nKROK\nPOLOZ\nKONEC\n"


@pytest.mark.parametrize(
    "name, text, message",
    [
        ("a.karel", "3 KROK\n", "takes no count"),
        ("a.karel", "2 KROK\n3 VLEVO-VBOK\n", "takes no count"),
        ("a.karel", "1 KROK\n1 POLOZ\n", "did you mean 'KROK'"),
        ("a.karel", "1 CESTA\n  KORK\nKONEC\n2 CESTY\n  KROK\nKONEC\n", "did you mean 'KROK'"),
        ("a.karel", "; ```\nKORK\n; ```\n", "did you mean 'KROK'"),
        ("a.robotin", "1 2\n1: a zzz\n2: e\n", "no subroutine named 'zzz'"),
        ("a.robotin", "(```\n```)\nzzz\n", "no subroutine named 'zzz'"),
        ("a.karel", "„KROK“\n", "did you mean 'KROK'"),
        ("a.karel", "VLEVO – VBOK\n", "did you mean 'VLEVO-VBOK'"),
        ("a.robotin", "a\u200bd\n", "spaces between them: 'a d'"),
        ("a.karel", "`KROK`\n", "did you mean 'KROK'"),
    ],
)
def test_other_mistakes_keep_their_own_advice(name: str, text: str, message: str) -> None:
    assert message in karelc(write(name, text), "--check").err


def test_invisible_characters_change_nothing() -> None:
    for program in ("s1 nle? a\ns1 : np? e\n", "KROK # far\nPOLOZ\n"):
        assert result("\u200b".join(program)) == result(program) and result(program)["actions"] == 2


def test_a_pattern_as_word_corrects_it() -> None:
    clean = karelc("world", write("a.pattern", "a: . 1-4\nrepeat: column 2, 1-3 times\n>a...\n"))
    corrected = karelc("world", write("a.pattern", "A:\u00a0. 1–4\vRepeat: col\u00adumn 2, 1 – 3 times\v>a\u200b…\v"))
    assert corrected == clean and "155 worlds" in clean.out


def test_the_time_for_marks_grows_in_proportion() -> None:
    assert "marks code in a chat" in result("``` " * 500_000 + "\nKROK")["message"]


def test_a_world_as_word_corrects_it() -> None:
    corrected = WORLD.replace("...", "…").replace("1,1 east", "“1,1 east” # the door").replace("X", "\u200bX")
    assert result("KROK", corrected) == result("KROK", WORLD)
