"""What can make a score mislead: a column that gives the answer away, or one wild row."""

from typing import NamedTuple

import numpy as np

from nn.arrays import Array, Indexes
from nn.data import Dataset, Problem
from nn.data.problem import Samples
from nn.data.text import brief, excerpt

_ROWS_JUDGED, _MOST_FEATURES, _FEWEST_ROWS = 3000, 300, 30
_FAR = 4  # times the range of the other rows
_GROUP = 5  # rows with one value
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
        # Sorted by a giveaway, rows have the same target as their neighbours, but where one
        # class or one common value ends and the next begins.
        values = np.nan_to_num(data.features[rows, index].astype(float), nan=np.inf)
        order = np.argsort(values, kind="stable")
        sizes = np.unique(values, return_counts=True)[1]
        changes = np.diff(targets[order])
        between_groups = np.cumsum(sizes)[:-1][np.minimum(sizes[:-1], sizes[1:]) >= _GROUP] - 1
        changes[between_groups] = 0
        borders = len(data.classes) - 1 if len(sizes) > len(rows) / _GROUP else 0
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
    data, rows = problem.dataset, np.arange(len(problem.dataset))
    features = enumerate(problem.preparation.features[:_MOST_FEATURES])
    found = (_lone(data, f.name, data.features[:, i], rows) for i, f in features if f.usual)
    return far_target(problem, rows) or next(filter(None, found), "")


def far_target(problem: Problem, rows: Indexes) -> str:
    data = problem.dataset
    return _lone(data, data.target_name, data.targets[rows], rows) if problem.regression else ""


def _lone(data: Dataset, name: str, values: Array, rows: Indexes) -> str:
    """For a value that is further from the rest than several times their whole range."""
    ordered = np.sort(values[~np.isnan(values)]).astype(float)
    if len(ordered) < _FEWEST_ROWS:
        return ""
    for value, rest in ((ordered[0], ordered[1:]), (ordered[-1], ordered[:-1])):
        width, gap = rest[-1] - rest[0], max(rest[0] - value, value - rest[-1])
        if gap > _FAR * width > 0:
            row = int(rows[np.flatnonzero(values == value)[0]])
            place = f"{data.place_name} {data.place_of(row):,}"
            return f"{place}, with {excerpt(name)} {brief(value, 6)}, is far from all the others."
    return ""
