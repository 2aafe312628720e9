"""The page in Chromium. CPU time is that of the page's own thread, and times on the clock are taken inside the page."""

import re
import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import inputs
from browser import SITE, Page, browsing, serving
from grading import class_for
from harness import EXAMPLES, ROOT, wait_until

COURSE = EXAMPLES / "course"

# The page names itself to tests after its first frame. Each later frame is timed from the last key or click.
WATCH = """
window.watch = {stall: 0};
new PerformanceObserver(list => list.getEntries().forEach(task => watch.stall = Math.max(watch.stall, task.duration)))
    .observe({type: "longtask"});
for (const kind of ["keydown", "mouseup", "drop"]) addEventListener(kind, event => watch.began = event.timeStamp, true);
Object.defineProperty(window, "karelc", {configurable: true, set(value) {
    watch.first = performance.now();
    Object.defineProperty(window, "karelc", {value});
    value.afterFrame.push(() => {
        if (watch.took || !watch.began || watch.until && !watch.until.test(value.zones())) return;
        watch.took = performance.now() - watch.began;
        watch.done?.();
    });
}});
"""


@dataclass
class Cost:
    """In milliseconds. A stall under 50 is not seen."""

    clock: float
    cpu: float
    stall: float

    def cells(self) -> list[str]:
        return [f"{self.clock:.0f} ms", f"{self.cpu:.0f} ms", f"{self.stall:.0f} ms" if self.stall else "under 50 ms"]


def cpu(page: Page) -> float:
    metrics = page.devtools("Performance.getMetrics")["metrics"]
    return 1000 * float(next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime"))


def watch(page: Page, url: str) -> None:
    page.devtools("Page.addScriptToEvaluateOnNewDocument", source=WATCH)
    page.devtools("Performance.enable")
    page.driver.get(url)
    wait_until(lambda: page.script("return watch.first"))


def cost(page: Page, act: Callable[[], object], until: str = "") -> Cost:
    """Up to the first frame, or the first whose zones match."""
    page.script(
        "watch.began = watch.took = watch.stall = 0; watch.until = arguments[0] && RegExp(arguments[0], 'm')", until
    )
    before = cpu(page)
    act()
    page.driver.execute_async_script("watch.done = arguments[0]; if (watch.took) watch.done()")
    used = cpu(page) - before
    return Cost(page.script("return watch.took"), used, page.script("return watch.stall"))


def median(costs: list[Cost]) -> Cost:
    clocks, cpus = [cost.clock for cost in costs], [cost.cpu for cost in costs]
    return Cost(statistics.median(clocks), statistics.median(cpus), max(cost.stall for cost in costs))


def first_picture(url: str) -> Cost:
    with browsing(None) as page:
        watch(page, url)
        return Cost(page.script("return watch.first"), cpu(page), page.script("return watch.stall"))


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
        time.sleep(0.2)
        costs.append(cost(page, lambda: page.keys(key)))
    page.press("go back")
    return median(costs)


def checks(page: Page, track: str) -> dict[str, Cost]:
    costs = {}
    for level in re.findall(r"(?m)^[^;\n]+", (COURSE / track / "levels.list").read_text()):
        open_level(page, f"{track}/{level}")
        enter(page, next((COURSE / track / level).glob("solution.*")).read_text())
        costs[level] = cost(page, lambda: page.press("Check"), "^Stay here\t")
        page.press("Stay here")
        page.press("go back")
    return costs


def grade(page: Page, level: str, pupils: Path) -> Cost:
    open_level(page, level)
    return cost(page, lambda: page.drop(pupils), "^Download the report\t")


def frames_at_rest(page: Page) -> list[str]:
    time.sleep(3)
    frames, before = page.frames(), cpu(page)
    time.sleep(3)
    return [f"{page.frames() - frames} frames", f"{(cpu(page) - before) / 30:.1f}% of a core"]


def rows() -> Iterator[list[str]]:
    with serving() as site:
        yield ["", "on the clock", "CPU", "longest stall"]
        yield ["the first picture", *median([first_picture(site.url) for _ in range(5)]).cells()]
        asked = {SITE / (path.lstrip("/") or "index.html") for path in site.asked}
        yield ["the download", f"{sum(path.stat().st_size for path in asked) / 1e6:.2f} MB"]
        with browsing(None, density=2) as page:
            watch(page, site.url)
            yield ["a key, 200 lines, at twice 1366×768", *keys(page).cells()]
            page.resize((1366, 768))
            for track in ("karel", "c"):
                costs = checks(page, track)
                slowest = max(costs, key=lambda level: costs[level].clock)
                costs[slowest].stall = max(cost.stall for cost in costs.values())
                yield [f"the slowest check, {track}/{slowest}", *costs[slowest].cells()]
            open_level(page, "karel/three-steps")
            yield ["a level at rest", *frames_at_rest(page)]
            page.press("go back")
            yield ["a class of 30, with its report", *grade(page, "karel/10-maze", class_for("10-maze", 30)).cells()]
