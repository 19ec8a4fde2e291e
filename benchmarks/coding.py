"""The Python tab, through the page and through Python."""

import time
from collections.abc import Iterator

from playwright.sync_api import Page

from benchmarks.harness import Bench, click, follow, table, timed
from scripts.headless import opened_at, perform

_ACTIVATION = "def activation(z):\n    return np.tanh(z)\n"
_PARTS = {
    "Built-in tanh": "pass",
    "Your tanh, with its derivative": f"{_ACTIVATION}derivative = lambda z: 1 - np.tanh(z) ** 2",
    "Your tanh, without": _ACTIVATION,
}
_RUNS = ("dataset=moons&activation=tanh", "dataset=digits&activation=tanh")


def _enter(page: Page, source: str) -> None:
    page.click("#code")
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(source)


def _run(page: Page, source: str) -> float:
    _enter(page, source)
    return timed(page, click("run-code"))


def _actions(page: Page) -> Iterator[tuple[str, str]]:
    opening = timed(page, click("tab-python"), "!document.getElementById('code').hidden")
    yield "Open the tab, editor included", f"{opening:.0f} ms"
    for name, source in {
        "The first Run": "1",
        "A later Run": "2",
        "The first figure, with its download": "import matplotlib.pyplot as p\np.plot(X)",
        "A later figure": "import matplotlib.pyplot as p\np.plot(y)",
    }.items():
        yield name, f"{_run(page, source):.0f} ms"
    for name, source in {
        "a Python loop": "while 1: 1",
        "a loop in C": "sum(range(10**15))",
    }.items():
        _enter(page, source)
        page.click("#run-code")
        page.wait_for_selector("#stop-stuck")
        yield f"Stop {name}, until the page rests", f"{timed(page, click('stop-code')):.0f} ms"


def _training(page: Page) -> Iterator[list[str]]:
    for name, source in _PARTS.items():
        times = []
        for link in _RUNS:
            follow(page, f"{link}&speed=max")
            _run(page, source)
            session = opened_at(f"{link}&speed=max")
            perform(session, "python.run", "look", source)
            start = time.perf_counter()
            perform(session, "train")
            native = time.perf_counter() - start
            shown = timed(page, click("train"), "document.body.dataset.state === 'done'")
            times.append(f"{shown / 1000:.2f} s; {native:.2f} s")
        yield [name, *times]


def run(bench: Bench) -> None:
    with bench.tab("") as page:
        table("Python in the page", ["", "Page"], _actions(page))
        table("Training: page; Python", ["", "Moons", "Digits"], _training(page))
