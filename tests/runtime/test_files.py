"""Files as people save them: each gives the clean result, or a message that names the cause."""

from collections.abc import Callable

import pytest
from harness import KARELC, karelc, must, result, run, write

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
    "shift+enter in word": lambda text: text.replace("\n", "\v"),
    "form feeds": lambda text: text.replace("\n", "\f"),
    "next line": lambda text: text.replace("\n", "\x85"),
    "line separators": lambda text: text.replace("\n", "\u2028"),
    "paragraph separators": lambda text: text.replace("\n", "\u2029"),
    "zero-width spaces": lambda text: "".join("\u200b" + each for each in text),
    "page breaks": lambda text: text.replace("KONEC\n", "KONEC\n\f"),
}


@pytest.mark.parametrize("saver", SAVERS)
def test_the_result_is_that_of_a_clean_file(saver: str) -> None:
    save = SAVERS[saver]
    assert save(KAREL) != KAREL
    for program, world in ((KAREL, CITY), (ROBOTIN, ">oo\n")):
        clean = result(program, world)
        assert clean["outcome"] != "error" and result(save(program), save(world)) == clean


@pytest.mark.parametrize(
    "encoding, advice",
    [
        ("utf-16-le", "--encoding UTF-16LE"),
        ("utf-16-be", "--encoding UTF-16BE"),
        ("cp1250", "--encoding WINDOWS-1250"),
        ("cp852", "--encoding CP852"),
    ],
)
def test_another_encoding_is_named_and_its_flag_works(encoding: str, advice: str) -> None:
    program, world = KAREL.encode(encoding), CITY.encode(encoding)
    assert advice in result(program, world)["message"]
    assert result(program, world, *advice.split()) == result(KAREL, CITY)
    must(KARELC, "prog.txt", "-o", "prog")
    assert run("./prog", write("other.txt", world), "--json", *advice.split()).json == result(KAREL, CITY)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_byte_order_mark_goes_before_the_option_and_the_extension(encoding: str) -> None:
    program, world, project = (("\ufeff" + text).encode(encoding) for text in (KAREL, CITY, PROJECT))
    clean = result(KAREL, CITY)
    assert result(program, world) == result(program, world, "--encoding", "WINDOWS-1250") == clean
    assert karelc(write("a.K99", project), "--entry", "ke zdi", "--json").json["robot"]["x"] == 3


@pytest.mark.parametrize(
    "name, content, options, read_as, advice",
    [
        ("a.K99", "A\nOPAKUJ 2-KRÁT\nKONEC\nKONEC\n".encode(), "--entry A", "WINDOWS-1250", "--encoding UTF-8"),
        ("a.K99", "A\nOTOČ\nKONEC\nOTOC\nKONEC\n".encode(), "--entry A", "WINDOWS-1250", "--encoding UTF-8"),
        ("a.K99", "OTOČ\nKONEC\n".encode(), "--entry OTOČ", "WINDOWS-1250", "--encoding UTF-8"),
        ("a.K99", "A\npolož\nKONEC\n".encode("cp852"), "--entry A", "WINDOWS-1250", "--encoding CP852"),
        ("a.txt", "POLOŽ\n".encode(), "--encoding CP852", "CP852", "UTF-8"),
        ("a.txt", b"KROK\n", "--encoding UTF-16", "UTF-16", "UTF-8"),
        ("a.txt", "año año: a".encode(), "--encoding LATIN1", "LATIN1", "UTF-8"),
    ],
)
def test_an_error_from_a_wrong_encoding_says_how_the_file_was_read(
    name: str, content: bytes, options: str, read_as: str, advice: str
) -> None:
    done = karelc(write(name, content), "--json", *options.split())
    assert f"read as {read_as}" in done.json["message"] and advice in done.json["message"]
    assert "not UTF-8" not in done.json["message"]
    must(KARELC, name, *options.split(), "--encoding", advice.split()[-1])


def test_an_ordinary_mistake_does_not_blame_the_encoding() -> None:
    unfinished = result("DOKUD NENÍ ZEĎ\n".encode("cp1250"), None, "--encoding", "WINDOWS-1250")["message"]
    assert "has no KONEC" in unfinished and "encoding" not in unfinished
    for name, encoding, typed in (("a.K99", "cp1250", "POLOZT"), ("a.txt", "utf-8", "POLOŽŤ")):
        done = karelc(write(name, f"OTOČ\n{typed} ; „x“\nKONEC\n".encode(encoding)), "--entry", "OTOČ")
        assert "did you mean 'POLOZ'" in done.err and "encoding" not in done.err


def test_a_bad_unit_of_utf_16_spoils_only_itself() -> None:
    found = result("\ufeffKROK ; \ud800\nKROK\n".encode("utf-16-le", "surrogatepass"))
    assert found["robot"]["x"] == 3
    found = result("\ufeffKROK\nKR\udc00OK\n".encode("utf-16-be", "surrogatepass"))
    assert found["line"] == 2 and "read as UTF-16BE, which its byte-order mark names" in found["message"]


def test_the_last_letter_is_not_left_in_the_converter() -> None:
    """This encoding holds each letter back, in case an accent follows."""
    assert result(b"a a", None, "--encoding", "WINDOWS-1258")["actions"] == 2


def test_stray_bytes_do_no_harm_in_comments() -> None:
    assert result(b"KROK ; \xe8\xff\n", b"; \xe8\n>.\n")["outcome"] == "finished"
    assert result(b"a (\xf1) e\n", b">o ; \xf1\n")["outcome"] == "solved"
    assert [found["message"][:17] for found in result(b"a\xf1o a\xf1o: a")["diagnostics"]] == ["this is not UTF-8"]


def test_a_project_is_windows_1250_and_says_so() -> None:
    assert karelc(write("a.k99", PROJECT.encode("cp1250")), "--entry", "ke zdi", "--json").json["robot"]["x"] == 3
    assert "read as WINDOWS-1250" in karelc(write("b.K99", PROJECT), "--entry", "ke zdi").err
    assert "read as WINDOWS-1250" in karelc(write("prog.txt", "KROK\n"), "b.K99").err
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
    assert karelc("pick.txt", "after.txt", "--goal", "after.txt").status == 1


def test_a_hidden_ending_is_pointed_out() -> None:
    write("úkol.karel.txt", "KROK\n")
    assert "there is úkol.karel.txt" in karelc("úkol.karel").err
    assert "Notepad" not in karelc("jiný.karel").err
