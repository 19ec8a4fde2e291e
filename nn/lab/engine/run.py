"""One run of training, which can be advanced a little at a time, changed and rewound.

It is a pure function of its settings and changes. Its clock is `seen`, the rows trained on.
"""

import math
import time
from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace

import numpy as np

import nn
from nn.data import Problem
from nn.lab.engine import build
from nn.lab.engine.checkpoints import Checkpoints
from nn.lab.engine.snapshot import (
    Best,
    Bookmark,
    Examiner,
    Reading,
    Snapshot,
    Tally,
    curve_of,
    readings_of,
)
from nn.lab.engine.trail import Trail
from nn.lab.settings.changes import Change, edited, settings_at
from nn.lab.settings.declarations import Settings
from nn.own.errors import CodeError, StoppedError

_CHECKPOINT_BYTES = 48_000_000
_CURVE_POINTS = 1024
_FOR_EVER = 2**31 - 1
# In multiplications, that is, parameters × rows. A batch past the first is taken in pieces.
_WHOLE_BATCH, _PIECE = 1e8, 1.5e7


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
        self.loss = build.loss_for(start, problem)
        self.schedule = build.schedule_for(start)
        self.changes = sorted(changes, key=lambda change: change.seen)
        self.rows = max(len(problem.train.rows), 1)
        self.first = self.goal = opened.epoch * self.rows if opened else 0
        self.worked = 0  # rows, counting those that `now` has yet to take in
        self.failure: nn.DivergedError | CodeError | None = None
        self.last_update: nn.Update | None = None  # that `now` took in
        network = opened.network if opened else build.network_for(start, problem)
        self.starting_network = network
        self.examiner = Examiner(problem, self.loss, network)
        size = 3 * network.parameters.nbytes + problem.judged.targets.nbytes  # Adam keeps two means
        self._checkpoints = Checkpoints[Snapshot](min(max(_CHECKPOINT_BYTES // size, 4), 512))
        self._readings = Checkpoints[Reading](_CURVE_POINTS)
        self.trail = Trail(network, min(start.batch or self.rows, self.rows), self.first)
        self._steps: Iterator[None] | None = None
        self._begin()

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
    def tally(self) -> Tally:
        """With the present weights in the pocket, if they are the best and count.

        Where not every correction is scored, only those at an epoch's end or an edit do. Otherwise
        the pocket would depend on where the frames fell.
        """
        now = self.now
        is_landmark = now.seen % self.rows == 0 or any(c.seen == now.seen for c in self.changes)
        return now.pocketed if is_landmark or self.examiner.scores_every_correction else now.tally

    @property
    def history(self) -> list[Reading]:
        now = self.now
        before = self._readings.until((now.seen - 1) // self.rows)
        return [*before, now.replaced or now.reading(now.seen / self.rows)]

    @property
    def rate(self) -> float:
        """Of the next update."""
        return self.settings.rate * (self.schedule(self.epoch) if self.schedule else 1)

    @property
    def largest_whole_batch(self) -> int:
        return max(int(_WHOLE_BATCH / len(self.now.network.parameters)), 32)

    @property
    def is_batch_in_pieces(self) -> bool:
        return min(self.settings.batch or self.rows, self.rows) > self.largest_whole_batch

    def updates(self) -> Iterator[nn.Update]:
        """The updates that follow from now, with the settings as they stand."""
        s, now, trainer = self.settings, self.now, self.start.parts.trainer
        piece = max(int(_PIECE / len(now.network.parameters)), 16)
        return nn.train(
            now.network,
            self.problem.train.inputs,
            self.problem.train.targets,
            **build.training_for(s, self.problem),
            epochs=_FOR_EVER,
            seen=now.seen,
            state=now.optimizer_state,
            piece_size=piece if self.is_batch_in_pieces else None,
            differentiate=trainer.make(s.rate) if trainer and s.own_gradients else None,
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

    def latest(self, seen: int) -> Snapshot:
        """The last that is known and is not after `seen`."""
        seen = max(seen, self.first)
        if self.now.seen == seen:
            return self.now
        known = self._origin, *self._checkpoints.until(seen // self.rows)[-1:], self._epoch_start
        return max((s for s in (*known, self.now) if s.seen <= seen), key=lambda s: s.seen)

    def rewind(self, seen: int) -> None:
        """Go to the latest snapshot; `advance` covers the rest of the way."""
        self.now = self.latest(seen)
        self._steps = self.failure = None

    def release(self) -> None:
        """Work in hand refers back to its run, and would keep a large dataset in memory."""
        self._steps = None

    def revise(self, changes: Iterable[Change]) -> None:
        """Take other changes. All that followed from the first difference is forgotten."""
        old, new = self.changes, sorted(changes, key=lambda change: change.seen)
        since = min((change.seen for change in set(old) ^ set(new)), default=None)
        if since is None:
            return
        self.changes, self._steps, self.failure = new, None, None
        for record in (self._checkpoints, self._readings):
            record.cut(-(-since // self.rows))
        self.trail.cut(since)
        if self._epoch_start.seen >= since:
            self._epoch_start = self._origin
        made = [change for change in new if change.seen == since]
        only_adds = {c.key for c in old if c.seen == since} <= {c.key for c in made}
        if since == self.now.seen and only_adds:  # as when the user edits: no replay is needed
            network = edited(self.now.network, made)
            changed = replace(self.now, network=network, examined=False, best=None, replaced=None)
            self._arrive(
                self.now if network is self.now.network else self.examiner.if_quick(changed)
            )
        elif since <= self.first:
            self._begin()
        else:
            self.rewind(min(self.now.seen, since - 1))

    def bookmark(self, snapshot: Snapshot) -> Bookmark:
        pocket, best = snapshot.tally.pocket, snapshot.best
        return Bookmark(
            snapshot.seen,
            snapshot.network.parameters,
            snapshot.optimizer_state,
            snapshot.tally._replace(pocket=None),
            pocket.parameters if pocket else None,
            curve_of(self._readings.until(snapshot.seen // self.rows)),
            best and (best.epoch, best.loss, best.network.parameters),
        )

    def resume(self, bookmark: Bookmark) -> None:
        """Go straight to a place that a run like this one has been."""
        shaped = self.starting_network.with_parameters
        readings = readings_of(bookmark.curve)
        for reading in readings:
            self._readings.add(int(reading.epoch), reading)
        pocket = None if bookmark.pocket is None else shaped(bookmark.pocket)
        network, tally = shaped(bookmark.parameters), bookmark.tally._replace(pocket=pocket)
        self._steps = self.failure = None
        snapshot = Snapshot(bookmark.seen, network, bookmark.optimizer_state, tally)
        if bookmark.best:
            epoch, loss, parameters = bookmark.best
            is_kept = (
                self._ends_cycle(bookmark.seen) and readings[-1].epoch * self.rows == bookmark.seen
            )
            best, replaced = (
                Best(epoch, loss, shaped(parameters)),
                readings[-1] if is_kept else None,
            )
            snapshot = replace(snapshot, best=best, replaced=replaced)
        self._arrive(self.examiner.if_quick(snapshot))

    def _begin(self) -> None:
        network = edited(self.starting_network, self._changes_between(-1, self.first))
        self._arrive(self.examiner.if_quick(Snapshot(self.first, network, None, Tally())))

    def _work(self) -> Iterator[None]:
        """Train for ever, pausing after each small piece of work."""
        if not self.now.examined:
            self._arrive((yield from self.examiner.examine(self.now)))
            yield
        while not self.failure:
            yield from self._until_next_change()

    def _until_next_change(self) -> Iterator[None]:
        counting, tally, last = self.start.is_perceptron, self.tally, None
        upcoming = min((c.seen for c in self._changes_between(self.now.seen)), default=math.inf)
        due = self.trail.next_due(self.now.seen)
        try:
            for update in self.updates():
                self.worked += len(update.rows)
                if update.is_piece:
                    yield
                    continue
                last = update
                if last.seen >= due:
                    due = self.trail.note(last, due)
                if counting and last.deltas[0].any():
                    tally = self.examiner.corrected(tally, last)
                if last.seen % self.rows == 0 or last.seen >= min(self.goal, upcoming):
                    yield from self._commit(last, tally)
                    tally = self.tally
                yield
                if last.seen >= upcoming or (self.now.replaced and self.now.seen == last.seen):
                    return
        except nn.DivergedError as error:
            if last and last.seen > self.now.seen:
                yield from self._commit(last, tally)
            self.failure = error.with_traceback(None)
            yield
        except StoppedError:  # unlike a fault, this must not be met again in a replay
            raise
        except CodeError as error:
            self.failure = CodeError(str(error), error.line, error.hint)
            yield

    def _commit(self, update: nn.Update, tally: Tally) -> Iterator[None]:
        self.trail.cover(self.now.seen, update.seen)
        self.last_update = update
        snapshot = Snapshot(update.seen, update.network, update.state, tally, best=self.now.best)
        if self.start.keep == "best" and update.seen % self.rows == 0:
            snapshot = yield from self._with_best(snapshot)
        network = edited(snapshot.network, self._changes_between(self.now.seen, update.seen))
        if network is not snapshot.network:  # an edit is kept, and what came before it is not
            snapshot = Snapshot(update.seen, network, update.state, tally)
        self._arrive(
            snapshot if snapshot.examined else (yield from self.examiner.examine(snapshot))
        )

    def _with_best(self, snapshot: Snapshot) -> Generator[None, None, Snapshot]:
        """At the end of the epochs, the best of them takes the place of the last."""
        snapshot = yield from self.examiner.examine(snapshot)
        epoch, best = snapshot.seen // self.rows, snapshot.best
        reading = snapshot.reading(epoch)
        if reading.choosing and (best is None or reading.choosing.loss < best.loss):
            best = Best(epoch, reading.choosing.loss, snapshot.network)
        snapshot = replace(snapshot, best=best)
        if not (best and self._ends_cycle(snapshot.seen)):
            return snapshot
        kept = replace(snapshot, network=best.network, replaced=reading)
        return (yield from self.examiner.examine(kept))

    def _ends_cycle(self, seen: int) -> bool:
        return seen % ((self.start.epochs or 1) * self.rows) == 0

    def _changes_between(self, after: int, until: float = math.inf) -> list[Change]:
        return [change for change in self.changes if after < change.seen <= until]

    def _arrive(self, snapshot: Snapshot) -> None:
        self.now = snapshot
        if snapshot.seen == self.first:
            self._origin = snapshot
        if snapshot.seen % self.rows == 0:
            self._epoch_start = snapshot
            if snapshot.examined:
                self._checkpoints.add(self.epoch, snapshot)
                self._readings.add(self.epoch, snapshot.replaced or snapshot.reading(self.epoch))
