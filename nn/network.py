"""Layers, their composition, and the forward pass."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nn import products
from nn.activations import Activation
from nn.arrays import Array, Mask, finite, read_only
from nn.parameters import pack, unpack


@dataclass(frozen=True, init=False)
class Layer:
    """y = f(W x + b), with weights W of shape (units, inputs) and a bias b (units,) or None."""

    weights: Array
    bias: Array | None
    activation: Activation

    def __init__(self, weights: ArrayLike, bias: ArrayLike | None, activation: Activation) -> None:
        weights = read_only(finite(weights, "weights").copy())
        if weights.ndim != 2 or weights.size == 0:
            raise ValueError(f"weights must have the shape (units, inputs), not {weights.shape}")
        if bias is not None:
            bias = read_only(finite(bias, "bias").copy())
            if bias.shape != weights.shape[:1]:
                raise ValueError(f"bias must have the shape {weights.shape[:1]}, not {bias.shape}")
        if not isinstance(activation, Activation):
            raise TypeError(f"activation must be one such as nn.tanh, not {activation!r}")
        # A frozen dataclass refuses `self.weights = …`, even here.
        vars(self).update(weights=weights, bias=bias, activation=activation)

    @classmethod
    def from_matrix(cls, matrix: ArrayLike, activation: Activation) -> "Layer":
        """A layer from one matrix whose first column is the bias."""
        rows = finite(matrix, "matrix")
        if rows.ndim != 2 or rows.shape[1] < 2:
            raise ValueError(f"matrix must have the shape (units, 1 + inputs), not {rows.shape}")
        return cls(rows[:, 1:], rows[:, 0], activation)

    @property
    def layers(self) -> tuple["Layer"]:
        """A layer can stand wherever a network does."""
        return (self,)

    @property
    def units(self) -> int:
        return int(self.weights.shape[-2])

    def __rshift__(self, other: "Layer | Network") -> "Network":
        return Network([self, *other.layers])

    def __call__(self, inputs: ArrayLike) -> Array:
        return Network([self])(inputs)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Layer)
            and self.activation == other.activation
            and np.array_equal(self.weights, other.weights)
            and np.array_equal(np.asarray(self.bias), np.asarray(other.bias))
        )

    def __setstate__(self, fields: dict[str, Any]) -> None:
        """A copy's arrays are locked too."""
        for array in (fields["weights"], fields["bias"]):
            if array is not None:
                read_only(array)
        vars(self).update(fields)


class Pass(NamedTuple):
    """What one layer saw and produced, with a row for each sample."""

    inputs: Array
    sums: Array
    outputs: Array


@dataclass(frozen=True, init=False)
class Network:
    """Layers applied one after another: `first >> second` is `Network([first, second])`."""

    layers: tuple[Layer, ...]

    def __init__(self, layers: Iterable[Layer]) -> None:
        layers = tuple(layers)
        if not layers:
            raise ValueError("a network needs at least one layer")
        for number, (first, second) in enumerate(pairwise(layers), start=1):
            if first.weights.shape[:-2] != second.weights.shape[:-2]:
                raise ValueError("a stack can be joined only to a stack of as many networks")
            if first.units != second.weights.shape[-1]:
                raise ValueError(
                    f"layer {number} gives {first.units} outputs, "
                    f"but layer {number + 1} takes {second.weights.shape[-1]} inputs"
                )
        vars(self).update(layers=layers)

    def __rshift__(self, other: "Layer | Network") -> "Network":
        return Network([*self.layers, *other.layers])

    def __call__(self, inputs: ArrayLike) -> Array:
        """The outputs for (samples, features), or for one sample."""
        outputs = self.forward(self.checked(inputs))[-1].outputs
        return outputs if np.ndim(inputs) == 2 else outputs[..., 0, :]

    def __reduce__(self) -> tuple[object, ...]:
        return Network, (self.layers,)

    def forward(self, inputs: Array, masks: Sequence[Array] = ()) -> list[Pass]:
        """The forward pass, for inputs that are already `checked`. Only dropout has `masks`."""
        passes = []
        for index, layer in enumerate(self.layers):
            if layer.weights.size < products.MANY_WEIGHTS:
                sums = inputs @ layer.weights.mT  # z = W x, for every sample at once
            else:
                sums = products.weighted_sums(inputs, layer.weights)  # the same, but quicker
            if layer.bias is not None:
                sums += layer.bias  # z = W x + b
            outputs = layer.activation.apply(sums)  # y = f(z)
            passes.append(Pass(inputs, sums, outputs))
            inputs = outputs * masks[index] if index < len(masks) else outputs
        return passes

    def checked(self, inputs: ArrayLike) -> Array:
        """`inputs` as (samples, features), if they suit this network."""
        rows = np.atleast_2d(finite(inputs, "inputs"))
        if rows.ndim != 2 or rows.shape[1] != self.sizes[0]:
            raise ValueError(
                f"inputs must have the shape (samples, {self.sizes[0]}), or ({self.sizes[0]},) "
                f"for one sample, not {np.shape(inputs)}"
            )
        return rows

    @property
    def sizes(self) -> tuple[int, ...]:
        """The number of inputs, then of units in each layer: (2, 8, 1)."""
        return (self.layers[0].weights.shape[-1], *(layer.units for layer in self.layers))

    @property
    def members(self) -> int:
        """How many networks it holds, if it is a stack (see `nn.stack`), and otherwise 0."""
        weights = self.layers[0].weights
        return len(weights) if weights.ndim == 3 else 0

    @property
    def outline(self) -> list[object]:
        """Alike for networks that differ only in their numbers."""
        return [
            (layer.weights.shape, layer.bias is None, layer.activation) for layer in self.layers
        ]

    @cached_property
    def parameters(self) -> Array:
        """Each layer's weights, then its bias, in one vector: all that an optimizer sees."""
        return read_only(pack((layer.weights, layer.bias) for layer in self.layers))

    @property
    def is_bias(self) -> Mask:
        """Which of `parameters` are biases."""
        marks = np.ones_like(self.parameters)
        for weights, _ in unpack(marks, self.layers):
            weights.fill(0)
        return marks.astype(bool)

    def with_parameters(self, parameters: Array) -> "Network":
        """A network of the same shape, which takes over this vector as its `parameters`."""
        # This runs for every update, and the constructors' checks and copies would take longer
        # than the update does. So it goes around them, and fills in blank objects.
        layers, pairs = [], unpack(read_only(parameters), self.layers)
        for index, (weights, bias) in enumerate(pairs):
            layer = object.__new__(Layer)
            vars(layer).update(weights=weights, bias=bias, activation=self.layers[index].activation)
            layers.append(layer)
        network = object.__new__(Network)
        vars(network).update(layers=tuple(layers), parameters=parameters)
        return network
