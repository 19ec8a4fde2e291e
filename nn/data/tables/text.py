"""Rows from text, in whatever encoding and with whatever separator."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice, repeat, tee

import numpy as np

from nn.data.cells import is_number
from nn.data.tables.arff import arff_rows, is_arff
from nn.data.tables.options import SEPARATORS, Options
from nn.data.tables.table import Block, JsonError, Row, Rows, TableError, check_size

# Among more than these, a table's few letters are too little to choose by.
_DETECTED = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be",
    "cp1252", "cp1251", "cp1253", "cp932", "gb18030", "big5hkscs", "cp949",
)  # fmt: skip
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16, little-endian",
    "utf-16-be": "UTF-16, big-endian",
    "cp1252": "Western (Windows-1252)",
    "mac-roman": "Western (Mac)",
    "cp1250": "Central European (Windows-1250)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp874": "Thai (Windows-874)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp932": "Japanese (Shift-JIS)",
    "gb18030": "Simplified Chinese (GBK)",
    "big5hkscs": "Traditional Chinese (Big5)",
    "cp949": "Korean (EUC-KR)",
}
_SAMPLE_LINES, _SAMPLE_CELLS = 200, 1500
_FENCE_OR_HINT = re.compile(r'\s*(```\w*|"?sep=."?)\s*$')
_BADLY_SPLIT = re.compile(r'[\t;|"]|^,|,$|^[-\d.e]+([ ,]+[-\d.e]+)+$|\d,[^\s\d]|[^\s\d],\d')


def text_rows(data: bytes, options: Options) -> Rows:
    encoding = options.encoding or encoding_of(data)
    file = io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace")
    try:
        head = [line.lstrip("\ufeff") for line in islice(file, _SAMPLE_LINES)]
    except UnicodeError:  # UTF-16 needs its byte-order mark
        raise TableError(f"It is not {ENCODINGS.get(encoding, encoding)} text.") from None
    start = "".join(head[:20]).lstrip()[:2000].lower()
    if re.match(r"<(!doctype|html|head|body|\?xml|!--|table|meta|svg|div|script)", start):
        raise TableError("It is a web page, not a table. Download the raw file instead.")
    if re.match(r'[\[{]\s*[\[{]|\{\s*"|\[\s*$', start):
        raise JsonError("It is JSON, not a table. Save it as CSV.")
    is_plain = encoding == "utf-8" or options.encoding
    notes = () if is_plain else (f"Read as {ENCODINGS[encoding]} text.",)

    def progress() -> float:
        return file.buffer.tell() / len(data)

    if head and is_arff(head):
        return replace(arff_rows(chain(head, file), progress, encoding), notes=notes)
    separator, width = _separator(head, options.separator or SEPARATORS)
    check_size(data.count(b"\n") - _SAMPLE_LINES, width)
    decided = Options(encoding=encoding, separator=separator)
    lines = _Lines(chain(head, file), separator)
    return Rows(iter(lines), progress, decided, notes, take_block=lines.take_block)


class _Lines:
    """Split one by one or, where none needs any care, many at a time, which is far quicker."""

    def __init__(self, lines: Iterable[str], separator: str) -> None:
        self._lines, self._separator = (
            tee(lines, 1)[0],
            separator,
        )  # so that another tee can look ahead
        self._reader = csv.reader(
            map(_cleaner(separator), self._lines),
            delimiter=separator,
            skipinitialspace=True,
            strict=True,
        )
        self._in_blocks = 0  # lines that the reader has not seen

    def __iter__(self) -> Iterator[Row]:
        reader, line = self._reader, 1
        try:
            for cells in reader:
                yield line, cells
                line = reader.line_num + self._in_blocks + 1
        except csv.Error:
            raise TableError(
                f"Line {line} has a quotation mark that is never closed, or a cell that is too "
                "long."
            ) from None

    def take_block(
        self, count: int, width: int, are_wanted: Callable[[list[str]], bool]
    ) -> Block | None:
        lines, separator = list(islice(tee(self._lines)[1], count)), self._separator
        text = separator + "".join(lines).replace("\n", separator)
        if separator == " " or any(
            mark in text for mark in ('"', "\0", "```", "sep=", f"{separator} ")
        ):
            return None
        is_regular = set(map(str.count, lines, repeat(separator))) == {width - 1}
        if not is_regular or max(map(len, lines)) > csv.field_size_limit():
            return None
        cells = text.split(separator)[1 : 1 + len(lines) * width]
        if not are_wanted(cells):
            return None
        block = Block(np.arange(len(lines)) + self._reader.line_num + self._in_blocks + 1, cells)
        deque(islice(self._lines, len(lines)), maxlen=0)
        self._in_blocks += len(lines)
        return block


def encoding_of(data: bytes) -> str:
    from chardet import detect  # only now, so that `import nn` needs only NumPy

    found = detect(data, max_bytes=len(data) + 1, include_encodings=_DETECTED, compat_names=False)
    if found["encoding"] is None:
        raise TableError("It is not a table: it holds neither text nor a workbook.")
    return found["encoding"] if found["encoding"] in ENCODINGS else "utf-8"


def _cleaner(delimiter: str) -> Callable[[str], str]:
    gap = re.escape(delimiter)
    after_quote = re.compile(f'(?<=[^ {gap}])" +(?=[{gap}]|$)')
    # As in: "Blue" harbour. Its quotation marks are its own, and do not enclose it.
    begins_with_quote = re.compile(f'(?<![^{gap}])"[^"{gap}]+"[^"{gap}\n][^{gap}\n]*')

    def cleaned(line: str) -> str:
        if len(line) < 20 and _FENCE_OR_HINT.match(line):
            return ""
        if delimiter == " ":
            return line.replace("\t", " ").strip()
        if '"' not in line:
            return line
        line = after_quote.sub('"', line) if '" ' in line else line
        return begins_with_quote.sub(lambda cell: '"' + cell[0].replace('"', '""') + '"', line)

    return cleaned


def _separator(head: list[str], candidates: Collection[str]) -> tuple[str, int]:
    """The one that gives rows of an even length and cells that look whole, and that length."""
    lines = [line[:200_000] for line in head if line.strip()]
    best = (0.0, "," if "," in candidates else min(candidates), 1)
    for delimiter in candidates:
        rows: list[list[str]] = []
        try:
            rows.extend(cells for _, cells in _Lines(lines, delimiter) if cells)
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
