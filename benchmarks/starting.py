"""A cold load to the first plots, beside a stock PyScript page and on slow networks."""

from pathlib import Path
from statistics import median
from typing import NamedTuple
from urllib.parse import urlsplit

from benchmarks import rivals
from benchmarks.harness import PEERS, Bench, table
from benchmarks.network import Pipe, on_the_wire, served_through

ROUNDS, SLOW_ROUNDS = 5, 3
# megabits a second, seconds of latency, and the link
_NETWORKS = ((20, 0.04, ""), (20, 0.04, "#dataset=mnist"), (4, 0.15, ""))
_PAGES = {"lab/": "body[data-state=ready]", "stock/": "img"}
_USABLE = "#app:enabled"
_WATCH = """window.reached = {};
new MutationObserver(() => {
    for (const selector of %r)
        if (document.querySelector(selector)) reached[selector] ??= performance.now();
}).observe(document, {attributes: true, subtree: true, childList: true});"""
_SHOWN = "[...document.querySelectorAll('canvas')].map(c => getComputedStyle(c).backgroundImage)"
_ARRIVED = """shown => Math.max(0, ...performance.getEntriesByType("resource")
    .filter(({name}) => shown.join().includes(name)).map(({responseEnd}) => responseEnd))"""


class _Load(NamedTuple):
    """Seconds from the navigation's start, and gzipped megabytes."""

    ready: float
    usable: float
    pictured: float  # the plots that the build drew
    megabytes: float


def _load(bench: Bench, url: str, path: str, link: str = "") -> _Load:
    with bench.tab() as page:
        urls: set[str] = set()
        page.context.on("request", lambda request: urls.add(request.url))
        page.add_init_script(_WATCH % [_PAGES[path], _USABLE])
        page.wait_for_timeout(1500)  # a new window keeps a core busy with Chromium's own parts
        page.goto(url + path + link)
        shown = page.evaluate(_SHOWN)
        # Seldom, so that the watching takes no time from the page.
        page.wait_for_function(f"{_PAGES[path]!r} in reached", polling=500)
        reached, pictured = page.evaluate("reached"), page.evaluate(_ARRIVED, shown)
        paths = [PEERS / urlsplit(url).path[1:] for url in urls if url.startswith("http")]
    size = sum(len(on_the_wire(each / "index.html" if each.is_dir() else each)) for each in paths)
    times = reached[_PAGES[path]], reached.get(_USABLE, 0), pictured
    ready, usable, pictured = (milliseconds / 1000 for milliseconds in times)
    return _Load(ready, usable, pictured, size / 1e6)


def _median(loads: list[_Load]) -> _Load:
    return _Load(*(median(values) for values in zip(*loads, strict=True)))


def _on_localhost(bench: Bench) -> list[list[str]]:
    rivals.stock_pyscript()
    rounds = [[_load(bench, bench.url, path) for path in _PAGES] for _ in range(ROUNDS)]
    ours, stock = (_median(list(loads)) for loads in zip(*rounds, strict=True))
    sizes = f"{ours.megabytes:.1f} MB", f"{stock.megabytes:.1f} MB"
    return [
        ["Ready", f"{ours.ready:.2f} s", f"{stock.ready:.2f} s", f"{ours.ready / stock.ready:.2f}"],
        ["Download, gzipped", *sizes, f"{ours.megabytes / stock.megabytes:.2f}"],
        ["First plots", f"{ours.pictured:.2f} s", "", ""],
        ["Controls usable", f"{ours.usable:.2f} s", "", ""],
    ]


def _throttled(bench: Bench, megabits: float, latency: float, link: str) -> list[str]:
    pipes, loads = [Pipe(megabits, latency) for _ in range(SLOW_ROUNDS)], []
    for pipe in pipes:
        with served_through(pipe, PEERS) as url:
            loads.append(_load(bench, url, "lab/", link))
    load, needed = _median(loads), median(pipe.busy for pipe in pipes)
    seconds = load.usable, load.ready, needed, median(pipe.idle for pipe in pipes)
    return [
        f"{megabits:g} Mbit/s, {1000 * latency:.0f} ms {link}".strip(),
        f"{load.pictured:.2f} s" if load.pictured else "",
        *(f"{value:.2f} s" for value in seconds),
        f"{load.ready / needed:.2f}",
    ]


def run(bench: Bench) -> None:
    for file in filter(Path.is_file, (PEERS / "lab").rglob("*")):
        on_the_wire(file)  # so that no load waits for gzip
    table("Starting", ["", "Perceptron Lab", "Stock PyScript", "Ratio"], _on_localhost(bench))
    heads = ["", "First plots", "Controls", "Ready", "Bytes alone", "Link idle", "Ready ÷ bytes"]
    table("On a slow network", heads, (_throttled(bench, *network) for network in _NETWORKS))
