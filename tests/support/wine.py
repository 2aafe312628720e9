"""Wine, for make test-windows. It lives in temporary folders, and leaves nothing behind or running."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

# Wine must not print, offer to download .NET and a browser, add to the user's menus, or hold a crash in a debugger.
QUIET = {"WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe="}


@contextmanager
def server(prefix: Path, **environment: str) -> Iterator[dict[str, str]]:
    """Yields the variables that lead to it. Kept alive, it lets a program start in milliseconds, not seconds."""
    variables = QUIET | {"WINEPREFIX": str(prefix), "TMPDIR": str(prefix)} | environment

    def call(*command: str) -> int:
        # Wine's services outlive the command that starts them, and would hold a pipe open.
        nowhere = subprocess.DEVNULL
        return subprocess.call(command, env=os.environ | variables, stdin=nowhere, stdout=nowhere, stderr=nowhere)

    try:
        # If the tests are killed, it goes by itself after so many idle seconds.
        assert call("wineserver", "--persistent=600") == call("wine", "wineboot") == 0, f"Wine cannot start in {prefix}"
        yield variables
    finally:
        call("wineserver", "--kill")
        call("wineserver", "--wait")


@contextmanager
def installed() -> Iterator[None]:
    """Installing takes seconds and 700 MB, so it is done once, for this process and those that it starts."""
    with tempfile.TemporaryDirectory() as prefix:
        with server(Path(prefix), DISPLAY=""):
            os.environ["INSTALLED_WINE"] = prefix
        yield


@contextmanager
def computer(**environment: str) -> Iterator[dict[str, str]]:
    """A server with a registry of its own, and the installed drive C:."""
    with tempfile.TemporaryDirectory() as prefix:
        for name in ("system.reg", "user.reg", "userdef.reg", ".update-timestamp"):
            shutil.copy(Path(os.environ["INSTALLED_WINE"], name), prefix)
        for name in ("drive_c", "dosdevices"):
            Path(prefix, name).symlink_to(Path(os.environ["INSTALLED_WINE"], name))
        with server(Path(prefix), **environment) as variables:
            yield variables
