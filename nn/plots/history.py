"""Curves over the epochs."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from matplotlib.collections import PolyCollection
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator
from numpy.typing import ArrayLike

from nn.arrays import Array
from nn.plots.base import ROUND_STEPS, Plot, Range, Sheet, round_up, short

_MOST_DECADES = 12
_LEAST_R_SQUARED = -1  # it has no floor, and one bad epoch would flatten all the rest


class Curve(NamedTuple):
    label: str
    epochs: ArrayLike
    values: ArrayLike
    colour: str | None = None
    dashed: bool = False
    spread: tuple[ArrayLike, ArrayLike] | None = None  # a band's lower and upper edges
    dotted: bool = False


def _as_curves(given: Any, measure: str) -> Sequence[Curve]:  # noqa: ANN401
    if not hasattr(given, "items") or np.ndim(given) == 1:  # unlike a dict or a DataFrame
        listed = list(given)
        if all(isinstance(each, Curve) for each in listed):
            return listed
        given = {measure: listed}
    return [
        Curve(label, np.arange(len(each)) + 1, np.asarray(each)) for label, each in given.items()
    ]


class HistoryPlot(Plot):
    margins = (38.0, 8.0, 16.0, 22.0)

    def __init__(self, sheet: Sheet | None = None) -> None:
        super().__init__(sheet)
        self.axes.grid(axis="y", color=self.theme.line, linewidth=1, clip_on=False)
        self.axes.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
        self._bands = self.moving(PolyCollection([], linewidths=0, alpha=0.16))
        self._curves: Sequence[Curve] = ()
        self._scale: tuple[str, bool] | None = None

    def show(
        self,
        curves: Sequence[Curve] | Mapping[str, ArrayLike] | ArrayLike,
        measure: str = "loss",
        epochs: float = 0,
        *,
        log: bool = False,
        ceiling: float = math.inf,
        best: float | None = None,
    ) -> Self:
        """The axis runs to `epochs` at least, so that it stands still while the curves grow.

        What is above the `ceiling`, or beyond the reach of a `log` scale, is drawn on the edge.
        The `best` epoch is marked. Plain values, or some by their labels, are for epochs 1, 2, …
        """
        self._curves = curves = _as_curves(curves, measure)
        self._set_scale(measure, log)
        edges = [edge for curve in curves for edge in (curve.values, *(curve.spread or ()))]
        floor = _LEAST_R_SQUARED if measure.endswith("R²") else -math.inf
        values = np.concatenate([[], *edges]).clip(floor, ceiling)
        starts = np.concatenate([[], *(np.asarray(curve.values)[:1] for curve in curves)])
        low, high = _decades_around(values, starts) if log else _span_of(values, measure)
        defaults = (self.theme.muted, self.theme.accent, *self.theme.classes)
        lines = self.lines("curves", len(curves), linewidth=1.9, markersize=5)
        bands, shades = [], []
        for index, (line, curve) in enumerate(zip(lines, curves, strict=True)):
            xs = np.asarray(curve.epochs, float)
            colour = curve.colour or defaults[1 if curve.dotted else index % len(defaults)]
            line.set_data(xs, np.clip(curve.values, low, high))
            line.set_color(colour)
            line.set_linestyle((0, (2.5, 1.5)) if curve.dashed else ":" if curve.dotted else "-")
            line.set_marker("o")
            line.set_clip_on(False)
            line.set_markevery([-1] if len(xs) else None)
            line.set_zorder(3 if curve.dashed else 2)
            epochs = max(epochs, xs.max(initial=0))
            if curve.spread is not None:
                under, over = (np.column_stack([xs, np.clip(e, low, high)]) for e in curve.spread)
                bands.append(np.vstack([under, over[::-1]]))
                shades.append(colour)
        for mark in self.lines("best", int(best is not None), linewidth=1, marker="v", zorder=1):
            mark.set(data=([best, best], [low, high]), color=self.theme.accent, markevery=[1])
            mark.set_clip_on(False)
        self._bands.set_verts(bands)
        self._bands.set_facecolor(shades)
        self.limit((0, max(epochs, 1)), (low, high))
        title = f"{measure}, log scale" if log else measure
        self.entitle("epoch", title, {c.label: n for c, n in zip(curves, lines, strict=True)})
        return self

    def values_at(self, epoch: float) -> tuple[float, dict[str, float]]:
        """The nearest epoch that was recorded, and the value there of each curve that has it."""
        every = np.concatenate([[], *(curve.epochs for curve in self._curves)])
        nearest = float(every[np.abs(every - epoch).argmin()]) if len(every) else 0.0
        return nearest, {
            curve.label: float(value)
            for curve in self._curves
            for value in np.asarray(curve.values)[np.asarray(curve.epochs) == nearest]
        }

    def _set_scale(self, measure: str, log: bool) -> None:
        if self._scale == (measure, log):
            return
        self._scale, axis, most = (measure, log), self.axes.yaxis, self.most_ticks[1]
        self.axes.set_ylim(math.e, math.pi)  # which suits either scale, and no plot
        self.axes.set_yscale("log" if log else "linear")
        axis.set_minor_locator(NullLocator())
        if log:
            axis.set_major_locator(LogLocator(numticks=most + 2))
        else:
            is_counted = measure == "mistakes"
            axis.set_major_locator(MaxNLocator(most, steps=ROUND_STEPS, integer=is_counted))
        if measure.endswith("accuracy"):
            axis.set_major_formatter(lambda value, _: f"{short(100 * value)}%")
        else:
            axis.set_major_formatter(lambda value, _: short(value))


def _span_of(values: Array, measure: str) -> Range:
    bottom, top = values.min(initial=0), values.max(initial=0)
    if measure == "mistakes":
        top = max(top, 2)
    elif measure.endswith(("accuracy", "R²")):
        top = max(top, 1)
    return -round_up(-bottom) if bottom else 0, round_up(top or 1)


def _decades_around(values: Array, starts: Array) -> Range:
    """Of too many, those with the curves' starts are kept, so a diverged run hides no other."""
    powers, firsts = _powers_of(values), _powers_of(starts)
    top = min(math.ceil(powers.max()), math.floor(firsts.min()) + _MOST_DECADES - 2)
    bottom = min(max(math.floor(powers.min()), top - _MOST_DECADES), top - 1)
    return 10.0**bottom, 10.0**top


def _powers_of(values: Array) -> Array:
    return np.log10(values[values > 0]) if (values > 0).any() else np.zeros(1)
