"""How far a score might move on other rows like these. All intervals are 95% ones."""

import math

import numpy as np

from nn.arrays import Array, Mask

Interval = tuple[float, float]

Z = 1.959964
_RESAMPLES, _MOST_GROUPS = 400, 1000


def share_interval(hits: int, count: int) -> Interval:
    """Wilson's."""
    middle = (hits + Z**2 / 2) / (count + Z**2)
    reach = Z * math.sqrt(hits * (count - hits) / count + Z**2 / 4) / (count + Z**2)
    return (0.0 if hits == 0 else middle - reach), (1.0 if hits == count else middle + reach)


def r_squared_interval(outputs: Array, targets: Array) -> Interval:
    """By the bootstrap."""
    centred = targets - targets.mean()
    parts = (outputs - targets) ** 2, centred**2, centred, np.ones(len(targets))
    missed, squares, total, count = _resampled_sums(np.column_stack(parts)).T
    spread = squares - total**2 / count
    varied = spread > 1e-12 * squares
    if not varied.any():
        return -math.inf, 1.0
    low, high = np.percentile(1 - missed[varied] / spread[varied], (2.5, 97.5))
    return float(low), float(high)


def is_more_often_right(ours: Mask, theirs: Mask) -> bool:
    """Beyond chance, by a sign test on the rows where the two differ."""
    wins, losses = int((ours & ~theirs).sum()), int((theirs & ~ours).sum())
    return wins - losses - 1 > Z * math.sqrt(wins + losses)


def is_nearer(ours: Array, theirs: Array, targets: Array) -> bool:
    """Beyond chance, by the bootstrap of their squared errors."""
    gains = (theirs - targets) ** 2 - (ours - targets) ** 2
    is_enough = len(targets) >= 6  # fewer can all agree by chance
    return is_enough and bool(np.percentile(_resampled_sums(gains[:, None]), 2.5) > 0)


def _resampled_sums(columns: Array) -> Array:
    """Very many rows are drawn in groups, which spreads their sums just as much."""
    groups = min(len(columns), _MOST_GROUPS)
    members = np.arange(len(columns)) % groups
    sums = np.column_stack([np.bincount(members, column) for column in columns.T])
    drawn = np.random.default_rng(0).integers(groups, size=(_RESAMPLES, groups))
    return np.asarray(sums[drawn].sum(axis=1), float)
