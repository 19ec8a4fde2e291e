"""The backward pass: from the error at the output to a gradient for every parameter."""

import numpy as np

from nn.arrays import Array
from nn.losses import Loss
from nn.network import Network, Pass
from nn.products import outer_sum


def backward(
    network: Network, passes: list[Pass], targets: Array, loss: Loss
) -> tuple[list[Array], Array]:
    """Each layer's deltas δ = ∂E/∂z, and the batch's mean gradient, laid out as `parameters` is."""
    layers = network.layers
    delta = loss.delta(layers[-1].activation, passes[-1], targets)
    deltas, parts = [], []
    for index in reversed(range(len(layers))):
        layer, inputs = layers[index], passes[index].inputs
        deltas.append(delta)
        if layer.bias is not None:
            parts.append(np.add.reduce(delta))  # ∂E/∂b = δ
        parts.append(outer_sum(delta, inputs))  # ∂E/∂W = δ xᵀ
        if index > 0:  # δ of the layer below = f′ · Wᵀ δ; its outputs are this layer's inputs
            delta = layers[index - 1].activation.chain(inputs, delta @ layer.weights)
    gradient = np.concatenate(parts[::-1], axis=None)
    gradient *= 1 / len(targets)
    return deltas[::-1], gradient


def penalty_gradient(weights: Array, l1: float, l2: float) -> Array:
    """The slope of the penalty λ₁ |w| + ½ λ₂ w²."""
    return l2 * weights + l1 * np.sign(weights) if l1 else l2 * weights
