"""Nothing is lost, and users' text stays text."""

import os
import signal
import subprocess
from pathlib import Path

import pytest
from PIL import Image
from tools import EXAMPLES, KARELC, STRICT, karelc, must, run, wait_until, write


def files() -> list[str]:
    return sorted(str(path) for path in Path().rglob("*"))


@pytest.mark.parametrize("output", ["prog.txt", "./world.txt", "link", "hard"])
@pytest.mark.parametrize("option", ["-o", "--png", "--gif"])
def test_no_output_replaces_an_input(option: str, output: str) -> None:
    write("prog.txt", "KROK\n"), write("world.txt", ">.\n")
    os.symlink("prog.txt", "link")
    os.link("world.txt", "hard")
    done = karelc("prog.txt", "world.txt", option, output)
    assert done.status == 2 and "would destroy" in done.err
    assert (Path("prog.txt").read_text(), Path("world.txt").read_text()) == ("KROK\n", ">.\n")


@pytest.mark.parametrize(
    "source, compiler, cause",
    [
        ("KORK\n", "cc", "KORK"),
        ("KROK\n", "no-such-cc", "install gcc or clang"),
        ("KROK\n", "false", "could not build"),
    ],
)
def test_a_failed_build_leaves_the_older_output(source: str, compiler: str, cause: str) -> None:
    write("prog", "older"), write("prog.txt", source)
    done = karelc("prog.txt", "-o", "prog", CC=compiler, TMPDIR=".")
    assert done.status == 2 and cause in done.err
    assert (Path("prog").read_text(), files()) == ("older", ["prog", "prog.txt"])


def test_ctrl_c_during_a_slow_build_leaves_nothing() -> None:
    write("slow", '#!/bin/sh\ntouch "$TMPDIR/half-done"\nsleep 100\n').chmod(0o755)
    environment = os.environ | {"CC": "./slow", "TMPDIR": "."}
    build = subprocess.Popen(
        [KARELC, write("prog.txt", "KROK\n"), "-o", "prog"], env=environment, stderr=subprocess.PIPE
    )
    assert build.stderr and b"still at work" in build.stderr.readline()
    build.send_signal(signal.SIGINT)
    assert (build.wait(), files()) == (130, ["prog.txt", "slow"])


def test_a_full_disk() -> None:
    write("prog.txt", "KROK\n" * 200), write("prog.c", "older")
    done = run("sh", "-c", 'ulimit -f 1; exec "$0" prog.txt -o prog.c', KARELC)
    assert (done.status, Path("prog.c").read_text(), files()) == (2, "older", ["prog.c", "prog.txt"])
    for arguments in ("--emit-c", "--json", "-o /dev/full"):
        done = run("sh", "-c", f'exec "$0" prog.txt {arguments} >/dev/full', KARELC)
        assert done.status == 2 and "the disk is full" in done.err


def test_a_closed_pipe() -> None:
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([KARELC, write("prog.txt", "KROK\n"), "--emit-c"], stdout=writer, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (2, b"")


@pytest.mark.parametrize(
    "name, source",
    [
        ("prog.txt", "OPAKUJ 2000000000\nOPAKUJ 2000000000\nVLEVO-VBOK\nKONEC\nKONEC\n"),
        ("prog.c", "#include <karel.h>\nvoid karel_main(void) { for (;;) ; }\n"),
    ],
)
def test_ctrl_c_during_a_run_gives_a_result(name: str, source: str) -> None:
    must(KARELC, write(name, source), "-o", "prog")
    running = subprocess.Popen(["./prog", "--json"], stdout=subprocess.PIPE)
    wait_until(lambda: int(Path(f"/proc/{running.pid}/stat").read_text().split()[13]) > 2)
    running.send_signal(signal.SIGINT)
    assert b'"outcome": "interrupted"' in running.communicate()[0] and running.returncode == 130


def test_hostile_text_stays_text() -> None:
    nasty = '"$(touch pwned)" `x` */ /* ??/ %n \\ \x1b[2J \u202e'
    name = write("-" + nasty.replace("/", "") + "\n*.karel", f"; {nasty}\nPRIKAZ {nasty}\nZVEDNI\nKONEC\n{nasty}\n")
    world = write("world.txt", f"title: {nasty} {'ž' * 5000}\n>.\n")
    must(KARELC, "-g", "-o", "prog.c", "--", name, world)
    must(KARELC, "-o", nasty.replace("/", ""), "--", name, world)
    for compiler in ("gcc", "clang"):
        must(compiler, *STRICT, "-c", "prog.c")
    for done in (karelc("--", name, world), run("./" + nasty.replace("/", "")), karelc("prog.c")):
        assert "; outcome: no-mark" in done.out and "ž" * 5000 in done.out
        assert not set("\x1b\u202e") & set(done.out + done.err)
    assert not Path("pwned").exists()
    assert karelc(os.fsdecode(b"\xff.txt"), "--json").json["diagnostics"][0]["file"] == "\ufffd.txt"


def test_awkward_programs_give_c_that_compiles_cleanly() -> None:
    names = "int exit abs index abort memset karel_step robotin_runs karel bool linux sin __x 1 ñ 壁 a_b".split()
    write(
        "prog.robotin",
        " ".join(names) + " f " + "".join(f"{name}: a " for name in names) + "f: a f unused: " + "p? " * 400,
    )
    must(KARELC, "prog.robotin", "-o", "prog.c")
    for compiler in ("gcc", "clang"):
        must(compiler, *STRICT, "-O2", "-c", "prog.c")
    assert karelc("prog.c", "--json").json["steps"] == karelc("prog.robotin", "--json").json["steps"]


def test_a_png_shows_the_final_world() -> None:
    def yellow_pixels(program: str) -> int:
        karelc(write("prog.txt", program), write("board.txt", ">oo.\n"), "--png", "out.png")
        return sum(red > 240 and green > 200 and blue < 100 for red, green, blue in Image.open("out.png").getdata())

    assert yellow_pixels("a e a e a") > 1.5 * yellow_pixels("a e a a") > 3 * yellow_pixels("a a a")


def test_a_gif_has_a_bounded_number_of_frames() -> None:
    def frames(*arguments: str | Path) -> int:
        must(KARELC, *arguments, "--gif", "out.gif")
        return int(Image.open("out.gif").n_frames)

    assert frames(EXAMPLES / "stairs.karel", EXAMPLES / "stairs.txt") == 3 * 28 + 2
    assert 100 < frames(write("prog.txt", "OPAKUJ 3000000\nVLEVO-VBOK\nKONEC\n")) <= 302
