"""The buttons and names that lie over the network diagram."""

import re
from collections.abc import Iterator
from textwrap import wrap

from nn.data.text import brief, excerpts, rounded_text
from nn.lab.context import Lab
from nn.lab.features.neurons import neuron_key, neuron_name
from nn.lab.settings.setting_types import MOST_UNITS
from nn.lab.ui import formats
from nn.lab.ui.formats import rem
from nn.lab.ui.markup import Html, html, tag
from nn.plots.base import short
from nn.plots.layout import Layout
from nn.plots.network import CHARACTER_WIDTH, input_labels, output_labels

_GAP = 6  # between a neuron and its name
_DIGIT_WIDTH = 6.4  # of the numbers in held inputs


def overlay(lab: Lab, layout: Layout, width: float) -> Html:
    parts = _headings(lab, layout), _neurons(lab, layout), _names(lab, layout, width)
    return html(parts, _left_out(layout))


def held_inputs(lab: Lab) -> dict[int, float]:
    """Those that a slice keeps still, and their values before scaling."""
    data, encoder = lab.problem.dataset, lab.problem.preparation.encoder
    if len(data.names) <= 2 or data.image_side:
        return {}
    values, axes = encoder(encoder.typical[None])[0].tolist(), (lab.settings.x, lab.settings.y)
    return {unit: values[unit] for unit, source in enumerate(encoder.sources) if source not in axes}


def _headings(lab: Lab, layout: Layout) -> Iterator[Html]:
    inputs, *hidden, outputs = lab.network.sizes
    first, *middle, last = layout.columns
    is_roomy = layout.columns[1] - first > 84
    yield _end_heading(first, "In" if layout.narrow else "Input" if inputs == 1 else "Inputs")
    for layer, (x, size) in enumerate(zip(middle, hidden, strict=True), start=1):
        label = tag("span", formats.count(size, "neuron") if is_roomy else str(size))
        buttons = (
            _units_button(layer, "−", -1, "Remove", is_at_limit=size == 1),
            _units_button(layer, "+", 1, "Add", is_at_limit=size == MOST_UNITS),
        )
        yield tag("span.heading", label, tag("span.pair", buttons), style=f"left:{rem(x)}")
    yield _end_heading(last, "Out" if layout.narrow else "Output" if outputs == 1 else "Outputs")


def _end_heading(x: float, name: str) -> Html:
    return tag("span.heading", name, style=f"left:{rem(x)}")


def _units_button(layer: int, sign: str, change: int, verb: str, is_at_limit: bool) -> Html:
    return tag(
        "button.round",
        sign,
        id=f"units-{layer}-{verb.lower()}",
        type="button",
        data_click="units",
        data_arg=f"{layer},{change}",
        data_group="model",
        aria_label=f"{verb} a neuron in layer {layer}",
        aria_disabled=formats.flag(is_at_limit),
    )


def _neurons(lab: Lab, layout: Layout) -> Iterator[Html]:
    held, side = held_inputs(lab), layout.tile
    for neuron, (x, y) in layout.neurons.items():
        (column, unit), key, name = neuron, neuron_key(neuron), neuron_name(lab, neuron)
        corner = f"left:{rem(x - side / 2)};top:{rem(y - side / 2)}"
        box = f"{corner};width:{rem(side)};height:{rem(side)}"
        common = {"id": f"neuron-{key}", "data_hover": key, "style": box}
        if column:
            is_picked = formats.flag(neuron == lab.state.selection.neuron)
            wiring = {"type": "button", "data_click": "inspect", "data_arg": key}
            yield tag("button.neuron", aria_label=name, aria_pressed=is_picked, **wiring, **common)
        elif unit in held:
            value, label = _fitted(held[unit], side), f"{name}, held at {brief(held[unit], 6)}"
            yield tag("span.neuron", value, role="img", aria_label=label, **common)
        else:
            yield tag("span.neuron", role="img", aria_label=name, **common)


def _fitted(value: float, width: float) -> str:
    """With as many digits as fit, and never fewer than two. The pointer gets them all."""
    for digits in (4, 3, 2):
        text = short(float(rounded_text(value, digits)))
        text = re.sub(r"^0(?=\.0)", "", text)
        if _DIGIT_WIDTH * (len(text) - text.count(".") / 2) <= width:
            return text
    return "…"


def _in_two_lines(names: list[str], width: float) -> list[str]:
    per_line = max(int(width / CHARACTER_WIDTH), 1) + 1
    for longest in range(2 * per_line, per_line, -1):
        fitting = excerpts(names, longest)
        if all(len(wrap(text, per_line)) <= 2 for text in fitting):
            break
    return fitting


def _names(lab: Lab, layout: Layout, width: float) -> Iterator[Html]:
    left = layout.columns[0] - layout.tile / 2 - _GAP
    right = layout.columns[-1] + layout.tile / 2 + _GAP
    ends = (
        (0, input_labels(lab.problem), "span.name.in", 0, left),
        (-1, output_labels(lab.problem, lab.network), "span.name", right, width - right),
    )
    for column, names, element, start, room in ends:
        units = layout.shown[column]
        fitting = _in_two_lines([names[unit] for unit in units], room)
        for unit, text in zip(units, fitting, strict=True):
            y = layout.neurons[column % len(layout.columns), unit][1]
            place = f"left:{rem(start)};top:{rem(y)};width:{rem(room)}"
            yield tag(element, text, title=names[unit], style=place)


def _left_out(layout: Layout) -> Iterator[Html]:
    """Picking one of them brings up the menu of them all."""
    for column, (amount, y) in layout.more.items():
        place, shown = f"left:{rem(layout.columns[column])};top:{rem(y)}", layout.shown[column]
        if column == 0:
            yield tag("span.more", f"+{amount}", style=place)
            continue
        following = (max(shown) + 1) % (len(shown) + amount)
        yield tag(
            "button.more",
            f"+{amount}",
            id=f"more-{column}",
            type="button",
            data_click="inspect",
            data_arg=neuron_key((column, following)),
            aria_label=f"+{amount} more in layer {column}",
            style=place,
        )
