"""Reading handwriting."""

from collections import Counter

from nn.lab.course.steps import Guess, Scene, Step, percent, result
from nn.lab.engine import baselines, verdict
from nn.lab.ui.formats import count

_TRAINED = "dataset=mnist&at=10"


def _reads(scene: Scene) -> str:
    score, rows = result(scene.run, "test").score, len(scene.run.problem.test.rows)
    if not score > 0.9:
        return ""
    return f"It reads {percent(score)} of the {rows:,} test digits, which it has never seen."


def _must_pick(scene: Scene) -> str:
    answer, chances = scene.digit
    return (
        f"It reads that as {answer}, and is {percent(max(chances))} sure. The bars are its ten "
        "outputs, which add up to 100%, so it has to pick one even for a scribble."
    )


def _confuses(scene: Scene) -> str:
    pairs = zip(baselines.truth(scene.run.problem), verdict.answers_of(scene.run), strict=True)
    mistakes = Counter((digit, answer) for digit, answer in pairs if digit != answer)
    if not mistakes:
        return ""
    (((digit, answer), times),) = mistakes.most_common(1)
    return (
        f"The diagonal counts right answers. Its worst mistake, made {count(times, 'time')}, is a "
        f"{digit:.0f} read as {answer:.0f}. Further down is what its neurons look for."
    )


STEPS = (
    Step(
        "dataset=mnist",
        "To a network, a picture is a row of numbers: here 784 pixels. It has 10,000 digits to "
        "learn from, and an output for each of the ten.",
        "Press Train.",
        _reads,
        guess=Guess(
            "Nobody tells it what a loop or a stroke is. How many new digits will it read?",
            ("About half", "About three in four", "Over nine in ten"),
            right="Over nine in ten",
        ),
    ),
    Step(
        _TRAINED,
        "Your drawing is scaled and centred as those digits were, and then shown to it.",
        "Draw a digit on the pad.",
        _must_pick,
        until=lambda scene: bool(scene.digit[0]),
        goes_on=True,
    ),
    Step(
        _TRAINED,
        "One score hides which digits it finds hard.",
        "Open the Evaluate tab.",
        _confuses,
        until=lambda scene: scene.lab.tab == "evaluate",
        goes_on=True,
    ),
)
