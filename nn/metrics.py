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
    rows, wanted = checked_samples(network, inputs, targets, loss)
    last = network.forward(rows)[-1]
    return result_of(network.layers[-1].activation, last, wanted, loss, regression)


def result_of(
    activation: Activation, last: Pass, targets: Array, loss: Loss, regression: bool
) -> Result:
    """`evaluate`, from a forward pass that has been made."""
    value = loss.value(activation, last, targets)
    if regression:
        return Result(value, r_squared(last.outputs, targets), 0)
    mistakes = int(np.count_nonzero(classes_of(last.outputs) != classes_of(targets)))
    return Result(value, (len(targets) - mistakes) / len(targets), mistakes)


def confusion(actual: Indexes, predicted: Indexes, classes: int) -> Array:
    """How many rows of each class (down) were given each class (across)."""
    counts = np.bincount(actual * classes + predicted, minlength=classes**2)
    return counts.reshape(classes, classes).astype(np.float64)
