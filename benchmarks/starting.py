"""A cold load to the first plots, beside a stock PyScript page."""

import gzip
from statistics import median
from urllib.parse import urlsplit

from benchmarks import rivals
from benchmarks.harness import PEERS, Bench, table

ROUNDS = 7
_PAGES = {"lab/": "body[data-state=ready]", "stock/": "img"}
_USABLE = "#app:enabled"
_WATCH = """window.reached = {};
new MutationObserver(() => {
    for (const selector of %r)
        if (document.querySelector(selector)) reached[selector] ??= performance.now();
}).observe(document, {attributes: true, subtree: true, childList: true});"""


def _load(bench: Bench, path: str) -> tuple[float, float, float]:
    """Seconds to the first plot and to usable controls, and gzipped megabytes."""
    with bench.tab() as page:
        urls: set[str] = set()
        page.context.on("request", lambda request: urls.add(request.url))
        page.add_init_script(_WATCH % [_PAGES[path], _USABLE])
        page.goto(bench.url + path)
        page.wait_for_selector(_PAGES[path], state="attached")
        reached = page.evaluate("reached")
        paths = [PEERS / urlsplit(url).path[1:] for url in urls if url.startswith("http")]
    files = (each / "index.html" if each.is_dir() else each for each in paths)
    size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1e6
    return reached[_PAGES[path]] / 1000, reached.get(_USABLE, 0) / 1000, size


def run(bench: Bench) -> None:
    rivals.stock_pyscript()
    rounds = [[_load(bench, path) for path in _PAGES] for _ in range(ROUNDS)]
    ours, stock = (
        [median(v) for v in zip(*loads, strict=True)] for loads in zip(*rounds, strict=True)
    )
    rows = [
        ["First plots", f"{ours[0]:.2f} s", f"{stock[0]:.2f} s", f"{ours[0] / stock[0]:.2f}"],
        [
            "Download, gzipped",
            f"{ours[2]:.1f} MB",
            f"{stock[2]:.1f} MB",
            f"{ours[2] / stock[2]:.2f}",
        ],
        ["Controls usable", f"{ours[1]:.2f} s", "", ""],
    ]
    table("Starting", ["", "Perceptron Lab", "Stock PyScript", "Ratio"], rows)
