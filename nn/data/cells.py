"""What the text in one cell means.

Exported scripts carry a copy of this, so it uses only the standard library.
"""

import math
import re
import unicodedata
from datetime import datetime
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

LARGEST = 1e100  # so that squares stay finite
PERCENT = 0.01
OTHER = "(other)"  # the last of a feature's categories, if its rare ones are pooled
UNSEEN = -1  # a category that no training row has; none of its feature's inputs is on
MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")

_MISSING = re.compile(r"|\?|n[/.]?a|nan|null|<na>|#n/a|#(div/0|value|ref|num|null)!|#name\?")
# These can be labels, as in a column of + and −, so they are gaps only among numbers.
_NO_NUMBER = re.compile(r"--?|[—–.*]|none|missing")
_CURRENCY_CODE = re.compile(  # ISO 4217
    "AED|AFN|ALL|AMD|AOA|ARS|AUD|AWG|AZN|BAM|BBD|BDT|BGN|BHD|BIF|BMD|BND|BOB|BRL|BSD|BTN|BWP|BYN|"
    "BZD|CAD|CDF|CHF|CLP|CNY|COP|CRC|CUP|CVE|CZK|DJF|DKK|DOP|DZD|EGP|ERN|ETB|EUR|FJD|GBP|GEL|GHS|"
    "GMD|GNF|GTQ|GYD|HKD|HNL|HTG|HUF|IDR|ILS|INR|IQD|IRR|ISK|JMD|JOD|JPY|KES|KGS|KHR|KRW|KWD|KZT|"
    "LAK|LBP|LKR|LYD|MAD|MDL|MGA|MKD|MMK|MNT|MOP|MUR|MVR|MWK|MXN|MYR|MZN|NAD|NGN|NIO|NOK|NPR|NZD|"
    "OMR|PAB|PEN|PGK|PHP|PKR|PLN|PYG|QAR|RON|RSD|RUB|RWF|SAR|SDG|SEK|SGD|SOS|SYP|THB|TJS|TMT|TND|"
    "TRY|TTD|TWD|TZS|UAH|UGX|USD|UYU|UZS|VES|VND|XAF|XCD|XOF|XPF|YER|ZAR|ZMW|"
    r"RMB|BTC|(?i:rs|rp|kr|ksh|zł|fr|tk)\.?|RM|S/\.?|R |[^\0-\x7f]"
)
_CASE_MATTERS = re.compile(r"[mM](Wh?|J|Pa|Hz|V|A)|[kKMGT][bB](ps|/s)?")
_DRESSED = re.compile(
    r"""(?P<open>\()?(?P<sign>[-+]?)
    (?P<before>[^\d\s.,()+-]{1,4}\.?\ ?)?(?P<late_sign>[-+]?)
    (?P<digits>[.,]?\d(?:[\d.,'’]|\ (?=\d))*(?:[eE][-+]?\d+)?)
    (?P<after>\ ?(?:[^\W\d_]|[$%/]|[^\0-\x7f])(?:[^\d\s,()+-]|\ (?=[^\W\d])){0,13}?
        (?:[23]|100\ ?[^\W\d]+)?)?
    (?P<minus>-)?(?(open)\))""",
    re.VERBOSE,
)
_BARE = {
    mark: re.compile(
        rf"(?:[1-9]\d{{0,2}}(?:{group}\d\d)*(?:{group}\d{{3}})+|\d*)([{mark}]\d*)?([eE][-+]?\d+)?",
        re.ASCII,
    )
    for mark, group in ((".", "[, '’]"), (",", "[. '’]"))
}
_PART = r"(\d{1,4}|[a-z]{3,9})\.?"
_DATE = re.compile(
    rf"{_PART}[-/. ]{_PART}(?:[-/.]|,? )(\d{{1,4}})(?:(?:t|,? )(\d\d?):(\d\d)[\d:.]* ?([ap]m)?.*)?"
)


class Notation(NamedTuple):
    """How a column was written in the table that was trained on."""

    decimal: str = "."
    unit: str = ""
    percent: float = 1  # what 1% is worth
    missing: tuple[str, ...] = ()  # codes of the table's own, such as -999
    # For a feature that is a part of a date: its column, that part, and one of the dates.
    column: str = ""
    date_part: str = ""
    month_first: bool = False
    example: str = ""


class Quantity(NamedTuple):
    value: float  # as written: 45 for 45%
    written_unit: str = ""

    @property
    def unit(self) -> str:
        return unit_key(self.written_unit)

    @property
    def is_plain(self) -> bool:
        """It has no unit, or one that no label would have: a percent or a currency sign."""
        return self.written_unit in ("", "%") or _is_currency_sign(self.written_unit)


def tidy(cell: str) -> str:
    """Without stray spaces, and with accents in one form."""
    return unicodedata.normalize("NFC", cell).strip().strip("\0\ufeff\u200b")


def key(cell: str) -> str:
    """What spellings of one label have in common: "Yes", " yes" and "YES." are the same."""
    folded = " ".join(unicodedata.normalize("NFKC", tidy(cell)).casefold().split())
    return folded.removesuffix(".") or folded


def is_missing(cell: str) -> bool:
    return bool(_MISSING.fullmatch(key(cell))) and cell.strip() != "Na"  # which is sodium


def is_gap_among_numbers(cell: str) -> bool:
    return bool(_NO_NUMBER.fullmatch(key(cell)))


def quantity(cell: str, mark: str = ".") -> Quantity | None:
    """A number with this decimal mark, however it is dressed: 1,234.5, (12), 45%, ₹9, 3 kW."""
    text = unicodedata.normalize("NFKC", tidy(cell)).replace("−", "-").removesuffix(f"{mark}-")
    if "-" in text and _is_currency_sign(text.replace("-", "", 1)):  # an accountant's zero
        return Quantity(0, text.replace("-", "").strip())
    found = _DRESSED.fullmatch(text) if len(text) < 60 else None
    if not found or not _BARE[mark].fullmatch(found["digits"]):
        return None
    before, after = found["before"] or "", found["after"] or ""
    is_code = _CURRENCY_CODE.fullmatch(before) or _CURRENCY_CODE.fullmatch(before.strip())
    if before and not (is_code or _is_currency_sign(before)):
        return None
    value = float(re.sub(rf"[^-+\deE{mark}]", "", found["digits"]).replace(",", "."))
    if value > LARGEST:
        return None
    if found["open"] or "-" in found.group("sign", "late_sign", "minus"):
        value = -value
    return Quantity(value, (before + after).strip())


@lru_cache(maxsize=256)
def unit_key(unit: str) -> str:
    """What spellings of one unit have in common: "Yrs." and "yr" are the same."""
    if _CASE_MATTERS.fullmatch(unit):
        return unit
    folded = key(unit).replace(" ", "")
    return folded.removesuffix("s") if len(folded) > 2 else folded


def _is_currency_sign(text: str) -> bool:
    """Alone or, as in US$, after its country."""
    sign = text.strip().lstrip(ascii_uppercase)
    return len(sign) == 1 and unicodedata.category(sign) == "Sc"


def any_quantity(cell: str, mark: str = ".") -> Quantity | None:
    """With this decimal mark or, if it cannot be read so, the other."""
    return quantity(cell, mark) or quantity(cell, "." if mark == "," else ",")


def is_number(cell: str) -> bool:
    found = any_quantity(cell)
    return found is not None and found.is_plain


def worth(found: Quantity, percent: float) -> float:
    """Rounded, so that 7% is the very number that 0.07 is."""
    return float(f"{found.value * percent:.15g}") if found.unit == "%" else found.value


def is_unit_of(name: str, unit: str) -> bool:
    """Whether a column's name states this unit, as "Area m2" does."""
    return bool(re.search(rf"(?<![^\W_]){re.escape(key(unit))}s?(?![^\W_])", key(name)))


def date(cell: str, month_first: bool = False) -> datetime | None:
    """2024-03-31, 31/03/24, 31 Mar 2024 or March 31, 2024, and perhaps a time of day."""
    found = _DATE.fullmatch(key(cell)) if len(cell) < 60 else None
    if not found:
        return None
    day, month, year, hour, minute, half = found.groups("")
    if day.isdigit() and len(day) == 4:
        day, year = year, day
    elif day.isalpha() or (month_first and month.isdigit()):
        day, month = month, day
    if len(year) not in (2, 4):
        return None
    try:
        number = MONTHS.index(month[:3].title()) + 1 if month.isalpha() else int(month)
        century = 0 if len(year) == 4 else 1900 if int(year) > 68 else 2000
        hours = int(hour) % 12 + (12 if half == "pm" else 0) if half else int(hour or 0)
        return datetime(century + int(year), number, int(day), hours, int(minute or 0))
    except ValueError:
        return None


def part_of(moment: datetime, part: str) -> str:
    """As a cell of its own."""
    if part == "month":
        return MONTHS[moment.month - 1]
    if part == "weekday":
        return WEEKDAYS[moment.weekday()]
    return str(moment.year) if part == "year" else f"{moment.hour:02}:00"


def is_coded(cell: str, codes: tuple[str, ...], mark: str) -> bool:
    """Whether it is one of the codes, as a word or as a number."""
    found = any_quantity(cell, mark) if codes else None
    numbers = [each.value for each in map(any_quantity, codes) if each]
    return key(cell) in map(key, codes) or (found is not None and found.value in numbers)


def read(
    cell: object, name: str, typical: float, categories: tuple[str, ...], notation: Notation
) -> tuple[float, str]:
    """A feature's value or the index of its category; and what is doubtful about it, if anything.

    Raises a ValueError if the cell cannot be read at all.
    """
    text = "" if cell is None else str(cell)
    if not isinstance(cell, str):  # Python writes its own numbers with a point
        notation = notation._replace(decimal=".")
    if is_coded(text, notation.missing, notation.decimal):
        text = ""
    if notation.date_part and not is_missing(text):
        moment = date(text, notation.month_first)
        if moment is None:
            wanted = f"a date such as {notation.example}"
            raise ValueError(f"{notation.column} must be {wanted}, not “{text[:32]}”")
        text = part_of(moment, notation.date_part)
    if categories:
        return _category(text, name, typical, categories, notation)
    if is_missing(text) or is_gap_among_numbers(text):
        return math.nan, ""
    found = any_quantity(text, notation.decimal)
    if found is None:
        raise ValueError(f"{name} must be a number, not “{text[:32]}”")
    is_expected = found.unit in ("", unit_key(notation.unit)) or is_unit_of(name, found.unit)
    if not (is_expected or (found.is_plain and not notation.unit)):
        raise ValueError(f"{name} must be a number in the table’s own unit, not “{text[:32]}”")
    return worth(found, notation.percent), ""


def _category(
    text: str, name: str, typical: float, categories: tuple[str, ...], notation: Notation
) -> tuple[float, str]:
    places, found = _places(categories, notation.percent), any_quantity(text, notation.decimal)
    if key(text) in places:
        return places[key(text)], ""
    if is_missing(text):
        return places.get("", typical), ""
    if found and (found.is_plain or found.unit == unit_key(notation.unit)):
        place = places.get(worth(found, notation.percent))
        if place is not None:
            return place, ""
    if categories[-1] == OTHER:
        return len(categories) - 1, f"{name} was seldom or never “{text[:32]}” in training"
    return UNSEEN, f"{name} was never “{text[:32]}” in training"


@lru_cache(maxsize=256)
def _places(categories: tuple[str, ...], percent: float) -> dict[str | float, int]:
    """By each one's key, and by its number if it is one."""
    places: dict[str | float, int] = {}
    for index, category in enumerate(categories):
        places.setdefault(key(category), index)
        if found := quantity(category):
            places.setdefault(worth(found, percent), index)
    return places
