"""A table of numbers and the thing to predict, in their own units and words."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nn.arrays import Array, Indexes, finite, read_only
from nn.data.cells import Notation


@dataclass(frozen=True, eq=False)
class Dataset:
    """With `classes`, each target is an index into them. Without, it is a quantity.

    A feature with `categories` holds indexes into them too. In any other, NaN means missing.
    """

    features: NDArray[Any]  # (samples, features), in any type of number: pixels fit in bytes
    targets: Array  # (samples,)
    classes: tuple[str, ...] = ()
    names: tuple[str, ...] = ()  # of the features; x₁, x₂, … unless given
    target_name: str = "y"
    categories: tuple[tuple[str, ...], ...] = ()
    bounds: tuple[float, float] | None = None  # the range that all features share, if they do
    image_side: int = 0  # if the features are the pixels of a square image, row by row
    held_out: int = 0  # the last rows, if the dataset comes with its own test set
    lines: Indexes | None = None  # where each row stands in its file
    file_columns: int = 0  # how many columns that file has
    credit: str = ""
    notations: tuple[Notation, ...] = ()  # how that file writes each feature

    def __post_init__(self) -> None:
        features = np.array(self.features)
        if features.dtype.kind not in "uif":
            features = finite(self.features, "features")
        targets = read_only(finite(self.targets, "targets").copy())
        if features.ndim != 2 or targets.shape != features.shape[:1]:
            raise ValueError(
                "features must have the shape (samples, features) and targets (samples,), "
                f"not {features.shape} and {targets.shape}"
            )
        if features.dtype.kind == "f" and np.isinf(features).any():
            raise ValueError("features must be finite, or NaN where they are missing")
        count = features.shape[1]
        names = tuple(self.names) or tuple(f"x{subscript(i + 1)}" for i in range(count))
        if len(names) != count:
            raise ValueError(f"there are {len(names)} names for {count} features")
        vars(self).update(features=read_only(features), targets=targets, names=names)
        vars(self).update(categories=self.categories or ((),) * count)
        vars(self).update(notations=self.notations or (Notation(),) * count)

    @classmethod
    def labelled(
        cls,
        features: ArrayLike,
        labels: ArrayLike,
        names: Sequence[str] = (),
        **details: Any,  # noqa: ANN401
    ) -> "Dataset":
        """Classes from labels of any kind, in sorted order: 0/1, −1/1 and no/yes train alike."""
        classes, indexes = np.unique(np.asarray(labels), return_inverse=True)
        targets, words = indexes.astype(np.float64), tuple(map(str, classes))
        return cls(np.asarray(features), targets, words, tuple(names), **details)

    def __len__(self) -> int:
        return len(self.targets)

    @cached_property
    def digest(self) -> str:
        """Tells these rows, in this order, from any others. None can be read back from it."""
        digest = hashlib.sha256(repr((self.categories, self.classes)).encode(errors="replace"))
        for part in (self.features, self.targets):
            digest.update(np.ascontiguousarray(part).data)
        return digest.hexdigest()[:16]

    @property
    def place_name(self) -> str:
        return "Row" if self.lines is None else "Line"

    def place_of(self, row: int) -> int:
        """Its line in the file or, without a file, its number."""
        return row + 1 if self.lines is None else int(self.lines[row])

    @property
    def obstacle(self) -> str:
        """Why there is nothing to learn here, if that is so."""
        if not len(self):
            return "There are no rows to learn from"
        if self.classes and np.ptp(self.targets) == 0:
            label = self.classes[int(self.targets[0])]
            return f"Every row is of one class, {label}, and learning needs at least two"
        return ""


def subscript(number: int) -> str:
    return str(number).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))
