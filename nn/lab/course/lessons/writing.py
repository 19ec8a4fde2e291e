"""Writing your own network: the forward pass, backpropagation, and an activation."""

from functools import partial

import numpy as np

from nn.lab.course.steps import Guess, Scene, Step, percent, result
from nn.lab.settings.parts import CODED
from nn.lab.ui.formats import number

_CIRCLES = "dataset=circles&output=sigmoid&rate=0.02&epochs=30"


def _is_checked(exercise: str, scene: Scene) -> bool:
    selection = scene.lab.state.selection
    return selection.page == exercise and any(b.kind == "right" for b in selection.output.blocks)


def _has_trained_by_backward(scene: Scene) -> bool:
    start = scene.run.start
    trainer = start.parts.trainer if start.own_gradients else None
    return trainer is not None and trainer.name == "backward" and scene.has_trained


def _matches(scene: Scene) -> str:
    run, theirs = scene.run, scene.unchanged
    if not np.allclose(run.now.network.parameters, theirs.now.network.parameters):
        return ""
    return (
        f"Your code trained it to {percent(result(run, 'test').score)}, at a loss of "
        f"{number(result(run, 'train').loss)}, and to the same weights as the library’s does. "
        "That is all there is inside."
    )


def _bends(scene: Scene) -> str:
    score = result(scene.run, "test").score
    if scene.run.failure or not score > 0.9:
        return ""
    return f"With your activation it gets {percent(score)} of the test points right."


STEPS = (
    Step(
        _CIRCLES,
        "A network is a few lines of NumPy. For each layer, Z = A @ W.T + b gives the sums, and an "
        "activation turns them into the next A.",
        "Under Python, replace each ... in forward(), and press Check.",
        lambda _: "Your forward() gives the library’s outputs, on networks that it had not met.",
        until=partial(_is_checked, "forward"),
        free=("own_gradients",),
        tab="python",
        selection={"page": "forward"},
    ),
    Step(
        _CIRCLES,
        "Backpropagation is the same loop in reverse: dW is delta.T @ A[i] / len(X), "
        "and delta @ W carries the blame to the layer below.",
        "Under Python, replace each ... in backward(), and press Check.",
        lambda _: "Your backward() gives the library’s gradients, on networks that it had not met.",
        until=partial(_is_checked, "backprop"),
        free=("own_gradients",),
        tab="python",
        selection={"page": "backprop"},
    ),
    Step(
        _CIRCLES,
        "Now let your backward() work out every update, from the library’s own starting weights.",
        "Under Python, press Train with it.",
        _matches,
        until=_has_trained_by_backward,
        free=("own_gradients",),
        guess=Guess(
            "Beside the library’s, how will your weights end up?",
            ("The same", "A little different", "Quite different"),
            right="The same",
        ),
        otherwise="These are not the library’s weights. Press Check to see where they differ.",
        compares=True,
        tab="python",
        selection={"page": "backprop"},
    ),
    Step(
        _CIRCLES,
        "Nothing is special about tanh. This activation is z / (1 + |z|), or you can invent one.",
        "Under Python, press Run, and then Train.",
        _bends,
        until=lambda scene: scene.run.start.activation == CODED and scene.has_trained,
        free=("activation",),
        otherwise="It has not learned the circles. An activation has to bend, near z = 0.",
        tab="python",
        selection={"page": "activation"},
    ),
)
