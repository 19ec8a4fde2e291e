"""How wrong the outputs y are against the targets t, and the delta that starts backpropagation."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from nn.activations import Activation, sigmoid, softmax
from nn.arrays import Array, classes_of
from nn.network import Pass

# (output activation, its layer's pass, targets) → a number for each sample and output
Formula: TypeAlias = Callable[[Activation, Pass, Array], Array]


@dataclass(frozen=True, repr=False)
class Loss:
    """The terms of the error E, and the delta ∂E/∂z at the output layer."""

    name: str
    terms: Formula
    delta: Formula
    suits: Callable[[Activation], bool]
    weighing: "tuple[Loss, tuple[float, ...]] | None" = None  # what `weighted` made it from

    @property
    def plain(self) -> "Loss":
        return self.weighing[0] if self.weighing else self

    def weighted(self, class_weights: Sequence[float]) -> "Loss":
        """With each sample counting as much as its class's weight."""
        weights, plain = np.array(class_weights, float), self.plain

        def weighing(formula: Formula) -> Formula:
            return lambda f, last, t: formula(f, last, t) * weights[classes_of(t), None]

        terms, delta = weighing(plain.terms), weighing(plain.delta)
        return replace(plain, terms=terms, delta=delta, weighing=(plain, tuple(weights.tolist())))

    def value(self, activation: Activation, last: Pass, targets: Array) -> float:
        """E, summed over the outputs and averaged over the samples."""
        return float(self.terms(activation, last, targets).sum()) / len(targets)

    def __reduce__(self) -> str | tuple[object, ...]:
        """One of this module's own is copied and pickled by its name, and so stays itself."""
        if self.weighing:
            return Loss.weighted, self.weighing
        is_ours = globals().get(self.name) is self
        return self.name if is_ours else (Loss, (self.name, self.terms, self.delta, self.suits))

    def __repr__(self) -> str:
        return f"nn.{self.name}"


def _miss(_: Activation, last: Pass, targets: Array) -> Array:
    return last.outputs - targets


def _cross_entropy_terms(activation: Activation, last: Pass, targets: Array) -> Array:
    # Worked out from the sums z, because y can round to 0, which has no logarithm.
    z = last.sums
    if activation is softmax:  # −t log y = t (log Σ eᶻ − z)
        terms: Array = targets * (np.logaddexp.reduce(z, axis=-1, keepdims=True) - z)
    else:  # −t log y − (1 − t) log(1 − y) = log(1 + eᶻ) − t z
        terms = np.logaddexp(0, z) - targets * z
    return terms


squared_error = Loss(
    "squared_error",
    terms=lambda _, last, t: 0.5 * (last.outputs - t) ** 2,
    delta=lambda f, last, t: f.chain(last.sums, last.outputs, last.outputs - t),
    suits=lambda activation: activation.slope is not None,
)

# The slope of sigmoid or softmax cancels that of the logarithm, which leaves δ = y − t.
cross_entropy = Loss(
    "cross_entropy",
    terms=_cross_entropy_terms,
    delta=_miss,
    suits=lambda activation: activation in (sigmoid, softmax),
)

# How far a mistake lies on the wrong side. With SGD, δ = y − t is Rosenblatt's rule.
perceptron_loss = Loss(
    "perceptron_loss",
    terms=lambda _, last, t: (last.outputs - t) * last.sums,
    delta=_miss,
    suits=lambda activation: activation.slope is None,
)
