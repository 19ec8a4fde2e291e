"""Datasets made from a seed.

For the gates and `separable`, `noise` is the half-width of a uniform jiggle. The others lie
within about ±6, and `noise` is a standard deviation as a share of `RADIUS`, or in the target's
units for regression.
"""

from collections.abc import Callable, Sequence

import numpy as np

from nn.arrays import Array
from nn.data.dataset import Dataset

RADIUS = 5.0
BOUNDS = (-6.0, 6.0)
LETTERS = ("A", "B", "C", "D")


def _jiggled(
    patterns: Sequence[Sequence[int]], answers: Sequence[int], size: int, noise: float, seed: int
) -> Dataset:
    which = np.arange(size) * len(patterns) // size
    points = np.array(patterns, dtype=float)[which]
    points += np.random.default_rng(seed).uniform(-noise, noise, points.shape)
    bounds = (-0.3 - noise, 1.3 + noise)
    return Dataset(points, np.array(answers, dtype=float)[which], ("0", "1"), bounds=bounds)


def and_gate(size: int = 400, noise: float = 0.025, seed: int = 0) -> Dataset:
    return _jiggled([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1], size, noise, seed)


def or_gate(size: int = 400, noise: float = 0.025, seed: int = 0) -> Dataset:
    return _jiggled([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 1], size, noise, seed)


def xor(size: int = 400, noise: float = 0.025, seed: int = 0) -> Dataset:
    # The classic experiments train in this order, and their results depend on it.
    return _jiggled([[0, 1], [1, 0], [0, 0], [1, 1]], [1, 1, 0, 0], size, noise, seed)


def separable(size: int = 200, noise: float = 0.025, seed: int = 0) -> Dataset:
    return _jiggled([[0, 1, 0], [1, 0, 0]], [0, 1], size, noise, seed)


def _scattered(
    shape: Callable[[Array, Array, Array], tuple[Array, Array]],
    count: int,
    size: int,
    noise: float,
    seed: int,
) -> Dataset:
    """`count` equal classes, placed by shape(class, u, v) with u and v uniform from 0 to 1."""
    random = np.random.default_rng(seed)
    classes = (np.arange(size) * count // size).astype(np.float64)
    points = np.column_stack(shape(classes, random.random(size), random.random(size)))
    points += random.normal(0, noise * RADIUS, points.shape)
    return Dataset(points, classes, LETTERS[:count], bounds=BOUNDS)


def _polar(radius: Array, turns: Array) -> tuple[Array, Array]:
    return radius * np.cos(2 * np.pi * turns), radius * np.sin(2 * np.pi * turns)


def blobs(size: int = 400, noise: float = 0.18, seed: int = 0) -> Dataset:
    return _scattered(lambda c, _u, _v: (4.6 * c - 2.3, 4.6 * c - 2.3), 2, size, noise, seed)


def rare(size: int = 1000, noise: float = 0.18, seed: int = 0) -> Dataset:
    """Two clouds that overlap, with one point in twenty in the second."""
    classes = (np.arange(size) >= size - max(size // 20, 2)).astype(np.float64)
    points = np.random.default_rng(seed).normal(0, noise * RADIUS, (size, 2))
    return Dataset(points + (1.7 * classes - 0.5)[:, None], classes, LETTERS[:2], bounds=BOUNDS)


def circles(size: int = 400, noise: float = 0.04, seed: int = 0) -> Dataset:
    def shape(c: Array, u: Array, v: Array) -> tuple[Array, Array]:
        return _polar(np.where(c == 1, 2.2 * np.sqrt(u), 3.7 + 1.3 * u), v)

    return _scattered(shape, 2, size, noise, seed)


def moons(size: int = 400, noise: float = 0.07, seed: int = 0) -> Dataset:
    def shape(c: Array, u: Array, _: Array) -> tuple[Array, Array]:
        x, y = _polar(np.full(size, 3.3), (u + c) / 2)
        return x + 3.3 * (c - 0.5), y + 1.6 * (c - 0.5)

    return _scattered(shape, 2, size, noise, seed)


def quadrants(size: int = 400, noise: float = 0.0, seed: int = 0) -> Dataset:
    """XOR again, filling the plane: class B is where x₁ and x₂ have the same sign."""

    def shape(c: Array, u: Array, v: Array) -> tuple[Array, Array]:
        side = np.where(np.arange(size) % 2, 1.0, -1.0)
        return side * (0.3 + 4.9 * u), side * (2 * c - 1) * (0.3 + 4.9 * v)

    return _scattered(shape, 2, size, noise, seed)


def _arms(count: int, turns: float, size: int, noise: float, seed: int) -> Dataset:
    def shape(c: Array, _u: Array, _v: Array) -> tuple[Array, Array]:
        along = np.arange(size) * count / size - c
        return _polar(0.5 + 4.9 * along, turns * along + c / count)

    return _scattered(shape, count, size, noise, seed)


def spiral(size: int = 500, noise: float = 0.015, seed: int = 0) -> Dataset:
    return _arms(2, 1.75, size, noise, seed)


def three_spirals(size: int = 600, noise: float = 0.02, seed: int = 0) -> Dataset:
    return _arms(3, 1.0, size, noise, seed)


def _measured(
    height: Callable[[Array], Array], features: int, size: int, noise: float, seed: int
) -> Dataset:
    random = np.random.default_rng(seed)
    points = random.uniform(-5.7, 5.7, (size, features))
    return Dataset(points, height(points) + random.normal(0, noise, size), bounds=BOUNDS)


def curve(size: int = 200, noise: float = 0.06, seed: int = 0) -> Dataset:
    return _measured(lambda x: np.sin(x[:, 0]) + x[:, 0] / 8, 1, size, noise, seed)


def plane(size: int = 400, noise: float = 0.05, seed: int = 0) -> Dataset:
    return _measured(lambda x: x.sum(axis=1) / 10, 2, size, noise, seed)


def bumps(size: int = 600, noise: float = 0.02, seed: int = 0) -> Dataset:
    """Three hills and three hollows, like a small chessboard."""

    def height(points: Array) -> Array:
        total = np.zeros(len(points))
        for column, x in enumerate((-3.8, 0, 3.8)):
            for row, y in enumerate((2.6, -2.6)):
                total += (-1) ** (column + row) * np.exp(-np.square(points - (x, y)).sum(1) / 4)
        return total

    return _measured(height, 2, size, noise, seed)


def drawn(points: Sequence[tuple[float, float, int]]) -> Dataset:
    """A dataset of (x₁, x₂, class number) points."""
    table = np.array(points, dtype=float).reshape(-1, 3)
    count = int(table[:, 2].max(initial=1)) + 1
    return Dataset(table[:, :2], table[:, 2], LETTERS[:count], bounds=BOUNDS)
