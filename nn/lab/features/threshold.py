"""Choosing the threshold for two classes, by rows other than the test rows."""

from dataclasses import replace
from functools import partial

from nn.data.steps import finished
from nn.lab.context import Lab
from nn.lab.engine import verdict
from nn.lab.engine.jobs import RefusalError
from nn.lab.state import State
from nn.lab.transitions import paused, with_tab, with_view
from nn.lab.ui.screen import Screen


def on_threshold(lab: Lab, *_: str) -> State:
    """The one that finds the most of the class for the fewest false alarms."""
    problem, samples = lab.problem, lab.problem.choosing
    last = finished(lab.run.examiner.forward(lab.network, samples.inputs))
    ranking = last and verdict.ranking_for(problem, last.outputs, samples.targets[:, 0])
    if not (ranking and lab.settings.has_one_chance):
        raise RefusalError("A threshold can be chosen only with rows of two classes.")
    chance = ranking.balanced_threshold
    chosen = chance if verdict.class_of_interest(problem) else 1 - chance
    rounded = min(max(round(chosen, 3), 0.001), 0.999)
    return with_tab(with_view(replace(lab, state=paused(lab)), {"threshold": rounded}), "evaluate")


def show(lab: Lab, screen: Screen) -> None:
    is_quiet = lab.refusal or lab.job or lab.state.remark or "tabs" in lab.settings.hide
    is_due = lab.status == "done" and lab.settings.hints and not is_quiet
    key, would_help = (
        (lab.run.now, lab.settings.threshold),
        partial(verdict.wants_threshold, lab.run),
    )
    screen.put("offer-threshold", hidden=not (is_due and lab.memo("threshold", key, would_help)))
