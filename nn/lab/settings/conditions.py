"""When a setting applies, and which of its values are allowed, given the settings before it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from nn.lab.settings.parts import CODED

if TYPE_CHECKING:
    from nn.lab.settings.declarations import Settings


def generated(s: "Settings") -> bool:
    return s.source.generated


def is_mlp(s: "Settings") -> bool:
    return s.model == "mlp"


def by_gradient(s: "Settings") -> bool:
    return not s.is_perceptron


def sliced(s: "Settings") -> bool:
    return s.source.features > 2 and not s.source.pictures


def is_split(s: "Settings") -> bool:
    return s.dataset != "mnist"  # it has a test set of its own


def is_feature(s: "Settings", column: int) -> bool:
    return column < s.source.features


def has_terms(s: "Settings") -> bool:
    is_plane = s.source.features <= 2 and (s.source.generated or s.dataset in ("drawn", CODED))
    return is_plane and not s.own_features


def gives_chances(s: "Settings") -> bool:
    return not s.source.regression and s.output in ("auto", "sigmoid")


def if_coded(part: str) -> Callable[["Settings", str], bool]:
    """The user's own can be chosen once their code has defined it."""
    return lambda s, value: value != CODED or getattr(s.parts, part) is not None


def suits_trainer(s: "Settings") -> bool:
    """Whether the network is of the kind that the exercise is about."""
    if s.parts.trainer is None or s.source.regression or s.bias != "all":
        return False
    if s.parts.trainer.is_rule:
        return s.is_perceptron and s.source.classes == 2 and s.dataset != "drawn"
    return is_mlp(s) and (s.activation, s.output, s.loss) == ("tanh", "sigmoid", "entropy")
