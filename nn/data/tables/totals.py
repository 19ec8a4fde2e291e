"""The rows that a spreadsheet may end with: those whose numbers sum up the rows above."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cache, partial
from typing import Any

import numpy as np

from nn.arrays import Array
from nn.data import cells
from nn.data.tables.columns import Gatherer

MOST_SUMMARIES = 8
_CELLS_LOOKED_AT, _COLUMNS_JUDGED = 60, 12
_FEWEST_UNLABELLED = 5  # rows above; fewer add up to the next by chance

Statistic = Callable[[Array], Any]
# An ordinary row can hold a column's mean or its extreme, so those need a word as well.
_NAMED: dict[str, tuple[Statistic, ...]] = {
    r"\b(sub)?totals?\b|\bsum\b|summe|gesamt|合计": (np.sum, np.mean),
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
        words = " ".join(cells.key(cell) for cell in row if not cells.any_quantity(cell))
        named = [each for word, some in _NAMED.items() if re.search(word, words) for each in some]
        figures = [index for index, cell in enumerate(row) if cells.any_quantity(cell)]
        agreeing = 0
        for index in figures[:_COLUMNS_JUDGED]:
            mark, above = column(index)
            *found, stated = (cells.any_quantity(r[index], mark) for r in (*between, row))
            values = np.append(above, [each.value for each in found if each])
            assert stated is not None
            agreeing += _agrees(stated.value, values, named)
        return agreeing > 0 and 2 * agreeing >= len(figures[:_COLUMNS_JUDGED])

    for count in range(len(tail), 0, -1):
        if all(sums_up(row, tail[:-count]) for row in tail[-count:]):
            return count
    return 0


def _agrees(stated: float, values: Array, named: list[Statistic]) -> bool:
    if len(values) < 2:
        return False
    rounding = 0.501 * 10.0 ** min(int(Decimal(repr(stated)).normalize().as_tuple().exponent), 0)
    stands_out = len(values) >= _FEWEST_UNLABELLED and abs(stated) > 2 * np.abs(values).max()
    statistics: list[Statistic] = [*named, np.sum] if stands_out else named
    return any(abs(each(values) - stated) <= rounding + 1e-4 * abs(stated) for each in statistics)
