"""Training is a fold: each batch turns one network into the next."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nn.arrays import Array, Indexes, require_count
from nn.backprop import backward, penalty_gradient
from nn.checks import LARGEST_NORM, DivergedError, check_trainable, checked_samples
from nn.losses import Loss, squared_error
from nn.network import Layer, Network, Pass
from nn.optimizers import Optimizer, sgd
from nn.schedules import Schedule

_DEFAULT_OPTIMIZER = sgd(0.5)


class Update(NamedTuple):
    """Every number of one update."""

    before: Network
    rows: Indexes  # which samples were in the batch
    passes: list[Pass]
    deltas: list[Array]
    gradient: Array  # the penalty included
    change: Array
    network: Network  # before + change
    state: Any  # the optimizer's, afterwards
    seen: int  # samples used so far; an epoch ends at each multiple of their number

    @property
    def is_piece(self) -> bool:
        """Of a batch that is not yet complete; see `train`."""
        return self.network is self.before


def batches(
    count: int, size: int, epochs: int, shuffle: bool, seed: int, seen: int = 0
) -> Iterator[Indexes]:
    """Row numbers, `size` at a time, with every row once an epoch.

    An epoch's order depends only on the seed and its number, so a run can resume anywhere.
    """
    first_epoch, first_row = divmod(seen, count)
    order = np.arange(count)
    for epoch in range(first_epoch, epochs):
        if shuffle:
            order = np.random.default_rng([seed, epoch]).permutation(count)
        for start in range(first_row if epoch == first_epoch else 0, count, size):
            yield order[start : start + size]


def train(
    network: Network | Layer,
    inputs: ArrayLike,
    targets: ArrayLike,
    loss: Loss = squared_error,
    optimizer: Optimizer = _DEFAULT_OPTIMIZER,
    batch_size: int | None = 1,
    epochs: int = 100,
    shuffle: bool = False,
    seed: int = 0,
    *,
    l1: float = 0,
    l2: float = 0,
    seen: int = 0,
    state: object = None,
    schedule: Schedule | None = None,
    piece_size: int | None = None,
) -> Iterator[Update]:
    """Yield a record of each update. A `batch_size` of None is the full batch.

    To resume a run, pass the `network`, `seen` and `state` of one of its records.

    With a `piece_size`, a larger batch's gradient is added up from pieces, which bounds the memory.
    Each piece has a record of its own rows, and only the last changes the network.
    """
    start = Network(network.layers)
    check_trainable(start, loss, l1, l2)
    x, t = checked_samples(start, inputs, targets, loss)
    size = len(x) if batch_size is None else batch_size
    require_count(size, "batch_size", least=1)
    piece = size if piece_size is None else piece_size
    require_count(piece, "piece_size", least=1)
    for name, value in (("epochs", epochs), ("seed", seed), ("seen", seen)):
        require_count(value, name, least=0)
    is_weight, no_change = ~start.is_bias, np.zeros_like(start.parameters)

    def updates(before: Network, state: object, seen: int) -> Iterator[Update]:
        for batch in batches(len(x), size, epochs, shuffle, seed, seen):
            total = None
            for first in range(0, len(batch), piece):
                rows = batch[first : first + piece]
                passes = before.forward(x.take(rows, axis=0))
                deltas, gradient = backward(before, passes, t.take(rows, axis=0), loss)
                if len(rows) < len(batch):
                    gradient *= len(rows) / len(batch)
                    total = gradient = gradient if total is None else total + gradient
                if first + piece < len(batch):
                    yield Update(
                        before, rows, passes, deltas, gradient, no_change, before, state, seen
                    )
            if l1 or l2:
                gradient += penalty_gradient(before.parameters * is_weight, l1, l2)
            change, state = optimizer.update(gradient, state)
            if schedule:
                change = change * schedule(seen // len(x))
            after = before.with_parameters(before.parameters + change)
            if not after.parameters.dot(after.parameters) < LARGEST_NORM**2:  # NaN fails too
                raise DivergedError(before, optimizer, l2)
            seen += len(batch)
            yield Update(before, rows, passes, deltas, gradient, change, after, state, seen)
            before = after

    return updates(start, optimizer.init(start.parameters) if state is None else state, seen)


def fit(network: Network | Layer, *arguments: Any, **options: Any) -> Network:  # noqa: ANN401
    """The network that `train` ends with, for the same arguments."""
    trained = Network(network.layers)
    with np.errstate(over="ignore", invalid="ignore"):  # DivergedError says it better
        for update in train(network, *arguments, **options):
            trained = update.network
    return trained
