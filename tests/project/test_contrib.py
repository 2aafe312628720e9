"""Installing, the man page, completion and the editors' syntax files."""

import json
import re
import unicodedata
from pathlib import Path

import pytest
from harness import BUILD, EXAMPLES, ROOT, linux_only, must, write

pytestmark = linux_only("make install and the man page are for Linux")

COMMANDS = (ROOT / "runtime/base/commands.h").read_text()


def sources(*folders: str) -> str:
    return "".join(path.read_text() for folder in folders for path in (ROOT / folder).rglob("*.c"))


def test_install_and_uninstall() -> None:
    stage = Path("stage").resolve()
    make = ["make", "-C", str(ROOT), f"BUILD={BUILD}", "-o", "all", f"DESTDIR={stage}", "PREFIX=/opt/robots"]
    must(*make, "install")
    prefix = stage / "opt/robots"
    must(prefix / "bin/karelc", prefix / "share/karelc/examples/maze.karel", EXAMPLES / "maze.txt", "-o", "prog.c")
    command = "cc prog.c $(pkg-config --cflags --libs karel) && ./a.out --headless"
    done = must("sh", "-c", command, PKG_CONFIG_PATH=str(prefix / "lib/pkgconfig"), PKG_CONFIG_SYSROOT_DIR=str(stage))
    assert "; outcome: finished" in done.out
    must(*make, "uninstall")
    assert [path for path in stage.rglob("*") if path.is_file()] == []


def test_the_man_page_and_the_manual_name_every_option() -> None:
    options = {"--" + name for name in re.findall(r'\.name = "([a-z-]+)"', sources("tools/cli", "runtime/launch"))}
    page = must("man", "--warnings", "-l", ROOT / "contrib/karelc.1", MANWIDTH="500")
    assert page.err == "" and set(re.findall(r"--[a-z-]+", page.out)) == options
    assert options <= set(re.findall(r"--[a-z-]+", "".join(path.read_text() for path in (ROOT / "docs").glob("*.md"))))


@pytest.mark.parametrize(
    "typed, offered", [("gr", "grade"), ("solve --ti", "--timeout"), ("a --lang r", "robotin"), ("fmt --words c", "cs")]
)
def test_completion(typed: str, offered: str) -> None:
    script = f'. "$0"; COMP_WORDS=(karelc {typed}); COMP_CWORD={typed.count(" ") + 1}; _karelc "$1"; echo "${{COMPREPLY[@]}}"'
    assert must("bash", "-c", script, ROOT / "contrib/karelc.bash", BUILD / "karelc").out == offered + "\n"


@pytest.mark.parametrize("file", ["vim/syntax/karel.vim", "vscode/syntaxes/karel.json"])
def test_editors_have_the_keywords_of_karel(file: str) -> None:
    tables = COMMANDS + (ROOT / "runtime/text/tongues.c").read_text().split("/* The plain capital")[0]
    literals = re.findall(
        r'"([A-Z][A-Z ,-]+)"', unicodedata.normalize("NFD", tables).encode("ascii", "ignore").decode()
    )
    of_new_procedures = {"NOVY", "NEW", "NUEVO"}
    patterns = re.sub(r'^" .*', "", (ROOT / "contrib" / file).read_text(), flags=re.M)
    patterns = re.sub(r"\[([A-Z])\w\]", r"\1", patterns)
    assert set(re.findall("[A-Z]{2,}", patterns)) == set(re.findall("[A-Z]+", " ".join(literals))) - of_new_procedures


@pytest.mark.parametrize("file", ["vim/syntax/robotin.vim", "vscode/syntaxes/robotin.json"])
def test_editors_have_the_words_of_robotin(file: str) -> None:
    actions, senses = (re.findall(rf'\({kind}_\w+, \w+, "[^"]*", "(\w+)"', COMMANDS) for kind in ("ACTION", "SENSE"))
    words = actions + [word for sense in senses for word in (sense, "n" + sense)]
    assert "|".join(re.findall(r"\(((?:\w+\|)+\w+)\)", (ROOT / "contrib" / file).read_text())).split("|") in (
        words,
        words[4:] + words[:4],
    )


LINES = {
    "  polož ; x": True,
    "KDYŽ NENÍ ZEĎ": True,
    "OPAKUJ 4-KRÁT": True,
    "KONEC, JINAK": True,
    "while not at home": True,
    "REPEAT 4 TIMES": True,
    "HASTA QUE NO MIRA AL ESTE": True,
    "aprende subir": True,
    "STEP BACK": False,
    "SI HAY CASA": False,
    "AŽ KE ZDI": False,
    "KROK 2": False,
}


def test_vim_colours_statements_but_not_names() -> None:
    write("prog.karel", "\n".join(LINES))
    write("prog.robotin", "p? (a (b) a) a\np? (a b)  a\n")
    report = "call writefile(map(range(1, line('$')), {_, n -> synIDattr(synID(n, %s, 1), 'name')}), '%s')"
    setup = [
        "vim",
        "-es",
        "-u",
        "NONE",
        "-i",
        "NONE",
        "--cmd",
        f"set nocp enc=utf-8 rtp^={ROOT}/contrib/vim",
        "--cmd",
        "syntax on",
    ]
    must(*setup, "prog.karel", "-c", report % ("indent(n) + 1", "karel"), "-c", "q")
    assert [bool(group) for group in Path("karel").read_text().splitlines()] == list(LINES.values())
    must(*setup, write("a.K99", "PŘÍKAZ 1\nKROK #2\nKROK # a"), "-c", report % ("6", "project"), "-c", "q")
    assert Path("project").read_text().split() == ["karelFreeName", "karelFreeName", "karelComment"]
    must(*setup, "prog.robotin", "-c", report % ("11", "robotin"), "-c", "q")
    assert Path("robotin").read_text() == "robotinComment\nrobotinAction\n"


def test_vs_code_colours_statements_but_not_names() -> None:
    patterns = json.loads((ROOT / "contrib/vscode/syntaxes/karel.json").read_text())["patterns"]
    assert {line: any(re.match(pattern["match"], line) for pattern in patterns) for line in LINES} == LINES
