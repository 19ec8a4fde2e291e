"""Runs a sweep seed by seed, so that when it is cancelled each variant has had the same seeds."""

import time
from dataclasses import replace

import numpy as np

from nn.arrays import Array
from nn.data import Problem
from nn.lab.engine import build
from nn.lab.engine.run import Run
from nn.lab.engine.snapshot import Reading
from nn.lab.settings.declarations import SETTINGS, Settings
from nn.lab.settings.sweep_catalog import SWEEPS
from nn.lab.state import Sweep, Trace
from nn.plots.boundaries import miniature

SEEDS, SEEDS_OF_A_VARIANT = 20, 10
VALIDATION = 20  # percent, where the settings hold none back
_POINTS = 101


def choosing_curves(history: list[Reading]) -> Array:
    """Three rows: the epochs, and the loss and the score on the rows to choose by."""
    rows = [(r.epoch, r.choosing.loss, r.choosing.score) for r in history if r.choosing]
    return np.reshape(rows, (-1, 3)).T


def with_validation(settings: Settings) -> Settings:
    """A run that has test rows is compared on validation rows, so that those stay unseen."""
    has_test_rows = settings.split < 100 or not SETTINGS["split"].applies(settings)
    is_lacking = has_test_rows and not settings.validation
    return replace(settings, validation=VALIDATION) if is_lacking else settings


def runs_in(sweep: Sweep) -> int:
    return len(sweep.labels) * (SEEDS if sweep.varied == "seed" else SEEDS_OF_A_VARIANT)


def epochs_in(sweep: Sweep) -> Array:
    """Those at which every trace has its values."""
    return np.linspace(0, sweep.epochs, min(sweep.epochs + 1, _POINTS))


def variants_of(settings: Settings, varied: str) -> dict[str, Settings]:
    """By their labels. `varied` is one of SWEEPS, or "seed" to vary nothing else."""
    return {f"{SEEDS} seeds": settings} if varied == "seed" else SWEEPS[varied].variants(settings)


class Sweeper:
    def __init__(self, sweep: Sweep, settings: Settings, problem: Problem) -> None:
        is_at_hand = bool(settings.validation) == bool(len(problem.validation.rows))
        self._sweep, self._problem = sweep, problem if is_at_hand else build.problem_for(settings)
        self._axes = settings.x, settings.y
        self._variants = list(variants_of(settings, sweep.varied).values())
        self._in_hand: tuple[int, Run] | None = None  # the run's place in the sweep, and the run

    def is_for(self, sweep: Sweep) -> bool:
        return replace(sweep, traces=(), share_of_next=0) == replace(
            self._sweep, traces=(), share_of_next=0
        )

    def work(self, sweep: Sweep, seconds: float) -> Sweep:
        deadline = time.perf_counter() + seconds
        while sweep.is_going and time.perf_counter() < deadline:
            run = self._run_at(len(sweep.traces))
            stops_early = run.start.epochs is None
            run.advance(sweep.epochs * run.rows, deadline, settle=stops_early)
            if run.epoch < sweep.epochs and not run.failure and not (stops_early and run.converged):
                return replace(sweep, share_of_next=run.epoch / sweep.epochs)
            traces = (*sweep.traces, self._trace(sweep, run))
            is_going = len(traces) < runs_in(sweep)
            sweep = replace(sweep, traces=traces, share_of_next=0, is_going=is_going)
            run.release()
        return sweep

    def _trace(self, sweep: Sweep, run: Run) -> Trace:
        epochs, *curves = choosing_curves(run.history)
        loss, score = (np.interp(epochs_in(sweep), epochs, curve) for curve in curves)
        final = run.now.reading(0).choosing
        assert final is not None
        is_pictures = self._problem.dataset.image_side
        regions = "" if is_pictures else miniature(self._problem, run.now.network, self._axes)
        return Trace(loss, score, bool(run.failure), (final.loss, final.score), regions)

    def _run_at(self, place: int) -> Run:
        if self._in_hand is None or self._in_hand[0] != place:
            earlier_seeds, variant = divmod(place, len(self._variants))
            settings = replace(self._variants[variant], seed=earlier_seeds + 1)
            self._in_hand = place, Run(settings, self._problem)
        return self._in_hand[1]
