"""Firefox and WebKit, for a release."""

import classes
import pytest
from browser import SINGLE_FILE, PageOpener, Site
from harness import BUILD, EXAMPLES, release_only, write
from test_cases import CASES, check, prepare
from test_same_results import in_page

pytestmark = [release_only, pytest.mark.parametrize("browser", ["firefox", "webkit"])]


@pytest.fixture(autouse=True)
def on_display(display: str, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("DISPLAY", display)


@pytest.mark.parametrize("is_single_file", [False, True])
def test_a_level_is_passed_and_its_stars_are_kept(
    open_page: PageOpener, site: Site, browser: str, is_single_file: bool
) -> None:
    page = open_page(SINGLE_FILE.as_uri() if is_single_file else site.url, browser=browser)
    page.press("karel/three-steps")
    page.press("text")
    page.type("KROK\nKROK\nKROK")
    page.keys("F8")
    page.press("Stay here")
    page.press("go back")
    page.zone("karel/three-steps", "★3")
    page.reload()
    page.zone("karel/three-steps", "★3")


def test_the_cases_of_the_languages(open_page: PageOpener, browser: str) -> None:
    page = open_page((BUILD / "wasm/commands/index.html").as_uri(), browser=browser)
    for case in CASES:
        compiling, running = prepare(case)
        check(in_page(page, *compiling, *running), case["expect"])


def test_a_class_in_c_is_graded_apart(open_page: PageOpener, browser: str) -> None:
    solution = (EXAMPLES / "course/c/a-variable/solution.c").read_text()
    page = open_page(SINGLE_FILE.as_uri(), browser=browser)
    page.press("For teachers")
    page.press("c")
    page.press("Grade all levels…")
    page.choose("Choose files…", write("4B.zip", classes.zipped({"Eva/a-variable.c": solution})))
    page.press("Look at each pupil, and set marks")
    page.zone("Eva", "10")
