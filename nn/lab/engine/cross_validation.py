"""Five-fold cross-validation of the settings, beside the baselines. The test rows stay out."""

import time

import numpy as np

from nn.data import Problem
from nn.data.problem import folds
from nn.lab.engine import baselines, build
from nn.lab.engine.jobs import Background, Job, JobStatus, RefusalError
from nn.lab.engine.run import Run
from nn.lab.settings.declarations import Settings
from nn.own import CodeError

FOLDS = 5
_SLICE = 0.02  # seconds


def cross_validating(
    settings: Settings, whole: Problem, epochs: int
) -> Job[tuple[tuple[float, ...], ...]]:
    """For each fold, the scores of the network, the linear model and the constant answer."""
    rows, scores = np.union1d(whole.train.rows, whole.validation.rows), []
    if len(rows) < 2 * FOLDS:
        raise RefusalError(f"Cross-validation needs at least {2 * FOLDS} training rows.")
    for index, parts in enumerate(folds(whole.dataset, rows, FOLDS, settings.sample)):
        label = f"Cross-validating: fold {index + 1} of {FOLDS}…"
        problem = build.problem_for(settings, rows=parts)
        run, stops_early = Run(settings, problem), settings.epochs is None
        while run.epoch < epochs and not (run.failure or (stops_early and run.converged)):
            run.advance(epochs * run.rows, time.perf_counter() + _SLICE, settle=stops_early)
            yield JobStatus(label, (index + run.epoch / epochs) / FOLDS)
        run.release()
        if isinstance(run.failure, CodeError):
            raise RefusalError(f"Your code failed in fold {index + 1}: {run.failure}")
        if run.failure or run.now.outputs is None:
            raise RefusalError(f"Training diverged in fold {index + 1}. Lower the learning rate.")
        linear = Background(baselines.fitting(problem))
        while linear.go_on():
            yield JobStatus(label, (index + 1) / FOLDS)
        assert linear.result is not None
        answers = (
            baselines.answers_from(problem, run.now.outputs, settings.threshold),
            baselines.answers_from(problem, linear.result.outputs),
            baselines.constant(problem),
        )
        scores.append(tuple(baselines.score_of(problem, each) for each in answers))
    return tuple(scores)
