"""What each of many runs has learned, side by side in miniature."""

from collections.abc import Sequence
from functools import cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from nn.arrays import classes_of
from nn.data import Problem
from nn.network import Network
from nn.plots.base import BlankPlot, Sheet
from nn.plots.grid import plane_of
from nn.plots.maps import target_heat
from nn.plots.theme import Theme, packed, ramp
from nn.plots.tiles import Tile, Tiles

_SIDE, _GAP = 28, 3


def miniature(problem: Problem, network: Network, axes: tuple[int, int]) -> str:
    """Its answers over the plane: a byte for each place, in hexadecimal so as to be saved."""
    plane = plane_of(problem, axes)
    x, y = np.meshgrid(np.linspace(*plane.x, _SIDE), np.linspace(*plane.y, _SIDE))
    outputs = network.forward(plane.inputs_at(x, y))[-1].outputs
    if not problem.regression:
        return classes_of(outputs).astype(np.uint8).tobytes().hex()
    predicted = problem.in_units(outputs)[:, 0]
    heat = 0.7 * (y.ravel() < predicted) if plane.flat else target_heat(problem, predicted)
    return (127 + 100 * np.clip(heat, -1, 1)).astype(np.uint8).tobytes().hex()


class BoundariesPlot(BlankPlot):
    def __init__(self, sheet: Sheet | None = None) -> None:
        super().__init__(sheet)
        self._tiles = self.moving(Tiles(self.theme.line))
        self._places: list[tuple[int, int]] = []

    def show(
        self, rows: Sequence[Sequence[str]], keys: Sequence[str], columns: int, is_regression: bool
    ) -> Self:
        """Of miniatures. Each row begins with its key, the colour of its curve."""
        theme, (width, height), left = self.theme, self.size, 8
        pitch = min((width - left) / columns, height / len(rows))
        colours = ramp(theme, theme.negative, theme.positive) if is_regression else _tints(theme)
        self._tiles.tiles, self._places = [], []
        for down, row in enumerate(rows):
            for across, text in enumerate(row):
                shades = np.frombuffer(bytes.fromhex(text), np.uint8).reshape(_SIDE, _SIDE)
                x, y = left + pitch * (across + 0.5), pitch * (down + 0.5)
                self._tiles.tiles.append(Tile(x, y, pitch - _GAP, shades / 127 - 1, colours))
                self._places.append((down, across))
        for down, line in enumerate(self.lines("keys", len(keys), linewidth=4)):
            ends = pitch * down + _GAP, pitch * (down + 1) - _GAP
            line.set(data=((3, 3), ends), color=keys[down], solid_capstyle="butt")
        return self

    def run_at(self, x: float, y: float) -> tuple[int, int] | None:
        """Its row, and its place there."""
        for place, tile in zip(self._places, self._tiles.tiles, strict=True):
            if max(abs(x - tile.x), abs(y - tile.y)) <= (tile.side + _GAP) / 2:
                return place
        return None


@cache
def _tints(theme: Theme) -> NDArray[np.uint32]:
    """A packed colour for each class number."""
    tints = [[*theme.tint(theme.colour(index), 0.55), 1] for index in range(255)]
    return packed(np.array(tints))
