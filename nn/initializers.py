"""Starting weights, and the networks built from them."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from nn.activations import Activation, gelu, leaky_relu, relu, sigmoid, step, tanh, winner
from nn.arrays import Array, require_count
from nn.network import Layer, Network

# (random numbers, units, inputs) → weights, bias
Initializer: TypeAlias = Callable[[np.random.Generator, int, int], tuple[Array, Array]]


def glorot(random: np.random.Generator, units: int, inputs: int) -> tuple[Array, Array]:
    """Uniform in ±√(6 / (inputs + units)), which keeps tanh and sigmoid off their flat ends."""
    limit = np.sqrt(6 / (inputs + units))
    return random.uniform(-limit, limit, (units, inputs)), np.zeros(units)


def he(random: np.random.Generator, units: int, inputs: int) -> tuple[Array, Array]:
    """Normal with variance 2 / inputs, which makes up for the half that ReLU cuts off."""
    return random.normal(0, np.sqrt(2 / inputs), (units, inputs)), np.zeros(units)


def uniform(low: float, high: float) -> Initializer:
    """Weights and biases anywhere between `low` and `high`."""
    return lambda random, units, inputs: (
        random.uniform(low, high, (units, inputs)),
        random.uniform(low, high, units),
    )


def constant(value: float) -> Initializer:
    """Every weight and bias the same, so that the units of a layer are twins."""
    return uniform(value, value)


def mlp(
    sizes: Sequence[int],
    hidden: Activation = tanh,
    output: Activation = sigmoid,
    seed: int = 0,
    *,
    init: Initializer | None = None,
    gain: float = 1,
    bias: bool = True,
) -> Network:
    """A multi-layer perceptron: [2, 8, 1] has 2 inputs, 8 hidden units and 1 output.

    Unless `init` says otherwise, ReLU and its kin start from `he` and the others from `glorot`.
    The weights that are drawn are multiplied by `gain`.
    """
    if len(sizes) < 2:
        raise ValueError(f"sizes must list the inputs and at least one layer, not {list(sizes)}")
    for size in sizes:
        require_count(size, "each size", least=1)
    random = np.random.default_rng(seed)
    activations = [hidden] * (len(sizes) - 2) + [output]
    layers = []
    for (inputs, units), activation in zip(pairwise(sizes), activations, strict=True):
        draw = init or (he if activation in (relu, leaky_relu, gelu) else glorot)
        weights, biases = draw(random, units, inputs)
        layers.append(Layer(gain * weights, biases if bias else None, activation))
    return Network(layers)


def perceptron(inputs: int, bias: bool = True, *, classes: int = 2) -> Network:
    """Zero weights into one step unit or, for more classes, into one competing unit for each."""
    require_count(classes, "classes", least=2)
    units, activation = (1, step) if classes == 2 else (classes, winner)
    return mlp([inputs, units], output=activation, init=constant(0), bias=bias)
