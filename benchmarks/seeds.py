"""Run 20 seeds, beside the same button in the release, which is built from git."""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import PEERS, Bench, click, rest, table, timed
from nn.lab.course.lessons.hidden import RECIPE
from nn.site.node import installed
from nn.site.page import ROOT

RELEASE = "d662685"
_LINKS = {
    "Circles": "dataset=circles",
    "Iris": "dataset=iris",
    "Spiral": "dataset=spiral",
    "A perceptron on XOR, 10 epochs": "dataset=xor&model=perceptron&epochs=10",
    "The XOR recipe, 20 epochs": f"{RECIPE}&epochs=20",
    "8×8 digits, 3 epochs": "dataset=digits&epochs=3",
}
_FINISHED = "document.getElementById('trial-status').textContent.startsWith('Finished')"


def _build_release() -> None:
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)
        command: list[str | Path] = [sys.executable, "-m", "nn.site", "build", PEERS / "release"]
        environment = os.environ | {"PYTHONPATH": str(installed())}
        subprocess.run(command, cwd=folder, env=environment, check=True, stdout=subprocess.DEVNULL)


def _seconds(bench: Bench, site: str, link: str) -> float:
    with bench.tab() as page:
        page.goto(f"{bench.url}{site}/#{link}")
        rest(page)
        page.click("#tab-compare")
        rest(page)
        return timed(page, click("trial-seed"), _FINISHED) / 1000


def _rows(bench: Bench) -> Iterator[list[str]]:
    for name, link in _LINKS.items():
        before, now = (_seconds(bench, site, link) for site in ("release", "lab"))
        yield [name, f"{now:.2f} s", f"{before:.2f} s", f"{before / now:.1f}×"]


def run(bench: Bench) -> None:
    _build_release()
    table("Run 20 seeds", ["", "Page", "Release 0.1.0", "Ratio"], _rows(bench))
