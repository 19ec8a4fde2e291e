"""What goes on inside each layer, seen by one pass forwards and back over some training rows."""

from typing import NamedTuple

import numpy as np

import nn
from nn.arrays import Array
from nn.backprop import backward
from nn.data import Problem
from nn.data.problem import Samples
from nn.model.activation_catalog import described
from nn.network import Pass
from nn.parameters import unpack

_WORK = 1e7  # parameters × rows
_FEWEST_ROWS, _MOST_ROWS = 32, 400
_SATURATED, _DEAD = 0.1, 0.005  # slopes below these: of its steepest, and of 1


class LayerSignals(NamedTuple):
    outputs: Array
    gradients: Array  # of its weights, without any penalty
    delta: float  # the root mean square, over its neurons and the rows
    saturated: float | None  # the share of its outputs that are at a flat end, if it has such ends
    dead: float | None  # the share of its neurons that are off for every row, if they can be

    @property
    def idle(self) -> float:
        return self.saturated or self.dead or 0.0


def some_rows(problem: Problem, network: nn.Network) -> Samples:
    """The training rows or, if those would take long, always the same few of them."""
    train = problem.train
    count = int(np.clip(_WORK / len(network.parameters), _FEWEST_ROWS, _MOST_ROWS))
    if count >= len(train.rows):
        return train

    def sample() -> Samples:
        chosen = np.random.default_rng(0).choice(len(train.rows), count, replace=False)
        return Samples(train.rows[chosen], train.inputs[chosen], train.targets[chosen])

    return problem.kept("some rows", count, sample)


def signals_of(problem: Problem, network: nn.Network, loss: nn.Loss) -> list[LayerSignals]:
    _, inputs, targets = some_rows(problem, network)
    passes = network.forward(inputs)
    deltas, gradient = backward(network, passes, targets, loss)
    gradients, found = unpack(gradient, network.layers), []
    for index, step in enumerate(passes):
        size = float(np.sqrt(np.mean(np.square(deltas[index]))))
        idle = _idle_shares(network.layers[index].activation, step)
        found.append(LayerSignals(step.outputs, gradients[index][0], size, *idle))
    found[-1] = found[-1]._replace(saturated=None)  # for an output, that is only being sure
    return found


def _idle_shares(activation: nn.Activation, step: Pass) -> tuple[float | None, float | None]:
    failing = described(activation).failing
    if not (failing and activation.slope):
        return None, None
    slopes = np.abs(activation.chain(step.sums, step.outputs, np.ones(1)))
    if failing == "saturated":
        return float(np.mean(slopes < _SATURATED * activation.slope(np.zeros(1)))), None
    return None, float(np.mean(slopes.max(axis=0) < _DEAD))
