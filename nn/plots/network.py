"""The network itself: a heat map for each neuron, a line for each weight, a dot for each bias."""

from collections.abc import Collection, Sequence
from typing import Any, Self

import numpy as np
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba_array
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform

from nn.activations import sigmoid
from nn.arrays import Array
from nn.data import Problem
from nn.data.text import excerpts
from nn.network import Network
from nn.plots.arrays import Data, Plotted, prepared
from nn.plots.base import BlankPlot, Sheet
from nn.plots.grid import plane_of
from nn.plots.heat import Neuron, neuron_heat
from nn.plots.images import template, upright
from nn.plots.layout import Layout, Wire, lay_out
from nn.plots.theme import ramp
from nn.plots.tiles import Tile, Tiles

CHARACTER_WIDTH = 7
_LONGEST_NAME = 24
_DECADES = 4  # from the largest gradient to those that are drawn faintest
_TERSE = 4  # a class as short as 1, yes or True says little without its column's name


def input_labels(problem: Problem) -> tuple[str, ...]:
    side = problem.dataset.image_side
    return (f"{side}×{side}",) if side else problem.input_names


def output_labels(problem: Problem, network: Network) -> tuple[str, ...]:
    if len(problem.dataset.classes) != 2 or network.sizes[-1] == 2:
        return problem.dataset.classes or problem.output_names
    second = excerpts(problem.dataset.classes, _LONGEST_NAME - len("chance of "))[1]
    if problem.dataset.target_name != "y" and len(second) <= _TERSE:
        second = f"{problem.dataset.target_name} = {second}"
    is_chance = network.layers[-1].activation is sigmoid
    return (f"chance of {second}" if is_chance else f"high for {second}",)


class NetworkPlot(BlankPlot):
    def __init__(self, sheet: Sheet | None = None) -> None:
        super().__init__(sheet)
        self._wires = self.moving(PathCollection([], facecolors="none", zorder=1))
        self._tiles = self.moving(Tiles(self.theme.muted))
        self._biases = self.moving(
            PathCollection(
                [Path.unit_circle()],
                sizes=[1],
                offsets=np.empty((0, 2)),
                zorder=3,
                offset_transform=self.axes.transData,
                edgecolors=self.theme.muted,
                linewidths=0.8,
            )
        )
        self._biases.set_transform(IdentityTransform())
        self._signs = to_rgba_array([self.theme.negative, self.theme.positive])
        self.layout: Layout | None = None

    def show(
        self,
        problem: Data,
        network: Plotted,
        axes: tuple[int, int] = (0, 1),
        *,
        chosen: Neuron | None = None,
        lit: Collection[Wire] = (),
        image: Array | None = None,
        gradients: Sequence[Array] = (),
    ) -> Self:
        """`chosen` is shown even in a layer too wide to draw whole. If some wires are `lit`,
        the others fade. Given the `gradients` of each layer's weights, the wires show those.

        For pictures, one `image` stands for all the inputs, and a tile is a neuron's `template`.
        """
        problem, network = prepared(problem, network)
        pictures, theme = bool(problem.dataset.image_side), self.theme
        names = input_labels(problem), output_labels(problem, network)
        labels = self._room(names[0]), self._room(names[1])
        encoder = problem.preparation.encoder
        sources = [] if pictures or encoder.computes else encoder.sources
        plotted = tuple(index for index, feature in enumerate(sources) if feature in axes)
        sizes = (1, *network.sizes[1:]) if pictures else network.sizes
        layout = lay_out(sizes, *self.size, labels, chosen, plotted=plotted)
        if layout is not self.layout:
            self.layout = layout
            self._wires.set_paths(layout.paths)
        self._draw_wires(layout, network, gradients, lit, pictures)
        self._draw_biases(layout, network)
        self._tiles.tiles = []
        for (column, unit), (x, y) in layout.neurons.items():
            ends = theme.negative, theme.positive
            if pictures and column:
                heat = template(network, column, unit)
            elif pictures:
                heat = upright(problem.train.inputs[0] if image is None else image)
                ends = theme.ink, theme.ink
            else:
                field = plane_of(problem, axes).field(network)
                heat = 0.74 * neuron_heat(problem, network, field, (column, unit))
                if column == len(network.layers) and network.sizes[-1] > 1:
                    ends = theme.neutral, theme.colour(unit)
            self._tiles.tiles.append(Tile(x, y, layout.tile, heat, ramp(theme, *ends)))
        if self.sheet.titled:
            self._write_names(layout, *(excerpts(each, _LONGEST_NAME) for each in names))
        return self

    def _room(self, names: tuple[str, ...]) -> int:
        wanted = 16 + CHARACTER_WIDTH * max(map(len, names))
        return int(np.clip(wanted, 30, self.sheet.width * (0.3 if self.sheet.titled else 0.22)))

    def _draw_wires(
        self,
        layout: Layout,
        network: Network,
        gradients: Sequence[Array],
        lit: Collection[Wire],
        pictures: bool,
    ) -> None:
        shown, matrices = layout.shown, gradients or [layer.weights for layer in network.layers]
        values = np.concatenate(
            [
                matrix[shown[index + 1]][:, shown[index]].ravel()
                for index, matrix in enumerate(matrices)
            ]
        )
        if pictures:  # each of these lines stands for a whole picture of weights
            values[: len(shown[1])] = np.abs(gradients[0][shown[1]]).max(axis=1) if gradients else 0
        if gradients:
            largest = max(float(np.abs(each).max()) for each in gradients) or 1
            decades = np.log10(np.maximum(np.abs(values) / largest, 10.0**-_DECADES))
            strength = (1 + decades / _DECADES) ** 2
            colours = to_rgba_array([self.theme.accent]).repeat(len(values), axis=0)
            colours[:, 3] = 0.12 + 0.85 * strength
        else:
            strength, colours = self._encode(values, network)
            colours[:, 3] = 0.3 + 0.6 * strength
            colours[values == 0] = to_rgba_array(self.theme.muted, 0.45)
        widths = 0.7 + strength * min(4.5, layout.tile / 9)
        if lit:
            is_lit = np.array([wire in lit for wire in layout.wires])
            colours[:, 3] = np.where(is_lit, 1, colours[:, 3] * 0.3)
            widths += 0.6 * is_lit
        self._wires.set_linewidth(widths)
        self._wires.set_edgecolor(colours)  # type: ignore[arg-type]

    def _draw_biases(self, layout: Layout, network: Network) -> None:
        places, values = [], []
        for (column, unit), (x, y) in layout.neurons.items():
            if column and (bias := network.layers[column - 1].bias) is not None:
                places.append((x - layout.tile / 2, y + layout.tile / 2))
                values.append(bias[unit])
        strength, colours = self._encode(np.array(values), network)
        colours[np.array(values) == 0] = to_rgba_array(self.theme.paper)
        self._biases.set_offsets(np.reshape(places, (-1, 2)))
        self._biases.set_sizes((2.6 + strength * min(4, layout.tile / 9)) ** 2)
        self._biases.set_facecolor(colours)  # type: ignore[arg-type]

    def _encode(self, values: Array, network: Network) -> tuple[Array, Array]:
        """Size from 0 to 1, levelling off so that one huge weight hides no others; and colour."""
        half = 1.5
        if network.layers[-1].activation.slope is None:  # only their proportions matter
            half = float(np.abs(network.parameters).max()) / 2 or 1
        return np.abs(values) / (np.abs(values) + half), self._signs[(values > 0).astype(np.intp)]

    def _write_names(self, layout: Layout, inputs: list[str], outputs: list[str]) -> None:
        for text in list(self.axes.texts):
            text.remove()
        style: dict[str, Any] = {"color": self.theme.ink, "size": 11, "parse_math": False}
        gap, last = layout.tile / 2 + 6, len(layout.columns) - 1
        for (column, unit), (x, y) in layout.neurons.items():
            if column == 0:
                self.axes.text(x - gap, y, inputs[unit], ha="right", va="center", **style)
            elif column == last:
                self.axes.text(x + gap, y, outputs[unit], va="center", **style)
        for column, (count, y) in layout.more.items():
            self.axes.text(layout.columns[column], y, f"+{count}", ha="center", **style)
        self.invalidate()
