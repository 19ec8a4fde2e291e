"""The settings that suit a table: one rule for all, from its shape. docs/data.md states it."""

from functools import lru_cache, partial
from typing import Any

import numpy as np

import nn
from nn.arrays import Array
from nn.data import Dataset, problem, room
from nn.lab.settings.catalog import Source

_UPDATES, _UPDATES_IF_LARGE = 3000, 5000
_WORK = 2.6e9  # parameters × rows seen, which takes about six seconds in a browser
_UPDATE_COST = 14  # what the optimizer's own work is worth, in rows
_MOST_EPOCHS = 1500
_TINY, _LARGE = 30, 2000  # training rows: to be learned by heart, and enough to spare some
_FEW_COLUMNS = 8
_ROWS_JUDGED = 2000


def table_source(name: str, dataset: Dataset, split: int = 80) -> Source:
    rows, columns = dataset.features.shape
    suggested: dict[str, Any] = {"split": split, "scaling": "robust"}
    for_mlp = _training(dataset, round(split / 100 * rows))
    some = dataset.features[:: 1 + rows // _ROWS_JUDGED]
    if dataset.image_side or (columns >= 64 and some.min() >= 0 and some.max() in (1, 16, 255)):
        suggested["scaling"] = "shared"  # they are pixels
        for_mlp |= {"l1": 0.0, "l2": 0.0, "rate": 0.003}
    return Source(
        name,
        name,
        lambda: dataset,
        columns,
        regression=not dataset.classes,
        classes=len(dataset.classes),
        pictures=bool(dataset.image_side),
        suggested=suggested,
        for_mlp=for_mlp,
        axes=lru_cache(maxsize=4)(partial(_telling_features, dataset)),
    )


def _training(dataset: Dataset, rows: int) -> dict[str, Any]:
    inputs = room.inputs_of([len(each) for each in dataset.categories], room.MOST_CATEGORIES)
    parameters = 64 * (inputs + 64 + max(len(dataset.classes), 1))
    batch = 16 if rows < 500 else 32 if rows < _LARGE else 64
    affordable = _WORK / (parameters * rows * (1 + _UPDATE_COST / min(batch, rows)))
    updates = _UPDATES if rows < _LARGE else _UPDATES_IF_LARGE
    epochs = np.clip(min(updates / np.ceil(rows / batch), affordable), 1, _MOST_EPOCHS)
    chosen = {"layers": (64, 64), "activation": "relu", "rate": 0.01, "batch": batch}
    chosen |= {"schedule": "cosine", "epochs": round(_rounded(epochs, 2))}
    if rows < _TINY:
        return chosen | {"layers": (16,), "activation": "tanh", "rate": 0.03}
    if rows >= _LARGE:
        chosen |= {"validation": 10, "keep": "best"}
    # The more columns there are to each row, the easier it is to learn the rows by heart.
    crowding = len(dataset.names) / rows
    if dataset.classes:
        crowding *= min(len(dataset.names) / _FEW_COLUMNS, 1) ** 2  # few may need a winding border
        l2, l1 = min(0.5 * crowding, 0.03), min(0.1 * crowding, 0.006)
        return chosen | {"l2": _rounded(l2), "l1": _rounded(l1)}
    return chosen | {"l2": _rounded(min(0.25 * crowding, 0.04))}


def _rounded(value: float, digits: int = 1) -> float:
    return float(f"{value:.{digits}g}")


def _telling_features(dataset: Dataset, percent: int, seed: int) -> tuple[int, int]:
    """The two most tied to the target in the training rows, and numbers rather than categories."""
    if len(dataset.names) <= 2 or dataset.image_side:
        return 0, 1
    chosen = problem.split(dataset, percent / 100, seed)[0]
    chosen = chosen[:: 1 + len(chosen) // _ROWS_JUDGED]
    rows, targets = dataset.features[chosen].astype(float), dataset.targets[chosen]
    known = ~np.isnan(rows)
    rows = np.nan_to_num(rows)
    rows = _unit_length((rows - rows.sum(axis=0) / np.maximum(known.sum(axis=0), 1)) * known)
    wanted = nn.one_hot(targets, len(dataset.classes)) if dataset.classes else targets[:, None]
    wanted = _unit_length(wanted - wanted.mean(axis=0))
    is_coarse = (np.diff(np.sort(rows[:200], axis=0), axis=0) != 0).sum(axis=0) < 8
    is_coarse |= np.array([bool(each) for each in dataset.categories])
    ties = np.linalg.norm(wanted.T @ rows, axis=0) * np.where(is_coarse, 0.1, 1)
    first = int(ties.argmax())
    ties *= 1.01 - np.square(rows[:, first] @ rows)  # a copy of the first would add nothing
    ties[first] = -1
    return first, int(ties.argmax())


def _unit_length(columns: Array) -> Array:
    scaled: Array = columns / (np.linalg.norm(columns, axis=0) + 1e-300)
    return scaled
