"""Finding the table in a file's first rows.

Every row above the first that is like the data is its head. The head's row with the most different
cells gives the names, alone or with a neighbour, and the rest is skipped.
"""

from collections import Counter
from itertools import pairwise, zip_longest
from typing import NamedTuple

from nn.data import cells
from nn.data.tables.likeness import Likeness
from nn.data.tables.table import Row

_MOST_ABOVE = 60  # rows of titles and notes
_ROWS_JUDGED = 60


class Layout(NamedTuple):
    width: int
    names: list[str] | None
    header: range  # which rows of the sample give them
    start: int  # the first row of data, in the sample
    target: int | None = None  # if the head flags one, as Orange's does


def find_layout(sample: list[Row], ragged: bool, header: int | None, may_skip: bool) -> Layout:
    """`sample` has no blank rows. Rows are `ragged` if empty cells at their end are not written."""
    rows = _uncommented([row for _, row in sample])
    lengths = Counter(len(row) for row in rows[::-1] if len(row) > 1) or Counter([1])
    width = max(map(len, rows)) if ragged else lengths.most_common(1)[0][0]
    likeness = Likeness(rows, width)
    if not may_skip:
        count = int(not likeness.is_mostly_alike(0)) if header is None else header
        return _named(rows, width, range(count), count, ragged)
    full = _full_rows(rows, width, ragged)
    data = next((index for index in full if likeness.is_mostly_alike(index)), full[0] + 1)
    above = [index for index in full if index < data]
    if header == 0 or not (above or header):
        alike = (i for i in range(full[0]) if len(rows[i]) == width)
        start = next((i for i in alike if likeness.is_mostly_alike(i)), full[0])
        return Layout(width, None, range(0), start)
    # What comes before an empty line is a title.
    after_gap = max((i for i in above if not i or sample[i][0] > sample[i - 1][0] + 1), default=0)
    candidates = [index for index in above if index >= after_gap] or full[:1]
    best = max(candidates, key=lambda i: (_variety(rows[i]), not _is_sentence(rows[i])))
    start = best + 1
    while start < len(rows) - 1 and likeness.is_wholly_unlike(start):
        start += 1
    naming = _with_neighbour(sample, best, start, likeness)
    if header is not None and header != len(naming):
        first = best if header < len(naming) else naming.start
        naming = range(first, first + header)
    layout = _named(rows, width, naming, max(start, naming.stop), ragged)
    return layout._replace(target=_flagged(rows[naming.stop : start], width))


def _full_rows(rows: list[list[str]], width: int, ragged: bool) -> list[int]:
    """Those at the top that are as wide as the table, and not a title or a comment."""
    in_use = len({i for row in rows[-_ROWS_JUDGED:] for i, cell in enumerate(row) if cell.strip()})

    def is_full(row: list[str]) -> bool:
        is_too_long = len(row) > width and bool(row[-1].strip())
        if not ragged and (len(row) < width - 1 or is_too_long or row[0].startswith(("# ", "//"))):
            return False
        filled = [bool(cell.strip()) for cell in row]
        is_short_of_row_names = len(row) > 1 and all(filled[1:])  # which often have no name
        return (len(row) if is_short_of_row_names else sum(filled)) > in_use / 2

    return [index for index, row in enumerate(rows[:_MOST_ABOVE]) if is_full(row)] or [0]


def _variety(row: list[str]) -> int:
    """A first cell may be empty, above row names."""
    return len({cells.key(cell) for cell in row[1:] if cell.strip()})


def _is_sentence(row: list[str]) -> bool:
    """As a title with commas in it is."""
    goes_on = all(cell[:1].islower() for cell in row[1:])
    return row[0][:1].isupper() and goes_on and 2 * sum(" " in cell for cell in row) > len(row)


def _with_neighbour(sample: list[Row], best: int, start: int, likeness: Likeness) -> range:
    """Two rows make the names if one does not tell the columns apart, or the other is no units."""
    line, names = sample[best]
    is_enough = _variety(names) >= max((i for i, n in enumerate(names) if n.strip()), default=0)
    over = sample[best - 1][1] if best and sample[best - 1][0] == line - 1 else []
    if not is_enough and sum(map(bool, map(str.strip, over))) > 1:
        return range(best - 1, best + 1)
    if start == best + 2 and (not is_enough or likeness.labels_in(sample[best + 1][1])):
        return range(best, start)
    return range(best, best + 1)


def _named(rows: list[list[str]], width: int, header: range, start: int, ragged: bool) -> Layout:
    if not header:
        return Layout(width, None, header, start)
    names = _joined(rows[header.start : header.stop])
    if len(names) == width - 1 and not ragged and any(row[-1].strip() for row in rows[start:]):
        names = ["", *names]  # R writes no name above its row names
    return Layout(max(width, len(names)), names, header, start)


def _joined(rows: list[list[str]]) -> list[str]:
    """A word in an upper row also stands for the empty cells to its right."""
    names, uppers = [], [""] * (len(rows) - 1)
    for *over, own in zip_longest(*rows, fillvalue=""):
        uppers = [cell.strip() or last for cell, last in zip(over, uppers, strict=True)]
        parts = (*(uppers if own.strip() else over), own)
        names.append(" ".join(dict.fromkeys(filter(None, map(str.strip, parts)))))
    return names


def _flagged(head: list[list[str]], width: int) -> int | None:
    flags = [i for row in head for i, cell in enumerate(row[:width]) if cell in ("class", "target")]
    return flags[0] if len(flags) == 1 else None


def _uncommented(rows: list[list[str]]) -> list[list[str]]:
    """NumPy writes its header as a comment, just above rows of numbers."""
    for index, (row, below) in enumerate(pairwise(rows[:_MOST_ABOVE])):
        if row[0].startswith("#") and all(map(cells.is_number, below)):
            is_mark_apart = row[0] == "#" and len(row) > len(below)
            names = row[1:] if is_mark_apart else [row[0].removeprefix("# "), *row[1:]]
            if len(names) == len(below) > 1:
                return [*rows[:index], names, *rows[index + 1 :]]
    return rows
