"""Files as people save them: each gives the clean result, or a message that names the cause."""

from collections.abc import Callable

import pytest
from tools import KARELC, karelc, must, result, run, write

KAREL = "; příliš žluťoučký\nPŘÍKAZ ČELEM-VZAD\n  VLEVO-VBOK\n  VLEVO-VBOK\nKONEC\nOPAKUJ 2\n  KROK\n  POLOŽ\nKONEC\nČELEM-VZAD\n"
ROBOTIN = "(señal)\naño año\naño: a e\n"
CITY = "; město\ntitle: Dvůr\n####\n>  1\n"
PROJECT = (
    "KE ZDI\n  DOKUD NENÍ ZEĎ\n    KROK\n  KONEC\nKONEC\n\nVelikost města: 3, 1\nPozice Karla: 1, 1\n"
    "Otočení Karla: VÝCHOD\nUmístění domova: 1, 1\nDefinice města:\n..8\n"
)

SAVERS: dict[str, Callable[[str], str]] = {
    "notepad": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "dos": lambda text: text.replace("\n", "\r\n") + "\x1a",
    "no final line end": str.rstrip,
    "trailing blanks": lambda text: text.replace("\n", " \t\n"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "decomposed accents": lambda text: text.replace("Ž", "Z\u030c").replace("ñ", "n\u0303", 2),
    "dashes": lambda text: text.replace("-", "\u2013", 2).replace("-", "\u2011"),
    "soft hyphens": lambda text: text.replace("OPAKUJ", "OPA\u00adKUJ").replace("año:", "a\u00adño\u200b:"),
    "page breaks": lambda text: text.replace("KONEC\n", "KONEC\n\f"),
}


@pytest.mark.parametrize("saver", SAVERS)
def test_the_result_is_that_of_a_clean_file(saver: str) -> None:
    save = SAVERS[saver]
    for program, world in ((KAREL, CITY), (ROBOTIN, ">oo\n")):
        clean = result(program, world)
        assert clean["outcome"] != "error" and result(save(program), save(world)) == clean


@pytest.mark.parametrize(
    "encoding, advice",
    [("utf-16", "--encoding UTF-16"), ("utf-16-le", "--encoding UTF-16LE"), ("cp1250", "--encoding WINDOWS-1250")],
)
def test_another_encoding_is_named_and_its_flag_works(encoding: str, advice: str) -> None:
    program, world = KAREL.encode(encoding), CITY.encode(encoding)
    assert advice in result(program, world)["message"]
    assert result(program, world, *advice.split()) == result(KAREL, CITY)
    must(KARELC, "prog.txt", "-o", "prog")
    assert run("./prog", write("other.txt", world), "--json", *advice.split()).json == result(KAREL, CITY)


def test_stray_bytes_do_no_harm_in_comments() -> None:
    assert result(b"KROK ; \xe8\xff\n", b"; \xe8\n>.\n")["outcome"] == "finished"
    assert result(b"a (\xf1) e\n", b">o ; \xf1\n")["outcome"] == "solved"
    assert [found["message"][:17] for found in result(b"a\xf1o a\xf1o: a")["diagnostics"]] == ["this is not UTF-8"]


def test_a_project_is_windows_1250_and_says_so() -> None:
    assert karelc(write("a.k99", PROJECT.encode("cp1250")), "--entry", "ke zdi", "--json").json["robot"]["x"] == 3
    assert "Windows-1250" in karelc(write("b.K99", PROJECT), "--entry", "ke zdi").err
    assert "Windows-1250" in karelc(write("prog.txt", "KROK\n"), "b.K99").err
    must(KARELC, "b.K99", "--entry", "ke zdi", "--encoding", "utf-8")


def test_swapped_files_are_recognised() -> None:
    assert "a world, not a program" in result(CITY, KAREL)["message"]
    assert "a world, not a program" in result("mode: immediate\n>oo\n")["message"]
    assert "a world, not a program" in result("1  X\n" * 15)["message"]


@pytest.mark.parametrize("world", ["capacity: 8\nhome: 2,1\n.8\n^X\n", "size: 2,1\n11\n", "title: a; b\n>\n"])
def test_the_result_can_be_fed_back_and_be_a_goal(world: str) -> None:
    write("after.txt", must(KARELC, write("put.txt", "POLOZ\n"), write("world.txt", world), "--headless").out)
    must(KARELC, "put.txt", "world.txt", "--goal", "after.txt")
    assert karelc(write("pick.txt", "ZVEDNI\n"), "after.txt", "--goal", "world.txt").status == 0
