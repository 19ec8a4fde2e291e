"""One run of training, which can be advanced a little at a time, changed and rewound.

It is a pure function of its settings and changes. Its clock is `seen`, the rows trained on.
"""

import math
import time
from collections.abc import Generator, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

import nn
from nn.data import Problem
from nn.data.prepare import Samples
from nn.lab import model
from nn.lab.changes import Change, edited, settings_at
from nn.lab.settings import Settings
from nn.lab.trail import Trail
from nn.metrics import Result, measure

_CHECKPOINT_BYTES = 48_000_000
_CURVE_POINTS = 1024


class Tally(NamedTuple):
    """What the perceptron rule has done so far."""

    corrections: int = 0
    last_row: int | None = None  # in the dataset
    last_seen: int = 0
    pocket: nn.Network | None = None  # the best weights after any correction
    pocket_mistakes: int = 0


@dataclass(frozen=True, eq=False)
class Moment:
    seen: int
    network: nn.Network
    state: object  # the optimizer's
    tally: Tally
    train: Result | None = None  # None where there are no rows
    test: Result | None = None


class Reading(NamedTuple):
    epoch: float
    train: Result | None
    test: Result | None


class Run:
    now: Moment
    _epoch_start: Moment

    def __init__(self, start: Settings, problem: Problem, changes: Iterable[Change] = ()) -> None:
        self.start, self.problem, self.loss = start, problem, model.loss_for(start)
        self.changes = sorted(changes, key=lambda change: change.seen)
        self.rows = max(len(problem.train.rows), 1)
        self.goal = self.furthest = 0
        self.failure: nn.DivergedError | None = None
        network = edited(model.network_for(start, problem), self._changes_between(-1, 0))
        size = 3 * network.parameters.nbytes  # with Adam's two means
        self._checkpoints = Trail[Moment](min(max(_CHECKPOINT_BYTES // size, 4), 512))
        self._readings = Trail[Reading](_CURVE_POINTS)
        self._steps: Iterator[None] | None = None
        self._arrive(self._measured(Moment(0, network, None, Tally())))

    @property
    def epoch(self) -> int:
        return self.now.seen // self.rows

    @property
    def settings(self) -> Settings:
        """With the changes made so far."""
        return settings_at(self.start, self.changes, self.now.seen)

    @property
    def converged(self) -> bool:
        """Whether a perceptron has been through a whole epoch without a mistake."""
        now = self.now
        clean = now.tally.last_seen <= (self.epoch - 1) * self.rows
        return self.start.is_perceptron and clean and bool(now.train and not now.train.mistakes)

    @property
    def history(self) -> list[Reading]:
        now = self.now
        before = self._readings.until((now.seen - 1) // self.rows)
        return [*before, Reading(now.seen / self.rows, now.train, now.test)]

    def updates(self) -> Iterator[nn.Update]:
        """The updates that follow from now, with the settings as they stand."""
        s, now, train = self.settings, self.now, self.problem.train
        return nn.train(
            now.network,
            train.inputs,
            train.targets,
            self.loss,
            model.OPTIMIZERS[s.optimizer](s.rate),
            s.batch,
            2**31 - 1,
            s.shuffle,
            s.seed,
            l1=s.l1,
            l2=s.l2,
            seen=now.seen,
            state=now.state,
        )

    def advance(self, goal: int, deadline: float = math.inf, *, settle: bool = False) -> None:
        """Train until `goal`, the deadline or, with `settle`, convergence.

        `now` moves only at the goal and at the ends of epochs; work in between is kept.
        """
        self.goal = goal
        self._steps = steps = self._steps or self._work()
        try:
            with np.errstate(over="ignore", invalid="ignore"):
                while self.now.seen < goal and not self.failure:
                    before = self.now
                    next(steps)
                    if time.perf_counter() > deadline:
                        break
                    if settle and self.now is not before and self.converged:
                        break
        except nn.DivergedError as error:
            self.failure, self._steps = error.with_traceback(None), None

    def rewind(self, seen: int) -> None:
        """Go to the latest known moment that is not after `seen`; `advance` covers the rest."""
        nearest = self._checkpoints.until(seen // self.rows)[-1]
        known = (nearest, self._epoch_start, self.now)
        self.now = max((m for m in known if m.seen <= seen), key=lambda m: m.seen)
        self._epoch_start = nearest if self._epoch_start.seen > seen else self._epoch_start
        self._steps = self.failure = None

    def change(self, values: Mapping[str, object]) -> None:
        """Change live settings or weights from now on. What came after now is forgotten."""
        seen = self.furthest = self.now.seen
        made = [Change(seen, key, value) for key, value in values.items()]
        earlier = [
            c for c in self.changes if c.seen < seen or (c.seen == seen and c.key not in values)
        ]
        self.changes = earlier + made
        for trail in (self._checkpoints, self._readings):
            trail.cut(-(-seen // self.rows))
        self._steps = self.failure = None
        network = edited(self.now.network, made)
        same = network is self.now.network
        self._arrive(self.now if same else self._measured(replace(self.now, network=network)))

    def _work(self) -> Generator[None, None, None]:
        """Train for ever, pausing after each small piece of work."""
        counting = self.start.is_perceptron
        while True:
            tally = self.now.tally
            upcoming = min((c.seen for c in self._changes_between(self.now.seen)), default=math.inf)
            for update in self.updates():
                if counting and update.deltas[0].any():
                    tally = self._corrected(tally, update)
                seen = update.seen
                if seen % self.rows == 0 or seen >= self.goal or seen >= upcoming:
                    network = edited(update.network, self._changes_between(self.now.seen, seen))
                    self._arrive(self._measured(Moment(seen, network, update.state, tally)))
                yield
                if seen >= upcoming:
                    break

    def _changes_between(self, after: int, until: float = math.inf) -> list[Change]:
        return [change for change in self.changes if after < change.seen <= until]

    def _corrected(self, tally: Tally, update: nn.Update) -> Tally:
        result = self.result(update.network, self.problem.train)
        assert result is not None
        if tally.pocket is None or result.mistakes < tally.pocket_mistakes:
            tally = tally._replace(pocket=update.network, pocket_mistakes=result.mistakes)
        row = int(self.problem.train.rows[update.rows[0]])
        return Tally(tally.corrections + 1, row, update.seen, *tally[3:])

    def result(self, network: nn.Network, samples: Samples) -> Result | None:
        if not len(samples.rows):
            return None
        return measure(network, samples.inputs, samples.targets, self.loss, self.problem.regression)

    def _measured(self, m: Moment) -> Moment:
        train, test = (self.result(m.network, s) for s in (self.problem.train, self.problem.test))
        return Moment(m.seen, m.network, m.state, m.tally, train, test)

    def _arrive(self, moment: Moment) -> None:
        self.now, self.furthest = moment, max(self.furthest, moment.seen)
        if moment.seen % self.rows == 0:
            self._epoch_start = moment
            self._checkpoints.add(self.epoch, moment)
            self._readings.add(self.epoch, Reading(self.epoch, moment.train, moment.test))
