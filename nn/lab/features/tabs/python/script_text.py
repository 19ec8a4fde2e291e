"""Writing Python as a formatter would."""

from collections.abc import Iterable
from textwrap import fill, indent

WIDTH = 68  # which the editor shows on a laptop, beside the settings
_GLUE = "\0"  # a space at which no line may break


def call(function: str, /, *arguments: object, **options: object) -> str:
    """Every argument is written as it is, so a string must come already quoted."""
    parts = [*map(str, arguments), *(f"{name}={value}" for name, value in options.items())]
    return listing(f"{function}(", parts, ")")


def listing(start: str, items: Iterable[str], end: str) -> str:
    parts = list(items)
    if len(line := f"{start}{', '.join(parts)}{end}") <= WIDTH:
        return line
    words = " ".join(f"{part},".replace(" ", _GLUE) for part in parts)
    inner = fill(words, WIDTH - 4, break_long_words=False, break_on_hyphens=False)
    return f"{start}\n{indent(inner, '    ').replace(_GLUE, ' ')}\n{end}"
