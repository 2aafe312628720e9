"""What make web leaves: a site that works from any folder, offline and through a new release, and a single file."""

import shutil
from pathlib import Path

from browser import SINGLE_FILE, SITE, Page, PageOpener, serving
from harness import wait_until

KEPT = """
const whole = async name => await caches.match("index.html", {cacheName: name}) && name;
caches.keys().then(names => Promise.all(names.map(whole))).then(arguments[0]);
"""


def wait_until_kept(page: Page, module: Path) -> None:
    def kept() -> list[str]:
        return [str(name).split("/")[-1] for name in page.driver.execute_async_script(KEPT)]

    wait_until(lambda: kept() == [module.name], kept)
    page.driver.execute_async_script("navigator.serviceWorker.ready.then(() => arguments[0]())")


def publish_new_release(folder: Path, module: Path) -> Path:
    new = module.rename(folder / "karelc-new.bin")
    for name in ("index.html", "offline.js"):
        (folder / name).write_text((folder / name).read_text().replace(module.name, new.name))
    return new


def test_a_new_release_shows_at_once_and_is_then_the_one_that_works_offline(open_page: PageOpener) -> None:
    folder = Path(shutil.copytree(SITE, "host/8. třída/karel", ignore=shutil.ignore_patterns("source")))
    (module,) = folder.glob("*.bin")
    with serving(Path("host").resolve()) as site:
        page = open_page(f"{site.url}8. třída/karel/?from=moodle")
        wait_until_kept(page, module)
        new = publish_new_release(folder, module)
        page.reload()
        assert new.name in page.driver.page_source
        page.script("navigator.serviceWorker.ready.then(kept => kept.update())")  # Chromium would wait a while.
        wait_until_kept(page, new)
        site.is_offline = True
        page.devtools("Network.clearBrowserCache")
        page.reload()
        assert new.name in page.driver.page_source and page.has("karel/three-steps")


def test_half_a_release_is_explained(open_page: PageOpener) -> None:
    page = open_page(None)
    shutil.copy(SITE / "index.html", ".")
    with serving(Path.cwd()) as site:
        page.driver.get(site.url)
        wait_until(lambda: "karelc has stopped" in page.script("return document.body.innerText"))


def test_the_download_is_small_and_carries_its_notices() -> None:
    assert sum(path.stat().st_size for path in SITE.iterdir() if path.suffix in (".html", ".bin", ".js")) < 1_500_000
    for notices in (SITE / "licences.txt", SINGLE_FILE):
        for holder in ("LESSER GENERAL PUBLIC LICENSE", "The Emscripten Authors", "Rich Felker", "Bitstream"):
            assert holder in notices.read_text("utf-8")
    assert (SITE / "source/tcc.tar.xz").exists()
