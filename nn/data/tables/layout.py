"""Finding the table in a file's first rows: past any title, with or without a header."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from nn.data import cells
from nn.data.tables.table import Row
from nn.data.text import first_few

_UNIT = re.compile(r"|-|[(\[].*[)\]]|.*[/°%²³].*|[kcmµn]?[mgls]|[$€£]|kg|min|h|years?|days?")
_MOST_ABOVE = 30  # rows of titles and notes
_COLUMNS_JUDGED, _ROWS_JUDGED = 60, 60


class Arrangement(NamedTuple):
    width: int
    header: list[str] | None
    start: int  # the first row of data, in the sample
    notes: list[str]


def find_layout(sample: list[Row], ragged: bool, header: bool | None) -> Arrangement:
    """`sample` has no blank rows. Rows are `ragged` if empty cells at their end are not written."""
    sample = _uncommented(sample)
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
        fits = (
            width - 1 <= len(row) <= width + (not row[-1].strip()) * len(row)
            and not _is_comment(row)
            if not ragged
            else True
        )
        return fits and filled(index) > in_use / 2

    top = range(min(len(rows), _MOST_ABOVE))
    full = [index for index in top if is_full(index)] or [0]
    data = next((index for index in full if votes.for_data(rows[index]) > 0), full[0] + 1)
    above = [index for index in full if index < data]
    if header is False or (not above and not header):
        start = min(
            [full[0], *(i for i in top if len(rows[i]) == width and votes.for_data(rows[i]) > 0)]
        )
        return Arrangement(width, None, start, _skipped(sample[:start]))
    # Among rows as full as each other, names come after a gap or a title, and before any units.
    after_gap = max((i for i in above if not i or sample[i][0] > sample[i - 1][0] + 1), default=0)
    candidates = [index for index in above if index >= after_gap] or full[:1]
    chosen = max(candidates, key=lambda i: (filled(i), i * votes.names_numbers(rows[i])))
    start = chosen + 1
    if start < min(data, len(rows) - 1) and votes.is_units(rows[start]):
        start += 1
    names = rows[chosen]
    if len(names) == width - 1 and not ragged and any(row[-1].strip() for row in rows[start:]):
        names = ["", *names]  # R writes no name above its row names
    width = max(width, len(names))
    return Arrangement(width, names, start, _skipped(sample[:chosen] + sample[chosen + 1 : start]))


def _is_comment(row: list[str]) -> bool:
    return row[0].startswith(("# ", "//"))


def _uncommented(sample: list[Row]) -> list[Row]:
    """NumPy writes its header as a comment, just above rows of numbers."""
    for index, ((line, row), (_, below)) in enumerate(pairwise(sample[:_MOST_ABOVE])):
        if row[0].startswith("#") and all(map(cells.is_number, below)):
            names = (
                row[1:]
                if row[0] == "#" and len(row) > len(below)
                else [row[0].removeprefix("# "), *row[1:]]
            )
            if len(names) == len(below) > 1:
                return [*sample[:index], (line, names), *sample[index + 1 :]]
    return sample


def _looks_like_units(row: list[str]) -> bool:
    return 2 * sum(bool(_UNIT.fullmatch(cell.strip())) for cell in row) >= len(row)


def _skipped(rows: list[Row]) -> list[str]:
    lines = first_few([str(line) for line, _ in rows], 6)
    if len(rows) > 1:
        return [f"Skipped lines {lines}, above the data."]
    return [f"Skipped line {lines}, above the data."] if rows else []


class _Votes:
    """Each column says whether a row looks like the rows further down."""

    def __init__(self, rows: list[list[str]], width: int) -> None:
        self._width = width
        below = [
            row
            for row in rows[1:]
            if len(row) > width / 2 and (row != rows[0] or any(map(cells.is_number, row)))
        ][-_ROWS_JUDGED:]
        self._has_fractions = any("." in cell for row in below for cell in row[:_COLUMNS_JUDGED])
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

    def names_numbers(self, row: list[str]) -> bool:
        """Whether it has words, and not just units, above several columns of numbers."""
        return len(self._numeric) > 1 and self.is_units(row) and not _looks_like_units(row)

    def _counts_up(self, row: list[str]) -> bool:
        """Names such as 0, 1, 2 or 2000, 2005, 2010, perhaps with a word at either end."""
        ends = [index for index in (0, len(row) - 1) if not cells.is_number(row[index])]
        middle = [cell.strip() for index, cell in enumerate(row) if index not in ends]
        if len(middle) < 2 or not all(cell.isdecimal() and len(cell) < 6 for cell in middle):
            return False
        numbers = [int(cell) for cell in middle]
        (step, *others) = {later - earlier for earlier, later in pairwise(numbers)}
        if others or step <= 0:
            return False
        if not ends:  # it could be data, unless the numbers below have fractions or it runs on
            return numbers[:3] == [0, 1, 2] and (len(numbers) > 3 or self._has_fractions)
        if any(self._labels.get(end, Counter())[cells.key(row[end])] > 1 for end in ends):
            return False
        over_numbers = any(end in self._numeric and not cells.is_missing(row[end]) for end in ends)
        return (
            over_numbers
            or 1800 < numbers[0] < 2200
            or (step == 1 and (len(numbers) > 2 or not numbers[0]))
        )
