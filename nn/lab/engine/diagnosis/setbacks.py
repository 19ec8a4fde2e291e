"""Harm that was done in the middle of a run, by an edit or by a change of a setting."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from nn.data.text import brief
from nn.lab.engine.diagnosis.evidence import Evidence
from nn.lab.engine.diagnosis.finding import Finding, GoBack, Restart
from nn.lab.settings.changes import Change, settings_at
from nn.lab.settings.declarations import SETTINGS, Settings

_HARMS_IF_RAISED = {"rate": "rate", "l1": "penalty", "l2": "penalty", "dropout": "dropout"}


class _Stretch(NamedTuple):
    """From the changes made at one time until the next."""

    start: int
    end: float
    changes: list[Change]
    before: Settings


def setback(e: Evidence) -> Finding | None:
    """The earliest change that raised the loss, if that has not come down again."""
    if e.settings.is_perceptron:  # its loss is no guide, and it mends any weights by itself
        return None
    if not e.run.now.seen:  # typing starting weights spoils nothing
        return None
    seen, losses = e.curve
    for stretch in _stretches(e):
        earlier = losses[seen < stretch.start - 0.5]
        within = losses[(seen > stretch.start - 0.5) & (seen < stretch.end + 0.5)]
        before = earlier[-1] if len(earlier) else e.loss_of(e.run.starting_network)
        limit = max(1.5 * before, before + 0.1 * e.constant_loss)
        lately = max(losses[-1], np.median(losses[seen > stretch.start - 0.5][-5:]))
        if len(within) and within.max() > limit and (lately > limit or e.run.failure):
            found = _blamed(e, stretch, before, float(within.max()), within[0] > limit)
        else:
            found = _blamed(e, stretch, before, np.inf, False) if _diverged_in(e, stretch) else None
        if found:
            return found
    return None


def _diverged_in(e: Evidence, stretch: _Stretch) -> bool:
    return bool(e.run.failure) and stretch.end == np.inf


def _stretches(e: Evidence) -> Iterator[_Stretch]:
    run = e.run
    made = [change for change in run.changes if change.seen <= run.now.seen]
    times = sorted({change.seen for change in made})
    for start, end in zip(times, [*times[1:], np.inf], strict=False):
        changes = [change for change in made if change.seen == start]
        yield _Stretch(start, end, changes, settings_at(run.start, made, start - 1))


def _blamed(
    e: Evidence, stretch: _Stretch, before: float, peak: float, is_at_once: bool
) -> Finding | None:
    edits = [change for change in stretch.changes if change.key not in SETTINGS]
    raised = [
        change
        for change in stretch.changes
        if change.key in _HARMS_IF_RAISED and change.value > getattr(stretch.before, change.key)
    ]
    epoch = f"epoch {stretch.start // e.run.rows:,}"
    if e.run.failure:
        harm = "training diverged and was stopped"
    else:
        harm = f"the loss rose from {brief(before, 2)} to {brief(peak, 2)}"
    if edits and is_at_once:
        keys = tuple(change.key for change in edits)
        if len(edits) > 1:
            what, label = f"{len(edits)} weights were edited", "Take the edits back"
        else:
            kind = "bias" if keys[0].startswith("b") else "weight"
            what = f"a {kind} was edited to {brief(edits[0].value)}"
            label = "Take the edit back"
        return Finding(
            f"At {epoch} {what}, and {harm}.", "edit", GoBack(label, stretch.start, keys)
        )
    if not raised:
        return None
    _, key, value = raised[0]
    remedy = GoBack(f"Go back to {epoch}", stretch.start, tuple(change.key for change in raised))
    if key == "rate" and e.settings.rate < value:
        fact = (
            f"A learning rate of {value:g} wrecked the weights from {epoch}, and lowering it has "
            "not repaired them."
        )
        return Finding(fact, "wrecked", remedy)
    name = SETTINGS[key].label if key in ("l1", "l2") else SETTINGS[key].label.lower()
    fact = f"At {epoch} the {name} was raised to {value:g}, and {harm}."
    return Finding(fact, _HARMS_IF_RAISED[key], remedy)


def wrecked_from_the_start(e: Evidence) -> Finding | None:
    first, rate = e.run.start.rate, e.settings.rate
    if e.settings.is_perceptron or first <= max(rate, 3 * e.usual("rate")):
        return None
    seen, losses = e.curve
    lowered = min(change.seen for change in e.run.changes if change.key == "rate")
    did_rise = losses[seen < lowered + 0.5].max() > 1.5 * losses[0]
    if not (did_rise and e.growth() > 3 and (e.could_do_better or losses[-1] > losses[0])):
        return None
    fact = (
        f"A learning rate of {first:g} wrecked the weights, and lowering it has not repaired them."
    )
    safe = min(rate, e.usual("rate"))
    return Finding(fact, "wrecked", Restart(f"Restart at rate {safe:g}", {"rate": safe}))
