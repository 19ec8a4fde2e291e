"""From a file's bytes to a table, a block at a time so that a page can show progress."""

import re
from collections.abc import Generator, Iterable
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np

from nn.data.steps import finished
from nn.data.tables.columns import Gatherer
from nn.data.tables.frames import Frame, frame_rows
from nn.data.tables.options import Options, lines_text
from nn.data.tables.rows import SUMMING_UP, Body
from nn.data.tables.table import (
    Block,
    Column,
    LimitError,
    MisreadError,
    Row,
    Rows,
    Table,
    TableError,
    check_bytes,
    check_size,
)
from nn.data.tables.totals import MOST_SUMMARIES, count_summaries, subtotals_in
from nn.data.text import excerpt, first_few

_DECIMAL_COMMA = re.compile(r"\D{0,4}[\d. \xa0]*\d,(\d{1,2}|\d{4,})(\D.{0,12})?")


def read_table(
    path: str | Path | Frame,
    header: int | None = None,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    skip: int | str | Iterable[int] | None = None,
    missing: str | float | Iterable[str | float] = (),
    usual_missing: bool = True,
) -> Table:
    """Read a file of any supported kind, whatever its name, or a DataFrame.

    What is not given is guessed. `header` is the number of rows that hold names. `skip` is a number
    of lines at the top, or a list of lines, counted from 1. `missing` has codes such as -999.
    """
    data: bytes | Rows
    if isinstance(path, Frame):  # whose layout and numbers are not in doubt
        data, skip, decimal = frame_rows(path), skip or 0, decimal or "."
    else:
        check_bytes(Path(path).stat().st_size)
        data = Path(path).read_bytes()
    lines = range(1, skip + 1) if isinstance(skip, int) else skip
    codes = [missing] if isinstance(missing, str | int | float) else missing
    options = Options(
        sheet,
        encoding,
        separator,
        decimal,
        None if header is None else int(header),
        lines if lines is None or isinstance(lines, str) else lines_text(lines),
        tuple(map(str, codes)),
        usual_missing,
    )
    return finished(reading(data, options))


def reading(data: bytes | Rows, options: Options) -> Generator[float, None, Table]:
    """Yields the share that is done, and returns the table."""
    body = Body(data, options)
    try:
        table = yield from _gathered(body, options)
        if options.skip is None and (subtotals := subtotals_in(table)):
            body = Body(data, options, subtotals=subtotals)
            table = yield from _gathered(body, options)
        return table
    except LimitError:
        raise
    except TableError as error:
        raise MisreadError(str(error), body.preview(options.decimal or ".")) from None


def gatherers_for(body: Body, decimal: str | None) -> list[Gatherer]:
    separator, starts = body.source.decided.separator, (row[:100] for _, row in body.sample[:50])
    has_commas = separator == ";" or any(map(_DECIMAL_COMMA.fullmatch, chain(*starts)))
    is_sheet = body.source.is_sheet  # whose own numbers have points
    are_commas_likely = (has_commas if decimal is None else decimal == ",") and not is_sheet
    declared = body.source.nominal or [False] * body.layout.width
    return [Gatherer(are_commas_likely, nominal) for nominal in declared]


def gather(gatherers: list[Gatherer], cells: list[str]) -> None:
    for index, gatherer in enumerate(gatherers if cells else ()):
        gatherer.add(cells[index :: len(gatherers)])


def usual_mark(marks: list[str]) -> str:
    """The decimal mark that most columns give evidence of, if any do."""
    return max(".,", key=marks.count) if any(marks) else ""


def _gathered(body: Body, options: Options) -> Generator[float, None, Table]:
    source, width = body.source, body.layout.width
    gatherers, lines, count, tail = gatherers_for(body, options.decimal), [], 0, list[Row]()
    for block in body.blocks(max(100_000 // width, 100)):
        count += len(block.lines)
        check_size(count, width)
        lines.append(block.lines)
        held = Block.of(tail)  # the last few wait, in case they only sum the others up
        block = Block(np.concatenate([held.lines, block.lines]), held.cells + block.cells)
        tail = block.last_rows(MOST_SUMMARIES)
        gather(gatherers, block.cells[: -len(tail) * width])
        yield 0.95 * source.progress()
    if not count:
        raise TableError("It has a header, or a single line of text, but no rows of data.")
    summaries = (
        0 if options.skip is not None else count_summaries([row for _, row in tail], gatherers)
    )
    for _ in range(summaries):
        body.skip(tail.pop()[0], SUMMING_UP)
    gather(gatherers, Block.of(tail).cells)

    marks = [options.decimal or gatherer.mark() for gatherer in gatherers]
    usual = usual_mark(marks)
    has_semicolons = source.decided.separator == ";"
    decimal = usual or ("," if has_semicolons else ".")
    columns, notes = [], list[str]()
    for index, (name, title) in enumerate(body.titles):
        mark = marks[index] or decimal
        # Between semicolons, one column's decimal point does not rule out another's thousands.
        is_sure = bool(marks[index]) or usual == "," or (usual == "." and not has_semicolons)
        column, remarks = gatherers[index].finish(name, title, mark, is_sure, options)
        if index in source.unsaved:
            column = replace(column, has_unsaved_formulas=True)
        columns.append(column)
        notes += remarks
        yield 0.95 + 0.05 * len(columns) / width
    return Table(
        tuple(columns),
        np.concatenate(lines)[: count - summaries],
        bool(body.layout.names),
        body.preview(decimal),
        (*_unsaved_formulas(columns), *body.notes, *notes),
        body.layout.target,
    )


def _unsaved_formulas(columns: list[Column]) -> list[str]:
    titles = [excerpt(column.title) for column in columns if column.has_unsaved_formulas]
    cause = f"In {first_few(titles, 3)}, formulas with no saved value count as missing."
    return [f"{cause} Save the workbook again from a spreadsheet program."] if titles else []
