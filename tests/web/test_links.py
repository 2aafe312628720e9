"""Links and the history in a real browser. test_links.c has the rules."""

from browser import SINGLE_FILE, Page, PageOpener, Site, serving
from harness import wait_until


def await_address(page: Page, address: str) -> None:
    wait_until(lambda: page.driver.current_url == address, lambda: page.driver.current_url)


def test_back_forward_and_a_link_to_another_computer(open_page: PageOpener, site: Site) -> None:
    page = open_page()
    page.press("karel/three-steps")
    await_address(page, site.url + "#v1/karel/three-steps")
    page.show_all_controls()
    page.press("Share")
    page.zone("Copy a link")
    page.driver.back()
    page.zone("text")
    page.driver.back()
    page.zone("karel/three-steps")
    page.driver.forward()
    page.press("go back")
    await_address(page, site.url)

    page.press("programs")
    page.press("New program for Karel")
    page.zone("name")
    page.type("dům\n")
    page.zone("text")
    page.type("POLOZ")
    page.press("Share")
    page.devtools("Browser.grantPermissions", permissions=["clipboardReadWrite", "clipboardSanitizedWrite"])
    page.press("Copy a link")
    link = page.driver.execute_async_script("navigator.clipboard.readText().then(arguments[0])")

    friend = open_page(link[:-5])
    friend.zone("dialog", "cannot be opened")
    friend.press("OK")
    friend.driver.get(link)
    friend.zone("text", "POLOZ")
    await_address(friend, site.url + "#v1/mine/programs/d%C5%AFm.karel")
    friend.reload()
    friend.zone("text", "POLOZ")
    assert not any("#" in path or "?" in path for path in site.asked)

    with serving() as other:
        ask = """const [url, done] = arguments;
        const picture = new Promise(end => Object.assign(new Image(), { onerror: end, onload: end, src: url }));
        Promise.allSettled([fetch(url, { mode: "no-cors" }), import(url), picture]).then(() => done());"""
        friend.driver.execute_async_script(ask, other.url)
        assert other.asked == []

    friend.visit(SINGLE_FILE.as_uri() + link[link.index("#") :])
    friend.zone("text", "POLOZ")
    friend.type("; ")
    friend.reload()
    friend.zone("text", "; ")
    friend.press("Share")
    friend.press("Save it as one file")
    friend.download("dům.zip")
