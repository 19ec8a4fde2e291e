"""From a wheel and from git, each into a clean environment with an empty cache."""

import os
import subprocess
import sys
import time
import venv
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import Bench, click, number, rest, table, timed
from nn.site.page import ROOT
from scripts.browser import served

_TRAINS = "import nn; r = nn.recipes.perceptron_separable(); assert r.fit()([1, 0, 0]) == 1"


def _rows(bench: Bench, scratch: Path) -> Iterator[list[str]]:
    pip = ["-m", "pip", "--quiet"]
    subprocess.run([sys.executable, *pip, "wheel", "--no-deps", "-w", scratch, ROOT], check=True)
    for name, source in ("wheel", next(scratch.glob("*.whl"))), ("git", f"git+{ROOT.as_uri()}"):
        home, start = scratch / name, time.perf_counter()
        venv.create(home, with_pip=True)
        programs = home / ("Scripts" if os.name == "nt" else "bin")
        commands: list[list[str | Path]] = [
            [programs / "python", *pip, "install", source],
            [programs / "python", "-c", _TRAINS],
            [programs / "perceptron-lab", "build", "site"],
        ]
        for command in commands:
            environment = os.environ | {"PERCEPTRON_LAB_CACHE": str(home / "cache")}
            subprocess.run(
                command, cwd=home, env=environment, check=True, stdout=subprocess.DEVNULL
            )
        took = time.perf_counter() - start
        with served(home / "site") as url, bench.tab() as page:
            page.goto(url + "#speed=max")
            rest(page)
            timed(page, click("train"))
            yield [name, f"{took:.0f} s", f"{number(page, 'test-score'):.0%}"]


def run(bench: Bench) -> None:
    with TemporaryDirectory() as scratch:
        table(
            "Installing", ["From", "To a built site", "Its test score"], _rows(bench, Path(scratch))
        )
