"""Holds a run against an assignment. The student's page and the teacher's marking both ask here."""

from collections.abc import Iterator
from typing import NamedTuple

from nn.lab.engine.jobs import RefusalError
from nn.lab.engine.run import Run
from nn.lab.engine.snapshot import Snapshot
from nn.lab.engine.sources import Sources
from nn.lab.settings.assignment import DATA_KEYS, Assignment, assignment_at
from nn.lab.settings.brief import Brief
from nn.lab.settings.catalog import OWN
from nn.lab.settings.changes import Change
from nn.lab.settings.declarations import SETTINGS, Settings
from nn.lab.settings.setting_types import label_of
from nn.lab.state import Achieved, State
from nn.lab.ui import formats


class Departure(NamedTuple):
    """From what the assignment fixes."""

    is_of_data: bool
    what: str
    how: str

    @property
    def sentence(self) -> str:
        kind = "Changed data" if self.is_of_data else "Changed a locked setting"
        return f"{kind}: {self.how}."


class Goal(NamedTuple):
    text: str
    reached: str
    is_met: bool


_OF_THE_RUN = ("choices", "changes", "own", "model")
OTHER_TABLE = Departure(True, "its table", "another table, or other columns")


def achieved_by(run: Run, scored: Snapshot) -> Achieved:
    result = scored.test or scored.train
    epochs = -(-scored.seen // run.rows)
    return Achieved(
        result and result.score,
        sum(run.start.hidden),
        epochs,
        run.problem.regression,
        is_tested=len(run.problem.test.rows) > 0,
    )


def goals_of(brief: Brief, achieved: Achieved) -> Iterator[Goal]:
    score, neurons, epochs, is_regression, is_tested = achieved
    if brief.goal is not None:
        rows, least = "Test" if is_tested else "Training", round(brief.goal / 100, 9)
        wanted = f"R² of {least:g}" if is_regression else f"accuracy of {brief.goal:g}%"
        reached = formats.NOTHING if score is None else formats.share(score, is_regression)
        # As it is shown, or else a score could read 95.0% beside an unmet goal of 95%.
        is_met = score is not None and (score == 1 or round(min(score, 0.999), 3) >= least)
        yield Goal(f"{rows} {wanted} or more", reached, is_met)
    for most, used, noun in (
        (brief.most_neurons, neurons, "hidden neuron"),
        (brief.most_epochs, epochs, "epoch"),
    ):
        if most is not None:
            yield Goal(f"At most {formats.count(most, noun)}", f"{used:,}", used <= most)


def departures(
    assignment: Assignment, name: str, state: State, sources: Sources
) -> Iterator[Departure]:
    if state.model:
        yield Departure(True, "its network", "an opened model")
    elif state.choices.get("dataset", Settings.dataset) != assignment.dataset:
        what = "its table" if assignment.dataset == OWN else "its dataset"
        yield Departure(True, what, "another dataset")
    elif assignment.setup.table and not assignment.setup.table.is_like(state.table_setup):
        yield OTHER_TABLE
    else:
        yield from _in_settings(assignment, name, state, sources)
        yield from _in_changes(assignment, state)


def _in_settings(
    assignment: Assignment, name: str, state: State, sources: Sources
) -> Iterator[Departure]:
    free = {key: value for key, value in state.choices.items() if key not in assignment.fixed}
    expected = sources.resolve(state, {**free, **assignment.fixed_for(name)}).settings
    actual = sources.resolve(state, state.choices).settings
    for key in assignment.fixed:
        setting, values = SETTINGS[key], (getattr(actual, key), getattr(expected, key))
        if values[0] != values[1]:
            now, fixed = (label_of(setting.kind, value) for value in values)
            hows = {"sample": "the rows are not this name’s", "points": "other points"}
            how = hows.get(key, f"“{setting.label}” is {now}, not {fixed}")
            yield Departure(key in DATA_KEYS, f"“{setting.label}”", how)


def _in_changes(assignment: Assignment, state: State) -> Iterator[Departure]:
    for key in dict.fromkeys(c.key for c in state.changes if c.key in assignment.fixed):
        label = SETTINGS[key].label
        yield Departure(False, f"“{label}”", f"“{label}” changes in mid-run")
    if not assignment.hides("weights"):
        return
    worksheet = assignment.setup.choices.get("worksheet")
    if worksheet and state.choices.get("worksheet", worksheet) != worksheet:
        yield Departure(False, "the worksheet’s numbers", "the worksheet has other numbers")
    given = {Change(0, key, value) for key, value in assignment.typed_weights}
    edits = {change for change in state.changes if change.key not in SETTINGS}
    if edits - given:
        yield Departure(False, "the weights", "weights were edited by hand")
    elif given - edits and assignment.hides("model"):  # another network could not keep them
        yield Departure(False, "the starting weights", "the given starting weights were dropped")


def require_allowed(before: State, after: State, sources: Sources) -> None:
    """Whatever way a student finds to a fixed setting, they are told so before they hand in."""
    work = after.homework
    if not (work and before.homework and work.role == before.homework.role != "review"):
        return
    if not work.name and (after.motion or after.seen):
        raise RefusalError("Type your name first. It gives you your own data and starting weights.")
    if any(getattr(before, part) != getattr(after, part) for part in _OF_THE_RUN):
        for departure in departures(assignment_at(work.assignment), work.name, after, sources):
            raise RefusalError(f"Nothing was changed: the assignment fixes {departure.what}.")
