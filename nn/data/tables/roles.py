"""What each column is for, and the dataset that follows from that."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nn.data import cells, room
from nn.data.dataset import Dataset
from nn.data.tables import dates
from nn.data.tables.table import Column, Table, TableError

NUMBER, CATEGORY, IGNORED = "number", "category", "ignored"
DATE, DAY_FIRST, MONTH_FIRST = "date", "date, day first", "date, month first"
MOST_CLASSES = 100
CLASS_NAMES = r"class(es)?|labels?|species|variety|diagnosis|digit"

_MONTH_IS_FIRST = {DATE: None, DAY_FIRST: False, MONTH_FIRST: True}
_IN_PERCENT = re.compile(r"%|percent|pct")
_DARKEST = {28: 255, 8: 16}  # of the pixels of the two sets of digits, by their side


class _Input(NamedTuple):
    name: str
    values: NDArray[Any]
    categories: tuple[str, ...]
    notation: cells.Notation


@dataclass(frozen=True)
class Plan:
    roles: tuple[str, ...]  # for each column, when it is not the target
    reasons: tuple[str, ...]  # why a column was ignored
    target: int
    classify: bool
    order: tuple[int, ...] = ()  # of the inputs, if a saved model has them in another
    is_settled: bool = True  # not while the target is only the likeliest column
    whole_percents: bool = False  # for a saved model that takes 45% as 45

    def aimed_at(self, table: Table, target: int) -> "Plan":
        classify = holds_classes(table.columns[target])
        return replace(self, order=(), target=target, classify=classify, is_settled=True)

    def with_role(self, index: int, role: str) -> "Plan":
        if role not in (NUMBER, CATEGORY, IGNORED, *_MONTH_IS_FIRST):
            raise ValueError(f"there is no role {role!r}")
        return replace(self, order=(), roles=(*self.roles[:index], role, *self.roles[index + 1 :]))

    @property
    def inputs(self) -> list[int]:
        columns = self.order or range(len(self.roles))
        return [i for i in columns if self.roles[i] != IGNORED and i != self.target]

    def dataset(self, table: Table) -> Dataset:
        """The rows that have a target."""
        target = self._as_used(table.columns[self.target], as_labels=self.classify)
        _check_target(target, self.classify)
        inputs = [each for index in self.inputs for each in self._inputs_from(table, index)]
        if not inputs:
            raise TableError(f"No column is left to predict {target.title} from.")
        if len({each.name for each in inputs}) < len(inputs):
            raise TableError("A part of a date has the name of another column. Ignore that one.")
        rows = np.flatnonzero(target.present)
        targets, classes = _numbered(target) if self.classify else (target.values, ())
        _check_room(len(rows), [len(each.categories) for each in inputs], len(classes))
        features = np.column_stack([each.values for each in inputs])
        may_be_pictures = classes and not any(each.categories for each in inputs)
        return Dataset(
            features[rows] if target.missing else features,
            targets[rows],
            classes,
            tuple(each.name for each in inputs),
            target.title,
            tuple(each.categories for each in inputs),
            image_side=image_side([each.values for each in inputs]) if may_be_pictures else 0,
            lines=table.lines[rows],
            file_columns=len(table.columns),
            notations=tuple(each.notation for each in inputs),
        )

    def _as_used(self, column: Column, as_labels: bool) -> Column:
        column = column if as_labels else column.numeric
        column = column.in_whole_percents if self.whole_percents else column
        return column.labelled if as_labels else column

    def _inputs_from(self, table: Table, index: int) -> Iterator[_Input]:
        column, role = table.columns[index], self.roles[index]
        if role in _MONTH_IS_FIRST:
            for part, notation in dates.parts_of(column, _MONTH_IS_FIRST[role]):
                yield _input(
                    part, bool(part.words), notation._replace(missing=table.options.missing)
                )
            return
        percent = 1 if self.whole_percents or _counts_percents(column) else cells.PERCENT
        notation = cells.Notation(column.decimal, column.unit, percent, table.options.missing)
        yield _input(self._as_used(column, role == CATEGORY), role == CATEGORY, notation)


def image_side(columns: list[NDArray[Any]]) -> int:
    """Of the square pictures that these are the pixels of, if they are like MNIST's or the 8×8."""
    for side, darkest in _DARKEST.items():
        if len(columns) == side**2 and all(each.dtype == np.uint8 for each in columns):
            is_corner_blank = np.median(columns[0]) == 0
            if is_corner_blank and 0.9 * darkest < max(each.max() for each in columns) <= darkest:
                return side
    return 0


def holds_classes(column: Column) -> bool:
    """Words, two values, or codes that count up from 0 or 1. A score from 3 to 8 is a quantity."""
    distinct = column.distinct
    if column.words or len(distinct) <= 2:
        return True
    if (distinct % 1).any() or len(distinct) > min(MOST_CLASSES, len(column.values) / 2):
        return False
    are_codes = -1 <= distinct[0] <= 1 and distinct[-1] <= min(len(distinct) + 1, 10)
    return bool(are_codes or re.fullmatch(CLASS_NAMES, cells.key(column.name)))


def _check_target(column: Column, classify: bool) -> None:
    count, title = len(column.distinct), column.title
    if not count and column.has_unsaved_formulas:
        raise TableError(
            f"The target, {title}, is empty, because its formulas have no saved value. Open the "
            "workbook in a spreadsheet program, and save it again."
        )
    if not count:
        raise TableError(f"The target, {title}, is empty.")
    if count == 1:
        label = column.text(column.distinct[0])
        raise TableError(
            f"Every row of {title} is of one class, {label}; learning needs two or more."
        )
    if classify and count > MOST_CLASSES:
        raise TableError(
            f"{title} has {count:,} different values; the limit is {MOST_CLASSES} classes."
        )


def _check_room(rows: int, counts: list[int], classes: int) -> None:
    if room.room_for_categories(rows, counts, classes):
        return
    inputs = room.inputs_of(counts, room.FEWEST_CATEGORIES)
    if inputs > room.MOST_INPUTS:
        raise TableError(
            f"It makes {inputs:,} inputs, and the limit is {room.MOST_INPUTS:,}. "
            "Ignore some columns."
        )
    most = room.MOST_NUMBERS // room.numbers_in_row(inputs, classes)
    shape = f"{inputs:,} inputs and {classes} classes" if classes > 2 else f"{inputs:,} inputs"
    raise TableError(
        f"With {shape}, there is room for {most:,} rows, and it has {rows:,}. Use fewer rows."
    )


def _counts_percents(column: Column) -> bool:
    """As "Humidity (%)" does, whose 45 is typed as 45%."""
    is_named_so = _IN_PERCENT.search(cells.key(column.name)) and column.percents is None
    return bool(is_named_so and not column.words and column.distinct.max(initial=0) > 1.5)


def _numbered(column: Column) -> tuple[NDArray[Any], tuple[str, ...]]:
    """Each row's place among the column's labels. A missing cell comes after them all."""
    places = np.searchsorted(column.distinct, column.values)
    labels = tuple(map(column.text, column.distinct))
    return places.astype(np.min_scalar_type(len(labels))), labels


def _input(column: Column, is_category: bool, notation: cells.Notation) -> _Input:
    if not is_category:
        return _Input(column.title, column.values, (), notation)
    places, labels = _numbered(column)
    categories = (*labels, "") if column.missing else labels
    return _Input(column.title, places, categories, notation)
