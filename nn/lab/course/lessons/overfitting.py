"""Overfitting, and what a penalty does."""

import numpy as np

from nn.lab.course.steps import Guess, Scene, Step, lowest, percent, result
from nn.lab.engine.run import Run
from nn.lab.settings import links
from nn.lab.ui.formats import number

_NOISY = (
    "dataset=moons&noise=0.25&size=200&split=30&sample=3&layers=24,24&rate=0.005&batch=20"
    "&epochs=600"
)


def _falls_and_rises(scene: Scene) -> str:
    run, (epoch, least) = scene.run, lowest(scene.run, "test")
    first, last = run.history[0].test, result(run, "test")
    if not (first and least < first.loss and 1.5 * least < last.loss):
        return ""
    return (
        f"The test loss fell to {number(least)} at epoch {epoch:,}, and then rose to "
        f"{number(last.loss)} while the training loss fell to {number(result(run, 'train').loss)}. "
        "From there on it was learning the noise."
    )


def _is_pinned(scene: Scene) -> bool:
    this_run = links.spelled_out(scene.run.start)
    return any(
        pin.choices == this_run and not pin.changes and pin.final[0, 0] >= scene.lab.epochs
        for pin in scene.lab.state.pins
    )


def _typical_weight(run: Run) -> float:
    network = run.now.network
    return float(np.sqrt(np.mean(network.parameters[~network.is_bias] ** 2)))


def _penalised(scene: Scene) -> str:
    runs = scene.unchanged, scene.run
    before, after = (result(run, "test") for run in runs)
    large, small = map(_typical_weight, runs)
    fits_less = result(scene.run, "train").loss > result(scene.unchanged, "train").loss
    if not (after.loss < before.loss and small < large and fits_less):
        return ""
    return (
        f"A typical weight is now {number(small, 2)}, not {number(large, 2)}. It fits the training "
        f"points less well, and new ones better: a test loss of {number(after.loss)} against "
        f"{number(before.loss)}, with {percent(after.score)} right against {percent(before.score)}."
    )


STEPS = (
    Step(
        _NOISY,
        "Here are 60 noisy training points, and a network with room to learn them by heart. The "
        "hollow points are held out, to test it.",
        "Press Train, and watch both curves under Progress.",
        _falls_and_rises,
        guess=Guess(
            "What will the loss on the test points do?",
            ("Keep falling", "Fall, then level off", "Fall, then rise"),
            right="Fall, then rise",
        ),
    ),
    Step(
        f"{_NOISY}&at=600",
        "Keep this run, to measure the cure against.",
        "Under Compare, press Pin this run.",
        lambda _: "It is pinned. Its test curve stays under Progress when you train again.",
        until=_is_pinned,
        goes_on=True,
        tab="compare",
    ),
    Step(
        _NOISY,
        "Twists need large weights. An L2 penalty charges for them, so only those that many points "
        "agree on are worth keeping.",
        "In Settings, open More beside Training, set L2 penalty to 0.003, and press Train.",
        _penalised,
        wanted="l2=0.003",
        compares=True,
    ),
)
