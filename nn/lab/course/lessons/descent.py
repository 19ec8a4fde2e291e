"""Gradient descent and the learning rate, on a loss with only two weights."""

from itertools import pairwise

from nn.data.text import brief
from nn.lab.course.steps import Guess, Scene, Step, result
from nn.lab.engine.run import Run
from nn.lab.ui.formats import count

_BOWL = "dataset=plane&model=perceptron&bias=none&split=100&batch=full&epochs=20"
_LANDSCAPE = {"signals_view": "landscape"}


def _losses(run: Run) -> list[float]:
    return [reading.train.loss for reading in run.history if reading.train]


def _loss(run: Run) -> float:
    return result(run, "train").loss


def _downhill(scene: Scene) -> str:
    first, *_, last = _losses(scene.run)
    if not last < first / 10:
        return ""
    return (
        f"In {count(scene.run.epoch, 'step')} the loss fell from {brief(first, 2)} to "
        f"{brief(last, 2)}. The steps shorten by themselves, because the slope flattens."
    )


def _crawls(scene: Scene) -> str:
    slow, quick = _loss(scene.run), _loss(scene.unchanged)
    if not slow > 2 * quick:
        return ""
    return (
        f"The right way, but slowly: after {count(scene.run.epoch, 'step')} the loss is still "
        f"{brief(slow, 2)}, where the larger rate reached {brief(quick, 2)}."
    )


def _overshoots(scene: Scene) -> str:
    losses = _losses(scene.run)
    if not all(before < after for before, after in pairwise(losses)):
        return ""
    return (
        "Each step jumps over the bottom and lands higher up the far side. The loss rose from "
        f"{brief(losses[0], 2)} to {brief(losses[-1], 2)}."
    )


def _more_steps(scene: Scene) -> str:
    run, batched, whole = scene.run, _loss(scene.run), _loss(scene.unchanged)
    if not (run.start.batch and batched < whole / 2):
        return ""
    return (
        f"Each epoch now makes {run.rows // run.start.batch} rough steps in the place of one exact "
        f"one, and the loss is {brief(batched, 2)} where it was {brief(whole, 2)}."
    )


STEPS = (
    Step(
        f"{_BOWL}&rate=0.3",
        "This neuron has two weights, so its loss can be drawn as a map. Each step goes straight "
        "downhill, by the slope times the learning rate.",
        "Press Train, and watch its path under Signals.",
        _downhill,
        tab="signals",
        selection=_LANDSCAPE,
    ),
    Step(
        f"{_BOWL}&rate=0.3",
        "The learning rate is the size of the steps. Try a small one.",
        "In Settings, set Learning rate to 0.01, and press Train.",
        _crawls,
        wanted="rate=0.01",
        compares=True,
        tab="signals",
        selection=_LANDSCAPE,
    ),
    Step(
        f"{_BOWL}&rate=0.3",
        "If small steps are slow, large ones should be quick. Try a rate of 2.5.",
        "In Settings, set Learning rate to 2.5, and press Train.",
        _overshoots,
        wanted="rate=2.5",
        guess=Guess("What will the loss do?", ("Fall faster", "Stay level", "Rise"), right="Rise"),
        tab="signals",
        selection=_LANDSCAPE,
    ),
    Step(
        f"{_BOWL}&rate=0.01",
        "Here is the slow rate again. So far each step has used all 400 points, but a batch of 10 "
        "gives roughly the same slope.",
        "In Settings, open More beside Training, set Batch size to 10, and press Train.",
        _more_steps,
        wanted="batch=10",
        guess=Guess(
            "After as many epochs, where will the loss be?",
            ("Lower", "The same", "Higher"),
            right="Lower",
        ),
        compares=True,
        tab="signals",
        selection=_LANDSCAPE,
    ),
)
