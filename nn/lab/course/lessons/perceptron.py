"""A perceptron learns a line, and why it needs a bias."""

from nn.data.text import brief
from nn.lab.course.steps import Guess, Scene, Step, result
from nn.lab.ui.formats import count

_PLAIN = "model=perceptron&split=100&bias=none"
_CLOUDS = f"dataset=blobs&size=40&noise=0.3&scaling=none&{_PLAIN}"


def _corrected(scene: Scene) -> str:
    run = scene.run
    first, second = (brief(weight, 2) for weight in run.now.network.parameters)
    return (
        f"After {count(run.tally.corrections, 'correction')} its weights are ({first}, {second}). "
        f"The line is at right angles to them, with {result(run, 'train').mistakes} of "
        f"{run.rows} points on its wrong side."
    )


def _converged(scene: Scene) -> str:
    run = scene.run
    if not run.converged:
        return ""
    made = count(run.tally.corrections, "correction")
    return f"It stopped by itself: after {made}, all {run.rows} points are right."


def _pinned(scene: Scene) -> str:
    run = scene.run
    if not run.tally.pocket_mistakes:
        return ""
    return (
        f"It swings round the origin and never gets them all right: at its best, "
        f"{run.tally.pocket_mistakes} of {run.rows} were wrong."
    )


def _biased(scene: Scene) -> str:
    first, second, bias = scene.run.now.network.parameters
    if not (scene.run.converged and max(first, second) < -bias < first + second):
        return ""
    return (
        f"All are right, with a bias of {brief(bias, 3)}. One input is not enough to outweigh it "
        f"({brief(first, 3)} or {brief(second, 3)}), but the two together are."
    )


STEPS = (
    Step(
        _CLOUDS,
        "A perceptron weighs its two inputs, adds them up, and answers B if the sum is above zero. "
        "When it is wrong, it adds or takes away a little of that point.",
        "Under Network, press Next mistake, and then look at the plot of what it has learned.",
        _corrected,
        until=lambda scene: scene.run.tally.corrections > 0,
    ),
    Step(
        _CLOUDS,
        "A line can separate these two clouds, but only just.",
        "Press Train.",
        _converged,
        guess=Guess(
            "Each correction can spoil other points. Will it ever get them all right?",
            ("Yes", "Only with luck", "No"),
            right="Yes",
        ),
    ),
    Step(
        f"dataset=and&{_PLAIN}&epochs=20",
        "A line can separate AND too. But with no bias the sum at (0, 0) is zero whatever the "
        "weights, so the line is pinned to the origin.",
        "Press Train.",
        _pinned,
    ),
    Step(
        f"dataset=and&{_PLAIN}",
        "A bias is a number added to the sum. It lets the line slide away from the origin.",
        "In Settings, open More beside Model, set Biases to Every layer, and press Train.",
        _biased,
        wanted="bias=all",
        guess=Guess(
            "What bias will it learn for AND?",
            ("A positive one", "A negative one"),
            right="A negative one",
        ),
    ),
)
