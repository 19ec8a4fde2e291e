"""Naming and picking neurons, which the diagram, the inspector and the main plot all do."""

from nn.lab.context import Lab
from nn.lab.settings.changes import Parameter
from nn.lab.state import Neuron, State
from nn.lab.transitions import selected
from nn.plots.network import input_labels


def neuron_key(neuron: Neuron) -> str:
    return f"{neuron[0]}.{neuron[1]}"


def read_neuron(key: str) -> Neuron | None:
    column, _, unit = key.partition(".")
    return (int(column), int(unit)) if key else None


def neuron_name(lab: Lab, neuron: Neuron) -> str:
    (column, unit), outputs = neuron, lab.problem.output_names
    if column == 0:
        return f"Input {input_labels(lab.problem)[unit]}"
    if column < len(lab.network.layers):
        return f"Layer {column}, neuron {unit + 1}"
    return "Output" if len(outputs) == 1 else f"Output {outputs[unit]}"


def if_drawn(lab: Lab, neuron: Neuron | None) -> Neuron | None:
    """The neuron, if the diagram has it: the network may have changed since it was picked."""
    sizes = lab.network.sizes
    if lab.problem.dataset.image_side:
        sizes = (1, *sizes[1:])
    return neuron if neuron and neuron[0] < len(sizes) and neuron[1] < sizes[neuron[0]] else None


def picked(state: State, neuron: Neuron | None, weight: Parameter | None = None) -> State:
    """The worked step's chain rule follows, unless that is about a worksheet."""
    state = selected(state, neuron=neuron, weight=weight, weights_page=0)
    if neuron and not state.choices.get("worksheet"):
        return selected(state, chain=(weight or Parameter(*neuron, 0)).key)
    return state
