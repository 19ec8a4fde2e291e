"""One step of backpropagation by hand."""

from nn.data.text import brief
from nn.lab.course.steps import Guess, Scene, Step, worksheet_link
from nn.lab.engine.worked_case import Case, nth_of
from nn.lab.settings.changes import Parameter

_SHEET = worksheet_link("mazur")
_FOLLOWED = Parameter(layer=2, unit=0, source=0)


def _case(scene: Scene) -> Case:
    assert scene.lab.settings.worksheet is not None
    return nth_of(scene.lab.settings.worksheet, 0)


def _written(value: float) -> str:
    return brief(round(value, 4), 12)


def _loss(scene: Scene) -> str:
    case = _case(scene)
    first, second = map(_written, case.passes[-1].outputs[0])
    loss = _written(case.error_of(case.network))
    return f"The outputs are {first} and {second}, for a loss of {loss}."


def _gradient(scene: Scene) -> str:
    case = _case(scene)
    assert case.update is not None
    delta, given = case.update.deltas[1][0, 0], case.passes[1].inputs[0, 0]
    gradient = case.update.gradient[_FOLLOWED.index_in(case.network)]
    return (
        "Each gradient is a delta times an input. Further down, for the output layer’s first "
        f"weight, it is {_written(delta)} × {_written(given)} = {_written(gradient)}."
    )


def _updated(scene: Scene) -> str:
    case = _case(scene)
    assert case.update is not None
    networks = case.network, case.update.network
    before, after = map(_FOLLOWED.of, networks)
    old_loss, new_loss = map(case.error_of, networks)
    if not (after < before and new_loss < old_loss):
        return ""
    return (
        f"The first update took that weight from {_written(before)} to {_written(after)}, and the "
        f"loss from {_written(old_loss)} to {_written(new_loss)}. Training is this, over and over."
    )


STEPS = (
    Step(
        _SHEET,
        "This is Matt Mazur’s example. The inputs are 0.05 and 0.1, and the outputs should be 0.01 "
        "and 0.99. Follow along with a calculator.",
        "Under Step by step, press Next stage until you reach Loss.",
        _loss,
        until=lambda scene: "Loss" in scene.stages,
        tab="steps",
        view="working",
    ),
    Step(
        _SHEET,
        "Now backwards. A neuron’s delta says how the loss would change with its sum. A hidden "
        "neuron gets its own from the deltas that it feeds.",
        "Under Step by step, go through Deltas 2 and Deltas 1 to Gradients.",
        _gradient,
        until=lambda scene: "Gradients" in scene.stages,
        goes_on=True,
        tab="steps",
        view="working",
    ),
    Step(
        _SHEET,
        "That weight’s gradient is positive: the loss rises when the weight does.",
        "Under Step by step, look at Update, and then press Apply this update.",
        _updated,
        until=lambda scene: scene.lab.settings.updates > 0,
        free=("updates",),
        guess=Guess("Which way will the update move it?", ("Up", "Down"), right="Down"),
        goes_on=True,
        tab="steps",
        view="working",
    ),
)
