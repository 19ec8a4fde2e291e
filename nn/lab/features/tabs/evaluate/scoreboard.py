"""The network's score beside a linear model's and the constant answer's, and cross-validation."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from nn.arrays import Array
from nn.data.text import brief, excerpt
from nn.lab.context import Lab
from nn.lab.engine import baselines, verdict
from nn.lab.engine.baselines import Linear
from nn.lab.engine.cross_validation import cross_validating
from nn.lab.engine.jobs import Background, Job, RefusalError
from nn.lab.engine.sources import problem_id
from nn.lab.engine.suspects import far_value
from nn.lab.settings import links
from nn.lab.state import Folds, State
from nn.lab.transitions import paused
from nn.lab.ui.formats import NOTHING, share
from nn.lab.ui.markup import Html, html, tag
from nn.lab.ui.screen import Screen


def on_folds(lab: Lab, *_: str) -> Job[State]:
    if lab.problem.dataset.obstacle or lab.state.model:
        raise RefusalError("Cross-validation trains afresh, so it needs rows and no opened model.")
    scores = yield from cross_validating(lab.settings, lab.problem, lab.epochs)
    return replace(paused(lab), folds=Folds(_recipe(lab), scores))


def _recipe(lab: Lab) -> str:
    chosen = {**links.spelled_out(lab.settings), "threshold": lab.settings.threshold}
    return repr((problem_id(lab.state, lab.settings), chosen, lab.settings.code))


def _linear(lab: Lab) -> Background[Linear]:
    return lab.problem.kept("linear", None, lambda: Background(baselines.fitting(lab.problem)))


def polish(lab: Lab) -> bool:
    return _linear(lab).go_on()


def show(lab: Lab, outputs: Array, screen: Screen) -> None:
    folds, linear = lab.state.folds, _linear(lab).result
    if folds and folds.recipe != lab.memo(
        "folds' recipe", (lab.settings, lab.problem), lambda: _recipe(lab)
    ):
        folds = None
    key = lab.steady, lab.status, lab.settings.threshold, folds, linear is None
    words, board = lab.memo("scoreboard", key, lambda: _parts(lab, outputs, linear, folds))
    screen.put("verdict", words)
    screen.put("scoreboard", board)


def _parts(
    lab: Lab, outputs: Array, linear: Linear | None, folds: Folds | None
) -> tuple[Html, Html]:
    problem = lab.problem
    ours = baselines.answers_from(problem, outputs, lab.settings.threshold)
    straight = baselines.answers_from(problem, linear.outputs) if linear else None
    rivals = {
        "This network": ours,
        "Ridge regression" if problem.regression else "Logistic regression": straight,
        f"Always {baselines.constant_text(problem)}": baselines.constant(problem),
    }
    rare = verdict.rare_class(problem)
    heads = ["Model", "R²" if problem.regression else "Accuracy", "95% interval"]
    heads += ["Off by, on average"] if problem.regression else []
    heads += [f"Finds “{excerpt(problem.dataset.classes[rare], 12)}”"] if rare is not None else []
    width = len(heads) - 1
    heads += ["Five folds: mean (range)"] if folds else []
    rows = []
    for index, (name, answers) in enumerate(rivals.items()):
        cells = [NOTHING] * width if answers is None else _cells(lab, answers)
        if folds:
            scores = np.array(folds.scores)[:, index]
            mean, low, high = (share(f(scores), problem.regression) for f in (np.mean, min, max))
            cells.append(f"{mean} ({low} to {high})")
        rows.append(tag("tr", tag("th", name, scope="row"), (tag("td", cell) for cell in cells)))
    head = tag("tr", (tag("th", name, scope="col") for name in heads))
    board = tag("table.listing.wraps", tag("thead", head), tag("tbody", rows))
    return html(" ".join(_sentences(lab, ours, straight, linear))), board


def _cells(lab: Lab, answers: Array) -> list[str]:
    problem = lab.problem
    score, interval = baselines.scored(problem, answers)
    low, high = (share(end, problem.regression) for end in interval)
    cells = [
        share(score, problem.regression),
        f"{low} to {high}" if np.isfinite(interval[0]) else NOTHING,
    ]
    if problem.regression:
        cells.append(brief(float(np.abs(answers - baselines.truth(problem)).mean()), 3))
    if (rare := verdict.rare_class(problem)) is not None:
        is_rare = baselines.truth(problem) == rare
        cells.append(f"{np.count_nonzero(answers[is_rare] == rare):,} of {is_rare.sum():,}")
    return cells


def _sentences(
    lab: Lab, ours: Array, straight: Array | None, linear: Linear | None
) -> Iterator[str]:
    problem, run = lab.problem, lab.run
    yield f"On {verdict.rows_text(run)}."
    if straight is not None and linear and len(problem.test.rows):
        if not (run.now.seen or run.opened):
            yield "The network is untrained."
        elif verdict.rare_class(problem) is not None:
            yield "With a rare class, accuracy says little: see how many are found."
        elif baselines.beats(problem, ours, straight):
            yield "The network beats the linear model."
        elif baselines.beats(problem, straight, ours):
            yield "The linear model beats the network."
        else:
            yield "The difference between the network and the linear model could be luck."
        if linear.rows < len(problem.train.rows):
            yield f"To save time, that was fitted on {linear.rows:,} of the rows."
    yield verdict.giveaway_text(run)
    if not lab.is_moving and run.now.seen:
        yield verdict.wild_row_text(run) or problem.kept("far", None, lambda: far_value(problem))
