"""What a unit does to its weighted sum z. Arrays are (samples, units)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from nn.arrays import Array

Function: TypeAlias = Callable[[Array], Array]

LEAK = 0.01  # the slope of leaky ReLU below zero
_BEND, _CUBIC = np.sqrt(2 / np.pi), 0.044715  # GELU's constants


@dataclass(frozen=True, repr=False)
class Activation:
    """A function f(z) and its slope f′(z): `Activation("sin", np.sin, np.cos)`.

    A function that only jumps has no slope to learn from, and says so with None.
    """

    name: str
    apply: Function
    slope: Function | None

    def chain(self, sums: Array, outputs: Array, gradient: Array) -> Array:
        """The chain rule: turn ∂E/∂y into ∂E/∂z."""
        if self.slope is None:
            raise ValueError(f"{self.name} has no slope, so no gradient can pass through it")
        if shortcut := _SLOPE_FROM_OUTPUT.get((self.apply, self.slope)):
            return gradient * shortcut(outputs)
        return gradient * self.slope(sums)

    def __reduce__(self) -> str | tuple[object, ...]:
        """One of this module's own is copied and pickled by its name, and so stays itself."""
        is_ours = globals().get(self.name) is self
        return self.name if is_ours else (type(self), (self.name, self.apply, self.slope))

    def __repr__(self) -> str:
        return f"nn.{self.name}"


class _Softmax(Activation):
    def chain(self, _sums: Array, outputs: Array, gradient: Array) -> Array:
        # Every output depends on every sum: ∂E/∂zᵢ = yᵢ (gᵢ − Σⱼ gⱼ yⱼ)
        shared: Array = (gradient * outputs).sum(axis=-1, keepdims=True)
        return outputs * (gradient - shared)


def _sigmoid(z: Array) -> Array:
    # 1 / (1 + e⁻ᶻ), arranged so that no exponent is positive and nothing can overflow
    outputs: Array = np.exp(np.minimum(z, 0.0)) / (1.0 + np.exp(-np.abs(z)))
    return outputs


def _sigmoid_slope(z: Array) -> Array:
    outputs = _sigmoid(z)
    slopes: Array = outputs * (1.0 - outputs)
    return slopes


def _gate(z: Array) -> Array:
    # Close to the chance that a normal variable is below z. NumPy has no erf for the exact one.
    chance: Array = 0.5 + 0.5 * np.tanh(_BEND * (z + _CUBIC * z * z * z))
    return chance


def _gelu(z: Array) -> Array:
    outputs: Array = z * _gate(z)
    return outputs


def _gelu_slope(z: Array) -> Array:
    gate = _gate(z)
    slopes: Array = gate + z * 2 * gate * (1 - gate) * _BEND * (1 + 3 * _CUBIC * z * z)
    return slopes


def _softmax(z: Array) -> Array:
    # eᶻ / Σ eᶻ; taking away the largest sum changes nothing and prevents overflow
    powers = np.exp(z - z.max(axis=-1, keepdims=True))
    outputs: Array = powers / powers.sum(axis=-1, keepdims=True)
    return outputs


def _above_zero(z: Array) -> Array:
    return (z > 0).astype(np.float64)


def _winner(z: Array) -> Array:
    # 1 for the unit with the largest sum (the first, in a tie) and 0 for the rest
    outputs: Array = np.eye(z.shape[-1])[z.argmax(axis=-1)]
    return outputs


identity = Activation("identity", lambda z: z, np.ones_like)
sigmoid = Activation("sigmoid", _sigmoid, _sigmoid_slope)
tanh = Activation("tanh", np.tanh, lambda z: 1.0 - np.tanh(z) ** 2)
relu = Activation("relu", lambda z: np.maximum(z, 0.0), _above_zero)
leaky_relu = Activation(
    "leaky_relu", lambda z: np.maximum(z, LEAK * z), lambda z: np.where(z > 0, 1.0, LEAK)
)
gelu = Activation("gelu", _gelu, _gelu_slope)
sin = Activation("sin", np.sin, np.cos)
softmax = _Softmax("softmax", _softmax, lambda z: _softmax(z) * (1.0 - _softmax(z)))
step = Activation("step", _above_zero, None)
winner = Activation("winner", _winner, None)

# For speed: the same slopes from the output y, which spares working out f a second time.
_SLOPE_FROM_OUTPUT: dict[object, Function] = {
    (sigmoid.apply, sigmoid.slope): lambda y: y * (1.0 - y),
    (tanh.apply, tanh.slope): lambda y: 1.0 - y * y,
    (relu.apply, relu.slope): np.sign,
}
