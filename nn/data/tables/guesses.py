"""A first guess at what each column is for."""

import re

import numpy as np

from nn.data import cells
from nn.data.tables.roles import CATEGORY, IGNORED, MOST_CLASSES, NUMBER, Plan, holds_classes
from nn.data.tables.table import Column, Table

_ID = re.compile(r"(?i:(^|[\W_])(id|uuid|guid)$|^id[\W_])|[a-z]I[dD]$")
# These name an id only if nearly every row has a whole number of its own.
_PERHAPS_ID = re.compile(
    r"^$|^#|^unnamed|^row|index|idx|serial|(id|number|code|\b(no|nr|num))$|^(patient|sample|subject|case)$"
)
# These can count 1, 2, 3 and still be measurements.
_QUANTITY = re.compile(r"[xyt]\d?|time|(year|month|week|day|hour|minute|second)s?|age|dose")
_TARGET_NAMES = (
    r"target|survived|outcome|churn",
    r"class(es)?|labels?|species|variety|diagnosis|digit",
    r"y|quality|(sale)?price|mpg|result|output",
)


def guess_plan(table: Table) -> Plan:
    reasons = [_why_useless(table, index) for index in range(len(table.columns))]
    target = _guess_target(table, reasons)
    if all(reason for index, reason in enumerate(reasons) if index != target):
        reasons = ["" if reason == "row numbers" else reason for reason in reasons]  # it is the x
    roles = tuple(
        IGNORED if reason else CATEGORY if column.words else NUMBER
        for column, reason in zip(table.columns, reasons, strict=True)
    )
    return Plan(roles, tuple(reasons), target, False).aimed_at(table, target)


def _why_useless(table: Table, index: int) -> str:
    column = table.columns[index]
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
        return "free text" if distinct > min(MOST_CLASSES, max(present / 2, 3)) else ""
    is_unique = distinct >= 0.9 * present and not (column.distinct % 1).any()
    return _why_a_counter(table, index) if is_unique and present > 2 else ""


def _why_a_counter(table: Table, index: int) -> str:
    """For whole numbers that hardly repeat. In a sorted file, an id gives the label away."""
    column = table.columns[index]
    name, values = (
        cells.key(column.name).replace("_", " "),
        column.values[column.present].astype(float),
    )
    if _PERHAPS_ID.search(name) or (index == 0 and not table.has_header and values.min() >= 1000):
        return "an id"
    if _QUANTITY.fullmatch(name) or index == len(table.columns) - 1 or len(values) < 12:
        return ""
    steps = np.diff(values)
    is_packed = len(column.distinct) == len(values) and np.ptp(values) < 1.1 * len(values)
    in_order = max((steps > 0).mean(), (steps < 0).mean()) >= 0.9 and len(values) >= 20
    return "row numbers" if is_packed or np.ptp(steps) == 0 or (in_order and index == 0) else ""


def _guess_target(table: Table, reasons: list[str]) -> int:
    columns = table.columns
    usable = [index for index, reason in enumerate(reasons) if reason in ("", "constant")]
    first, last = (usable[0], usable[-1]) if usable else (len(columns) - 1,) * 2
    names = [cells.key(column.name) for column in columns]
    if "x" in names:  # then y is a coordinate, unless it comes last
        names = ["" if name == "y" else name for name in names]
    for pattern in _TARGET_NAMES:
        if named := [index for index, name in enumerate(names) if re.fullmatch(pattern, name)]:
            return named[-1]
    ends_in_classes = not reasons[last] and holds_classes(columns[last])
    if not ends_in_classes and not reasons[first] and _leads(table, columns[first]):
        return first
    if reasons[last] == "constant":  # a one-class target, unless another column holds labels
        return next((i for i in reversed(usable) if not reasons[i] and columns[i].words), last)
    return last


def _leads(table: Table, first: Column) -> bool:
    """Files of pixels, and old ones with no header, often put the class first."""
    is_sorted = bool((np.diff(first.values.astype(float)) >= 0).all())
    unnamed = not table.has_header and (bool(first.words) or is_sorted)
    return holds_classes(first) and (unnamed or len(table.columns) > 100)
