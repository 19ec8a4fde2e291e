"""The loss over a flat slice through the space of all the parameters."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

import numpy as np

import nn
from nn.arrays import Array
from nn.backprop import penalty
from nn.data.problem import Samples
from nn.own.errors import CodeError, StoppedError

_MARGIN = 0.22  # around the paths, as a share of their extent
_NARROWEST = 0.3  # of one side, against the other
_SHORTEST, _UNMOVED = 0.1, 2  # of a side: at the least, and where there is no path yet
_MOST_POINTS = 80  # that the directions are worked out from


class Slice(NamedTuple):
    """Its place (x, y) stands for the parameters origin + x × directions[0] + y × directions[1]."""

    origin: Array
    directions: Array  # two rows, of length 1 and at right angles

    def shadow(self, points: Sequence[Array]) -> Array:
        """The nearest place on the slice to each."""
        return np.array([self.directions @ (point - self.origin) for point in points])


class Surface(NamedTuple):
    xs: Array
    ys: Array
    losses: Array  # a row for each y


def slice_of_two(parameters: Array, across: int, up: int) -> Slice:
    directions = np.zeros((2, len(parameters)))
    directions[0, across] = directions[1, up] = 1
    return Slice(parameters * (1 - directions.sum(axis=0)), directions)


def main_slice(parameters: Array, points: Sequence[Array]) -> tuple[Slice, float] | None:
    """Through `parameters`, and as near as can be to the points, if those have moved at all.

    Also the share of their squared distances that lies within it.
    """
    offsets = np.array(points[:: 1 + len(points) // _MOST_POINTS]) - parameters
    # The principal components, by way of a matrix that is small however large the network is.
    squares, mixes = np.linalg.eigh(offsets @ offsets.T)
    if squares[-1] <= 0:
        return None
    found = mixes[:, ::-1][:, :2].T @ offsets
    across = found[0] / np.linalg.norm(found[0])
    is_straight = len(squares) < 2 or squares[-2] < 1e-9 * squares[-1]
    up = np.eye(1, len(across), int(np.abs(across).argmin()))[0] if is_straight else found[1]
    up = up - (up @ across) * across
    directions = np.array([across, up / np.linalg.norm(up)])
    # Either way round would do. With the start at the top left, the picture never flips.
    directions *= np.where(directions @ offsets[0] * (-1, 1) < 0, -1, 1)[:, None]
    return Slice(parameters, directions), min(float(squares[-2:].sum() / squares.sum()), 1)


def bounds_around(places: Array) -> Array:
    """The lowest x and y, and the highest."""
    low, high = places.min(axis=0), places.max(axis=0)
    longest = (high - low).max()
    sides = np.maximum(high - low, max(_NARROWEST * longest, _SHORTEST) if longest else _UNMOVED)
    bounds: Array = (low + high) / 2 + np.outer((-1, 1), sides * (0.5 + _MARGIN))
    return bounds


def survey(
    network: nn.Network,
    rows: Samples,
    loss: nn.Loss,
    penalties: tuple[float, float],
    plane: Slice,
    bounds: Array,
    side: int,
) -> Generator[None, None, Surface]:
    """What training descends: the loss with its penalties. It pauses after each place."""
    xs, ys = np.linspace(bounds[0], bounds[1], side).T
    losses, is_weight = np.empty((side, side)), ~network.is_bias
    for row, column in np.ndindex(side, side):
        parameters = plane.origin + np.dot((xs[column], ys[row]), plane.directions)
        losses[row, column] = _loss_at(network.with_parameters(parameters), rows, loss)
        if any(penalties):
            losses[row, column] += penalty(parameters[is_weight], *penalties)
        yield
    return Surface(xs, ys, np.where(np.isnan(losses), np.nan_to_num(losses).max(), losses))


def _loss_at(network: nn.Network, rows: Samples, loss: nn.Loss) -> float:
    """NaN where the user's own code has no answer, as far from any path it may not."""
    try:
        last = network.forward(rows.inputs)[-1]
        return loss.value(network.layers[-1].activation, last, rows.targets)
    except StoppedError:
        raise
    except CodeError:
        return np.nan
