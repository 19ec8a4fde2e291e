"""From a file's bytes to a table, a block at a time so that a page can show progress."""

import re
from collections import Counter
from collections.abc import Generator, Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np

from nn.data.tables import cells
from nn.data.tables.columns import Gatherer
from nn.data.tables.layout import Layout, find_layout
from nn.data.tables.table import MOST_BYTES, Row, Rows, Table, TableError, check_size
from nn.data.tables.text import text_rows
from nn.data.tables.workbook import workbook_rows

_SAMPLE_ROWS = 200
_NOT_TABLES = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0": "an image",
    rb"%PDF": "a PDF document",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!|BZh\d1AY|\xfd7zXZ": "a compressed archive (unpack it first)",
}
_SUMMARY = re.compile(r"((grand|sub) ?)?totals?:?|sum:?|summe|gesamt|average:?|合计")
_DECIMAL_COMMA = re.compile(r"\s*[-−]?[\d. \xa0]*\d,(\d{1,2}|\d{4,})\s*")


def read_table(path: str | Path, header: bool | None = None) -> Table:
    """Read a file of any supported kind, whatever its name. `header` overrides that guess."""
    check_bytes(Path(path).stat().st_size)
    steps = reading(Path(path).read_bytes(), header)
    while True:
        try:
            next(steps)
        except StopIteration as done:
            table: Table = done.value
            return table


def check_bytes(size: int) -> None:
    if size > MOST_BYTES:
        raise TableError(
            f"It is {-(-size // 10**6):,} MB, and the limit is {MOST_BYTES // 10**6} MB."
        )


def reading(data: bytes, header: bool | None = None) -> Generator[float, None, Table]:
    """Yields the share that is done, and returns the table."""
    source = _open(data)
    rows = (row for row in source.rows if any(map(str.strip, row[1])))
    sample = list(islice(rows, _SAMPLE_ROWS))
    check_size(1, max((len(row) for _, row in sample), default=0))
    if source.names:
        layout = Layout(len(source.names), source.names, 0, [])
    elif sample:
        layout = find_layout(sample, not source.delimiter, header)
    else:
        raise TableError("It is empty.")
    width, repairs = layout.width, Counter[str]()
    commas = source.delimiter == ";" or any(
        _DECIMAL_COMMA.fullmatch(cell) for _, row in sample[:50] for cell in row[:100]
    )
    gatherers = [Gatherer(commas and bool(source.delimiter)) for _ in range(width)]
    body = _regular(chain(sample[layout.start :], rows), layout, source.delimiter, repairs)
    lines: list[int] = []
    while block := list(islice(body, max(100_000 // width, 400))):
        lines += [line for line, _ in block]
        check_size(len(lines), width)
        flat = list(chain.from_iterable(row for _, row in block))
        for index, gatherer in enumerate(gatherers):
            gatherer.add(flat[index::width])
        yield 0.95 * source.progress()
    if not lines:
        raise TableError("It has a header, or a single line of text, but no rows of data.")

    notes = [*source.notes, *layout.notes, *(note.format(n) for note, n in repairs.items())]
    marks = [gatherer.mark() for gatherer in gatherers]
    usual = max(filter(None, marks), key=marks.count, default="")
    columns = []
    for gatherer, mark, (name, title) in zip(gatherers, marks, _names(layout), strict=True):
        fallback = "," if source.delimiter == ";" else "."
        column, remarks = gatherer.finish(name, title, mark or usual or fallback, bool(usual))
        columns.append(column)
        notes += remarks
        yield 0.95 + 0.05 * len(columns) / width
    return Table(tuple(columns), np.array(lines, np.intp), bool(layout.header), tuple(notes))


def _open(data: bytes) -> Rows:
    check_bytes(len(data))
    for signature, kind in _NOT_TABLES.items():
        if re.match(signature, data, re.DOTALL):
            raise TableError(f"It is {kind}, not a table.")
    return workbook_rows(data) if data.startswith((b"PK\3\4", b"\xd0\xcf\x11")) else text_rows(data)


def _regular(
    rows: Iterator[Row], layout: Layout, delimiter: str, repairs: Counter[str]
) -> Iterator[Row]:
    """Rows of one width, without repeated headers, footnotes or a last row of totals."""
    width, held, first_words = layout.width, None, set[str]()
    for line, row in rows:
        if row == layout.header:
            repairs["Skipped {:,} repeat(s) of the header."] += 1
            continue
        if width > 2 and not any(row[1:]) and (" " in row[0].strip() or row[0].startswith("#")):
            repairs["Skipped {:,} line(s) of notes among or below the data."] += 1
            continue
        if len(row) != width:
            row = _fitted(line, row, width, delimiter, repairs)
        if held:
            if len(first_words) < 100:
                first_words.add(held[1][0])
            yield held
        held = line, row
    if held:
        first = next((cell for cell in held[1] if cell.strip()), "")
        if _SUMMARY.fullmatch(cells.key(first)) and first not in first_words:
            repairs[f"Skipped line {held[0]}, a row of totals."] += 1
        else:
            yield held


def _fitted(
    line: int, row: list[str], width: int, delimiter: str, repairs: Counter[str]
) -> list[str]:
    filled = [cell for cell in row if cell.strip()]
    if delimiter == "\t" and len(filled) == width:  # lined up with extra tabs
        return filled
    if any(map(str.strip, row[width:])) or (delimiter == " " and len(row) < width):
        raise TableError(
            f"Line {line} has {len(row)} cells where the others have {width}. Put quotation marks "
            "around text that holds the separator, and write NA for a missing value."
        )
    if delimiter and len(row) < width:
        repairs["{:,} row(s) ended early; the cells after their end count as missing."] += 1
    return (row + [""] * width)[:width]


def _names(layout: Layout) -> Iterator[tuple[str, str]]:
    """Each column's name, and a title that is never empty or repeated."""
    given, taken = layout.header or [], set[str]()
    for index in range(layout.width):
        name = cells.tidy(given[index]) if index < len(given) else ""
        title = " ".join(name.split()) or f"column {index + 1}"
        while cells.key(title) in taken:
            title += f" ({index + 1})"
        taken.add(cells.key(title))
        yield (name if layout.header else title), title
