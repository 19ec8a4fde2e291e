"""The way from a row in its own units to a network's inputs, and from its outputs back again."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nn.arrays import Array
from nn.data.cells import Notation

SCALINGS = ("standard", "robust", "range", "shared", "none")
_BLOCK_CELLS = 500_000
_ROWS_FOR_QUARTILES = 20_000
_CLIP = 3.0


class Term(NamedTuple):
    """An input that is worked out from the first two features."""

    label: str
    needs: int  # features
    compute: Callable[[Array], Array]
    code: str  # the same, for one row x of an exported script


TERMS = {
    "x1": Term("x₁", 1, lambda x: x[:, 0], "x[0]"),
    "x2": Term("x₂", 2, lambda x: x[:, 1], "x[1]"),
    "x1sq": Term("x₁²", 1, lambda x: x[:, 0] ** 2, "x[0] ** 2"),
    "x2sq": Term("x₂²", 2, lambda x: x[:, 1] ** 2, "x[1] ** 2"),
    "x1x2": Term("x₁x₂", 2, lambda x: x[:, 0] * x[:, 1], "x[0] * x[1]"),
    "sinx1": Term("sin x₁", 1, lambda x: np.sin(x[:, 0]), "math.sin(x[0])"),
    "sinx2": Term("sin x₂", 2, lambda x: np.sin(x[:, 1]), "math.sin(x[1])"),
}


class Derived(NamedTuple):
    """Inputs that someone's own function works out from all the features. No file can hold it."""

    names: tuple[str, ...]
    compute: Callable[[Array], Array]


class Feature(NamedTuple):
    name: str
    typical: float  # the median, which fills gaps; or the index of the commonest category
    categories: tuple[str, ...] = ()  # each becomes an input of 0 or 1; "" stands for missing
    notation: Notation = Notation()
    usual: tuple[float, ...] = ()  # the two numbers beyond which a value is far out, if known

    @property
    def column(self) -> str:
        """That it is read from. Several features come from one column of dates."""
        return self.notation.column or self.name


@dataclass(frozen=True, eq=False)
class Scaler:
    """z = (value − centre) / spread, for each column; and with a `clip` c, z / √(1 + (z/c)²)."""

    centre: Array
    spread: Array
    clip: float = 0

    @classmethod
    def fit(cls, columns: Array, method: str) -> "Scaler":
        """To mean 0 and deviation 1, by the quartiles, to −1…1, by one factor, or not at all."""
        if method not in SCALINGS:
            raise ValueError(f"scaling must be one of {', '.join(SCALINGS)}, not {method!r}")
        zeros, ones = np.zeros(columns.shape[1]), np.ones(columns.shape[1])
        if method == "none" or not len(columns):
            return cls(zeros, ones)
        if method == "shared":
            return cls(zeros, ones * (max(columns.max(), -columns.min()) or 1))
        low, high = columns.min(axis=0), columns.max(axis=0)
        if method == "robust":
            some = columns[:: 1 + len(columns) // _ROWS_FOR_QUARTILES]
            lower, median, upper = np.percentile(some, (25, 50, 75), axis=0)
            spread = np.where(upper > lower, upper - lower, (high - low) / 2)
            return cls(median, np.where(spread > 0, spread, 1), _CLIP)
        if method == "range":
            centre, spread = (low + high) / 2, (high - low) / 2
        else:
            centre = columns.mean(axis=0)
            squares = (np.square(columns[b] - centre).sum(axis=0) for b in blocks(*columns.shape))
            spread = np.sqrt(sum(squares, zeros) / len(columns))
        return cls(centre, np.where((high > low) & (spread > 0), spread, 1))

    def __call__(self, columns: Array) -> Array:
        return self.apply_in_place(columns.astype(np.float64))

    def apply_in_place(self, columns: Array) -> Array:
        """For a large table, which there may be no room to copy."""
        if self.centre.any():
            columns -= self.centre
        if (self.spread != 1).any():
            columns /= self.spread
        for block in blocks(*columns.shape) if self.clip else ():
            columns[block] /= np.hypot(1, columns[block] / self.clip)
        return columns

    def undo(self, columns: Array) -> Array:
        """For targets, which are never clipped."""
        return columns * self.spread + self.centre


@dataclass(frozen=True, eq=False)
class Encoder:
    """Fills gaps, spreads categories over inputs of their own, and works out any terms."""

    features: tuple[Feature, ...]
    terms: tuple[str, ...] = ()  # if any, the inputs are these alone
    derived: Derived | None = None  # or these

    def __post_init__(self) -> None:
        numbers = sum(not feature.categories for feature in self.features[:2])
        for term in self.terms:
            if term not in TERMS or TERMS[term].needs > numbers:
                raise ValueError(f"{term!r} is not an input that these features can give")

    @property
    def computes(self) -> bool:
        """Whether its inputs are worked out from the features, and are not those themselves."""
        return bool(self.terms or self.derived)

    @cached_property
    def typical(self) -> Array:
        return np.array([feature.typical for feature in self.features])

    @cached_property
    def _plan(self) -> tuple[list[int], Array]:
        """For each input, the feature that it comes from, and its category or else NaN."""
        pairs = [
            (column, index)
            for column, feature in enumerate(self.features)
            for index in range(len(feature.categories)) or [np.nan]
        ]
        return [column for column, _ in pairs], np.array([index for _, index in pairs], float)

    @property
    def sources(self) -> list[int]:
        return self._plan[0]

    @property
    def is_flag(self) -> NDArray[np.bool_]:
        """Which inputs stand for a category."""
        return np.zeros(len(self.names), bool) if self.computes else ~np.isnan(self._plan[1])

    @cached_property
    def names(self) -> tuple[str, ...]:
        if self.derived:
            return self.derived.names
        return tuple(TERMS[term].label for term in self.terms) or tuple(
            name
            for f in self.features
            for name in [f"{f.name}: {c or '(missing)'}" for c in f.categories] or [f.name]
        )

    def __call__(self, rows: NDArray[Any]) -> Array:
        values = rows.astype(np.float64)
        if rows.dtype.kind == "f":
            np.copyto(values, self.typical, where=np.isnan(values))
        if self.derived:
            return self.derived.compute(values)
        if self.terms:
            return np.column_stack([TERMS[term].compute(values) for term in self.terms])
        if not self.is_flag.any():
            return values
        columns, indexes = self._plan
        return np.where(self.is_flag, values[:, columns] == indexes, values[:, columns])


@dataclass(frozen=True, eq=False)
class Preparation:
    """All that is learned from the training rows before the network sees them."""

    encoder: Encoder
    input_scaler: Scaler
    target_name: str
    classes: tuple[str, ...]  # none, for regression
    target_scaler: Scaler
    file_columns: int = 0  # of the table trained on, for matching another that has no header

    def inputs_for(self, rows: NDArray[Any]) -> Array:
        return self.input_scaler.apply_in_place(self.encoder(rows))

    @property
    def features(self) -> Sequence[Feature]:
        return self.encoder.features

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """The names of the cells of a row to predict for."""
        return tuple(dict.fromkeys(feature.column for feature in self.features))

    @property
    def decimal(self) -> str:
        """The mark that most of its table's columns have."""
        return max(".,", key=[feature.notation.decimal for feature in self.features].count)

    @property
    def output_names(self) -> tuple[str, ...]:
        """Two classes share one output, which is high for the second."""
        return (self.classes[1:] if len(self.classes) == 2 else self.classes) or (self.target_name,)


def peculiarities(notation: Notation) -> dict[str, object]:
    """Those of its fields that do not have their defaults."""
    plain = Notation()._asdict()
    return {key: value for key, value in notation._asdict().items() if value != plain[key]}


def blocks(rows: int, width: int) -> Iterator[slice]:
    """Slices of a large table, small enough that working on one needs little memory."""
    size = max(_BLOCK_CELLS // max(width, 1), 1)
    return (slice(start, start + size) for start in range(0, rows, size))
