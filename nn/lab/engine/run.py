"""One run of training, which can be advanced a little at a time, changed and rewound.

It is a pure function of its settings and changes. Its clock is `seen`, the rows trained on.
"""

import math
import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

import numpy as np

import nn
from nn.data import Problem
from nn.lab.engine import build
from nn.lab.engine.checkpoints import Checkpoints
from nn.lab.engine.snapshot import Examiner, Reading, Snapshot, Tally
from nn.lab.settings.changes import Change, edited, settings_at
from nn.lab.settings.declarations import Settings

_CHECKPOINT_BYTES = 48_000_000
_CURVE_POINTS = 1024
_FOR_EVER = 2**31 - 1


class Run:
    now: Snapshot
    _epoch_start: Snapshot
    _origin: Snapshot

    def __init__(
        self,
        start: Settings,
        problem: Problem,
        changes: Iterable[Change] = (),
        opened: nn.Model | None = None,
    ) -> None:
        """A model that was `opened` from a file takes the place of the starting weights."""
        self.start, self.problem, self.opened = start, problem, opened
        self.loss = build.loss_for(start)
        self.changes = sorted(changes, key=lambda change: change.seen)
        self.rows = max(len(problem.train.rows), 1)
        self.first = self.goal = self.furthest = opened.epoch * self.rows if opened else 0
        self.failure: nn.DivergedError | None = None
        network = opened.network if opened else build.network_for(start, problem)
        self.examiner = Examiner(problem, self.loss, network)
        size = 3 * network.parameters.nbytes + problem.judged.targets.nbytes  # Adam keeps two means
        self._checkpoints = Checkpoints[Snapshot](min(max(_CHECKPOINT_BYTES // size, 4), 512))
        self._readings = Checkpoints[Reading](_CURVE_POINTS)
        self._steps: Iterator[None] | None = None
        network = edited(network, self._changes_between(-1, self.first))
        self._arrive(self.examiner.if_quick(Snapshot(self.first, network, None, Tally())))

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
        s, now = self.settings, self.now
        return nn.train(
            now.network,
            self.problem.train.inputs,
            self.problem.train.targets,
            loss=self.loss,
            optimizer=build.OPTIMIZERS[s.optimizer](s.rate),
            batch_size=s.batch,
            epochs=_FOR_EVER,
            shuffle=s.shuffle,
            seed=s.seed,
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
        with np.errstate(over="ignore", invalid="ignore"):
            while (self.now.seen < goal or not self.now.examined) and not self.failure:
                before = self.now
                next(steps)
                if time.perf_counter() > deadline:
                    break
                if settle and self.now is not before and self.converged:
                    break

    def rewind(self, seen: int) -> None:
        """Go to the latest known moment that is not after `seen`; `advance` covers the rest."""
        seen = max(seen, self.first)
        kept = self._checkpoints.until(seen // self.rows)[-1:]
        known = [m for m in (self._origin, *kept, self._epoch_start, self.now) if m.seen <= seen]
        self.now = max(known, key=lambda moment: moment.seen)
        self._steps = self.failure = None

    def release(self) -> None:
        """Work in hand refers back to its run, and would keep a large dataset in memory."""
        self._steps = None

    def change(self, values: Mapping[str, object]) -> None:
        """Change live settings or weights from now on. What came after now is forgotten."""
        seen = self.furthest = self.now.seen
        made = [Change(seen, key, value) for key, value in values.items()]
        self.changes = [
            c for c in self.changes if c.seen < seen or (c.seen == seen and c.key not in values)
        ] + made
        for trail in (self._checkpoints, self._readings):
            trail.cut(-(-seen // self.rows))
        self._steps = self.failure = None
        self._epoch_start = self._epoch_start if self._epoch_start.seen < seen else self._origin
        network = edited(self.now.network, made)
        if network is self.now.network:
            self._arrive(self.now)
        else:
            self._arrive(self.examiner.if_quick(replace(self.now, network=network, examined=False)))

    def _work(self) -> Iterator[None]:
        """Train for ever, pausing after each small piece of work."""
        if not self.now.examined:
            self._arrive((yield from self.examiner.examine(self.now)))
            yield
        while not self.failure:
            yield from self._until_next_change()

    def _until_next_change(self) -> Iterator[None]:
        counting, tally, last = self.start.is_perceptron, self.now.pocketed, None
        upcoming = min((c.seen for c in self._changes_between(self.now.seen)), default=math.inf)
        try:
            for last in self.updates():
                if counting and last.deltas[0].any():
                    tally = self.examiner.corrected(tally, last)
                if last.seen % self.rows == 0 or last.seen >= min(self.goal, upcoming):
                    yield from self._commit(last, tally)
                    tally = self.now.pocketed
                yield
                if last.seen >= upcoming:
                    return
        except nn.DivergedError as error:
            if last and last.seen > self.now.seen:
                yield from self._commit(last, tally)
            self.failure = error.with_traceback(None)
            yield

    def _commit(self, update: nn.Update, tally: Tally) -> Iterator[None]:
        network = edited(update.network, self._changes_between(self.now.seen, update.seen))
        moment = Snapshot(update.seen, network, update.state, tally)
        self._arrive((yield from self.examiner.examine(moment)))

    def _changes_between(self, after: int, until: float = math.inf) -> list[Change]:
        return [change for change in self.changes if after < change.seen <= until]

    def _arrive(self, moment: Snapshot) -> None:
        self.now, self.furthest = moment, max(self.furthest, moment.seen)
        if moment.seen == self.first:
            self._origin = moment
        if moment.seen % self.rows == 0:
            self._epoch_start = moment
            if moment.examined:
                self._checkpoints.add(self.epoch, moment)
                self._readings.add(self.epoch, Reading(self.epoch, moment.train, moment.test))
