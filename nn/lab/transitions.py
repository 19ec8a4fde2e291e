"""The ways from one state to the next that several features share."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from nn.lab.context import Lab
from nn.lab.engine import build, uploads
from nn.lab.engine.jobs import Job, RefusalError
from nn.lab.engine.playback import goal_of
from nn.lab.settings.assignment import assignment_at
from nn.lab.settings.catalog import OWN
from nn.lab.settings.changes import Change, is_live
from nn.lab.settings.declarations import SETTINGS, Effect
from nn.lab.settings.page_catalog import GIVEN
from nn.lab.settings.parts import Program
from nn.lab.settings.suggestions import Choices, choose
from nn.lab.settings.tab_catalog import TABS
from nn.lab.state import BareModel, KeptFile, Output, Remark, Selection, State

# Starting weights that were typed in outlast a change to anything but these.
_NEW_WEIGHTS = (
    "dataset",
    "features",
    "own_features",
    "model",
    "layers",
    "bias",
    "init",
    "gain",
    "seed",
)
_SAME_FOR_EVERY_SEED = ("constant", "zero")  # kinds of starting weights
_NOW_RANDOM = "The starting weights were all alike, and are now random. Undo brings them back."


def selected(state: State, **selection: Any) -> State:  # noqa: ANN401
    return replace(state, selection=replace(state.selection, **selection))


def with_tab(state: State, tab: str, page: str = "") -> State:
    """The settings are folded or unfolded only on the way to or from a wide tool."""
    opened = selected(state, tab=tab, front="tool", page=page or state.selection.page)
    is_wide = _is_wide(opened.selection)
    return opened if is_wide == _is_wide(state.selection) else selected(opened, is_folded=is_wide)


def _is_wide(selection: Selection) -> bool:
    if selection.tab == "python":  # the experiment's script follows the settings, so they stay
        return selection.page != "experiment"
    return selection.tab in TABS and TABS[selection.tab].is_wide


def with_given(state: State, program: Program) -> State:
    """Someone else's code, on show."""
    return selected(with_tab(replace(state, given=program), "python", GIVEN), output=Output())


def restarted(lab: Lab, state: State, choices: Choices, model: KeptFile | None = None) -> State:
    """`state`, at the start of a new run."""
    if choices.get("dataset") == OWN and isinstance(state.own, BareModel) and not model:
        model = state.own.file  # without rows, there is no other network to make
        choices = uploads.choices_for(lab.sources.model(model), lab.sources.source(state.own))
    work = state.homework
    if work and work.role != "review" and not state.awaited:  # no other choice outdates these
        choices = {**assignment_at(work.assignment).fixed_for(work.name), **choices}
    settings, kept, _ = lab.sources.resolve(state, choices)
    drawing = settings.points if settings.dataset == "drawn" else state.drawing
    state = replace(state, choices=kept, changes=(), model=model, drawing=drawing, waiting=None)
    return replace(state, seen=0, furthest=0, motion="", goal=0)


def with_setting(lab: Lab, key: str, value: object) -> State:
    state, run, effect = lab.state, lab.run, SETTINGS[key].effect
    if value == getattr(lab.settings, key) and not (key == "dataset" and state.awaited):
        return state
    if effect is Effect.VIEW and not (key == "epochs" and lab.settings.cycle):
        return with_view(lab, {key: value})
    if key == "epochs" and state.model:  # which stays open
        return restarted(lab, state, choose(current_choices(lab), key, value), state.model)
    if is_live(key, run.start) and (run.now.seen or state.model) and not run.failure:
        return with_changes(lab, {key: value})
    if key == "dataset":
        state = selected(replace(state, awaited=""), neuron=None, weight=None)
    else:
        _require_rows(lab)
    drawing = {} if state.drawing is None else {"points": state.drawing}
    fresh = restarted(lab, state, drawing | choose(current_choices(lab), key, value))
    if key not in _NEW_WEIGHTS:
        fresh = _with_typed_start(lab, fresh)
    was_training = state.motion == "train"
    if (was_training and effect is Effect.LIVE) or (
        key == "points" and (was_training or state.seen)
    ):
        return replace(fresh, motion="train")
    return fresh


def with_view(lab: Lab, values: Mapping[str, object]) -> State:
    """For settings that change no number."""
    choices = lab.state.choices
    for key, value in values.items():
        choices = choose(choices, key, value)
    return replace(lab.state, choices=lab.sources.resolve(lab.state, choices).choices)


def with_changes(lab: Lab, values: Mapping[str, object]) -> State:
    """Live settings or weights, changed from here on. What came after is forgotten."""
    state, seen = lab.state, _resting_place(lab)
    earlier = (
        change
        for change in state.changes
        if change.seen < seen or (change.seen == seen and change.key not in values)
    )
    made = (Change(seen, key, value) for key, value in values.items())
    return replace(state, changes=(*earlier, *made), seen=seen, furthest=seen)


def reset(lab: Lab) -> State:
    """Back to the starting weights, typed ones included, with the settings as they stand."""
    return restarted_with(lab, {})


def restarted_with(lab: Lab, values: Mapping[str, object]) -> State:
    """As a reset after each of these had been chosen in the form."""
    _require_rows(lab)
    choices = current_choices(lab)
    for key, value in values.items():
        choices = choose(choices, key, value)
    fresh = restarted(lab, lab.state, choices)
    return fresh if values.keys() & set(_NEW_WEIGHTS) else _with_typed_start(lab, fresh)


def with_new_weights(lab: Lab) -> State:
    """From the next seed, on the same rows."""
    _require_rows(lab)
    settings, choices = lab.settings, dict(current_choices(lab))
    # A table's split follows the seed unless it has one of its own.
    choices |= {"seed": (settings.seed + 1) % 10**9, "sample": settings.sample}
    fresh = lab.state
    if settings.init in _SAME_FOR_EVERY_SEED:
        choices["init"] = "auto"
        fresh = replace(fresh, remark=Remark(_NOW_RANDOM))
    return restarted(lab, fresh, choices)


def playing(lab: Lab) -> State:
    state = reset(lab) if lab.is_finished and not lab.is_moving else lab.state
    return replace(state, motion="train", goal=0)


def paused(lab: Lab) -> State:
    """Stopped where it is, even in the middle of a replay."""
    if not lab.is_moving:
        return lab.state
    return replace(lab.state, seen=_resting_place(lab), motion="", goal=0)


def at_rest(lab: Lab) -> State:
    """Paused, but a replay still goes on to its end."""
    return replace(lab.state, motion="", goal=0) if lab.is_replaying else paused(lab)


def stepping(lab: Lab, to: int | None = None) -> State:
    """To the end of the epoch, or `to` that many rows seen."""
    state, rows = lab.state if lab.state.motion == "step" else at_rest(lab), lab.run.rows
    next_epoch = (goal_of(state, lab.run) // rows + 1) * rows
    return replace(state, motion="step", goal=to or next_epoch)


def taken_back(lab: Lab, state: State) -> Job[State]:
    """The work that `state` has put by, if any."""
    if state.put_by is None:
        return state
    return (yield from lab.sources.load(replace(state.put_by, roster=state.roster)))


def typed_start(changes: Iterable[Change]) -> tuple[Change, ...]:
    return tuple(change for change in changes if change.seen == 0 and change.key not in SETTINGS)


def _with_typed_start(lab: Lab, fresh: State) -> State:
    typed = typed_start(lab.state.changes)
    if not typed:
        return fresh
    settings = lab.sources.resolve(fresh, fresh.choices).settings
    sizes = build.sizes_for(settings, lab.sources.problem(fresh, settings))
    # A new class or category gives the network another shape.
    return replace(fresh, changes=typed) if sizes == lab.network.sizes else fresh


def _resting_place(lab: Lab) -> int:
    """Frames fall within epochs, but only a perceptron, watched row by row, rests there."""
    run, now = lab.run, lab.run.now.seen
    if lab.state.motion != "train" or run.start.is_perceptron:
        return now
    epoch_start = run.epoch * run.rows
    is_changed_since = any(epoch_start < change.seen <= now for change in run.changes)
    return now if is_changed_since else epoch_start


def current_choices(lab: Lab) -> Choices:
    made = (change for change in lab.state.changes if change.seen <= lab.run.now.seen)
    return {**lab.state.choices, **{c.key: c.value for c in made if c.key in SETTINGS}}


def _require_rows(lab: Lab) -> None:
    if lab.state.model and not len(lab.problem.dataset):
        raise RefusalError("This model came without its rows. Open its table to retrain it.")
