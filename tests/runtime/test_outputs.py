"""Nothing is lost, and users' text stays text."""

import os
import pty
import re
import signal
import subprocess
import zlib
from pathlib import Path

import pytest
from PIL import Image
from harness import (
    C_COMPILERS,
    EXAMPLES,
    EXE,
    KARELC,
    STRICT,
    WINDOWS,
    Done,
    karelc,
    linux_only,
    must,
    needs_c_compiler,
    run,
    runnable,
    wait_until,
    write,
)


# On Windows an executable's name must end so, and the other outputs do not mind.
OUT = f"out{EXE}"


def files() -> list[str]:
    return sorted(str(path) for path in Path().rglob("*"))


@pytest.mark.parametrize("output", ["prog.txt", "./world.txt", "link", "hard"])
@pytest.mark.parametrize(
    "option", [pytest.param("-o", marks=linux_only("it adds .exe")), "--emit-c -o", "--png", "--gif"]
)
def test_no_output_replaces_an_input(option: str, output: str) -> None:
    write("prog.txt", "KROK\n"), write("world.txt", ">.\n")
    os.symlink("prog.txt", "link")
    os.link("world.txt", "hard")
    done = karelc("prog.txt", "world.txt", *option.split(), output, "--force")
    assert done.status == 2 and "would destroy" in done.err
    assert (Path("prog.txt").read_text(), Path("world.txt").read_text()) == ("KROK\n", ">.\n")


OUTPUTS = {"c": ["--emit-c", "-o"], "executable": ["-o"], "png": ["--png"], "gif": ["--gif"]}


def make(kind: str, name: str, *options: str, steps: int = 1) -> Done:
    return karelc(write("prog.txt", "KROK\n" * steps), *OUTPUTS[kind], name, *options)


def assert_kept(kind: str, content: bytes) -> None:
    write(OUT, content)
    done = make(kind, OUT)
    assert (done.status, Path(OUT).read_bytes()) == (2, content) and "--force" in done.err


@pytest.mark.parametrize("kind", OUTPUTS)
def test_an_output_replaces_only_an_empty_file_or_an_unedited_one_of_its_kind(kind: str) -> None:
    out = write(OUT, "")
    assert make(kind, OUT, steps=2).status == 0
    first = out.read_bytes()
    assert make(kind, OUT).status == 0
    second = out.read_bytes()
    assert first != second
    middle = len(first) // 2
    flipped = first[:middle] + bytes([first[middle] ^ 1]) + first[middle + 1 :]
    for content in (b"\n", b"KROK\n" * 99, flipped, first + b"\n", b"\n" + first, first[:-1]):
        assert_kept(kind, content)
    for other in OUTPUTS.keys() - {kind}:
        assert_kept(other, first)
    write(OUT, "homework")
    assert make(kind, OUT, "--force").status == 0 and abs(out.stat().st_size - len(second)) < 100


@needs_c_compiler
def test_every_command_that_draws_spares_files_and_has_force() -> None:
    must(KARELC, write("prog.txt", "KROK\n"), "-o", "prog")
    for command in ([str(KARELC), "world"], ["./prog"], [str(KARELC), str(EXAMPLES / "by-hand.c")]):
        picture = write("w.txt", ">.\n")
        assert (run(*command, "--png", picture).status, picture.read_text()) == (2, ">.\n")
        run(*command, "--png", picture, "--force")
        assert Image.open(picture).format == "PNG"


def test_the_seals_keep_their_form_for_later_releases() -> None:
    def text(body: bytes) -> bytes:
        return b"Once this file is edited, karelc will not overwrite it. Checksum: %08x" % zlib.crc32(body)

    def png_chunk(data: bytes) -> bytes:
        return (len(data) - 4).to_bytes(4, "big") + data + zlib.crc32(data).to_bytes(4, "big")

    body = b"an output of an earlier release"
    tails = {
        "c": b"\n/* %s */\n" % text(body),
        "executable": text(body),
        "png": png_chunk(b"tEXtComment\0" + text(body)) + png_chunk(b"IEND"),
        "gif": b"\x21\xfe%c%s\0;" % (len(text(body)), text(body)),
    }
    for kind, tail in tails.items():
        write(OUT, body + tail)
        assert make(kind, OUT).status == 0, kind


def test_printed_c_and_the_same_c_without_a_seal_are_replaced() -> None:
    printed = make("c", "-").out
    write("prog.c", printed)
    assert make("c", "prog.c", steps=2).status == 0
    write("prog.c", printed[: printed.index("\n/* Once this file")])
    assert (make("c", "prog.c").status, Path("prog.c").read_text()) == (0, printed)


@pytest.mark.parametrize("name, cause", [(OUT, "--force"), ("no/such", "no such file"), (".", "is a folder")])
def test_a_refusal_comes_before_the_long_work(name: str, cause: str) -> None:
    write(OUT, "KROK\n"), write("prog.txt", "KROK\n")
    for option in ("-o", "--png", "--gif"):
        done = karelc("prog.txt", option, name, "--json", CC="false")
        assert done.json["outcome"] == "error" and cause in done.json["message"]


@linux_only("the compiler is a shell script")
def test_a_file_that_appears_during_the_work_is_kept() -> None:
    write("compiler", '#!/bin/sh\necho mine > out\nexec cc "$@"\n').chmod(0o755)
    done = karelc(write("prog.txt", "KROK\n"), "-o", "out", CC="./compiler")
    assert (done.status, Path("out").read_text()) == (2, "mine\n")
    source = '#include <stdio.h>\nvoid karel_main(void) { FILE *f = fopen("png", "w"); fputs("mine", f); fclose(f); }'
    assert (karelc(write("prog.c", source), "--png", "png").status, Path("png").read_text()) == (2, "mine")


@pytest.mark.parametrize(
    "png, gif", [("z", "z"), ("z", "./z"), *[("z", "./link"), ("-", "/dev/stdout")] * (not WINDOWS)]
)
def test_two_pictures_need_two_files(png: str, gif: str) -> None:
    os.symlink("z", "link")
    done = make("png", png, "--gif", gif, "--force")
    assert (done.status, done.out, files()) == (2, "", ["link", "prog.txt"]) and "a file each" in done.err


@linux_only("/dev/fd")
@pytest.mark.parametrize("name, redirection", [("-", ">>"), ("/dev/stdout", ">>"), ("/dev/fd/3", "3>>")])
def test_an_open_log_is_added_to(name: str, redirection: str) -> None:
    code = make("c", "-").out
    write("log", "earlier\n")
    must("sh", "-c", f'exec "$0" prog.txt --emit-c --json -o {name} {redirection} log', KARELC)
    assert Path("log").read_text() == "earlier\n" + code


@needs_c_compiler
@pytest.mark.parametrize("kind", ["png", "gif"])
def test_a_picture_has_standard_output_to_itself(kind: str) -> None:
    write("prog.c", '#include <stdio.h>\nvoid karel_main(void) { puts("hello"); }\n')
    must(KARELC, "prog.c", f"--{kind}", "saved")
    done = must("sh", "-c", f'exec "$@" prog.c --{kind} - > printed', "sh", *runnable(KARELC))
    assert Path("printed").read_bytes() == Path("saved").read_bytes() and not Path("-").exists()
    assert "hello\n; outcome: finished" in done.err
    assert "cannot share" in make(kind, "-", "--json").json["message"]


def test_a_terminal_is_spared_a_picture() -> None:
    ours, theirs = pty.openpty()
    done = subprocess.run(runnable(KARELC, "world", "--png", "-"), stdout=theirs, stderr=subprocess.PIPE)
    os.close(ours)
    os.close(theirs)
    assert done.returncode == 2 and b"garble" in done.stderr


@linux_only("symbolic links and modes")
def test_links_and_rights_are_kept() -> None:
    Path("in").mkdir()
    os.symlink("in/next", "link.c")
    os.symlink("../real.c", "in/next")
    assert make("c", "link.c").status == 0
    Path("real.c").chmod(0o660)
    assert make("c", "link.c", steps=2).status == 0
    assert Path("link.c").is_symlink() and Path("real.c").read_text().count("karel_step") == 2
    assert Path("real.c").stat().st_mode & 0o777 == 0o660
    os.symlink("loop.c", "loop.c")
    assert make("c", "loop.c", "--force").status == 2 and Path("loop.c").is_symlink()


def traced(*options: str) -> tuple[str, ...]:
    return ("strace", "-o", "trace", *options, str(KARELC))


@linux_only("strace")
@pytest.mark.parametrize("arguments", ["prog.txt -o prog", "world --png out", "grade w.txt --make-goals prog.txt"])
def test_only_the_users_file_waits_for_the_disk(arguments: str) -> None:
    write("prog.txt", "KROK\n"), write("w.txt", ">.\n")
    must(*traced("-e", "trace=/^(fsync|rename)"), *arguments.split())
    calls = [line[:5] for line in Path("trace").read_text().splitlines() if line[0].isalpha()]
    assert calls[-3:] == ["fsync", "renam", "fsync"] and calls.count("fsync") == 2


@linux_only("strace")
def test_a_share_that_refuses_chmod_and_fsync_and_a_disk_that_fails() -> None:
    share = traced("-e", "inject=/chmod:error=EPERM", "-e", "inject=fsync:error=EINVAL")
    for steps in (1, 2):
        must(*share, write("prog.txt", "KROK\n" * steps), "-o", "prog.c")
    failed = run(*traced("-e", "inject=fsync:error=EIO"), write("prog.txt", "KROK\n"), "-o", "prog.c")
    assert (failed.status, files()) == (2, ["prog.c", "prog.txt", "trace"])
    assert Path("prog.c").read_text().count("karel_step") == 2


@linux_only("strace")
@pytest.mark.parametrize("reader", ["none", "idle", "late"])
def test_a_pipe_is_waited_for_until_ctrl_c(reader: str) -> None:
    os.mkfifo("pipe")
    idle = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK) if reader == "idle" else None
    write("prog.txt", "KROK\n")
    build = subprocess.Popen(["strace", "-D", "-o", "trace", KARELC, "prog.txt", "-o", "pipe"])
    try:
        wait_until(lambda: Path("trace").exists() and 'pipe", O_WRONLY' in Path("trace").read_text())
        if reader == "late":
            write("prog", Path("pipe").read_bytes()).chmod(0o755)
            assert (build.wait(60), must("./prog", "--json").json["steps"]) == (0, 1)
        else:
            build.send_signal(signal.SIGINT)
            assert build.wait(20) == 130
    finally:
        build.kill()
        if idle is not None:
            os.close(idle)


@pytest.mark.parametrize(
    "source, compiler, cause",
    [
        ("KORK\n", "cc", "KORK"),
        ("KROK\n", "no-such-cc", "install gcc or clang"),
        pytest.param("KROK\n", "false", "could not build", marks=linux_only("Windows has no false")),
    ],
)
def test_a_failed_build_leaves_the_older_output(source: str, compiler: str, cause: str) -> None:
    write(OUT, "older"), write("prog.txt", source)
    here = {} if WINDOWS else {"TMPDIR": "."}
    done = karelc("prog.txt", "-o", OUT, "--force", stdin=b"", CC=compiler, **here)
    assert done.status == 2 and cause in done.err
    assert (Path(OUT).read_text(), files()) == ("older", [OUT, "prog.txt"])


@linux_only("the compiler is a shell script")
def test_ctrl_c_during_a_slow_build_leaves_nothing() -> None:
    write("slow", '#!/bin/sh\ntouch "$TMPDIR/half-done"\nsleep 100\n').chmod(0o755)
    environment = os.environ | {"CC": "./slow", "TMPDIR": "."}
    build = subprocess.Popen(
        [KARELC, write("prog.txt", "KROK\n"), "-o", "prog"], env=environment, stderr=subprocess.PIPE
    )
    assert build.stderr and b"still at work" in build.stderr.readline()
    build.send_signal(signal.SIGINT)
    assert (build.wait(), files()) == (130, ["prog.txt", "slow"])


@linux_only("ulimit and /dev/full")
def test_a_full_disk() -> None:
    write("prog.txt", "KROK\n" * 200), write("prog.c", "older")
    done = run("sh", "-c", 'ulimit -f 1; exec "$0" prog.txt -o prog.c --force', KARELC)
    assert (done.status, Path("prog.c").read_text(), files()) == (2, "older", ["prog.c", "prog.txt"])
    assert "too large" in done.err
    for arguments in ("--emit-c", "--json", "-o /dev/full"):
        done = run("sh", "-c", f'exec "$0" prog.txt {arguments} >/dev/full', KARELC)
        assert done.status == 2 and "the disk is full" in done.err


def test_a_closed_pipe() -> None:
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        runnable(KARELC, write("prog.txt", "KROK\n"), "--emit-c"), stdout=writer, stderr=subprocess.PIPE
    )
    assert (done.returncode, done.stderr) == (2, b"")


@needs_c_compiler
@pytest.mark.parametrize(
    "name, source",
    [
        ("prog.txt", "OPAKUJ 2000000000\nOPAKUJ 2000000000\nVLEVO-VBOK\nKONEC\nKONEC\n"),
        ("prog.c", "#include <karel.h>\nvoid karel_main(void) { for (;;) ; }\n"),
    ],
)
def test_ctrl_c_during_a_run_gives_a_result(name: str, source: str) -> None:
    must(KARELC, write(name, source), "-o", "prog")
    running = subprocess.Popen(runnable("./prog", "--json"), stdout=subprocess.PIPE)
    wait_until(lambda: int(Path(f"/proc/{running.pid}/stat").read_text().split()[13]) > 2)
    running.send_signal(signal.SIGINT)
    assert b'"outcome": "interrupted"' in running.communicate()[0] and running.returncode == 130


@needs_c_compiler
def test_hostile_text_stays_text() -> None:
    nasty = '"$(touch pwned)" `x` */ /* ??/ %n \\ \x1b[2J \u202e'
    in_a_name = re.sub(r'["*/?\\\x1b]' if WINDOWS else "/", "", nasty)
    name = write(
        "-" + in_a_name + (".karel" if WINDOWS else "\n*.karel"), f"; {nasty}\nPRIKAZ {nasty}\nZVEDNI\nKONEC\n{nasty}\n"
    )
    world = write("world.txt", f"title: {nasty} {'ž' * 5000}\n>.\n")
    must(KARELC, "-g", "-o", "prog.c", "--", name, world)
    must(KARELC, "-o", in_a_name, "--", name, world)
    for compiler in C_COMPILERS:
        must(compiler, *STRICT, "-c", "prog.c")
    for done in (karelc("--", name, world), run("./" + in_a_name), karelc("prog.c")):
        assert "; outcome: no-mark" in done.out and "ž" * 5000 in done.out
        assert not set("\x1b\u202e") & set(done.out + done.err)
    assert not Path("pwned").exists()


@linux_only("a name on Windows is not bytes")
def test_a_name_that_is_not_utf_8_gives_valid_json() -> None:
    assert karelc(os.fsdecode(b"\xff.txt"), "--json").json["diagnostics"][0]["file"] == "\ufffd.txt"


@needs_c_compiler
def test_awkward_programs_give_c_that_compiles_cleanly() -> None:
    names = "int exit abs index abort memset karel_step robotin_runs karel bool linux sin __x 1 ñ 壁 a_b".split()
    write(
        "prog.robotin",
        " ".join(names) + " f " + "".join(f"{name}: a " for name in names) + "f: a f unused: " + "p? " * 400,
    )
    for form in ("", "--counted"):
        must(KARELC, "prog.robotin", *form.split(), "-o", "prog.c")
        for compiler in C_COMPILERS:
            must(compiler, *STRICT, "-O2", "-c", "prog.c")
    as_c, direct = (karelc(name, "--json").json for name in ("prog.c", "prog.robotin"))
    assert as_c["steps"] == direct["steps"] > 0 and as_c["outcome"] == direct["outcome"]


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
