"""Rows from text, in whatever encoding and with whatever separator."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from nn.data.cells import is_number
from nn.data.tables.arff import arff_rows, is_arff
from nn.data.tables.table import Row, Rows, TableError, check_size

_ENCODINGS = ["utf_8", "utf_16", "cp1252", "utf_16_le", "utf_16_be"]
_DELIMITERS = "\t;,| "  # in order of preference; a space stands for any run of blanks
_SAMPLE_LINES, _SAMPLE_CELLS = 200, 1500
_FENCE_OR_HINT = re.compile(r'\s*(```\w*|"?sep=."?)\s*$')
_BADLY_SPLIT = re.compile(r'[\t;|"]|^,|,$|^[-\d.e]+([ ,]+[-\d.e]+)+$|\d,[^\s\d]|[^\s\d],\d')


def text_rows(data: bytes) -> Rows:
    from charset_normalizer import from_bytes  # only now, so that `import nn` needs only NumPy

    # Columns of figures look like no language, so the usual encodings win wherever they can read.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=3)
    match = min(
        matches, key=lambda m: min(map(_ENCODINGS.index, m.could_be_from_charset)), default=None
    )
    if match is None:
        raise TableError("It is not a table: it holds neither text nor a workbook.")
    file = io.TextIOWrapper(io.BytesIO(data), match.encoding, errors="replace")
    head = [line.lstrip("\ufeff") for line in islice(file, _SAMPLE_LINES)]
    start = "".join(head[:20]).lstrip()[:2000].lower()
    if re.match(r"<(!doctype|html|head|body|\?xml|!--|table|meta|svg|div|script)", start):
        raise TableError("It is a web page, not a table. Download the raw file instead.")
    if re.match(r'[\[{]\s*[\[{]|\{\s*"|\[\s*$', start):
        raise TableError("It is JSON, not a table. Save it as CSV.")
    lines, names, nominal = chain(head, file), None, None
    if head and is_arff(head):
        (rows, names, nominal), delimiter = arff_rows(lines), " "
    else:
        delimiter, width = _delimiter(head)
        check_size(data.count(b"\n") - _SAMPLE_LINES, width)
        rows = _split(lines, delimiter)
    legacy = f"Read as {match.encoding} text; if letters look wrong, save it as UTF-8."
    notes = () if match.encoding.startswith("utf") else (legacy,)
    return Rows(rows, lambda: file.buffer.tell() / len(data), delimiter, names, notes, nominal)


def _split(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    after_quote = re.compile(f'(?<=[^ {delimiter}])" +(?=[{delimiter}]|$)')

    def cleaned(line: str) -> str:
        if len(line) < 20 and _FENCE_OR_HINT.match(line):
            return ""
        if delimiter == " ":
            return line.replace("\t", " ").strip()
        return after_quote.sub('"', line) if '" ' in line else line

    reader = csv.reader(
        map(cleaned, lines), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise TableError(
            f"Line {line} has a quotation mark that is never closed, or a cell that is too long."
        ) from None


def _delimiter(head: list[str]) -> tuple[str, int]:
    """The one that gives rows of an even length and cells that look whole, and that length."""
    lines = [line[:200_000] for line in head if line.strip()]
    best = (0.0, ",", 1)
    for delimiter in _DELIMITERS:
        rows: list[list[str]] = []
        try:
            rows.extend(cells for _, cells in _split(lines, delimiter) if cells)
        except TableError:  # the sample may end inside a quoted cell
            rows.append([])
        lengths = Counter(len(row) for row in rows[::-1] if len(row) > 1)
        width, alike = lengths.most_common(1)[0] if lengths else (1, 0)
        cells = list(
            islice(chain(*(row for row in rows[::-1] if len(row) == width)), _SAMPLE_CELLS)
        )
        whole = sum(not _BADLY_SPLIT.search(cell.strip()) or is_number(cell) for cell in cells)
        score = alike / max(len(rows), 1) * (whole + 0.1) / max(len(cells), 1)
        if score > best[0] * 1.02:
            best = score, delimiter, width
    return best[1:]
