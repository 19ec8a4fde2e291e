"""From a file's bytes to its rows of text: the table alone, and all of one width."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from nn.data import cells
from nn.data.tables.layout import Arrangement, find_layout
from nn.data.tables.table import Row, Rows, TableError, check_bytes, check_size
from nn.data.tables.text import text_rows
from nn.data.tables.workbook import workbook_rows

_SAMPLE_ROWS, _MOST_SUMMARIES = 200, 8
_NOT_TABLES = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0": "an image",
    rb"%PDF": "a PDF document",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!|BZh\d1AY|\xfd7zXZ": "a compressed archive (unpack it first)",
}
_SUMMARY = re.compile(
    r"(((grand|sub) ?)?totals?|sum|summe|gesamt|合计"
    r"|average|avg|mean|median|sd|std|stdev|min|max):?"
)


class Body:
    """Iterate once, for the rows. `notes` is complete after that."""

    def __init__(self, data: bytes, header: bool | None = None) -> None:
        self.source = source = _open(data)
        self._rows = (row for row in source.rows if any(map(str.strip, row[1])))
        self.sample = list(islice(self._rows, _SAMPLE_ROWS))
        check_size(1, max((len(row) for _, row in self.sample), default=0))
        if source.names:
            self.layout = Arrangement(len(source.names), source.names, 0, [])
        elif self.sample:
            self.layout = find_layout(self.sample, not source.delimiter, header)
        else:
            raise TableError("It is empty.")
        self._repairs = Counter[str]()

    @property
    def notes(self) -> list[str]:
        repairs = (note.format(times) for note, times in self._repairs.items())
        return [*self.source.notes, *self.layout.notes, *repairs]

    def __iter__(self) -> Iterator[Row]:
        """Without the rows of totals that a spreadsheet may end with."""
        held: list[Row] = []
        labels = set[str]()  # a word that starts rows further up is a label, not a summary
        for row in self._regular():
            if len(held) == _MOST_SUMMARIES:
                if len(labels) < 100:
                    labels.add(held[0][1][0])
                yield held.pop(0)
            held.append(row)
        while len(held) > 1:
            first = next(cell for cell in held[-1][1] if cell.strip())
            repeats = first in labels or any(first in row for _, row in held[:-1])
            if repeats or not _SUMMARY.fullmatch(cells.key(first)):
                break
            self._repairs[f"Skipped line {held.pop()[0]}, which sums up the others."] += 1
        yield from held

    def _regular(self) -> Iterator[Row]:
        width = self.layout.width
        for line, row in chain(self.sample[self.layout.start :], self._rows):
            if row == self.layout.header and not all(map(cells.is_number, row)):
                self._repairs["Skipped {:,} repeat(s) of the header."] += 1
            elif width > 2 and not any(row[1:]) and (" " in row[0].strip() or row[0][:1] == "#"):
                self._repairs["Skipped {:,} line(s) of notes among or below the data."] += 1
            else:
                yield line, row if len(row) == width else self._fitted(line, row)

    def _fitted(self, line: int, row: list[str]) -> list[str]:
        width, delimiter = self.layout.width, self.source.delimiter
        filled = [cell for cell in row if cell.strip()]
        if delimiter == "\t" and len(filled) == width:  # lined up with extra tabs
            return filled
        if any(map(str.strip, row[width:])) or (delimiter == " " and len(row) < width):
            raise TableError(
                f"Line {line} has {len(row)} cells where the others have {width}. Put quotation "
                "marks around text that holds the separator, and write NA for a missing value."
            )
        if delimiter and len(row) < width:
            self._repairs[
                "{:,} row(s) ended early; the cells after their end count as missing."
            ] += 1
        return (row + [""] * width)[:width]


def _open(data: bytes) -> Rows:
    check_bytes(len(data))
    for signature, kind in _NOT_TABLES.items():
        if re.match(signature, data, re.DOTALL):
            raise TableError(f"It is {kind}, not a table.")
    return workbook_rows(data) if data.startswith((b"PK\3\4", b"\xd0\xcf\x11")) else text_rows(data)
