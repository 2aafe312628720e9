"""The page in Chromium. The page marks a key or click and the frame that answers it, and Chromium's trace gives the CPU
time of the page's thread between the two, and of its longest task. So neither the driver nor other load counts."""

import json
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any

import inputs
from browser import SITE, Page, browsing, serving
from grading import class_for
from harness import EXAMPLES, ROOT, wait_until
from patterns import term_for

COURSE = EXAMPLES / "course"
SLOW_KAREL = "OPAKUJ 100000000\nVLEVO-VBOK\nKONEC\n"
ENDLESS_C = [
    f"#include <karel.h>\n#include <stdio.h>\n#include <string.h>\n{before}\nvoid karel_main(void) {{ {body} }}"
    for before, body in [
        ("", "for (unsigned i = 0;; i++) {}"),
        ("", "for (;;) karel_turn_left();"),
        ("char all[1000000];", "for (;;) memset(all, 1, sizeof all);"),
        ("", 'for (int i = 0;; i++) printf("%f", 1.5 * i);'),
        ("int f(int n) { return n < 2 ? n : f(n - 1) + f(n - 2); }", "f(60);"),
    ]
]

# The page names itself to tests after its first frame. The clock stops at the canvas, and CPU time at the screen.
WATCH = """
window.watch = {is_armed: true, has_begun: true};
for (const kind of ["keydown", "pointerdown", "drop"]) addEventListener(kind, event => {
    if (watch.is_armed && !watch.has_begun) watch.has_begun = performance.mark("began", {startTime: event.timeStamp});
}, true);
Object.defineProperty(window, "karelc", {configurable: true, set(value) {
    Object.defineProperty(window, "karelc", {value});
    const look = () => {
        if (!watch.is_armed || !watch.has_begun || watch.until && !watch.until.test(value.zones())) return;
        watch.is_armed = false;
        const took = performance.now() - (watch.has_begun.startTime ?? 0);
        requestAnimationFrame(() => {
            performance.mark("shown");
            watch.took = took;
            watch.done?.();
        });
    };
    look();
    value.afterFrame.push(look);
}});
performance.mark("began");
"""


@dataclass
class Cost:
    """In milliseconds."""

    clock: float
    cpu: float
    longest_task: float

    def cells(self) -> list[str]:
        return [f"{time:.1f} ms" if time < 20 else f"{time:.0f} ms" for time in astuple(self)]


def cpu(page: Page) -> float:
    metrics = page.devtools("Performance.getMetrics")["metrics"]
    return 1000 * float(next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime"))


def traced_cost(page: Page) -> Cost:
    """The driver asks nothing of the page until a short wait is over."""
    time.sleep(0.3)
    took = page.driver.execute_async_script("watch.done = () => arguments[0](watch.took); if (watch.took) watch.done()")
    events: list[Any] = []

    def has_come() -> bool:
        events.extend(json.loads(line["message"])["message"]["params"] for line in page.driver.get_log("performance"))
        return any(event.get("name") == "shown" for event in events)

    wait_until(has_come)
    marks = {event.get("name"): event for event in sorted(events, key=lambda event: int(event.get("ts", 0)))}
    began, shown = marks["began"], marks["shown"]
    tasks = [
        task.get("tdur", 0) / 1000
        for task in events
        if task.get("name") == "ThreadControllerImpl::RunTask" and task["tid"] == shown["tid"]
        if task["ts"] <= shown["ts"] and task["ts"] + task.get("dur", 0) >= began["ts"]
    ]
    return Cost(took, sum(tasks), max(tasks))


@contextmanager
def watching(url: str, density: int = 1) -> Iterator[tuple[Page, Cost]]:
    """With the cost of the first picture."""
    with browsing(None, browser="chromium, traced", density=density) as page:
        page.devtools("Page.addScriptToEvaluateOnNewDocument", source=WATCH)
        page.devtools("Performance.enable")
        page.driver.get(url)
        page.driver.set_script_timeout(120)
        page.devtools("Runtime.setMaxCallStackSizeToCapture", size=0)  # Else the driver slows each longjmp.
        yield page, traced_cost(page)


def cost(page: Page, act: Callable[[], object], until: str = "") -> Cost:
    """Up to the first frame, or the first whose zones match."""
    page.script("window.watch = {is_armed: true, until: arguments[0] && RegExp(arguments[0], 'm')}", until)
    act()
    return traced_cost(page)


def median(costs: list[Cost]) -> Cost:
    clocks, cpus = [cost.clock for cost in costs], [cost.cpu for cost in costs]
    return Cost(statistics.median(clocks), statistics.median(cpus), max(cost.longest_task for cost in costs))


def worst(costs: list[Cost]) -> Cost:
    return Cost(*(max(times) for times in zip(*map(astuple, costs))))


def first_picture(url: str) -> Cost:
    with watching(url) as (_, first):
        return first


def open_level(page: Page, level: str) -> None:
    page.press(level.split("/")[0])
    while next(zone for zone in page.zones() if zone.name == level).height < 40:
        page.keys("Tab")
    page.press(level)


def enter(page: Page, program: str) -> None:
    page.press("text")
    page.keys("ctrl+a")
    page.paste(program)


def keys(page: Page) -> Cost:
    open_level(page, "karel/10-maze")
    enter(page, inputs.long_program(200) + "; ")
    costs = []
    for key in ["1", "BackSpace"] * 10:
        costs.append(cost(page, lambda: page.keys(key)))
    page.press("go back")
    return median(costs)


def checks(page: Page, track: str) -> dict[str, Cost]:
    costs = {}
    for solution in sorted((COURSE / track).glob("*/solution.*")):
        level = solution.parent.name
        open_level(page, f"{track}/{level}")
        enter(page, solution.read_text())
        costs[level] = cost(page, lambda: page.press("Check"), "^Stay here\t")
        page.press("Stay here")
        page.press("go back")
    return costs


def failed_check(page: Page, program: str) -> Cost:
    enter(page, program)
    return cost(page, lambda: page.press("Check"), "^error\t")


def hint(page: Page, program: str) -> Cost:
    enter(page, program)
    while not any(zone.words == "And my program?" for zone in page.zones()):
        page.press("Hint")
    return cost(page, lambda: page.press("Hint"), "There is no hint|one change from right")


def run_to_end(page: Page, program: str) -> Cost:
    enter(page, program)

    def play_and_end() -> None:
        page.press("Play")
        page.click(*next(zone for zone in page.zones() if zone.name == "End").at())  # It may have ended already.

    return cost(page, play_and_end, "^error\t")


def grade(page: Page, level: str, pupils: Path) -> Cost:
    open_level(page, level)
    return cost(page, lambda: page.drop(pupils), "^Download the report\t")


def term(page: Page) -> Iterator[list[str]]:
    pupils = term_for(30)
    page.press("For teachers")
    page.press("Grade all levels…")
    yield ["a term of 30, with its report", *cost(page, lambda: page.drop(pupils), "^Download the report\t").cells()]
    yield ["that report as a zip", *cost(page, lambda: page.press("Download the report")).cells()]


def frames_at_rest(page: Page) -> list[str]:
    time.sleep(3)
    frames, before = page.frames(), cpu(page)
    time.sleep(3)
    return [f"{page.frames() - frames} frames", f"{(cpu(page) - before) / 30:.1f}% of a core"]


def rows() -> Iterator[list[str]]:
    with serving() as site:
        yield ["", "on the clock", "CPU", "its longest task"]
        yield ["the first picture", *median([first_picture(site.url) for _ in range(5)]).cells()]
        asked = {SITE / (path.lstrip("/") or "index.html") for path in site.asked}
        yield ["the download", f"{sum(path.stat().st_size for path in asked) / 1e6:.2f} MB"]
        with watching(site.url, density=2) as (page, _):
            page.show_all_controls()
            yield ["a key, 200 lines, at twice 1366×768", *keys(page).cells()]
            page.resize((1366, 768))
            for track in ("karel", "c"):
                costs = checks(page, track)
                slowest = max(costs, key=lambda level: costs[level].clock)
                costs[slowest].longest_task = max(cost.longest_task for cost in costs.values())
                yield [f"the slowest check, {track}/{slowest}", *costs[slowest].cells()]
            open_level(page, "c/counting")
            yield ["a check of endless C", *worst([failed_check(page, text) for text in ENDLESS_C]).cells()]
            yield ["Play and End, likewise", *worst([run_to_end(page, text + " ") for text in ENDLESS_C]).cells()]
            page.press("go back")
            open_level(page, "karel/10-maze")
            yield ["a check of Karel, to the step limit", *failed_check(page, SLOW_KAREL).cells()]
            yield ["a hint, 200 lines", *hint(page, inputs.long_program(200)).cells()]
            page.press("go back")
            open_level(page, "karel/three-steps")
            yield ["a level at rest", *frames_at_rest(page)]
            page.press("go back")
            yield ["a class of 30, with its report", *grade(page, "karel/10-maze", class_for("10-maze", 30)).cells()]
        with watching(site.url) as (page, _):
            yield from term(page)
