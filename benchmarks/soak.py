"""Memory over a long lesson: ten minutes of training, 200 dataset switches and 20 reloads."""

import time
from collections.abc import Iterator
from itertools import cycle, islice

from playwright.sync_api import Page

from benchmarks.features import heap
from benchmarks.harness import Bench, click, enter, follow, number, rest, table, timed
from nn.lab.settings.catalog import SOURCES

MINUTES = 10


def _memory(page: Page, when: str) -> list[str]:
    devtools = page.context.new_cdp_session(page)
    devtools.send("HeapProfiler.collectGarbage")
    usage = devtools.send("Runtime.getHeapUsage")
    nodes = devtools.send("Memory.getDOMCounters")["nodes"]
    micropython = page.evaluate("lab.micropython._module.HEAPU8.length") / 1e6
    sizes = heap(page), micropython, usage["usedSize"] / 1e6
    return [when, *(f"{size:.0f} MB" for size in sizes), f"{nodes:,}"]


def _rows(page: Page) -> Iterator[list[str]]:
    page.click("#train")
    start = time.monotonic()
    for minute in (1, MINUTES // 2, MINUTES):
        page.wait_for_timeout(1000 * (start + 60 * minute - time.monotonic()))
        yield _memory(page, f"{minute} min of training, epoch {number(page, 'epoch'):,.0f}")
    timed(page, click("train"))
    took = timed(page, enter("timeline", int(number(page, "epoch")) // 3, "input"))
    yield _memory(page, f"a rewind, which took {took / 1000:.1f} s")
    follow(page, "")
    for count, name in enumerate(islice(cycle(SOURCES), 200), start=1):
        timed(page, click(f"gallery-{name}"))
        if count in (40, 200):
            yield _memory(page, f"{count} dataset switches")
    for count in range(1, 21):
        page.reload()
        rest(page)
        if count in (1, 20):
            yield _memory(page, f"{count} reload(s)")


def run(bench: Bench) -> None:
    with bench.tab("dataset=moons&speed=max&epochs=10000000") as page:
        heads = ["After", "Pyodide", "MicroPython", "Page's JavaScript", "DOM nodes"]
        table("Memory", heads, _rows(page))
