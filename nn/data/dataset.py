"""A table of numbers and the thing to predict, in their own units and words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from nn.arrays import Array, finite, read_only


@dataclass(frozen=True, eq=False)
class Dataset:
    """With `classes`, each target is an index into them. Without, it is a quantity."""

    features: Array  # (samples, features)
    targets: Array  # (samples,)
    classes: tuple[str, ...] = ()
    names: tuple[str, ...] = ()  # of the features; x₁, x₂, … unless given
    target_name: str = "y"
    bounds: tuple[float, float] | None = None  # the range that all features share, if they do
    credit: str = ""

    def __post_init__(self) -> None:
        features = read_only(finite(self.features, "features").copy())
        targets = read_only(finite(self.targets, "targets").copy())
        if features.ndim != 2 or targets.shape != features.shape[:1]:
            raise ValueError(
                "features must have the shape (samples, features) and targets (samples,), "
                f"not {features.shape} and {targets.shape}"
            )
        names = self.names or tuple(f"x{subscript(i + 1)}" for i in range(features.shape[1]))
        if len(names) != features.shape[1]:
            raise ValueError(f"there are {len(names)} names for {features.shape[1]} features")
        vars(self).update(features=features, targets=targets, names=tuple(names))

    @classmethod
    def labelled(
        cls, features: ArrayLike, labels: ArrayLike, names: Sequence[str] = (), credit: str = ""
    ) -> "Dataset":
        """Classes from labels of any kind, in sorted order: 0/1, −1/1 and no/yes train alike."""
        classes, indexes = np.unique(np.asarray(labels), return_inverse=True)
        rows, targets = finite(features, "features"), indexes.astype(np.float64)
        return cls(rows, targets, tuple(map(str, classes)), tuple(names), credit=credit)

    def __len__(self) -> int:
        return len(self.targets)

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
