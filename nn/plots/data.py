"""What a network has learned, over the data, in the data's own units."""

from typing import Self

import numpy as np
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch

from nn.arrays import Array, classes_of
from nn.data import Problem
from nn.metrics import margins
from nn.network import Network
from nn.plots.arrays import Data, Plotted, prepared
from nn.plots.base import Sheet
from nn.plots.grid import Field, Plane, plane_of
from nn.plots.heat import Neuron, neuron_heat
from nn.plots.maps import MapPlot, stride, target_heat

_MOST_CONTRIBUTIONS = 16
_ARROW_LENGTH = 56


class DataPlot(MapPlot):
    """Decision regions, a regression's heat map, or its curve when there is a single feature."""

    def __init__(self, sheet: Sheet | None = None) -> None:
        super().__init__(sheet)
        self._arrow = self.moving(
            FancyArrowPatch(
                (0, 0),
                (0, 0),
                arrowstyle="-|>",
                mutation_scale=16,
                shrinkA=0,
                shrinkB=0,
                linewidth=2,
                color=self.theme.ink,
                zorder=6,
            )
        )

    def show(
        self,
        problem: Data,
        network: Plotted,
        axes: tuple[int, int] = (0, 1),
        *,
        test: bool = True,
        hard: bool = False,
        neuron: Neuron | None = None,
        rival: Network | None = None,
        ringed: int | None = None,
        crossed: bool = False,
        quick: bool = False,
        threshold: float = 0.5,
    ) -> Self:
        """`neuron` shows that neuron instead, `rival` is dashed, and row `ringed` is circled.

        In a slice a point can look wrong and be right, so those that are wrong can be `crossed`.
        A `quick` plot of a wide network is drawn on a coarser grid.
        """
        problem, network = prepared(problem, network)
        plane = plane_of(problem, axes)
        field = plane.field(network)
        self.limit(plane.x, plane.y)
        is_curve = problem.regression and plane.flat
        if is_curve:
            self.shade_heat(field.xs, field.ys, np.zeros(len(field.passes[0].inputs)))
        elif neuron:
            self.shade_heat(field.xs, field.ys, neuron_heat(problem, network, field, neuron))
        else:
            self._shade_answers(
                problem, network, field if quick else plane.fine_field(network), hard, threshold
            )
        self._draw_curves(problem, plane, network if is_curve else None, neuron, rival)
        leads: Array = np.empty((0, 0))
        if rival is not None and not problem.regression:
            last = rival.forward(field.passes[0].inputs)[-1]
            leads = margins(rival.layers[-1].activation, last).T
        self.dash(field.xs, field.ys, leads)
        self._arrow.set_visible(False)
        if has_arrow(problem, network):
            self._draw_arrow(plane, network, threshold)
        crosses = self._cross_out(
            problem, plane, network, test, threshold, wanted=plane.is_slice and crossed
        )
        ring = {"marker": "o", "ms": 19, "mfc": "none", "mec": self.theme.ink, "mew": 2}
        for line in self.lines("ring", int(ringed is not None), zorder=7, **ring):
            line.set_data(plane.points[ringed, :, None])
        note = "  (a slice: other features at typical values)" if plane.is_slice else ""
        legend = self.scatter(problem, plane.points[:: stride(problem)], test)
        legend |= dict(zip(["wrong"], crosses, strict=False))
        self.entitle(plane.titles[0] + note * self.sheet.titled, plane.titles[1], legend)
        return self

    def _shade_answers(
        self, problem: Problem, network: Network, field: Field, hard: bool, threshold: float
    ) -> None:
        last = field.passes[-1]
        if problem.regression:
            self.shade_heat(
                field.xs, field.ys, target_heat(problem, problem.in_units(last.outputs))
            )
        else:
            self.shade_classes(
                field.xs, field.ys, network.layers[-1].activation, last, hard, threshold
            )

    def _cross_out(
        self,
        problem: Problem,
        plane: Plane,
        network: Network,
        test: bool,
        threshold: float,
        wanted: bool,
    ) -> list[Line2D]:
        style = {"marker": "x", "ms": 6, "mew": 0.9, "mec": self.theme.ink, "linestyle": "none"}
        crosses = self.lines("crosses", int(wanted and not problem.regression), zorder=5, **style)
        for line in crosses:
            rows = np.arange(len(problem.dataset)) if test else problem.train.rows
            rows = rows[rows % stride(problem) == 0]
            outputs = network.forward(problem.inputs_for(problem.features[rows]))[-1].outputs
            line.set_data(
                plane.points[
                    rows[classes_of(outputs, threshold) != problem.dataset.targets[rows]]
                ].T
            )
        return crosses

    def _draw_curves(
        self,
        problem: Problem,
        plane: Plane,
        network: Network | None,
        neuron: Neuron | None,
        rival: Network | None,
    ) -> None:
        """The fitted curve, and the part of it that each neuron of the last hidden layer adds."""
        curves: list[tuple[Array, str, float, str]] = []
        xs, scaler, theme = np.empty(0), problem.preparation.target_scaler, self.theme
        if network is not None:
            field = plane.field(network)
            xs, last = field.xs, field.passes[-1]
            parts = last.inputs[: len(xs)] * network.layers[-1].weights
            parts = scaler.undo(parts - parts.mean(axis=0))
            if len(network.layers) > 1:
                largest = np.argsort(-np.ptp(parts, axis=0))[:_MOST_CONTRIBUTIONS]
                curves += [(parts[:, unit], theme.muted, 0.7, "-") for unit in largest]
            curves.append((scaler.undo(last.outputs[: len(xs), 0]), theme.ink, 2.4, "-"))
            if rival is not None:
                line = rival(field.passes[0].inputs[: len(xs)])[:, 0]
                curves.append((scaler.undo(line), theme.accent, 2, "--"))
            if neuron and neuron[0] == len(network.layers) - 1:
                curves.append((parts[:, neuron[1]], theme.negative, 2.6, "-"))
            elif neuron:
                heat = neuron_heat(problem, network, field, neuron)[0]
                curves.append((np.interp(heat, (-1.15, 1.15), plane.y), theme.negative, 2.6, "-"))
        lines = self.lines("curves", len(curves), zorder=5)
        for drawn, (ys, colour, width, style) in zip(lines, curves, strict=True):
            drawn.set_data(xs, ys)
            drawn.set_color(colour)
            drawn.set_linewidth(width)
            drawn.set_linestyle(style)

    def _draw_arrow(self, plane: Plane, network: Network, threshold: float) -> None:
        """A single unit's weights point across its line, to the side where it fires."""
        # Work in screen pixels, where a right angle looks like one.
        centre = np.array([sum(plane.x), sum(plane.y)]) / 2
        per_pixel = np.array([np.ptp(plane.x), np.ptp(plane.y)]) / self.box[2:]
        probes = centre + np.array([[0, 0], [1, 0], [0, 1]]) * per_pixel
        last = network.forward(plane.inputs_at(*probes.T))[-1]
        lead = margins(network.layers[0].activation, last, threshold)[:, 1]
        slope = lead[1:] - lead[0]
        if (steepness := float(np.hypot(*slope))) > 1e-100:
            foot = centre - lead[0] * slope / steepness**2 * per_pixel
            tip = foot + _ARROW_LENGTH * slope / steepness * per_pixel
            self._arrow.set_positions(tuple(foot), tuple(tip))
            self._arrow.set_visible(bool(np.abs((foot - centre) / per_pixel).max() < 1000))


def has_arrow(problem: Problem, network: Network) -> bool:
    """Whether the boundary is one straight line."""
    straight = set(problem.terms) <= {"x1", "x2"} and not problem.regression
    encoder = problem.preparation.encoder
    straight &= not (encoder.is_flag.any() or encoder.derived)
    return straight and network.sizes[1:] == (1,)
