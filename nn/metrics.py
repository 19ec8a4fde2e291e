"""Reading a network's answers, and scoring them."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nn.activations import Activation, identity, relu, sigmoid, softmax, tanh
from nn.arrays import Array, Indexes, classes_of
from nn.checks import checked_samples
from nn.losses import Loss, cross_entropy, squared_error
from nn.network import Network, Pass

_SUM_AT_HALF = {identity: 0.5, relu: 0.5, tanh: float(np.arctanh(0.5))}


class Result(NamedTuple):
    loss: float
    score: float  # accuracy from 0 to 1, or R²
    mistakes: int  # always 0 for regression


def margins(activation: Activation, last: Pass, threshold: float = 0.5) -> Array:
    """(samples, classes): how far each class leads its nearest rival, negative when it trails.

    These are differences of sums, which cross zero smoothly even where the output jumps. The
    `threshold` is for one sigmoid output.
    """
    sums = last.sums
    if sums.shape[1] == 1:
        lead = sums - _SUM_AT_HALF.get(activation, math.log(threshold / (1 - threshold)))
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
    regression: bool | None = None,
    threshold: float | None = None,
) -> Result:
    """The loss (without any penalty), the score and the mistakes on some samples.

    Unless `regression` says, targets that stand for classes get an accuracy, and others an R².
    An output means yes above the `threshold`: a half or, if any target is negative, zero.
    """
    if network.members:
        raise ValueError("a stack has no one score; evaluate each network of nn.unstack")
    rows, wanted = checked_samples(network, inputs, targets, loss)
    activation, last = network.layers[-1].activation, network.forward(rows)[-1]
    is_for_classes = (
        activation.slope is None or activation is softmax or loss.plain is cross_entropy
    )
    are_classes = is_for_classes or _are_classes(wanted)
    if regression is False and not are_classes:
        raise ValueError("these targets are not classes, so they have no accuracy")
    if regression or not are_classes:
        return result_of(activation, last, wanted, loss, regression=True)
    if threshold is None:
        threshold = 0 if wanted.min() < 0 and activation is not sigmoid else 0.5
    result = result_of(activation, last, wanted, loss, False, threshold)
    if activation is softmax or wanted.shape[1] == 1 or ((wanted > 0.5).sum(axis=1) == 1).all():
        return result
    # Each output is a question of its own, and a row is right if all its answers are.
    mistakes = int(((last.outputs > threshold) != (wanted > 0.5)).any(axis=1).sum())
    return Result(result.loss, 1 - mistakes / len(wanted), mistakes)


def _are_classes(targets: Array) -> bool:
    """One value for yes and one for no, such as 1 and 0, 1 and −1, or 0.99 and 0.01."""
    values = np.unique(targets)
    if len(values) == 1:
        return bool(values[0] in (-1, 0, 1))
    low, high = values[0], values[-1]
    return len(values) == 2 and -1 <= low <= 0.25 and 0.75 <= high <= 1


def result_of(
    activation: Activation,
    last: Pass,
    targets: Array,
    loss: Loss,
    regression: bool,
    threshold: float = 0.5,
) -> Result:
    """`evaluate`, from a forward pass that has been made."""
    value = loss.value(activation, last, targets)
    if regression:
        return Result(value, r_squared(last.outputs, targets), 0)
    mistakes = int(np.count_nonzero(classes_of(last.outputs, threshold) != classes_of(targets)))
    return Result(value, (len(targets) - mistakes) / len(targets), mistakes)


def confusion(actual: Indexes, predicted: Indexes, classes: int) -> Array:
    """How many rows of each class (down) were given each class (across)."""
    counts = np.bincount(actual * classes + predicted, minlength=classes**2)
    return counts.reshape(classes, classes).astype(np.float64)
