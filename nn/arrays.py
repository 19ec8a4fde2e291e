"""The array type, and the checks that users' numbers pass on the way in."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[np.float64]
Indexes: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]
Seed: TypeAlias = int | Sequence[int]  # a stack of networks may have one for each


def finite(values: ArrayLike, name: str) -> Array:
    """`values` as floats, or an error that says what is wrong with them."""
    try:
        array = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be numbers in rows of equal length: {error}") from None
    if not np.isfinite(array).all():
        place = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0].tolist()
        raise ValueError(f"{name} must be finite, but there is a NaN or infinity at {place}")
    return array


def read_only(array: Array) -> Array:
    """Lock an array that nobody else holds."""
    array.setflags(write=False)
    return array


def require_count(value: int, name: str, least: int) -> None:
    if not isinstance(value, int | np.integer) or value < least:
        raise ValueError(f"{name} must be a whole number, at least {least}, not {value!r}")


def one_hot(classes: ArrayLike, count: int) -> Array:
    """Class numbers as rows of targets: class 1 of 3 becomes (0, 1, 0)."""
    numbers = finite(classes, "classes")
    if not np.isin(numbers, np.arange(count)).all():
        raise ValueError(f"classes must be whole numbers from 0 to {count - 1}")
    return np.eye(count)[numbers.astype(np.intp)]


def classes_of(outputs: Array, threshold: float = 0.5) -> Indexes:
    """Class numbers for (samples, outputs): above the threshold for one, else the largest."""
    chosen = outputs[..., 0] > threshold if outputs.shape[-1] == 1 else outputs.argmax(axis=-1)
    return np.asarray(chosen, dtype=np.intp)


def balanced_weights(classes: ArrayLike) -> Array:
    """For `Loss.weighted`, so that all classes count alike. They average 1 over the rows."""
    counts = np.bincount(np.asarray(classes, np.intp))
    weights: Array = counts.sum() / (np.count_nonzero(counts) * np.maximum(counts, 1))
    return weights
