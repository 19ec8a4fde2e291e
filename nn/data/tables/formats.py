"""Which reader a file's bytes are for. The content decides, and never the name."""

import io
import re
import zipfile
import zlib
from pathlib import PurePosixPath

from nn.data.tables.options import Options
from nn.data.tables.table import Rows, TableError, check_bytes
from nn.data.tables.text import encoding_of, text_rows
from nn.data.tables.workbook import workbook_rows
from nn.data.text import excerpt, first_few

_NOT_TABLES = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0": "an image",
    rb"%PDF": "a PDF document",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!|BZh\d1AY|\xfd7zXZ": "a compressed archive (unpack it first)",
}
_ZIP, _OLD_EXCEL = b"PK\3\4", b"\xd0\xcf\x11"
_OF_DOCUMENTS = {"[Content_Types].xml", "xl/workbook.xml", "mimetype"}  # which are zips too
_TABLE_ENDINGS = {".csv", ".tsv", ".tab", ".data", ".dat", ".arff", ".xlsx", ".xls"}
_BESIDE_TABLES = re.compile(r"(^|/)(__MACOSX/|\.[^./]|(readme|licen[cs]e)(\.|$))|/$", re.IGNORECASE)


def rows_of(data: bytes, options: Options) -> Rows:
    data = _content(data)
    is_workbook = data.startswith((_ZIP, _OLD_EXCEL))
    return workbook_rows(data, options.sheet) if is_workbook else text_rows(data, options)


def lines_of(data: bytes) -> list[str]:
    """Of a text that need be no table, or of a workbook."""
    data = _content(data)
    if not data.startswith((_ZIP, _OLD_EXCEL)):
        return data.decode(encoding_of(data), errors="replace").splitlines()
    cells = dict(workbook_rows(data, None).rows)
    return [" ".join(cells.get(line + 1, ())) for line in range(max(cells, default=0))]


def _content(data: bytes) -> bytes:
    check_bytes(len(data))
    if data.startswith(_ZIP):
        data = _unpacked(data)
    for signature, kind in _NOT_TABLES.items():
        if re.match(signature, data, re.DOTALL):
            raise TableError(f"It is {kind}, not a table.")
    return data


def _unpacked(data: bytes) -> bytes:
    """The one table in a zip. A workbook stays as it is."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        if _OF_DOCUMENTS & set(archive.namelist()):
            return data
        name = _only_table(archive.namelist())
        check_bytes(archive.getinfo(name).file_size)
        return archive.read(name)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, UnicodeError, OSError):
        raise TableError(
            "It is a workbook or a zip that is damaged, or protected by a password."
        ) from None


def _only_table(names: list[str]) -> str:
    files = [name for name in names if not _BESIDE_TABLES.search(name)]
    tables = [name for name in files if PurePosixPath(name).suffix.lower() in _TABLE_ENDINGS]
    candidates = tables or files
    if not candidates:
        raise TableError("It is a zip with no table in it.")
    if len(candidates) > 1:
        listed = first_few([excerpt(name) for name in candidates], 4)
        raise TableError(f"It is a zip of several files ({listed}). Unpack it, and open one.")
    return candidates[0]
