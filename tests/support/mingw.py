"""A gcc.exe for karelc.exe to find. Debian has only the cross compiler, and a program under Wine cannot wait for one
of Linux. So this gcc.exe leaves its arguments in a file, and waits until a thread here has run the cross compiler."""

import os
import re
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from harness import must, write

GCC = "x86_64-w64-mingw32-gcc"
MESSENGER = r"""
#include <stdio.h>
#include <windows.h>
int main(int argc, char **argv)
{
    char draft[99], request[99], answer[99];
    sprintf(draft, "mingw/%lu.draft", GetCurrentProcessId());
    sprintf(request, "mingw/%lu.request", GetCurrentProcessId());
    sprintf(answer, "mingw/%lu.answer", GetCurrentProcessId());
    FILE *file = fopen(draft, "wb");
    for (int i = 1; i < argc; i++)
        fprintf(file, "%s\n", argv[i]);
    fclose(file);
    rename(draft, request);
    while (!(file = fopen(answer, "rb")))
        Sleep(5);
    int status = getc(file);
    for (int byte; (byte = getc(file)) != EOF;)
        putc(byte, stderr);
    fclose(file);
    remove(answer);
    return status;
}
"""


@cache
def messenger() -> bytes:
    must(GCC, write("mingw/gcc.c", MESSENGER), "-o", "mingw/gcc.exe")
    return Path("mingw/gcc.exe").read_bytes()


def linux_path(word: str) -> str:
    return re.sub(
        r"^(\w:)", lambda drive: f"{os.environ['WINEPREFIX']}/dosdevices/{drive[1].lower()}", word.replace("\\", "/")
    )


@contextmanager
def on_the_path(c_library: str) -> Iterator[dict[str, str]]:
    """Yields the variables that lead to it. It links with that library in place of msvcrt, as gcc for UCRT does."""
    folder = Path("mingw").resolve()
    write(folder / "gcc.exe", messenger())
    specs = write(folder / "specs", must(GCC, "-dumpspecs").out.replace("-lmsvcrt", f"-l{c_library}"))
    command = [GCC, f"-specs={specs}", *["-D_UCRT"] * (c_library == "ucrt")]
    finished = threading.Event()

    def serve() -> None:
        while not finished.wait(0.005):
            for request in folder.glob("*.request"):
                words = map(linux_path, request.read_text().splitlines())
                done = subprocess.run([*command, *words], stderr=subprocess.PIPE, env=os.environ | {"LC_ALL": "C"})
                write(request, bytes([done.returncode != 0]) + done.stderr).rename(request.with_suffix(".answer"))

    server = threading.Thread(target=serve)
    server.start()
    try:
        yield {"WINEPATH": f"Z:{folder}"}
    finally:
        finished.set()
        server.join()
