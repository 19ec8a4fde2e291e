"""Where a network's neurons and weights go in its diagram, in CSS pixels from the top left."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np
from matplotlib.path import Path

from nn.arrays import Array
from nn.plots.heat import Neuron

Wire = tuple[int, int, int]  # the column and unit that a weight leads to, and its source unit

_MOST_SHOWN = 10
_LEAST_PITCH = 30
_HIT_DISTANCE = 9


@dataclass(frozen=True, eq=False)
class Layout:
    tile: float
    narrow: bool
    columns: tuple[float, ...]
    neurons: dict[Neuron, tuple[float, float]]  # centres
    more: dict[int, tuple[int, float]]  # column: how many are left out, and the y to say so at

    @cached_property
    def shown(self) -> list[list[int]]:
        return [[u for c, u in self.neurons if c == column] for column in range(len(self.columns))]

    @cached_property
    def wires(self) -> list[Wire]:
        return [
            (column, unit, source)
            for column, (sources, units) in enumerate(pairwise(self.shown), start=1)
            for unit in units
            for source in sources
        ]

    @cached_property
    def curves(self) -> Array:
        """(wires, 4, 2): each wire's cubic Bézier. Wires fan out along a tile's edge."""
        curves = []
        for column, unit, source in self.wires:
            (x0, y0), (x1, y1) = self.neurons[column - 1, source], self.neurons[column, unit]
            x0, x1 = x0 + self.tile / 2, x1 - self.tile / 2
            sources = self.shown[column - 1]
            y1 += 0.5 * self.tile * ((sources.index(source) + 0.5) / len(sources) - 0.5)
            curves.append([(x0, y0), ((x0 + x1) / 2, y0), ((x0 + x1) / 2, y1), (x1, y1)])
        return np.array(curves)

    @cached_property
    def paths(self) -> list[Path]:
        return [Path(curve, [Path.MOVETO] + [Path.CURVE4] * 3) for curve in self.curves]

    def neuron_at(self, x: float, y: float) -> Neuron | None:
        for neuron, (across, down) in self.neurons.items():
            if max(abs(x - across), abs(y - down)) <= self.tile / 2:
                return neuron
        return None

    def wire_at(self, x: float, y: float) -> Wire | None:
        if self.neuron_at(x, y):
            return None
        t = np.linspace(0, 1, 40)[:, None]
        blend = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
        distances = np.linalg.norm(blend @ self.curves - (x, y), axis=2).min(axis=1)
        return self.wires[distances.argmin()] if distances.min() < _HIT_DISTANCE else None


@lru_cache(maxsize=4)
def lay_out(
    sizes: tuple[int, ...],
    width: float,
    height: float,
    labels: Neuron,
    chosen: Neuron | None,
    headed: bool = True,
    plotted: tuple[int, ...] = (),
) -> Layout:
    """`labels` is the room for names at the left and right. `chosen` is never left out, nor
    are the `plotted` inputs.
    """
    across = width - sum(labels)
    narrow = across / len(sizes) < 58
    top = 0  # room for the page's headings and buttons
    if headed:
        top = 24 if len(sizes) == 2 else 84 if narrow else 52
    room = height - top - 6
    most = int(np.clip(room // _LEAST_PITCH, 3, _MOST_SHOWN))
    slots = [size if size <= most else min(most, 8) for size in sizes]
    pitch = min(room / max(slots), 104)
    tile = float(np.floor(min(pitch * 0.8, 0.56 * across / len(sizes), 64)))
    first, last = labels[0] + tile / 2, width - labels[1] - tile / 2
    columns = tuple(np.round(np.linspace(first, last, len(sizes))).tolist())
    neurons: dict[Neuron, tuple[float, float]] = {}
    more = {}
    for column, (size, count) in enumerate(zip(sizes, slots, strict=True)):
        ys = np.round(top + room / 2 + pitch * (np.arange(count) - (count - 1) / 2)).tolist()
        wanted = [chosen[1]] if chosen and chosen[0] == column else [] if column else plotted
        units = sorted(list(dict.fromkeys([*wanted, *range(count)]))[: count - (size > count)])
        neurons |= {(column, u): (columns[column], y) for u, y in zip(units, ys, strict=False)}
        if size > count:
            more[column] = (size - len(units), ys[-1])
    return Layout(tile, narrow, columns, neurons, more)
