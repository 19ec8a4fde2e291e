"""Every optimizer that the page offers, declared once, with how its update is written out."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import nn
from nn.lab.settings.setting_types import Choice
from nn.optimizers import BETA1, BETA2, EPSILON

_MOMENTUM = _DECAY = 0.9
_LAG = 0.2  # of the rate, as in the classic recipe: 0.1 for 0.5
_LAGGED_IN_TORCH = f"""\
class LaggedMomentum(torch.optim.SGD):
    def step(self):
        for weights in self.param_groups[0]["params"]:
            gradient, state = weights.grad.clone(), self.state[weights]
            weights.grad += {_LAG} * state.get("before", 0)
            state["before"] = gradient
        super().step()"""


class Arithmetic(Protocol):
    """Writes numbers to the decimals that the user has chosen."""

    def number(self, value: float) -> str: ...
    def factor(self, value: float) -> str: ...
    def product(self, *values: float) -> str: ...


class OneUpdate(NamedTuple):
    """Of one parameter."""

    place: int  # in the optimizer's vectors
    gradient: float
    rate: float
    before: Any  # the optimizer's state; None at the first update
    after: Any

    def part(self, vector: Any) -> float:  # noqa: ANN401
        return 0.0 if vector is None else float(vector[self.place])


class Working(NamedTuple):
    step: str  # what is taken from the weight
    asides: tuple[tuple[str, str, float], ...] = ()  # a symbol, its working and its value


@dataclass(frozen=True)
class Declared:
    label: str
    make: Callable[[float], nn.Optimizer]  # from a rate
    rate: float  # that suits it
    idea: str
    formula: str
    working: Callable[[Arithmetic, OneUpdate], Working]
    code: Callable[[float], str]  # that makes it, for a rate
    torch: Callable[[float], str]
    torch_class: str = ""  # its definition, if PyTorch lacks it
    is_oddity: bool = False  # kept for the classic experiments


def _sgd(write: Arithmetic, update: OneUpdate) -> Working:
    return Working(write.product(update.rate, update.gradient))


def _momentum(write: Arithmetic, update: OneUpdate) -> Working:
    old, new = update.part(update.before), update.part(update.after)
    velocity = f"{write.product(_MOMENTUM, old)} + {write.factor(update.gradient)}"
    return Working(write.product(update.rate, new), (("v", velocity, new),))


def _lagged(write: Arithmetic, update: OneUpdate) -> Working:
    carried = write.product(_LAG * update.rate, update.part(update.before))
    return Working(f"{write.product(update.rate, update.gradient)} − {carried}")


def _rmsprop(write: Arithmetic, update: OneUpdate) -> Working:
    old, new, g = update.part(update.before), update.part(update.after), update.gradient
    v = f"{write.product(_DECAY, old)} + {1 - _DECAY:.3g} × {write.factor(g)}²"
    root = f"√({write.number(new)}) + {write.number(EPSILON)}"
    return Working(f"{write.product(update.rate, g)} / ({root})", (("v", v, new),))


def _adam(write: Arithmetic, update: OneUpdate) -> Working:
    _, old_means, old_squares = update.before or (0, None, None)
    count, means, squares = update.after
    mean, square, g = update.part(means), update.part(squares), write.factor(update.gradient)
    m = f"{write.product(BETA1, update.part(old_means))} + {1 - BETA1:.3g} × {g}"
    v = f"{write.product(BETA2, update.part(old_squares))} + {1 - BETA2:.3g} × {g}²"
    top = f"{write.number(mean)} / {write.number(1 - BETA1**count)}"
    root = f"√({write.number(square)} / {write.number(1 - BETA2**count)})"
    step = f"{write.number(update.rate)} × ({top}) / ({root} + {write.number(EPSILON)})"
    return Working(step, (("m", m, mean), ("v", v, square)))


OPTIMIZERS = {
    "sgd": Declared(
        "SGD",
        nn.sgd,
        rate=0.1,
        idea="Each weight steps against its gradient g, at the rate η.",
        formula="w ← w − η × g",
        working=_sgd,
        code="nn.sgd({!r})".format,
        torch="torch.optim.SGD(net.parameters(), lr={!r})".format,
    ),
    "momentum": Declared(
        "Momentum",
        lambda rate: nn.momentum(rate, _MOMENTUM),
        rate=0.02,
        idea="A velocity v gathers past gradients, and each weight steps against it at the rate η.",
        formula=f"v ← {_MOMENTUM} × v + g,  and then  w ← w − η × v",
        working=_momentum,
        code="nn.momentum({!r})".format,
        torch=lambda rate: f"torch.optim.SGD(net.parameters(), lr={rate!r}, momentum={_MOMENTUM})",
    ),
    "lagged": Declared(
        "Lagged momentum",
        lambda rate: nn.lagged_momentum(rate, _LAG * rate),
        rate=0.1,
        idea="Each weight steps against its gradient g, and a little against the one before.",
        formula=f"w ← w − η × g − {_LAG} η × g_before",
        working=_lagged,
        code=lambda rate: f"nn.lagged_momentum({rate!r}, {_LAG} * {rate!r})",
        torch="LaggedMomentum(net.parameters(), lr={!r})".format,
        torch_class=_LAGGED_IN_TORCH,
        is_oddity=True,
    ),
    "rmsprop": Declared(
        "RMSprop",
        lambda rate: nn.rmsprop(rate, _DECAY),
        rate=0.005,
        idea="v is a running mean of g². Dividing by its root gives every weight a like step.",
        formula=f"v ← {_DECAY} v + {1 - _DECAY:.3g} g²,  and then  w ← w − η × g / (√v + ε)",
        working=_rmsprop,
        code="nn.rmsprop({!r})".format,
        torch=lambda rate: f"torch.optim.RMSprop(net.parameters(), lr={rate!r}, alpha={_DECAY})",
    ),
    "adam": Declared(
        "Adam",
        nn.adam,
        rate=0.01,
        idea="m and v are running means of g and g², corrected for starting at zero. "
        "n counts updates.",
        formula=f"m ← {BETA1} m + {1 - BETA1:.3g} g,  v ← {BETA2} v + {1 - BETA2:.3g} g²,  "
        f"and then  w ← w − η × (m / (1 − {BETA1}ⁿ)) / (√(v / (1 − {BETA2}ⁿ)) + ε)",
        working=_adam,
        code="nn.adam({!r})".format,
        torch="torch.optim.Adam(net.parameters(), lr={!r})".format,
    ),
}
OPTIMIZER_CHOICE = Choice(
    {name: each.label for name, each in OPTIMIZERS.items()},
    oddities=tuple(name for name, each in OPTIMIZERS.items() if each.is_oddity),
)
