"""Which inputs matter: how much worse the answers get when one feature's values are shuffled."""

from collections.abc import Generator

import numpy as np

import nn
from nn.arrays import Array
from nn.data import Problem
from nn.metrics import result_of

MOST_FEATURES = 200
_WORK = 6e8  # parameters × rows, in all
_REPEATS, _FEWEST_ROWS, _MOST_ROWS = 3, 100, 2000


def importances(
    problem: Problem, network: nn.Network, loss: nn.Loss
) -> Generator[None, None, Array]:
    """For each feature, the rise in the loss or, for a perceptron, in its share of mistakes."""
    random, samples = np.random.default_rng(0), problem.choosing
    count = len(problem.dataset.names)
    most = np.clip(_WORK / (len(network.parameters) * count * _REPEATS), _FEWEST_ROWS, _MOST_ROWS)
    some = random.permutation(len(samples.rows))[: int(most)]
    features, targets = problem.features[samples.rows[some]], samples.targets[some]

    def error(rows: Array) -> float:
        last = network.forward(problem.inputs_for(rows))[-1]
        result = result_of(network.layers[-1].activation, last, targets, loss, problem.regression)
        return 1 - result.score if loss is nn.perceptron_loss else result.loss

    usual, rises = error(features), np.zeros(count)
    for index in range(count):
        for _ in range(_REPEATS):
            shuffled = features.copy()
            shuffled[:, index] = random.permutation(features[:, index])
            rises[index] += (error(shuffled) - usual) / _REPEATS
            yield
    return rises
