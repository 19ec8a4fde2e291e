"""The plane that plots look at, and a network's forward pass over it."""

from functools import lru_cache

import numpy as np

from nn.arrays import Array
from nn.data import Problem
from nn.network import Network, Pass
from nn.plots.base import Range

# Multiplications a frame: wide networks get a coarser grid, so that their plots stay live.
_BUDGET = 1.5e7


class Plane:
    """Two features, with any others held at their training mean.

    With a single feature, the second axis is the target.
    """

    def __init__(self, problem: Problem, axes: tuple[int, int]) -> None:
        data = problem.dataset
        self.problem = problem
        self.flat = len(data.names) == 1
        self.axes = (0,) if self.flat else axes
        known = data.features[:, list(self.axes)]
        self.points: Array = np.column_stack([known, data.targets]) if self.flat else known
        self.x = _range(self.points[:, 0], data.bounds)
        self.y = _range(self.points[:, 1], None if self.flat else data.bounds)
        self.titles = (*(data.names[axis] for axis in self.axes), data.target_name)[:2]
        self.is_slice = len(data.names) > 2
        self._rest = data.features[problem.train.rows].mean(axis=0) if self.is_slice else 0.0
        self._grids: dict[int, tuple[Array, Array, Array]] = {}
        self._last: tuple[Network, Field] | None = None

    def inputs_at(self, x: Array, y: Array) -> Array:
        """A network's inputs for points of the plane."""
        features = np.full((x.size, len(self.problem.dataset.names)), self._rest)
        for axis, values in zip(self.axes, (x, y), strict=False):
            features[:, axis] = values.ravel()
        return self.problem.inputs_for(features)

    def field(self, network: Network) -> "Field":
        """The last one is remembered, because several plots ask for it in each frame."""
        if self._last is None or self._last[0] is not network:
            side = int(np.clip(np.sqrt(_BUDGET / len(network.parameters)), 28, 72)) // 4 * 4
            if side not in self._grids:
                xs = np.linspace(*self.x, 3 * side if self.flat else side)
                ys = np.linspace(*self.y, 2 if self.flat else side)
                self._grids[side] = xs, ys, self.inputs_at(*np.meshgrid(xs, ys))
            xs, ys, inputs = self._grids[side]
            self._last = network, Field(xs, ys, network.forward(inputs))
        return self._last[1]


class Field:
    """What every layer computes at each point of a grid. Row 0 is the bottom."""

    def __init__(self, xs: Array, ys: Array, passes: list[Pass]) -> None:
        self.xs, self.ys, self.passes = xs, ys, passes

    def shaped(self, values: Array) -> Array:
        return values.reshape(len(self.ys), len(self.xs))

    def neuron(self, column: int, unit: int) -> Array:
        """Column 0 is the inputs, and column n the outputs of layer n."""
        values = self.passes[column - 1].outputs if column else self.passes[0].inputs
        return self.shaped(values[:, unit])


@lru_cache(maxsize=1)
def plane_of(problem: Problem, axes: tuple[int, int]) -> Plane:
    return Plane(problem, axes)


def _range(values: Array, bounds: Range | None) -> Range:
    if bounds is None:
        low, high = float(values.min()), float(values.max())
        pad = 0.07 * (high - low) or 1.0
        return low - pad, high + pad
    pad = 0.02 * (bounds[1] - bounds[0])  # noise can throw points past the bounds
    low, high = values.min(initial=np.inf) - pad, values.max(initial=-np.inf) + pad
    return float(min(bounds[0], low)), float(max(bounds[1], high))
