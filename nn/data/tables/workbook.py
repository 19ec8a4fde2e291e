"""Rows from Excel's two formats. Their libraries are imported only when one is opened."""

import io
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from functools import partial
from itertools import islice
from typing import Any, NamedTuple
from warnings import catch_warnings

from nn.data.tables.table import Row, Rows, TableError, check_size

_MOST_UNZIPPED = 400_000_000


class _Sheet(NamedTuple):
    name: str
    height: int
    rows: Callable[[], Iterable[Iterable[object]]]


@contextmanager
def _damage_told() -> Iterator[None]:
    try:
        with catch_warnings(action="ignore"):  # about styles and extensions, never about values
            yield
    except TableError:
        raise
    except Exception as error:  # a damaged file fails in any way, deep inside either library
        raise TableError(
            "It is not an Excel workbook that can be read: it may be damaged, protected by a "
            "password, or of another kind. Save it as CSV."
        ) from error


def workbook_rows(data: bytes) -> Rows:
    """The first sheet that holds a table, and not just a few lines of notes."""
    with _damage_told():
        sheets = _xlsx(data) if data.startswith(b"PK") else _xls(data)
        filled = [
            sum(cell not in (None, "") for row in islice(sheet.rows(), 200) for cell in row)
            for sheet in sheets
        ]
        sheet = next(s for s, n in zip(sheets, filled, strict=True) if 2 * n >= max(filled))
    line = 0

    def rows() -> Iterator[Row]:
        nonlocal line
        source, cells = iter(sheet.rows()), 0
        while True:
            with _damage_told():
                some = [[_text(cell) for cell in row] for row in islice(source, 50)]
            if not some:
                return
            cells += sum(len(row) + 20 for row in some)  # empty rows take time too
            check_size(cells, 1)
            for row in some:
                line += 1
                yield line, row

    notes = (f"Read the sheet “{sheet.name}”.",) if sum(map(bool, filled)) > 1 else ()
    return Rows(rows(), lambda: min(line / max(sheet.height, 1), 1), notes=notes)


def _xlsx(data: bytes) -> list[_Sheet]:
    import openpyxl

    if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).filelist) > _MOST_UNZIPPED:
        raise TableError(f"It unzips to over {_MOST_UNZIPPED // 10**6} MB. Save it as CSV.")
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    sheets = []
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            height = sheet.max_row or 0
            sheet.reset_dimensions()  # many programs state them wrongly
            sheets.append(_Sheet(sheet.title, height, partial(sheet.iter_rows, values_only=True)))
    return sheets


def _xls(data: bytes) -> list[_Sheet]:
    import xlrd

    book = xlrd.open_workbook(file_contents=data, logfile=io.StringIO())
    special: dict[int, Callable[[Any], object]] = {
        xlrd.XL_CELL_DATE: lambda value: xlrd.xldate_as_datetime(value, book.datemode),
        xlrd.XL_CELL_BOOLEAN: bool,
        xlrd.XL_CELL_ERROR: lambda _: None,
    }

    def rows(sheet: Any) -> Iterator[list[object]]:  # noqa: ANN401
        for row in sheet.get_rows():
            yield [special[c.ctype](c.value) if c.ctype in special else c.value for c in row]

    return [_Sheet(s.name, s.nrows, partial(rows, s)) for s in book.sheets() if not s.visibility]


def _text(cell: object) -> str:
    if isinstance(cell, date):
        return cell.isoformat().removesuffix("T00:00:00").replace("T", " ")
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return "" if cell is None else str(cell)
