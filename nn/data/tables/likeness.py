"""Whether a row is like the rows further down. That is what tells data from names and units."""

from collections import Counter
from itertools import pairwise

from nn.data import cells

_COLUMNS_JUDGED, _ROWS_JUDGED = 60, 60


def _shape(cell: str) -> str | None:
    """What figures of one kind share: nothing, their unit, or being dates. A word has none."""
    if found := cells.any_quantity(cell):
        return "" if found.is_plain else found.unit
    return "a date" if cells.date(cell) or cells.date(cell, month_first=True) else None


class Likeness:
    def __init__(self, rows: list[list[str]], width: int) -> None:
        self._rows, self._width = rows, width
        below = [
            row
            for row in rows[1:]
            if len(row) > width / 2 and (row != rows[0] or any(map(cells.is_number, row)))
        ][-_ROWS_JUDGED:]
        self._rows_below = below
        self._figures: dict[int, str | None] = {}  # the shape of each column of them
        self._labels: set[int] = set()  # the columns of words that repeat
        self._last_seen: dict[int, dict[str, int]] = {}  # by column, each word's last row
        for index in sorted({*range(min(width, _COLUMNS_JUDGED)), width - 1}):
            column = [row[index] for row in below if index < len(row)]
            column = [cell for cell in column if not cells.is_missing(cell)]
            shapes = Counter(shape for shape in map(_shape, column) if shape is not None)
            if shapes and 2 * max(shapes.values()) >= len(column):
                self._figures[index] = shapes.most_common(1)[0][0]
            elif len({cells.key(cell) for cell in column}) < len(column):
                self._labels.add(index)
            having = ((at, row) for at, row in enumerate(rows) if index < len(row))
            self._last_seen[index] = {cells.key(row[index]): at for at, row in having}

    def is_mostly_alike(self, at: int) -> bool:
        if self._counts_up(at):
            return False
        figures = sum(1 if alike else -1 for alike in self._figures_alike(self._rows[at]))
        return figures + 0.6 * sum(1 if alike else -1 for alike in self._labels_alike(at)) > 0

    def is_wholly_unlike(self, at: int) -> bool:
        """No cell is like those below it, and there is one that would be in a row of data."""
        row = self._rows[at]
        figures = self._figures_alike(row)
        if any(figures) or any(self._recurs(at, index) for index in self._filled(row)):
            return False
        # New labels alone may be a rare row. A head also has gaps, or one word in several columns.
        is_thin = len({cells.key(cell) for cell in row} - {""}) < self._width
        return bool(figures) or (is_thin and any(map(self._is_closed, self.labels_in(row))))

    def labels_in(self, row: list[str]) -> list[int]:
        """The columns of labels in which it has a word."""
        filled = self._filled(row)
        return [i for i in self._labels if i in filled and not cells.is_gap_among_numbers(row[i])]

    def _filled(self, row: list[str]) -> set[int]:
        return {i for i in self._last_seen if i < len(row) and not cells.is_missing(row[i])}

    def _figures_alike(self, row: list[str]) -> list[bool]:
        filled = self._filled(row)
        return [_shape(row[i]) in ("", shape) for i, shape in self._figures.items() if i in filled]

    def _labels_alike(self, at: int) -> list[bool]:
        return [self._recurs(at, index) for index in self._labels & self._filled(self._rows[at])]

    def _recurs(self, at: int, index: int) -> bool:
        return self._last_seen[index][cells.key(self._rows[at][index])] > at

    def _is_closed(self, index: int) -> bool:
        """Whether this column's labels repeat so much that a new one is a surprise."""
        column = Counter(cells.key(row[index]) for row in self._rows_below if index < len(row))
        return column.total() >= 4 * len(column)

    def _counts_up(self, at: int) -> bool:
        """Its numbers are names, such as 0, 1, 2 or 2000, 2005, 2010."""
        row = self._rows[at][:_COLUMNS_JUDGED]
        numbers = self._even_steps(row)
        if not numbers or any(self._labels_alike(at)):
            return False
        last_rows = (below[:_COLUMNS_JUDGED] for below in self._rows_below[-2:])
        if any(self._even_steps(below) for below in last_rows if below != row):
            return False
        has_words = len(numbers) < sum(map(bool, map(str.strip, row)))
        are_years = 1800 < numbers[0] < 2200 and (has_words or len(numbers) > 2)
        if are_years or not all(self._figures_alike(row)):
            return True
        if has_words:
            return numbers[1] - numbers[0] == 1 and (len(numbers) > 2 or not numbers[0])
        has_fractions = any("." in cell for below in self._rows_below for cell in below)
        return numbers[:3] == [0, 1, 2] and (len(numbers) > 3 or has_fractions)

    @staticmethod
    def _even_steps(row: list[str]) -> list[int]:
        """Its numbers, if they are whole and rise in even steps."""
        written = [cell.strip() for cell in row if cells.is_number(cell)]
        if not all(cell.isdecimal() and len(cell) < 6 for cell in written):
            return []
        numbers = [int(cell) for cell in written]
        steps = {later - earlier for earlier, later in pairwise(numbers)}
        return numbers if len(steps) == 1 and min(steps) > 0 else []
