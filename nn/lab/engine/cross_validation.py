"""Five-fold cross-validation of the settings, beside the baselines. The test rows stay out."""

from collections.abc import Generator

import numpy as np

from nn.data import Problem
from nn.data.problem import folds
from nn.lab.engine import baselines, build
from nn.lab.engine.jobs import Job, RefusalError, in_part, labelled
from nn.lab.engine.races import Entrant, Finish, can_be_stacked, racing
from nn.lab.engine.snapshot import Examiner
from nn.lab.settings.declarations import Settings
from nn.own import CodeError

FOLDS = 5
_LABEL = "Cross-validating…"


def cross_validating(
    settings: Settings, whole: Problem, epochs: int
) -> Job[tuple[tuple[float, ...], ...]]:
    """For each fold, the scores of the network, the linear model and the constant answer."""
    rows, scores = np.union1d(whole.train.rows, whole.validation.rows), list[tuple[float, ...]]()
    if len(rows) < 2 * FOLDS:
        raise RefusalError(f"Cross-validation needs at least {2 * FOLDS} training rows.")
    parts = folds(whole.dataset, rows, FOLDS, settings.sample)
    at_once = FOLDS if can_be_stacked(Entrant(settings, whole)) else 1  # large ones need the room
    for first in range(0, FOLDS, at_once):
        problems = (build.problem_for(settings, rows=part) for part in parts[first:][:at_once])
        entrants = [Entrant(settings, problem) for problem in problems]
        steps = in_part(racing(entrants, epochs), first, at_once, FOLDS)
        for entrant, finish in zip(entrants, (yield from labelled(_LABEL, steps)), strict=True):
            _require_sound(finish, len(scores) + 1)
            scoring = in_part(_scoring(entrant, finish), first + at_once, 0, FOLDS)
            scores.append((yield from labelled(_LABEL, scoring)))
    return tuple(scores)


def _require_sound(finish: Finish, fold: int) -> None:
    if isinstance(finish.failure, CodeError):
        raise RefusalError(f"Your code failed in fold {fold}: {finish.failure}")
    if finish.failure:
        raise RefusalError(f"Training diverged in fold {fold}. Lower the learning rate.")


def _scoring(entrant: Entrant, finish: Finish) -> Generator[None, None, tuple[float, ...]]:
    settings, problem = entrant
    examiner = Examiner(problem, build.loss_for(settings, problem), finish.network)
    last = yield from examiner.forward(finish.network, problem.test.inputs)
    assert last is not None
    linear = yield from baselines.fitting(problem)
    answers = (
        baselines.answers_from(problem, last.outputs, settings.threshold),
        baselines.answers_from(problem, linear.outputs),
        baselines.constant(problem),
    )
    return tuple(baselines.score_of(problem, each) for each in answers)
