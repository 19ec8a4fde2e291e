"""The engine: keeps a run in step with the state, and moves it on."""

import time
from dataclasses import replace

from nn.lab.engine.marking import Marker
from nn.lab.engine.pace import Pace
from nn.lab.engine.run import Run
from nn.lab.engine.snapshot import Bookmark
from nn.lab.engine.sources import Sources, problem_id
from nn.lab.engine.sweeps import Sweeper
from nn.lab.settings.catalog import OWN
from nn.lab.settings.declarations import Effect
from nn.lab.state import State

_PATIENCE = 50  # epochs that a perceptron gets, on "auto", before it is stopped
_TELLING = 0.7  # seconds


def epochs_of(run: Run) -> int:
    """How many one press of Train gives."""
    return run.start.epochs or _PATIENCE


def goal_of(state: State, run: Run) -> int:
    """The rows seen at which the run will next come to rest."""
    if state.motion == "train":
        stretch = epochs_of(run) * run.rows
        return (state.seen // stretch + 1) * stretch
    return state.goal if state.motion else state.seen


def is_replaying(state: State, run: Run) -> bool:
    return run.now.seen < state.seen and not run.failure


class Engine:
    """Of a state it changes only how far the run, the sweep and the marking have got."""

    run: Run

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self.marker = Marker(sources)
        self._recipe: object = None  # all that the run was made from, but its changes
        self._left_at: object = None  # the state's place and motion, when last handed back
        self._pace: Pace | None = None
        self._sweeper: Sweeper | None = None
        self._replay: tuple[float, int, int] | None = None  # its start: time, rows worked, to go

    def forget(self) -> None:
        """The run was broken off in the middle of its work, and is to be made afresh."""
        self._recipe = self._sweeper = None

    def align(self, state: State, bookmark: Bookmark | None = None) -> State:
        """Make the run that of this state, as near to its place as is known without training."""
        settings = self._sources.resolve(state, state.choices).settings
        recipe = (
            problem_id(state, settings),
            settings.part(Effect.MODEL, Effect.LIVE),
            settings.cycle,
            settings.code,
        )
        if recipe != self._recipe:
            problem = self._sources.problem(state, settings)
            opened = self._sources.model(state.model) if state.model else None
            if self._recipe:
                self.run.release()
            self.run, self._recipe = Run(settings, problem, state.changes, opened), recipe
            self._left_at = self._pace = None
        run = self.run
        run.start = settings
        if (state.seen, state.motion, state.changes) != self._left_at:
            self._replay = None
            run.rewind(state.seen)
            run.revise(state.changes)
        if bookmark and bookmark.seen > run.now.seen:
            run.resume(bookmark)
        is_standing_in = state.awaited and settings.dataset != OWN
        if run.problem.dataset.obstacle or is_standing_in:  # then there is nothing to learn
            state = replace(state, seen=run.first, motion="", goal=0)
        return self._noted(state)

    def train(self, state: State, seconds: float) -> tuple[State, bool]:
        """Work for at most about this long. Also returns whether there is more to do at once."""
        run, end = self.run, goal_of(state, self.run)
        is_playing = state.motion == "train" and not is_replaying(state, run)
        if is_playing:
            goal = min(end, self._due(end))
        else:
            goal, self._pace = state.seen if state.motion == "train" else end, None
        if not is_replaying(state, run):
            self._replay = None
        elif self._replay is None:
            self._replay = time.perf_counter(), run.worked, state.seen - run.now.seen
        stops_early = is_playing and run.start.epochs is None
        run.advance(goal, time.perf_counter() + seconds, settle=stops_early)
        if run.now.seen >= end or run.failure or (stops_early and run.converged):
            state, goal, self._pace = replace(state, motion="", goal=0), 0, None
        return self._noted(state), not run.failure and (run.now.seen < goal or not run.now.examined)

    @property
    def seconds_left(self) -> float | None:
        """Of a replay that has gone on for long enough to tell, at its pace so far."""
        if self._replay is None:
            return None
        began, worked, rows = self._replay
        spent, done = time.perf_counter() - began, self.run.worked - worked
        return max(spent * (rows - done) / done, 0) if done and spent > _TELLING else None

    def sweep(self, state: State, seconds: float) -> State:
        sweep = state.sweep
        if not (sweep and sweep.is_going):
            self._sweeper = None
            return state
        if not (self._sweeper and self._sweeper.is_for(sweep)):
            at_hand = problem_id(state, self.run.start), self.run.start.parts.digest
            if (sweep.problem_id, sweep.code) != at_hand:  # its rows, or its code, have gone
                return replace(state, sweep=replace(sweep, is_going=False))
            settings = self._sources.resolve(state, sweep.choices).settings
            self._sweeper = Sweeper(sweep, settings, self.run.problem)
        return replace(state, sweep=self._sweeper.work(sweep, seconds))

    def _due(self, end: int) -> int:
        run = self.run
        if run.start.speed == "max":
            return end
        self._pace = self._pace or Pace(run)
        due = self._pace.due(run.start.speed, epochs_of(run))
        return -(-due // run.rows) * run.rows if run.examiner.is_costly else due

    def _noted(self, state: State) -> State:
        """With the place that the run has come to."""
        run = self.run
        # One row further is what makes a run that diverged do so again when it is replayed.
        seen = run.now.seen + 1 if run.failure else max(state.seen, run.now.seen)
        furthest = max(state.furthest, run.now.seen)
        self._left_at = seen, state.motion, state.changes
        if (seen, furthest) == (state.seen, state.furthest):
            return state
        return replace(state, seen=seen, furthest=furthest)
