"""From a dataset to a network's inputs and targets: split, derive, scale and encode."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nn.arrays import Array, Indexes, one_hot
from nn.data.dataset import Dataset


class Term(NamedTuple):
    """An input that is worked out from the first two features."""

    label: str
    needs: int  # features
    compute: Callable[[Array], Array]


TERMS = {
    "x1": Term("x₁", 1, lambda x: x[:, 0]),
    "x2": Term("x₂", 2, lambda x: x[:, 1]),
    "x1sq": Term("x₁²", 1, lambda x: x[:, 0] ** 2),
    "x2sq": Term("x₂²", 2, lambda x: x[:, 1] ** 2),
    "x1x2": Term("x₁x₂", 2, lambda x: x[:, 0] * x[:, 1]),
    "sinx1": Term("sin x₁", 1, lambda x: np.sin(x[:, 0])),
    "sinx2": Term("sin x₂", 2, lambda x: np.sin(x[:, 1])),
}


@dataclass(frozen=True, eq=False)
class Scaler:
    """(value − centre) / spread, for each column."""

    centre: Array
    spread: Array

    @classmethod
    def fit(cls, columns: Array, method: str) -> "Scaler":
        """To mean 0 and deviation 1 ("standard"), to −1…1 ("range"), or not at all ("none")."""
        if method not in ("standard", "range", "none"):
            raise ValueError(f"scaling must be 'standard', 'range' or 'none', not {method!r}")
        if method == "none" or not len(columns):
            return cls(np.zeros(columns.shape[1]), np.ones(columns.shape[1]))
        low, high = columns.min(axis=0), columns.max(axis=0)
        if method == "range":
            centre, spread = (low + high) / 2, (high - low) / 2
        else:
            centre, spread = columns.mean(axis=0), columns.std(axis=0)
        return cls(centre, np.where(high > low, spread, 1))

    def __call__(self, columns: Array) -> Array:
        return (columns - self.centre) / self.spread

    def undo(self, columns: Array) -> Array:
        return columns * self.spread + self.centre


class Samples(NamedTuple):
    rows: Indexes  # in the dataset
    inputs: Array
    targets: Array


@dataclass(frozen=True, eq=False)
class Problem:
    """A dataset, split and made ready for a network. Only training rows shape the scalers."""

    dataset: Dataset
    terms: tuple[str, ...]  # empty for the features as they are
    input_scaler: Scaler
    target_scaler: Scaler
    train: Samples
    test: Samples

    def inputs_for(self, features: Array) -> Array:
        """Rows in the data's own units, as the network takes them."""
        return self.input_scaler(_derive(features, self.terms))

    @property
    def regression(self) -> bool:
        return not self.dataset.classes

    @property
    def input_names(self) -> tuple[str, ...]:
        return tuple(TERMS[term].label for term in self.terms) or self.dataset.names

    @property
    def output_names(self) -> tuple[str, ...]:
        """Two classes share one output, which is high for the second."""
        classes = self.dataset.classes
        return (classes[1:] if len(classes) == 2 else classes) or (self.dataset.target_name,)

    @property
    def constant_inputs(self) -> list[str]:
        """The names of inputs that are the same in every training row, and so teach nothing."""
        same = (self.train.inputs == self.train.inputs[:1]).all(axis=0)
        return [self.input_names[index] for index in np.flatnonzero(same)]


def prepare(
    dataset: Dataset,
    train_share: float = 0.7,
    seed: int = 0,
    scaling: str = "standard",
    terms: Sequence[str] = (),
    *,
    refuse: bool = True,
) -> Problem:
    """Split, scale and encode. Without `refuse`, data that cannot train can still be drawn."""
    if refuse and dataset.obstacle:
        raise ValueError(dataset.obstacle)
    for term in terms:
        if term not in TERMS or TERMS[term].needs > len(dataset.names):
            raise ValueError(f"{term!r} is not an input that this dataset can give")
    train_rows, test_rows = split(dataset, train_share, seed)
    inputs, count = _derive(dataset.features, terms), len(dataset.classes)
    targets = one_hot(dataset.targets, count) if count > 2 else dataset.targets[:, None]
    input_scaler = Scaler.fit(inputs[train_rows], scaling)
    target_scaler = Scaler.fit(targets[train_rows], "none" if count else scaling)
    train, test = (
        Samples(rows, input_scaler(inputs[rows]), target_scaler(targets[rows]))
        for rows in (train_rows, test_rows)
    )
    return Problem(dataset, tuple(terms), input_scaler, target_scaler, train, test)


def split(dataset: Dataset, train_share: float, seed: int) -> tuple[Indexes, Indexes]:
    """Training and test rows, in order. Each class is split alike and keeps a row in training."""
    if not 0 < train_share <= 1:
        raise ValueError(f"train_share must be above 0 and at most 1, not {train_share}")
    random = np.random.default_rng([seed, 2])
    groups = dataset.targets if dataset.classes else np.zeros(len(dataset))
    in_training = np.zeros(len(dataset), dtype=bool)
    for group in np.unique(groups):
        rows = random.permutation(np.flatnonzero(groups == group))
        in_training[rows[: max(1, round(train_share * len(rows)))]] = True
    return np.flatnonzero(in_training), np.flatnonzero(~in_training)


def _derive(features: Array, terms: Sequence[str]) -> Array:
    return np.column_stack([TERMS[term].compute(features) for term in terms]) if terms else features
