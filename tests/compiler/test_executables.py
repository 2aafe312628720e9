"""Executables that are built with no C compiler, and the choice between that and a compiler."""

import os
import re
import shutil
import struct
import subprocess
from pathlib import Path

import mingw
import pytest
from desktop import Opener
from test_cases import CASES, check, name, prepare
from test_optimiser import assert_same
from test_optimiser import prepare as prepare_trial
from harness import EXAMPLES, EXE, KARELC, SANITIZED, WINDOWS, Done, Json, Word
from harness import karelc, linux_only, must, run, windows_only, write

MAZE = [EXAMPLES / "maze.karel", EXAMPLES / "maze.txt"]
BY_HAND = '#include <karel.h>\n#include <stdio.h>\nvoid karel_main(void) { karel_step(); printf("%d\\n", 6 * 7); }\n'
MANIFEST = re.compile(rb"<assembly .*?</assembly>", re.DOTALL)

# Wine has a path of its own, with no compiler on it.
NO_COMPILER = {} if WINDOWS else {"PATH": "/nowhere"}


def bare(*arguments: Word, compiler: Path = KARELC, **environment: str) -> Done:
    return run(compiler, *arguments, stdin=b"", **NO_COMPILER | environment)


def build(*arguments: Word, compiler: Path = KARELC, **environment: str) -> bytes:
    done = bare(*arguments, "-o", "prog", compiler=compiler, **environment)
    assert done.status == 0, done.err
    return Path("prog" + EXE).read_bytes()


@linux_only("with no compiler under Wine, test_cases.py does this")
@pytest.mark.parametrize("case", CASES, ids=name)
def test_every_case(case: Json) -> None:
    compiling, running = prepare(case)
    built = bare(*compiling, "-o", "prog", "--json")
    check(built if built.status else run("./prog", *running), case["expect"])


@pytest.mark.parametrize("batch", range(int(os.environ.get("BATCHES", "3"))))
def test_random_programs(batch: int) -> None:
    for seed in range(20 * batch, 20 * batch + 20):
        trial = prepare_trial(seed)
        build("prog.txt", trial.language, "-O" if seed % 5 else "-O0", compiler=KARELC if seed % 7 else SANITIZED)
        assert_same(karelc("prog.txt", trial.language, *trial.limits, "-O0"), run("./prog", *trial.limits), seed)


def test_a_large_program_a_million_calls_deep() -> None:
    turns = "KDYZ JE SEVER\nVLEVO-VBOK\nKONEC\nVLEVO-VBOK\n" * 20000
    write("prog.txt", f"PRIKAZ R\nR\nKONEC\nOPAKUJ 10\n{turns}KONEC\nR\n")
    build("prog.txt")
    found = run("./prog", "--json", "--max-depth=1000000").json
    assert found["outcome"] == "too-deep" and found == karelc("prog.txt", "--json", "--max-depth=1000000").json


def test_pictures_help_and_languages() -> None:
    build(MAZE[0])
    for kind in ("png", "gif"):
        must(KARELC, *MAZE, f"--{kind}", f"instant.{kind}")
        must("./prog", MAZE[1], f"--{kind}", f"built.{kind}")
        assert Path(f"built.{kind}").read_bytes() == Path(f"instant.{kind}").read_bytes()
    assert "--max-steps" in must("./prog", "--help").out
    build(write("pád.txt", "ZVEDNI\n"))
    crash = run("./prog", "--headless", LANGUAGE="cs")
    assert "chyba" in crash.err and crash == karelc("pád.txt", "--headless", LANGUAGE="cs")


def step_back_in_the_mazes_window(open_window: Opener) -> None:
    window = open_window("./prog", "--speed=1000")
    window.shows("finished at step 836")
    window.keys("Left")
    window.shows("paused at step 835")
    assert window.close() == must(KARELC, *MAZE, "--headless")


def test_the_window(open_window: Opener) -> None:
    build(*MAZE)
    step_back_in_the_mazes_window(open_window)


def test_it_holds_no_compiler_and_is_the_same_every_time() -> None:
    built = build(*MAZE)
    for trace in (b"__TINYC__", b"KAREL_REGION_BEGIN", b"karel_piece_%d"):
        assert trace in KARELC.read_bytes() and trace not in built
    assert build(*MAZE) == built


def test_it_is_sealed() -> None:
    older = build(write("prog.txt", "KROK\n"))
    assert build(*MAZE) != older
    write("prog" + EXE, older + b"mine")
    assert "would be lost" in bare(*MAZE, "-o", "prog").err


def test_any_temporary_folder_is_left_empty() -> None:
    folder = Path("Žofie 日本").resolve()
    folder.mkdir()
    os.utime(folder, (0, 0))
    if WINDOWS:  # Wine takes TMP from its registry.
        script = write("build.bat", f'set TMP=%FOLDER%\r\n"Z:{KARELC}" %*\r\n'.replace("/", "\\"))
        must("wine", "cmd", "/c", script, *MAZE, "-o", "prog", FOLDER=f"Z:{folder}")
    else:
        build(*MAZE, TMPDIR=str(folder))
    assert not list(folder.iterdir()) and folder.stat().st_mtime > 0
    assert must("./prog", "--json").json["steps"] == 836


@pytest.mark.parametrize("arguments", ["prog.c -g", "prog.c -g -o prog", "prog.txt -g -o prog"])
def test_what_needs_a_compiler_says_so(arguments: str) -> None:
    write("prog.c", BY_HAND), write("prog.txt", "KROK\n")
    done = bare(*arguments.split())
    assert done.status == 2 and "needs a C compiler" in done.err and "install gcc" in done.err
    assert not Path("prog" + EXE).exists()


def test_a_named_compiler_that_is_missing_is_an_error() -> None:
    done = bare(*MAZE, "-o", "prog", CC="no-such-cc")
    assert done.status == 2 and "cannot start the C compiler" in done.err and not Path("prog" + EXE).exists()


@linux_only("a shell script stands in for the compiler")
@pytest.mark.parametrize("compiler", ["cc", "gcc"])
def test_a_compiler_on_the_path_is_used_but_not_relied_on(compiler: str) -> None:
    script = f'#!/bin/sh\necho >>used\nPATH={os.environ["PATH"]} exec gcc $HANDICAP "$@"\n'
    write(f"bin/{compiler}", script).chmod(0o755)
    assert "warning" not in must(KARELC, *MAZE, "-o", "prog", PATH="bin").err and Path("used").exists()

    no_c_library = {"PATH": "bin", "HANDICAP": "--sysroot=/nowhere -nodefaultlibs"}
    done = karelc(*MAZE, "-o", "prog", stdin=b"", **no_c_library)
    assert done.status == 0 and f"warning: the C compiler, {compiler}, failed" in done.err
    assert Path("prog").read_bytes() == build(*MAZE)
    assert karelc(*MAZE, "-g", "-o", "prog", stdin=b"", **no_c_library).status == 2
    assert karelc(*MAZE, "-o", "prog", stdin=b"", CC=compiler, **no_c_library).status == 2


@linux_only("Windows adds .exe")
@pytest.mark.parametrize("output, warning", [("x.exe", "Windows"), ("X.HTML", "web page"), ("x.exe.bin", "")])
def test_a_misleading_name_gets_a_warning(output: str, warning: str) -> None:
    done = bare(*MAZE, "-o", output, "--json")
    assert done.status == 0 and len(done.json["diagnostics"]) == bool(warning) and warning in done.err
    assert must(f"./{output}", "--json").json["steps"] == 836


@linux_only("it makes a root folder")
def test_on_a_system_with_only_the_c_library() -> None:
    if subprocess.run(["unshare", "--map-root-user", "true"]).returncode:
        pytest.skip("this system allows no user namespaces")
    for library in re.findall(r"/\S+", must("ldd", KARELC).out):
        write("root" + library, Path(library).read_bytes()).chmod(0o755)
    Path("root/tmp").mkdir()
    for file in (KARELC, *MAZE):
        shutil.copy(file, "root")
    inside = ["unshare", "--map-root-user", "--root=root"]
    must(*inside, "/karelc", "/maze.karel", "/maze.txt", "-o", "/maze", TMPDIR="/tmp")
    Path("root/karelc").unlink()
    assert must(*inside, "/maze", "--json", "--png=/maze.png").json["steps"] == 836


@linux_only("it is about ELF")
def test_it_is_an_ordinary_elf_file() -> None:
    build(*MAZE)
    headers = must("readelf", "--wide", "--all", "prog")
    assert not headers.err and "RWE" not in headers.out and "TEXTREL" not in headers.out
    must("strip", "prog")
    assert must("./prog", "--json").json["steps"] == 836


@windows_only
@pytest.mark.parametrize("output, file", [("x", "x.exe"), ("x.EXE", "x.EXE"), ("lekce.1", "lekce.1.exe")])
def test_the_name_ends_in_exe(output: str, file: str) -> None:
    assert bare(*MAZE, "-o", output) == Done(0, "", "")
    assert os.listdir() == [file]


@windows_only
@pytest.mark.parametrize("output, status", [(".", 2), ("missing/", 2), ("NUL", 0), ("-", 0)])
def test_what_is_no_file_gets_no_ending(output: str, status: int) -> None:
    assert bare(*MAZE, "-o", output).status == status and not os.listdir()


@windows_only
def test_it_is_an_ordinary_pe_file() -> None:
    """Windows is stricter about the layout than Wine is."""
    file = build(*MAZE)
    start = struct.unpack_from("<I", file, 0x3C)[0] + 24
    count, header_size = struct.unpack_from("<H12xH", file, start - 18)
    page, block, image_size, offset = struct.unpack_from("<II16xII", file, start + 32)
    assert start + header_size + 40 * count <= offset
    address = page
    for number in range(count):
        section = struct.unpack_from("<8sIIII12xI", file, start + header_size + 40 * number)
        title, size, its_address, size_in_file, its_offset, flags = section
        assert its_address == address and its_offset == (offset if size_in_file else 0) and size_in_file % block == 0
        assert flags & 0xA0000000 != 0xA0000000, "it can be both written and run"
        address, offset = address + (size + page - 1) // page * page, offset + size_in_file
    assert address == image_size and file[offset:].startswith(b"Once this file is edited")
    assert title == b".reloc\0\0" and struct.unpack_from("<II", file, start + 152) == (its_address, size)

    assert MANIFEST.findall(file) == MANIFEST.findall(KARELC.read_bytes()) != []
    details = [must("x86_64-w64-mingw32-objdump", "-p", each).out for each in (Path("prog.exe"), KARELC)]
    own, karelcs = (set(re.findall(r"DLL Name: (.*)", each)) for each in details)
    assert own <= karelcs and "DYNAMIC_BASE" in details[0] and "NX_COMPAT" in details[0]


@windows_only
@pytest.mark.parametrize("c_library", ["msvcrt", "ucrt"])
def test_a_gcc_with_either_c_library(c_library: str, open_window: Opener) -> None:
    write("hand.c", BY_HAND)
    with mingw.on_the_path(c_library) as found:
        for style in ("-O", "-O0", "-g"):
            assert "warning" not in must(KARELC, *MAZE, style, "-o", "prog", **found).err
            assert must("./prog", "--headless", "--png=maze.png") == must(KARELC, *MAZE, "--headless")
        step_back_in_the_mazes_window(open_window)
        built = Path("prog.exe").read_bytes()
        assert MANIFEST.findall(built) == MANIFEST.findall(KARELC.read_bytes())
        assert (b"api-ms-win-crt-stdio" in built) == (c_library == "ucrt")
        done = karelc("hand.c", "--json", stdin=b"", **found)
        assert (done.status, done.json["steps"], done.err.split()[-1]) == (0, 1, "42")
        assert karelc("hand.c", write("wall.txt", ">\n"), "--headless", stdin=b"", **found).status == 1
        must(KARELC, *MAZE, "--counted", "-o", "maze.c")
        assert must(KARELC, "maze.c", "--json", **found).json["steps"] == 836


@windows_only
def test_a_gcc_that_cannot_link_is_not_relied_on() -> None:
    with mingw.on_the_path("no-such-library") as found:
        done = karelc(*MAZE, "-o", "prog", stdin=b"", **found)
        assert done.status == 0 and "warning: the C compiler, gcc, failed" in done.err
        assert must("./prog", "--json").json["steps"] == 836
        assert karelc(*MAZE, "-o", "prog", stdin=b"", CC="gcc", **found).status == 2
