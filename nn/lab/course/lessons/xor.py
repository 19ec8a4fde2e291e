"""A perceptron cannot learn XOR."""

from nn.lab.course.steps import Guess, Scene, Step, percent, result
from nn.lab.ui.formats import count

_XOR = "dataset=xor&model=perceptron&split=100"


def _never_solved(scene: Scene) -> str:
    run = scene.run
    if not run.tally.pocket_mistakes:
        return ""
    return (
        f"They never reach zero: in {count(run.epoch, 'epoch')} the fewest was "
        f"{run.tally.pocket_mistakes} of {run.rows}. Mending one corner breaks another."
    )


def _three_corners(scene: Scene) -> str:
    score = result(scene.run, "train").score
    if score != 3 / 4:
        return ""
    return (
        f"{percent(score)}, or three corners of four, and no line does better: the diagonals cross "
        "in the middle, and that point cannot be on both sides."
    )


def _solved(scene: Scene) -> str:
    if not scene.run.converged:
        return ""
    made = count(scene.run.tally.corrections, "correction")
    return f"Solved in {made}, but you had to invent that input. A hidden layer invents its own."


STEPS = (
    Step(
        f"{_XOR}&epochs=20",
        "XOR is 1 when exactly one input is on, so each class sits on a diagonal.",
        "Press Train, and watch the mistakes under Progress.",
        _never_solved,
        guess=Guess(
            "What will its mistakes do?",
            ("Reach zero soon", "Reach zero slowly", "Never reach zero"),
            right="Never reach zero",
        ),
    ),
    Step(
        f"{_XOR}&noise=0",
        "Could you do better by hand? The boxes under Network hold its bias and weights.",
        "Type 1 for both weights and −0.5 for the bias.",
        _three_corners,
        until=lambda scene: scene.run.now.network.parameters.tolist() == [1, 1, -0.5],
        free=("weights",),
    ),
    Step(
        _XOR,
        "The limit is the straight line, not the rule. Give it a better view of the data.",
        "Under Network, open Inputs, switch on x₁x₂, and press Train.",
        _solved,
        wanted="features=x1,x2,x1x2",
    ),
)
