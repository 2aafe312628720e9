"""Mistakes that children make, and other Karels' files: one error each, with advice that leads the right way."""

import random
import re

import pytest
from harness import EXAMPLES, ROOT, SANITIZED, Json, karelc, result, run, write


def lines(text: str) -> str:
    return text.replace("|", "\n") + "\n"


def complaints(text: str, name: str = "prog.karel", *options: str) -> list[str]:
    found = run(SANITIZED, write(name, lines(text)), "--check", "--json", *options).json
    return [f"{each['line']}: {each['message']}" for each in found["diagnostics"]]


def suggestions(text: str, name: str = "prog.karel") -> list[list[str]]:
    return [re.findall("did you mean '(.*?)'\\?", complaint) for complaint in complaints(text, name)]


COMMANDS = {
    "KROK": "STEP, vpřed, jdi rovně, choď, avanza, move(), KROK., krok 1, KORK",
    "VLEVO-VBOK": "vlevo, doleva, otoč se doleva, vľavo, gira-izquierda, turnLeft(), VLEVO 90, VLEVO_VBOK, dolevaa",
    "POLOZ": "polož značku, dej, deja-zumbador, put_beeper, POLOS",
    "ZVEDNI": "seber, vezmi, zdvihni, recoge, pick up, ZVEDNY",
    "STOP": "stůj, apágate, halt",
}
OPENERS = {
    "KDYZ JE ZED": "POKUD JE ZED, jestli zeď, ak je múr, si hay pared, if (wall) {, POKUT JE ZED, KDYS JE ZET",
    "KDYZ NENI ZED": "pokud je volno, si no hay pared, if !wall",
    "DOKUD NENI ZED": "kým nie je múr, while frontIsClear(), until wall, OPAKUJ DOKUD NENI ZED, DOKUT NENI ZED",
    "OPAKUJ 4": "OPAKJ 4, OPAKUJ4, 4x, 4 krát opakuj, repeat 4 times, repetir 4 veces, for i in range(4):",
    "NENI DOMOV": "DOKUD NEJSI DOMA, KDYZ NENIDOMOV",
    "JE ZED": "KDYZ JE PŘED TEBOU STĚNA, KDYZ JE ZED TAK, KDYZ (JE ZED):, KDYZ NENI VOLNO",
    "4": "OPAKUJ 4x",
}


@pytest.mark.parametrize("meant", COMMANDS)
def test_a_command_is_suggested_by_its_meaning(meant: str) -> None:
    for typed in COMMANDS[meant].split(", "):
        assert suggestions(f"KROK|{typed}") == [[meant]], typed


@pytest.mark.parametrize("meant", OPENERS)
def test_an_opener_is_suggested_by_its_meaning_and_is_no_procedure(meant: str) -> None:
    for typed in OPENERS[meant].split(", "):
        assert suggestions(f"{typed}|KROK|KONEC") == [[meant]], typed
        assert "procedure" not in complaints(f"{typed}|KROK|KONEC", "prog.karel", "--entry", "X")[0], typed


@pytest.mark.parametrize(
    "text, meant",
    [
        ("OPAKUJ 2|KROK|end", [["KONEC"]]),
        ("OPAKUJ 2|KROK|*opakuj", [["KONEC"]]),
        ("OPAKUJ|KROK|until wall", [["AZ JE ZED"]]),
        ("KDYZ ZED|KROK|else|KROK|KONEC", [["JINAK"]]),
        ("KROK|DVA|def dva():|KROK|KONEC|DVA", [["PRIKAZ dva"]]),
        ("PRIKAZ A|KROK|KONEC|B|  KROK|KONEC|A|B", [["PRIKAZ B"]]),
        ("DVA|funkce dva|KROK|KONEC|DVA", [["PRIKAZ dva"]]),
        ("CYKLUS|KROK|KONEC|A|CYKLUS|KONEC", []),
        ("PRIKAZ VPRAVO-VBOK|KONEC|doprava", [["VPRAVO-VBOK"]]),
        ("PRIKAZ DVA|KONEC|DVA()|zavolej dva", [["DVA"], ["DVA"]]),
        ("PRIKAZ SEBERE|KONEC|SEBER", [["ZVEDNI", "SEBERE"]]),
        ("POKUD ZED|KROK|KONEC|POKUD ZNACKA # x|KROK|KONEC", [["KDYZ JE ZED"], ["KDYZ JE ZNACKA"]]),
    ],
)
def test_suggestions_that_depend_on_the_rest_of_the_program(text: str, meant: list[list[str]]) -> None:
    assert suggestions(text) == meant


@pytest.mark.parametrize(
    "text, advice",
    [
        ("KROK|STROP", "to teach it"),
        ("KROK|SEVER", "to teach it"),
        ("KROK|vravo", "to teach it"),
        ("OPAKUJ 2|KOPEC|KONEC", "to teach it"),
        ("KROK|AŽ KE ZDI", "to teach it"),
        ("PRIKAZ JDI VLEVO|KONEC|JDI VPRAVO", "to teach it"),
        ("PRIKAZ UKOL1|KONEC|UKOL2", "to teach it"),
        ("KROK|doprava", "only turns left"),
        ("KROK|VLEVO 180", "twice turns him round"),
        ("KROK|KROK VZAD", "only steps forward"),
        ("KROK|KROK3", "KROK takes no count: put it between 'OPAKUJ 3'"),
        ("PRIKAZ DVA|KONEC|3x DVA", "DVA takes no count: put it between 'OPAKUJ 3'"),
        ("KROK|KONEC PROGRAMU", "ends by itself"),
        ("OPAKUJ -1|KONEC", "write the count in digits"),
        ("OPAKUJ pořád|KONEC", "repeats without end"),
        ("KDYZ NENI VODA|KONEC", "can ask JE ZEĎ, JE ZNAČKA"),
        ("KDYZ JE ZNACKA PRED TEBOU|KONEC", "can ask JE ZEĎ, JE ZNAČKA"),
        ("KDYZ JE ZED VLEVO|KONEC", "cannot look to the side"),
        ("KDYZ JE ZED KROK|KONEC", "KROK stands alone"),
        ("KDYZ JE|  KROK|KONEC", "can ask JE ZEĎ, JE ZNAČKA"),
        ("POKUD JE VODA|KONEC", "starts with KDYZ"),
        ("pokiaľ je zeď|KONEC", "KDYZ to do something once, or DOKUD"),
        ("KDYZ ZED A ZNACKA|KONEC", "write 'KDYZ JE ZED', and inside it 'KDYZ JE ZNACKA'"),
        ("KDYZ ZED NEBO ZNACKA|KONEC", "after its JINAK 'KDYZ JE ZNACKA'"),
        ("DOKUD NENI ZED A ZNACKA|KONEC", "a procedure that calls itself"),
        ("OPAKUJ 2 // dvakrát|KROK|KONEC", "1: '//' does not start a comment"),
        ("/* dva|řádky|*/|KROK", "1: '/*' does not start a comment"),
        ("// slovník|DVA|  KROK|KONEC", "1: '//' does not start a comment"),
        ("DVA|KROK|KONEC|OPAKUJ 2|DVA|KONEC", "like 'PRIKAZ DVA'"),
        ("PRIKAZ A|KROK|KONEC|A|KONEC", "5: there is no open block"),
        ("VLEVO VBOK|KROK|KONEC", "3: there is no open block"),
        ("ÚKOL #1| KROK|KONEC|ÚKOL #2| TANCUJ|KONEC", "5: Karel does not know 'TANCUJ'"),
    ],
)
def test_where_a_guess_would_mislead_there_is_advice_instead(text: str, advice: str) -> None:
    (complaint,) = complaints(text)
    assert advice in complaint and "did you mean" not in complaint


@pytest.mark.parametrize("world, x", [(">..1.\n", 4), ("robot: 1,1\n1..\n", 1), (">..\n", 3)])
def test_the_advice_for_two_conditions_does_what_they_say(world: str, x: int) -> None:
    (complaint,) = complaints("DOKUD NENI ZED A NENI ZNACKA|KROK|KONEC")
    outer, loop, end = re.findall("'(.*?)'", complaint)[1:]
    assert result(lines(f"{outer}|{loop}|KROK|{end}|KONEC"), world)["robot"]["x"] == x


@pytest.mark.parametrize(
    "line, lost",
    [("KROK;KROK", "KROK"), ("KROK; polož;", "polož"), ("KROK;A", "A"), ("KROK ; KROK", ""), ("KROK;jdi", "")],
)
def test_a_statement_after_a_semicolon(line: str, lost: str) -> None:
    found = complaints(f"{line}|PRIKAZ A|OPAKUJ 2|KONEC; OPAKUJ|KONEC;A|A")
    assert [each.split(",")[0] for each in found] == ([f"1: '{lost}' is not run"] if lost else [])


@pytest.mark.parametrize(
    "text, advice",
    [
        ("avanza|avanza", "did you mean 'a'?"),
        ("derecha", "did you mean 'd'?"),
        ("vlevo", "did you mean 'i'?"),
        ("enciende", "did you mean 'e'?"),
        ("pared? d", "did you mean 'p?'?"),
        ("apagada? a", "did you mean 'la?'?"),
        ("luz? e", "'le?' asks"),
        ("gira", "'d' turns right"),
        ("repetir a", "no loops"),
        ("a3", "no loops or counts"),
        ("si p? d", "a condition decides"),
        ("y", "to define it"),
        ("vuelta_der vuelta_izq: i i", "to define it"),
    ],
)
def test_robotin(text: str, advice: str) -> None:
    (complaint,) = complaints(text, "prog.robotin")
    assert advice in complaint


def test_no_everyday_word_has_two_meanings_in_one_part_of_a_line() -> None:
    table = (ROOT / "compiler/front/everyday.c").read_text()
    rows = re.findall(r'\{(PART_\w+),\s*(?:NULL|"[^"]*"),\s*(?:NULL|"[^"]*"),([^}]*)\}', table)
    words = [(part, word) for part, row in rows for word in row.replace('"', " ").split()]
    assert len(rows) == table.count("[IDEA_") - 1 and len(set(words)) == len(words)
    assert all(re.fullmatch("[a-z]+", word) for _, word in words)


OTHER_PROGRAMS = {
    "Robot Karel's own save": "Karel1.0%0AP%0A10%0ADVA%096%2C6%2C1%0AKONEC",
    "omegaUp's Karel, in its Pascal": "iniciar-programa|inicia-ejecucion|avanza;|termina-ejecucion|finalizar-programa",
    "omegaUp's Karel, in its Java": "class program {|program() {|while (frontIsClear) move();|}|}",
    "Karel 3D": "prikaz tam|dokud neni zed|krok|*dokud|udelej 2 krat|vlevo|*udelej|konec",
    "a Slovak Karel": "prikaz Tam|kým nie je múr|krok|koniec|vľavo|koniec|Tam",
    "xKarel": "Procedure start|{|While NOT IsWall|{|Move|}|}",
    "another English Karel": "def main():|while front_is_clear():|move()|turn_left()",
    "German Robot Karol": "{ Aufgabe: die Reihe }|wiederhole 3 mal|Schritt|Hinlegen|*wiederhole",
}
OTHER_WORLDS = {
    "Robot Karel's own save": "Karel1.0%0AM%0A0%209%0A0%0A0%209%0A..........%0AKONEC",
    "omegaUp's Karel, in XML": '<?xml version="1.0"?>|<ejecucion>|<mundos/>|</ejecucion>',
    "German Robot Karol": "KarolVersion2Deutsch 2 1 2 0 0 0 n n o n n o",
}


@pytest.mark.parametrize("other", OTHER_PROGRAMS)
@pytest.mark.parametrize("name", ["prog.txt", "prog.karel"])
def test_another_karels_program_gets_one_error(other: str, name: str) -> None:
    (complaint,) = complaints(OTHER_PROGRAMS[other], name)
    assert other in complaint and ("karelc speaks" in complaint or "export it to K99" in complaint)


@pytest.mark.parametrize("other", OTHER_WORLDS)
def test_another_karels_world_gets_one_error(other: str) -> None:
    (complaint,) = result("KROK\n", lines(OTHER_WORLDS[other]))["diagnostics"]
    assert other in complaint["message"] and complaint["file"] == "world.txt"


@pytest.mark.parametrize(
    "text",
    [
        "PRIKAZ OZNAC|KONEC|PRIKAZ ODZNAC|KONEC|PRIKAZ UDELEJ RADU|KONEC|OZNAC|ODZNAC|UDELEJ RADU|KORK",
        "KROK|step|left|put",
        "step left put|step: a|left: i|put: e x",
    ],
)
def test_own_names_are_no_sign_of_another_karel(text: str) -> None:
    found = complaints(text, "prog.txt")
    assert found and "karelc speaks" not in "".join(found)


def test_a_mistake_or_two_is_no_sign_of_another_karel() -> None:
    signs = [line for text in list(OTHER_PROGRAMS.values())[3:] for line in text.split("|")]
    chance = random.Random(1)
    for path in sorted(EXAMPLES.rglob("*.karel"))[:20] * 3:
        text = path.read_text().splitlines()
        for _ in range(2):
            text.insert(chance.randrange(len(text)), chance.choice(signs))
        assert "karelc speaks" not in karelc(write("prog.txt", "\n".join(text)), "--check").err, text


def place(found: Json) -> tuple[int, int, str]:
    return found["robot"]["x"], found["robot"]["y"], found["robot"]["heading"]


@pytest.mark.parametrize(
    "text, entry, end",
    [
        ("PŘÍKAZ 1| KROK|KONEC|OBA| PŘÍKAZ 1| PŘÍKAZ 1|KONEC", "OBA", (3, 1, "east")),
        ("PŘÍKAZ 1| KROK|KONEC", "příkaz 1", (2, 1, "east")),
        ("ÚKOL #1| KROK # pozn.|KONEC|ÚKOL #2 ; pozn.| ÚKOL #1| ÚKOL #1|KONEC", "ÚKOL #2", (3, 1, "east")),
        ("VLEVO VBOK| KROK| VLEVO-VBOK|KONEC|TEST| VLEVO VBOK # pozn.|KONEC", "TEST", (2, 1, "north")),
        ("OPAKUJ 2 - KRÁT|KROK|KONEC|OPAKUJ 2 -KRÁT|KROK|KONEC|OPAKUJ 2-|KROK|KONEC", "", (7, 1, "east")),
        ("A|OPAKUJ 3-|KROK|KONEC|KONEC", "A", (4, 1, "east")),
    ],
)
def test_what_robot_karel_accepts(text: str, entry: str, end: tuple[int, int, str]) -> None:
    assert place(result(lines(text), None, *(["--entry", entry] if entry else []))) == end


@pytest.mark.parametrize(
    "text, entry",
    [
        ("PRIKAZ OPAKUJ 2-|KROK|KONEC|OPAKUJ 2-", ""),
        ("OPAKUJ 2-|KROK|KONEC", "OPAKUJ 2-"),
        ("ÚKOL #1|KROK|KONEC|TEST|ÚKOL #2|KONEC", "TEST"),
        ("POKUD JE ZED|KROK|KONEC", "POKUD JE ZED"),
        ("PRIKAZ step|KROK|KONEC|PRIKAZ end|KONEC|PRIKAZ class program|KONEC|step|end|class program", ""),
    ],
)
def test_names_that_look_like_something_else_stay_names(text: str, entry: str) -> None:
    assert place(result(lines(text), None, *(["--entry", entry] if entry else []))) == (2, 1, "east")


@pytest.mark.parametrize(
    "text, world, language, outcome",
    [
        ("", ">o\n", "robotin", "unsolved"),
        ("(todavía nada)\n", ">o\n", "robotin", "unsolved"),
        ("", ">1\n", "karel", "finished"),
        ("", ">.\n", "karel", "finished"),
        ("a\n", ">.\n", "robotin", "finished"),
    ],
)
def test_the_world_decides_the_language_that_a_file_does_not_show(
    text: str, world: str, language: str, outcome: str
) -> None:
    found = result(text, world)
    assert (found["language"], found["outcome"]) == (language, outcome)


@pytest.mark.parametrize(
    "text, world, message",
    [
        ("avanza\n", ">o\n", "there is no subroutine named 'avanza'; did you mean 'a'?"),
        ("jdi a otoč se a polož\n", ">1\n", "Karel does not know 'jdi a otoč se a polož'"),
        ("KROK\n", ">o\n", "lights belong on Robotín's board"),
        ("a\n", ">1\n", "marks belong in Karel's city"),
    ],
)
def test_the_world_decides_whose_mistake_it_is(text: str, world: str, message: str) -> None:
    found = result(text, world)["message"]
    assert found.startswith(message) and "--lang" not in found


@pytest.mark.parametrize(
    "text, entry",
    [
        ("CESTA|  OPAKUJ 2|    VLEVO VBOK|  KONEC|  KONEC|  VLEVO VBOK|  POLOZ|KONEC", "CESTA"),
        ("CESTA| VLEVO VBOK|KONEC|VLEVO VBOK|KONEC", "CESTA"),
        ("JDI| KROK| KONEC| JDI # znovu| POLOZ|KONEC", "JDI"),
        ("JDI| KROK|KONEC|JDI #2| POLOZ|KONEC|VSE| JDI # 2|KONEC", "VSE"),
        ("KROK #2| POLOZ|KONEC|VSE| KROK # 2|KONEC", "VSE"),
        ("JDI| KROK|KONEC|OPAKUJ 2 # dvakrát| JDI|KONEC", "JDI"),
    ],
)
def test_a_mistyped_dictionary_is_not_run_as_one_of_robot_karels(text: str, entry: str) -> None:
    for layout in text, re.sub(r"\| +", "|", text):
        found = result(lines(layout), None, "--entry", entry)
        assert found["outcome"] == "error" and found["line"], layout


@pytest.mark.parametrize(
    "text, options, calls",
    [
        ("PRIKAZ A| KROK|KONEC|OPAKJU 3| PRIKAZ A|KONEC", [], [5]),
        ("PRIKAZ A|KROK|KROK|KONEC|PRIKAZ B|PRIKAZ A|PRIKAZ A|KONEC", ["--entry", "B"], [6, 7]),
        ("PRIKAZ B| PRIKAZ A|KONEC|PRIKAZ A| KROK|KONEC", ["--entry", "B"], [2]),
        ("PRIKAZ A| KROK|KONEC|PRIKAZ A", [], [4]),
    ],
)
def test_a_call_with_prikaz_is_told_to_use_the_name_alone(text: str, options: list[str], calls: list[int]) -> None:
    found = [each for each in complaints(text, "prog.karel", *options) if "'OPAKUJ 3'" not in each]
    assert found == [f"{line}: 'A' is defined twice; to call it, write its name alone: 'A'" for line in calls]


@pytest.mark.parametrize("name", ["CYKLUS", "OPAKOVÁNÍ", "UDĚLEJ", "SMYČKY", "FUNKCE 1", "JE ZEĎ", "POKUD TO JDE"])
def test_a_dictionary_whose_name_reads_like_an_opener_opens_with_a_warning(name: str) -> None:
    done = karelc(write("prog.karel", lines(f"{name}| KROK|KONEC")), "--check")
    assert done.status == 0 and f"warning: '{name}' is read as the name of a procedure" in done.err


def test_a_bare_word_gets_its_hint_and_only_a_project_may_have_any_name() -> None:
    refused = karelc(write("prog.karel", lines("CYKLUS| KROK|KONEC")), "--headless").err
    assert "no main program" in refused and "did you mean 'OPAKUJ'?" in refused
    for name in "CYKLUS 4", "POKUD JE ZED", "OPAKJU", "PRIKZA A":
        assert "Karel does not know" in complaints(f"{name}| KROK|KONEC")[0]
        assert complaints(f"{name}| KROK|KONEC", "prog.K99") == []


@pytest.mark.parametrize(
    "text, ending",
    [
        (
            "KDYZ NENI ZED A JE ZNACKA|KROK|JINAK|POLOZ|KONEC",
            "each of the two needs a copy of the JINAK that you have now",
        ),
        (
            "POKUD ZED NEBO ZNACKA|OPAKUJ 2|KONEC|KONEC JINAK|KONEC",
            "the JINAK that you have now goes to the second KDYZ",
        ),
        ("KDYZ NENI ZED A JE ZNACKA|KDYZ JIH|JINAK|KONEC|KONEC", "inside it 'KDYZ JE ZNACKA'"),
        ("DOKUD NENI ZED A JE ZNACKA|KROK|AZ DOMOV", "a procedure that calls itself"),
        ("KDYZ ZED A ZNACKA A SEVER|KONEC", "a procedure that calls itself"),
    ],
)
def test_the_advice_for_joined_conditions_loses_no_part_of_the_block(text: str, ending: str) -> None:
    (complaint,) = complaints(text)
    assert complaint.endswith(ending)


@pytest.mark.parametrize(
    "text, meant",
    [
        ("no pared? a", ["np?"]),
        ("si no hay pared avanza", ["np?", "a"]),
        ("pared? d no pared? a", ["p?", "np?"]),
        ("si hay una pared delante d", ["p?"]),
        ("no libre? d no p? a no np? d", ["p?", "np?", "p?"]),
        ("si la luz no está encendida e", ["nle?"]),
        ("luz apagada? a", ["la?"]),
        ("enciende la luz", ["e"]),
        ("enciende luz avanza", ["e", "a"]),
        ("gira a la derecha a", ["d"]),
        ("si hay luz e", [""]),
        ("no|pared? a", ["", "p?"]),
        ("no pared? a no: d", ["p?"]),
    ],
)
def test_a_phrase_of_robotin_gets_one_error_that_keeps_its_meaning(text: str, meant: list[str]) -> None:
    assert ["".join(each) for each in suggestions(text, "prog.robotin")] == meant
