"""A table that has been read: columns of numbers or of words."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nn.arrays import Indexes
from nn.data.cells import number
from nn.data.text import excerpt, number_text

MOST_BYTES = 150_000_000
MOST_CELLS = 50_000_000
MOST_COLUMNS = 10_000

Row = tuple[int, list[str]]  # its line in the file, and its cells


class TableError(ValueError):
    """A file cannot be used. The message says why, in words meant for its owner."""


class Rows(NamedTuple):
    """What each format's reader gives."""

    rows: Iterator[Row]
    progress: Callable[[], float]  # the share of the file that has been read
    delimiter: str = ""  # none, in a workbook
    names: list[str] | None = None  # if the format declares them
    notes: tuple[str, ...] = ()
    nominal: list[bool] | None = None  # likewise, which columns hold labels


@dataclass(frozen=True, eq=False)
class Column:
    """`values` are numbers or, if there are `words`, indexes into them. NaN means missing."""

    name: str  # as in the file, so perhaps empty
    title: str  # never empty, and unlike any other
    values: NDArray[Any]
    words: tuple[str, ...] = ()
    with_strays: "Column | None" = None  # as words, if it is numbers and a few stray words

    @property
    def labelled(self) -> "Column":
        """For use as classes or categories, where a stray word is one more label."""
        return self.with_strays or self

    @cached_property
    def numeric(self) -> "Column":
        """For use as numbers, where a word is missing."""
        if not self.words:
            return self
        numbers = np.array([*map(number, self.words), None], dtype=float)
        if np.isnan(numbers).all():
            raise TableError(
                f"{self.title} holds words, such as “{excerpt(self.words[0])}”, not numbers."
            )
        places = np.nan_to_num(self.values.astype(float), nan=-1).astype(np.intp)
        return Column(self.name, self.title, numbers[places])

    @cached_property
    def present(self) -> NDArray[np.bool_]:
        present: NDArray[np.bool_] = ~np.isnan(self.values)
        return present

    @cached_property
    def missing(self) -> int:
        return int(np.isnan(self.values).sum()) if self.values.dtype.kind == "f" else 0

    @cached_property
    def distinct(self) -> NDArray[Any]:
        """In order, without NaN."""
        if self.values.dtype == np.uint8:  # counting is far quicker than sorting
            return np.flatnonzero(np.bincount(self.values))
        return np.unique(self.values[self.present] if self.missing else self.values)

    def text(self, value: float) -> str:
        if np.isnan(value):
            return ""
        return self.words[int(value)] if self.words else number_text(value)

    def cell(self, row: int) -> str:
        return self.text(self.values[row])


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    lines: Indexes  # where each row stands in the file
    has_header: bool
    notes: tuple[str, ...] = ()  # what was skipped, merged or assumed

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]


def check_bytes(size: int) -> None:
    if size > MOST_BYTES:
        megabytes = -(-size // 10**6)
        raise TableError(f"It is {megabytes:,} MB, and the limit is {MOST_BYTES // 10**6} MB.")


def check_size(rows: int, columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise TableError(f"It has {columns:,} columns, and the limit is {MOST_COLUMNS:,}.")
    if rows * columns > MOST_CELLS:
        raise TableError(
            f"It has more than {MOST_CELLS // 10**6} million cells, which is the limit."
        )
