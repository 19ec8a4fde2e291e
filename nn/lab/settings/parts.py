"""What the user's own code has given the page to train with."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import nn
from nn.lab.settings.catalog import Source
from nn.training import Differentiate

CODED = "own"  # the value of a setting that chooses one of these
SWITCHES = ("own_features", "own_gradients")  # the settings that do so by being on


class Program(NamedTuple):
    source: str
    exercise: str = ""  # that it is a solution of, if it is

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self).encode(errors="replace")).hexdigest()[:12]


class Trainer(NamedTuple):
    """Takes the place of backpropagation."""

    make: Callable[[float], Differentiate]  # from a rate
    name: str  # of its function, and of its maker in nn.own

    @property
    def is_rule(self) -> bool:
        return self.name == "perceptron_rule"


@dataclass(frozen=True, eq=False)
class Parts:
    digest: str = ""  # of the code
    activation: nn.Activation | None = None
    loss: nn.Loss | None = None
    step: Callable[..., Any] | None = None
    rate: float = 0.03  # that suits the step
    features: Callable[..., Any] | None = None
    source: Source | None = None
    trainer: Trainer | None = None
    names: frozenset[str] = frozenset()  # of the functions that they were made from

    def named(self, *names: str) -> list[str]:
        return [name for name in names if name in self.names]

    def __bool__(self) -> bool:
        functions = self.activation, self.loss, self.step, self.features, self.source, self.trainer
        return any(each is not None for each in functions)


NO_PARTS = Parts()


def coded_keys(choices: Mapping[str, Any]) -> list[str]:
    """Of the choices that need the user's code."""
    keys = ("dataset", "activation", "loss", "optimizer")
    return [*(k for k in keys if choices.get(k) == CODED), *(k for k in SWITCHES if choices.get(k))]
