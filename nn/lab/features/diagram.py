"""The network diagram, and changing its shape."""

from dataclasses import replace
from functools import partial

from nn.arrays import Array
from nn.data.text import brief
from nn.lab.context import Command, Lab, Outcome, passing
from nn.lab.engine.signals import signals_of
from nn.lab.features.digit_pad import pad_image
from nn.lab.features.neurons import if_drawn, neuron_name, picked, read_neuron
from nn.lab.features.overlay import held_inputs, overlay
from nn.lab.features.tips import show_tip
from nn.lab.settings.changes import Parameter
from nn.lab.settings.declarations import SETTINGS
from nn.lab.settings.setting_types import MOST_LAYERS, MOST_UNITS, label_of
from nn.lab.state import State
from nn.lab.transitions import with_setting
from nn.lab.ui import formats
from nn.lab.ui.screen import Screen
from nn.plots import NetworkPlot
from nn.plots.layout import Wire


@passing
def on_hover(lab: Lab, key: str, _: str) -> State:
    return replace(lab.state, pointer=lab.state.pointer._replace(neuron=read_neuron(key)))


@passing
def on_wire(lab: Lab, _: str, place: tuple[float, float]) -> State | Outcome:
    """A click on a weight's line picks it, and one beside any lets go."""
    wire = _wire_at(lab, place)
    if wire is None:
        return picked(lab.state, None)
    weight = Parameter(*wire)
    return Outcome(picked(lab.state, wire[:2], weight), (Command("focus", f"weight-{weight.key}"),))


def _wire_at(lab: Lab, place: tuple[float, float]) -> Wire | None:
    plot = lab.canvases.plot("plot-network", NetworkPlot)
    wire = plot.layout.wire_at(*place) if plot and plot.layout else None
    if wire and wire[0] == 1 and lab.problem.dataset.image_side:
        return None  # that line stands for a whole picture of weights
    return _wire_of(lab, Parameter(*wire)) if wire else None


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
    pointer, image = lab.state.pointer, pad_image(lab)
    pointed = _wire_at(lab, pointer.place) if pointer.canvas == "plot-network" else None
    lit = frozenset(filter(None, (pointed, _wire_of(lab, lab.state.selection.weight))))
    drawn = None if image is None else image.tobytes()
    gradients = _gradients(lab)
    plot = screen.draw(
        "plot-network",
        NetworkPlot,
        (network, problem.preparation, axes, chosen, lit, drawn, bool(gradients) and lab.run.loss),
        lambda plot: plot.show(
            problem, network, axes, chosen=chosen, lit=lit, image=image, gradients=gradients
        ),
    )
    show_tip(lab, screen, "plot-network", plot, partial(_describe, lab))
    if plot and (layout := plot.layout):
        key = layout, problem.preparation, chosen, axes, network.layers[-1].activation
        markup = lab.memo("overlay", key, lambda: overlay(lab, layout, plot.sheet.width))
        put("overlay", markup, data_narrow=formats.flag(layout.narrow))
    sizes = "-".join(map(str, network.sizes))
    put("plot-network", aria_label=f"A {sizes} network. Its neurons follow as buttons.")
    put("key", data_lines="gradients" if gradients else "weights")
    if gradients:
        put("largest-gradient", brief(max(abs(each).max() for each in gradients), 2))
    put("inputs", hidden=not SETTINGS["features"].applies(settings))
    put("input-names", label_of(SETTINGS["features"].kind, settings.features))
    put("depth", hidden=settings.model != "mlp")
    put("depth-count", formats.count(len(settings.hidden), "hidden layer"))
    put("depth-down", aria_disabled=formats.flag(not settings.hidden))
    put("depth-up", aria_disabled=formats.flag(len(settings.hidden) == MOST_LAYERS))


def _gradients(lab: Lab) -> list[Array]:
    """Of each layer's weights, if the lines are to show them."""
    if lab.settings.lines != "gradients" or lab.problem.dataset.obstacle:
        return []
    measure = partial(signals_of, lab.problem, lab.network, lab.run.loss)
    return [layer.gradients for layer in lab.memo("gradients", lab.run.now, measure)]


def _describe(lab: Lab, plot: NetworkPlot, x: float, y: float) -> list[str]:
    if wire := _wire_at(lab, (x, y)):
        lines = [f"weight {brief(Parameter(*wire).of(lab.network))}"]
        if gradients := _gradients(lab):
            lines.append(f"gradient {brief(gradients[wire[0] - 1][wire[1:]], 2)}")
        return lines
    neuron = if_drawn(lab, plot.layout.neuron_at(x, y)) if plot.layout else None
    if neuron is None:
        return []
    (column, unit), lines = neuron, [neuron_name(lab, neuron)]
    if column and (biases := lab.network.layers[column - 1].bias) is not None:
        lines.append(f"bias {brief(biases[unit])}")
    if not column and (value := held_inputs(lab).get(unit)) is not None:
        lines.append(f"held at {brief(value, 6)} in the plots, its typical value")
    return lines


def _wire_of(lab: Lab, weight: Parameter | None) -> Wire | None:
    """Its line, if the diagram has one."""
    if weight is None or weight.source is None:
        return None
    layer, unit, source = weight.layer, weight.unit, weight.source
    has_both_ends = if_drawn(lab, (layer, unit)) and if_drawn(lab, (layer - 1, source))
    return (layer, unit, source) if has_both_ends else None
