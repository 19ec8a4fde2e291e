"""What each column is for: guessed, open to correction, and turned into a dataset."""

import re
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nn.data.dataset import Dataset
from nn.data.tables import cells
from nn.data.tables.table import MOST_CELLS, Column, Table, TableError

NUMBER, CATEGORY, IGNORED = "number", "category", "ignored"
MOST_CLASSES, MOST_CATEGORIES = 100, 200

_ID = re.compile(r"(?i:(^|[\W_])(id|uuid|guid)$|^id[\W_])|[a-z]I[dD]$")
_COUNTER = re.compile(r"(?i)(^$|^#|^unnamed|index|idx|serial|^row|\b(no|nr|num|number|code)\b)")
_CLASS_NAMES = r"class(es)?|labels?|species|variety|diagnosis|survived|churn|digit"
_TARGET_NAMES = (f"target|{_CLASS_NAMES}|outcome", r"y|quality|(sale)?price|mpg|result|output")


@dataclass(frozen=True)
class Plan:
    roles: tuple[str, ...]  # for each column, when it is not the target
    reasons: tuple[str, ...]  # why a column was ignored
    target: int
    classify: bool

    def aimed_at(self, table: Table, target: int) -> "Plan":
        return replace(self, target=target, classify=_holds_classes(table.columns[target]))

    def with_role(self, index: int, role: str) -> "Plan":
        return replace(self, roles=(*self.roles[:index], role, *self.roles[index + 1 :]))

    @property
    def inputs(self) -> list[int]:
        return [i for i, role in enumerate(self.roles) if role != IGNORED and i != self.target]

    def dataset(self, table: Table) -> Dataset:
        """The rows that have a target."""
        target, inputs = table.columns[self.target], self.inputs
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
        )


def guess_plan(table: Table) -> Plan:
    reasons = [_why_useless(column, index) for index, column in enumerate(table.columns)]
    target = _guess_target(table, reasons)
    if all(reason for index, reason in enumerate(reasons) if index != target):
        reasons = ["" if reason == "row numbers" else reason for reason in reasons]  # it is the x
    roles = tuple(
        IGNORED if reason else CATEGORY if column.words else NUMBER
        for column, reason in zip(table.columns, reasons, strict=True)
    )
    return Plan(roles, tuple(reasons), target, False).aimed_at(table, target)


def _why_useless(column: Column, index: int) -> str:
    distinct, present = len(column.distinct), len(column.values) - column.missing
    if not distinct:
        return "empty"
    if distinct == 1 and not (column.words and column.missing):
        return "constant"
    if _ID.search(column.name) and distinct > 2:
        return "an id"
    if column.words:
        if all(cells.DATE.match(word) for word in column.words[:20]):
            return "dates"
        return "free text" if distinct > 60 or distinct > max(present / 2, 3) else ""
    if distinct < 0.9 * present or (column.distinct % 1).any():
        return ""
    if _COUNTER.search(column.name.replace("_", " ")) and index == 0:
        return "an id"
    values = column.values[column.present].astype(float)
    packed = distinct == present and np.ptp(values) < 1.1 * present
    steps = np.diff(values)
    in_order = index == 0 and present >= 20 and ((steps > 0).all() or (steps < 0).all())
    return "row numbers" if (packed and present >= 5) or in_order else ""


def _guess_target(table: Table, reasons: list[str]) -> int:
    columns = table.columns
    usable = [index for index, reason in enumerate(reasons) if reason in ("", "constant")]
    last = usable[-1] if usable else len(columns) - 1
    names = [cells.key(column.name) for column in columns]
    if "x" in names:  # then y is a coordinate, unless it comes last
        names = ["" if name == "y" else name for name in names]
    for pattern in _TARGET_NAMES:
        if named := [index for index, name in enumerate(names) if re.fullmatch(pattern, name)]:
            return named[-1]
    first = usable[0] if usable else last
    is_wide = len(columns) > 100
    leads = not reasons[first] and (is_wide or not table.has_header)
    if leads and _holds_classes(columns[first]) and (columns[first].words or is_wide):
        return first if reasons[last] or not _holds_classes(columns[last]) else last
    if reasons[last] == "constant":
        classes = [i for i in usable if not reasons[i] and _holds_classes(columns[i])]
        return classes[-1] if classes and columns[classes[-1]].words else last
    return last


def _holds_classes(column: Column) -> bool:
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
    if column.words and not classify:
        raise TableError(f"{title} holds words, so it cannot be predicted as a number.")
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
        if column.words:
            raise TableError(
                f"{column.title} holds words, such as “{column.words[-1]}”, not numbers."
            )
        return column.values, ()
    if len(column.distinct) > MOST_CATEGORIES:
        raise TableError(
            f"{column.title} has over {MOST_CATEGORIES} values, too many for categories."
        )
    places, labels = _numbered(column)
    return places, labels + ("",) * bool(column.missing)
