"""Harm that was done in the middle of a run, by an edit or by a change of a setting."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from nn.arrays import Array
from nn.checks import DivergedError
from nn.data.text import brief
from nn.lab.engine.diagnosis.evidence import FAINT, Evidence
from nn.lab.engine.diagnosis.finding import Finding, GoBack, at_rate
from nn.lab.settings.changes import Change, settings_at
from nn.lab.settings.declarations import SETTINGS

_HARMS_IF_RAISED = {"rate": "rate", "l1": "penalty", "l2": "penalty", "dropout": "dropout"}


class _Stretch(NamedTuple):
    """From the changes made at one time until the next."""

    start: int
    edits: list[Change]
    raised: list[Change]
    before: float  # the loss
    losses: Array  # without what the next edits did


def setback(e: Evidence) -> Finding | None:
    """The earliest change that raised the loss, if that has not come down again since."""
    # A perceptron's loss is no guide, and typing starting weights spoils nothing.
    if e.settings.is_perceptron or not e.run.now.seen:
        return None
    stretches = list(_stretches(e))
    for index, stretch in enumerate(stretches):
        if not (stretch.edits or stretch.raised):
            continue
        if not len(stretch.losses):  # what it did cannot be told from what the next change did
            return None
        limit = max(1.5 * stretch.before, stretch.before + 0.1 * e.constant_loss)
        endings = (each.losses[-5:] for each in stretches[index:] if len(each.losses))
        is_lasting = all(max(last[-1], np.median(last)) > limit for last in endings)
        was_sound = stretch.before <= 1.2 * max(e.curve[1, 0], e.constant_loss)
        is_fatal = e.run.failure and stretch is stretches[-1]
        if was_sound and (is_lasting or is_fatal) and (found := _blamed(e, stretch, limit)):
            return found
    return None


def _stretches(e: Evidence) -> Iterator[_Stretch]:
    run, (seen, losses) = e.run, e.curve
    made = [change for change in run.changes if change.seen <= run.now.seen]
    times = sorted({change.seen for change in made})
    edited_at = {change.seen for change in made if change.key not in SETTINGS}
    for start, end in zip(times, [*times[1:], np.inf], strict=False):
        changes, old = [c for c in made if c.seen == start], settings_at(run.start, made, start - 1)
        edits = [change for change in changes if change.key not in SETTINGS]
        raised = [
            c for c in changes if c.key in _HARMS_IF_RAISED and c.value > 1.5 * getattr(old, c.key)
        ]
        # A reading that is taken at the time of an edit comes after it.
        earlier = losses[seen < start + (-0.5 if edits else 0.5)]
        before = float(earlier[-1]) if len(earlier) else e.loss_of(run.starting_network)
        is_within = (seen > start - 0.5) & (seen < end + (-0.5 if end in edited_at else 0.5))
        yield _Stretch(start, edits, raised, before, losses[is_within])


def _blamed(e: Evidence, stretch: _Stretch, limit: float) -> Finding | None:
    epoch, edits = f"epoch {stretch.start // e.run.rows:,}", stretch.edits
    harm = f"the loss rose from {brief(stretch.before, 2)} to {brief(stretch.losses.max(), 2)}"
    if e.run.failure:
        harm = "training diverged and was stopped"
    if edits and stretch.losses[0] > limit:
        if len(edits) > 1:
            what, label = f"{len(edits)} weights were edited", "Take the edits back"
        else:
            kind = "bias" if edits[0].key.startswith("b") else "weight"
            what, label = f"a {kind} was edited to {brief(edits[0].value)}", "Take the edit back"
        remedy = GoBack(label, stretch.start, tuple(change.key for change in edits))
        return Finding(f"At {epoch} {what}, and {harm}.", "edit", remedy)
    suspects = [change for change in stretch.raised if _can_explain(e, change)]
    if not suspects:
        return None
    _, key, value = min(suspects, key=lambda change: change.key != "rate")
    remedy = GoBack(f"Go back to {epoch}", stretch.start, tuple(each.key for each in suspects))
    if key == "rate" and e.settings.rate < value and not e.run.failure:
        fact = f"From {epoch} a learning rate of {brief(value)} wrecked the weights"
        return Finding(
            f"{fact}, and the loss is still {brief(e.losses[-1], 2)}.", "wrecked", remedy
        )
    name = SETTINGS[key].label if key in ("l1", "l2") else SETTINGS[key].label.lower()
    fact = f"At {epoch} the {name} was raised to {brief(value)}, and {harm}."
    return Finding(fact, _HARMS_IF_RAISED[key], remedy)


def _can_explain(e: Evidence, change: Change) -> bool:
    """A rate can do lasting harm. A penalty or dropout holds it back only while it is there."""
    if change.key == "rate" or change.value <= FAINT:
        return change.key == "rate"
    if isinstance(e.run.failure, DivergedError):
        is_latest = all(other.seen <= change.seen for other in e.run.changes if other.key == "rate")
        return change.key == "l2" and e.run.failure.by_penalty and is_latest
    return bool(getattr(e.settings, change.key) >= change.value)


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
        f"A learning rate of {brief(first)} wrecked the weights. It has been lowered, but they are "
        f"still {brief(e.growth(), 2)} times their starting size."
    )
    return Finding(fact, "wrecked", at_rate(min(rate, e.usual("rate"))))
