"""Vanishing gradients, and the size of the starting weights."""

import numpy as np

from nn.data.text import brief
from nn.lab.course.steps import Guess, Scene, Step, percent, result
from nn.lab.engine.signals import LayerSignals, signals_of

_DEEP = "dataset=circles&layers=6,6,6,6,6&optimizer=sgd&rate=0.1&epochs=40"
_LAYERS = {"signals_view": "layers", "signal": "gradient"}
_STUCK, _LEARNED = 0.6, 0.95  # accuracies, where a coin gets 0.5


def _at_the_start(scene: Scene) -> list[LayerSignals]:
    run = scene.run
    return signals_of(run.problem, run.starting_network, run.loss)


def _shrinking(scene: Scene) -> float:
    """How many times smaller the gradient began in the first layer than in the last."""
    first, *_, last = (np.sqrt(np.mean(layer.gradients**2)) for layer in _at_the_start(scene))
    return float(last / first)


def _score(scene: Scene) -> float:
    return result(scene.run, "test").score


def _vanishes(scene: Scene) -> str:
    if not (_score(scene) < _STUCK and _shrinking(scene) > 100):
        return ""
    return (
        f"It is stuck at {percent(_score(scene))}. A sigmoid’s slope is at most ¼, so at epoch 0 "
        f"layer 1 had {brief(_shrinking(scene), 2)} times less gradient than the output."
    )


def _reaches_back(scene: Scene) -> str:
    if not (_score(scene) > _LEARNED and 1 / 3 < _shrinking(scene) < 3):
        return ""
    return (
        f"Now it gets {percent(_score(scene))} of the test points right. The gradient began about "
        "as large in the first layer as in the last."
    )


def _fades(scene: Scene) -> str:
    first, *_, last, _ = (float(layer.outputs.std()) for layer in _at_the_start(scene))
    if not (_score(scene) < _STUCK and last < first / 100):
        return ""
    return (
        f"Stuck at {percent(_score(scene))}. Each layer shrinks what it is given. At the start, "
        f"the spread fell from {brief(first, 1)} in layer 1 to {brief(last, 1)} in layer 5."
    )


def _saturates(scene: Scene) -> str:
    saturated = max(layer.idle for layer in _at_the_start(scene))
    plain = result(scene.unchanged, "test").score
    if not (saturated > 0.5 and _score(scene) < plain):
        return ""
    return (
        f"It gets {percent(_score(scene))}, against {percent(plain)} at a gain of 1. Up to "
        f"{saturated:.0%} of a layer began at the flat ends of tanh, which pass no gradient."
    )


STEPS = (
    Step(
        f"{_DEEP}&activation=sigmoid",
        "One hidden layer learns these circles easily. This network has five, of sigmoids.",
        "Press Train, and watch each layer’s gradient under Signals.",
        _vanishes,
        guess=Guess(
            "How will five layers do?",
            ("Better", "About the same", "No better than a coin"),
            right="No better than a coin",
        ),
        tab="signals",
        selection=_LAYERS,
    ),
    Step(
        f"{_DEEP}&activation=sigmoid",
        "On its way back the gradient is multiplied by each layer’s slope. That of tanh reaches 1.",
        "In Settings, set Activation to tanh, and press Train.",
        _reaches_back,
        wanted="activation=tanh",
        tab="signals",
        selection=_LAYERS,
    ),
    Step(
        _DEEP,
        "It is multiplied by each layer’s weights too. Gain scales all the starting weights.",
        "In Settings, open More beside Model, set Gain to 0.1, and press Train.",
        _fades,
        wanted="gain=0.1",
        tab="signals",
        selection=_LAYERS,
    ),
    Step(
        _DEEP,
        "Small weights starve it, so try weights that are ten times larger than usual.",
        "In Settings, open More beside Model, set Gain to 10, and press Train.",
        _saturates,
        wanted="gain=10",
        guess=Guess(
            "How will it do, beside a gain of 1?", ("Better", "The same", "Worse"), right="Worse"
        ),
        compares=True,
        tab="signals",
        selection=_LAYERS,
    ),
)
