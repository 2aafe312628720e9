"""Running karelc as a user would: on Linux, or with SYSTEM=windows under Wine."""

import json
import os
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("BUILD", "build")
WINDOWS = os.environ.get("SYSTEM") == "windows"
EXE = ".exe" if WINDOWS else ""
KARELC = BUILD / f"karelc{EXE}"
# MinGW has no sanitizers.
SANITIZED = KARELC if WINDOWS else BUILD / "sanitize" / "karelc"
WALKER = BUILD / "unit" / f"test_walk{EXE}"  # karelc PROGRAM, with its sites walked
EXAMPLES = ROOT / "examples"
STRICT = ["-std=c11", "-Wall", "-Wextra", "-pedantic", "-Werror", f"-I{ROOT / 'include'}"]
# Those that check the C that karelc writes, and those that CC can name.
C_COMPILERS = ["x86_64-w64-mingw32-gcc"] if WINDOWS else ["gcc", "clang"]
BUILDERS = ["gcc"] if WINDOWS else C_COMPILERS

Word = str | Path
Json = Any

needs_c_compiler = pytest.mark.usefixtures("c_compiler")
# conftest.py picks the tests by these.
windows_only = pytest.mark.windows_only
release_only = pytest.mark.release_only


def linux_only(reason: str) -> pytest.MarkDecorator:
    return pytest.mark.linux_only(reason)


@dataclass
class Done:
    status: int
    out: str
    err: str

    @property
    def json(self) -> Json:
        assert self.out, self
        return json.loads(self.out)


def runnable(program: Word, *arguments: Word) -> list[Word]:
    """The command, with Wine in front of a Windows program. As on Windows, ./prog may stand for ./prog.exe."""
    exe = str(program).removesuffix(".exe") + ".exe"
    return ["wine", exe, *arguments] if "/" in exe and os.path.exists(exe) and WINDOWS else [program, *arguments]


def run(*command: Word, stdin: bytes = b"", **environment: str) -> Done:
    variables = os.environ | environment
    done = subprocess.run(runnable(*command), input=stdin, capture_output=True, timeout=300, env=variables)
    result = Done(done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace"))
    assert result.status >= 0 and "Sanitizer" not in result.err and "runtime error" not in result.err, result.err
    return result


def must(*command: Word, **environment: str) -> Done:
    done = run(*command, stdin=b"", **environment)
    assert done.status == 0, done.out + done.err
    return done


def karelc(*arguments: Word, stdin: bytes = b"", **environment: str) -> Done:
    return run(KARELC, *arguments, stdin=stdin, **environment)


def write(name: Word, content: str | bytes) -> Path:
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def result(program: str | bytes, world: str | bytes | None = None, *options: str) -> Json:
    worlds = [] if world is None else [write("world.txt", world)]
    return karelc(write("prog.txt", program), *worlds, "--json", *options).json


def wait_until(condition: Callable[[], object], explain: Callable[[], object] = lambda: "") -> None:
    """The limit is only there to end a test that has failed."""
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, explain()
        time.sleep(0.01)


def matches_golden(actual: str, golden: Path) -> None:
    if os.environ.get("UPDATE_GOLDEN"):
        write(golden, actual)
    assert actual == golden.read_text()
