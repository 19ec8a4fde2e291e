"""Signals and the landscape, through the page and through Python."""

import time
from collections.abc import Iterator

from benchmarks.harness import Bench, click, follow, table, timed
from scripts.headless import opened_at, perform

_RUNS = {
    "Moons, 2-6-4-1": "dataset=moons&at=100",
    "Six layers of 8": "layers=8,8,8,8,8,8&at=100",
    "Digits, 64-64-10": "dataset=digits&at=10",
    "MNIST, 784-128-10": "dataset=mnist&at=2",
}


def _rows(bench: Bench) -> Iterator[list[str]]:
    for name, link in _RUNS.items():
        with bench.tab("") as page:
            follow(page, link)
            clicks = ("tab-signals", "signals-landscape", "pin-path")
            took = [f"{timed(page, click(element)):.0f} ms" for element in clicks]
        session = opened_at(link)
        perform(session, "tab", "signals")
        start = time.perf_counter()
        perform(session, "signals.view", "", "landscape")
        yield [name, *took, f"{1000 * (time.perf_counter() - start):.0f} ms"]


def run(bench: Bench) -> None:
    heads = "", "Open Signals", "The landscape", "With a pin's path", "The landscape, in Python"
    table("Signals", heads, _rows(bench))
