"""A full browser keeps work in its second copy, and a pupil can make room."""

from browser import PageOpener, Site
from harness import wait_until
from test_storage import FILL, LEVEL, new_tab, stored, write


def test_work_outlasts_full_storage_and_can_be_removed_once_downloaded(open_page: PageOpener, site: Site) -> None:
    page = open_page(site.url + LEVEL)
    page.show_all_controls()
    page.press("text")
    write(page, "; Jana's " + "long " * 20)
    wait_until(lambda: "long " * 20 in stored(page), lambda: stored(page))
    page.script(FILL)
    write(page, "; after the room ran out")
    page.zone("error", "no room")
    first = page.driver.current_window_handle
    new_tab(page, site.url + LEVEL)
    page.zone("text", "after the room ran out")
    page.driver.close()
    page.driver.switch_to.window(first)

    page.press("Hand in")
    page.zone("name")
    page.type("Jana\n")
    page.zone("info", "Press Download")
    assert not page.has("Remove my work from this browser")
    page.press("Download")
    page.download("Jana.zip")
    page.press("Remove my work from this browser")
    page.press("Remove it")
    wait_until(lambda: "Jana's" not in stored(page), lambda: stored(page))
    page.visit(site.url + LEVEL)
    page.reload()
    assert "Jana's" not in page.zone("text").words
