"""A first guess at what each column is for."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from nn.data import cells
from nn.data.tables import dates
from nn.data.tables.roles import CATEGORY, IGNORED, NUMBER, Plan, image_side
from nn.data.tables.table import Column, Table, TableError
from nn.data.tables.targets import likely_targets, settled_target
from nn.data.text import excerpt, number_text

_ID = re.compile(r"(?i:(^|[\W_])(id|uuid|guid)$|^id[\W_])|[a-z]I[dD]$")
# These name an id only if nearly every row has a whole number of its own.
_PERHAPS_ID = re.compile(
    r"^$|^#|^unnamed|^row|index|idx|serial|(id|number|code|\b(no|nr|num))$|^(patient|sample|subject|case)$"
)
# These can count 1, 2, 3 and still be measurements.
_QUANTITY = re.compile(r"[xyt]\d?|time|(year|month|week|day|hour|minute|second)s?|age|dose")
_NINES = re.compile(r"-?9+[89](\.9+)?")
_FEWEST_TO_STAND_OUT = 8  # different numbers


def guess_plan(table: Table, target: str | int | None = None) -> Plan:
    """`target` is a column's name or index. Without it, see whether the plan `is_settled`."""
    if not isinstance(table, Table):
        raise TypeError("guess_plan takes a Table: use nn.read_table first")
    reasons = [_why_useless(table, index) for index in range(len(table.columns))]
    settled = settled_target(table, reasons) if target is None else _index_of(table, target)
    aim = likely_targets(table, reasons)[0] if settled is None else settled
    others = [column.values for index, column in enumerate(table.columns) if index != aim]
    if image_side(others):  # even the pixels that are always blank
        reasons = [""] * len(reasons)
    if all(reason for index, reason in enumerate(reasons) if index != aim):
        reasons = ["" if reason == "row numbers" else reason for reason in reasons]  # it is the x
    roles = tuple(
        IGNORED if reason else CATEGORY if column.words else NUMBER
        for column, reason in zip(table.columns, reasons, strict=True)
    )
    plan = Plan(roles, tuple(reasons), aim, False).aimed_at(table, aim)
    return replace(plan, is_settled=settled is not None)


def missing_codes_in(table: Table, plan: Plan) -> dict[float, list[str]]:
    """Numbers such as −999 that may stand for gaps, each with the columns that have it."""
    found = defaultdict(list)
    for index in (plan.target, *plan.inputs):
        column = table.columns[index]
        if not column.words and len(column.distinct) > _FEWEST_TO_STAND_OUT:
            for code in _far_repeats(column):
                found[code].append(column.title)
    return dict(found)


def _far_repeats(column: Column) -> Iterator[float]:
    """Its least and its greatest number, if they lie far from all the rest and look like codes."""
    least, low, high, greatest = column.distinct[[0, 1, -2, -1]].astype(float).tolist()
    for end, gap in ((least, low - least), (greatest, greatest - high)):
        is_far, is_only_negative = gap > high - low, end < 0 <= low
        is_nines = _NINES.fullmatch(number_text(end))
        is_code = is_nines or (end < 0 and np.count_nonzero(column.values == end) > 2)
        if is_code and (is_far or is_only_negative):
            yield end


def _index_of(table: Table, target: str | int) -> int:
    if not isinstance(target, str):
        return range(len(table.columns))[target]
    titles = [cells.key(column.title) for column in table.columns]
    if cells.key(target) not in titles:
        raise TableError(f"It has no column named “{excerpt(target)}”.")
    return titles.index(cells.key(target))


def _why_useless(table: Table, index: int) -> str:
    column = table.columns[index]
    distinct, present = len(column.distinct), len(column.values) - column.missing
    if not distinct:
        return "formulas with no saved value" if column.has_unsaved_formulas else "empty"
    if distinct == 1 and not (column.words and column.missing):
        return "constant"
    if _ID.search(column.name) and distinct > 2:
        return "an id"
    if column.words:
        if dates.orders_of(column):
            return "dates"
        if distinct <= max(present / 2, 3):
            return ""
        found = [cells.any_quantity(word) for word in column.words[:50]]
        units = {each.unit for each in found if each}
        return "several units" if all(found) and 1 < len(units) <= 4 else "free text"
    is_unique = distinct >= 0.9 * present and not (column.distinct % 1).any()
    return _why_a_counter(table, index) if is_unique and present > 2 and not column.unit else ""


def _why_a_counter(table: Table, index: int) -> str:
    """For whole numbers that hardly repeat. In a sorted file, an id gives the label away."""
    column = table.columns[index]
    name = cells.key(column.name).replace("_", " ")
    values = column.values[column.present].astype(float)
    if _PERHAPS_ID.search(name) or (index == 0 and not table.has_header and values.min() >= 1000):
        return "an id"
    if _QUANTITY.fullmatch(name) or index == len(table.columns) - 1 or len(values) < 12:
        return ""
    steps = np.diff(values)
    is_each_once = len(column.distinct) == len(values)
    is_packed = is_each_once and np.ptp(values) < (2 if len(values) > 50 else 1.1) * len(values)
    in_order = max((steps > 0).mean(), (steps < 0).mean()) >= 0.9 and len(values) >= 20
    if is_packed or np.ptp(steps) == 0:
        return "row numbers"
    # A measurement that the rows are sorted by spreads wider than numbers that are handed out.
    is_one_length = values.min() >= 1000 and np.ptp(np.floor(np.log10(values))) == 0
    is_dense = is_each_once and np.ptp(values) < 10 * len(values)
    return "row numbers" if in_order and (index == 0 or is_one_length or is_dense) else ""
