"""From a gradient g to a change of the parameters. An optimizer knows nothing of layers."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from nn.arrays import Array, Mask

BETA1, BETA2, EPSILON = 0.9, 0.999, 1e-8  # as Adam's authors chose them


@dataclass(frozen=True)
class Optimizer:
    """Two pure functions: init(parameters) → state, and update(g, state) → change, next state.

    No state holds the rate, so a run can go on from it at another rate.
    """

    init: Callable[[Array], Any]
    update: Callable[[Array, Any], tuple[Array, Any]]


def sgd(rate: float) -> Optimizer:
    """change = −rate · g"""
    _check(rate)
    return Optimizer(lambda _: None, lambda gradient, _: (-rate * gradient, None))


def momentum(rate: float, decay: float = 0.9) -> Optimizer:
    """v = decay · v + g, and change = −rate · v"""
    _check(rate, decay=decay)

    def update(gradient: Array, velocity: Array) -> tuple[Array, Array]:
        velocity = decay * velocity + gradient
        return -rate * velocity, velocity

    return Optimizer(np.zeros_like, update)


def lagged_momentum(rate: float, carry: float = 0.1) -> Optimizer:
    """change = −rate · g − carry · (the g before). Unlike `momentum`, it remembers one step."""
    _check(rate)
    if not 0 <= carry < math.inf:
        raise ValueError(f"carry must be finite and at least 0, not {carry}")
    return Optimizer(
        np.zeros_like, lambda gradient, previous: (-rate * gradient - carry * previous, gradient)
    )


def rmsprop(rate: float, decay: float = 0.9, epsilon: float = EPSILON) -> Optimizer:
    """change = −rate · g / (√v + ε), where v is a running mean of g²."""
    _check(rate, decay=decay, epsilon=epsilon)

    def update(gradient: Array, square: Array) -> tuple[Array, Array]:
        square = decay * square + (1 - decay) * gradient * gradient
        return -rate * gradient / (np.sqrt(square) + epsilon), square

    return Optimizer(np.zeros_like, update)


def adam(
    rate: float, beta1: float = BETA1, beta2: float = BETA2, epsilon: float = EPSILON
) -> Optimizer:
    """change = −rate · m / (√v + ε), where m and v are running means of g and g²."""
    _check(rate, beta1=beta1, beta2=beta2, epsilon=epsilon)

    def update(gradient: Array, state: tuple[int, Array, Array]) -> tuple[Array, Any]:
        count, mean, square = state
        count += 1
        mean = beta1 * mean + (1 - beta1) * gradient
        square = beta2 * square + (1 - beta2) * gradient * gradient
        # Both means start from zero; dividing by 1 − βᵗ makes up for that.
        spread = np.sqrt(square / (1 - beta2**count)) + epsilon
        return -rate / (1 - beta1**count) * mean / spread, (count, mean, square)

    return Optimizer(lambda start: (0, np.zeros_like(start), np.zeros_like(start)), update)


def freeze(optimizer: Optimizer, frozen: Mask) -> Optimizer:
    """The same optimizer, leaving some parameters alone: `freeze(sgd(0.5), net.is_bias)`."""

    def update(gradient: Array, state: object) -> tuple[Array, Any]:
        change, state = optimizer.update(gradient, state)
        return np.where(frozen, 0.0, change), state

    return Optimizer(optimizer.init, update)


def _check(rate: float, **fractions: float) -> None:
    if not 0 < rate < math.inf:
        raise ValueError(f"rate must be finite and above 0, not {rate}")
    for name, value in fractions.items():
        if not 0 <= value < 1:
            raise ValueError(f"{name} must be at least 0 and below 1, not {value}")
