"""Runs the named benchmarks, or all but those on request, and prints Markdown tables."""

import os
import platform
import sys

from playwright.sync_api import sync_playwright

from benchmarks import features, fitting, installing, playing, soak, starting
from benchmarks.harness import PEERS, Bench
from nn.site.build import build
from scripts.browser import launch_chromium, served

BENCHMARKS = {
    "start": starting.run,
    "fit": fitting.run,
    "page": playing.run,
    "features": features.run,
}
ON_REQUEST = {"soak": soak.run, "install": installing.run}


def main(names: list[str]) -> None:
    if unknown := set(names) - set(every := BENCHMARKS | ON_REQUEST):
        sys.exit(f"No benchmark {', '.join(unknown)}. There are: {', '.join(every)}.")
    build(PEERS / "lab")
    (PEERS / "blank.html").write_text('<link rel="icon" href="data:,">')
    with served(PEERS) as url, sync_playwright() as started, launch_chromium(started) as browser:
        print(f"Chromium {browser.version}, {os.cpu_count()} cores, {platform.machine()}")
        for name in names or BENCHMARKS:
            every[name](Bench(browser, url))


if __name__ == "__main__":
    main(sys.argv[1:])
