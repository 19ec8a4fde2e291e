"""A layer's two matrix products again, for large layers in the browser. All of this is speed.

There NumPy has no BLAS. `einsum` multiplies large matrices twice as fast as `@`, and it pays to
pass over inputs that are zero in the whole batch, as the margins of images are.
"""

import sys

import numpy as np

from nn.arrays import Array, Indexes

LARGE_LAYER = 8000  # weights
MANY_WEIGHTS = LARGE_LAYER if sys.platform == "emscripten" else sys.maxsize


def weighted_sums(inputs: Array, weights: Array) -> Array:
    """inputs @ weights.mT"""
    if weights.ndim > 2:  # a stack, whose own networks may be small
        return inputs @ weights.mT
    used = _used(inputs)
    sums: Array = np.einsum("si,ui->su", _only(used, inputs), _only(used, weights))
    return sums


def outer_sum(deltas: Array, inputs: Array) -> Array:
    """deltas.mT @ inputs"""
    if deltas.ndim > 2:
        return deltas.mT @ inputs
    used, total = _used(inputs), np.zeros((deltas.shape[1], inputs.shape[1]))
    total[:, used] = np.einsum("su,si->ui", deltas, _only(used, inputs))
    return total


def _used(inputs: Array) -> Indexes:
    return np.flatnonzero(np.einsum("si,si->i", inputs, inputs))


def _only(columns: Indexes, matrix: Array) -> Array:
    return matrix if len(columns) == matrix.shape[1] else np.ascontiguousarray(matrix[:, columns])
