"""The rows of a spreadsheet that are no data: those whose numbers sum up the rows above."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cache, partial
from typing import Any

import numpy as np

from nn.arrays import Array
from nn.data import cells
from nn.data.tables.columns import Gatherer
from nn.data.tables.table import Table

MOST_SUMMARIES = 8
_MOST_SUBTOTALS = 10_000
_CELLS_LOOKED_AT, _COLUMNS_JUDGED = 60, 12
_FEWEST_UNLABELLED = 5  # rows above; fewer add up to the next by chance
_TOTAL = r"\b(sub)?totals?\b|\bsum\b|summe|gesamt|合计"

Statistic = Callable[[Array], Any]
# An ordinary row can hold a column's mean or its extreme, so those need a word as well.
_NAMED: dict[str, tuple[Statistic, ...]] = {
    _TOTAL: (np.sum, np.mean),
    r"\b(average|avg|mean)\b|mittel|moyenne|m[eé]dia\b|promedio|平均": (np.mean,),
    r"\bmedian\b": (np.median,),
    r"\b(sd|std|stdev|deviation)\b": (np.std, partial(np.std, ddof=1)),
    r"\bmin(imum)?\b": (np.min,),
    r"\bmax(imum)?\b": (np.max,),
}


def count_summaries(tail: Sequence[list[str]], gatherers: Sequence[Gatherer]) -> int:
    """How many of the last rows are such. The `gatherers` hold all that is above the `tail`."""

    @cache
    def column(index: int) -> tuple[str, Array]:
        mark = gatherers[index].mark() or "."
        return mark, gatherers[index].numbers_as_written(mark)

    def sums_up(row: list[str], between: Sequence[list[str]]) -> bool:
        row = row[:_CELLS_LOOKED_AT]
        figures = [index for index, cell in enumerate(row) if cells.any_quantity(cell)]
        # A word that other rows have too, such as "average" for a condition, is only a label.
        words = " ".join(
            cells.key(cell)
            for index, cell in enumerate(row)
            if index not in figures
            and not gatherers[index].has_seen(cell)
            and all(other[index] != cell for other in tail if other[:_CELLS_LOOKED_AT] != row)
        )
        named = [each for word, some in _NAMED.items() if re.search(word, words) for each in some]
        if len(figures) == 1:  # one row or another has to hold these
            named = [each for each in named if each not in (np.min, np.max, np.median)]
        agreeing = 0
        for index in figures[:_COLUMNS_JUDGED]:
            mark, above = column(index)
            *found, stated = (cells.any_quantity(r[index], mark) for r in (*between, row))
            assert stated is not None
            if named or _stands_out(stated.value, above[:_CELLS_LOOKED_AT]):  # before the long part
                values = np.append(above, [each.value for each in found if each])
                agreeing += _agrees(stated.value, values, named)
        return 2 * agreeing > len(figures[:_COLUMNS_JUDGED])

    for count in range(len(tail), 0, -1):
        if all(sums_up(row, tail[:-count]) for row in tail[-count:]):
            return count
    return 0


def subtotals_in(table: Table) -> frozenset[int]:
    """The lines of rows that are called a total, and hold the sums of those since the last such."""
    columns = table.columns[:_CELLS_LOOKED_AT]
    is_called = np.zeros(len(table), bool)
    for column in filter(None, (each if each.words else each.strays for each in columns[:3])):
        says_so = [bool(re.search(_TOTAL, word.lower())) for word in column.words]
        if any(says_so):
            is_called |= np.array([*says_so, False])[column.places]
    numbers = [column.values for column in columns if not column.words][:_COLUMNS_JUDGED]
    found, start = set(), 0
    for row in np.flatnonzero(is_called)[:_MOST_SUBTOTALS].tolist():
        stated = [(each[row], each[start:row].astype(float)) for each in numbers]
        stated = [(own, above[~np.isnan(above)]) for own, above in stated if not np.isnan(own)]
        agreeing = sum(_agrees(float(own), above, [np.sum]) for own, above in stated)
        if 2 * agreeing > len(stated):
            found.add(int(table.lines[row]))
        start = row + 1
    return frozenset(found)


def _stands_out(stated: float, values: Array) -> bool:
    return bool(abs(stated) > 2 * np.abs(values).max(initial=0))


def _agrees(stated: float, values: Array, named: list[Statistic]) -> bool:
    if len(values) < 2:
        return False
    rounding = 0.501 * 10.0 ** min(int(Decimal(repr(stated)).normalize().as_tuple().exponent), 0)
    stands_out = len(values) >= _FEWEST_UNLABELLED and _stands_out(stated, values)
    statistics: list[Statistic] = [*named, np.sum] if stands_out else named
    return any(abs(each(values) - stated) <= rounding + 1e-4 * abs(stated) for each in statistics)
