"""The backward pass: from the error at the output to a gradient for every parameter."""

from collections.abc import Sequence

import numpy as np

from nn import products
from nn.arrays import Array
from nn.losses import Loss
from nn.network import Network, Pass
from nn.parameters import pack


def backward(
    network: Network, passes: list[Pass], targets: Array, loss: Loss, masks: Sequence[Array] = ()
) -> tuple[list[Array], Array]:
    """Each layer's deltas δ = ∂E/∂z, and the batch's mean gradient, laid out as `parameters` is."""
    layers = network.layers
    delta = loss.delta(layers[-1].activation, passes[-1], targets)
    deltas, gradients = [], []
    for index in reversed(range(len(layers))):
        layer, inputs = layers[index], passes[index].inputs
        if layer.weights.size < products.MANY_WEIGHTS:
            of_weights = delta.mT @ inputs  # ∂E/∂W = δ xᵀ, summed over the samples
        else:
            of_weights = products.outer_sum(delta, inputs)  # the same, but quicker
        # ∂E/∂b = δ. This is a sum over the samples, without the Python that wraps it.
        of_bias = None if layer.bias is None else np.add.reduce(delta, -2)
        deltas.append(delta)
        gradients.append((of_weights, of_bias))
        if index > 0:  # δ of the layer below = f′(z) · Wᵀ δ
            blame, below = delta @ layer.weights, passes[index - 1]
            if masks:  # a unit that was dropped gets none
                blame *= masks[index - 1]
            delta = layers[index - 1].activation.chain(below.sums, below.outputs, blame)
    gradient = pack(gradients[::-1])
    gradient *= 1 / targets.shape[-2]  # in place, since a new array of this size takes a while
    return deltas[::-1], gradient


def penalty(weights: Array, l1: float, l2: float) -> float:
    """Σ λ₁ |w| + ½ λ₂ w²"""
    return float(l1 * np.abs(weights).sum() + l2 / 2 * np.square(weights).sum())


def penalty_gradient(weights: Array, l1: float, l2: float) -> Array:
    return l2 * weights + l1 * np.sign(weights) if l1 else l2 * weights
