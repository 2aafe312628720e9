"""The extension in a real VS Code, with real keys: code-server, shown by Chromium. Run make vsix first."""

import json
import os
import re
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from desktop import screen
from harness import BUILD, KARELC, Word, linux_only, must, release_only, wait_until, write

pytestmark = [linux_only("it needs code-server"), release_only]

# Stands in for karelc, and notes what passes through.
SPY = f"""#!/bin/sh
cd "$(dirname "$0")"
case $1 in
lsp) tee -a asked | "{KARELC}" "$@" | tee -a answered ;;
*) "{KARELC}" "$@" | tee -a printed ;;
esac
"""


@contextmanager
def running(*command: Word, **environment: str) -> Iterator[None]:
    with open("log", "a") as log:
        process = subprocess.Popen(
            command, env=os.environ | environment, stdout=log, stderr=log, start_new_session=True
        )
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def text_of(name: Word) -> str:
    return Path(name).read_text(errors="replace") if Path(name).exists() else ""


def wait_for(name: Word, text: str, times: int = 1) -> None:
    wait_until(lambda: text_of(name).count(text) >= times, lambda: text_of(name)[-2000:])


@contextmanager
def editor(program: Path) -> Iterator[str]:
    """Yields its display. Neither program may reach beyond this machine."""
    here = Path.cwd()
    own = {"HOME": str(here), "XDG_CONFIG_HOME": str(here), "XDG_DATA_HOME": str(here), "EXTENSIONS_GALLERY": "{}"}
    spy = write(here / "my tools/karelc", SPY)
    spy.chmod(0o755)
    settings = {"karelc.path": str(spy), "workbench.startupEditor": "none", "chat.disableAIFeatures": True}
    write("code-server/User/settings.json", json.dumps(settings))
    write("code-server/Machine/settings.json", json.dumps(settings))
    # These do nothing until the editor is ready, so they can be pressed again and again.
    keys = {"f8": "editor.action.autoFix", "f9": "acceptSelectedSuggestion"}
    write("code-server/User/keybindings.json", json.dumps([{"key": key, "command": keys[key]} for key in keys]))
    must("code-server", "--install-extension", max(BUILD.glob("karelc-*.vsix")), **own)
    server = "code-server --auth none --bind-addr 127.0.0.1:0 --disable-telemetry --disable-update-check".split()
    with screen() as display, running(*server, **own):
        wait_for("log", "HTTP server listening on")
        address = re.findall(r"listening on (http://\S+)", text_of("log"))[0]
        browser = ["chromium", "--no-sandbox", "--no-first-run", "--disable-gpu", "--disable-background-networking"]
        browser += ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--test-type"]
        payload = json.dumps(
            [["openFile", address.replace("http", "vscode-remote") + quote(str(program.resolve())[1:])]]
        )
        with running(*browser, "--kiosk", f"--app={address}?payload={quote(payload)}", DISPLAY=display, **own):
            wait_for("my tools/asked", "textDocument/documentSymbol")
            must("xdotool", "mousemove", "600", "400", "click", "1", DISPLAY=display)
            yield display


def test_typing_fixing_and_running() -> None:
    name = "-a $(touch x) `touch x` ${env:HOME}; 'ž' &"
    program = write(f"work/{name}.karel", "OPAKUJ 2\n")
    write(f"work/{name}.txt", ">...\n")
    loop = "OPAKUJ 2\n  KROK\nKONEC\n"
    with editor(program) as display:

        def press(*keys: str) -> None:
            must("xdotool", "key", *keys, DISPLAY=display)

        def saved_as(text: str, *keys: str) -> None:
            def tried() -> bool:
                press("--delay", "300", *keys, "ctrl+s")
                return text_of(program) == text

            wait_until(tried, lambda: text_of(program))

        wait_for("my tools/answered", "has no KONEC")
        press("ctrl+Home", "End", "Return")
        saved_as("OPAKUJ 2\n  \nKONEC\n")
        press("k", "r")
        wait_for("my tools/answered", '"filterText":"kr"')
        saved_as(loop, "F9")
        press("ctrl+End", *"POLZ", "Escape")
        wait_for("my tools/answered", "Write 'POLOŽ'")
        saved_as(loop + "POLOŽ", "F8")
        press("End", "Return")
        saved_as(loop + "POLOŽ\n")
        press(*"RYCHLE", "Escape", "Return")
        saved_as(loop + "POLOŽ\nRYCHLE\n  \nPOMALU")
        press(*"STOP", "Escape", "F5")
        wait_for("my tools/printed", "outcome: stopped")
        assert text_of("my tools/printed").endswith("..1.\n") and not list(Path().rglob("x"))
        assert text_of(program).endswith("\n  STOP\nPOMALU")
