"""Every test runs in a folder of its own, in English and with no display unless it asks for one."""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import mingw
import pytest
import wine
from harness import WINDOWS

for variable in (
    "DISPLAY",
    "WAYLAND_DISPLAY",
    "SDL_VIDEODRIVER",
    "LANGUAGE",
    "LC_ALL",
    "LC_MESSAGES",
    "NO_COLOR",
    "CC",
):
    os.environ.pop(variable, None)
os.environ["LANG"] = "C.UTF-8"


def pytest_configure(config: Any) -> None:
    if WINDOWS and not hasattr(config, "workerinput"):
        stack = ExitStack()
        config.add_cleanup(stack.close)
        stack.enter_context(wine.installed())


@pytest.fixture(autouse=True, scope="session")
def windows_computer() -> Iterator[None]:
    """Windows always has a display, so SDL is told to use one that does not exist."""
    with ExitStack() as stack:
        if WINDOWS:
            os.environ.update(stack.enter_context(wine.computer()), SDL_VIDEODRIVER="none")
        yield


@pytest.fixture(autouse=True)
def own_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KARELC_HOME", str(tmp_path / "home"))  # The studio must keep out of the user's own folders.


@pytest.fixture
def c_compiler(monkeypatch: pytest.MonkeyPatch) -> Iterator[None]:
    """Under Wine, as on a school's PC, there is none unless a test asks."""
    with ExitStack() as stack:
        variables = stack.enter_context(mingw.on_the_path("msvcrt")) if WINDOWS else {}
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        yield


def pytest_unconfigure(config: Any) -> None:
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    if reporter and not hasattr(config, "workerinput"):
        passed, failed, broken = (len(reporter.stats.get(kind, [])) for kind in ("passed", "failed", "error"))
        print(f"{passed} passed, {failed + broken} failed")
