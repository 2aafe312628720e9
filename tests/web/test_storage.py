"""Work outlasts a reload, a closed tab, another tab and a new release; and where it cannot, the pupil is told."""

import shutil
from pathlib import Path

from browser import SITE, Page, PageOpener, Site, serving
from harness import wait_until

LEVEL = "#v1/karel/three-steps"
FILL = """let size = 1 << 23;
for (let name = 0; size; name++) try { localStorage.setItem(name, "x".repeat(size)); } catch { size >>= 1; }"""
REFUSE = """for (const name of ["localStorage", "indexedDB"])
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });"""


def stored(page: Page) -> str:
    return str(page.script("return Object.keys(localStorage).map(k => /^karelc/.test(k) ? localStorage[k] : '') + ''"))


def write(page: Page, text: str) -> None:
    page.zone("text")
    page.type(text)
    page.zone("text", text.split("\n")[-1])


def pass_level(page: Page) -> None:
    write(page, "KROK\nKROK\nKROK")
    page.keys("F8")
    page.press("Stay here")


def new_tab(page: Page, url: str) -> str:
    page.driver.switch_to.new_window("tab")
    page.resize((1366, 768))
    page.visit(url)
    return str(page.driver.current_window_handle)


def test_work_outlasts_a_closed_tab_another_folder_and_a_site_that_empties_its_storage(open_page: PageOpener) -> None:
    for folder in "old", "new":
        shutil.copytree(SITE, f"school/{folder}")
    with serving(Path("school")) as school:
        page = open_page(f"{school.url}old/")
        page.zone("info", "private window")
        first = page.driver.current_window_handle
        new_tab(page, f"{school.url}old/{LEVEL}")
        pass_level(page)
        page.press("text")
        page.type(" ; at the last moment")
        page.driver.close()
        page.driver.switch_to.window(first)
        page.visit(f"{school.url}new/{LEVEL}")
        page.zone("text", "at the last moment")
        assert not page.has("I see")

        page.script("localStorage.clear()")  # as Moodle does
        page.driver.get(f"{school.url}")
        page.script("localStorage.clear()")
        page.visit(f"{school.url}new/")
        page.zone("karel/three-steps", "★3")
        page.press("karel/three-steps")
        page.zone("text", "at the last moment")


def test_two_tabs_lose_nothing(open_page: PageOpener, site: Site) -> None:
    page = open_page(site.url + LEVEL)
    first = page.driver.current_window_handle
    second = new_tab(page, site.url + "#v1/karel/put-a-mark")
    write(page, "POLOZ")
    page.driver.switch_to.window(first)
    pass_level(page)
    page.driver.switch_to.window(second)
    page.press("go back")
    page.zone("karel/three-steps", "★3")
    page.press("karel/three-steps")
    write(page, "; second")
    wait_until(lambda: "; second" in stored(page), lambda: stored(page))
    page.driver.switch_to.window(first)
    page.zone("text", "; second")

    # While there is no room, each has a version of its own. Both are kept.
    page.show_all_controls()
    page.script(FILL)
    page.press("text")
    write(page, "; mine alone")
    page.zone("error", "no room")
    assert not page.has("Saved")
    page.driver.switch_to.window(second)
    page.keys("ctrl+a")
    write(page, "; two")
    wait_until(lambda: "; two" in stored(page), lambda: stored(page))
    page.script("Object.keys(localStorage).forEach(k => /^karelc/.test(k) || localStorage.removeItem(k))")
    page.driver.switch_to.window(first)
    wait_until(lambda: all(text in stored(page) for text in ["mine alone", "; two", "POLOZ"]), lambda: stored(page))
    wait_until(lambda: not any("no room" in zone.words for zone in page.zones()), page.zones)
    page.zone("Saved")


def test_refused_storage_is_told_at_once_and_a_file_takes_the_work_away(open_page: PageOpener, site: Site) -> None:
    page = open_page()
    page.devtools("Page.addScriptToEvaluateOnNewDocument", source=REFUSE)
    page.reload()
    page.zone("error", "does not let")
    page.press("karel/three-steps")
    pass_level(page)
    page.show_all_controls()
    page.press("Hand in")
    page.zone("name")
    page.type("Jana\n")
    page.press("Download")
    hand_in = page.download("Jana.zip")

    new_tab(page, site.url)  # Storage is not refused there.
    page.press("who")
    page.choose("Bring my work from a file", hand_in)
    page.press("Bring it here")
    page.zone("karel/three-steps", "★3")
    page.reload()
    page.press("Jana")
    page.zone("karel/three-steps", "★3")
