"""Rows from Weka's ARFF, whose cells are in either kind of quote, between commas or blanks."""

import re
from collections.abc import Callable, Iterator

from nn.data.tables.options import Options
from nn.data.tables.table import Rows, TableError

_QUOTED = r"""'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+(?:{_QUOTED}|([^\s{{]+))\s*(.*)", re.IGNORECASE)
_CELL = re.compile(rf"{_QUOTED}|([^,\s%][^,\t%]*)|%.*")
_PLACE_AND_CELL = re.compile(rf"(\d+)\s+(?:{_QUOTED}|([^,}}]+))")
_TARGET_NAMES = ("class", "target", "label")


def is_arff(head: list[str]) -> bool:
    first = next((line for line in head if line.strip() and not line.startswith("%")), None)
    # A long preamble of comments can fill the whole sample.
    return (
        head[-1].startswith("%")
        if first is None
        else first.lstrip().lower().startswith("@relation")
    )


def arff_rows(lines: Iterator[str], progress: Callable[[], float], encoding: str) -> Rows:
    names, kinds, numbered = list[str](), list[str](), enumerate(lines, start=1)
    for _, line in numbered:
        if found := _ATTRIBUTE.match(line.strip()):
            names.append(_text(found.groups()[:3]))
            kinds.append(found[4].lower() if found[4][:1] != "{" else found[4])
        elif line.strip().lower().startswith("@data") and names:
            break
    else:
        raise TableError("It starts like an ARFF file, but has no @attribute and @data sections.")
    unwritten = [_left_out(kind) for kind in kinds]
    rows = ((number, _cells(number, text.strip(), unwritten)) for number, text in numbered)
    nominal = [kind.startswith("{") for kind in kinds]
    # Weka predicts the last attribute.
    named = (index for index, name in enumerate(names) if name.lower() in _TARGET_NAMES)
    target = max(named, default=len(names) - 1)
    decided = Options(encoding=encoding)
    return Rows(rows, progress, decided, names=names, nominal=nominal, target=target)


def _left_out(kind: str) -> str:
    """What a sparse row means by not writing a cell: zero, or the first label."""
    if kind.startswith("{"):
        return next(iter(_listed(kind[1:].rpartition("}")[0])), "").strip()
    return "" if kind.startswith(("string", "date")) else "0"


def _cells(number: int, line: str, unwritten: list[str]) -> list[str]:
    if not line.startswith("{"):
        found = _listed(line)
        return found[0].split() if len(found) == 1 < len(unwritten) else found
    row = unwritten.copy()
    for pair in _PLACE_AND_CELL.finditer(line.rpartition("}")[0]):
        if len(pair[1]) > 9 or int(pair[1]) >= len(row):
            raise TableError(f"Line {number} has a value for an attribute that is not declared.")
        row[int(pair[1])] = _text(pair.groups()[1:])
    return row


def _listed(text: str) -> list[str]:
    return [_text(match.groups()) for match in _CELL.finditer(text) if match.lastindex]


def _text(groups: tuple[str | None, ...]) -> str:
    text = next(filter(None, groups), "")
    return re.sub(r"\\(.)", r"\1", text) if "\\" in text else text
