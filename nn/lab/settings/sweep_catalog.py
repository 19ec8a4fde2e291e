"""What Compare can vary, each declared once. The present settings are always among the variants."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from nn.lab.settings.declarations import SETTINGS, Settings
from nn.lab.settings.setting_types import MOST_LAYERS, MOST_UNITS, Choice, label_of
from nn.lab.settings.suggestions import suggestion

Variants = dict[str, Settings]  # by their labels


class Declared(NamedTuple):
    label: str
    variants: Callable[[Settings], Variants]
    applies: Callable[[Settings], bool] = lambda settings: bool(settings.hidden)


def _options(settings: Settings, key: str) -> dict[str, str]:
    """The user's own among them, if their code has one."""
    setting = SETTINGS[key]
    assert isinstance(setting.kind, Choice)
    return {k: label for k, label in setting.kind.options.items() if setting.allows(settings, k)}


def _optimizers(settings: Settings) -> Variants:
    variants = {}
    for name, label in _options(settings, "optimizer").items():
        variant = replace(settings, optimizer=name)
        if name != settings.optimizer:  # one rate cannot suit every optimizer
            variant = replace(variant, rate=suggestion(variant, "rate"))
        variants[f"{label}, rate {variant.rate:g}"] = variant
    return variants


def _rates(settings: Settings) -> Variants:
    others = (float(f"{settings.rate * factor:.1g}") for factor in (0.1, 0.3, 3, 10))
    rates = sorted({settings.rate, *(rate for rate in others if 1e-6 <= rate <= 100)})
    return {f"rate {rate:g}": replace(settings, rate=rate) for rate in rates}


def _widths(settings: Settings) -> Variants:
    widths = {
        tuple(min(max(round(units * factor), 1), MOST_UNITS) for units in settings.layers)
        for factor in (0.25, 0.5, 1, 2, 4)
    }
    return _with_layers(settings, sorted(widths))


def _depths(settings: Settings) -> Variants:
    deepest = settings.layers + settings.layers[-1:] * MOST_LAYERS
    depths = sorted({len(settings.layers), 1, 2, 4, MOST_LAYERS})
    return _with_layers(settings, [deepest[:depth] for depth in depths])


def _with_layers(settings: Settings, every: list[tuple[int, ...]]) -> Variants:
    write = SETTINGS["layers"].kind.write
    return {f"neurons {write(layers)}": replace(settings, layers=layers) for layers in every}


def _activations(settings: Settings) -> Variants:
    return {
        label: replace(settings, activation=name)
        for name, label in _options(settings, "activation").items()
    }


def _starts(settings: Settings) -> Variants:
    usual = [("glorot", 0.1), ("glorot", 1.0), ("he", 1.0), ("he", 5.0), ("zero", 1.0)]
    variants = {}
    for init, gain in (*usual, (settings.init, settings.gain)):
        name = label_of(SETTINGS["init"].kind, init)
        label = name if gain == 1 else f"{name} × {gain:g}"
        variants[label] = replace(settings, init=init, gain=gain)
    return variants


def _dropouts(settings: Settings) -> Variants:
    shares = sorted({settings.dropout, 0.0, 0.1, 0.3, 0.5})
    return {f"dropout {share:g}": replace(settings, dropout=share) for share in shares}


def _penalties(settings: Settings) -> Variants:
    penalties = sorted({settings.l2, 0.0, 0.0001, 0.001, 0.01, 0.1})
    return {f"L2 {l2:g}": replace(settings, l2=l2) for l2 in penalties}


SWEEPS = {
    "optimizer": Declared("Optimizer", _optimizers, SETTINGS["optimizer"].applies),
    "rate": Declared("Learning rate", _rates, SETTINGS["rate"].applies),
    "layers": Declared("Width", _widths),
    "depth": Declared("Depth", _depths),
    "activation": Declared(
        "Activation", _activations, lambda s: bool(s.hidden) and not s.own_gradients
    ),
    "init": Declared("Starting weights", _starts),
    "dropout": Declared("Dropout", _dropouts, SETTINGS["dropout"].applies),
    "l2": Declared("Penalty", _penalties, SETTINGS["l2"].applies),
}
