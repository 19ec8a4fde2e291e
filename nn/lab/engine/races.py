"""Many runs to their ends, for sweeps and folds. Small ones train together, as one stack."""

import time
from collections.abc import Generator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

import nn
from nn.data import Problem
from nn.data.problem import Samples
from nn.lab.engine import build
from nn.lab.engine.jobs import in_part
from nn.lab.engine.run import Run
from nn.lab.settings.declarations import Settings
from nn.metrics import Result, result_of
from nn.network import Pass
from nn.own import CodeError
from nn.products import LARGE_LAYER
from nn.stacks import member

_SLICE = 0.005  # seconds
# In multiplications for one network, past which a stack is no quicker, or keeps the page waiting.
_MOST_IN_A_BATCH, _MOST_IN_A_READING = 30_000, 1_000_000


class Entrant(NamedTuple):
    settings: Settings
    problem: Problem


class Finish(NamedTuple):
    """Its results are on the rows that are there to choose by."""

    network: nn.Network  # that was kept
    final: Result
    curve: dict[float, Result]  # by epoch
    failure: nn.DivergedError | CodeError | None = None


Racing = Generator[float, None, list[Finish]]  # yields the share that is done


def can_be_stacked(entrant: Entrant) -> bool:
    settings, problem = entrant
    network, rows = build.network_for(settings, problem), len(problem.train.rows)
    size = len(network.parameters)
    return (
        not settings.uses_code  # which expects the arrays of one network
        and size < LARGE_LAYER
        and size * min(settings.batch or rows, rows) <= _MOST_IN_A_BATCH
        and size * len(problem.choosing.rows) <= _MOST_IN_A_READING
    )


def racing(entrants: Sequence[Entrant], epochs: int) -> Racing:
    """Each gets the numbers of its own run. They differ in their seeds, or else their rows."""
    groups: dict[object, list[int]] = {}
    for index, entrant in enumerate(entrants):
        groups.setdefault(_shape_of(entrant) if can_be_stacked(entrant) else index, []).append(
            index
        )
    finishes: dict[int, Finish] = {}
    for group in groups.values():
        alike = [entrants[index] for index in group]
        steps = _together(alike, epochs) if len(alike) > 1 else _alone(alike[0], epochs)
        found = yield from in_part(steps, len(finishes), len(group), len(entrants))
        finishes |= zip(group, found, strict=True)
    return [finishes[index] for index in range(len(entrants))]


def _shape_of(entrant: Entrant) -> object:
    settings, problem = entrant
    weighing = build.loss_for(settings, problem).weighing
    return problem.train.inputs.shape, problem.choosing.targets.shape, weighing and weighing[1]


def to_the_end(run: Run, epochs: int) -> Generator[float, None, Run]:
    """As one press of Train would take it. Yields the share that is done."""
    stops_early = run.start.epochs is None
    try:
        while run.epoch < epochs and not (run.failure or (stops_early and run.converged)):
            run.advance(epochs * run.rows, time.perf_counter() + _SLICE, settle=stops_early)
            yield run.epoch / epochs
    finally:
        run.release()
    return run


def _alone(entrant: Entrant, epochs: int) -> Racing:
    run = yield from to_the_end(Run(*entrant), epochs)
    final = run.now.reading(0).choosing
    assert final is not None
    curve = {reading.epoch: reading.choosing for reading in run.history if reading.choosing}
    return [Finish(run.now.network, final, curve, run.failure)]


def _together(entrants: list[Entrant], epochs: int) -> Racing:
    field, finishes = _Field(entrants, epochs), []
    with suppress(nn.DivergedError):  # all of them have
        while not field.has_finished:
            yield field.advance(time.perf_counter() + _SLICE)
    for index, entrant in enumerate(entrants):
        finish = field.finish_of(index)
        # One that has diverged is run again by itself, for its last finite weights.
        finishes += [finish] if finish else (yield from in_part(_alone(entrant, epochs), 1, 0, 1))
    return finishes


class _Field:
    """A stack, with each of its networks' curves and the epoch that it is to keep."""

    def __init__(self, entrants: list[Entrant], epochs: int) -> None:
        self._settings, problem = entrants[0]
        self._entrants, self._loss = entrants, build.loss_for(self._settings, problem)
        self._epochs, self._rows = epochs, len(problem.train.rows)
        self._choosing = _stacked([each.problem.choosing for each in entrants])
        self._curves: list[dict[float, Result]] = [{} for _ in entrants]
        self._kept: dict[int, tuple[int, nn.Network]] = {}
        self.has_finished = False
        self._note(0, nn.stack(build.network_for(*entrant) for entrant in entrants))
        train = _stacked([each.problem.train for each in entrants])
        seeds = [each.settings.seed for each in entrants]
        options = build.training_for(self._settings, problem)
        options["seed"] = seeds if len(set(seeds)) > 1 else seeds[0]
        self._updates = nn.train(
            self._latest, train.inputs, train.targets, epochs=epochs, **options
        )

    @np.errstate(over="ignore", invalid="ignore")
    def advance(self, deadline: float) -> float:
        """Returns the share that is done."""
        for update in self._updates:
            if update.seen % self._rows == 0:
                have_converged = self._settings.epochs is None and update.network == self._latest
                self._note(update.seen // self._rows, update.network)
                if have_converged:
                    break
            if time.perf_counter() > deadline:
                return update.seen / (self._epochs * self._rows)
        self.has_finished = True
        return 1

    def _note(self, epoch: int, stacked: nn.Network) -> None:
        self._latest, output = stacked, stacked.layers[-1].activation
        inputs, sums, outputs = stacked.forward(self._choosing.inputs)[-1]
        for index, (_, problem) in enumerate(self._entrants):
            last, curve = Pass(inputs, sums[index], outputs[index]), self._curves[index]
            targets = problem.choosing.targets
            curve[epoch] = result_of(output, last, targets, self._loss, problem.regression)
            kept = self._kept[index][0] if epoch else 0
            if self._settings.keep == "last" or not kept or curve[epoch].loss < curve[kept].loss:
                self._kept[index] = epoch, stacked

    def finish_of(self, index: int) -> Finish | None:
        if not self.has_finished or np.isnan(self._latest.layers[0].weights[index]).any():
            return None
        (epoch, stacked), curve = self._kept[index], self._curves[index]
        return Finish(member(stacked, index), curve[epoch], curve)


def _stacked(parts: list[Samples]) -> Samples:
    """On a leading axis, unless all have the same."""
    if all(part is parts[0] for part in parts):
        return parts[0]
    return Samples(*map(np.stack, zip(*parts, strict=True)))
