"""Faults of the network itself: its shape, its starting weights, and what holds it back."""

from itertools import pairwise

import numpy as np

import nn
from nn.arrays import Array
from nn.backprop import penalty
from nn.data.text import brief
from nn.lab.engine.diagnosis.evidence import FAINT, Evidence
from nn.lab.engine.diagnosis.finding import WITHOUT_DROPOUT, WITHOUT_GAIN, Finding, Restart
from nn.lab.engine.signals import LayerSignals
from nn.lab.settings.setting_types import MOST_UNITS

_ROWS_CHECKED = 2000
_MOST_INPUTS_TO_PROVE = 40
_FADED = 30  # times smaller in the first layer than in the last
_WITH_BIASES = Restart("Restart with biases", {"bias": "all"})


def twins(e: Evidence) -> Finding | None:
    began_equal = e.settings.init in ("constant", "zero")
    if not (began_equal and e.run.epoch):
        return None
    for number, (layer, following) in enumerate(pairwise(e.network.layers), start=1):
        bias = [] if layer.bias is None else [layer.bias[:, None]]
        units = np.hstack([layer.weights[:, :64], *bias, following.weights.T])
        if len({unit.tobytes() for unit in units.round(9) + 0.0}) < len(units):
            fact = (
                f"Neurons in hidden layer {number} are twins: equal weights get equal updates, so "
                "they can never differ."
            )
            return Finding(fact, "twins", Restart("Restart from random weights", {"init": "auto"}))
    return None


def no_line(e: Evidence) -> Finding | None:
    """For a network that can only draw straight lines, on data that is surely curved."""
    s = e.settings
    if not (_is_linear(e) and e.run.epoch and e.could_do_better and e.is_curved):
        return None
    if e.problem.regression:
        fact = "This data is curved, and without a hidden layer a network is a straight line."
        if s.hidden:
            fact = "This data is curved, and linear layers only add up to one straight line."
    elif _is_inseparable(e, bias=True):
        fact = _inseparable_text(e)
    else:
        return None
    if s.hidden:
        return Finding(fact, "linear", Restart("Restart with tanh", {"activation": "tanh"}))
    hidden = {"layers": e.usual("layers") or (8,)} if s.model == "mlp" else {"model": "mlp"}
    return Finding(fact, "linear", Restart("Add a hidden layer", hidden))


def not_separated(e: Evidence) -> Finding | None:
    """Why a straight line still makes mistakes, whether or not a curve would do better."""
    s, train = e.settings, e.run.now.train
    if not (_is_linear(e) and e.run.epoch and train and train.mistakes):
        return None
    if _is_inseparable(e, bias=True):
        return no_line(e) or Finding(_inseparable_text(e))
    if s.is_perceptron and s.bias == "none" and _is_inseparable(e, bias=False):
        fact = "Without biases, these classes cannot be separated by a line through the origin."
        return Finding(fact, "bias", _WITH_BIASES)
    fact = "Not yet separated: the perceptron still makes mistakes."
    return Finding(fact) if s.is_perceptron else None


def no_biases(e: Evidence) -> Finding | None:
    if e.settings.bias != "none" or e.settings.is_perceptron or e.fall() > 0.05 or not e.is_stalled:
        return None
    fact = (
        "It has levelled off, and without biases every neuron’s line must pass through the origin."
    )
    return Finding(fact, "bias", _WITH_BIASES)


def _is_linear(e: Evidence) -> bool:
    return not e.settings.hidden or e.settings.activation == "identity"


def _inseparable_text(e: Evidence) -> str:
    is_plane = e.problem.train.inputs.shape[1] <= 2
    cut = "straight line" if is_plane else "flat cut through these inputs"
    fact = f"These classes cannot be separated by a {cut}"
    if e.settings.hidden:
        return f"{fact}, and linear layers only add up to one."
    if e.settings.is_perceptron:
        return f"{fact}, so the perceptron will never converge."
    return f"{fact}, so some rows must be wrong."


def _is_inseparable(e: Evidence, bias: bool) -> bool:
    # A proof for some of the rows is a proof for all.
    every = 1 + e.run.rows // _ROWS_CHECKED
    inputs, targets = (part[::every] for part in e.problem.train[1:])
    return inputs.shape[1] <= _MOST_INPUTS_TO_PROVE and e.problem.kept(
        f"proof {bias}", None, lambda: nn.proved_inseparable(inputs, nn.classes_of(targets), bias)
    )


def crushed(e: Evidence) -> Finding | None:
    if not (e.run.epoch >= 5 and e.is_stuck and np.abs(_weights(e)).mean() < 0.1):
        return None
    return _by_penalty(e, "It cannot learn: {} holds its weights near zero.")


def over_penalised(e: Evidence) -> Finding | None:
    share = penalty(_weights(e), e.settings.l1, e.settings.l2) / max(e.losses[-1], 1e-300)
    if share < 0.02 or not e.is_stalled:
        return None
    return _by_penalty(e, "It fits less than it could: {} holds its weights back.")


def _weights(e: Evidence) -> Array:
    return e.network.parameters[~e.network.is_bias]


def _by_penalty(e: Evidence, sentence: str) -> Finding | None:
    s = e.settings
    # With nothing to learn any penalty wins, so only one that the user has raised is blamed.
    lower = {
        key: e.usual(key) for key in ("l1", "l2") if getattr(s, key) > max(e.usual(key), FAINT)
    }
    if not (lower and e.could_do_better):
        return None
    is_l1 = "l2" not in lower or ("l1" in lower and s.l1 > s.l2 * np.abs(_weights(e)).mean())
    which = f"an L1 penalty of {brief(s.l1)}" if is_l1 else f"an L2 penalty of {brief(s.l2)}"
    label = "Restart with less penalty" if any(lower.values()) else "Restart without it"
    return Finding(sentence.format(which), "penalty", Restart(label, lower))


def too_much_dropout(e: Evidence) -> Finding | None:
    s = e.settings
    kept = (1 - s.dropout) * min(s.hidden, default=0)
    if s.dropout < 0.2 or kept > 16 or not e.is_stalled:
        return None
    fact = (
        f"It fits less than it could: a dropout of {s.dropout:g} leaves too few at work, of a "
        f"layer’s {min(s.hidden)} neurons."
    )
    return Finding(fact, "dropout", WITHOUT_DROPOUT)


def bad_gain(e: Evidence) -> Finding | None:
    s = e.settings
    if 1 / 3 < s.gain < 3 or not (s.hidden and e.is_stalled):
        return None
    remedy, layers = WITHOUT_GAIN, e.first_layers
    saturated = max(layer.saturated or 0 for layer in layers)
    too_large = f"A gain of {s.gain:g} makes the starting weights too large"
    if s.gain > 1 and saturated >= 0.5:
        sign = f"{saturated:.0%} of a layer began saturated"
        return Finding(f"{too_large}: {sign}.", "gain", remedy)
    if s.gain > 1 and e.losses[0] > 4 * e.constant_loss:
        return Finding(f"{too_large}: the loss began at {brief(e.losses[0], 2)}.", "gain", remedy)
    spread = float(layers[-2].outputs.std(axis=0).mean())
    if s.gain < 1 and spread < 0.03:
        fact = (
            f"A gain of {s.gain:g} makes the starting weights too small: the signal began with a "
            f"spread of {brief(spread, 1)} in layer {len(s.hidden)}."
        )
        return Finding(fact, "gain", remedy)
    return None


def vanishing(e: Evidence) -> Finding | None:
    s = e.settings
    if len(s.hidden) < 2 or s.activation != "sigmoid" or e.is_slow or not e.could_do_better:
        return None
    # Adam gets some way on faint gradients, which are then less faint than those that held it up.
    if max(_fading(e.layers), _fading(e.first_layers)) < (10 * _FADED if e.is_short else _FADED):
        return None
    fact = (
        f"Vanishing gradients: each of {len(s.hidden)} sigmoid layers shrinks the gradient, so the "
        "first ones have had little to learn from."
    )
    cure = Restart("Restart with ReLU", {"activation": "relu", "init": "auto"})
    return Finding(fact, "vanishing", cure)


def _fading(layers: list[LayerSignals]) -> float:
    return layers[-1].delta / layers[0].delta if layers[0].delta else np.inf


def dead(e: Evidence) -> Finding | None:
    s = e.settings
    # A penalty switches off those that are not needed.
    if s.activation != "relu" or not s.hidden or s.l1 or s.l2 or not e.is_stalled:
        return None
    for number, (layer, units) in enumerate(zip(e.layers, s.hidden, strict=False), start=1):
        if layer.idle > 0.5:
            fact = (
                f"Dead ReLUs: {layer.idle * units:.0f} of {units} in hidden layer {number} are off "
                "for every row tried, and so cannot learn."
            )
            cure = Restart("Restart with leaky ReLU", {"activation": "leaky_relu"})
            return Finding(fact, "dead", cure)
    return None


def too_narrow(e: Evidence) -> Finding | None:
    s, usual = e.settings, e.usual("layers")
    narrowest = min(s.hidden, default=MOST_UNITS)
    if narrowest > max(usual) / 2 or narrowest >= min(usual) or not e.is_stalled:
        return None
    wider = max(2 * narrowest, *usual)
    neurons = "one neuron" if narrowest == 1 else f"{narrowest} neurons"
    fact = f"It fits less than it could, and everything must pass through a layer of {neurons}."
    layers = tuple(max(units, wider) for units in s.hidden)
    return Finding(fact, "narrow", Restart(f"Restart with {wider} neurons", {"layers": layers}))
