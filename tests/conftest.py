"""Every test runs in a folder of its own, in English and with no display unless it asks for one."""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import mingw
import pytest
import wine
from browser import Page, PageOpener, Site, browsing, serving
from desktop import Opener, screen, windows_on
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


# What reaches the code in os/windows/ or libtcc's code for Windows. Under Wine, the rest runs only for a release.
DIFFERS_ON_WINDOWS = """
    compiler/test_c_by_hand.py compiler/test_cases.py::test_instant_run compiler/test_examples.py
    compiler/test_executables.py compiler/test_optimiser.py::test_nothing_observable_changes
    runtime/test_files.py runtime/test_outputs.py tools/box/ tools/cli/ tools/lsp/
    tools/school/test_class.py tools/school/test_report.py
""".split()
UNITS_THAT_DIFFER = "box carried_work grading hand_in links message nothing_lost own_files pupil saving text_file windows_rules zip".split()
DIFFERS_ON_WINDOWS += [f"project/test_units.py::test_unit[test_{unit}]" for unit in UNITS_THAT_DIFFER]


# make test-web names that folder itself.
collect_ignore = ["web"]


def pytest_addoption(parser: Any) -> None:
    parser.addoption("--release", action="store_true", help="also the tests that only a release needs")


def is_wanted(test: pytest.Item, for_release: bool) -> bool:
    marks = {mark.name for mark in test.iter_markers()}
    if ("linux_only" if WINDOWS else "windows_only") in marks:
        return False
    if for_release or "windows_only" in marks:
        return True
    return "release_only" not in marks and (not WINDOWS or test.nodeid.startswith(tuple(DIFFERS_ON_WINDOWS)))


def pytest_collection_modifyitems(config: Any, items: list[pytest.Item]) -> None:
    """A test that is not for this run is left out, so that a skip always means something."""
    items[:] = [test for test in items if is_wanted(test, config.getoption("release"))]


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


@pytest.fixture(scope="session")
def display() -> Iterator[str]:
    with screen() as name:
        yield name


@pytest.fixture
def open_window(display: str) -> Iterator[Opener]:
    with windows_on(display) as opener:
        yield opener


@pytest.fixture
def open_on_own_screen() -> Iterator[Opener]:
    """For a test that changes the keyboard's layout or its locks."""
    with screen() as name, windows_on(name) as opener:
        yield opener


@pytest.fixture
def site() -> Iterator[Site]:
    with serving() as served:
        yield served


@pytest.fixture
def open_page(site: Site) -> Iterator[PageOpener]:
    """Opens the site, or a `url`, in a new browser. It takes Page's options."""
    with ExitStack() as stack:

        def opener(url: str | None = site.url, **options: Any) -> Page:
            return stack.enter_context(browsing(url, **options))

        yield opener


def pytest_unconfigure(config: Any) -> None:
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    if reporter and not hasattr(config, "workerinput"):
        passed, failed, broken = (len(reporter.stats.get(kind, [])) for kind in ("passed", "failed", "error"))
        print(f"{passed} passed, {failed + broken} failed")
