"""Keyboards, fingers, the clipboard and the mirror, as a browser delivers them."""

from collections.abc import Callable
from typing import Any

from browser import Page
from harness import wait_until

ALT, META = 1, 4
FIELD = "document.querySelector('textarea')"


def open_level(page: Page) -> Page:
    page.press("karel/three-steps")
    wait_until(lambda: page.script(f"return document.activeElement == {FIELD}"), page.errors)
    return page


def has_text(page: Page, text: str) -> None:
    def program() -> Any:
        return page.script("return document.querySelector('[role=textbox]')?.textContent")

    wait_until(lambda: program() == text, program)


def key(page: Page, name: str, place: str = "", held: int = 0, **more: Any) -> None:
    page.devtools("Input.dispatchKeyEvent", type="keyDown", key=name, code=place, modifiers=held, **more)
    page.devtools("Input.dispatchKeyEvent", type="keyUp", key=name, code=place, modifiers=held)


def compose(page: Page, *stages: str) -> None:
    for stage in stages[:-1]:
        page.devtools("Input.imeSetComposition", text=stage, selectionStart=len(stage), selectionEnd=len(stage))
    page.devtools("Input.insertText", text=stages[-1])


def is_taken(page: Page, name: str, **more: Any) -> bool:
    event = "new KeyboardEvent('keydown', {key: arguments[0], bubbles: true, cancelable: true, ...arguments[1]})"
    return not page.script(f"return document.activeElement.dispatchEvent({event})", name, more)


def type_on_every_keyboard(page: Page) -> None:
    page.type("POLO")
    key(page, "Dead", "Equal")
    compose(page, "ˇ", "Ž")
    page.type(" ")
    assert not is_taken(page, "s", ctrlKey=True, altKey=True) and not is_taken(
        page, "a", ctrlKey=True, modifierAltGraph=True
    )
    compose(page, ";")
    compose(page, "に", "にほ", "日本😀")
    has_text(page, "POLOŽ ;日本😀")

    # Android composes each word, and tells of Backspace and Enter only as changes of the text.
    page.script("document.execCommand('delete'); document.execCommand('insertLineBreak')")
    compose(page, "o", "opa", "op", "opakuj", "OPAKUJ")
    page.type(" 2\n")
    compose(page, "k", "kr", "KROK")
    has_text(page, "POLOŽ ;日本\nOPAKUJ 2\n  KROK\nKONEC")
    page.script(f"{FIELD}.setSelectionRange(0, 5)")  # a suggestion for an earlier word
    compose(page, "ZVEDNI")
    has_text(page, "ZVEDNI ;日本\nOPAKUJ 2\n  KROK\nKONEC")


def test_keyboards_and_the_clipboard_work_and_other_keys_are_the_browsers(open_page: Callable[..., Page]) -> None:
    page = open_page(language="de,es-MX,en")
    assert page.zone("go on").words == "Empezar por el nivel 1"
    assert not is_taken(page, "F5") and not is_taken(page, "f", ctrlKey=True)
    type_on_every_keyboard(open_level(page))
    page.keys("ctrl+a")
    page.devtools("Browser.grantPermissions", permissions=["clipboardReadWrite", "clipboardSanitizedWrite"])
    page.type("KROK")
    page.keys("ctrl+a", "ctrl+x")
    has_text(page, "")
    assert page.script("return navigator.clipboard.readText()") == "KROK"
    page.script("return navigator.clipboard.writeText('POLOŽ\\r\\n<b>')")
    page.keys("ctrl+v")
    page.click(*page.zone("text").at(0.5, 0.9), button=3)
    page.press("Paste (Ctrl+V)")
    has_text(page, "POLOŽ\n<b>POLOŽ\n<b>")
    assert [name for name in "+-0rltpdq" if is_taken(page, name, ctrlKey=True)] == []
    assert not is_taken(page, "ArrowLeft", altKey=True) and not is_taken(page, "F11")
    assert is_taken(page, "я", code="KeyZ", ctrlKey=True)
    has_text(page, "POLOŽ\n<b>")

    page.devtools("Emulation.setUserAgentOverride", userAgent="Mozilla/5.0 (Macintosh)")
    page.reload()
    if not page.has("text"):
        open_level(page)
    key(page, "a", "KeyA", META)
    key(page, "@", "Digit2", ALT, text="@")
    has_text(page, "@")


def test_a_tablet_scrolls_and_raises_its_keyboard_only_for_text(open_page: Callable[..., Page]) -> None:
    page = open_page(size=(1024, 768), density=2, touch=True)
    page.resize((768, 1024), 2)
    wait_until(lambda: page.zone("language").x < 2 * 768, page.zones)
    assert page.zone("language").height == 2 * 44
    stop = page.zone("karel/setting-off ending")
    page.swipe(stop.at(), (stop.at()[0], stop.at()[1] - 200))
    wait_until(lambda: any(zone.name == stop.name and zone.y <= stop.y - 200 for zone in page.zones()), page.zones)

    def goes_on() -> bool:
        page.tap("go on")  # While the map still glides, a tap only stops it.
        return not page.has("go on")

    wait_until(goes_on, page.zones)
    page.resize((1024, 768), 2)
    wait_until(lambda: page.zone("language").x > 2 * 768, page.zones)

    noted = f"window.raised = document.activeElement == {FIELD} && {FIELD}.inputMode == 'text'"
    page.script(f"addEventListener('touchend', () => {noted})")
    for name, raised in ("write STEP", False), ("text", True), ("write STEP", True), ("Play", False), ("text", True):
        page.tap(name)
        assert page.script("return raised") == raised, name
    page.resize((1024, 300), 2)
    page.type("\n" * 12)
    wait_until(lambda: not page.zone("text").y + page.zone("text").height > 600, page.zones)
    assert 0 < page.script(f"return {FIELD}.getBoundingClientRect().y") < 300 - 24


def test_a_screen_reader_passes_a_level(open_page: Callable[..., Page]) -> None:
    page = open_page()

    def read() -> list[tuple[str, str]]:
        nodes = page.devtools("Accessibility.getFullAXTree")["nodes"]
        return [(node["role"]["value"], node["name"]["value"]) for node in nodes if "name" in node]

    def hear(role: str, words: str) -> None:
        wait_until(lambda: any(kind == role and words in name for kind, name in read()), read)

    def press(words: str) -> None:
        hear("button", words)
        buttons = "[...document.querySelectorAll('[role=button]')]"
        page.script(f"{buttons}.find(each => each.textContent.includes(arguments[0])).click()", words)

    def announced(words: str) -> None:
        wait_until(lambda: words in page.script("return document.querySelector('[role=status]').textContent"), read)

    press("Start with level 1")
    hear("StaticText", "This is Karel.")
    hear("textbox", "Program")
    press("STEP")
    press("Play")
    announced("must end at the flag")
    press("STEP")
    press("STEP")
    has_text(page, "STEP\nSTEP\nSTEP")
    press("Play")
    announced("★3\nYour program works.")
    hear("StaticText", "Well done!")
    assert page.script("return document.activeElement.textContent") == "Next level"
