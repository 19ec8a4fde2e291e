"""HTML in which every string is text unless it was built here."""

from collections.abc import Iterable
from html import escape
from typing import TypeAlias

from nn.plots.theme import MARKERS, marker

Content: TypeAlias = "str | Iterable[Content]"


class Html(str):
    __slots__ = ()


def html(*content: Content) -> Html:
    return Html(
        "".join(
            part
            if isinstance(part, Html)
            else escape(part)
            if isinstance(part, str)
            else html(*part)
            for part in content
        )
    )


def tag(element: str, /, *content: Content, **attributes: object) -> Html:
    """`tag("td.number", "5", data_value=5)`. An attribute that is None or False is left out."""
    name, *classes = element.split(".")
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape("" if value is True else str(value))}"'
        for key, value in {"class": " ".join(classes) or None, **attributes}.items()
        if value is not None and value is not False
    )
    return Html(f"<{name}{written}>" + ("" if name == "input" else f"{html(*content)}</{name}>"))


def options(labels: Iterable[tuple[object, str]]) -> Html:
    return html(tag("option", label, value=str(value)) for value, label in labels)


def swatch(index: int) -> Html:
    """A class's marker, as in the plots."""
    return tag(f"i.swatch.class-{index % 10}.shape-{MARKERS.index(marker(index))}")
