"""Finding the table in a file's first rows: past any title, with or without a header."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from nn.data.tables import cells
from nn.data.tables.table import Row

_MOST_ABOVE = 30  # rows of titles and notes
_COLUMNS_JUDGED, _ROWS_JUDGED = 60, 60


class Layout(NamedTuple):
    width: int
    header: list[str] | None
    start: int  # the first row of data, in the sample
    notes: list[str]


def find_layout(sample: list[Row], ragged: bool, header: bool | None) -> Layout:
    """`sample` has no blank rows. Rows are `ragged` if empty cells at their end are not written."""
    rows = [row for _, row in sample]
    lengths = Counter(len(row) for row in rows[::-1] if len(row) > 1) or Counter([1])
    width = max(map(len, rows)) if ragged else lengths.most_common(1)[0][0]
    in_use = len({i for row in rows[-_ROWS_JUDGED:] for i, cell in enumerate(row) if cell.strip()})
    votes = _Votes(rows, width)

    def filled(index: int) -> int:
        marks = [bool(cell.strip()) for cell in rows[index]]
        return len(marks) if all(marks[1:]) else sum(marks)  # row names often have no name

    def is_full(index: int) -> bool:
        row = rows[index]
        fits = len(row) >= width - 1 and not row[0].startswith(("# ", "//")) if not ragged else True
        return fits and filled(index) > in_use / 2

    top = range(min(len(rows), _MOST_ABOVE))
    full = [index for index in top if is_full(index)] or [0]
    data = next((index for index in full if votes.for_data(rows[index]) > 0), full[0] + 1)
    above = [index for index in full if index < data]
    if header is False or (not above and not header):
        start = min(
            [full[0], *(i for i in top if len(rows[i]) == width and votes.for_data(rows[i]) > 0)]
        )
        return Layout(width, None, start, _skipped(sample[:start]))
    # Among rows as full as each other, names come after a gap and before any units.
    after_gap = max((i for i in above if not i or sample[i][0] > sample[i - 1][0] + 1), default=0)
    chosen = max([index for index in above if index >= after_gap] or full[:1], key=filled)
    start = chosen + 1
    if start < min(data, len(rows) - 1) and votes.is_units(rows[start]):
        start += 1
    names = rows[chosen]
    if len(names) == width - 1 and not ragged and any(row[-1].strip() for row in rows[start:]):
        names = ["", *names]  # R writes no name above its row names
    width = max(width, len(names))
    return Layout(width, names, start, _skipped(sample[:chosen] + sample[chosen + 1 : start]))


def _skipped(rows: list[Row]) -> list[str]:
    lines = ", ".join(str(line) for line, _ in rows[:6]) + ", …" * (len(rows) > 6)
    return [f"Skipped line{'s' * (len(rows) > 1)} {lines}, above the data."] if rows else []


class _Votes:
    """Each column says whether a row looks like the rows further down."""

    def __init__(self, rows: list[list[str]], width: int) -> None:
        self._width = width
        below = [row for row in rows[1:] if len(row) > width / 2][-_ROWS_JUDGED:]
        self._numeric: list[int] = []
        self._labels: dict[int, Counter[str]] = {}
        for index in sorted({*range(min(width, _COLUMNS_JUDGED)), width - 1}):
            column = [row[index] for row in below if index < len(row)]
            column = [cell for cell in column if not cells.is_missing(cell)]
            if column and sum(map(cells.is_number, column)) >= len(column) / 2:
                self._numeric.append(index)
            elif len({cells.key(cell) for cell in column}) < len(column):
                self._labels[index] = Counter(cells.key(r[index]) for r in rows if index < len(r))

    def for_data(self, row: list[str]) -> float:
        """Above zero for data, and otherwise for names or notes."""
        if self._counts_up(row):
            return -1
        row = row + [""] * (self._width - len(row))
        known = [row[index] for index in self._numeric if not cells.is_missing(row[index])]
        numbers = sum(1 if cells.is_number(cell) else -1 for cell in known)
        labels = [seen[cells.key(row[i])] > 1 for i, seen in self._labels.items() if row[i].strip()]
        return numbers + 0.6 * sum(1 if recurs else -1 for recurs in labels)

    def is_units(self, row: list[str]) -> bool:
        given = [row[index] for index in self._numeric if index < len(row) and row[index].strip()]
        wordy = any(not cells.is_missing(cell) for cell in given)
        return wordy and not any(map(cells.is_number, given)) and self.for_data(row) < 0

    def _counts_up(self, row: list[str]) -> bool:
        """Names such as 0, 1, 2, 3 or 2021, 2022, 2023."""
        tail = [cell.strip() for cell in row[1:]]
        if len(tail) < 2 or not all(cell.isdecimal() and len(cell) < 6 for cell in tail):
            return False
        first, numbers = row[0].strip(), [int(cell) for cell in tail]
        steady = all(later == earlier + 1 for earlier, later in pairwise(numbers))
        named = not cells.is_number(first) and (len(tail) > 2 or 0 in self._numeric)
        return steady and (named or (first, numbers[0], len(tail) > 2) == ("0", 1, True))
