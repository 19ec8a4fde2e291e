"""From a file's bytes to a table, a block at a time so that a page can show progress."""

import re
from collections.abc import Generator, Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np

from nn.data import cells
from nn.data.tables.columns import Gatherer
from nn.data.tables.layout import Arrangement
from nn.data.tables.rows import Body
from nn.data.tables.table import Table, TableError, check_bytes, check_size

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


def reading(data: bytes, header: bool | None = None) -> Generator[float, None, Table]:
    """Yields the share that is done, and returns the table."""
    body = Body(data, header)
    source, layout, rows = body.source, body.layout, iter(body)
    width = layout.width
    commas = source.delimiter == ";" or any(
        _DECIMAL_COMMA.fullmatch(cell) for _, row in body.sample[:50] for cell in row[:100]
    )
    declared = source.nominal or [False] * width
    gatherers = [Gatherer(commas and bool(source.delimiter), nominal) for nominal in declared]
    lines: list[int] = []
    while block := list(islice(rows, max(100_000 // width, 400))):
        lines += [line for line, _ in block]
        check_size(len(lines), width)
        flat = list(chain.from_iterable(row for _, row in block))
        for index, gatherer in enumerate(gatherers):
            gatherer.add(flat[index::width])
        yield 0.95 * source.progress()
    if not lines:
        raise TableError("It has a header, or a single line of text, but no rows of data.")

    notes = body.notes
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


def _names(layout: Arrangement) -> Iterator[tuple[str, str]]:
    """Each column's name, and a title that is never empty or repeated."""
    given, taken = layout.header or [], set[str]()
    for index in range(layout.width):
        name = cells.tidy(given[index]) if index < len(given) else ""
        title = " ".join(name.split()) or f"column {index + 1}"
        while cells.key(title) in taken:
            title += f" ({index + 1})"
        taken.add(cells.key(title))
        yield (name if layout.header else title), title
