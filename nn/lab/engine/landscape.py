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
_AT_ONCE = 400_000  # parameters × rows, for all the places of one stack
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
    may_be_stacked: bool = True,
) -> Generator[None, None, Surface]:
    """What training descends: the loss with its penalties. It pauses after each few places.

    Those are worked out as one stack, if they `may_be_stacked`.
    """
    xs, ys = np.linspace(bounds[0], bounds[1], side).T
    places = [(x, y) for y in ys for x in xs]
    size, is_weight, heights = len(network.parameters), ~network.is_bias, list[float]()
    at_once = max(_AT_ONCE // (size * len(rows.rows)), 1) if may_be_stacked else 1
    for first in range(0, len(places), at_once):
        points = plane.origin + np.array(places[first : first + at_once]) @ plane.directions
        losses = _losses_of([network.with_parameters(point) for point in points], rows, loss)
        if any(penalties):
            losses += [penalty(point[is_weight], *penalties) for point in points]
        heights += losses.tolist()
        yield
    grid = np.reshape(heights, (side, side))
    return Surface(xs, ys, np.where(np.isnan(grid), np.nan_to_num(grid).max(), grid))


def _losses_of(networks: list[nn.Network], rows: Samples, loss: nn.Loss) -> Array:
    """NaN where the user's own code has no answer, as far from any path it may not."""
    network = nn.stack(networks) if len(networks) > 1 else networks[0]
    try:
        last = network.forward(rows.inputs)[-1]
        terms = loss.terms(network.layers[-1].activation, last, rows.targets)
    except StoppedError:
        raise
    except CodeError:
        return np.full(1, np.nan)
    losses: Array = terms.reshape(len(networks), -1).sum(axis=1) / len(rows.targets)
    return losses
