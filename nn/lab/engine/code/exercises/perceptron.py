"""The perceptron rule."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from nn import own
from nn.arrays import Array
from nn.lab.engine.code.exercises.checking import Exercise, Results
from nn.lab.settings.parts import Parts, Trainer
from nn.own.calls import Function
from nn.own.trainers import rule_applied


def _solution(slip: str) -> Sequence[Function]:
    def rule(w: Array, b: float, x: Array, t: int, rate: float) -> tuple[Array, float]:
        total = float(w @ x) + (0 if slip == "sum without bias" else b)
        output = total if slip == "no step" else float(total > 0)
        step = (1 if slip == "no rate" else rate) * (t - output)
        step = -step if slip == "sign" else step
        return w + step * x, b if slip == "bias left" else b + step

    return [rule]


def _trial(
    output: int, target: int, functions: Sequence[Function], random: np.random.Generator
) -> Results:
    w, x, rate = random.normal(size=3).round(1), random.normal(size=3).round(1), 0.1
    w[0], x[0] = (2.5, 4) if output else (-2.5, 4)
    w = w if (w @ x > 0) != output else -w  # so that the bias decides
    b = round(float(-w @ x + (0.5 if output else -0.5)), 2)
    weights, bias = rule_applied(functions[0], w, b, x, target, rate)
    given = f"With w = {w.tolist()}, b = {b}, x = {x.tolist()}, t = {target} and rate = {rate}"
    assert bias is not None
    return {f"{given}, the new w": weights, f"{given}, the new b": bias}


RULE = Exercise(
    ("perceptron_rule",),
    tuple(partial(_trial, *case) for case in ((0, 1), (1, 0), (0, 0), (1, 1))),
    _solution,
    {
        "sign": "The sign is wrong: the error is the target less the output.",
        "bias left": "The bias is forgotten: it learns too, as a weight whose input is 1.",
        "sum without bias": "The bias is forgotten in the sum that decides the output.",
        "no rate": "The rate is missing from the step.",
        "no step": "The output is the sum itself. It must be 1 if the sum is above 0, or else 0.",
    },
    lambda rule: Parts(trainer=Trainer(partial(own.perceptron_rule, rule), "perceptron_rule")),
)
