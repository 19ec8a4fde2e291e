"""The loss as a contour map, and the paths that runs took over it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from contourpy import contour_generator
from matplotlib.collections import PathCollection
from matplotlib.path import Path

from nn.arrays import Array
from nn.plots.base import Plot, Sheet

_BANDS = 13


class Route(NamedTuple):
    places: Array  # (points, 2), from the start to the end
    colour: str | None = None


class LandscapePlot(Plot):
    def __init__(self, sheet: Sheet | None = None) -> None:
        super().__init__(sheet)
        self._bands = self.moving(PathCollection([], linewidths=0.5, zorder=0))
        self._bands.set_edgecolor(tuple(self.theme.tint(self.theme.muted, 0.78)))
        self._shaded: Array | None = None

    def show(
        self,
        xs: Array,
        ys: Array,
        losses: Array,
        routes: Sequence[Route] = (),
        titles: tuple[str, str] = ("", ""),
    ) -> Self:
        """`losses` has a row for each of `ys`. A route starts at a ring and ends at a dot."""
        if losses is not self._shaded:
            self._shade(xs, ys, losses)
        self.limit((float(xs[0]), float(xs[-1])), (float(ys[0]), float(ys[-1])))
        paths = self.lines("paths", len(routes), linewidth=1.4, marker="o", markersize=2.2)
        starts = self.lines("starts", len(routes), marker="o", ms=8, mew=1.8, zorder=3)
        ends = self.lines("ends", len(routes), marker="o", ms=9.5, mew=1.2, zorder=4)
        for route, path, start, end in zip(routes, paths, starts, ends, strict=True):
            colour, paper = route.colour or self.theme.accent, self.theme.paper
            path.set(data=route.places.T, color=colour)
            start.set(data=route.places[:1].T, mec=colour, mfc=paper)
            end.set(data=route.places[-1:].T, mec=paper, mfc=colour)
        self.entitle(*titles)
        return self

    def _shade(self, xs: Array, ys: Array, losses: Array) -> None:
        # The levels crowd towards the bottom, where runs end.
        heights = np.log(losses - losses.min() + 0.02 * np.median(losses - losses.min()) + 1e-300)
        contours = contour_generator(xs, ys, heights, fill_type="ChunkCombinedCode")
        levels = np.linspace(heights.min() - 1e-6, heights.max() + 1e-6, _BANDS + 1)
        paths, shades = [], []
        for index, (low, high) in enumerate(pairwise(levels)):
            (points,), (codes,) = contours.filled(low, high)  # type: ignore[misc]
            if points is not None:
                paths.append(Path(points, codes))
                shades.append(tuple(self.theme.tint(self.theme.muted, 0.66 * index / _BANDS)))
        self._bands.set_paths(paths)
        self._bands.set_facecolor(shades)
        self._shaded = losses
