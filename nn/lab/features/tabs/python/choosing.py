"""Choosing the parts that some code has defined, and the settings that they need."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

import nn
from nn.lab.context import Lab
from nn.lab.engine.run import Run
from nn.lab.settings.catalog import OWN
from nn.lab.settings.declarations import Settings
from nn.lab.settings.parts import CODED, Parts, Program, coded_keys
from nn.lab.settings.suggestions import choose
from nn.lab.state import State, Waiting
from nn.lab.transitions import current_choices, restarted
from nn.own import CodeError


def with_parts(lab: Lab, state: State, program: Program, parts: Parts) -> State:
    """Raises a CodeError if they cannot make one update."""
    wanted, choices = _wanted(lab.settings, parts, program), dict(current_choices(lab))
    if state.waiting:  # this code takes the place of what the run was waiting for
        choices = dict(state.waiting.choices)
    before = dict(choices)
    for key, value in wanted.items():
        if choices.get(key, getattr(lab.settings, key)) != value:
            choices = choose(choices, key, value)
    if state.program == program and choices == before and not program.exercise:
        return state
    if state.model and not len(lab.problem.dataset) and not parts.source:
        raise CodeError("This model came without its rows.", hint="Pick a dataset to train on.")
    chosen = restarted(lab, replace(state, program=program), choices)
    if set(coded_keys(wanted)) - set(coded_keys(chosen.choices)):
        raise CodeError("Features cannot be made from pictures.", hint="Pick another dataset.")
    _try_out(lab, chosen)
    return chosen


def resumed(lab: Lab, state: State, waiting: Waiting) -> State:
    """At the place where the run was left. That of a link is for the link to say."""
    chosen = restarted(lab, replace(state, program=waiting.program), waiting.choices)
    _try_out(lab, chosen)
    return replace(chosen, changes=waiting.changes, seen=waiting.seen, furthest=waiting.seen)


def _wanted(now: Settings, parts: Parts, program: Program) -> dict[str, Any]:
    """In the order of the form, since a choice drops those that it outdates."""
    wanted: dict[str, Any] = {"dataset": CODED} if parts.source else {}
    if parts.features:
        wanted["own_features"] = True
    if parts.trainer and parts.trainer.is_rule:
        # A right rule must be seen to work, so other data stays only if it was picked for one.
        is_picked = now.dataset == OWN or (now.is_perceptron and now.dataset != "drawn")
        wanted |= {} if is_picked and now.source.classes == 2 else {"dataset": "blobs"}
        wanted |= {"model": "perceptron", "rule": "perceptron", "bias": "all"}
        return wanted | {"own_gradients": True}
    if program.exercise and not parts.step and now.source.regression:
        wanted["dataset"] = "iris"
    if parts.activation or parts.loss or parts.trainer or (parts.step and now.is_perceptron):
        wanted["model"] = "mlp"
    if parts.activation:
        wanted |= {"activation": CODED} if now.layers else {"layers": (8,), "activation": CODED}
    if parts.loss:
        wanted |= {"output": "auto", "loss": CODED} if program.exercise else {"loss": CODED}
    if parts.trainer:
        wanted |= {"activation": "tanh", "output": "sigmoid", "loss": "entropy", "bias": "all"}
        wanted["own_gradients"] = True
    return wanted | ({"optimizer": CODED} if parts.step else {})


def _try_out(lab: Lab, state: State) -> None:
    settings = lab.sources.resolve(state, state.choices).settings
    run = Run(settings, lab.sources.problem(state, settings))
    if not run.problem.dataset.obstacle:
        with suppress(nn.DivergedError), np.errstate(all="ignore"):  # the run will say that
            next(run.updates())


def in_use_text(parts: Parts, program: Program, before: Parts) -> str:
    text = "The network now trains with your code."
    if not program.exercise:
        text = f"The network now uses your {_listed(_kinds(parts))}. Press Train."
    if dropped := [kind for kind in _kinds(before) if kind not in _kinds(parts)]:
        return f"{text} It no longer uses your {_listed(dropped)}: a run takes one page’s parts."
    return text


def _kinds(parts: Parts) -> list[str]:
    named = {
        "dataset": parts.source,
        "features": parts.features,
        "activation": parts.activation,
        "loss": parts.loss,
        "optimizer": parts.step,
    }
    return [name for name, part in named.items() if part is not None]


def _listed(names: list[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last
