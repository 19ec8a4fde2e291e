"""The decisions that go into reading a file. Any that is left as None is guessed."""

import codecs
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from nn.data.text import excerpt

SEPARATORS = {"\t": "Tab", ";": "Semicolon", ",": "Comma", "|": "Bar", " ": "Spaces"}
DECIMAL_MARKS = {".": "Point: 1,234.5", ",": "Comma: 1.234,5"}
MOST_HEADER_ROWS = 10
_SPAN = re.compile(r"(\d{1,9})(?: *[-–] *(\d{1,9}))?")


@dataclass(frozen=True)
class Options:
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None  # a space stands for any run of blanks
    decimal: str | None = None
    header: int | None = None  # how many rows hold names
    skip: str | None = None  # the lines to leave out, such as "1-3, 40"; and then no others are
    missing: tuple[str, ...] = ()  # codes that stand for a missing value
    usual_missing: bool = True  # whether NA, ? and their like do too

    def __post_init__(self) -> None:
        texts = (self.sheet, self.encoding, self.separator, self.decimal, self.skip, *self.missing)
        if not all(isinstance(text, str | None) for text in texts) or None in self.missing:
            raise TypeError("All options but header and usual_missing are text.")
        if not (isinstance(self.header, int | None) and isinstance(self.usual_missing, bool)):
            raise TypeError("header is a whole number, and usual_missing is True or False.")
        if self.encoding is not None:
            try:
                "".encode(codecs.lookup(self.encoding).name)
            except LookupError:
                raise ValueError(f"There is no encoding “{excerpt(self.encoding)}”.") from None
        if self.separator is not None and not re.fullmatch(r'[^\w"\r\n]', self.separator):
            raise ValueError("The separator must be one character, and no letter, digit or quote.")
        if self.decimal not in (None, *DECIMAL_MARKS):
            raise ValueError("The decimal mark must be a point or a comma.")
        if self.header not in (None, *range(MOST_HEADER_ROWS + 1)):
            raise ValueError(f"There can be from 0 to {MOST_HEADER_ROWS} header rows.")
        spans_in(self.skip or "")


def spans_in(text: str) -> list[range]:
    """The lines that "1-3, 40" stands for."""
    if _SPAN.sub("", text).strip(",; "):
        raise ValueError(f"Skipped lines are listed like 1-3, 40, and not “{excerpt(text)}”.")
    ends = (sorted((int(first), int(last or first))) for first, last in _SPAN.findall(text))
    return [range(first, last + 1) for first, last in ends]


def spans_text(spans: Iterable[range]) -> str:
    return ", ".join(f"{s[0]}-{s[-1]}" if len(s) > 1 else str(s[0]) for s in spans if s)


def lines_text(lines: Iterable[int]) -> str:
    """As `spans_in` reads them."""
    runs = groupby(enumerate(sorted(set(lines))), lambda pair: pair[1] - pair[0])
    lists = ([line for _, line in run] for _, run in runs)
    return spans_text(range(run[0], run[-1] + 1) for run in lists)
