"""What panels share."""

from dataclasses import dataclass, field

from nn.lab.changes import Parameter
from nn.lab.experiment import Experiment
from nn.lab.screen import Screen
from nn.plots.heat import Neuron


class RefusalError(Exception):
    """Something that a user asked for cannot be done. The message says why, and nothing is lost."""


@dataclass
class Attention:
    """What the user is pointing at or has picked, which several panels follow."""

    pointed: Neuron | None = None
    chosen: Neuron | None = None
    weight: Parameter | None = None
    dragging: bool = False


@dataclass
class Lab:
    experiment: Experiment
    screen: Screen = field(default_factory=Screen)
    attention: Attention = field(default_factory=Attention)
    orders: list[tuple[str, object]] = field(default_factory=list)  # for the page, done once


class Panel:
    def __init__(self, lab: Lab) -> None:
        self.lab, self.experiment = lab, lab.experiment
        self.screen, self.attention = lab.screen, lab.attention

    def show(self) -> None:
        raise NotImplementedError

    def neuron_name(self, neuron: Neuron) -> str:
        (column, unit), problem = neuron, self.experiment.problem
        if column == 0:
            return f"Input {problem.input_names[unit]}"
        if column < len(self.experiment.run.now.network.layers):
            return f"Layer {column}, neuron {unit + 1}"
        return (
            "Output" if len(problem.output_names) == 1 else f"Output {problem.output_names[unit]}"
        )

    def has(self, neuron: Neuron | None) -> bool:
        sizes = self.experiment.run.now.network.sizes
        return neuron is not None and neuron[0] < len(sizes) and neuron[1] < sizes[neuron[0]]


def neuron_key(neuron: Neuron) -> str:
    return f"{neuron[0]}.{neuron[1]}"


def read_neuron(key: str) -> Neuron | None:
    column, _, unit = key.partition(".")
    return (int(column), int(unit)) if key else None
