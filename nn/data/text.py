"""Numbers and names, written for people to read."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import takewhile

from numpy import format_float_positional

_SHORTEST = 3  # characters; in fewer, nothing can be kept of both ends of a name


def number_text(value: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(float(value) + 0.0).removesuffix(".0").replace("e+", "e")


def rounded_text(value: float, digits: int = 4) -> str:
    """To that many digits, as one would type it: 43700, 0.00012, 1.5e24."""
    if value == 0 or 1e-6 <= abs(value) < 1e15:
        return format_float_positional(float(f"{value + 0:.{digits}g}"), trim="-")
    mantissa, _, exponent = f"{value:.{digits}g}".partition("e")
    return f"{mantissa}e{int(exponent)}" if exponent else mantissa


def brief(value: float, digits: int = 4) -> str:
    """As one would print it: 43,700 and −0.5. Four figures may be a year, so take no comma."""
    text = rounded_text(value, digits)
    if 1e4 <= abs(float(text)) < 1e15:
        text = f"{float(text):,}".removesuffix(".0")
    return text.replace("-", "−")


def excerpt(text: str, longest: int = 32) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def excerpts(names: Iterable[str], longest: int = 32) -> list[str]:
    """Short names that can still be told apart: those that begin alike lose what they share."""
    names = list(names)
    shortened = _told_apart(set(names), longest)
    return [shortened[name] for name in names]


def _told_apart(names: set[str], longest: int) -> dict[str, str]:
    alike = defaultdict(list)
    for name in names:
        alike[excerpt(name, longest)].append(name)
    shortened: dict[str, str] = {}
    for start, group in alike.items():
        shared = _shared_start(group)
        if len(group) == 1 or longest < _SHORTEST:
            shortened |= dict.fromkeys(group, start)
            continue
        # What is kept begins with a whole word, if that leaves room for the difference.
        word = shared.rfind(" ") + 1
        cut = word if len(shared) - word < longest // 3 else len(shared)
        head = shared[: longest // 4].rstrip() + "…"
        ends = _told_apart({name[cut:] for name in group}, longest - len(head))
        shortened |= {name: head + ends[name[cut:]] for name in group}
    return shortened


def _shared_start(names: list[str]) -> str:
    agreeing = takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))
    return "".join(letters[0] for letters in agreeing)


def first_few(items: Sequence[str], most: int, separator: str = ", ") -> str:
    """With an ellipsis in place of the rest."""
    return separator.join([*items[:most], "…"] if len(items) > most else items)
