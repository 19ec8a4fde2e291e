"""How a neuron's values become shades, the same in its tile and in the main plot."""

import numpy as np

from nn.activations import sigmoid, sin, tanh
from nn.arrays import Array
from nn.data import Problem
from nn.network import Network
from nn.plots.grid import Field
from nn.plots.maps import target_heat

Neuron = tuple[int, int]  # column (0 for the inputs) and unit


def neuron_heat(problem: Problem, network: Network, field: Field, neuron: Neuron) -> Array:
    """The neuron's values over the grid, from −1 to 1."""
    column, values = neuron[0], field.neuron(*neuron)
    if column == len(network.layers):
        if problem.regression:
            return target_heat(problem, problem.in_units(values))
        return 2 * values - 1 if network.sizes[-1] == 1 else values
    if column and network.layers[column - 1].activation in (tanh, sigmoid, sin):
        return values
    if not column and np.ptp(values) == 0:  # an input that the slice holds fixed
        return np.zeros_like(values)
    return values / max(float(np.abs(values).max()), 1e-9)
