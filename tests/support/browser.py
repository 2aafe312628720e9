"""The page in a real browser, with real keys, clicks and touches. Places are in the canvas's pixels, as zones are."""

import functools
import http.server
import io
import os
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from desktop import Shown
from harness import BUILD, wait_until
from PIL import Image
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.firefox.service import Service as FirefoxService

SITE = BUILD / "web"
SINGLE_FILE = BUILD / "karelc.html"

# xdotool's names, as the desktop's tests have them. F5, Left and the like need no row.
KEYS = {"ctrl": "CONTROL", "Return": "RETURN", "BackSpace": "BACKSPACE", "Next": "PAGE_DOWN", "Prior": "PAGE_UP"}
QUIET = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-sync"


class Site(http.server.ThreadingHTTPServer):
    """Serves a folder to this computer alone."""

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), functools.partial(Handler, directory=str(folder)))
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.asked: list[str] = []
        self.is_offline = False


class Handler(http.server.SimpleHTTPRequestHandler):
    server: Site

    def do_GET(self) -> None:
        self.server.asked.append(self.path)
        if not self.server.is_offline:
            super().do_GET()

    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def serving(folder: Path = SITE) -> Iterator[Site]:
    with Site(folder) as site:
        threading.Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield site
        finally:
            site.shutdown()


def start_chromium(downloads: Path, language: str, trace: str = "") -> Any:
    """Events of the categories in `trace` come in the driver's "performance" log."""
    options: Any = webdriver.ChromeOptions()
    if trace:
        options.set_capability("goog:loggingPrefs", {"performance": "ALL"})
        wanted = {"traceCategories": trace, "enableNetwork": False, "enablePage": False}
        options.add_experimental_option("perfLoggingPrefs", wanted)
    options.binary_location = shutil.which("chromium") or "chromium"
    for flag in [*QUIET.split(), "--disable-component-update", *["--no-sandbox"] * (os.geteuid() == 0)]:
        options.add_argument(flag)
    wishes = {"download.default_directory": str(downloads), "intl.accept_languages": language}
    options.add_experimental_option("prefs", wishes | {"profile.default_content_setting_values.automatic_downloads": 1})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver") or "chromedriver"), options=options)


def start_firefox(_: Path, language: str) -> Any:
    options: Any = webdriver.FirefoxOptions()
    options.add_argument("--headless")
    options.set_preference("intl.accept_languages", language)
    return webdriver.Firefox(service=FirefoxService(log_path=os.devnull), options=options)


def start_webkit(_: Path, __: str) -> Any:
    """It needs a DISPLAY."""
    options: Any = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options=options)  # type: ignore[no-untyped-call]


BROWSERS: dict[str, Callable[[Path, str], Any]] = {
    "chromium": start_chromium,
    "chromium, traced": functools.partial(start_chromium, trace="toplevel,blink.user_timing"),
    "firefox": start_firefox,
    "webkit": start_webkit,
}


class Page(Shown):
    """A browser with an empty profile. `driver` is Selenium's. Only Chromium has sizes, touches and a console."""

    def __init__(
        self,
        size: tuple[int, int] = (1366, 768),
        density: float = 1,
        touch: bool = False,
        language: str = "en",
        browser: str = "chromium",
    ) -> None:
        self.downloads = Path("downloads").resolve()
        self.downloads.mkdir(exist_ok=True)
        self.driver = BROWSERS[browser](self.downloads, language)
        self.is_chromium = browser.startswith("chromium")
        self.density = density
        if self.is_chromium:
            self.resize(size, density)
        if touch:
            self.devtools("Emulation.setTouchEmulationEnabled", enabled=True)

    def devtools(self, command: str, **arguments: Any) -> Any:
        return self.driver.execute_cdp_cmd(command, arguments)

    def script(self, text: str, *arguments: Any) -> Any:
        return self.driver.execute_script(text, *arguments)

    def resize(self, size: tuple[int, int], density: float = 1) -> None:
        self.density = density
        width, height = size
        self.devtools(
            "Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=density, mobile=False
        )

    def visit(self, url: str) -> None:
        self.driver.get(url)
        wait_until(self.zones, self.errors)

    def reload(self) -> None:
        self.driver.refresh()
        wait_until(self.zones, self.errors)

    def errors(self) -> list[str]:
        """Those on the console since the last call."""
        lines = self.driver.get_log("browser") if self.is_chromium else []
        return [line["message"] for line in lines if line["level"] == "SEVERE"]

    def check_alive(self) -> None:
        assert self.script("return document.querySelector('#stopped pre').textContent") == "", self.errors()

    def zone_lines(self) -> list[str]:
        """Of a frame that shows all that has been done so far."""
        answer = "arguments[0](window.karelc ? karelc.zones() : '')"
        return str(self.driver.execute_async_script(f"setTimeout(() => {answer})")).split("\n")[:-1]

    def frames(self) -> int:
        return int(self.script("return karelc.frames()"))

    def drag(self, start: tuple[int, int], end: tuple[int, int], button: int = 1) -> None:
        actions = ActionBuilder(self.driver, duration=0)
        mouse: Any = actions.pointer_action
        mouse.move_to_location(*self.place(start)).pointer_down(button - 1)
        mouse.move_to_location(*self.place(end)).pointer_up(button - 1)
        actions.perform()

    def click(self, x: int, y: int, button: int = 1) -> None:
        self.drag((x, y), (x, y), button)

    def place(self, at: tuple[int, int]) -> tuple[int, int]:
        return round(at[0] / self.density), round(at[1] / self.density)

    def swipe(self, *path: tuple[int, int]) -> None:
        """A finger goes down at the first place, and up at the last."""
        for index, (x, y) in enumerate(map(self.place, path)):
            kind = "touchMove" if index else "touchStart"
            self.devtools("Input.dispatchTouchEvent", type=kind, touchPoints=[{"x": x, "y": y}])
        self.devtools("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def tap(self, name: str) -> None:
        self.swipe(self.zone(name).at())

    def keys(self, *chords: str) -> None:
        """Such as "F5" and "ctrl+a"."""
        actions = ActionBuilder(self.driver)
        keyboard: Any = actions.key_action
        for chord in chords:
            names = chord.split("+")
            keys = [name if len(name) == 1 else getattr(Keys, KEYS.get(name, name.upper())) for name in names]
            for key in keys:
                keyboard.key_down(key)
            for key in reversed(keys):
                keyboard.key_up(key)
        actions.perform()

    def type(self, text: str) -> None:
        actions: Any = ActionBuilder(self.driver)
        actions.key_action.send_keys(text.replace("\n", Keys.RETURN))
        actions.perform()

    def paste(self, text: str) -> None:
        event = "new ClipboardEvent('paste', {clipboardData: new DataTransfer(), bubbles: true, cancelable: true})"
        fill = "event.clipboardData.setData('text/plain', arguments[0])"
        self.script(f"const event = {event}; {fill}; document.activeElement.dispatchEvent(event)", text)

    def picture(self) -> Image.Image:
        return Image.open(io.BytesIO(self.driver.get_screenshot_as_png()))

    def choose(self, button: str, path: Path) -> None:
        """A browser with no display closes its own dialog at once."""
        self.press(button)
        self.driver.find_element("css selector", "input[type=file]").send_keys(str(path.resolve()))

    def drop(self, *paths: Path) -> None:
        data = {"items": [], "files": [str(path.resolve()) for path in paths], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            self.devtools("Input.dispatchDragEvent", type=kind, x=300, y=300, data=data)

    def download(self, name: str) -> Path:
        path = self.downloads / name
        wait_until(lambda: path.exists() and path.stat().st_size, lambda: list(self.downloads.iterdir()))
        return path


PageOpener = Callable[..., Page]


@contextmanager
def browsing(url: str | None, **options: Any) -> Iterator[Page]:
    page = Page(**options)
    try:
        if url:
            page.visit(url)
        yield page
    finally:
        page.driver.quit()
