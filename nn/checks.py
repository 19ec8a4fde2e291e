"""Why a network cannot train, said before it starts or as soon as it diverges."""

import math

import numpy as np
from numpy.typing import ArrayLike

from nn.activations import softmax, winner
from nn.arrays import Array, Seed, finite, require_count
from nn.losses import Loss, cross_entropy, perceptron_loss, squared_error
from nn.network import Network
from nn.optimizers import Optimizer

# Far above any useful weight, and low enough that a deep network's outputs are still finite.
LARGEST_NORM = 1e12


class DivergedError(ArithmeticError):
    """The weights ran away. `network` is the last one from before they did."""

    def __init__(self, network: Network, optimizer: Optimizer, l2: float) -> None:
        self.network = network
        self.by_penalty = _penalty_overshoots(optimizer, l2, len(network.parameters))
        super().__init__(
            "training diverged: at this rate the L2 penalty overshoots zero further at every "
            "step; lower the penalty or the rate"
            if self.by_penalty
            else "training diverged: the steps are too large; lower the rate or scale the inputs"
        )


def _penalty_overshoots(optimizer: Optimizer, l2: float, size: int) -> bool:
    """Whether the penalty would drive the weights away by itself, with no data at all."""
    weights = np.ones(size)
    state = optimizer.init(weights)
    for _ in range(100):
        change, state = optimizer.update(l2 * weights, state)
        weights = weights + change
        if np.abs(weights).max() > 100:
            return True
    return False


def check_trainable(network: Network, loss: Loss, l1: float, l2: float) -> None:
    if not hasattr(loss, "delta"):
        raise TypeError(f"loss must be one such as nn.cross_entropy, not {loss!r}")
    *hidden, last = network.layers
    for number, layer in enumerate(hidden, start=1):
        if layer.activation.slope is None:
            raise ValueError(
                f"hidden layer {number} uses {layer.activation}, which has no slope, so no "
                "gradient can pass through it; use nn.tanh, nn.sigmoid or nn.relu"
            )
    if not loss.suits(last.activation):
        losses = (squared_error, cross_entropy, perceptron_loss)
        suitable = " or ".join(str(other) for other in losses if other.suits(last.activation))
        raise ValueError(f"{loss} cannot train an output of {last.activation}; use {suitable}")
    for layer in network.layers:
        if layer.activation in (softmax, winner) and layer.units == 1:
            raise ValueError(f"{layer.activation} over one unit is always 1; use two or more")
    if not (0 <= l1 < math.inf and 0 <= l2 < math.inf):
        raise ValueError(f"l1 and l2 must be finite and at least 0, not {l1} and {l2}")


def check_optimizer(optimizer: Optimizer) -> None:
    if not hasattr(optimizer, "init"):
        raise TypeError(f"optimizer must be one such as nn.adam(0.01), not {optimizer!r}")


def checked_seed(seed: Seed, network: Network, inputs: Array) -> Seed:
    seeds: list[int] = np.ravel(seed).tolist()
    for each in seeds:
        require_count(each, "seed", least=0)
    if np.ndim(seed) == 0:
        return seed
    if len(seeds) != network.members or inputs.ndim == 3:
        raise ValueError("several seeds are for a stack of as many networks, on the same samples")
    return seeds


def checked_samples(
    network: Network, inputs: ArrayLike, targets: ArrayLike, loss: Loss
) -> tuple[Array, Array]:
    """Inputs as (samples, features) and targets as (samples, outputs), if they suit the loss."""
    rows = finite(inputs, "inputs")
    if network.members and rows.ndim == 3:  # each network of a stack has samples of its own
        if not len(rows) == len(np.asarray(targets)) == network.members:
            raise ValueError(f"this stack needs {network.members} sets of inputs and of targets")
        pairs = zip(rows, np.asarray(targets), strict=True)
        own_rows, own_targets = zip(
            *(checked_samples(network, *pair, loss) for pair in pairs), strict=True
        )
        return np.stack(own_rows), np.stack(own_targets)
    if rows.size == 0:
        raise ValueError("the dataset is empty: there are no samples")
    rows, wanted = network.checked(rows), finite(targets, "targets")
    shape = (len(rows), network.sizes[-1])
    if wanted.ndim < 2 and 1 in shape and wanted.size == math.prod(shape):
        wanted = wanted.reshape(shape)
    if wanted.shape != shape:
        hint = "; nn.one_hot makes rows of class numbers" if wanted.shape == shape[:1] else ""
        raise ValueError(
            f"targets must have the shape {shape} for {shape[0]} samples and {shape[1]} outputs, "
            f"not {wanted.shape}{hint}"
        )
    if loss.plain is perceptron_loss and not np.isin(wanted, (0, 1)).all():
        raise ValueError(f"{loss} needs targets that are 0 or 1")
    if loss.plain is cross_entropy and (wanted.min() < 0 or wanted.max() > 1):
        raise ValueError(f"{loss} needs targets between 0 and 1")
    output = network.layers[-1].activation
    if output in (softmax, winner) and not np.allclose(wanted.sum(axis=1), 1):
        raise ValueError(f"{output} needs each row of targets to add up to 1; see nn.one_hot")
    return rows, wanted
