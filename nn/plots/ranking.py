"""The ROC curve and the precision–recall curve, each with the threshold's place on it."""

from typing import Self

import numpy as np

from nn.arrays import Array
from nn.plots.base import Plot
from nn.ranking import Ranking

_MOST_POINTS = 600


class RankingPlot(Plot):
    _points: Array = np.empty((0, 3))  # across, up, and the threshold

    def show_roc(self, ranking: Ranking, threshold: float) -> Self:
        self._show(ranking, ranking.false_alarm_rate, ranking.recall, threshold, (0, 0), (0, 1))
        self.entitle("false alarm rate", "recall")
        return self

    def show_precision(self, ranking: Ranking, threshold: float) -> Self:
        precision = ranking.precision
        start, by_chance = (0, precision[0]), (precision[-1], precision[-1])
        self._show(ranking, ranking.recall, precision, threshold, start, by_chance)
        self.entitle("recall", "precision")
        return self

    def nearest_to(self, x: float, y: float) -> Array:
        """The point of the curve, for a place in CSS pixels."""
        found: Array = self._points[
            np.hypot(*(self._points[:, :2] - self.to_data(x, y)).T).argmin()
        ]
        return found

    def _show(
        self,
        ranking: Ranking,
        across: Array,
        up: Array,
        threshold: float,
        start: tuple[float, float],
        by_chance: tuple[float, float],
    ) -> None:
        self.axes.grid(color=self.theme.line, linewidth=1)
        self.limit((-0.02, 1.02), (-0.03, 1.03))
        points = np.column_stack([across, up, ranking.thresholds])
        kept = np.unique(np.linspace(0, len(points) - 1, _MOST_POINTS).astype(np.intp))
        self._points = points[kept]
        above = np.count_nonzero(ranking.thresholds > threshold)
        chance, curve, dot = self.lines("all", 3)
        chance.set(data=((0, 1), by_chance), color=self.theme.muted, linestyle="--", linewidth=1)
        curve.set(data=np.vstack([start, points[kept, :2]]).T, color=self.theme.accent, lw=1.9)
        x, y = points[above - 1, :2] if above else start
        dot.set(data=([x], [y]), marker="o", ms=8, color=self.theme.ink, clip_on=False)
