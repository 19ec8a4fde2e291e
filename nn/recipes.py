"""The classic experiments, as data: `recipes.backprop_xor(seed=1).fit()`."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from nn.activations import sigmoid, tanh
from nn.arrays import Array
from nn.data import generated
from nn.initializers import perceptron
from nn.losses import Loss, perceptron_loss, squared_error
from nn.network import Layer, Network
from nn.optimizers import Optimizer, lagged_momentum, sgd
from nn.training import Update, fit, train


@dataclass(frozen=True)
class Recipe:
    """The arguments of `train`. Vary one with `dataclasses.replace`."""

    network: Network
    inputs: Array
    targets: Array
    loss: Loss
    optimizer: Optimizer
    epochs: int
    shuffle: bool = False
    seed: int = 0

    def train(self) -> Iterator[Update]:
        return train(**vars(self))

    def fit(self) -> Network:
        return fit(**vars(self))


def perceptron_separable(seed: int = 0) -> Recipe:
    """A perceptron with no bias, on two clusters that a plane divides. Two passes are enough."""
    data = generated.separable(seed=seed)
    start = perceptron(3, bias=False)
    return Recipe(start, data.features, data.targets, perceptron_loss, sgd(0.05), epochs=2)


def perceptron_xor(seed: int = 0) -> Recipe:
    """The same perceptron on XOR. After one pass it answers 0 to everything."""
    data = generated.xor(seed=seed)
    start = perceptron(2, bias=False)
    return Recipe(start, data.features, data.targets, perceptron_loss, sgd(0.05), epochs=1)


def backprop_xor(seed: int = 0) -> Recipe:
    """A 2-2-1 tanh network with no output bias, which learns XOR for about five seeds in six."""
    data = generated.xor(seed=seed)
    random = np.random.default_rng([seed, 1])
    hidden = Layer.from_matrix(random.uniform(-0.2, 0.2, (2, 3)), tanh)
    start = hidden >> Layer(random.uniform(-2, 2, (1, 2)), None, tanh)
    optimizer = lagged_momentum(0.5, 0.1)
    return Recipe(start, data.features, data.targets, squared_error, optimizer, 100, seed=seed)


def composed_network() -> Network:
    """A 3-4-2 network, written as the composition of two functions."""
    hidden = [
        [-1.0, 0.1, 0.3, 0.7],
        [-2.0, 0.3, 0.2, 1.0],
        [-1.0, 0.8, 0.6, 0.6],
        [-2.0, 0.6, 0.3, 0.5],
    ]
    output = [
        [-1.5, 0.5, 0.5, 0.5, 0.5],
        [-2.5, 0.5, 0.5, 0.5, 0.5],
    ]
    return Layer.from_matrix(hidden, sigmoid) >> Layer.from_matrix(output, sigmoid)
