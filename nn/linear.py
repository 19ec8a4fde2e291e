"""What can be known about a single layer without training it."""

from collections import deque
from collections.abc import Generator, Sequence
from itertools import combinations

import numpy as np

from nn.activations import Activation, identity
from nn.arrays import Array, Indexes
from nn.backprop import backward
from nn.losses import Loss
from nn.network import Layer, Network

_ROUNDING = 1e-10


def least_squares(inputs: Array, targets: Array, bias: bool = True) -> Network:
    """The linear layer with the least squared error, solved in one go."""
    columns = _with_ones(inputs) if bias else inputs
    matrix = np.linalg.lstsq(columns, targets.reshape(len(inputs), -1), rcond=None)[0].T
    return Network([Layer.from_matrix(matrix, identity) if bias else Layer(matrix, None, identity)])


def fitting_linear(
    inputs: Array, targets: Array, output: Activation, loss: Loss, most_steps: int = 200
) -> Generator[None, None, Network]:
    """Ridge or logistic regression, with a penalty of ½ w² on the summed loss. It pauses after
    each pass over the rows, and returns the layer.
    """
    start = Network(
        [Layer(np.zeros((targets.shape[1], inputs.shape[1])), [0] * targets.shape[1], output)]
    )
    penalty = ~start.is_bias / len(inputs)

    def measured(parameters: Array) -> tuple[float, Array]:
        network = start.with_parameters(parameters)
        passes = network.forward(inputs)
        value = loss.value(output, passes[-1], targets) + penalty @ parameters**2 / 2
        return float(value), backward(network, passes, targets, loss)[1] + penalty * parameters

    at, memory, length = start.parameters, deque[tuple[Array, Array]](maxlen=10), 1.0
    value, slope = measured(at)
    for _ in range(most_steps):
        if np.abs(slope).max() < 1e-6:
            break
        step = -length * _against_curvature(slope, memory)
        next_value, next_slope = measured(at + step)
        if next_value <= value + 1e-4 * (step @ slope):
            if step @ (next_slope - slope) > 0:
                memory.append((step, next_slope - slope))
            at, value, slope, length = at + step, next_value, next_slope, 1.0
        else:
            length /= 3
        yield
    return start.with_parameters(at)


def _against_curvature(slope: Array, memory: Sequence[tuple[Array, Array]]) -> Array:
    """L-BFGS: the slope over the curvature, as the last steps and their slopes show it."""
    shares = []
    for step, change in reversed(memory):
        shares.append(step @ slope / (step @ change))
        slope = slope - shares[-1] * change
    if memory:
        step, change = memory[-1]
        slope = slope * (step @ change) / (change @ change)
    for (step, change), share in zip(memory, reversed(shares), strict=True):
        slope = slope + step * (share - change @ slope / (step @ change))
    return slope


def proved_inseparable(inputs: Array, classes: Indexes, bias: bool = True) -> bool:
    """Whether some blend of one class's points is also a blend of another's.

    A line that had each class on its own side would have that blend on both, so none exists.
    False only means that no such proof was found.
    """
    scale = np.abs(inputs).max(axis=0, initial=0)
    points = inputs / np.where(scale > 0, scale, 1)
    if bias:
        points = _with_ones(points)
    for first, second in combinations(np.unique(classes), 2):
        low, high = points[classes == first], points[classes == second]
        # Find shares ≥ 0 such that Σ share · high = Σ share · low, those of `high` adding up to 1.
        columns = np.vstack([_with_ones(high), np.insert(-low, 0, 0, axis=1)]).T
        if _is_blend(columns, np.eye(len(columns))[0]):
            return True
    return False


def _with_ones(inputs: Array) -> Array:
    return np.insert(inputs, 0, 1, axis=1)


def _is_blend(columns: Array, goal: Array) -> bool:
    """Lawson and Hanson's non-negative least squares. SciPy has it, but is a 14 MB download."""
    shares = np.zeros(columns.shape[1])
    for _ in range(20 * len(goal)):
        missing = goal - columns @ shares
        if np.abs(missing).max() < _ROUNDING:
            return True
        used = shares > 0
        gain = np.where(used, 0, missing @ columns)
        if gain.max() <= _ROUNDING**2:
            return False
        used[gain.argmax()] = True
        while used.any():
            best = np.zeros_like(shares)
            best[used] = np.linalg.lstsq(columns[:, used], goal, rcond=None)[0]
            negative = np.flatnonzero(best < 0)
            if not negative.size:
                shares = best
                break
            # Move towards `best` until a share reaches zero, then try again without it.
            reach = shares[negative] / (shares[negative] - best[negative])
            shares = np.maximum(shares + reach.min() * (best - shares), 0)
            shares[negative[reach.argmin()]] = 0
            used = shares > 0
    return False
