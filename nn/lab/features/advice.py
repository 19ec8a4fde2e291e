"""The button beside the sentence, which does the one thing that is advised."""

from dataclasses import replace

from nn.data.tables.roles import IGNORED
from nn.lab import transitions
from nn.lab.context import Lab
from nn.lab.engine.diagnosis import diagnose, without_hints
from nn.lab.engine.diagnosis.finding import Finding, GoBack, GoOn, Ignore, Remedy, Restart
from nn.lab.features import own_table
from nn.lab.settings.declarations import SETTINGS, group_of
from nn.lab.state import State


def finding(lab: Lab) -> Finding:
    if not lab.settings.hints:
        return without_hints(lab.run)
    key, is_done = (lab.steady, lab.status, lab.settings, lab.state.changes), lab.status == "done"
    return lab.memo("sentence", key, lambda: diagnose(lab.run, done=is_done))


def remedy(lab: Lab) -> Remedy | None:
    """None in a lesson, which has its own next step, or if it would use a hidden control."""
    advised = finding(lab).remedy
    match advised:
        case Restart(settings=keys) | GoBack(keys=keys):
            needs = {group_of(key) if key in SETTINGS else "weights" for key in keys}
        case Ignore():
            needs = {"tabs"}
        case GoOn(epochs=epochs) if epochs != lab.settings.epochs:
            needs = {"training"}
        case _:
            needs = set()
    return None if lab.state.lesson or needs & set(lab.settings.hide) else advised


def on_advice(lab: Lab, cause: str, _: str) -> State:
    """The page says which advice was on the button, because the run may have moved on."""
    match remedy(lab) if finding(lab).cause == cause else None:
        case Restart(settings=settings):
            return replace(transitions.restarted_with(lab, settings), motion="train")
        case GoBack(seen=seen, keys=keys):
            return _without(lab, seen, keys)
        case GoOn(epochs=epochs):
            return replace(transitions.with_view(lab, {"epochs": epochs}), motion="train")
        case Ignore(column=column):
            return replace(_ignoring(lab, column), motion="train", remark=None)
    return lab.state


def _without(lab: Lab, seen: int, keys: tuple[str, ...]) -> State:
    kept = tuple(c for c in lab.state.changes if c.seen < seen or c.key not in keys)
    has_trained_since = lab.run.now.seen > seen or bool(lab.run.failure)
    state = replace(lab.state, changes=kept, seen=seen, furthest=seen, goal=0)
    return replace(state, motion="train" if has_trained_since else "")


def _ignoring(lab: Lab, feature: str) -> State:
    own, table = lab.state.table, lab.table
    if not (own and own.plan and table):
        return lab.state
    data = lab.problem.dataset
    title = data.notations[data.names.index(feature)].column or feature
    index = [column.title for column in table.columns].index(title)
    return own_table.with_plan(lab, own.plan.with_role(index, IGNORED))
