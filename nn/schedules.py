"""Factors on the learning rate, for each epoch from 0. After its `epochs`, each starts again."""

import math
from collections.abc import Callable
from typing import TypeAlias

Schedule: TypeAlias = Callable[[int], float]


def cosine_decay(epochs: int) -> Schedule:
    """From 1 to nearly 0, along half a wave."""
    return lambda epoch: (1 + math.cos(math.pi * (epoch % epochs) / epochs)) / 2


def step_decay(epochs: int) -> Schedule:
    """1 for half of the epochs, a tenth for a quarter, and a hundredth for the rest."""
    return lambda epoch: (1, 1, 0.1, 0.01)[4 * (epoch % epochs) // epochs]
