"""The data and a grid as a hidden layer sees them: bent until a straight line can divide them."""

from typing import Self

import numpy as np

from nn.arrays import Array
from nn.network import Network
from nn.plots.arrays import Data, Plotted, prepared
from nn.plots.base import round_up
from nn.plots.grid import plane_of
from nn.plots.maps import MapPlot, stride, target_heat

_LINES, _ALONG = 13, 41
_SIDE = 48
# By how many of the two directions the output reads.
_TITLES = (
    ("direction of most spread", "direction of next most spread"),
    ("direction that decides the answer", "direction of most spread besides"),
    ("first direction that decides the answer", "second direction that decides it"),
)


class HiddenPlot(MapPlot):
    def show(
        self,
        problem: Data,
        network: Plotted,
        layer: int = 1,
        axes: tuple[int, int] = (0, 1),
        *,
        test: bool = True,
        hard: bool = False,
        threshold: float = 0.5,
    ) -> Self:
        """Hidden layers count from 1. More than two units are projected onto two directions."""
        problem, network = prepared(problem, network)
        if not 1 <= layer < len(network.layers):
            raise ValueError(f"there is no hidden layer {layer} in a network of {network.sizes}")
        plane = plane_of(problem, axes)
        front, back = Network(network.layers[:layer]), Network(network.layers[layer:])
        across, along = np.meshgrid(np.linspace(0, 1, _ALONG), np.linspace(0, 1, _LINES))
        x, y = np.vstack([across, along]), np.vstack([along, across])
        mesh = front(plane.inputs_at(np.interp(x, (0, 1), plane.x), np.interp(y, (0, 1), plane.y)))
        points = front.forward(problem.inputs_for(problem.features[:: stride(problem)]))[-1].outputs
        basis, titles, faithful = _basis(back, points if plane.is_slice and len(points) else mesh)
        centre = mesh.mean(axis=0) if len(basis) > 2 else np.zeros(len(basis))
        mesh, points = (mesh - centre) @ basis, (points - centre) @ basis
        seen = np.vstack([points, mesh])
        ranges = [_range(values) for values in seen.T]
        self.limit(ranges[0], ranges[1])

        xs, ys = (np.linspace(low, high, _SIDE) for low, high in ranges)
        last = back.forward(
            np.column_stack([g.ravel() for g in np.meshgrid(xs, ys)]) @ basis.T + centre
        )[-1]
        if not faithful:
            self.shade_nothing()
        elif problem.regression:
            self.shade_heat(xs, ys, target_heat(problem, problem.in_units(last.outputs)))
        else:
            self.shade_classes(xs, ys, back.layers[-1].activation, last, hard, threshold)

        # A NaN lifts the pen between one line of the grid and the next.
        strokes = np.insert(mesh.reshape(-1, _ALONG, 2), 0, np.nan, axis=1).reshape(-1, 2)
        (grid,) = self.lines("grid", 1, color=self.theme.muted, lw=0.6, alpha=0.55, zorder=2)
        grid.set_data(strokes.T)
        self.entitle(*titles, self.scatter(problem, points, test))
        return self


def _basis(back: Network, values: Array) -> tuple[Array, tuple[str, str], bool]:
    """(units, 2) directions, their titles, and whether they hold all that the output depends on."""
    units = values.shape[1]
    if units <= 2:
        return np.eye(units, 2), ("neuron 1", "neuron 2" if units == 2 else ""), True
    weights = back.layers[0].weights
    deciding = weights if len(weights) == 1 else weights[1:] - weights[0]
    faithful = len(back.layers) == 1 and len(deciding) <= 2
    chosen = list(deciding) if faithful else []
    rest = values - values.mean(axis=0)
    directions: list[Array] = []
    for index in range(2):
        # Past the output's own directions, take the one along which most spread is left.
        vector = chosen[index] if index < len(chosen) else _widest(rest)
        for earlier in directions:
            vector = vector - (vector @ earlier) * earlier
        directions.append(vector / (np.linalg.norm(vector) or 1))
        rest = rest - np.outer(rest @ directions[-1], directions[-1])
    return np.column_stack(directions), _TITLES[len(chosen)], faithful


def _widest(centred: Array) -> Array:
    vector: Array = np.linalg.eigh(centred.T @ centred)[1][:, -1]
    # Either sign would do; tying it to the order of the rows keeps the picture from flipping.
    return vector if np.arange(len(centred)) @ centred @ vector >= 0 else -vector


def _range(values: Array) -> tuple[float, float]:
    reach = round_up(max(float(np.abs(values).max()), 0.1)) * 1.1
    return (-reach / 11 if values.min() >= 0 and values.any() else -reach), reach
