"""Placing and removing points by hand."""

import math

from nn.data.generated import LETTERS
from nn.lab.engine.jobs import RefusalError
from nn.lab.panels.base import Lab, Panel
from nn.lab.settings.setting_types import MOST_POINTS
from nn.plots import DataPlot

_SPACING = 0.6  # between the points of one stroke, and the eraser's reach


class Drawing(Panel):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._pen = "A"

    def on_pen(self, _: str, pen: str) -> None:
        self._pen = pen

    def on_clear(self, *_: str) -> None:
        self.experiment.set("points", ())

    def on_sketch(self, kind: str, place: tuple[float, float]) -> None:
        plot, points = self.screen.plot("plot-data", DataPlot), self.experiment.settings.points
        if kind in ("up", "leave") or not self._active or plot is None:
            self.attention.dragging = False
            return
        if kind == "down":
            self.attention.dragging = True
        x, y = (round(value, 1) + 0.0 for value in plot.to_data(*place))
        if not self.attention.dragging or max(abs(x), abs(y)) > 6:
            return
        apart = tuple(p for p in points if math.dist(p[:2], (x, y)) > _SPACING)
        if self._pen == "erase":
            self.experiment.set("points", apart)
        elif kind == "down" or apart == points:
            if len(points) >= MOST_POINTS:
                raise RefusalError(f"A drawing holds at most {MOST_POINTS} points.")
            self.experiment.set("points", (*points, (x, y, LETTERS.index(self._pen))))

    @property
    def _active(self) -> bool:
        s = self.experiment.settings
        return s.dataset == "drawn" and not s.space and "data" not in s.hide

    def show(self) -> None:
        self.screen.put("pens", hidden=not self._active)
        self.screen.put(f"pen-{self._pen}", checked=True)
        self.screen.put("data-frame", data_pointer="sketch" if self._active else "")
