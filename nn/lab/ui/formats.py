"""Numbers as people read them."""

from collections.abc import Iterable

from nn.data.text import brief
from nn.metrics import Result

NOTHING = "–"


def number(value: float, decimals: int = 3) -> str:
    """Fixed decimals where they tell enough, so that a readout holds still."""
    if abs(value) >= 1e4 or 0 < abs(value) < 10.0**-decimals:
        return brief(value, 2 if abs(value) < 1 else 3)
    return f"{value + 0:.{decimals if abs(value) < 100 else 1}f}".replace("-", "−")


def score(result: Result, regression: bool) -> str:
    return share(result.score, regression)


def share(value: float, regression: bool) -> str:
    """An accuracy or an R². Rounding must not turn a few mistakes into 100%."""
    if regression:
        return number(round(value if value == 1 else min(value, 0.999), 3))
    return f"{value if value == 1 else min(value, 0.999):.1%}"


def answer_with_chance(answer: str, chance: float | None) -> str:
    return answer if chance is None else f"{answer} ({share(chance, regression=False)} sure)"


def count(amount: int, noun: str, plural: str = "") -> str:
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"


def duration(seconds: float) -> str:
    for unit, length in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= 1.5 * length:
            return count(round(seconds / length), unit)
    return count(max(round(seconds), 1), "second")


def listed(items: Iterable[str], most: int = 6) -> str:
    every = list(items)
    named = ", ".join(every[:most])
    return f"{named} and {len(every) - most:,} more" if len(every) > most else named


def flag(is_so: bool) -> str:
    """As an HTML attribute has it."""
    return "true" if is_so else "false"


def rem(length: float) -> str:
    """A plot's pixels, as CSS. They grow with the page's type."""
    return f"{length / 16:.4f}rem"
