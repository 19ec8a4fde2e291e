"""Whether the page still has a step's set-up, and if not, what has changed."""

from functools import cache

from nn.lab.context import Lab
from nn.lab.course.steps import Step
from nn.lab.settings import links
from nn.lab.settings.declarations import SETTINGS, Settings, group_of
from nn.lab.settings.setting_types import label_of
from nn.lab.settings.suggestions import resolve

_OF_THE_RUN = [
    key
    for key, setting in SETTINGS.items()
    if setting.bears_on_numbers or key in ("epochs", "threshold")
]


@cache
def settings_of(link: str) -> Settings:
    return resolve(links.read(link).choices).settings


def goal_of(step: Step) -> Settings:
    return settings_of(f"{step.link}&{step.wanted}")


def has_what_is_wanted(lab: Lab, step: Step) -> bool:
    keys = links.read(step.wanted).choices
    return all(getattr(lab.run.start, key) == getattr(goal_of(step), key) for key in keys)


def section_for(step: Step) -> str:
    """Of the settings: the one that has what the step asks for, or else the first."""
    keys = links.read(step.wanted).choices
    groups = (group_of(key) for key in keys if SETTINGS[key].bears_on_numbers)
    return next((group for group in groups if group != "inputs"), "data")


def straying(lab: Lab, step: Step) -> str:
    """A sentence on the first thing that is neither as the step began nor as it asks."""
    if settings_of(step.link).worksheet:
        return _from_worksheet(lab, step)
    if lab.state.model:
        return "An opened model has taken the place of the step’s network."
    return _from_settings(lab, step) or _by_changes(lab, step) or _from_epoch(lab, step)


def _from_worksheet(lab: Lab, step: Step) -> str:
    now = lab.settings
    if now.worksheet is None:
        return "The textbook network has been closed."
    if lab.state.typos:
        return "A cell of the textbook network holds something that is no number."
    if "worksheet" not in step.free and now.worksheet != settings_of(step.link).worksheet:
        return "The textbook network has been changed."
    if "updates" not in step.free and now.updates:
        return "An update has been applied, and this step is about the first."
    return ""


def _from_settings(lab: Lab, step: Step) -> str:
    start, goal = settings_of(step.link), goal_of(step)
    for key in _OF_THE_RUN:
        value, setting = getattr(lab.run.start, key), SETTINGS[key]
        if key not in step.free and value not in (getattr(start, key), getattr(goal, key)):
            now, wanted = (label_of(setting.kind, each) for each in (value, getattr(goal, key)))
            return f"This step needs “{setting.label}” at {wanted}, and it is now at {now}."
    return ""


def _by_changes(lab: Lab, step: Step) -> str:
    for change in lab.state.changes:
        if change.key in SETTINGS:
            label, epoch = SETTINGS[change.key].label, change.seen // lab.run.rows
            return f"“{label}” was changed in mid-run, at epoch {epoch:,}. Press Reset."
        if "weights" not in step.free:
            return "A weight has been edited by hand."
    return ""


def _from_epoch(lab: Lab, step: Step) -> str:
    needed, epoch = int(links.read(step.link).at or 0), lab.state.seen // lab.run.rows
    if epoch < needed and not lab.state.motion:
        return f"This step needs the network of epoch {needed:,}, and it is at epoch {epoch:,}."
    return overrun(lab) if step.compares else ""


def overrun(lab: Lab) -> str:
    if lab.run.start.epochs is None or lab.state.seen <= lab.epochs * lab.run.rows:
        return ""
    return f"This step is about epoch {lab.epochs:,}, and the run has gone on past that."
