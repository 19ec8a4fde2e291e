"""Rows and weights that are pictures, and the pad that digits are drawn on."""

import math
from collections.abc import Sequence
from typing import Self

import numpy as np
from matplotlib.text import Text

from nn.arrays import Array, Indexes, classes_of
from nn.data import Problem
from nn.data.handwriting import Stroke
from nn.network import Network
from nn.plots.base import BlankPlot, Sheet
from nn.plots.theme import ramp
from nn.plots.tiles import Tile, Tiles

_CAPTION, _GAP = 15, 5
MOST_MISREAD = 18

_MOST_NEURONS = 64


def upright(pixels: Array) -> Array:
    """A flat image as a tile wants it: square, bottom row first, and within ±1."""
    side = math.isqrt(pixels.size)
    return pixels.reshape(side, side)[::-1] / (float(np.abs(pixels).max()) or 1)


def template(network: Network, column: int, unit: int) -> Array:
    """The picture that a neuron responds to: in the first layer, simply its weights.

    Further on, it is the first layer's pictures mixed by the weights in between.
    """
    mix = network.layers[column - 1].weights[unit]
    for layer in reversed(network.layers[: column - 1]):
        mix = mix @ layer.weights
    return upright(mix)


def worst_misread(problem: Problem, outputs: Array) -> Indexes:
    """Among the `judged` rows, which `outputs` are for. The surest come first."""
    wrong = np.flatnonzero(classes_of(outputs) != problem.dataset.targets[problem.judged.rows])
    return wrong[np.argsort(-outputs[wrong].max(axis=1), kind="stable")[:MOST_MISREAD]]


class Gallery(BlankPlot):
    def __init__(self, sheet: Sheet | None = None) -> None:
        super().__init__(sheet)
        self._tiles = self.moving(Tiles(self.theme.line))
        self._captions: list[Text] = []

    def show(self, images: Sequence[Array], captions: Sequence[str] = (), slots: int = 0) -> Self:
        """`upright` images: ink if they have captions, and otherwise signed weights."""
        theme, (width, height), count = self.theme, self.size, max(len(images), slots, 1)
        below = _CAPTION * any(captions)
        side, across = max(
            (min(width / n - _GAP, height / math.ceil(count / n) - _GAP - below), n)
            for n in range(1, count + 1)
        )
        left = (width - across * (side + _GAP) + _GAP) / 2
        colours = ramp(theme, theme.negative, theme.ink if captions else theme.positive)
        self._tiles.tiles = [
            Tile(
                left + index % across * (side + _GAP) + side / 2,
                1 + index // across * (side + _GAP + below) + side / 2,
                max(side, 2),
                image,
                colours,
            )
            for index, image in enumerate(images)
        ]
        while len(self._captions) < len(captions):
            text = Text(size=10.5, ha="center", va="baseline", color=theme.ink, parse_math=False)
            self._captions.append(self.moving(text))
        for index, text in enumerate(self._captions):
            text.set_visible(index < len(captions))
            if index < len(captions):
                tile = self._tiles.tiles[index]
                text.set_text(captions[index])
                text.set_position((tile.x, tile.y + side / 2 + _CAPTION - 3))
        return self

    def pixel_at(self, x: float, y: float) -> tuple[int, int] | None:
        """Which image is at this place, and which of its pixels, counted from the top left."""
        for index, tile in enumerate(self._tiles.tiles):
            across, down = (x - tile.x) / tile.side + 0.5, (y - tile.y) / tile.side + 0.5
            if 0 <= across < 1 and 0 <= down < 1:
                side = len(tile.values)
                return index, int(down * side) * side + int(across * side)
        return None

    def show_weights(self, network: Network) -> Self:
        return self.show([upright(row) for row in network.layers[0].weights[:_MOST_NEURONS]])

    def show_misread(self, problem: Problem, outputs: Array) -> Self:
        """`outputs` are for the `judged` rows. A caption is the label, then the answer."""
        data, rows, answers = problem.dataset, problem.judged.rows, classes_of(outputs)
        wrong = worst_misread(problem, outputs)
        names = [(int(data.targets[rows[index]]), answers[index]) for index in wrong]
        images = [upright(data.features[rows[index]].astype(float)) for index in wrong]
        return self.show(
            images, [f"{data.classes[a]}→{data.classes[b]}" for a, b in names], MOST_MISREAD
        )


class PadPlot(BlankPlot):
    def show(self, strokes: Sequence[Stroke]) -> Self:
        """Points run from 0 to 1, from the top left."""
        self.limit((0, 1), (1, 0))
        self.figure.set_facecolor(self.theme.neutral)
        pen = self.sheet.width / 16
        style = {"color": self.theme.ink, "lw": pen, "solid_capstyle": "round", "ms": pen, "mew": 0}
        lines = self.lines("strokes", len(strokes), marker="o", markevery=[0], **style)
        for line, stroke in zip(lines, strokes, strict=True):
            line.set_data(np.transpose(stroke))
        return self
