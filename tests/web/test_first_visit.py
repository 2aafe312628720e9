"""A pupil's way through the page, by real keys and clicks."""

from browser import PageOpener


def test_a_level_is_passed(open_page: PageOpener) -> None:
    page = open_page()
    page.press("karel/three-steps")
    page.zone("text")
    page.type("KROK\nKROK\nKROK")
    page.keys("F5")
    page.press("Stay here")
    page.press("go back")
    page.zone("karel/three-steps", "★3")
