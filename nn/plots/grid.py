"""The plane that plots look at, and a network's forward pass over it."""

import numpy as np

from nn.arrays import Array
from nn.data import Problem
from nn.data.encoding import Feature
from nn.data.text import excerpts, first_few
from nn.network import Network, Pass
from nn.plots.base import Range

# Multiplications a frame: wide networks get a coarser grid, so that their plots stay live.
_BUDGET = 4e6
_SIDE = 64  # of the grid, where the budget allows
_FINE_SIDE = 96  # and of the one that takes a coarser one's place at rest


class Plane:
    """Two features, with any others held at their typical value.

    With a single feature, the second axis is the target.
    """

    def __init__(self, problem: Problem, axes: tuple[int, int]) -> None:
        data, self._preparation = problem.dataset, problem.preparation
        self.flat = len(data.names) == 1
        self.axes = (0,) if self.flat else axes
        self.is_slice = len(data.names) > 2
        self._features = [problem.preparation.features[axis] for axis in self.axes]
        columns = [
            _placed(problem.features[:, axis].astype(float), feature, axis)
            for axis, feature in zip(self.axes, self._features, strict=True)
        ]
        ranges = [
            self._range(c, f, data.bounds) for c, f in zip(columns, self._features, strict=True)
        ]
        titles = [_title(feature.name, feature.categories) for feature in self._features]
        if self.flat:
            scaler, count = self._preparation.target_scaler, len(data.classes)
            columns.append(data.targets)
            typical = scaler.centre[0] + scaler.spread[0] * np.array([-2.5, 2.5])
            ranges.append(
                (-0.5, count - 0.5) if count else _padded(data.targets if len(data) else typical)
            )
            titles.append(_title(data.target_name, data.classes))
        self.points: Array = np.column_stack(columns)
        self.x, self.y = ranges
        self.titles = tuple(titles)
        self._grids: dict[int, tuple[Array, Array, Array]] = {}
        self._last: tuple[Network, Field] | None = None
        self._fine: tuple[Network, list[Pass]] | None = None  # the blocks that are done

    def _range(self, values: Array, feature: Feature, bounds: Range | None) -> Range:
        if feature.categories:
            return -0.5, len(feature.categories) - 0.5
        if bounds is not None:
            pad = 0.02 * (bounds[1] - bounds[0])  # noise can throw points past the bounds
            low, high = values.min(initial=np.inf) - pad, values.max(initial=-np.inf) + pad
            return float(min(bounds[0], low)), float(max(bounds[1], high))
        if not len(values):  # a model without its rows still knows their spread
            names, spreads = self._preparation.encoder.names, self._preparation.input_scaler.spread
            spread = spreads[names.index(feature.name)] if feature.name in names else 2
            values = feature.typical + spread * np.array([-2.5, 2.5])
        return _padded(values)

    def inputs_at(self, x: Array, y: Array) -> Array:
        """A network's inputs for points of the plane."""
        rows = np.tile(self._preparation.encoder.typical, (x.size, 1))
        for axis, feature, values in zip(self.axes, self._features, (x, y), strict=False):
            count = len(feature.categories)
            rows[:, axis] = values.ravel().round().clip(0, count - 1) if count else values.ravel()
        inputs = self._preparation.inputs_for(rows)
        # Where the user's features have no value, their scaled centre stands in.
        return np.nan_to_num(inputs) if self._preparation.encoder.derived else inputs

    def field(self, network: Network) -> "Field":
        """The last one is remembered, because several plots ask for it in each frame."""
        if self._last is None or self._last[0] is not network:
            side = _live_side(network)
            if side not in self._grids:
                xs, ys = self._lines(side)
                self._grids[side] = xs, ys, self.inputs_at(*np.meshgrid(xs, ys))
            xs, ys, inputs = self._grids[side]
            self._last = network, Field(xs, ys, network.forward(inputs))
        return self._last[1]

    def fine_field(self, network: Network) -> "Field":
        """Smooth for any network, however long that takes. It has only the last layer's pass."""
        if _live_side(network) == _SIDE:
            return self.field(network)
        while not self.is_refined(network):
            self.refine(network)
        assert self._fine is not None
        return Field(
            *self._lines(_FINE_SIDE), [Pass(*map(np.vstack, zip(*self._fine[1], strict=True)))]
        )

    def is_refined(self, network: Network) -> bool:
        """Whether `fine_field` would be quick."""
        xs, ys = self._lines(_FINE_SIDE)
        return _live_side(network) == _SIDE or self._refined(network) == len(xs) * len(ys)

    def refine(self, network: Network) -> None:
        """Work out one more block of the fine field, at about the cost of a frame."""
        if self._fine is None or self._fine[0] is not network:
            self._fine = network, []
        start, rows = self._refined(network), max(int(_BUDGET / len(network.parameters)), 32)
        x, y = (
            each.ravel()[start : start + rows] for each in np.meshgrid(*self._lines(_FINE_SIDE))
        )
        last = network.forward(self.inputs_at(x, y))[-1]
        self._fine[1].append(last._replace(inputs=last.inputs[:, :0].copy()))  # they are large

    def _refined(self, network: Network) -> int:
        """How many points of the fine grid are done."""
        blocks = self._fine[1] if self._fine and self._fine[0] is network else []
        return sum(len(block.outputs) for block in blocks)

    def _lines(self, side: int) -> tuple[Array, Array]:
        across, up = (3 * side, 2) if self.flat else (side, side)
        return np.linspace(*self.x, across), np.linspace(*self.y, up)


class Field:
    """What every layer computes at each point of a grid. Row 0 is the bottom."""

    def __init__(self, xs: Array, ys: Array, passes: list[Pass]) -> None:
        self.xs, self.ys, self.passes = xs, ys, passes

    def neuron(self, column: int, unit: int) -> Array:
        """Column 0 is the inputs, and column n the outputs of layer n."""
        values = self.passes[column - 1].outputs if column else self.passes[0].inputs
        return values[:, unit].reshape(len(self.ys), len(self.xs))


def plane_of(problem: Problem, axes: tuple[int, int]) -> Plane:
    return problem.kept("plane", axes, lambda: Plane(problem, axes))


def _live_side(network: Network) -> int:
    return int(np.clip(np.sqrt(_BUDGET / len(network.parameters)), 20, _SIDE)) // 4 * 4


def _placed(values: Array, feature: Feature, seed: int) -> Array:
    """Gaps go where they are filled in, and a category's points are spread so as to be seen."""
    values = np.where(np.isnan(values), feature.typical, values)
    if feature.categories:
        values += np.random.default_rng(seed).uniform(-0.3, 0.3, len(values))
    return values


def _title(name: str, labels: tuple[str, ...]) -> str:
    named = enumerate(excerpts(labels, 16))
    key = first_few([f"{index} = {label or 'missing'}" for index, label in named], 6)
    return f"{name} ({key})" if labels else name


def _padded(values: Array) -> Range:
    low, high = float(values.min()), float(values.max())
    pad = max(0.07 * (high - low), 1e-9 * abs(high)) if high - low > 1e-100 else max(abs(high), 1)
    return low - pad, high + pad
