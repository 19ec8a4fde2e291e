"""What a finished run's score means, beside the constant answer and the luck of so few rows."""

from typing import NamedTuple

import numpy as np

from nn.arrays import Array, Mask
from nn.data import Problem
from nn.data.text import excerpt
from nn.lab.engine import baselines, suspects
from nn.lab.engine.run import Run
from nn.lab.settings.catalog import OWN
from nn.lab.ui.formats import count, share
from nn.metrics import r_squared
from nn.ranking import Ranking, ranking_of
from nn.uncertainty import Z

_RARE = 0.2  # of the training rows
_FEW = 3  # rows


class Standing(NamedTuple):
    result: str  # the score with its interval, its rows, and the constant answer's
    is_better: bool  # than the constant answer, beyond chance
    is_no_better: bool  # not even by chance
    closed: float  # the share of the way from the constant answer's score to a perfect one
    surely_closed: float  # the same, at the low end of the interval


def rows_text(run: Run) -> str:
    problem = run.problem
    if len(problem.test.rows):
        return count(len(problem.test.rows), "test row")
    rows = len(problem.train.rows)
    return (
        f"{count(rows, 'row')} that it may have trained on"
        if run.opened
        else count(rows, "training row")
    )


def answers_of(run: Run) -> Array:
    """For the judged rows."""
    assert run.now.outputs is not None
    return baselines.answers_from(run.problem, run.now.outputs, run.start.threshold)


def standing(run: Run) -> Standing:
    problem, regression = run.problem, run.problem.regression
    ours, theirs = answers_of(run), baselines.constant(problem)
    (score, (low, high)), base = (
        baselines.scored(problem, ours),
        baselines.score_of(problem, theirs),
    )
    written = [share(each, regression) for each in (score, low, high, base)]
    own = f"R² {written[0]}" if regression else written[0]
    spread = f" (likely {written[1]} to {written[2]})" if len(problem.test.rows) > 1 else ""
    result = f"{own}{spread} on {rows_text(run)}, against a baseline of {written[3]}"
    gap = max(1 - max(base, 0), 1e-9)
    closed, surely = ((each - max(base, 0)) / gap for each in (score, low))
    is_better = baselines.beats(problem, ours, theirs) and score > 0
    return Standing(result, is_better, score <= base, closed, surely)


def rare_class(problem: Problem) -> int | None:
    if len(problem.dataset.classes) != 2 or problem.dataset.obstacle:
        return None
    second = float(problem.train.targets.mean())
    return 1 if second < _RARE else 0 if second > 1 - _RARE else None


def class_of_interest(problem: Problem) -> int:
    """Of two: the rare one, or else the second."""
    return 0 if rare_class(problem) == 0 else 1


def ranking_for(problem: Problem, outputs: Array, targets: Array) -> Ranking | None:
    """Of the class of interest, by its chance."""
    interest = class_of_interest(problem)
    return ranking_of(outputs[:, 0] if interest else 1 - outputs[:, 0], targets == interest)


def ranks_beyond_chance(run: Run) -> float | None:
    """The area under the ROC curve on the test rows, if that is surely above a half."""
    problem, outputs = run.problem, run.now.outputs
    if outputs is None or not (run.start.has_one_chance and len(problem.test.rows)):
        return None
    ranking = ranking_for(problem, outputs, baselines.truth(problem))
    is_sure = ranking and ranking.roc_area - Z * ranking.roc_area_error > 0.5
    return ranking.roc_area if ranking and is_sure else None


class Finds(NamedTuple):
    text: str
    recall: float
    is_beyond_chance: bool


def finds(run: Run, rare: int) -> Finds | None:
    """How many of a rare class are found, if the judged rows have any."""
    is_rare, is_called = baselines.truth(run.problem) == rare, answers_of(run) == rare
    if not is_rare.any():
        return None
    found, alarms = int((is_rare & is_called).sum()), int((is_called & ~is_rare).sum())
    name = excerpt(run.problem.dataset.classes[rare], 20)
    rows = "test rows" if len(run.problem.test.rows) else "rows"
    text = f"It finds {found or 'none'} of the {is_rare.sum():,} {rows} that are “{name}”"
    if found or alarms:
        text += f", with {count(alarms, 'false alarm')}"
    return Finds(f"{text}.", found / is_rare.sum(), _go_together(is_rare, is_called))


def most_missed(run: Run) -> Finds | None:
    """Of the classes with a few judged rows, the one of which it finds least, if under half."""
    if run.problem.regression:
        return None
    truth = baselines.truth(run.problem).astype(np.intp)
    rows, found = np.bincount(truth), np.bincount(truth, truth == answers_of(run))
    recalls = np.where(rows >= _FEW, found / np.maximum(rows, 1), 1)
    return finds(run, int(recalls.argmin())) if recalls.min() < 0.5 else None


def _go_together(first: Mask, second: Mask) -> bool:
    """Beyond chance. Counts as small as these need the correction for continuity."""
    one, other = first.mean(), second.mean()
    excess = np.count_nonzero(first & second) - len(first) * one * other - 0.5
    return bool(excess > Z * np.sqrt(len(first) * one * other * (1 - one) * (1 - other)))


def wants_threshold(run: Run) -> bool:
    """It finds under half of a rare class, though it ranks that class well."""
    rare = rare_class(run.problem)
    found = None if rare is None else finds(run, rare)
    return bool(
        found and found.recall < 0.5 and run.start.threshold == 0.5 and ranks_beyond_chance(run)
    )


def giveaway_text(run: Run) -> str:
    name = suspects.giveaway(run.problem) if run.start.dataset == OWN else ""
    return f"{excerpt(name)} alone gives the answer away." if name else ""


def wild_row_text(run: Run) -> str:
    problem, outputs = run.problem, run.now.outputs
    if outputs is None or not problem.regression or run.start.dataset != OWN:
        return ""
    if pulling := suspects.far_target(problem, problem.train.rows):
        return f"{pulling} Training on it leaves {standing(run).result}."
    wild = suspects.wild_row(problem, problem.judged, outputs)
    if wild is None:
        return ""
    targets = problem.judged.targets
    rest = r_squared(*(np.delete(each, wild.place, axis=0) for each in (outputs, targets)))
    whole = r_squared(outputs, targets)
    if rest - whole < 0.01 or rest <= 0:
        return ""
    return (
        f"{wild.name} makes {min(wild.share, 0.99):.0%} of the error: R² is {share(whole, True)} "
        f"with it, and {share(rest, True)} without."
    )
