"""What there is to say of a single layer: the perceptron's tally, and the one-go solution."""

from dataclasses import replace
from itertools import islice

import nn
from nn.data.text import brief
from nn.lab.context import Lab
from nn.lab.settings.changes import Parameter
from nn.lab.state import State
from nn.lab.transitions import paused, stepping, with_changes
from nn.lab.ui import formats
from nn.lab.ui.markup import Content, html, tag
from nn.lab.ui.screen import Screen
from nn.plots.data import has_arrow

_MOST_LISTED = 8
_MOST_POCKETED = 200  # parameters; each becomes a change in the link

Fact = tuple[Content, str]


def on_mistake(lab: Lab, *_: str) -> State:
    """Go on to the next row that the perceptron gets wrong."""
    run = lab.run
    if not run.start.is_perceptron or lab.problem.dataset.obstacle:
        return lab.state
    upcoming = islice(run.updates(), 2 * run.rows)  # at least one whole epoch
    mistaken = next((update.seen for update in upcoming if update.deltas[0].any()), None)
    return stepping(replace(lab, state=paused(lab)), mistaken)


def on_pocket(lab: Lab, *_: str) -> State:
    pocket = lab.run.tally.pocket
    if pocket is None:
        return lab.state
    (layer,) = pocket.layers
    units, inputs = layer.weights.shape
    sources = [*range(inputs)] if layer.bias is None else [*range(inputs), None]
    places = [Parameter(1, unit, source) for unit in range(units) for source in sources]
    state = with_changes(lab, {place.key: place.of(pocket) for place in places})
    return replace(state, motion="", goal=0)


def solution(lab: Lab) -> nn.Network | None:
    """By least squares, if that has been asked for."""
    problem, has_bias = lab.problem, lab.settings.bias == "all"
    if not lab.settings.solved or problem.dataset.obstacle:
        return None
    _, inputs, targets = problem.train
    return problem.kept("solution", has_bias, lambda: nn.least_squares(inputs, targets, has_bias))


def show(lab: Lab, screen: Screen) -> None:
    is_perceptron, train, tally = lab.settings.is_perceptron, lab.run.now.train, lab.run.tally
    screen.put("single", hidden=bool(lab.settings.hidden))
    is_all_right = not (train and train.mistakes)
    screen.put("mistake", hidden=not is_perceptron, aria_disabled=formats.flag(is_all_right))
    is_better = tally.pocket and train and tally.pocket_mistakes < train.mistakes
    is_small = len(lab.network.parameters) <= _MOST_POCKETED
    screen.put("pocket", hidden=not (is_perceptron and is_small))
    screen.put("pocket", aria_disabled=formats.flag(not is_better))
    facts = _tally(lab) if is_perceptron else []
    if solved := solution(lab):
        facts.append(_solved(lab, solved))
    screen.put("facts", html((tag("dt", term), tag("dd", text)) for term, text in facts))


def _tally(lab: Lab) -> list[Fact]:
    run, tally, train = lab.run, lab.run.tally, lab.run.now.train
    corrections = f"{tally.corrections:,}"
    if row := run.now.seen % run.rows:
        corrections = f"{corrections}, at row {row} of this epoch"
    best = formats.NOTHING
    if tally.pocket:
        best = f"{tally.pocket_mistakes:,} wrong{_weights(tally.pocket)}"
    is_thorough = run.examiner.scores_every_correction
    facts: list[Fact] = [
        ("Wrong now", f"{train.mistakes:,} of {run.rows:,} rows" if train else formats.NOTHING),
        ("Corrections", corrections),
        ((tag("i.swatch.hollow.ring"), "Last corrected"), _row(lab, tally.last_row)),
        ("Best so far (pocket)" if is_thorough else "Best at an epoch’s end (pocket)", best),
    ]
    if has_arrow(lab.problem, lab.network):
        positive = lab.problem.dataset.classes[1]
        facts.append(("↗ Weight arrow", f"crosses the line towards class {positive}"))
    return facts


def _row(lab: Lab, row: int | None) -> str:
    if row is None:
        return formats.NOTHING
    data = lab.problem.dataset
    values = ["?" if x != x else brief(x, 3) for x in data.features[row, :3].tolist()]
    if len(data.names) > len(values):
        values.append("…")
    return f"({', '.join(values)}), of class {data.classes[int(data.targets[row])]}"


def _solved(lab: Lab, network: nn.Network) -> Fact:
    problem, regression = lab.problem, lab.problem.regression
    _, inputs, targets = problem.judged
    score = formats.score(nn.evaluate(network, inputs, targets, regression=regression), regression)
    rows = "test" if len(problem.test.rows) else "train"
    text = f"{rows} R² {score}" if regression else f"{rows} {score}"
    return (tag("i.stroke.dashed.accent"), "Least squares"), text + _weights(network)


def _weights(network: nn.Network) -> str:
    (layer,) = network.layers
    if layer.units > 1 or layer.weights.size > _MOST_LISTED:
        return ""
    weights = ", ".join(brief(weight, 3) for weight in layer.weights[0].round(12))
    if layer.bias is None:
        return f", with w = ({weights})"
    return f", with w = ({weights}), b = {brief(layer.bias[0].round(12), 3)}"
