"""Messages in Czech and Spanish."""

import pytest
from harness import BUILD, KARELC, ROOT, karelc, linux_only, must, write


@linux_only("the catalogues are the same on both systems")
@pytest.mark.parametrize("language", ["cs", "es"])
def test_the_catalogue_has_every_message_and_no_other(language: str) -> None:
    catalogue, template = ROOT / "runtime/messages" / f"{language}.po", BUILD / "karelc.pot"
    must("msgcmp", catalogue, template)
    must("msgcmp", "--use-untranslated", template, catalogue)
    must("msgfmt", "--check", catalogue, "-o", "messages.mo")
    assert "Model-translated" in catalogue.read_text()


@pytest.mark.parametrize(
    "environment, word",
    [
        ({"LANG": "cs_CZ.UTF-8"}, "chyba"),
        ({"LANG": "cs_CZ.UTF-8", "LC_MESSAGES": "es_MX"}, "no conoce"),
        ({"LC_MESSAGES": "es_MX", "LC_ALL": "cs"}, "chyba"),
        ({"LC_ALL": "cs", "LANGUAGE": "de:es:cs"}, "no conoce"),
        ({"LANG": "cs_CZ", "LC_ALL": "C"}, "does not know"),
        ({"LANG": "csb_PL"}, "does not know"),
    ],
)
def test_the_environment_chooses(environment: dict[str, str], word: str) -> None:
    assert word in karelc(write("prog.txt", "KORK\n"), stdin=b"", **environment).err


@pytest.mark.parametrize(
    "count, czech, spanish", [(1, "světlo", "luz"), (4, "světla", "luces"), (5, "světel", "luces")]
)
def test_plurals(count: int, czech: str, spanish: str) -> None:
    files = write("prog.txt", "a"), write("board.txt", ">" + "o" * count)
    assert f"{count} {czech} " in karelc(*files, LANGUAGE="cs").err
    assert f"{count} {spanish} " in karelc(*files, LANGUAGE="es").err


def test_results_for_machines_are_the_same_in_every_language() -> None:
    program = write("prog.txt", "KROK\n")
    assert must(KARELC, program, LANGUAGE="cs").out == must(KARELC, program).out
    assert karelc(program, "--json", LANGUAGE="es").json | {"message": ""} == karelc(program, "--json").json | {
        "message": ""
    }
