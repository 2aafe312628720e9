"""Options, the ways to run, and what an executable needs."""

import re
import shutil
from pathlib import Path

import pytest
from harness import BUILD, EXAMPLES, EXE, KARELC, ROOT, karelc, linux_only, must, needs_c_compiler, result, run, write

COMMANDS = [[], ["world"], ["grade"], ["solve"]]


@pytest.mark.parametrize("language", ["en", "cs", "es"])
@pytest.mark.parametrize("command", COMMANDS, ids=str)
def test_help_fits_on_a_screen(command: list[str], language: str) -> None:
    lines = must(KARELC, *command, "--help", LANGUAGE=language).out.splitlines()
    assert 5 < len(lines) <= 23 and max(map(len, lines)) <= 80


def test_first_contact() -> None:
    assert must(KARELC, "--help").out.startswith("Examples:")
    assert re.fullmatch(r"karelc \d+\.\d+\.\d+\n", must(KARELC, "--version").out)
    assert "To begin" in karelc().err


@pytest.mark.parametrize(
    "arguments, column, cause",
    [
        ("prog.txt --jsno", 17, "did you mean '--json'?"),
        ("prog.txt --speed fast", 17, "a number above 0"),
        ("prog.txt --max-steps=-1", 17, "a whole number"),
        ("prog.txt --lang robotyn", 17, "did you mean 'robotin'?"),
        ("prog.txt --entry", 17, "needs a value"),
        ("prog.txt --paused=1", 17, "takes no value"),
        ("prog.txt -o prog --speed 5", 25, "nothing is run"),
        ("prog.txt a b", 19, "one file too many"),
        ("sovle board", 8, "did you mean 'karelc solve"),
    ],
)
def test_a_bad_option_is_pointed_at(arguments: str, column: int, cause: str) -> None:
    write("prog.txt", "KROK\n")
    done = karelc(*arguments.split())
    assert (
        done.status == 2 and done.err.startswith(f"<command line>:1:{column + len(EXE)}: error") and cause in done.err
    )
    assert karelc(*arguments.split()[:1], "--json", *arguments.split()[1:]).json["outcome"] == "error"


def test_standard_input_and_options_anywhere() -> None:
    done = karelc("--max-steps", "9", "-", "--json", write("board.txt", ">o\n"), stdin=b"a e")
    assert done.json["outcome"] == "solved"
    assert karelc("--for", "time", "--json", "solve", "board.txt").json["steps"] == 2
    must(KARELC, "-o", "world", write("prog.txt", "KROK\n"))
    assert must("./world", "--json").json["steps"] == 1


def test_without_a_display_it_says_so_and_runs() -> None:
    for display in ("", ":9999"):
        done = karelc(write("prog.txt", "KROK\n"), DISPLAY=display)
        assert done.status == 0 and "no display" in done.err and done.out.endswith(".>........\n")
    assert must(KARELC, "world", write("world.txt", "  2\n>\n")).out == "..2\n>..\n"


@linux_only("strace")
def test_an_instant_run_needs_no_file_no_process_and_no_sdl() -> None:
    write("prog.txt", "OPAKUJ 1000000\nVLEVO-VBOK\nKONEC\n")
    calls = must(
        "strace", "-f", "-e", "trace=%process,open,openat,creat", KARELC, "prog.txt", "--json", DISPLAY=":0"
    ).err
    opened = [
        name for name in re.findall(r'open\w*\(.*?"(.*?)"', calls) if not re.search(r"ld\.so|lib[cm]\.so|urandom", name)
    ]
    assert opened == ["prog.txt"] and not re.search(r"\b(clone3?|v?fork)\(", calls)


@linux_only("test_windows_package.py does this")
def test_karelc_alone_in_a_folder_builds_executables_that_stand_alone() -> None:
    shutil.copy(KARELC, ".")
    must("./karelc", EXAMPLES / "maze.karel", EXAMPLES / "maze.txt", "-o", "maze")
    assert must("./maze", "--json").json["robot"]["x"] == 11
    assert must("./maze", write("other.txt", ">1\n"), "--json").json["robot"]["x"] == 2
    assert set(re.findall(r"NEEDED +(\w+)", must("objdump", "-p", "maze").out)) == {"libc", "libm"}


def test_check_runs_nothing() -> None:
    assert must(KARELC, "--check", write("prog.txt", "ZVEDNI\n")).out == ""
    assert must(KARELC, "--check", write("dictionary.txt", "A\nKROK\nKONEC\n"), "--json").json["diagnostics"] == []
    done = karelc("--check", write("prog.txt", "KROK\nKORK\n"), "--json")
    assert (done.status, done.json["diagnostics"][0]["line"]) == (2, 2)


def test_a_long_run_gives_the_same_result_when_it_is_optimised_on_the_way() -> None:
    program = "OPAKUJ 100001\nPOLOZ\nVLEVO-VBOK\nZVEDNI\nKONEC\nZVEDNI\n"
    plain = result(program, None, "-O0")
    assert (plain["outcome"], plain["steps"]) == ("no-mark", 400004) and result(program) == plain
    assert result(program, None, "--max-steps=400004")["outcome"] == "no-mark"
    assert result(program, None, "--max-steps=400003")["outcome"] == "step-limit"


@needs_c_compiler
def test_c_written_by_hand() -> None:
    source = '#include <karel.h>\n#include <stdio.h>\nvoid karel_main(void)\n{\n    puts("hello");\n    karel_pick_mark();\n}\n'
    done = karelc(write("prog.c", source), "--json")
    assert (done.json["outcome"], done.json["line"], done.json["memory"]) == ("no-mark", 6, None)
    assert "hello" in done.err and "prog.c:6:5" in done.err
    assert karelc("prog.c", "--headless").out.startswith("hello\n; outcome: no-mark")
    broken = karelc(write("broken.c", source.replace("();", "()")), "--json")
    assert broken.json["outcome"] == "error" and "broken.c:" in broken.err


@needs_c_compiler
def test_c_is_never_called_endless() -> None:
    must(KARELC, write("prog.txt", "DOKUD NENI ZED\nKONEC\n"), "-o", "prog.c")
    assert karelc("prog.c", "--json", "--max-steps=1000000").json["outcome"] == "step-limit"


@linux_only("pkg-config and libkarel.a are installed on Linux only")
@pytest.mark.parametrize("style", ["-O0", "-O"])
def test_generated_c_links_with_the_library_and_names_its_own_lines(style: str) -> None:
    must(KARELC, write("prog.txt", "DOKUD NENI ZNACKA\nKROK\nKONEC\n"), style, "-o", "prog.c")
    must("cc", "prog.c", f"-I{ROOT / 'include'}", BUILD / "libkarel.a", "-lm", "-o", "prog")
    assert "karel_step();" in Path("prog.c").read_text().split("\n")[run("./prog", "--json").json["line"] - 1]


@linux_only("gdb")
def test_gdb_steps_through_the_karel_source() -> None:
    must(KARELC, write("prog.txt", "PRIKAZ DVA\n  KROK\n  POLOZ\nKONEC\nVLEVO-VBOK\nDVA\n"), "-g", "-o", "prog")
    steps = ["break karel_main", "run --headless", *["step"] * 3]
    shown = must("gdb", "-nx", "-batch", *(word for step in steps for word in ("-ex", step)), "./prog").out
    assert re.findall(r"^(\d)\t *(\S+)", shown, re.M) == [
        ("5", "VLEVO-VBOK"),
        ("6", "DVA"),
        ("2", "KROK"),
        ("3", "POLOZ"),
    ]
