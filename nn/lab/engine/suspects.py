"""What can make a score mislead: a column that gives the answer away, or one wild row."""

from typing import NamedTuple

import numpy as np

from nn.arrays import Array
from nn.data import Problem
from nn.data.problem import Samples
from nn.data.text import brief, excerpt

_ROWS_JUDGED, _MOST_FEATURES, _FEWEST_ROWS = 3000, 300, 30
_LEFT_OF_CLASSES, _LEFT_OF_VARIANCE = 0.01, 0.001  # that a giveaway leaves unexplained


class WildRow(NamedTuple):
    name: str  # with its oddest value
    share: float  # of the squared error
    place: int  # among its samples


def giveaway(problem: Problem) -> str:
    """A feature that by itself tells the target of the training rows, if there is one."""
    return problem.kept("giveaway", None, lambda: _giveaway(problem))


def _giveaway(problem: Problem) -> str:
    data = problem.dataset
    rows = np.random.default_rng(0).permutation(problem.train.rows)[:_ROWS_JUDGED]
    if len(rows) < _FEWEST_ROWS or not 1 < len(data.names) <= _MOST_FEATURES or data.image_side:
        return ""
    targets = data.targets[rows]
    shares = np.bincount(targets.astype(np.intp)) / len(rows) if data.classes else np.ones(1)
    by_chance = len(rows) * (1 - shares @ shares if data.classes else 2 * targets.var())
    allowed = by_chance * (_LEFT_OF_CLASSES if data.classes else _LEFT_OF_VARIANCE)
    for index, name in enumerate(data.names):
        # Sorted by a giveaway, rows have the same target as their neighbours.
        values = np.nan_to_num(data.features[rows, index].astype(float), nan=np.inf)
        order = np.argsort(values, kind="stable")
        changes, is_tie = np.diff(targets[order]), values[order][1:] == values[order][:-1]
        is_grouped = is_tie.mean() > 0.8
        if data.categories[index] and not is_grouped:
            continue
        changes = changes[is_tie] if is_grouped else changes
        borders = 0 if is_grouped else len(data.classes) - 1
        left = np.count_nonzero(changes) - borders if data.classes else changes @ changes
        if left <= allowed and by_chance > 0:
            return name
    return ""


def wild_row(problem: Problem, samples: Samples, outputs: Array) -> WildRow | None:
    """Of a regression: one that makes more of the squared error than all the rest."""
    errors = (outputs[:, 0] - samples.targets[:, 0]) ** 2
    if len(errors) < 20 or 2 * errors.max() <= errors.sum():
        return None
    data, place = problem.dataset, int(errors.argmax())
    row = int(samples.rows[place])
    odd = f"{excerpt(data.target_name)} {brief(data.targets[row], 6)}"
    for feature, value in zip(problem.preparation.features, data.features[row], strict=True):
        if feature.usual and (value < feature.usual[0] or value > feature.usual[1]):
            odd = f"{excerpt(feature.name)} {brief(float(value), 6)}"
    name = f"{data.place_name} {data.place_of(row):,}, with {odd},"
    return WildRow(name, float(errors.max() / errors.sum()), place)


def far_value(problem: Problem) -> str:
    """A sentence on a lone row that lies far beyond all the others, before any training."""
    data = problem.dataset
    for index, feature in enumerate(problem.preparation.features[:_MOST_FEATURES]):
        if feature.usual and (width := feature.usual[1] - feature.usual[0]):
            values = data.features[:, index].astype(float)
            is_unusual = np.abs(values - feature.typical) > width / 2
            far = np.flatnonzero(np.abs(values - feature.typical) > 4 * width)
            if len(far) == np.count_nonzero(is_unusual) == 1:
                place = f"{data.place_name} {data.place_of(int(far[0])):,}"
                value = f"{excerpt(feature.name)} {brief(values[far[0]], 6)}"
                return f"{place}, with {value}, is far from all the others."
    return ""
