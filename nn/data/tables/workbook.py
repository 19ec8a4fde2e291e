"""Rows from Excel's two formats. Their libraries are imported only when one is opened."""

import io
import re
import zipfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple
from warnings import catch_warnings

from nn.data.tables.options import Options
from nn.data.tables.table import LimitError, Row, Rows, TableError, check_size
from nn.data.text import excerpt, first_few

_MOST_UNZIPPED = 400_000_000
_ROWS_JUDGED, _FEWEST_ROWS = 60, 5
# openpyxl tells of neither while it reads a row at a time.
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d+):[A-Z]+(\d+)"')
_UNSAVED = re.compile(
    rb'<c r="([A-Z]{1,3})\d+"(?![^>]*t="str")[^>]*><f(?:[^>]*/>|[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)


class _Oddities(NamedTuple):
    merged: list[tuple[int, int, int]]  # the column of each, and its first and last line
    unsaved: Counter[int]  # formulas with no value, by column
    formats: dict[int, str]  # of the columns' first numbers


class _Sheet(NamedTuple):
    name: str
    height: int
    rows: Callable[[], Iterable[Iterable[object]]]
    oddities: Callable[[], _Oddities]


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


def workbook_rows(data: bytes, wanted: str | None) -> Rows:
    with _damage_told():
        sheets = _xlsx(data) if data.startswith(b"PK") else _xls(data)
        starts = {s.name: [*map(_filled, islice(s.rows(), _ROWS_JUDGED))] for s in sheets}
        names = tuple(name for name, rows in starts.items() if any(rows))
        chosen = wanted or _likeliest(starts)
        if chosen not in starts:
            listed = first_few([excerpt(name) for name in names], 6)
            raise TableError(f"It has no sheet named “{excerpt(chosen)}”, only {listed}.")
        sheet = next(each for each in sheets if each.name == chosen)
        merged, unsaved, formats = sheet.oddities()
    padding = {index: len(form) for index, form in formats.items() if re.fullmatch("0{4,}", form)}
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
                for index, length in padding.items():  # as postcodes are shown
                    if index < len(row) and row[index].isdecimal():
                        row[index] = row[index].zfill(length)
                yield line, row

    def progress() -> float:
        return min(line / max(sheet.height, 1), 1)

    is_guess = len(names) > 1 and not wanted
    notes = (f"Read the sheet “{excerpt(chosen)}”, one of {len(names)}.",) if is_guess else ()
    in_percent = frozenset(index for index, form in formats.items() if form.endswith("%"))
    whole, decided = _unmerged(rows(), merged), Options(sheet=chosen)
    return Rows(whole, progress, decided, notes, names, unsaved, in_percent=in_percent)


def _filled(row: Iterable[object]) -> list[object]:
    return [cell for cell in row if cell not in (None, "")]


def _is_figure(cell: object) -> bool:
    return isinstance(cell, int | float)


def _likeliest(starts: dict[str, list[list[object]]]) -> str:
    """The first sheet with rows of figures, and not just notes; failing that, the fullest."""
    for name, rows in starts.items():
        figures = (len(row) > 1 and any(map(_is_figure, row)) for row in rows)
        if sum(figures) >= _FEWEST_ROWS:
            return name
    return max(starts, key=lambda name: sum(map(len, starts[name])))


def _unmerged(rows: Iterator[Row], merged: list[tuple[int, int, int]]) -> Iterator[Row]:
    """A cell that is merged down a column is the value of each of its rows."""
    beginning = defaultdict(list)
    for column, first, last in merged:
        beginning[first].append((column, last))
    reaching: list[tuple[int, int, str]] = []
    for line, row in rows:
        reaching = [each for each in reaching if each[1] >= line]
        for column, _, text in reaching:
            row += [""] * (column + 1 - len(row))
            row[column] = text
        reaching += [(c, last, row[c]) for c, last in beginning.pop(line, ()) if c < len(row)]
        yield line, row


def _xlsx(data: bytes) -> list[_Sheet]:
    import openpyxl

    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.filelist) > _MOST_UNZIPPED:
        raise LimitError(f"It unzips to over {_MOST_UNZIPPED // 10**6} MB. Save it as CSV.")
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)

    def column(letters: bytes) -> int:
        return int(openpyxl.utils.column_index_from_string(letters.decode())) - 1

    def oddities(sheet: Any) -> _Oddities:  # noqa: ANN401
        xml = archive.read(sheet._worksheet_path)
        merged = [(column(at), int(first), int(last)) for at, first, last in _MERGED.findall(xml)]
        first_cells = chain.from_iterable(islice(sheet.iter_rows(), _ROWS_JUDGED))
        formats = {c.column - 1: c.number_format for c in first_cells if _is_figure(c.value)}
        return _Oddities(merged, Counter(map(column, _UNSAVED.findall(xml))), formats)

    sheets = []
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            height, rows = sheet.max_row or 0, partial(sheet.iter_rows, values_only=True)
            sheet.reset_dimensions()  # many programs state them wrongly
            sheets.append(_Sheet(sheet.title, height, rows, partial(oddities, sheet)))
    return sheets


def _xls(data: bytes) -> list[_Sheet]:
    import xlrd

    book = xlrd.open_workbook(file_contents=data, logfile=io.StringIO(), formatting_info=True)
    special: dict[int, Callable[[Any], object]] = {
        xlrd.XL_CELL_DATE: lambda value: xlrd.xldate_as_datetime(value, book.datemode),
        xlrd.XL_CELL_BOOLEAN: bool,
        xlrd.XL_CELL_ERROR: lambda _: None,
    }

    def rows(sheet: Any) -> Iterator[list[object]]:  # noqa: ANN401
        for row in sheet.get_rows():
            yield [special[c.ctype](c.value) if c.ctype in special else c.value for c in row]

    def oddities(sheet: Any) -> _Oddities:  # noqa: ANN401
        merged = [(left, top + 1, end) for top, end, left, _ in sheet.merged_cells]
        return _Oddities(merged, Counter(), {})

    visible = (sheet for sheet in book.sheets() if not sheet.visibility)
    return [_Sheet(s.name, s.nrows, partial(rows, s), partial(oddities, s)) for s in visible]


def _text(cell: object) -> str:
    if isinstance(cell, date):
        return cell.isoformat().removesuffix("T00:00:00").replace("T", " ")
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return "" if cell is None else str(cell)
