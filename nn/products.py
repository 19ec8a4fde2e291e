"""The two matrix products of a layer. Read each as its first `return`; the rest is speed.

In the browser NumPy has no BLAS. There, on large layers, `einsum` is twice as fast as `@`, and it
pays to pass over inputs that are zero in the whole batch, as the margins of images are.
"""

import sys

import numpy as np

from nn.arrays import Array

LARGE = 8000 if sys.platform == "emscripten" else sys.maxsize  # weights in the layer


def weighted_sums(inputs: Array, weights: Array) -> Array:
    """(samples, inputs) and (units, inputs) → (samples, units)"""
    if weights.size < LARGE:
        return inputs @ weights.T
    if (used := np.flatnonzero(inputs.any(axis=0))).size < 0.9 * inputs.shape[1]:
        inputs, weights = inputs.take(used, axis=1), weights.take(used, axis=1)
    sums: Array = np.einsum("si,ui->su", inputs, weights)
    return sums


def outer_sum(deltas: Array, inputs: Array) -> Array:
    """(samples, units) and (samples, inputs) → (units, inputs), summed over the samples"""
    if deltas.shape[1] * inputs.shape[1] < LARGE:
        return deltas.T @ inputs
    used = np.flatnonzero(inputs.any(axis=0))
    total = np.zeros((deltas.shape[1], inputs.shape[1]))
    total[:, used] = np.einsum("su,si->ui", deltas, inputs.take(used, axis=1))
    return total
