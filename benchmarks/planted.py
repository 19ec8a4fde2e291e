"""Runs with one planted cause of failure each, and healthy ones, to put the sentence to the test.

A plant counts only if it did harm: the same run without it must learn, and this one must not.
"""

import random
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from nn.lab.context import Lab
from nn.lab.engine import verdict
from nn.lab.features import advice
from nn.lab.session import Session
from nn.lab.settings import links
from nn.lab.settings.declarations import Settings
from nn.lab.settings.suggestions import resolve

Choices = dict[str, Any]

_CURVED = ("xor", "circles", "moons", "quadrants", "spiral", "spiral3", "curve", "bumps")
_UNLIKE_COLUMNS = ("penguins", "wine", "cancer")
_EVERY = (*_CURVED, *_UNLIKE_COLUMNS, "blobs", "plane", "iris")
_HARMLESS = ("l2~0.00001", "l1~0.00001", "dropout~0.01", "batch~16", "b1.1~0.1")
_HARM = 0.25  # of the way from the constant answer's score to a perfect one


class Plant(NamedTuple):
    cause: str
    datasets: tuple[str, ...]
    make: Callable[[random.Random, Settings], Choices]


class Outcome(NamedTuple):
    plant: str
    link: str
    planted: str  # empty, for a healthy run
    named: str
    sentence: str
    is_improved: bool | None  # by the button, if there was one


def _times(chance: random.Random, value: float, low: float, high: float) -> float:
    return min(max(float(f"{value * low * (high / low) ** chance.random():.1g}"), 1e-6), 100)


def _midway(chance: random.Random, s: Settings) -> int:
    return round((s.epochs or 0) * chance.uniform(0.4, 0.8))


def _raised(chance: random.Random, s: Settings) -> Choices:
    return {"changes": f"{_midway(chance, s)}~rate~{_times(chance, s.rate, 50, 2000)}"}


def _penalised(chance: random.Random, _: Settings) -> Choices:
    return {chance.choice(["l1", "l2"]): _times(chance, 1, 0.02, 2)}


def _edit(chance: random.Random, s: Settings) -> Choices:
    when, value = chance.choice([s.epochs, (s.epochs or 0) - 2]), chance.choice([-50, 20, 100])
    key = chance.choice([f"b{len(s.layers) + 1}.1", f"w{len(s.layers) + 1}.1.1", "w1.1.1"])
    return {"changes": f"{when}~{key}~{value}"}


def _wrecked(chance: random.Random, s: Settings) -> Choices:
    wild, when = chance.choice([10, 30, 100]), _midway(chance, s)
    lowered = f"{when + 3}~rate~{chance.choice([s.rate, wild / 10])}"
    return chance.choice(
        [{"rate": wild, "changes": lowered}, {"changes": f"{when}~rate~{wild},{lowered}"}]
    )


def _linear(chance: random.Random, s: Settings) -> Choices:
    single = {"model": "perceptron", "optimizer": "sgd", "rule": "adaline"}
    if not s.source.regression:
        single["rule"] = chance.choice(["perceptron", "adaline", "logistic"])
    return chance.choice([single, single, {"layers": ()}, {"activation": "identity"}])


PLANTS = {
    "rate too large": Plant("rate", _EVERY, lambda c, s: {"rate": _times(c, s.rate, 20, 2000)}),
    "rate raised midway": Plant("rate", _EVERY, _raised),
    "rate too small": Plant("slow", _EVERY, lambda c, s: {"rate": _times(c, s.rate, 0.001, 0.1)}),
    "wrecked weights": Plant("wrecked", _EVERY, _wrecked),
    "an edit": Plant("edit", _EVERY, _edit),
    "deep sigmoid": Plant(
        "vanishing",
        _EVERY,
        lambda c, _: {"activation": "sigmoid", "layers": (c.choice([6, 8, 12]),) * c.randint(4, 6)},
    ),
    "no hidden layer": Plant("linear", _CURVED, _linear),
    "too few neurons": Plant("narrow", _CURVED, lambda c, _: {"layers": (c.randint(1, 2),)}),
    "equal weights": Plant("twins", _EVERY, lambda c, _: {"init": c.choice(["zero", "constant"])}),
    "gain": Plant("gain", _EVERY, lambda c, _: {"gain": c.choice([0.001, 0.01, 30, 100])}),
    "penalty": Plant("penalty", _EVERY, _penalised),
    "dropout": Plant("dropout", _EVERY, lambda c, _: {"dropout": c.choice([0.5, 0.7, 0.8, 0.9])}),
    "no biases": Plant("bias", _CURVED, lambda _c, _s: {"bias": "none"}),
    "no scaling": Plant("scaling", _UNLIKE_COLUMNS, lambda _c, _s: {"scaling": "none"}),
    "too few epochs": Plant("epochs", _EVERY, lambda c, _: {"epochs": c.randint(2, 6)}),
}  # fmt: skip


def outcomes(seed: int, each: int, healthy: int) -> Iterator[Outcome]:
    chance = random.Random(seed)
    for name, plant in PLANTS.items():
        found = 0
        while found < each:
            sound = _sound_choices(chance, plant.datasets)
            harmed = sound | plant.make(chance, resolve(sound).settings)
            if any(f"~{key}~" in harmed.get("aside", "") for key in harmed.keys() - sound.keys()):
                continue  # the harmless change would undo the plant
            session = _trained(harmed)
            closed = _closed(session.lab)
            if session.lab.run.failure and plant.cause == "wrecked":
                continue  # it was stopped before the rate could be lowered
            if closed < 1 - _HARM and _closed(_trained(sound).lab) >= max(0.8, closed + _HARM):
                found += 1
                yield _outcome(name, plant.cause, harmed, session)
    while healthy:
        sound = _sound_choices(chance, _EVERY)
        if _closed(_trained(sound).lab) >= 0.8:
            # Noise lowers the score, and is no fault of the run's.
            noisy = sound | {"noise": chance.choice([0.1, 0.2, 0.3, 0.5])} if healthy % 2 else sound
            healthy -= 1
            yield _outcome("healthy", "", noisy, _trained(noisy))


def _sound_choices(chance: random.Random, datasets: tuple[str, ...]) -> Choices:
    choices: Choices = {
        "dataset": chance.choice(datasets),
        "activation": chance.choice(["tanh", "tanh", "relu", "leaky_relu", "gelu"]),
        "optimizer": chance.choice(["adam", "adam", "sgd", "momentum", "rmsprop"]),
        "seed": chance.randrange(1000),
        "sample": chance.randrange(1000),
    }
    usual = resolve(choices).settings
    if chance.random() < 0.4:
        choices["layers"] = (chance.choice([8, 12, 24]),) * chance.randint(1, 3)
    if chance.random() < 0.3:
        choices["batch"] = chance.choice([10, 20, 32])
    if chance.random() < 0.4:
        choices["rate"] = _times(chance, usual.rate, 0.3, 4)
    if chance.random() < 0.4:  # which the sentence must not blame
        choices["aside"] = f"{chance.randint(1, 9)}~{chance.choice(_HARMLESS)}"
    return choices


def _link(choices: Choices) -> str:
    if choices.get("model") == "perceptron":  # its own rate suits it, and it has no layers
        choices = {k: v for k, v in choices.items() if k not in ("rate", "layers", "batch")}
    changes = ",".join(choices[key] for key in ("aside", "changes") if key in choices)
    return f"{links.write(resolve(choices).choices)}&changes={changes}&speed=max"


def _trained(choices: Choices) -> Session:
    return _after(_after(Session(), "address", "", _link(choices)), "train", "play")


def _after(session: Session, *event: str) -> Session:
    reply = session.tick([event])
    while reply.wait is not None:
        reply = session.tick()
    return session


def _closed(lab: Lab) -> float:
    return verdict.standing(lab.run).closed


def _outcome(plant: str, cause: str, choices: Choices, session: Session) -> Outcome:
    before = session.lab
    found, closed, test = advice.finding(before), _closed(before), before.run.now.test
    is_improved = None
    if found.remedy:
        after = _after(session, "advice", found.cause).lab
        assert test is not None and after.run.now.test is not None  # noqa: PT018
        is_lower = after.run.loss is before.run.loss and after.run.now.test.loss < 0.98 * test.loss
        is_improved = _closed(after) > closed + 0.02 or (
            is_lower and _closed(after) >= closed - 0.02
        )
    return Outcome(plant, _link(choices), cause, found.cause, found.fact, is_improved)
