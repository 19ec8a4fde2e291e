"""HTML in which every string is text unless it was built here."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import TypeAlias

from nn.data.text import excerpt, excerpts
from nn.plots.theme import MARKERS, marker

Content: TypeAlias = "str | Iterable[Content]"

LONGEST_TEXT = 2000  # a cell or a name can be of any length
_MOST_BARS = 10
READ_OUT = ("aria-label", "title")


class Html(str):
    __slots__ = ()


def html(*content: Content) -> Html:
    return Html("".join(map(_markup_of, content)))


def _markup_of(part: Content) -> str:
    if isinstance(part, Html):
        return part
    return escape(excerpt(part, LONGEST_TEXT)) if isinstance(part, str) else html(*part)


def tag(element: str, /, *content: Content, **attributes: object) -> Html:
    """`tag("td.number", "5", data_value=5)`. An attribute that is None or False is left out."""
    name, *classes = element.split(".")
    written = "".join(
        _attribute(key.rstrip("_").replace("_", "-"), "" if value is True else str(value))
        for key, value in {"class": " ".join(classes) or None, **attributes}.items()
        if value is not None and value is not False
    )
    return Html(f"<{name}{written}>" + ("" if name == "input" else f"{html(*content)}</{name}>"))


def _attribute(name: str, value: str) -> str:
    return f' {name}="{escape(excerpt(value, LONGEST_TEXT) if name in READ_OUT else value)}"'


def options(labels: Iterable[tuple[object, str]]) -> Html:
    return html(tag("option", label, value=str(value)) for value, label in labels)


def grouped_options(groups: Mapping[str, Mapping[str, str]]) -> Html:
    """Those of the group with no heading stand by themselves."""
    return html(
        tag("optgroup", options(labels.items()), label=heading)
        if heading
        else options(labels.items())
        for heading, labels in groups.items()
    )


def table(heads: Iterable[str], rows: Iterable[Iterable[str]]) -> Html:
    head = tag("tr", (tag("th", name, scope="col") for name in excerpts(heads, 24)))
    columns = [excerpts(column) for column in zip(*rows, strict=True)]
    body = (tag("tr", (tag("td", cell) for cell in row)) for row in zip(*columns, strict=True))
    return tag("table.listing", tag("thead", head), tag("tbody", body))


def bars(labels: Sequence[str], shares: Iterable[float]) -> Html:
    """Each class's probability, in the classes' order; of many classes, only the likeliest."""
    pairs = list(zip(labels, shares, strict=True))
    least = sorted(share for _, share in pairs)[-_MOST_BARS:][0]
    return html(
        tag(
            "div",
            tag("span", label),
            tag("i", style=f"--share:{share:.1%}"),
            tag("b", f"{share:.0%}"),
        )
        for label, share in [pair for pair in pairs if pair[1] >= least][:_MOST_BARS]
    )


def swatch(index: int) -> Html:
    """A class's marker, as in the plots."""
    return tag(f"i.swatch.class-{index % 10}.shape-{MARKERS.index(marker(index))}")
