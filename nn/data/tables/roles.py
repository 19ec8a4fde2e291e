"""What each column is for, and the dataset that follows from that."""

import re
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nn.data import cells
from nn.data.dataset import Dataset
from nn.data.tables.table import MOST_CELLS, Column, Table, TableError

NUMBER, CATEGORY, IGNORED = "number", "category", "ignored"
MOST_CLASSES, MOST_CATEGORIES = 100, 200

_CLASS_NAMES = r"class(es)?|labels?|species|variety|diagnosis|digit"


@dataclass(frozen=True)
class Plan:
    roles: tuple[str, ...]  # for each column, when it is not the target
    reasons: tuple[str, ...]  # why a column was ignored
    target: int
    classify: bool
    order: tuple[int, ...] = ()  # of the inputs, if a saved model has them in another

    def aimed_at(self, table: Table, target: int) -> "Plan":
        return replace(self, order=(), target=target, classify=holds_classes(table.columns[target]))

    def with_role(self, index: int, role: str) -> "Plan":
        return replace(self, order=(), roles=(*self.roles[:index], role, *self.roles[index + 1 :]))

    @property
    def inputs(self) -> list[int]:
        columns = self.order or range(len(self.roles))
        return [i for i in columns if self.roles[i] != IGNORED and i != self.target]

    def dataset(self, table: Table) -> Dataset:
        """The rows that have a target."""
        target, inputs = table.columns[self.target], self.inputs
        target = target.labelled if self.classify else target.numeric
        _check_target(target, self.classify)
        if not inputs:
            raise TableError(f"No column is left to predict {target.title} from.")
        rows = np.flatnonzero(target.present)
        encoded = [_feature(table.columns[index], self.roles[index]) for index in inputs]
        if len(rows) * sum(len(categories) or 1 for _, categories in encoded) > MOST_CELLS:
            raise TableError("Its categories would make too many inputs. Ignore some columns.")
        features = np.column_stack([values for values, _ in encoded])
        targets, classes = _numbered(target) if self.classify else (target.values, ())
        return Dataset(
            features[rows] if target.missing else features,
            targets[rows],
            classes,
            tuple(table.columns[index].title for index in inputs),
            target.title,
            tuple(categories for _, categories in encoded),
            lines=table.lines[rows],
            file_columns=len(table.columns),
        )


def holds_classes(column: Column) -> bool:
    """Words, two values, or codes that count up from 0 or 1. A score from 3 to 8 is a quantity."""
    distinct = column.distinct
    if column.words or len(distinct) <= 2:
        return True
    if (distinct % 1).any() or len(distinct) > min(MOST_CLASSES, len(column.values) / 2):
        return False
    are_codes = -1 <= distinct[0] <= 1 and distinct[-1] <= min(len(distinct) + 1, 10)
    return bool(are_codes or re.fullmatch(_CLASS_NAMES, cells.key(column.name)))


def _check_target(column: Column, classify: bool) -> None:
    count, title = len(column.distinct), column.title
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


def _numbered(column: Column) -> tuple[NDArray[Any], tuple[str, ...]]:
    """Each row's place among the column's labels. A missing cell comes after them all."""
    places = np.searchsorted(column.distinct, column.values)
    return places.astype(np.uint8), tuple(map(column.text, column.distinct))


def _feature(column: Column, role: str) -> tuple[NDArray[Any], tuple[str, ...]]:
    if role == NUMBER:
        return column.numeric.values, ()
    column = column.labelled
    if len(column.distinct) > MOST_CATEGORIES:
        raise TableError(
            f"{column.title} has over {MOST_CATEGORIES} values, too many for categories."
        )
    places, labels = _numbered(column)
    return places, (*labels, "") if column.missing else labels
