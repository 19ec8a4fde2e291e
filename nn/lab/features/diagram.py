"""The network diagram, and the buttons and names that lie over it."""

from collections.abc import Iterator
from dataclasses import replace

from nn.data.text import brief
from nn.lab.context import Command, Lab, Outcome, passing
from nn.lab.features import tabs
from nn.lab.features.digit_pad import pad_image
from nn.lab.features.neurons import if_drawn, neuron_key, neuron_name, picked, read_neuron
from nn.lab.settings.changes import Parameter
from nn.lab.settings.setting_types import MOST_LAYERS, MOST_UNITS
from nn.lab.state import State
from nn.lab.transitions import with_setting
from nn.lab.ui import formats
from nn.lab.ui.markup import Html, html, tag
from nn.lab.ui.screen import Screen
from nn.plots import NetworkPlot
from nn.plots.layout import Layout, Wire
from nn.plots.network import input_labels


@passing
def on_hover(lab: Lab, key: str, _: str) -> State:
    return replace(lab.state, pointer=lab.state.pointer._replace(neuron=read_neuron(key)))


@passing
def on_wire(lab: Lab, kind: str, place: tuple[float, float]) -> State | Outcome:
    """The pointer is over the diagram, perhaps on a weight's line."""
    plot = lab.canvases.plot("plot-network", NetworkPlot)
    wire = plot.layout.wire_at(*place) if plot and plot.layout and kind != "leave" else None
    if wire and wire[0] == 1 and lab.problem.dataset.image_side:
        wire = None  # that line stands for a whole picture of weights
    weight = Parameter(*wire) if wire else None
    state = replace(lab.state, pointer=lab.state.pointer._replace(weight=weight, place=place))
    if kind != "up":
        return state
    if weight is None:
        return picked(state, None)
    return Outcome(picked(state, weight[:2], weight), (Command("focus", f"weight-{weight.key}"),))


def on_layers(lab: Lab, change: str, _: str) -> State:
    layers = lab.settings.layers
    if change == "down":
        return with_setting(lab, "layers", layers[:-1])
    added = min(layers[-1], 8) if layers else 4
    return with_setting(lab, "layers", (*layers, added)[:MOST_LAYERS])


def on_units(lab: Lab, target: str, _: str) -> State:
    changed, change = map(int, target.split(","))
    layers = tuple(
        min(max(units + change, 1), MOST_UNITS) if layer == changed else units
        for layer, units in enumerate(lab.settings.layers, start=1)
    )
    return with_setting(lab, "layers", layers)


def show(lab: Lab, screen: Screen) -> None:
    settings, problem, network, put = lab.settings, lab.problem, lab.network, screen.put
    axes, chosen = (settings.x, settings.y), if_drawn(lab, lab.state.selection.neuron)
    pointed = _wire_of(lab, lab.state.pointer.weight)
    lit = frozenset(filter(None, (pointed, _wire_of(lab, lab.state.selection.weight))))
    stage, image = tabs.stage_in_view(lab), pad_image(lab)
    lit_layer = stage.weights_of if stage and not settings.worksheet else 0
    drawn = None if image is None else image.tobytes()
    plot = screen.draw(
        "plot-network",
        NetworkPlot,
        (network, problem.preparation, axes, chosen, lit, lit_layer, drawn),
        lambda plot: plot.show(
            problem, network, axes, chosen=chosen, lit=lit, lit_layer=lit_layer, image=image
        ),
    )
    if plot and (layout := plot.layout):
        key = layout, problem.preparation, chosen, axes
        overlay = lab.memo(
            "overlay", key, lambda: html(_headings(lab, layout), _neurons(lab, layout))
        )
        put("overlay", overlay, data_narrow=formats.flag(layout.narrow))
    sizes = "-".join(map(str, network.sizes))
    put("plot-network", aria_label=f"A {sizes} network. Its neurons follow as buttons.")
    put("depth", hidden=settings.model != "mlp")
    put("depth-count", formats.count(len(settings.hidden), "hidden layer"))
    put("depth-down", disabled=not settings.hidden)
    put("depth-up", disabled=len(settings.hidden) == MOST_LAYERS)
    put("tip", hidden=pointed is None)
    if pointed:
        (x, y), value = lab.state.pointer.place, brief(Parameter(*pointed).of(network))
        put("tip", f"weight {value}", style=f"left:{x}px;top:{y}px")


def _wire_of(lab: Lab, weight: Parameter | None) -> Wire | None:
    """Its line, if the diagram has one."""
    if weight is None or weight.source is None:
        return None
    layer, unit, source = weight.layer, weight.unit, weight.source
    has_both_ends = if_drawn(lab, (layer, unit)) and if_drawn(lab, (layer - 1, source))
    return (layer, unit, source) if has_both_ends else None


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
        yield tag("span.heading", label, tag("span.pair", buttons), style=f"left:{x}px")
    yield _end_heading(last, "Out" if layout.narrow else "Output" if outputs == 1 else "Outputs")


def _end_heading(x: float, name: str) -> Html:
    return tag("span.heading", name, style=f"left:{x}px")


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
        disabled=is_at_limit,
    )


def _neurons(lab: Lab, layout: Layout) -> Iterator[Html]:
    problem, settings, half = lab.problem, lab.settings, layout.tile / 2
    held = set()  # the inputs that the slice keeps fixed
    if len(problem.dataset.names) > 2 and not problem.dataset.image_side:
        sources = problem.preparation.encoder.sources
        axes = settings.x, settings.y
        held = {(0, unit) for unit in layout.shown[0] if sources[unit] not in axes}
    for neuron, (x, y) in layout.neurons.items():
        (column, unit), key, name = neuron, neuron_key(neuron), neuron_name(lab, neuron)
        yield tag(
            "button.neuron",
            "fixed" if neuron in held else "",
            id=f"neuron-{key}",
            type="button",
            data_hover=key,
            data_arg=key,
            data_click="inspect" if column else None,
            aria_label=f"{name}, fixed" if neuron in held else name,
            aria_pressed=formats.flag(neuron == lab.state.selection.neuron) if column else None,
            style=f"left:{x - half}px;top:{y - half}px;width:{2 * half}px;height:{2 * half}px",
        )
        if column == 0:
            name = input_labels(problem)[unit]
            yield tag("span.name.in", name, title=name, style=f"width:{x - half - 6}px;top:{y}px")
        elif column == len(layout.columns) - 1:
            name = problem.output_names[unit]
            yield tag("span.name", name, title=name, style=f"left:{x + half + 6}px;top:{y}px")
    for column, (amount, y) in layout.more.items():
        yield tag("span.more", f"+{amount}", style=f"left:{layout.columns[column]}px;top:{y}px")
