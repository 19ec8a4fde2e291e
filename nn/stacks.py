"""Many networks of one shape as a single one, whose arrays have a leading axis.

On a small network most of the time goes on calling NumPy, and not on arithmetic. A stack makes the
same calls as one network, through the same forward and backward pass, so twenty cost little more.
"""

from collections.abc import Iterable
from copy import copy

import numpy as np

from nn.arrays import read_only
from nn.network import Layer, Network
from nn.parameters import unpack


def stack(networks: Iterable[Network]) -> Network:
    """Its weights are (networks, units, inputs), and its outputs (networks, samples, units)."""
    members = list(networks)
    if not members or any(each.members or each.outline != members[0].outline for each in members):
        raise ValueError("a stack needs single networks with the same sizes and activations")
    layers = []
    for alike in zip(*(member.layers for member in members), strict=True):
        weights = read_only(np.stack([layer.weights for layer in alike]))
        biases = [layer.bias for layer in alike if layer.bias is not None]
        bias = read_only(np.stack(biases)[:, None]) if biases else None  # one row for all samples
        layers.append(copy(alike[0]))
        vars(layers[-1]).update(weights=weights, bias=bias)  # which the constructor would refuse
    return Network(layers)


def unstack(stacked: Network) -> list[Network | None]:
    """Its networks, in order, with None for each that has diverged."""
    if not stacked.members:
        raise ValueError("that is a single network, and not a stack")
    is_lost = np.isnan(stacked.layers[0].weights[:, 0, 0])
    return [None if is_lost[index] else member(stacked, index) for index in range(stacked.members)]


def member(stacked: Network, index: int) -> Network:
    return Network(
        Layer(
            layer.weights[index],
            None if layer.bias is None else layer.bias[index, 0],
            layer.activation,
        )
        for layer in stacked.layers
    )


def without_runaways(stacked: Network, largest_norm: float) -> Network | None:
    """With NaN for all the parameters of each network that has run away; or None, if all have."""
    parameters = stacked.parameters.copy()
    parts = [
        part for pair in unpack(parameters, stacked.layers) for part in pair if part is not None
    ]
    is_sound = sum(np.square(part).sum(axis=(1, 2)) for part in parts) < largest_norm**2
    for part in parts:
        part[~is_sound] = np.nan
    return stacked.with_parameters(parameters) if np.any(is_sound) else None
