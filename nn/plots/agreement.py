"""A regression's predictions against the truth. Perfect ones lie on the diagonal."""

from typing import Self

import numpy as np

from nn.arrays import Array
from nn.plots.base import Plot, Sheet

_MOST_POINTS = 2000


class AgreementPlot(Plot):
    def __init__(self, sheet: Sheet | None = None) -> None:
        super().__init__(sheet)
        self._points: Array = np.empty((0, 2))
        self._every = 1

    def row_at(self, x: float, y: float) -> int | None:
        """Which of the predictions is at this place, in CSS pixels."""
        found = self.nearest(self._points, x, y)
        return None if found is None else found * self._every

    def show(self, actual: Array, predicted: Array, baseline: float, name: str = "y") -> Self:
        pad = 0.12 * float(np.ptp(actual)) or 1.0
        span = float(actual.min()) - pad, float(actual.max()) + pad
        self.axes.grid(color=self.theme.line, linewidth=1)
        self.limit(span, span)
        diagonal, mean, points = self.lines("all", 3)
        diagonal.set(data=(span, span), color=self.theme.ink, linewidth=1)
        mean.set(data=(span, [baseline] * 2), color=self.theme.muted, linestyle="--")
        every = self._every = 1 + len(actual) // _MOST_POINTS
        self._points = np.column_stack([actual[::every], predicted[::every].clip(*span)])
        points.set(data=self._points.T, linestyle="none")
        points.set(marker="o", ms=5, mew=0, color=self.theme.positive, alpha=0.65)
        legend = {"perfect": diagonal, "always the mean": mean}
        self.entitle(f"actual {name}", f"predicted {name}", dict(legend))
        return self
