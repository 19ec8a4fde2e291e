"""Numbers and names, written for people to read."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from os.path import commonprefix

from numpy import format_float_positional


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


def brief_on_scale(value: float, span: float) -> str:
    """With the digits that tell it from its neighbours: 2015 among years, and not 2020."""
    shared = math.log10(abs(value) / span) if value and span else 0
    return brief(value, 3 + min(max(math.ceil(shared), 0), 12))


def excerpt(text: str, longest: int = 32) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def excerpts(names: Iterable[str], longest: int = 32) -> list[str]:
    """Short names that can still be told apart: each keeps the words in which it differs."""
    names = list(names)
    if all(len(name) <= longest for name in names):
        return names
    forks = _forks(set(names), longest)
    return [_around(name, forks[name], longest) for name in names]


def _forks(names: set[str], most: int) -> dict[str, list[int]]:
    """For each name, the places at which it parts from others that began as it did."""
    if len(names) == 1 or not most:
        return {name: [] for name in names}
    fork = len(commonprefix(list(names)))  # noqa: RUF071 (they are no paths)
    branches = defaultdict(set)
    for name in names:
        branches[name[fork : fork + 1]].add(name)
    return {
        name: [min(fork, len(name) - 1), *later]
        for branch in branches.values()
        for name, later in _forks(branch, most - 1).items()
    }


def _around(name: str, forks: list[int], longest: int) -> str:
    """The words at the forks and then, while there is room, what follows them and the start."""
    if len(name) <= longest:
        return name
    wanted = []
    for step in range(longest):
        for fork in forks:
            for place in (fork + step, fork - step):
                is_in_word = " " not in name[min(fork, place) : max(fork, place) + 1].lstrip()
                if 0 <= place < len(name) and is_in_word and (name[place] != " " or not step):
                    wanted.append(place)
    wanted += [start + step for start in (0, *forks) for step in range(longest)]
    kept = [place for place in dict.fromkeys(wanted) if place < len(name)][:longest]
    while len(kept) > 1 and len(_with_gaps(name, kept)) > longest:
        kept.pop()
    return _with_gaps(name, kept)


def _with_gaps(name: str, kept: list[int]) -> str:
    text, last = "", -1
    for place in [*sorted(kept), len(name)]:
        gap = name[last + 1 : place]
        text = text + gap if len(gap) <= 1 else text.rstrip() + "…"
        text, last = text + name[place : place + 1], place
    return text


def first_few(items: Sequence[str], most: int, separator: str = ", ") -> str:
    """With an ellipsis in place of the rest."""
    return separator.join([*items[:most], "…"] if len(items) > most else items)
