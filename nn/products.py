"""The two matrix products of a layer. Read each as its first `return`; the rest is speed.

In the browser NumPy has no BLAS. There `einsum` multiplies large matrices twice as fast as `@`, and
it pays to pass over inputs that are zero in the whole batch, as the margins of images are.
"""

import sys

import numpy as np

from nn.arrays import Array, Indexes

MANY_WEIGHTS = 8000 if sys.platform == "emscripten" else sys.maxsize


def weighted_sums(inputs: Array, weights: Array) -> Array:
    """(samples, inputs) and (units, inputs) → (samples, units)"""
    if weights.size < MANY_WEIGHTS:
        return inputs @ weights.T
    used = _used(inputs)
    sums: Array = np.einsum("si,ui->su", _only(used, inputs), _only(used, weights))
    return sums


def outer_sum(deltas: Array, inputs: Array) -> Array:
    """(samples, units) and (samples, inputs) → (units, inputs), summed over the samples"""
    if deltas.shape[1] * inputs.shape[1] < MANY_WEIGHTS:
        return deltas.T @ inputs
    used, total = _used(inputs), np.zeros((deltas.shape[1], inputs.shape[1]))
    total[:, used] = np.einsum("su,si->ui", deltas, _only(used, inputs))
    return total


def _used(inputs: Array) -> Indexes:
    return np.flatnonzero(np.einsum("si,si->i", inputs, inputs))


def _only(columns: Indexes, matrix: Array) -> Array:
    return matrix if len(columns) == matrix.shape[1] else np.ascontiguousarray(matrix[:, columns])
