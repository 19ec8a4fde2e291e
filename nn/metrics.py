"""Reading a network's answers, and scoring them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nn.activations import Activation, identity, relu, tanh
from nn.arrays import Array, Indexes
from nn.checks import checked_samples
from nn.losses import Loss, squared_error
from nn.network import Network, Pass

_SUM_AT_HALF = {identity: 0.5, relu: 0.5, tanh: float(np.arctanh(0.5))}


class Result(NamedTuple):
    loss: float
    score: float  # accuracy from 0 to 1, or R²
    mistakes: int  # always 0 for regression


def classes_of(outputs: Array) -> Indexes:
    """Class numbers for (samples, outputs): above ½ for one output, else the largest."""
    chosen = outputs[:, 0] > 0.5 if outputs.shape[1] == 1 else outputs.argmax(axis=1)
    return np.asarray(chosen, dtype=np.intp)


def margins(activation: Activation, last: Pass) -> Array:
    """(samples, classes): how far each class leads its nearest rival, negative when it trails.

    These are differences of sums, which cross zero smoothly even where the output jumps.
    """
    sums = last.sums
    if sums.shape[1] == 1:
        lead = sums - _SUM_AT_HALF.get(activation, 0.0)
        return np.hstack([-lead, lead])
    rivals = [np.delete(sums.T, own, axis=0).max(axis=0) for own in range(sums.shape[1])]
    leads: Array = sums - np.column_stack(rivals)
    return leads


def r_squared(outputs: Array, targets: Array) -> float:
    """The share of the targets' variance that the outputs explain: 1 is all, 0 is the mean's."""
    missed = float(np.square(outputs - targets).sum())
    spread = float(np.square(targets - targets.mean(axis=0)).sum())
    return 1 - missed / spread if spread else float(missed == 0)


def evaluate(
    network: Network,
    inputs: ArrayLike,
    targets: ArrayLike,
    loss: Loss = squared_error,
    *,
    regression: bool = False,
) -> Result:
    """The loss (without any penalty), the score and the mistakes on some samples."""
    return measure(network, *checked_samples(network, inputs, targets, loss), loss, regression)


def measure(
    network: Network, inputs: Array, targets: Array, loss: Loss, regression: bool
) -> Result:
    """`evaluate`, for samples that are already checked."""
    last = network.forward(inputs)[-1]
    value = loss.value(network.layers[-1].activation, last, targets)
    if regression:
        return Result(value, r_squared(last.outputs, targets), 0)
    mistakes = int(np.count_nonzero(classes_of(last.outputs) != classes_of(targets)))
    return Result(value, (len(targets) - mistakes) / len(targets), mistakes)
