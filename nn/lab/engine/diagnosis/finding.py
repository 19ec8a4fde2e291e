"""What the sentence says, and the one thing that the button beside it does."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from nn.data.text import brief


@dataclass(frozen=True)
class Restart:
    """From the starting weights, with these settings in place of the present ones."""

    label: str
    settings: Mapping[str, Any]


@dataclass(frozen=True)
class GoBack:
    """To this many rows seen, and on from there without any change to these keys."""

    label: str
    seen: int
    keys: tuple[str, ...]


@dataclass(frozen=True)
class GoOn:
    """With this many epochs to a press of Train."""

    label: str
    epochs: int


@dataclass(frozen=True)
class Ignore:
    """A column of the user's table."""

    label: str
    column: str


Remedy = Restart | GoBack | GoOn | Ignore
WITHOUT_DROPOUT = Restart("Restart without dropout", {"dropout": 0.0})
WITHOUT_GAIN = Restart("Restart with a gain of 1", {"gain": 1.0})


def at_rate(rate: float) -> Restart:
    return Restart(f"Restart at rate {brief(rate)}", {"rate": rate})


class Finding(NamedTuple):
    fact: str
    cause: str = ""  # a word for it, if the fact names one
    remedy: Remedy | None = None
