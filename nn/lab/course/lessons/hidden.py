"""A hidden layer can learn XOR."""

import numpy as np

from nn.lab.course.steps import Guess, Scene, Step, percent, result
from nn.lab.engine.sweeps import runs_in
from nn.lab.settings import links

RECIPE = (
    "dataset=xor&split=100&layers=2&output=tanh&bias=hidden&init=classic&optimizer=lagged"
    "&rate=0.5&batch=1&shuffle=0&epochs=100"
)


def _solved(scene: Scene) -> str:
    if result(scene.run, "train").mistakes:
        return ""
    return (
        f"All {scene.run.rows} points are right. Each hidden neuron draws one line, and the output "
        "combines the two."
    )


def _folded(scene: Scene) -> str:
    if result(scene.run, "train").mistakes:
        return ""
    return "The hidden layer has folded the plane, and here a straight line gets every point right."


def _twins(scene: Scene) -> str:
    first, second = scene.run.now.network.layers[0].weights
    train = result(scene.run, "train")
    if not (np.allclose(first, second) and train.mistakes):
        return ""
    return (
        "Equal weights get equal updates, so the two are still twins. They can do no more than "
        f"one, and only {percent(train.score)} of the points are right."
    )


def _has_run_the_seeds(scene: Scene) -> bool:
    sweep = scene.lab.state.sweep
    if sweep is None or sweep.varied != "seed" or len(sweep.traces) < runs_in(sweep):
        return False
    return links.spelled_out(scene.run.start).items() <= sweep.choices.items()


def _some_get_stuck(scene: Scene) -> str:
    assert scene.lab.state.sweep is not None
    scores = [trace.final[1] for trace in scene.lab.state.sweep.traces]
    solved = scores.count(1)
    if not len(scores) / 2 < solved < len(scores):
        return ""
    return f"{solved} of {len(scores)} seeds got every point right, and the rest got stuck."


STEPS = (
    Step(
        RECIPE,
        "This is the classic recipe: two hidden tanh neurons, trained by backpropagation on one "
        "point at a time.",
        "Press Train.",
        _solved,
    ),
    Step(
        f"{RECIPE}&at=100",
        "The output is still a single neuron, which can only draw a line. How does it manage?",
        "Beside “What it has learned”, open View and change Space to After layer 1.",
        _folded,
        wanted="space=1",
        goes_on=True,
    ),
    Step(
        f"{RECIPE}&init=constant",
        "Starting weights are random for a reason. Here they are all the same.",
        "Press Train, and compare the two hidden neurons.",
        _twins,
        guess=Guess(
            "What will the two hidden neurons do?",
            ("Drift apart", "Stay the same as each other"),
            right="Stay the same as each other",
        ),
    ),
    Step(
        RECIPE,
        "Back to random weights. One run proves little, so try twenty.",
        "Under Compare, press Run 20 seeds.",
        _some_get_stuck,
        until=_has_run_the_seeds,
        guess=Guess("How many will solve XOR?", ("All", "Most", "A few"), right="Most"),
        tab="compare",
        view="sweeps",
    ),
)
