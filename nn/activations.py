"""What a unit does to its weighted sum z. Arrays are (samples, units)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from nn.arrays import Array


@dataclass(frozen=True, repr=False)
class Activation:
    """A function and its slope. The slope takes the output y, which the backward pass already has.

    A function that only jumps has no slope to learn from, and says so with None.
    """

    name: str
    apply: Callable[[Array], Array]
    slope: Callable[[Array], Array] | None

    def chain(self, outputs: Array, gradient: Array) -> Array:
        """The chain rule: turn ∂E/∂y into ∂E/∂z."""
        if self.slope is None:
            raise ValueError(f"{self.name} has no slope, so no gradient can pass through it")
        return gradient * self.slope(outputs)

    def __repr__(self) -> str:
        return f"nn.{self.name}"


class _Softmax(Activation):
    def chain(self, outputs: Array, gradient: Array) -> Array:
        # Every output depends on every sum: ∂E/∂zᵢ = yᵢ (gᵢ − Σⱼ gⱼ yⱼ)
        shared: Array = (gradient * outputs).sum(axis=-1, keepdims=True)
        return outputs * (gradient - shared)


def _sigmoid(z: Array) -> Array:
    # 1 / (1 + e⁻ᶻ), arranged so that no exponent is positive and nothing can overflow
    outputs: Array = np.exp(np.minimum(z, 0.0)) / (1.0 + np.exp(-np.abs(z)))
    return outputs


def _softmax(z: Array) -> Array:
    # eᶻ / Σ eᶻ; taking away the largest sum changes nothing and prevents overflow
    powers = np.exp(z - z.max(axis=-1, keepdims=True))
    outputs: Array = powers / powers.sum(axis=-1, keepdims=True)
    return outputs


def _winner(z: Array) -> Array:
    # 1 for the unit with the largest sum (the first, in a tie) and 0 for the rest
    outputs: Array = np.eye(z.shape[-1])[z.argmax(axis=-1)]
    return outputs


identity = Activation("identity", lambda z: z, np.ones_like)
sigmoid = Activation("sigmoid", _sigmoid, lambda y: y * (1.0 - y))
tanh = Activation("tanh", np.tanh, lambda y: 1.0 - y * y)
relu = Activation("relu", lambda z: np.maximum(z, 0.0), np.sign)
softmax = _Softmax("softmax", _softmax, lambda y: y * (1.0 - y))
step = Activation("step", lambda z: (z > 0).astype(np.float64), None)
winner = Activation("winner", _winner, None)
