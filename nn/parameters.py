"""All of a network's numbers as one vector: each layer's weights, row by row, and then its bias.

A gradient and an optimizer's state have the same layout. With one vector an update is a few NumPy
calls however many layers there are, and on a small network the calls are most of the cost.
"""

from collections.abc import Iterable
from typing import Protocol, TypeAlias

import numpy as np

from nn.arrays import Array

Pair: TypeAlias = tuple[Array, Array | None]  # a layer's weights and its bias, or their gradients


class Shaped(Protocol):
    @property
    def weights(self) -> Array: ...
    @property
    def bias(self) -> Array | None: ...


def pack(pairs: Iterable[Pair]) -> Array:
    return np.concatenate([part for pair in pairs for part in pair if part is not None], axis=None)


def unpack(vector: Array, layers: Iterable[Shaped]) -> list[Pair]:
    """A pair for each layer, in that layer's shapes. They are views, so nothing is copied."""
    pairs, end = [], 0
    for layer in layers:
        start, end = end, end + layer.weights.size
        weights, bias = vector[start:end].reshape(layer.weights.shape), None
        if layer.bias is not None:
            start, end = end, end + layer.bias.size
            bias = vector[start:end].reshape(layer.bias.shape)
        pairs.append((weights, bias))
    return pairs
