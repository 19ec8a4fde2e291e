"""From what a user chose to a full set of settings: whatever is not chosen suits what is."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from nn.lab.settings.catalog import OWN, SOURCES, Source
from nn.lab.settings.declarations import SETTINGS, Settings
from nn.lab.settings.optimizer_catalog import OPTIMIZERS
from nn.lab.settings.parts import CODED, NO_PARTS, Parts

Choices = Mapping[str, Any]

_SINGLE_LAYER: dict[str, Choices] = {
    "perceptron": {"rate": 0.05, "batch": 1, "epochs": None},
    "adaline": {"rate": 0.01, "epochs": 50},
    "logistic": {"rate": 0.1, "epochs": 100},
}


class Resolved(NamedTuple):
    settings: Settings
    choices: dict[str, Any]  # those that hold, and differ from what is suggested
    unsuited: list[str]  # the keys of those that do not hold


def resolve(choices: Choices, own: Source | None = None, parts: Parts = NO_PARTS) -> Resolved:
    """`own` is what the user has opened, and `parts` what their code has defined."""
    name = choices.get("dataset", Settings.dataset)
    source = {OWN: own, CODED: parts.source or Settings.source}.get(name) or SOURCES[name]
    settings = Settings(source, parts, seed=choices.get("seed", Settings.seed))
    kept, unsuited = {}, []
    for key, setting in SETTINGS.items():
        value = suggestion(settings, key)
        if key in choices and choices[key] != value:
            if setting.applies(settings) and setting.allows(settings, choices[key]):
                value = kept[key] = choices[key]
            else:
                unsuited.append(key)
        if value != getattr(settings, key):
            settings = replace(settings, **{key: value})
    return Resolved(settings, kept, unsuited)


def suggestion(so_far: Settings, key: str) -> Any:  # noqa: ANN401
    """The value that suits the seed and the settings declared before `key`."""
    source = so_far.source
    suggested = dict(source.suggested)
    if so_far.dataset == OWN:  # on a small table, which rows are held out is most of the luck
        suggested["sample"] = so_far.seed
    if source.axes and key in ("x", "y"):
        suggested["x"], suggested["y"] = source.axes(so_far.split, so_far.sample)
    if source.features == 1:
        suggested["features"] = ("x1",)
    if source.regression:
        suggested["rule"] = "adaline"
    if source.regression or so_far.output in ("tanh", "identity"):
        suggested["loss"] = "squared"
    if so_far.model == "mlp":
        suggested |= source.for_mlp
    else:
        suggested |= {"init": "zero", "optimizer": "sgd", **_SINGLE_LAYER[so_far.rule]}
        if source.features > 200 and so_far.rule != "perceptron":
            suggested |= {"epochs": 10, "batch": 32}
    if so_far.optimizer == CODED:
        suggested["rate"] = so_far.parts.rate
    elif so_far.optimizer != suggested.get("optimizer", Settings.optimizer):
        suggested["rate"] = OPTIMIZERS[so_far.optimizer].rate
    if suggested.get("y", Settings.y) == so_far.x:
        suggested["y"] = suggested.get("x", Settings.x)
    return suggested.get(key, getattr(Settings, key))


# A choice made for one dataset, model or optimizer would be a trap under another.
_OUTDATES = {
    "dataset": ("noise", "size", "split", "sample", "features", "scaling", "x", "y", "threshold"),
    "model": ("init", "optimizer", "rate", "batch", "epochs"),
    "rule": ("optimizer", "rate", "batch", "epochs"),
    "optimizer": ("rate",),
    "balance": ("threshold",),
    "worksheet": ("updates",),
}


def choose(choices: Choices, key: str, value: object) -> dict[str, Any]:
    """`choices` after one more, made in the form."""
    outdated = _OUTDATES.get(key, ())
    return {k: v for k, v in choices.items() if k not in outdated} | {key: value}
