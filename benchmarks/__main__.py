"""Runs the named benchmarks, or all but those on request, and prints Markdown tables."""

import os
import platform
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks import (
    advice,
    coding,
    features,
    fitting,
    installing,
    marking,
    playing,
    responding,
    seeds,
    signals,
    soak,
    starting,
    tables,
)
from benchmarks.harness import PEERS, Bench
from nn.site.build import build
from scripts.browser import launch_chromium, served

BENCHMARKS = {
    "start": starting.run,
    "fit": fitting.run,
    "page": playing.run,
    "features": features.run,
    "responses": responding.run,
    "signals": signals.run,
    "python": coding.run,
    "marking": marking.run,
}
ON_REQUEST = {"advice": advice.run, "seeds": seeds.run, "soak": soak.run, "install": installing.run}


def main(names: list[str]) -> None:
    every: dict[str, Callable[[Bench], None]] = {**BENCHMARKS, **ON_REQUEST}
    every |= {name: partial(tables.run, folder=Path(name)) for name in names if Path(name).is_dir()}
    names = [name for name in names if name != "tables"] or names  # which may precede a folder
    if unknown := set(names) - set(every):
        known = ", ".join(every)
        sys.exit(f"No benchmark {', '.join(unknown)}. There are {known}, and a folder of tables.")
    build(PEERS / "lab")
    (PEERS / "blank.html").write_text('<link rel="icon" href="data:,">')
    with served(PEERS) as url, sync_playwright() as started, launch_chromium(started) as browser:
        print(f"Chromium {browser.version}, {os.cpu_count()} cores, {platform.machine()}")
        for name in names or BENCHMARKS:
            every[name](Bench(browser, url))


if __name__ == "__main__":
    main(sys.argv[1:])
