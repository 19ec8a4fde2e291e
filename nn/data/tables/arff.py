"""Rows from Weka's ARFF, whose cells are in either kind of quote, between commas or blanks."""

import re
from collections.abc import Iterator

from nn.data.tables.table import Row, TableError

_QUOTED = r"""'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+(?:{_QUOTED}|([^\s{{]+))\s*(\{{)?", re.IGNORECASE)
_CELL = re.compile(rf"{_QUOTED}|([^,\s%][^,\t%]*)|%.*")


def is_arff(head: list[str]) -> bool:
    first = next((line for line in head if line.strip() and not line.startswith("%")), None)
    # A long preamble of comments can fill the whole sample.
    return (
        head[-1].startswith("%")
        if first is None
        else first.lstrip().lower().startswith("@relation")
    )


def arff_rows(lines: Iterator[str]) -> tuple[Iterator[Row], list[str], list[bool]]:
    """The rows, the columns' names, and which columns are declared as labels."""
    names, nominal, numbered = [], [], enumerate(lines, start=1)
    for _, line in numbered:
        if found := _ATTRIBUTE.match(line.strip()):
            names.append(_text(found.groups()[:3]))
            nominal.append(bool(found[4]))
        elif line.strip().lower().startswith("@data") and names:
            return ((number, _cells(text, len(names))) for number, text in numbered), names, nominal
    raise TableError("It starts like an ARFF file, but has no @attribute and @data sections.")


def _cells(line: str, width: int) -> list[str]:
    if line.lstrip().startswith("{"):
        raise TableError("It is a sparse ARFF file. Save it as plain ARFF or as CSV.")
    found = [_text(match.groups()) for match in _CELL.finditer(line.strip()) if match.lastindex]
    return found[0].split() if len(found) == 1 < width else found


def _text(groups: tuple[str | None, ...]) -> str:
    text = next(filter(None, groups), "")
    return re.sub(r"\\(.)", r"\1", text) if "\\" in text else text
