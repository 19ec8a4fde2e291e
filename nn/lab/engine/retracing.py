"""Trails are not saved, being large and easy to make again: a run is replayed for its own."""

import time
from collections.abc import Generator

import numpy as np

import nn
from nn.lab.engine.run import Run

Path = dict[int, np.ndarray]  # the parameters, by the rows seen

_SLICE = 0.01  # seconds


def has_gap(run: Run) -> bool:
    return run.trail.whole_until < run.now.seen


def fill_gap(run: Run) -> Generator[float, None, None]:
    twin = Run(run.start, run.problem, run.changes, run.opened)
    yield from replay(twin, run.now.seen)
    run.trail.fill_from(twin.trail)


def last_update(run: Run) -> Generator[float, None, nn.Update | None]:
    """The one that led to where the run is."""
    seen = run.now.seen
    if seen == run.first or (run.last_update and run.last_update.seen == seen):
        return run.last_update if seen > run.first else None
    twin = Run(run.start, run.problem, run.changes, run.opened)
    twin.resume(run.bookmark(run.latest(seen - 1)))
    yield from replay(twin, seen)
    return twin.last_update


def replay(run: Run, until: int) -> Generator[float, None, None]:
    """Gives the share that is done."""
    try:
        while run.now.seen < until and not run.failure:
            run.advance(until, time.perf_counter() + _SLICE)
            yield min(run.worked / (until - run.first), 1)
    finally:
        run.release()


def path_of(run: Run) -> Path:
    """From the starting weights to the present ones."""
    start, now = run.latest(run.first), run.now
    between = run.trail.path(now.seen)
    return {start.seen: start.network.parameters, **between, now.seen: now.network.parameters}
