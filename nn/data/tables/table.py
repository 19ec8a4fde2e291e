"""A table that has been read: columns of numbers or of words."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nn.arrays import Indexes, Mask
from nn.data import cells
from nn.data.tables.options import Options
from nn.data.text import excerpt, number_text

MOST_BYTES = 150_000_000
MOST_CELLS = 50_000_000
MOST_COLUMNS = 10_000

Row = tuple[int, list[str]]  # its line in the file, and its cells


class TableError(ValueError):
    """A file cannot be used. The message says why, in words meant for its owner."""


class LimitError(TableError):
    """It is too large, however it is read."""


class JsonError(TableError):
    """It is JSON, and so may be a model."""


class Preview(NamedTuple):
    """The two ends of a file as they are written, and what was decided about it."""

    decided: Options  # None only for what does not apply to the format
    sheets: tuple[str, ...]
    first: list[Row]
    last: list[Row]
    header_lines: tuple[int, ...]


class MisreadError(TableError):
    """With other options, it might be read."""

    def __init__(self, message: str, preview: Preview) -> None:
        super().__init__(message)
        self.preview = preview


class Block(NamedTuple):
    """Rows of one width, with no list made for each."""

    lines: Indexes
    cells: list[str]  # row after row

    @classmethod
    def of(cls, rows: list[Row]) -> "Block":
        lines = np.array([line for line, _ in rows], np.intp)
        return cls(lines, list(chain.from_iterable(row for _, row in rows)))

    def last_rows(self, count: int) -> list[Row]:
        width, total = len(self.cells) // len(self.lines), len(self.lines)
        indexes = range(max(total - count, 0), total)
        return [(int(self.lines[i]), self.cells[i * width : (i + 1) * width]) for i in indexes]


# (rows, width, a test of their cells) → the next rows at once, or None and they are left in place
TakeBlock = Callable[[int, int, Callable[[list[str]], bool]], Block | None]


@dataclass(frozen=True)
class Rows:
    """What each format's reader gives."""

    rows: Iterator[Row]
    progress: Callable[[], float]  # the share of the file that has been read
    decided: Options  # its sheet, or its encoding and separator
    notes: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    unsaved: Mapping[int, int] = field(default_factory=dict)  # formulas with no value, by column
    # If the format declares them: the columns' names, which hold labels, and which is the target.
    names: list[str] | None = None
    nominal: list[bool] | None = None
    target: int | None = None
    in_percent: frozenset[int] = frozenset()  # the columns that a workbook shows so
    take_block: TakeBlock | None = None  # a short cut through `rows`

    @property
    def is_sheet(self) -> bool:
        return self.decided.sheet is not None


@dataclass(frozen=True, eq=False)
class Column:
    """`values` are numbers or, if there are `words`, indexes into them. NaN means missing."""

    name: str  # as in the file, so perhaps empty
    title: str  # never empty, and unlike any other
    values: NDArray[Any]
    words: tuple[str, ...] = ()
    strays: "Column | None" = None  # the few words in a column of numbers
    decimal: str = "."
    is_decimal_doubtful: bool = False  # the other mark would give other numbers
    unit: str = ""
    spellings: Mapping[float, str] = field(default_factory=dict)  # of a few numbers with a unit
    percents: Mask | None = None  # which cells had a percent sign
    has_unsaved_formulas: bool = False

    @cached_property
    def labelled(self) -> "Column":
        """For use as classes or categories, where a stray word is one more label."""
        if self.strays is None:
            return self
        count, places = len(self.distinct), np.searchsorted(self.distinct, self.values)
        values = np.where(self.present, places, self.strays.values + count)
        words = (*map(self.text, self.distinct), *self.strays.words)
        return replace(self, values=values, words=words, strays=None, percents=None)

    @cached_property
    def numeric(self) -> "Column":
        """For use as numbers, where a word is missing."""
        if not self.words:
            return self
        found = [cells.quantity(word) for word in self.words]
        found = [each if each and each.is_plain else None for each in found]
        numbers = np.array(
            [*(each and cells.worth(each, cells.PERCENT) for each in found), None], float
        )
        percents = np.array([*(each is not None and each.unit == "%" for each in found), False])
        if np.isnan(numbers).all():
            raise TableError(
                f"{self.title} holds words, such as “{excerpt(self.words[0])}”, not numbers."
            )
        return replace(self, values=numbers[self.places], words=(), percents=percents[self.places])

    @property
    def places(self) -> Indexes:
        """Each row's index into the `words`, or −1."""
        return np.where(self.present, self.values.astype(float), -1).astype(np.intp)

    @property
    def in_whole_percents(self) -> "Column":
        """With 45% as 45, which is how a model of format version 1 was trained."""
        if self.percents is None:
            return self
        values = np.where(self.percents, np.round(self.values * 100.0, 12), self.values)
        return replace(self, values=values, percents=None)

    @cached_property
    def present(self) -> Mask:
        present: Mask = ~np.isnan(self.values)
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
        if self.words:
            return self.words[int(value)]
        return self.spellings.get(value) or number_text(value)

    def cell(self, row: int) -> str:
        return self.text(self.values[row])


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    lines: Indexes  # where each row stands in the file
    has_header: bool
    preview: Preview
    notes: tuple[str, ...] = ()  # what was skipped, merged or assumed; the weightiest first
    flagged_target: int | None = None  # if the file itself says which it is

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def options(self) -> Options:
        """How it was read, guesses included."""
        return self.preview.decided


def check_bytes(size: int) -> None:
    if size > MOST_BYTES:
        megabytes = -(-size // 10**6)
        raise LimitError(f"It is {megabytes:,} MB, and the limit is {MOST_BYTES // 10**6} MB.")


def check_size(rows: int, columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise LimitError(f"It has {columns:,} columns, and the limit is {MOST_COLUMNS:,}.")
    if rows * columns > MOST_CELLS:
        raise LimitError(
            f"It has more than {MOST_CELLS // 10**6} million cells, which is the limit."
        )
