"""The default settings beside scikit-learn's gradient boosting and linear models, on tables.

The folder may have a manifest.json whose `files` each give a `file` and its `target`. Without one,
every CSV is read with its likeliest target.
"""

import json
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import nn
from benchmarks.harness import Bench, click, enter, number, rest, table, timed
from nn.data import Dataset, guess_plan, prepare

SEEDS = range(1, 6)


def _files(folder: Path) -> list[tuple[Path, Any]]:
    if not (folder / "manifest.json").exists():
        return [(path, None) for path in sorted(folder.glob("*.csv"))]
    entries = json.loads((folder / "manifest.json").read_text("utf-8"))["files"]
    return [(folder / each["file"], each.get("target_index", each["target"])) for each in entries]


def _peers(dataset: Dataset, seed: int) -> list[float]:
    """On the page's own split, with its validation rows to train on as well."""
    problem = prepare(dataset, 0.8, seed, "none")
    boosting = HistGradientBoostingClassifier if dataset.classes else HistGradientBoostingRegressor
    linear = LogisticRegression(max_iter=1000) if dataset.classes else Ridge()
    train, test = (
        (each.inputs, dataset.targets[each.rows]) for each in (problem.train, problem.test)
    )
    models = boosting(random_state=seed), make_pipeline(StandardScaler(), linear)
    with warnings.catch_warnings(action="ignore"):
        return [model.fit(*train).score(*test) for model in models]


def _rows(bench: Bench, folder: Path) -> Iterator[list[str]]:
    means = []
    for path, target in _files(folder):
        read = nn.read_table(path)
        plan, ours, seconds = guess_plan(read, target), [], []
        with bench.tab("speed=max") as page:
            page.set_input_files("#upload", path)
            rest(page)
            page.select_option("#target", str(plan.target))
            for seed in SEEDS:
                rest(page)
                timed(page, enter("set-seed", seed))
                seconds.append(timed(page, click("train")) / 1000)
                ours.append(number(page, "test-score"))
        peers = np.mean([_peers(plan.dataset(read), seed) for seed in SEEDS], axis=0)
        means.append([np.mean(ours), *peers])
        yield [path.name, *(f"{each:.3f}" for each in means[-1]), f"{max(seconds):.1f} s"]
    yield ["Mean", *(f"{each:.3f}" for each in np.mean(means, axis=0)), ""]


def run(bench: Bench, folder: Path) -> None:
    heads = ["Table", "The page", "HistGradientBoosting", "Logistic or ridge", "Slowest run"]
    table("Defaults on tables: accuracy or R², over five seeds", heads, _rows(bench, folder))
