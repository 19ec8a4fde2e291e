"""A network is a composition of functions."""

from collections.abc import Iterable

import numpy as np

from nn.data.text import brief
from nn.lab.course.steps import Guess, Scene, Step, worksheet_link
from nn.lab.engine.worked_case import Case, nth_of
from nn.lab.settings.worksheet import Worksheet

_SHEET = worksheet_link("composition")


def _worksheet(scene: Scene) -> Worksheet:
    assert scene.lab.settings.worksheet is not None
    return scene.lab.settings.worksheet


def _case(scene: Scene) -> Case:
    return nth_of(_worksheet(scene), 0)


def _listed(values: Iterable[float]) -> str:
    return ", ".join(brief(round(value, 4), 12) for value in values)


def _first_layer(scene: Scene) -> str:
    outputs = _listed(_case(scene).passes[0].outputs[0])
    return f"Four weighted sums, each squashed by a sigmoid: ({outputs})."


def _second_layer(scene: Scene) -> str:
    outputs = _listed(_case(scene).passes[1].outputs[0])
    return f"It gives ({outputs}). The network is second(first(x)); in Python, first >> second."


def _is_linear(scene: Scene) -> bool:
    return all(layer.activation == "identity" for layer in _worksheet(scene).layers)


def _collapsed(scene: Scene) -> str:
    network = _case(scene).network
    if len(network.layers) < 2:
        return ""
    inputs = network.sizes[0]
    bias = network(np.zeros(inputs))[0]
    weights = network(np.eye(inputs))[:, 0] - bias
    return (
        f"A sum of sums is a sum: one neuron, with the weights ({_listed(weights)}) and the bias "
        f"{_listed([bias])}, gives the same first output. The sigmoids made depth worth having."
    )


STEPS = (
    Step(
        _SHEET,
        "A layer is a function. This first one takes three numbers, (1, 2, 3), and gives four.",
        "Under Step by step, press Next stage until you reach Activations 1.",
        _first_layer,
        until=lambda scene: "Activations 1" in scene.stages,
        tab="steps",
        view="working",
    ),
    Step(
        _SHEET,
        "The second layer takes those four and gives two. It never sees the inputs.",
        "Under Step by step, go on to the stage called Output.",
        _second_layer,
        until=lambda scene: "Output" in scene.stages,
        goes_on=True,
        tab="steps",
        view="working",
    ),
    Step(
        _SHEET,
        "Now take the sigmoids away, so that nothing bends.",
        "Under Step by step, set both layers’ activation to Linear.",
        _collapsed,
        until=_is_linear,
        free=("worksheet",),
        guess=Guess(
            "What can two linear layers do that one cannot?",
            ("Draw curves", "Draw corners", "Nothing"),
            right="Nothing",
        ),
        goes_on=True,
        tab="steps",
        view="textbook",
    ),
)
