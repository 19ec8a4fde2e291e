"""Steps of the wrong size: by the rate, or by inputs that are not scaled."""

import numpy as np

from nn.checks import DivergedError
from nn.data.text import brief
from nn.lab.engine.diagnosis.evidence import Evidence
from nn.lab.engine.diagnosis.finding import WITHOUT_DROPOUT, WITHOUT_GAIN, Finding, Restart, at_rate
from nn.lab.engine.signals import some_rows

_JUMPING = "the loss keeps jumping up and down"
_SCALING = Restart("Restart with scaling", {"scaling": "standard"})


def diverged(e: Evidence) -> Finding | None:
    if not isinstance(e.run.failure, DivergedError):
        return None
    s, stopped = e.settings, "Training diverged and was stopped at its last finite weights"
    if e.run.failure.by_penalty:
        fact = f"{stopped}: at rate {brief(s.rate)}, an L2 penalty of {brief(s.l2)} overshoots."
        if s.l2 <= e.usual("l2") or s.rate > 30 * e.usual("rate"):
            return Finding(fact, "rate", _lower_rate(e))
        return Finding(fact, "penalty", Restart("Restart with less penalty", {"l2": e.usual("l2")}))
    if _largest_input(e) > 3 and s.scaling == "none":
        fact = f"{stopped}: the unscaled inputs are too large for this rate."
        return Finding(fact, "scaling", _SCALING)
    if s.gain >= 3 and s.rate <= e.usual("rate"):
        fact = f"{stopped}: a gain of {s.gain:g} makes the starting weights too large."
        return Finding(fact, "gain", WITHOUT_GAIN)
    if s.dropout >= 0.7 and s.rate <= 5 * e.usual("rate"):
        fact = f"{stopped}: a dropout of {s.dropout:g} makes the updates too erratic."
        return Finding(fact, "dropout", WITHOUT_DROPOUT)
    fact = f"{stopped}: a learning rate of {brief(s.rate)} is too large."
    return Finding(fact, "rate", _lower_rate(e))


def overshoots(e: Evidence) -> Finding | None:
    """Plain enough to be said while it still trains."""
    losses = e.losses
    if e.settings.is_perceptron or len(losses) < 4 or losses[-3:].min() < 2 * losses[0] + 0.01:
        return None
    if is_unscaled(e) or losses[-3:].min() < e.constant_loss:
        return None
    rise = f"the loss has risen from {brief(losses[0], 2)} to {brief(losses[-1], 2)}"
    return _too_large(e, rise)


def rate_too_large(e: Evidence) -> Finding | None:
    s, losses = e.settings, e.losses
    is_worse_than_constant = np.median(losses[-5:]) > 1.2 * e.constant_loss
    if s.is_perceptron or not (e.could_do_better or is_worse_than_constant):
        return None
    if s.rate <= 5 * e.usual("rate"):
        return None
    for number, layer in enumerate(e.layers[:-1], start=1):
        if layer.idle >= max(0.5, e.first_layers[number - 1].idle + 0.25):
            state = "saturated" if layer.dead is None else "dead"
            return _too_large(e, f"its steps have left {layer.idle:.0%} of layer {number} {state}")
    if e.roughness() > 0.01:
        return _too_large(e, _JUMPING)
    if losses.max() > 1.5 * losses[0]:
        rise = f"the loss rose from {brief(losses[0], 2)} to {brief(losses.max(), 2)}"
        return _too_large(e, rise)
    return None


def jumps(e: Evidence) -> Finding | None:
    """Even a usual rate can be too large, for an unusual network."""
    if e.settings.is_perceptron or len(e.losses) < 10 or e.roughness() < 0.1:
        return None
    if e.settings.schedule != "constant" or not e.is_stalled:
        return None
    fact = f"A learning rate of {brief(e.settings.rate)} is too large to settle: {_JUMPING}."
    return Finding(fact, "rate", Restart("Restart with a falling rate", {"schedule": "cosine"}))


def _too_large(e: Evidence, sign: str) -> Finding:
    fact = f"A learning rate of {brief(e.settings.rate)} is too large: {sign}."
    return Finding(fact, "rate", _lower_rate(e))


def _lower_rate(e: Evidence) -> Restart:
    rate, usual = e.settings.rate, e.usual("rate")
    return at_rate(usual if rate > 2 * usual else max(float(f"{rate / 4:.1g}"), 1e-6))


def rate_too_small(e: Evidence) -> Finding | None:
    s, usual = e.settings, e.usual("rate")
    if s.is_perceptron or not e.is_slow or not e.could_do_better or len(e.losses) < 2:
        return None
    if np.mean(np.diff(e.losses) < 0) < 0.8:
        return None
    fact = (
        f"A learning rate of {brief(s.rate)} is too small for {e.run.epoch:,} epochs: the loss is "
        "still creeping down."
    )
    return Finding(fact, "slow", at_rate(usual))


def unscaled(e: Evidence) -> Finding | None:
    if not (is_unscaled(e) and e.could_do_better):
        return None
    fact = f"Unscaled inputs as large as {brief(_largest_input(e), 2)} swamp the neurons."
    return Finding(fact, "scaling", _SCALING)


def is_unscaled(e: Evidence) -> bool:
    return e.settings.scaling == "none" and _largest_input(e) > 10


def _largest_input(e: Evidence) -> float:
    return float(np.abs(some_rows(e.problem, e.network).inputs).max())
