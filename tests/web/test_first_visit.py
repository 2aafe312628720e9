"""A pupil's way through the page, by real keys, clicks and touches."""

from browser import SINGLE_FILE, SITE, PageOpener, Site
from desktop import pixels_of
from harness import KARELC, must, wait_until
from test_release import wait_until_kept

NAVY, BACKDROP = (0x1B, 0x3A, 0x7A), (0xE6, 0xEF, 0xFA)


def test_from_a_first_visit_to_a_hand_in_that_the_desktop_grades(open_page: PageOpener, site: Site) -> None:
    page = open_page(touch=True)
    page.tap("karel/three-steps")
    page.tap("write STEP")
    page.zone("text", "STEP")
    page.press("Play")
    page.zone("error")

    (module,) = SITE.glob("*.bin")
    wait_until_kept(page, module)
    assert set(site.asked) == {"/", "/index.html", "/offline.js", f"/{module.name}"}
    site.is_offline = True
    page.devtools("Network.clearBrowserCache")
    page.reload()

    page.zone("text", "STEP")
    page.press("text")
    page.keys("ctrl+End")
    page.type("\nSTEP\nSTEP")
    page.keys("F8")
    page.press("Stay here")
    page.tap("go back")
    page.tap("Hand in")
    page.zone("name")
    page.type("Žofie K\n")
    page.press("Download")
    rows = must(KARELC, "grade", "three-steps", page.download("Žofie K.zip"), "--json").json
    assert [(row["pupil"], row["points"]) for row in rows] == [("Žofie K", 10)]


def test_the_single_file_fills_any_screen_and_draws_nothing_at_rest(open_page: PageOpener) -> None:
    page = open_page(SINGLE_FILE.as_uri())
    page.resize((769, 1024), density=2)
    wait_until(lambda: 1400 < sum(page.zone("language").at(1, 0)) <= 1560)
    picture = page.picture()
    assert picture.size == (1538, 2048) and picture.getpixel((1537, 0))[:3] == NAVY
    assert pixels_of(picture, BACKDROP) > 100_000 and pixels_of(picture, (0, 0, 0)) == 0
    frames = page.frames()
    page.driver.execute_async_script("let turns = 5; karelc.afterTurn.push(() => turns-- || arguments[0]())")
    assert page.frames() == frames
