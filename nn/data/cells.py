"""What the text in one cell means."""

import re
import unicodedata

_MISSING = frozenset(
    ("", "?", "na", "n/a", "n.a", "nan", "null", "<na>", "#n/a", "#div/0!", "#value!", "#ref!",
     "#num!", "#name?", "#null!")
)  # fmt: skip
# These can be labels, as in a column of + and −, so they are gaps only among numbers.
_NO_NUMBER = frozenset(("-", "--", "—", "–", ".", "none", "missing", "*"))

LARGEST = 1e100  # so that squares stay finite

_DRESSED = re.compile(r"(\()?([-+]?)[$€£¥]? ?([-+]?)(.+?) ?[$€£¥%]?(-)?(?(1)\))")
_BARE = {
    mark: re.compile(
        rf"(?:[1-9]\d{{0,2}}(?:[{group} '’]\d{{3}})+|\d*)(?:[{mark}]\d*)?(?:[eE][-+]?\d+)?",
        re.ASCII,
    )
    for mark, group in (".,", ",.")
}
DATE = re.compile(r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}\b|\d{1,2}[ -][^\W\d]{3,9}[ -]\d{2,4}$")


def tidy(cell: str) -> str:
    """Without stray spaces, and with accents in one form."""
    return unicodedata.normalize("NFC", cell).strip().strip("\0\ufeff\u200b")


def key(cell: str) -> str:
    """What spellings of one label have in common: "Yes", " yes" and "YES." are the same."""
    folded = " ".join(unicodedata.normalize("NFKC", tidy(cell)).casefold().split())
    return folded.removesuffix(".") or folded


def is_missing(cell: str) -> bool:
    return key(cell) in _MISSING and cell.strip() != "Na"  # which is sodium


def is_gap_among_numbers(cell: str) -> bool:
    return key(cell) in _NO_NUMBER


def number(cell: str, mark: str = ".") -> float | None:
    """A number with this decimal mark, however it is dressed: 1,234.5, (12), −3, 45%, $9."""
    text = unicodedata.normalize("NFKC", tidy(cell)).replace("−", "-")
    dressed = _DRESSED.fullmatch(text) if len(text) < 60 else None
    if not dressed or not _BARE[mark].fullmatch(dressed[4]):
        return None
    try:
        value = float(re.sub(rf"[^-+\deE{mark}]", "", dressed[4]).replace(",", "."))
    except ValueError:
        return None
    negative = dressed[1] or "-" in (dressed[2], dressed[3], dressed[5])
    return None if value > LARGEST else -value if negative else value


def is_number(cell: str) -> bool:
    return number(cell) is not None or number(cell, ",") is not None
