"""Choosing the landscape's slice: the run's main directions, or any two parameters."""

from functools import partial

from nn.data.text import excerpts
from nn.lab.context import Lab
from nn.lab.settings.changes import Parameter
from nn.lab.state import State
from nn.lab.transitions import selected
from nn.lab.ui.markup import Html, options
from nn.lab.ui.screen import Screen

_AXES = ("across", "up")


def on_slice(lab: Lab, _: str, kind: str) -> State:
    return selected(lab.state, slice_kind=kind)


def on_axis(lab: Lab, target: str, value: str) -> State:
    """One part of one axis changes. If the two then coincide, they swap."""
    (axis, part), before = target.split("."), picked(lab)
    index, number = _AXES.index(axis), None if value == "bias" else int(value)
    chosen = list(before)
    chosen[index] = _nearest(lab, before[index]._replace(**{part: number}))  # type: ignore[arg-type]
    if chosen[0] == chosen[-1]:
        chosen = [*reversed(before)]
    return selected(lab.state, sliced=tuple(chosen))


def picked(lab: Lab) -> tuple[Parameter, Parameter]:
    """Two that this network has; they are the same only if it has no more than one."""
    wanted = (*lab.state.selection.sliced, *Parameter.first_few(lab.network))
    found = list(dict.fromkeys(_nearest(lab, each) for each in wanted))
    return found[0], found[:2][-1]


def by_weights(lab: Lab) -> bool:
    """Unless the user has said: where two weights are all that there are."""
    kind = lab.state.selection.slice_kind
    return kind == "weights" if kind else len(lab.network.parameters) <= 2


def name_of(lab: Lab, parameter: Parameter) -> str:
    layer, unit, source = parameter
    if layer < len(lab.network.layers):
        neuron = f"layer {layer}, neuron {unit + 1}"
    else:
        neuron = "the output" if lab.network.sizes[-1] == 1 else f"output {unit + 1}"
    if source is None:
        return f"bias of {neuron}"
    return f"weight from {_sources(lab, layer)[source]} to {neuron}"


def _nearest(lab: Lab, parameter: Parameter) -> Parameter:
    number = min(parameter.layer, len(lab.network.layers))
    layer = lab.network.layers[number - 1]
    units, inputs = layer.weights.shape
    is_bias = parameter.source is None and layer.bias is not None
    source = None if is_bias else min(parameter.source or 0, inputs - 1)
    return Parameter(number, min(parameter.unit, units - 1), source)


def _sources(lab: Lab, layer: int) -> list[str]:
    if layer == 1:
        names = lab.problem.input_names
        return lab.memo("input names", names, lambda: excerpts(names, 24))
    return [f"neuron {unit + 1}" for unit in range(lab.network.sizes[layer - 1])]


def show(lab: Lab, screen: Screen) -> None:
    screen.put("slice", value="weights" if by_weights(lab) else "main")
    screen.put("slice-axes", hidden=not by_weights(lab))
    if not by_weights(lab):
        return
    for axis, parameter in zip(_AXES, picked(lab), strict=True):
        key = lab.network.sizes, lab.problem.preparation, lab.settings.bias, parameter.layer
        menus = lab.memo(f"menus {axis}", key, partial(_menus, lab, parameter.layer))
        for part, menu, value in zip(Parameter._fields, menus, parameter, strict=True):
            screen.put(f"{axis}-{part}", menu, value="bias" if value is None else str(value))


def _menus(lab: Lab, layer: int) -> tuple[Html, Html, Html]:
    depth, units = len(lab.network.layers), range(lab.network.sizes[layer])
    layers = [*((number, f"Layer {number}") for number in range(1, depth)), (depth, "Output")]
    sources: list[tuple[object, str]] = [
        (source, f"from {name}") for source, name in enumerate(_sources(lab, layer))
    ]
    if lab.network.layers[layer - 1].bias is not None:
        sources.append(("bias", "bias"))
    return (
        options(layers),
        options((unit, f"neuron {unit + 1}") for unit in units),
        options(sources),
    )
