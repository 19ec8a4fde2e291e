"""Runs a sweep: the same seeds for each variant of the settings."""

import time
from dataclasses import replace
from itertools import accumulate

import numpy as np

from nn.arrays import Array
from nn.data import Problem
from nn.lab.engine import build
from nn.lab.engine.jobs import Background
from nn.lab.engine.races import Entrant, Finish, can_be_stacked, racing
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
        self._heats = self._planned(runs_in(sweep) // len(self._variants))
        self._in_hand: tuple[int, Background[list[Finish]]] | None = None  # with its place

    def _planned(self, seeds: int) -> dict[int, tuple[int, range]]:
        """A variant and some of its seeds, by the number of runs that come before them.

        Large networks take turns seed by seed, so that a sweep is fair when it is cancelled.
        """
        is_small = [can_be_stacked(Entrant(each, self._problem)) for each in self._variants]
        heats = [(index, range(1, seeds + 1)) for index, small in enumerate(is_small) if small]
        for seed in range(1, seeds + 1):
            heats += [(i, range(seed, seed + 1)) for i, small in enumerate(is_small) if not small]
        places = accumulate((len(some) for _, some in heats), initial=0)
        return dict(zip(places, heats, strict=False))

    def is_for(self, sweep: Sweep) -> bool:
        return replace(sweep, traces=(), runs_in_hand=0) == replace(
            self._sweep, traces=(), runs_in_hand=0
        )

    def work(self, sweep: Sweep, seconds: float) -> Sweep:
        deadline = time.perf_counter() + seconds
        while sweep.is_going and time.perf_counter() < deadline:
            variant, seeds = self._heats[len(sweep.traces)]
            if self._in_hand is None or self._in_hand[0] != len(sweep.traces):
                settings = (replace(self._variants[variant], seed=seed) for seed in seeds)
                entrants = [Entrant(each, self._problem) for each in settings]
                self._in_hand = len(sweep.traces), Background(racing(entrants, sweep.epochs))
            heat = self._in_hand[1]
            heat.go_on()
            if heat.result is None:
                sweep = replace(sweep, runs_in_hand=heat.share * len(seeds))
                continue
            traces = (*sweep.traces, *(self._trace(sweep, variant, each) for each in heat.result))
            is_going = len(traces) < runs_in(sweep)
            sweep = replace(sweep, traces=traces, runs_in_hand=0, is_going=is_going)
        return sweep

    def _trace(self, sweep: Sweep, variant: int, finish: Finish) -> Trace:
        network, final, curve, failure = finish
        losses, scores, _ = zip(*curve.values(), strict=True)
        loss, score = (np.interp(epochs_in(sweep), list(curve), each) for each in (losses, scores))
        is_pictures = self._problem.dataset.image_side
        regions = "" if is_pictures else miniature(self._problem, network, self._axes)
        return Trace(variant, loss, score, bool(failure), (final.loss, final.score), regions)
