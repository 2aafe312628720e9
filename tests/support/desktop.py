"""A real window on a virtual screen, with real keys and a real mouse."""

import itertools
import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

import wine
from PIL import Image, ImageGrab
from harness import WINDOWS, Done, Word, run, runnable, wait_until

Colour = tuple[int, int, int]

WIDTH, HEIGHT = 1280, 700
TITLE_BAR = 32 if WINDOWS else 0

# A button that has just come up under the pointer ignores the second click of a double click.
DOUBLE_CLICK_SECONDS = 0.6

# For each display, the variables that put a program on it. A Wine server is bound to one display.
LEADS_TO: dict[str, dict[str, str]] = {}


@contextmanager
def screen() -> Iterator[str]:
    """Yields the display's name. The window, with its title bar, fills it."""
    reader, writer = os.pipe()
    size = f"{WIDTH}x{TITLE_BAR + HEIGHT}x24"
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", size, "-nolisten", "tcp", "-noreset"]
    server = subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL)
    os.close(writer)
    try:
        with open(reader) as numbers:
            display = ":" + numbers.readline().strip()
        plain = {"DISPLAY": display}
        with wine.computer(**plain, SDL_VIDEODRIVER="windows") if WINDOWS else nullcontext(plain) as found:
            LEADS_TO[display] = found
            yield display
    finally:
        server.terminate()
        server.wait()


def move(x: int, y: int) -> list[str]:
    """xdotool's words for going to a place in the window."""
    return ["mousemove", str(x), str(TITLE_BAR + y)]


@dataclass
class Zone:
    """A button, an area or a message, as the window says that it has drawn it."""

    name: str
    x: int
    y: int
    width: int
    height: int
    states: list[str]  # of lit, disabled and focused
    words: str

    def at(self, across: float = 0.5, down: float = 0.5) -> tuple[int, int]:
        return self.x + int(across * self.width), self.y + int(down * self.height)


WINDOW_NUMBERS = itertools.count()


class Window:
    def __init__(self, display: str, *command: Word, **environment: str) -> None:
        self.display = display
        self.last_click = (-1, -1)
        # With no window manager, keys go to what is under the mouse.
        self.do(*move(1, 1))
        # The libraries under SDL keep memory that the leak checker would blame on karelc.
        variables = os.environ | LEADS_TO[display] | {"ASAN_OPTIONS": "detect_leaks=0"} | environment
        self.zones_file = Path(f".zones-{next(WINDOW_NUMBERS)}").resolve()
        variables["KARELC_ZONES"] = str(self.zones_file)
        self.process = subprocess.Popen(
            runnable(*command), env=variables, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )

    def do(self, *words: str) -> str:
        return run("xdotool", *words, DISPLAY=self.display, LC_ALL="C.UTF-8").out

    def title(self) -> str:
        return self.do("search", "--onlyvisible", "--name", "karelc", "getwindowname")

    def shows(self, text: str) -> None:
        wait_until(lambda: text in self.title() or self.process.poll() is not None, self.title)
        assert self.process.poll() is None, self.process.communicate()

    def steps(self) -> int:
        return int(self.title().split()[-3])

    def keys(self, *keys: str) -> None:
        self.do("key", *keys)

    def use_layout(self, *words: str) -> None:
        assert run("setxkbmap", *words, DISPLAY=self.display).status == 0

    def click(self, x: int, y: int, button: int = 1) -> None:
        self.last_click = (x, y)
        self.do(*move(x, y), "click", str(button))

    def zones(self) -> list[Zone]:
        """Those of the last frame that no dialog covers."""
        text = self.zones_file.read_text("utf-8") if self.zones_file.exists() else ""
        found = []
        for line in text.split("\n")[:-1]:
            name, place, states, words = line.split("\t")
            x, y, width, height = map(int, place.split())
            found.append(Zone(name, x, y, width, height, states.split(), words))
        return found

    def has(self, name: str) -> bool:
        return any(zone.name == name for zone in self.zones())

    def zone(self, name: str, words: str = "") -> Zone:
        """Waits for one that is in view and not disabled. A button's name is its English label, in any language."""
        found: list[Zone] = []

        def look() -> bool:
            assert self.process.poll() is None, self.process.communicate()
            named = [zone for zone in self.zones() if zone.name == name and words in zone.words]
            found.extend(zone for zone in named if zone.width and zone.height and "disabled" not in zone.states)
            return bool(found)

        wait_until(look, lambda: f"no {name!r} {words!r} among {[(zone.name, zone.words) for zone in self.zones()]}")
        return found[0]

    def press(self, name: str) -> None:
        zone = self.zone(name)
        x, y = self.last_click
        if zone.x <= x < zone.x + zone.width and zone.y <= y < zone.y + zone.height:
            time.sleep(DOUBLE_CLICK_SECONDS)
        self.click(*zone.at())

    def drag(self, start: tuple[int, int], end: tuple[int, int]) -> None:
        self.do(*move(*start), "mousedown", "1", *move(*end), "mouseup", "1")

    def picture(self) -> Image.Image:
        return ImageGrab.grab((0, TITLE_BAR, WIDTH, TITLE_BAR + HEIGHT), xdisplay=self.display)

    def count(self, colour: Colour) -> int:
        return list(self.picture().getdata()).count(colour)

    def result(self) -> Done:
        out, err = self.process.communicate(timeout=60)
        assert "Sanitizer" not in err and "runtime error" not in err, err
        return Done(self.process.returncode, out, err)

    def close(self) -> Done:
        self.keys("Escape")
        return self.result()
