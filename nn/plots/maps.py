"""Points over shaded regions: what the plots of the input space and of a hidden space share."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.artist import Artist
from matplotlib.collections import PathCollection
from matplotlib.path import Path

from nn.activations import Activation, sigmoid, softmax
from nn.arrays import Array, Indexes
from nn.data import Problem
from nn.data.text import brief_on_scale
from nn.metrics import margins
from nn.network import Pass
from nn.plots.base import Plot, Sheet
from nn.plots.theme import Theme, marker

_FAR = 1e300
# A lead in log-odds (about 50, 70, 85 and 95% sure), and how deep its shade is.
_CONFIDENCE = {0.0: 0.08, 0.85: 0.16, 1.75: 0.24, 3.0: 0.32}
_HEAT_STEPS = 15
_MOST_POINTS = 3000


def target_span(problem: Problem) -> tuple[float, float]:
    """The targets that the two ends of the heat map stand for."""
    known = problem.dataset.targets
    known = known if len(known) else problem.in_units(np.array([-2.0, 2.0]))
    low, high = float(known.min()), float(known.max())
    return (low, high) if high > low else (low - 1, high + 1)


def target_ends(problem: Problem) -> tuple[str, str]:
    """As a legend writes them."""
    low, high = target_span(problem)
    return brief_on_scale(low, high - low), brief_on_scale(high, high - low)


def target_heat(problem: Problem, values: Array) -> Array:
    """Targets or predictions, in the data's units, from −1 to 1."""
    low, high = target_span(problem)
    return (2 * values - low - high) / (high - low)


def stride(problem: Problem) -> int:
    """Of a large table, only every so many rows are drawn."""
    return 1 + len(problem.dataset) // _MOST_POINTS


def present_classes(problem: Problem) -> dict[int, str]:
    """By their numbers. A class whose points have all been erased is left out."""
    data = problem.dataset
    if not (data.classes and len(data)):  # a model without its rows still has its regions
        return dict(enumerate(data.classes))
    present = problem.kept("classes", None, lambda: np.unique(data.targets).astype(int).tolist())
    return {index: data.classes[index] for index in present}


def point_groups(problem: Problem, theme: Theme) -> tuple[Indexes, list[tuple[Any, str]]]:
    """Each row's group, and each group's colour and marker."""
    data = problem.dataset
    if data.classes:
        styles = [(theme.colour(index), marker(index)) for index in range(len(data.classes))]
        return data.targets.astype(np.intp), styles
    if len(data.names) == 1:
        return np.zeros(len(data), np.intp), [(theme.positive, "o")]
    groups = np.rint((target_heat(problem, data.targets) + 1) * 5).astype(np.intp)
    return groups, [(theme.signed(value), "o") for value in np.linspace(-1, 1, 11)]


class MapPlot(Plot):
    def __init__(self, sheet: Sheet | None = None) -> None:
        super().__init__(sheet)
        # Smoothed edges would leave seams between bands; the boundary line hides the steps.
        self._bands = self.moving(PathCollection([], linewidths=0, antialiaseds=False, zorder=0))
        self._edges = self.moving(PathCollection([], facecolors="none", zorder=1))
        self._edges.set(edgecolor=self.theme.ink, linewidth=1.1, alpha=0.7)
        self._dashes = self.moving(PathCollection([], facecolors="none", zorder=2))
        self._dashes.set(edgecolor=self.theme.accent, linewidth=2, linestyle="--")
        self._styled: object = None
        self._members: list[Indexes] = []
        self._drawn: list[Indexes] = []  # those of the members that are on the plot
        self._points: Array = np.empty((0, 2))

    def shade_classes(
        self, xs: Array, ys: Array, activation: Activation, last: Pass, hard: bool, threshold: float
    ) -> None:
        levels = {0.0: 0.26} if hard or activation.slope is None else _CONFIDENCE
        leads = margins(activation, last, threshold) * (
            1 if activation in (sigmoid, softmax) else 7
        )
        leads[:, 0] += 1e-12  # a tie goes to the first class
        contours = [_contours(xs, ys, lead) for lead in leads.T]
        self._fill(
            (contour.filled(low, high), self.theme.tint(self.theme.colour(index), levels[low]))
            for index, contour in enumerate(contours)
            for low, high in pairwise([*levels, _FAR])
        )
        self._edges.set_paths(list(_boundaries(contours)))

    def shade_heat(self, xs: Array, ys: Array, values: Array) -> None:
        """`values` run from −1 to 1."""
        contour, cuts = _contours(xs, ys, values), np.linspace(-1, 1, _HEAT_STEPS + 1)
        middles = (cuts[1:] + cuts[:-1]) / 2
        self._fill(
            (contour.filled(low, high), self.theme.signed(0.62 * middle))
            for (low, high), middle in zip(
                pairwise([-_FAR, *cuts[1:-1], _FAR]), middles, strict=True
            )
        )
        self._edges.set_paths([])

    def shade_nothing(self) -> None:
        self._fill([])
        self._edges.set_paths([])

    def dash(self, xs: Array, ys: Array, leads: Iterable[Array]) -> None:
        """Another model's boundary, to compare with."""
        self._dashes.set_paths(list(_boundaries([_contours(xs, ys, lead) for lead in leads])))

    def _fill(self, bands: Iterable[tuple[Any, Array]]) -> None:
        found = [
            (Path(at[0], codes[0]), colour) for (at, codes), colour in bands if at[0] is not None
        ]
        self._bands.set_paths([path for path, _ in found])
        self._bands.set_facecolor([tuple(colour) for _, colour in found])

    def scatter(self, problem: Problem, points: Array, test: bool) -> dict[str, Artist]:
        """One point a `stride`; training rows filled, test rows hollow. Returns a legend."""
        if problem.preparation is not self._styled:
            self._style_points(problem)
        count = len(self._members) // 2
        lines = self.lines("points", 2 * count if test else count)
        self._points, self._drawn = points, self._members[: len(lines)]
        for line, rows in zip(lines, self._drawn, strict=True):
            line.set_data(points[rows].T)
        if problem.regression and count > 1:
            low, high = target_ends(problem)
            return {f"{problem.dataset.target_name}: {low}": lines[0], high: lines[count - 1]}
        legend: dict[str, Artist] = {}
        for index, label in present_classes(problem).items():
            is_first_of_named = not legend and problem.dataset.target_name != "y"
            title = f"{problem.dataset.target_name}: {label}" if is_first_of_named else label
            legend[title] = lines[index]
        if test and len(problem.train.rows) < len(problem.dataset):
            legend["hollow: held out"] = lines[count]
        return legend

    def row_at(self, problem: Problem, x: float, y: float) -> int | None:
        """The dataset's row whose point is at this place, in CSS pixels."""
        drawn = np.concatenate(self._drawn)
        found = self.nearest(self._points[drawn], x, y)
        return None if found is None else int(drawn[found]) * stride(problem)

    def _style_points(self, problem: Problem) -> None:
        groups, styles = point_groups(problem, self.theme)
        every = stride(problem)
        places = len({row.tobytes() for row in problem.features[::every]}) * every  # rows repeat
        room = np.clip(np.sqrt(self.box[2] * self.box[3]) / 320, 0.85, 1.4)
        size = float(room * np.clip(30 / max(places, 1) ** 0.27, 4, 12))
        paper, by_heat = self.theme.paper, problem.regression and len(styles) > 1
        lines = iter(self.lines("points", 2 * len(styles), linestyle="none"))
        self._styled, self._members = problem.preparation, []
        for some in (problem.train.rows, np.append(problem.test.rows, problem.validation.rows)):
            rows = some[some % every == 0]
            for group, (colour, shape) in enumerate(styles):
                self._members.append(rows[groups[rows] == group] // every)
                line, scale = next(lines), {"o": 1, "s": 0.9, "D": 0.85}.get(shape, 1.15)
                if some is problem.train.rows:
                    edge = self.theme.muted if by_heat else paper
                    line.set(mfc=colour, mec=edge, mew=0.5, ms=size * scale + 0.6, zorder=4)
                elif by_heat:
                    line.set(mfc=colour, mec=self.theme.ink, mew=0.9, ms=size - 0.5, zorder=3)
                else:
                    line.set(mfc=paper, mec=colour, mew=1.3, ms=size * scale - 0.8, zorder=3)
                line.set_marker(shape)


def _contours(xs: Array, ys: Array, values: Array) -> Any:  # noqa: ANN401
    kind = "ChunkCombinedCode"
    return contour_generator(xs, ys, values.reshape(len(ys), -1), line_type=kind, fill_type=kind)


def _boundaries(contours: list[Any]) -> Iterator[Path]:
    for contour in contours[1:] if len(contours) == 2 else contours:
        (points,), (codes,) = contour.lines(0.0)
        if points is not None:
            yield Path(points, codes)
