"""Numbers and names, written for people to read."""

from collections.abc import Sequence


def number_text(value: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(float(value) + 0.0).removesuffix(".0").replace("e+", "e")


def excerpt(text: str, longest: int = 32) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def first_few(items: Sequence[str], most: int, separator: str = ", ") -> str:
    """With an ellipsis in place of the rest."""
    return separator.join([*items[:most], "…"] if len(items) > most else items)
