"""CSV in which no text can run as a spreadsheet's formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import chain

from nn.data import cells

_NEGATIVE = re.compile(r"-[\d.,]+")


def to_csv(heads: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    """Text in `rows` must already be `inert`."""
    file = io.StringIO()
    csv.writer(file).writerows(chain([map(inert, heads)], rows))
    return file.getvalue()


def inert(text: str) -> str:
    """A leading apostrophe tells a spreadsheet that a cell is text. Numbers need none."""
    if text[:1].isalnum() or not text or _NEGATIVE.fullmatch(text):
        return text
    risky = text.startswith(("\t", "\r")) or cells.key(text).startswith(("=", "+", "-", "@"))
    return f"'{text}" if risky and not (text[0] == "-" and cells.is_number(text)) else text
