"""What a user can change in the middle of a run: a live setting, or one weight."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from nn.lab.settings.declarations import SETTINGS, Effect, Settings
from nn.lab.settings.setting_types import Number, SettingType
from nn.network import Network
from nn.parameters import unpack

WEIGHT = Number(-1e6, 1e6)


class Change(NamedTuple):
    seen: int  # when: the number of rows trained on before it
    key: str  # a live setting, or a `Parameter`'s key
    value: Any


class Parameter(NamedTuple):
    """A weight or, with no source, a bias. Layers count from 1, and units from 0."""

    layer: int
    unit: int
    source: int | None = None

    @property
    def key(self) -> str:
        """As in links, where all count from 1: w2.1.3 leads to unit 1 of layer 2 from unit 3."""
        if self.source is None:
            return f"b{self.layer}.{self.unit + 1}"
        return f"w{self.layer}.{self.unit + 1}.{self.source + 1}"

    @classmethod
    def named(cls, key: str, network: Network) -> "Parameter":
        if re.fullmatch(r"b[1-9]\.[1-9]\d{0,5}|w[1-9](\.[1-9]\d{0,5}){2}", key):
            layer, *place = map(int, key[1:].split("."))
            if layer <= len(network.layers):
                target = network.layers[layer - 1]
                array = target.bias if key[0] == "b" else target.weights
                if array is not None and all(
                    i <= n for i, n in zip(place, array.shape, strict=True)
                ):
                    return cls(layer, *(index - 1 for index in place))
        raise ValueError("a weight or bias that this network has")

    @classmethod
    def first_few(cls, network: Network) -> list["Parameter"]:
        """Of which any network with two parameters has two."""
        return [cls(1, 0, 0), cls(1, 0, 1), cls(1, 0), cls(1, 1, 0), cls(len(network.layers), 0, 0)]

    def of(self, network: Network) -> float:
        layer = network.layers[self.layer - 1]
        if self.source is not None:
            return float(layer.weights[self.unit, self.source])
        assert layer.bias is not None
        return float(layer.bias[self.unit])

    def index_in(self, network: Network) -> int:
        """Its place in `parameters`, and so in a gradient."""
        places = np.arange(len(network.parameters), dtype=float)
        weights, bias = unpack(places, network.layers)[self.layer - 1]
        if self.source is not None:
            return int(weights[self.unit, self.source])
        assert bias is not None
        return int(bias[self.unit])

    def set_in(self, network: Network, value: float) -> Network:
        parameters = network.parameters.copy()
        parameters[self.index_in(network)] = value
        return network.with_parameters(parameters)


def kind_of(key: str) -> SettingType:
    return SETTINGS[key].kind if key in SETTINGS else WEIGHT


def is_live(key: str, settings: Settings) -> bool:
    return (
        key in SETTINGS and SETTINGS[key].effect is Effect.LIVE and SETTINGS[key].applies(settings)
    )


def settings_at(start: Settings, changes: Iterable[Change], seen: int) -> Settings:
    made = {c.key: c.value for c in changes if c.seen <= seen and c.key in SETTINGS}
    return replace(start, **made) if made else start


def edited(network: Network, changes: Iterable[Change]) -> Network:
    for change in changes:
        if change.key not in SETTINGS:
            network = Parameter.named(change.key, network).set_in(network, change.value)
    return network
