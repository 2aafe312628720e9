"""What only Windows has: its paths, locks, wildcards, consoles, languages, code pages, scaling and clicks."""

import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest
from desktop import LEADS_TO, Window, screen
from harness import (
    BUILD,
    KARELC,
    ROOT,
    Done,
    Word,
    karelc,
    must,
    run,
    runnable,
    wait_until,
    windows_only,
    write,
)

pytestmark = windows_only

GCC = "x86_64-w64-mingw32-gcc"
SPIN = "OPAKUJ 2000000000\nOPAKUJ 2000000000\nVLEVO-VBOK\nKONEC\nKONEC\n"
SHARE_NOTHING, SHARE_READING, SHARE_ALL = "0", "1", "7"


def whole(path: Word) -> str:
    """Wine's drive Z: is the root."""
    return "Z:" + str(Path(path).absolute()).replace("/", "\\")


@pytest.fixture(scope="module")
def neighbour(tmp_path_factory: pytest.TempPathFactory) -> Path:
    path = tmp_path_factory.mktemp("neighbour") / "neighbour.exe"
    must(GCC, "-Wall", "-Wextra", "-Werror", "-municode", ROOT / "tests/support/os/windows/neighbour.c", "-o", path)
    return path


def start(*command: Word, **environment: str) -> "subprocess.Popen[str]":
    pipe = subprocess.PIPE
    variables = os.environ | environment
    return subprocess.Popen(runnable(*command), stdin=pipe, stdout=pipe, stderr=pipe, text=True, env=variables)


# Paths


@pytest.fixture
def share(tmp_path: Path) -> Iterator[str]:
    """The test's folder, as a share on a server."""
    server = Path(os.environ["WINEPREFIX"], "dosdevices", "unc", f"school{os.getpid()}")
    server.mkdir(parents=True)
    (server / "žáci").symlink_to(tmp_path)
    yield rf"\\{server.name}\žáci"
    shutil.rmtree(server)


@pytest.mark.parametrize("folder", ["Žofie/Moje úlohy 字", "/".join(["příliš dlouhé jméno složky"] * 12)], ids=len)
@pytest.mark.parametrize("form", ["relative", "drive", "on the drive", "long form", "share", "forward"])
def test_every_form_of_path_is_read_written_and_graded(folder: str, form: str, share: str) -> None:
    write(f"{folder}/žáci/Šárka.txt", "KROK\n"), write(f"{folder}/úloha/dvůr.txt", ">.\n")
    backward = folder.replace("/", "\\")
    top = {
        "relative": backward,
        "drive": whole(folder),
        "on the drive": "Z:" + backward,
        "long form": "\\\\?\\" + whole(folder),
        "share": f"{share}\\{backward}",
        "forward": whole(folder).replace("\\", "/"),
    }[form]
    slash = "/" if form == "forward" else "\\"
    program, exercise = slash.join([top, "žáci", "Šárka.txt"]), slash.join([top, "úloha"])
    for _ in range(2):
        must(KARELC, program, "-o", slash.join([top, "výstup.c"]))
    assert "/* Šárka.txt, translated" in Path(folder, "výstup.c").read_text()
    must(KARELC, "grade", exercise, "--make-goals", program)
    [row] = must(KARELC, "grade", exercise + slash, slash.join([top, "žáci"]), "--json").json
    assert (row["program"], row["passed"], row["results"][0]["world"]) == (program, 1, "dvůr.txt")
    assert sorted(os.listdir(folder)) == ["výstup.c", "úloha", "žáci"]


@pytest.mark.parametrize("other_name", ["ÚLOHA.TXT", r"sub\..\úloha.txt", "úloha.txt.", "hard.txt"])
def test_an_input_is_spared_under_any_name(other_name: str) -> None:
    os.mkdir("sub")
    os.link(write("úloha.txt", "KROK\n"), "hard.txt")
    done = karelc("úloha.txt", "--png", other_name, "--force")
    assert done.status == 2 and "would destroy the input" in done.err and Path("úloha.txt").read_text() == "KROK\n"


@pytest.mark.parametrize("other_name", [r"sub \a.txt", r"sub..\a.txt", "device"])
def test_a_file_is_spared_under_a_name_that_does_not_quite_lead_to_it(other_name: str) -> None:
    write("prog.txt", "KROK\n"), write("sub/a.txt", "notes")
    done = karelc("prog.txt", "--png", "\\\\.\\" + whole("sub/a.txt") if other_name == "device" else other_name)
    assert done.status == 2 and Path("sub/a.txt").read_text() == "notes"


def test_names_match_in_any_letter_case() -> None:
    write("a.txt", "KROK\n"), write("ex/Dvůr.txt", ">.\n"), write("ex/dvůr.goal.txt", ".>\n")
    assert "need a file each" in karelc("a.txt", "--png", "Ž.out", "--gif", "ž.OUT").err
    assert must(KARELC, "grade", r"EX\DVŮR.TXT", "a.txt", "--json").json[0]["passed"] == 1


def test_devices_and_impossible_names_leave_no_file() -> None:
    write("a.txt", "KROK\n")
    assert "outcome: finished" in must(KARELC, "a.txt", "--png", "nul").out
    assert must(KARELC, "a.txt", "--png", "CON").out[1:4] == "PNG"
    for name in ("a.txt:hidden", "a|b.png", "missing\\", r"Q:\a.png"):
        assert "cannot write this file" in karelc("a.txt", "--png", name).err
    assert "it is a folder" in karelc(".").err
    assert os.listdir() == ["a.txt"]


def test_what_explorer_leaves_in_a_folder_is_not_graded() -> None:
    write("w.txt", ">.\n"), write("w.goal.txt", ".>\n")
    for name in ("a.txt", "desktop.ini", "Thumbs.db"):
        write(f"class/{name}", "KROK\n")
    done = must(KARELC, "grade", "w.txt", "class", "--json")
    assert len(done.json) == 1 and done.err == ""


# Files that another program has open


@contextmanager
def held(neighbour: Path, path: Word, sharing: str) -> Iterator[None]:
    with start(neighbour, "hold", path, sharing) as holder:
        assert holder.stdout and holder.stdout.readline() == "held\n"
        yield


def test_saving_waits_for_a_scanner_to_let_go(neighbour: Path) -> None:
    write("a.txt", "KROK\n"), write("a.c", "old")
    with held(neighbour, "a.c", SHARE_READING):
        saver = start(KARELC, "a.txt", "-o", "a.c", "--force")
        wait_until(lambda: list(Path().glob(".karelc-*")) or saver.poll() is not None)
    assert saver.communicate() == ("", "") and "karel_step" in Path("a.c").read_text()
    assert sorted(os.listdir()) == ["a.c", "a.txt"]


def test_a_file_that_stays_held_stays_whole(neighbour: Path) -> None:
    write("a.txt", "KROK\n"), write("a.c", "old")
    with held(neighbour, "a.c", SHARE_READING):
        done = karelc("a.txt", "-o", "a.c", "--force")
    assert done.status == 2 and "a.c: error: cannot write this file: another program is using it" in done.err
    assert Path("a.c").read_text() == "old" and sorted(os.listdir()) == ["a.c", "a.txt"]


def test_a_program_is_read_while_an_editor_has_it_open(neighbour: Path) -> None:
    with held(neighbour, write("a.txt", "KROK\n"), SHARE_READING):
        assert karelc("a.txt", "--json").json["outcome"] == "finished"
    with held(neighbour, "a.txt", SHARE_NOTHING):
        assert "cannot read this file: another program is using it" in karelc("a.txt").err


# The command line


@pytest.mark.parametrize(
    "pattern, expected",
    [
        ("Moje třída/*.txt", ["Moje třída/2.txt", "Moje třída/10.txt", "Moje třída/Žofie.TXT"]),
        (r"Moje třída\ž?fie.*", [r"Moje třída\Žofie.TXT"]),
        (r"m*\*\ú*.karel", [r"Moje třída\Eva\úkol.karel", r"Moje třída\Jan\úkol.karel"]),
        ("*/*/úkol.karel", ["Moje třída/Eva/úkol.karel", "Moje třída/Jan/úkol.karel"]),
        (r"Moje třída\Ota\*.*", [r"Moje třída\Ota\x"]),
        ("*.none", ["*.none"]),
    ],
)
def test_wildcards_are_expanded(pattern: str, expected: list[str]) -> None:
    write("w.txt", ">.\n"), write("w.goal.txt", ".>\n")
    for name in ("10.txt", "2.txt", "Žofie.TXT", "3.txt2", ".hidden.txt", "Eva/úkol.karel", "Jan/úkol.karel", "Ota/x"):
        write(f"Moje třída/{name}", "KROK\n")
    assert [row["program"] for row in karelc("grade", "w.txt", pattern, "--json").json] == expected


def test_a_match_that_cannot_be_opened_still_gets_a_row() -> None:
    write("w.txt", ">.\n"), write("w.goal.txt", ".>\n"), write("class/a.txt", "KROK\n"), write(
        "class/Novák J.", "KROK\n"
    )
    assert len(karelc("grade", "w.txt", "class/*", "--json").json) == 2


def test_the_c_compiler_is_never_the_current_folders() -> None:
    write("prog.txt", "KROK\n"), write("My tools/gcc.exe", "no program")
    must(GCC, write("gcc.c", '#include <stdio.h>\nint main(void) { return !fopen("ran", "w"); }\n'), "-o", "gcc.exe")
    write("run.bat", f'@set PATH=;{whole("My tools")}\r\n@"{whole(KARELC)}" prog.txt -o prog\r\n')
    assert "gcc, failed" in must("wine", "cmd", "/c", "run.bat").err and not Path("ran").exists()
    shutil.copy("gcc.exe", "My tools")
    karelc("prog.txt", "-o", "prog", CC=f'"{whole("My tools/gcc.exe")}" -w')
    assert Path("ran").exists()


def test_the_c_compiler_is_found_in_a_folder_with_any_letters() -> None:
    write("prog.txt", "KROK\n"), write("Jiří/gcc.exe", "no program")
    assert "gcc, failed" in karelc("prog.txt", "-o", "prog", WINEPATH=whole("Jiří")).err


@pytest.mark.parametrize("word", ['say "a" b', "two\\\\ ends\\", 'a\\"b', ""])
def test_an_argument_arrives_as_it_was_given(word: str) -> None:
    assert f"named '{word}'" in karelc(write("a.txt", "KROK\n"), "--encoding", word).err


# Consoles


def in_console(neighbour: Path, line: str, typing: Callable[[], str] = lambda: "", **environment: str) -> Done:
    """The output is what the screen shows. The console must be left as it was found."""
    console = start(neighbour, "console", line.replace("karelc", f'"{whole(KARELC)}"'), NO_COLOR="1", **environment)
    before, after, status, *rows = console.communicate(typing(), timeout=30)[0].splitlines()
    assert before == after and before.startswith("code pages 852 and 852")
    return Done(int(status), "\n".join(row.rstrip() for row in rows).strip() + "\n", "")


@pytest.mark.parametrize("language", ["cs", "es"])
@pytest.mark.parametrize("words", ["--help", "úkol.txt", "--headless a.txt dvůr.txt", "grade dvůr.txt a.txt"])
def test_a_console_shows_what_a_pipe_gets(neighbour: Path, language: str, words: str) -> None:
    write("úkol.txt", "ŽLUŤOUČKÝ ñandú\n"), write("a.txt", "KROK\n")
    write("dvůr.txt", "title: Příliš ¿žluťoučký?\n>.\n"), write("dvůr.goal.txt", ".>\n")
    piped = karelc(*words.split(), LANGUAGE=language)
    shown = in_console(neighbour, "karelc " + words, LANGUAGE=language)
    assert shown.status == piped.status and shown.out.endswith(piped.out + piped.err)
    assert "\r" not in piped.out + piped.err


def test_a_folder_as_powershell_completes_it(neighbour: Path) -> None:
    write("Moje úloha/w.txt", ">.\n"), write("Moje úloha/w.goal.txt", ".>\n"), write("Moje třída/a.txt", "KROK\n")
    done = in_console(neighbour, r'karelc grade ".\Moje úloha\" ".\Moje třída\" --csv')
    assert done.status == 0 and r'".\Moje třída\a.txt",1,1' in done.out


def test_a_program_can_be_typed(neighbour: Path) -> None:
    done = in_console(neighbour, "karelc - --headless", lambda: "POLOŽ\n\x1a\n")
    assert done.status == 0 and "; actions: 1" in done.out


def busy_processes() -> list[str]:
    """Those in this test's folder that have run for a second."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            fields = (process / "stat").read_text().rpartition(")")[2].split()
            if (process / "cwd").resolve() == Path.cwd() and process.name != str(os.getpid()) and int(fields[11]) > 100:
                found.append(process.name)
        except OSError:
            pass
    return found


def ctrl_c_once_busy() -> str:
    wait_until(busy_processes)
    return "^C\n"


@pytest.mark.parametrize("words", ["spin.txt --headless", "grade w.txt spin.txt --max-steps 9000000000000000000"])
def test_ctrl_c_ends_a_run_and_its_workers(neighbour: Path, words: str) -> None:
    write("spin.txt", SPIN), write("w.txt", ">.\n"), write("w.goal.txt", ".>\n")
    done = in_console(neighbour, "karelc " + words, ctrl_c_once_busy)
    assert done.status == 130 and ("; outcome: interrupted" in done.out) == words.startswith("spin")
    wait_until(lambda: not busy_processes())


def test_a_picture_passes_through_a_pipe_untouched() -> None:
    must(KARELC, write("a.txt", "KROK\n"), "--png", "a.png")
    piped = subprocess.run(runnable(KARELC, "a.txt", "--png", "-"), capture_output=True, check=True).stdout
    assert piped == Path("a.png").read_bytes() and b"\n" in piped


# Languages and encodings


@pytest.mark.parametrize("locale, word", [("cs_CZ", "chyba"), ("es_MX", "no se puede"), ("de_DE", "cannot read")])
def test_the_language_comes_from_windows(locale: str, word: str) -> None:
    """Wine takes its language from LC_ALL, which cmd then hides from karelc."""
    write("run.bat", f'@set LANG=\r\n@set LC_ALL=\r\n@"{whole(KARELC)}" missing.txt\r\n')
    assert word in run("wine", "cmd", "/c", "run.bat", LC_ALL=f"{locale}.UTF-8").err


@pytest.mark.parametrize(
    "name, codec, title",
    [
        *((name, "cp1250", "Příliš žluťoučký") for name in ("WINDOWS-1250", "windows-1250", "cp1250")),
        *((name, "iso8859-2", "Příliš žluťoučký") for name in ("ISO-8859-2", "latin2")),
        *((name, "latin1", "¿Año?") for name in ("LATIN1", "ISO-8859-1")),
        *((name, name, "Žofie 😀") for name in ("UTF-8", "UTF-16", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE")),
        ("WINDOWS-1252", "cp1252", "¿Año? €"),
        ("CP852", "cp852", "Příliš žluťoučký"),
        ("IBM850", "cp850", "¿Año?"),
        ("SHIFT_JIS", "shift_jis", "カレル"),
    ],
)
def test_encodings_go_by_their_usual_names(name: str, codec: str, title: str) -> None:
    world = write("w.txt", f"title: {title}\n>.\n".encode(codec))
    assert must(KARELC, "world", world, "--encoding", name, "--headless").out == f"title: {title}\n>.\n"


@pytest.mark.parametrize("name", ["WINDOWS-9999", "CP", "CP0", "CP1250x", "ISO-8859-12", "x" * 100])
def test_other_names_are_no_encoding(name: str) -> None:
    assert "there is no encoding named" in karelc(write("a.txt", "KROK\n"), "--encoding", name).err


# The stack and the heap


def built_with_gcc(source: str) -> str:
    libraries = (BUILD / "link.flags").read_text().split()
    must(GCC, f"-I{ROOT / 'include'}", write("a.c", source), BUILD / "libkarel.a", *libraries, "-o", "a.exe")
    return "./a.exe"


@pytest.mark.parametrize("call", ["karel_turn_left()", 'printf("%.0s", "")', 'fprintf(stderr, "%.0s", "")'])
def test_a_full_stack_is_too_deep(call: str) -> None:
    source = f'#include <karel.h>\n#include <stdio.h>\nvoid karel_main(void) {{ {call}; karel_main(); puts(""); }}\n'
    done = run(built_with_gcc(source), "--headless")
    assert done.status == 1 and "; outcome: too-deep" in done.out


def test_a_corrupt_heap_is_a_crash() -> None:
    """Wine's heap forgives, so the program does what Windows' free() would: it raises that, with the heap locked."""
    source = "#include <windows.h>\n#include <karel.h>\nvoid karel_main(void) { karel_turn_left(); "
    source += "HeapLock(GetProcessHeap()); RaiseException(0xC0000374, EXCEPTION_NONCONTINUABLE, 0, 0); }\n"
    done = run(built_with_gcc(source), "--json")
    assert done.status == 1 and (done.json["outcome"], done.json["actions"]) == ("crashed", 1)


# The window


@pytest.fixture(scope="module")
def display() -> Iterator[str]:
    with screen() as name:
        yield name


def click(display: str, *files: Word, program: Word = KARELC) -> Window:
    """As Explorer does it, start goes through ShellExecute."""
    return Window(display, "wine", "start", "/wait", whole(program), *map(whole, files))


def close(window: Window) -> int:
    """The console may take the keyboard with it, and there is no window manager to hand that on."""

    def closed() -> bool:
        window.do("search", "--onlyvisible", "--name", "karelc", "mousemove", "--window", "%1", "5", "40")
        window.do("click", "1", "key", "Escape", "ctrl+q")
        return window.process.poll() is not None

    wait_until(closed)
    return window.result().status


def windows_shown(window: Window) -> list[str]:
    return window.do("search", "--onlyvisible", "--name", ".", "getwindowname", "%@").splitlines()


@pytest.mark.parametrize(
    "files, title",
    [
        ([], "Map"),
        (["dvůr.txt"], "dvůr.karel"),
        (["nový.txt"], "nový.txt"),
        (["dvůr.txt", "PROG.C"], "PROG.C: finished"),
        (["Můj program.txt"], "Můj program.txt: finished"),
        (["Můj program.txt", "dvůr.txt"], "Můj program.txt: hit a wall"),
        (["dvůr.txt", "Můj program.txt"], "Můj program.txt: hit a wall"),
    ],
)
def test_a_click_opens_the_window_and_nothing_else(display: str, files: list[str], title: str) -> None:
    write("Můj program.txt", "KROK\n"), write("dvůr.txt", ">X\n"), write("nový.txt", "; zatím nic\n")
    write("PROG.C", '#include <stdio.h>\nvoid karel_main(void) { fopen("ran", "w"); }\n')
    window = click(display, *files)
    wait_until(lambda: [name[: len(title)] for name in windows_shown(window)] == [title], lambda: windows_shown(window))
    assert close(window) == 0 and not Path("ran").exists()


def test_what_cannot_open_gets_a_message_box(display: str, neighbour: Path) -> None:
    window = click(display, write("one.karel", "KROK\n"), write("druhý.karel", "KROK\n"))
    wait_until(lambda: windows_shown(window) == ["karelc"], lambda: windows_shown(window))
    assert "druhý.karel: error: this is one file too many" in must(neighbour, "box", **LEADS_TO[display]).out
    assert close(window) == 2


def test_an_executable_opens_by_a_click_too(display: str) -> None:
    must(KARELC, write("prog.txt", "KROK\n"), "-o", "prog")
    window = click(display, program="prog.exe")
    window.shows("prog.txt: finished")
    assert len(windows_shown(window)) == 1 and close(window) == 0


def test_no_dll_beside_karelc_is_loaded(display: str) -> None:
    """SDL asks for the first, and the system for the second once a window opens."""
    names = ["winmm", "uxtheme"]
    source = '#include <stdio.h>\nint DllMain(void) { return fopen("loaded", "w") != NULL; }\n'
    must(GCC, "-shared", write("planted.c", source), "-o", "planted.dll")
    for name in names:
        write(f"Downloads/{name}.dll", Path("planted.dll").read_bytes())
    program = shutil.copy(KARELC, "Downloads")
    # Unasked, Wine prefers its own.
    overrides = os.environ["WINEDLLOVERRIDES"] + ";" + ",".join(names) + "=n,b"
    window = Window(display, program, write("prog.txt", "KROK\n"), "--speed=max", WINEDLLOVERRIDES=overrides)
    window.shows("finished")
    assert close(window) == 0 and not Path("loaded").exists()


def height_of_top_bar(display: str) -> int:
    window = Window(display, KARELC, write("prog.txt", "KROK\n"), "--speed=max")
    window.shows("finished")
    picture = window.picture()
    column = [picture.getpixel((4, y)) for y in range(200)]
    assert close(window) == 0
    return column.count(column[30])


def test_controls_grow_with_the_scale_of_the_screen(display: str) -> None:
    """This screen is small for 150%, so they grow until the layout's 620 rows fill the window's 684."""
    with screen() as enlarged:
        key = [r"HKCU\Control Panel\Desktop", "/v", "LogPixels", "/t", "REG_DWORD", "/d", "144", "/f"]
        must("wine", "reg", "add", *key, **LEADS_TO[enlarged])
        assert height_of_top_bar(enlarged) / height_of_top_bar(display) == pytest.approx(684 / 620, abs=0.03)
