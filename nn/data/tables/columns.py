"""Gathering cells into columns. Plain numbers are read in bulk, and other text once a spelling."""

import re
from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nn.arrays import Array
from nn.data import cells
from nn.data.cells import PERCENT, Quantity
from nn.data.tables.options import Options
from nn.data.tables.table import Column
from nn.data.text import excerpt, number_text

_MAYBE_THOUSANDS = re.compile(r"\s*[-+]?[1-9]\d{0,2}\.\d{3}\s*")
_PADDED = re.compile(r"0\d{4,}")  # as postcodes are, and quantities are not
_CODE = re.compile(r"[A-Z]{2,5}")
_FEW_LABELS = 10
_MAGNITUDES = ("k", "m", "b", "bn", "mn", "l", "cr", "万")
_MOST_SPELLED = 1000


class Gatherer:
    """One column, a block of rows at a time."""

    def __init__(self, commas_likely: bool, nominal: bool) -> None:
        self._nominal = nominal  # if so, even its numbers are labels
        self._commas_likely = commas_likely  # if so, 1.234 must wait for the rest of the file
        self._numbers: list[NDArray[Any]] = []
        self._codes: dict[int, NDArray[np.int32]] = {}  # by block; 0 where the number is plain
        self._spellings: dict[str, int] = {}
        self._has_fractions = False

    def add(self, block: list[str]) -> None:
        if not self._numbers and any(map(_PADDED.fullmatch, block[:400])):
            self._nominal = True
        numbers = None if self._nominal else self._all_plain(block)
        if numbers is None:
            plain = {cell: self._plain(cell) for cell in dict.fromkeys(block)}
            codes = {
                cell: self._spellings.setdefault(cell, len(self._spellings) + 1) if n != n else 0
                for cell, n in plain.items()
            }
            numbers = np.fromiter(map(plain.__getitem__, block), np.float64, len(block))
            self._codes[len(self._numbers)] = np.fromiter(map(codes.__getitem__, block), np.int32)
        self._numbers.append(numbers := _compact(numbers))
        if numbers.dtype.kind == "f" and not self._has_fractions:
            self._has_fractions = bool((numbers % 1 > 0).any())

    def _all_plain(self, block: list[str]) -> NDArray[np.float64] | None:
        joined = "".join(block)
        if "_" in joined or (self._commas_likely and "." in joined and not self._has_fractions):
            return None
        try:
            numbers = np.fromiter(map(float, block), np.float64, len(block))
        except ValueError:
            return None
        return numbers if np.abs(numbers).max() <= cells.LARGEST else None

    def _plain(self, cell: str) -> float:
        if (
            self._nominal
            or "_" in cell
            or (self._commas_likely and _MAYBE_THOUSANDS.fullmatch(cell))
        ):
            return np.nan
        try:
            number = float(cell)
        except ValueError:
            return np.nan
        return number if abs(number) <= cells.LARGEST else np.nan

    def mark(self) -> str:
        """The decimal mark that this column gives evidence of, if any."""
        votes: Counter[str] = Counter()
        if self._has_fractions:
            votes["."] = 2
        for spelling in list(self._spellings)[:2000]:
            readable = [mark for mark in ".," if cells.quantity(spelling, mark)]
            votes.update(readable if len(readable) == 1 else [])
        return max(votes, key=votes.__getitem__, default="")

    def numbers_as_written(self, mark: str) -> Array:
        """Those so far, whatever their units, and without the gaps."""
        found = (_quantity(text, mark) for text in self._spellings)
        numbers = self._with_spelled([each.value if each else np.nan for each in found])
        return np.asarray(numbers[~np.isnan(numbers)], float)

    def finish(
        self, name: str, title: str, mark: str, sure: bool, options: Options
    ) -> tuple[Column, list[str]]:
        """The column, and notes on it. `mark` is a guess unless `sure`."""
        spelled = self._all_codes()
        counts = dict(zip(self._spellings, np.bincount(spelled)[1:].tolist(), strict=True))
        coded = {text for text in counts if cells.is_coded(text, options.missing, mark)}
        is_gap = cells.is_missing if options.usual_missing else lambda text: not cells.tidy(text)
        said = Counter({t: n for t, n in counts.items() if t not in coded and not is_gap(t)})
        found = {} if self._nominal else {t: q for t in said if (q := _quantity(t, mark))}
        column, notes = Column(name, title, np.empty(0), decimal=mark), []
        plain = self._with_spelled([np.nan] * len(counts))
        self._numbers, self._codes = [], {}
        if codes := [each.value for each in map(cells.any_quantity, options.missing) if each]:
            is_code = np.isin(plain, codes)
            plain = np.where(is_code, np.nan, plain) if is_code.any() else plain
            if total := int(is_code.sum()) + sum(counts[text] for text in coded):
                notes.append(f"{title}: {total:,} are missing by the codes given.")
        if not counts:
            return replace(column, values=plain), notes

        def numbers_for(read: dict[str, Quantity]) -> Array:
            values = (cells.worth(read[t], PERCENT) if t in read else np.nan for t in counts)
            return np.where(spelled, np.array([np.nan, *values])[spelled], plain)

        unit = _unit_of(title, found, said, bare=int(np.count_nonzero(~np.isnan(plain))))
        read = {text: each for text, each in found.items() if each.unit in ("", unit.unit)}
        numbers, words = numbers_for(read), Counter({t: said[t] for t in said if t not in read})
        odd = Counter({t: n for t, n in words.items() if not cells.is_gap_among_numbers(t)})
        if self._nominal or not _is_numeric(numbers[~np.isnan(numbers)], odd, bool(words)):
            is_nearly_numbers = 4 * odd.total() < np.count_nonzero(~np.isnan(numbers))
            if odd and is_nearly_numbers and unit.is_plain:
                notes.append(f"{title}: read as labels, because of cells such as “{_first(odd)}”.")
            read = {text: each for text, each in found.items() if not each.unit}
            words = Counter({text: said[text] for text in said if text not in read})
            column, remarks = self._as_words(column, numbers_for(read), spelled, words)
            return column, notes + remarks
        column = replace(column, values=_compact(numbers), unit=unit.written_unit)
        if not unit.is_plain and len(read) <= _MOST_SPELLED:  # as labels, 1 star is not 1 stars
            commonest_last = sorted(read, key=said.__getitem__)
            column = replace(
                column, spellings={read[t].value: cells.tidy(t) for t in commonest_last}
            )
        if odd:
            strays, _ = self._as_words(column, np.full(len(numbers), np.nan), spelled, odd)
            column = replace(column, strays=strays)
            cell = f"one cell, “{_first(odd)}”, is"
            if odd.total() > 1:
                cell = f"{odd.total():,} cells, such as “{_first(odd)}”, are"
            notes.append(f"In {title}, {cell} unlike its numbers and taken as missing.")
        if unit.unit == "%":
            signs = np.array([False, *(t in read and read[t].unit == "%" for t in counts)])[spelled]
            column = replace(column, percents=signs)
            if (np.abs(numbers[~signs]) > 1).any():
                notes.append(f"{title}: only some have a % sign. 45% is 0.45, and 45 stays 45.")
        doubts = [] if sure else _doubts(title, read)
        return replace(column, is_decimal_doubtful=bool(doubts)), notes + doubts

    def has_seen(self, cell: str) -> bool:
        return cell in self._spellings

    def _all_codes(self) -> NDArray[np.int32]:
        """Each row's spelling, counted from 1. It is empty if all the numbers are plain."""
        blocks = enumerate(self._numbers if self._spellings else [np.empty(0)])
        codes = (self._codes.get(index, np.zeros(len(block), np.int32)) for index, block in blocks)
        return np.concatenate([np.empty(0, np.int32), *codes])

    def _with_spelled(self, values: list[float]) -> NDArray[Any]:
        """The plain numbers, with these for the spellings."""
        numbers, codes = np.concatenate([np.empty(0, np.uint8), *self._numbers]), self._all_codes()
        return np.where(codes, np.array([np.nan, *values])[codes], numbers) if values else numbers

    def _as_words(
        self, column: Column, numbers: NDArray[Any], codes: NDArray[Any], words: Counter[str]
    ) -> tuple[Column, list[str]]:
        shown: dict[str, str] = {}  # each label goes by its commonest spelling
        keys = {text: cells.key(text) for text in words}
        for text in sorted(words, key=lambda text: (-words[text], text)):
            shown.setdefault(keys[text], cells.tidy(text))
        present = ~np.isnan(numbers)
        distinct, which = np.unique(numbers[present], return_inverse=True)
        places = {label: len(distinct) + index for index, label in enumerate(sorted(shown))}
        of_spellings = (places[keys[text]] if text in keys else np.nan for text in self._spellings)
        values = np.array([np.nan, *of_spellings])[codes]
        values[present] = which
        labels = (*map(number_text, distinct), *(shown[label] for label in places))
        merged = next((text for text in words if cells.tidy(text) != shown[keys[text]]), None)
        notes, title = [], column.title
        if merged and len(labels) <= len(values) / 2:
            pair = f"“{excerpt(cells.tidy(merged))}” and “{excerpt(shown[keys[merged]])}”"
            notes.append(f"{title}: spellings such as {pair} are read as one label.")
        if "NA" in self._spellings.keys() - words.keys() and all(map(_CODE.fullmatch, labels)):
            notes.append(f"{title}: NA is read as missing, though it looks like the other labels.")
        return replace(column, values=_compact(values), words=labels), notes


def _first(texts: Counter[str]) -> str:
    return excerpt(cells.tidy(next(iter(texts))))


def _quantity(text: str, mark: str) -> Quantity | None:
    may_be_one = any(map(str.isdigit, text[:8])) or text.rstrip().endswith("-")
    return cells.any_quantity(text, mark) if may_be_one else None


def _unit_of(title: str, found: dict[str, Quantity], counts: Counter[str], bare: int) -> Quantity:
    """The commonest, if most numbers have it or it can mean nothing else: 5k among 300s could."""
    units = Counter[str]()
    for text, each in found.items():
        units[each.unit] += counts[text]
    everything = bare + units.total()
    del units[""]
    for unit, count in units.most_common(1):
        spellings = (text for text, each in found.items() if each.unit == unit)
        one = found[max(spellings, key=counts.__getitem__)]._replace(value=1)
        is_beside_bare = units.total() < everything and unit in _MAGNITUDES
        if one.is_plain or cells.is_unit_of(title, unit):
            return one
        if 2 * count >= everything and not is_beside_bare:
            return one
    return Quantity(1)


def is_ambiguous(text: str) -> bool:
    """Whether each decimal mark makes another number of it."""
    by_point, by_comma = cells.quantity(text, "."), cells.quantity(text, ",")
    return by_point is not None and by_comma is not None and by_point != by_comma


def _doubts(title: str, read: dict[str, Quantity]) -> list[str]:
    for text, each in read.items():
        if is_ambiguous(text):
            return [
                f"{title}: “{text.strip()}” is ambiguous, and was read as "
                f"{number_text(each.value)}. If that is wrong, set the decimal mark."
            ]
    return []


def _is_numeric(numbers: NDArray[Any], odd: Counter[str], has_words: bool) -> bool:
    """A stray word spoils no column of numbers, but 0, 1, 2, 3+ are labels."""
    if not odd:
        return len(numbers) > 0 or not has_words
    if max(odd.values()) > 1 and len(np.unique(numbers)) + len(odd) <= _FEW_LABELS:
        return False
    # A few spellings, such as "<1", may be common; many spellings are another kind of column.
    return len(numbers) >= 2 and odd.total() <= max(1, len(numbers) / (2 if len(odd) <= 3 else 9))


def _compact(numbers: NDArray[Any]) -> NDArray[Any]:
    """Bytes, if that loses nothing: 60,000 images then take 47 MB and not 376."""
    with np.errstate(invalid="ignore"):
        small = numbers.astype(np.uint8)
    return small if (small == numbers).all() else numbers
