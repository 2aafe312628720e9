"""A real window on a virtual screen, with real keys and a real mouse."""

import functools
import itertools
import os
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

import wine
from PIL import Image, ImageChops, ImageGrab
from harness import WINDOWS, Done, Word, run, runnable, wait_until

Colour = tuple[int, int, int]

WIDTH, HEIGHT = 1280, 700
TITLE_BAR = 32 if WINDOWS else 0

# In milliseconds. SDL takes a key that comes again any sooner for one that is held.
KEY_DELAY = "6"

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


def pixels_of(picture: Image.Image, colour: Colour) -> int:
    bands = picture.convert("RGB").split()
    matches = [band.point([255 * (level == wanted) for level in range(256)]) for band, wanted in zip(bands, colour)]
    return int(functools.reduce(ImageChops.darker, matches).histogram()[255])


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


class Shown(ABC):
    """A window or a browser's page, whose buttons are found by name."""

    @abstractmethod
    def zone_lines(self) -> list[str]:
        ...

    @abstractmethod
    def check_alive(self) -> None:
        ...

    @abstractmethod
    def click(self, x: int, y: int) -> None:
        ...

    def zones(self) -> list[Zone]:
        """Those of the last frame that no dialog covers."""
        found = []
        for line in self.zone_lines():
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
            self.check_alive()
            named = [zone for zone in self.zones() if zone.name == name and words in zone.words]
            found.extend(zone for zone in named if zone.width and zone.height and "disabled" not in zone.states)
            return bool(found)

        wait_until(look, lambda: f"no {name!r} {words!r} among {[(zone.name, zone.words) for zone in self.zones()]}")
        return found[0]

    def press(self, name: str) -> None:
        self.click(*self.zone(name).at())

    def show_all_controls(self) -> None:
        """The first levels hide most of theirs."""
        for name in "language", "Show all buttons from level 1", "Done":
            self.press(name)


WINDOW_NUMBERS = itertools.count()


class Window(Shown):
    def __init__(self, display: str, *command: Word, **environment: str) -> None:
        self.display = display
        # With no window manager, keys go to what is under the mouse.
        self.do(*move(1, 1))
        # The libraries under SDL keep memory that the leak checker would blame on karelc.
        variables = os.environ | LEADS_TO[display] | {"ASAN_OPTIONS": "detect_leaks=0"}
        # Tests click faster than people do, and a new button ignores the second click of a double click.
        variables |= {"SDL_MOUSE_DOUBLE_CLICK_TIME": "0"} | environment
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
        self.check_alive()

    def check_alive(self) -> None:
        assert self.process.poll() is None, self.process.communicate()

    def steps(self) -> int:
        return int(self.title().split()[-3])

    def keys(self, *keys: str) -> None:
        self.do("key", "--delay", KEY_DELAY, *keys)

    def type(self, text: str) -> None:
        self.do("type", "--delay", KEY_DELAY, text.replace("\n", "\r"))

    def use_layout(self, *words: str) -> None:
        assert run("setxkbmap", *words, DISPLAY=self.display).status == 0

    def report(self) -> list[str]:
        return self.zones_file.read_text("utf-8").split("\n")[:-1] if self.zones_file.exists() else ["0"]

    def zone_lines(self) -> list[str]:
        return self.report()[1:]

    def drag(self, start: tuple[int, int], end: tuple[int, int], button: int = 1) -> None:
        """Returns once the window shows what came of it, so that the next click does not go by an old frame."""
        clicks = self.report()[0]
        self.do(*move(*start), "mousedown", str(button), *move(*end), "mouseup", str(button))
        wait_until(lambda: self.report()[0] != clicks or self.process.poll() is not None)

    def click(self, x: int, y: int, button: int = 1) -> None:
        self.drag((x, y), (x, y), button)

    def picture(self) -> Image.Image:
        return ImageGrab.grab((0, TITLE_BAR, WIDTH, TITLE_BAR + HEIGHT), xdisplay=self.display)

    def count(self, colour: Colour) -> int:
        return pixels_of(self.picture(), colour)

    def result(self) -> Done:
        out, err = self.process.communicate(timeout=60)
        assert "Sanitizer" not in err and "runtime error" not in err, err
        return Done(self.process.returncode, out, err)

    def close(self) -> Done:
        self.keys("Escape")
        return self.result()


Opener = Callable[..., Window]


@contextmanager
def windows_on(display: str) -> Iterator[Opener]:
    """Yields a function that opens a Window there. None of them outlives the block."""
    opened: list[Window] = []

    def opener(*command: Word, **environment: str) -> Window:
        opened.append(Window(display, *command, **environment))
        return opened[-1]

    try:
        yield opener
    finally:
        for window in opened:
            window.process.kill()
            window.process.wait()
