"""Curves over the epochs."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from matplotlib.collections import PolyCollection
from numpy.typing import ArrayLike

from nn.plots.base import Plot, Sheet, round_up


class Curve(NamedTuple):
    label: str
    epochs: ArrayLike
    values: ArrayLike
    colour: str | None = None
    dashed: bool = False
    spread: tuple[ArrayLike, ArrayLike] | None = None  # a band's lower and upper edges


class HistoryPlot(Plot):
    margins = (38.0, 8.0, 16.0, 22.0)

    def __init__(self, sheet: Sheet | None = None) -> None:
        super().__init__(sheet)
        self.axes.grid(axis="y", color=self.theme.line, linewidth=1, clip_on=False)
        self.axes.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
        self._bands = self.moving(PolyCollection([], linewidths=0, alpha=0.16))

    def show(self, curves: Sequence[Curve], measure: str = "loss", epochs: float = 0) -> Self:
        """The axis runs to `epochs` at least, so that it stands still while the curves grow."""
        defaults = (self.theme.muted, self.theme.accent, *self.theme.classes)
        lines = self.lines("curves", len(curves), linewidth=1.9, markersize=5)
        top, bottom, bands, shades = 0.0, 0.0, [], []
        for index, (line, curve) in enumerate(zip(lines, curves, strict=True)):
            xs, ys = np.asarray(curve.epochs, float), np.asarray(curve.values, float)
            colour = curve.colour or defaults[index % len(defaults)]
            line.set_data(xs, ys)
            line.set_color(colour)
            line.set_linestyle((0, (2.5, 1.5)) if curve.dashed else "-")
            line.set_marker("o")
            line.set_clip_on(False)
            line.set_markevery([-1] if len(xs) else None)
            line.set_zorder(3 if curve.dashed else 2)
            top, epochs = max(top, ys.max(initial=0)), max(epochs, xs.max(initial=0))
            bottom = min(bottom, ys.min(initial=0))
            if curve.spread is not None:
                low, high = (np.column_stack([xs, edge]) for edge in curve.spread)
                bands.append(np.vstack([low, high[::-1]]))
                shades.append(colour)
                top, bottom = max(top, high[:, 1].max()), min(bottom, low[:, 1].min())
        self._bands.set_verts(bands)
        self._bands.set_facecolor(shades)
        counted = measure == "mistakes"
        self.axes.yaxis.get_major_locator().set_params(integer=counted)  # type: ignore[call-arg]
        self.limit(
            (0, max(epochs, 1)),
            (-round_up(-bottom) if bottom else 0, round_up(max(top, 2 * counted) or 1)),
        )
        self.entitle("epoch", measure, {c.label: n for c, n in zip(curves, lines, strict=True)})
        return self
