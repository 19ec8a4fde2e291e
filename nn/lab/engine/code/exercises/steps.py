"""Momentum and Adam."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from nn import own
from nn.arrays import Array
from nn.lab.engine.code.exercises.checking import Exercise, Results
from nn.lab.settings.optimizer_catalog import OPTIMIZERS
from nn.lab.settings.parts import Parts
from nn.optimizers import BETA1, BETA2, EPSILON
from nn.own.calls import Function

_SIGN = "The sign is wrong: the change goes against the gradient."
_RATE = "The rate is missing from the change."


def _trial(functions: Sequence[Function], random: np.random.Generator) -> Results:
    optimizer, results = own.optimizer(functions[0], rate=0.05), {}
    state = optimizer.init(np.zeros(4))
    for number in range(1, 5):
        gradient = (random.uniform(0.5, 2, 4) * random.choice((-1, 1), 4)).round(1)
        change, state = optimizer.update(gradient, state)
        given = f"At update {number}, with gradient = {gradient.tolist()} and rate = 0.05"
        results[f"{given}, the change"] = change
    return results


def _scaled(slip: str, direction: Array, rate: float) -> Array:
    return direction * {"sign": rate, "no rate": -1}.get(slip, -rate)


def _momentum(slip: str, gradient: Array, memory: dict[str, Any], rate: float) -> Array:
    old = 0 * gradient if slip == "forgets" else memory.get("v", 0 * gradient)
    velocity = 0.9 * old + (0.1 * gradient if slip == "average" else gradient)
    memory["v"] = gradient if slip == "lagged" else velocity
    return _scaled(slip, old if slip == "late" else velocity, rate)


MOMENTUM = Exercise(
    ("step",),
    (_trial,),
    lambda slip: [partial(_momentum, slip)],
    {
        "sign": _SIGN,
        "no rate": _RATE,
        "forgets": "The velocity is forgotten between updates: put it back in memory.",
        "average": "That is a running mean. Here the whole gradient is added, and not a tenth.",
        "lagged": "It remembers the last gradient. It must remember the velocity.",
        "late": "It steps by the old velocity. Add this gradient first.",
    },
    lambda step: Parts(step=step, rate=OPTIMIZERS["momentum"].rate),
)


def _adam(slip: str, gradient: Array, memory: dict[str, Any], rate: float) -> Array:
    first, second = (BETA2, BETA1) if slip == "swapped" else (BETA1, BETA2)
    kept = {} if slip in ("forgets", "forgets means") else memory
    count = 1 if slip in ("forgets", "no count") else memory.get("n", 0) + 1
    mean = first * kept.get("m", 0) + (1 - first) * gradient
    square = second * kept.get("v", 0) + (1 - second) * gradient**2
    memory.update(n=count, m=mean, v=square)
    if slip != "uncorrected":
        mean, square = mean / (1 - first**count), square / (1 - second**count)
    if slip == "keeps corrected":
        memory.update(m=mean, v=square)
    return _scaled(
        slip, mean / ((square if slip == "no root" else np.sqrt(square)) + EPSILON), rate
    )


ADAM = Exercise(
    ("step",),
    (_trial,),
    lambda slip: [partial(_adam, slip)],
    {
        "sign": _SIGN,
        "no rate": _RATE,
        "uncorrected": "The bias correction is forgotten: divide m and v as the comment says.",
        "no root": "The square root of v is missing.",
        "forgets": "m, v and n are forgotten between updates: put them back in memory.",
        "forgets means": "m and v are forgotten between updates: put them back in memory.",
        "no count": "n stays at 1. Keep it in memory, and add 1 at each update.",
        "keeps corrected": "The corrected means are kept. Keep m and v as they were before that.",
        "swapped": "The two decays are swapped: 0.9 is for m, and 0.999 for v.",
    },
    lambda step: Parts(step=step, rate=OPTIMIZERS["adam"].rate),
)
