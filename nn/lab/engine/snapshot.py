"""The state of a run at one time, and how it is scored."""

import math
from collections.abc import Generator
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

import numpy as np

import nn
from nn.arrays import Array
from nn.data import Problem
from nn.metrics import Result, result_of
from nn.network import Pass

# All in multiplications, that is, parameters × rows.
_SLICE = 2.5e7  # done without a pause
_WHOLE_TRAINING_SET = 2e8  # past this, the training curve is of a sample of the rows
_EVERY_CORRECTION = 1e5  # past this, the pocket is looked at only at the ends of epochs
_SAMPLE_ROWS = 1000


class Tally(NamedTuple):
    """What the perceptron rule has done so far."""

    corrections: int = 0
    last_row: int | None = None  # in the dataset
    last_seen: int = 0
    pocket: nn.Network | None = None  # the best weights
    pocket_mistakes: int = 0

    def offered(self, network: nn.Network, mistakes: int) -> "Tally":
        better = self.pocket is None or mistakes < self.pocket_mistakes
        return self._replace(pocket=network, pocket_mistakes=mistakes) if better else self


class Best(NamedTuple):
    """The epoch with the lowest loss so far, on the rows that are there to choose by."""

    epoch: int
    loss: float
    network: nn.Network


class Reading(NamedTuple):
    epoch: float
    train: Result | None
    test: Result | None
    validation: Result | None = None

    @property
    def choosing(self) -> Result | None:
        return self.validation or self.train


@dataclass(frozen=True, eq=False)
class Snapshot:
    seen: int
    network: nn.Network
    optimizer_state: object
    tally: Tally
    examined: bool = False  # until then, what follows is missing or out of date
    train: Result | None = None  # None where there are no rows
    test: Result | None = None
    outputs: Array | None = None  # for the problem's `judged` rows
    validation: Result | None = None
    best: Best | None = None
    replaced: Reading | None = None  # the last epoch's own, once the best has taken its place

    def reading(self, epoch: float) -> Reading:
        return Reading(epoch, self.train, self.test, self.validation)

    @property
    def pocketed(self) -> Tally:
        """The tally, with this snapshot's weights in the pocket if they are the best."""
        by_mistakes = self.network.layers[-1].activation.slope is None
        if by_mistakes and self.train and self.examined:
            return self.tally.offered(self.network, self.train.mistakes)
        return self.tally


def curve_of(readings: list[Reading]) -> Array:
    """A row for each: its epoch, and its three results, which are NaN if None."""
    blank = (np.nan,) * len(Result._fields)
    rows = [[epoch, *chain(*(each or blank for each in results))] for epoch, *results in readings]
    return np.reshape(rows, (-1, 1 + 3 * len(blank)))


def readings_of(curve: Array) -> list[Reading]:
    def result(loss: float = 0, score: float = 0, mistakes: float = math.nan) -> Result | None:
        return None if math.isnan(mistakes) else Result(loss, score, int(mistakes))

    rows = curve.tolist()
    return [Reading(r[0], result(*r[1:4]), result(*r[4:7]), result(*r[7:])) for r in rows]


@dataclass(frozen=True, eq=False)
class Bookmark:
    """A snapshot and the curves up to it, as plain data. A run goes on from it without a replay."""

    seen: int
    parameters: Array
    optimizer_state: object
    tally: Tally  # but for its pocket,
    pocket: Array | None  # whose parameters these are
    curve: Array
    best: tuple[int, float, Array] | None = None  # with its parameters


class Examiner:
    def __init__(self, problem: Problem, loss: nn.Loss, network: nn.Network) -> None:
        self._problem, self._loss = problem, loss
        size, train, test = len(network.parameters), problem.train, problem.test
        self._cost = size * len(train.rows)
        can_sample = loss is not nn.perceptron_loss and len(test.rows) > 0
        every = len(train.rows) // _SAMPLE_ROWS if self._cost > _WHOLE_TRAINING_SET else 1
        every = max(every, 1) if can_sample else 1
        sample = train.inputs[::every], train.targets[::every]
        self._parts = sample, test[1:], problem.validation[1:]
        self._block = max(int(_SLICE / size), 1)
        self.train_rows = len(self._parts[0][0])
        self.scores_every_correction = self._cost <= _EVERY_CORRECTION
        self.is_costly = self._cost > _SLICE

    def examine(
        self, snapshot: Snapshot, threshold: float = 0.5
    ) -> Generator[None, None, Snapshot]:
        """Pauses now and then if there is much to do, so that the page stays lively."""
        results: list[Result | None] = []
        outputs = []
        for inputs, targets in self._parts:
            last = yield from self.forward(snapshot.network, inputs)
            results.append(last and self._result(snapshot.network, last, targets, threshold))
            outputs.append(last.outputs if last else None)
        train, test, validation = results
        examined = replace(snapshot, examined=True, train=train, test=test, validation=validation)
        return replace(examined, outputs=outputs[1 if test else 0])

    def forward(self, network: nn.Network, inputs: Array) -> Generator[None, None, Pass | None]:
        """The last layer's pass, if there are any rows."""
        blocks = []
        for start in range(0, len(inputs), self._block):
            blocks.append(network.forward(inputs[start : start + self._block])[-1][1:])
            if self.is_costly:
                yield
        if len(blocks) > 1:
            return Pass(inputs, *map(np.vstack, zip(*blocks, strict=True)))
        return Pass(inputs, *blocks[0]) if blocks else None

    def if_quick(self, snapshot: Snapshot) -> Snapshot:
        """Examined, unless that would take more than one slice."""
        try:
            if not self.is_costly:
                next(self.examine(snapshot))
        except StopIteration as done:
            snapshot = done.value
        return snapshot

    def corrected(self, tally: Tally, update: nn.Update) -> Tally:
        rows, inputs, targets = self._problem.train
        if self.scores_every_correction:
            result = self._result(update.network, update.network.forward(inputs)[-1], targets)
            tally = tally.offered(update.network, result.mistakes)
        return Tally(tally.corrections + 1, int(rows[update.rows[0]]), update.seen, *tally[3:])

    def _result(
        self, network: nn.Network, last: Pass, targets: Array, threshold: float = 0.5
    ) -> Result:
        output = network.layers[-1].activation
        return result_of(output, last, targets, self._loss, self._problem.regression, threshold)
