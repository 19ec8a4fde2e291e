"""Gathering cells into columns. Plain numbers are read in bulk, and other text once a spelling."""

import re
from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nn.data import cells
from nn.data.tables.table import Column
from nn.data.text import excerpt, number_text

_MAYBE_THOUSANDS = re.compile(r"\s*[-+]?[1-9]\d{0,2}\.\d{3}\s*")
_PADDED = re.compile(r"0\d{4,}")  # as postcodes are, and quantities are not
_CODE = re.compile(r"[A-Z]{2,5}")
_FEW_LABELS = 10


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
            readable = [mark for mark in ".," if cells.number(spelling, mark) is not None]
            votes.update(readable if len(readable) == 1 else [])
        return max(votes, key=votes.__getitem__, default="")

    def finish(self, name: str, title: str, mark: str, sure: bool) -> tuple[Column, list[str]]:
        """The column, and notes on it. `mark` is a guess unless `sure`."""
        numbers, blocks, self._numbers = np.concatenate(self._numbers), self._numbers, []
        if not self._spellings:
            return Column(name, title, numbers), []
        codes = np.concatenate(
            [self._codes.get(i, np.zeros(len(block), np.int32)) for i, block in enumerate(blocks)]
        )
        counts = dict(zip(self._spellings, np.bincount(codes)[1:].tolist(), strict=True))
        read = {text: None if self._nominal else _number(text, mark) for text in counts}
        numbers = np.where(codes, np.array([np.nan, *read.values()], float)[codes], numbers)
        words = Counter(
            {t: n for t, n in counts.items() if read[t] is None and not cells.is_missing(t)}
        )
        odd = Counter(
            {text: n for text, n in words.items() if not cells.is_gap_among_numbers(text)}
        )
        if self._nominal or not _is_numeric(numbers[~np.isnan(numbers)], odd, bool(words)):
            return self._as_words(name, title, numbers, codes, words)
        notes, strays = [], None
        if odd:
            strays, _ = (
                self._as_words(name, title, numbers, codes, odd)
                if _is_coded(numbers)
                else (None, [])
            )
            cell = excerpt(cells.tidy(next(iter(odd))))
            notes.append(
                f"{title}: {odd.total():,} not a number, such as “{cell}”; missing, if used as one."
            )
        other = _other_mark(mark)
        unsure = (
            t for t, n in read.items() if n is not None and cells.number(t, other) not in (None, n)
        )
        if not sure and (example := next(unsure, None)):
            notes.append(
                f"{title}: “{example.strip()}” is ambiguous, and was read as "
                f"{number_text(read[example] or 0)}. If that is wrong, save the file without "
                "thousands separators and with decimal points."
            )
        return Column(name, title, _compact(numbers), with_strays=strays), notes

    def _as_words(
        self, name: str, title: str, numbers: NDArray[Any], codes: NDArray[Any], words: Counter[str]
    ) -> tuple[Column, list[str]]:
        shown: dict[str, str] = {}  # each label goes by its commonest spelling
        keys = {text: cells.key(text) for text in words}
        for text in sorted(words, key=lambda text: (-words[text], text)):
            shown.setdefault(keys[text], cells.tidy(text))
        present = ~np.isnan(numbers)
        distinct, which = np.unique(numbers[present], return_inverse=True)
        places = {label: len(distinct) + index for index, label in enumerate(sorted(shown))}
        values = np.array(
            [np.nan, *(places.get(keys.get(t, ""), np.nan) for t in self._spellings)]
        )[codes]
        values[present] = which
        labels = (*map(number_text, distinct), *(shown[label] for label in places))
        merged = next((text for text in words if cells.tidy(text) != shown[keys[text]]), None)
        notes = []
        if merged and len(labels) <= len(values) / 2:
            pair = f"“{excerpt(cells.tidy(merged))}” and “{excerpt(shown[keys[merged]])}”"
            notes.append(f"{title}: spellings such as {pair} are read as one label.")
        if "NA" in self._spellings and all(map(_CODE.fullmatch, labels)):
            notes.append(f"{title}: NA is read as missing. If it is a label, write it another way.")
        return Column(name, title, _compact(values), labels), notes


def _other_mark(mark: str) -> str:
    return "." if mark == "," else ","


def _number(text: str, mark: str) -> float | None:
    if not any(map(str.isdigit, text[:8])):
        return None
    value = cells.number(text, mark)
    return cells.number(text, _other_mark(mark)) if value is None else value


def _is_coded(numbers: NDArray[Any]) -> bool:
    return len(np.unique(numbers)) <= 100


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
