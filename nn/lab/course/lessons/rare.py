"""Rare classes, thresholds and class weights."""

from typing import NamedTuple

from nn.lab.course.steps import Guess, Scene, Step, percent, result
from nn.lab.engine import baselines
from nn.lab.engine.run import Run
from nn.lab.ui.formats import count

_RARE = "dataset=rare&noise=0.3"


class _Catch(NamedTuple):
    found: int
    there: int
    false_alarms: int


def _catch(run: Run, threshold: float = 0.5) -> _Catch:
    """Of class B, among the test rows."""
    assert run.now.outputs is not None
    is_called = baselines.answers_from(run.problem, run.now.outputs, threshold) == 1
    is_rare = baselines.truth(run.problem) == 1
    found, false_alarms = (is_called & is_rare).sum(), (is_called & ~is_rare).sum()
    return _Catch(int(found), int(is_rare.sum()), int(false_alarms))


def _misses(scene: Scene) -> str:
    problem, catch = scene.run.problem, _catch(scene.run)
    if not catch.found < catch.there / 4:
        return ""
    constant = baselines.score_of(problem, baselines.constant(problem))
    return (
        f"{percent(result(scene.run, 'test').score)} are right, yet it finds {catch.found} of the "
        f"{catch.there} B’s. Always answering A would score {percent(constant)}."
    )


def _trades(scene: Scene) -> str:
    threshold = scene.lab.settings.threshold
    before, after = _catch(scene.run), _catch(scene.run, threshold)
    if not (after.found > 2 * before.found and after.false_alarms > before.false_alarms):
        return ""
    return (
        f"At {threshold:g} it finds {after.found} of {after.there}, up from {before.found}, and "
        f"raises {count(after.false_alarms, 'false alarm')}, up from {before.false_alarms}. Which "
        "is better depends on what a miss costs."
    )


def _balanced(scene: Scene) -> str:
    runs = scene.unchanged, scene.run
    before, after = map(_catch, runs)
    score, score_now = (result(run, "test").score for run in runs)
    if not (after.found > before.found and score_now < score):
        return ""
    return (
        f"It finds {after.found} of {after.there}, up from {before.found}, while accuracy falls "
        f"from {percent(score)} to {percent(score_now)}. For a rare class, that is the wrong score."
    )


STEPS = (
    Step(
        _RARE,
        "One point in twenty is B: think of a disease, or a fraud. The job is to find those.",
        "Press Train, and look at the confusion matrix under Evaluate.",
        _misses,
        guess=Guess(
            "Its accuracy will be high. How many of the B’s will it find?",
            ("Nearly all", "About half", "Very few"),
            right="Very few",
        ),
        tab="evaluate",
        view="confusion",
    ),
    Step(
        f"{_RARE}&at=40",
        "It answers B only when that chance is above a half, and for so rare a class it seldom is.",
        "Under Evaluate, slide Threshold down to about 0.1.",
        _trades,
        until=lambda scene: scene.lab.settings.threshold != 0.5,
        free=("threshold",),
        otherwise="At this threshold it finds hardly more. Slide it further down.",
        goes_on=True,
        tab="evaluate",
        view="choosing",
    ),
    Step(
        _RARE,
        "Another way is to make each B count for more in the loss, so that both weigh alike.",
        "In Settings, open More beside Training, switch on Balance the classes, and press Train.",
        _balanced,
        wanted="balance=1",
        guess=Guess("What will its accuracy do?", ("Rise", "Fall"), right="Fall"),
        compares=True,
        tab="evaluate",
    ),
)
