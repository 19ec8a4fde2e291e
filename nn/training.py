"""Training is a fold: each batch turns one network into the next."""

from collections.abc import Callable, Generator, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from nn.arrays import Array, Indexes, Seed, require_count
from nn.backprop import backward, penalty_gradient
from nn.checks import (
    LARGEST_NORM,
    DivergedError,
    check_optimizer,
    check_trainable,
    checked_samples,
    checked_seed,
)
from nn.dropout import Dropout
from nn.losses import Loss, squared_error
from nn.network import Layer, Network, Pass
from nn.optimizers import Optimizer, sgd
from nn.schedules import Schedule
from nn.stacks import without_runaways

# (network, a batch's inputs, its targets) → the gradient, laid out as the parameters are
Differentiate: TypeAlias = Callable[[Network, Array, Array], Array]

_DEFAULT_OPTIMIZER = sgd(0.5)
# rows, masks, passes, deltas and gradient, as an Update has them
_Working: TypeAlias = tuple[Indexes, list[Array], list[Pass], list[Array], Array]


class Update(NamedTuple):
    """Every number of one update."""

    before: Network
    rows: Indexes  # which samples were in the batch
    masks: list[Array]  # dropout's, for each hidden layer; empty without it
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
    count: int, size: int, epochs: int, shuffle: bool, seed: Seed, seen: int = 0
) -> Iterator[Indexes]:
    """Row numbers, `size` at a time, with every row once an epoch.

    An epoch's order depends only on the seed and its number, so a run can resume anywhere.
    """
    first_epoch, first_row = divmod(seen, count)
    order = np.arange(count)
    for epoch in range(first_epoch, epochs):
        if shuffle:
            order = _shuffled(count, seed, epoch)
        for start in range(first_row if epoch == first_epoch else 0, count, size):
            yield order[..., start : start + size]


def _shuffled(count: int, seed: Seed, epoch: int) -> Indexes:
    if isinstance(seed, Sequence):
        return np.stack([_shuffled(count, each, epoch) for each in seed])
    return np.random.default_rng([seed, epoch]).permutation(count)


def train(
    network: Network | Layer,
    inputs: ArrayLike,
    targets: ArrayLike,
    loss: Loss = squared_error,
    optimizer: Optimizer = _DEFAULT_OPTIMIZER,
    batch_size: int | None = 1,
    epochs: int = 100,
    shuffle: bool = False,
    seed: Seed = 0,
    *,
    l1: float = 0,
    l2: float = 0,
    dropout: float = 0,
    schedule: Schedule | None = None,
    piece_size: int | None = None,
    seen: int = 0,
    state: object = None,
    differentiate: Differentiate | None = None,
) -> Iterator[Update]:
    """Yield a record of each update. A `batch_size` of None is the full batch.

    `differentiate` gives the gradient in the place of backpropagation; see `nn.own`.

    To resume a run, pass the `network`, `seen` and `state` of one of its records.

    With a `piece_size`, a larger batch's gradient is added up from pieces, which bounds the memory.
    Each piece has a record of its own rows, and only the last changes the network.

    An `nn.stack` may have a `seed` for each of its networks, or else samples for each. One of them
    that diverges turns to NaN, and the rest go on.
    """
    start = Network(network.layers)
    check_trainable(start, loss, l1, l2)
    check_optimizer(optimizer)
    x, t = checked_samples(start, inputs, targets, loss)
    seed = checked_seed(seed, start, x)
    count = x.shape[-2]
    size = count if batch_size is None else batch_size
    require_count(size, "batch_size", least=1)
    piece = size if piece_size is None else piece_size
    require_count(piece, "piece_size", least=1)
    for name, value in (("epochs", epochs), ("seen", seen)):
        require_count(value, name, least=0)
    dropper, is_weight = Dropout(dropout, start.sizes[1:-1], seed, seen), ~start.is_bias

    def backpropagate(net: Network, rows: Indexes) -> _Working:
        masks = dropper.masks(rows.shape[-1])
        passes = net.forward(x.take(rows, -2), masks)  # take is a quicker x[rows]
        deltas, gradient = backward(net, passes, t.take(rows, -2), loss, masks)
        if differentiate:
            gradient = differentiate(net, x.take(rows, -2), t.take(rows, -2))
        return rows, masks, passes, deltas, gradient

    def updates(net: Network, state: object, seen: int) -> Iterator[Update]:
        for batch in batches(count, size, epochs, shuffle, seed, seen):
            samples = batch.shape[-1]
            if samples <= piece:
                working = backpropagate(net, batch)
            else:
                working = yield from in_pieces(net, batch, state, seen)
            rows, masks, passes, deltas, gradient = working
            if l1 or l2:
                gradient += penalty_gradient(net.parameters * is_weight, l1, l2)
            change, state = optimizer.update(gradient, state)
            if schedule:
                change = change * schedule(seen // count)
            before, net = net, net.with_parameters(net.parameters + change)
            if not net.parameters.dot(net.parameters) < LARGEST_NORM**2:  # NaN fails too
                survivors = without_runaways(net, LARGEST_NORM) if net.members else None
                if survivors is None:
                    raise DivergedError(before, optimizer, l2)
                net = survivors
            seen += samples
            yield Update(before, rows, masks, passes, deltas, gradient, change, net, state, seen)

    def in_pieces(
        net: Network, batch: Indexes, state: object, seen: int
    ) -> Generator[Update, None, _Working]:
        total = no_change = np.zeros_like(net.parameters)
        samples = batch.shape[-1]
        for first in range(0, samples, piece):
            rows, masks, passes, deltas, part = backpropagate(
                net, batch[..., first : first + piece]
            )
            total = total + part * (rows.shape[-1] / samples)
            if first + piece < samples:
                yield Update(net, rows, masks, passes, deltas, total, no_change, net, state, seen)
        return rows, masks, passes, deltas, total

    # The checks above run now. In a generator they would wait for its first record.
    return updates(start, optimizer.init(start.parameters) if state is None else state, seen)


def fit(
    network: Network | Layer,
    inputs: ArrayLike,
    targets: ArrayLike,
    loss: Loss = squared_error,
    optimizer: Optimizer = _DEFAULT_OPTIMIZER,
    batch_size: int | None = 1,
    epochs: int = 100,
    shuffle: bool = False,
    seed: Seed = 0,
    *,
    l1: float = 0,
    l2: float = 0,
    dropout: float = 0,
    schedule: Schedule | None = None,
    piece_size: int | None = None,
    seen: int = 0,
    state: object = None,
    differentiate: Differentiate | None = None,
) -> Network:
    """The network that `train` ends with."""
    updates = train(
        network, inputs, targets, loss, optimizer, batch_size, epochs, shuffle, seed, l1=l1, l2=l2,
        dropout=dropout, schedule=schedule, piece_size=piece_size, seen=seen, state=state,
        differentiate=differentiate,
    )  # fmt: skip
    trained = Network(network.layers)
    with np.errstate(over="ignore", invalid="ignore"):  # DivergedError says it better
        for update in updates:
            trained = update.network
    return trained
