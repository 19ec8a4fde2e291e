"""How good the network is: beside a baseline, class by class, and at its worst."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from nn.arrays import Array
from nn.data import Problem
from nn.data.text import brief, excerpts
from nn.lab.context import Lab
from nn.lab.features.tips import show_tip
from nn.lab.ui import formats
from nn.lab.ui.markup import Content, Html, html, table, tag
from nn.lab.ui.screen import Screen
from nn.metrics import classes_of, confusion, r_squared
from nn.model import Predictions
from nn.plots import AgreementPlot, Gallery

_WORST, _FEATURES_LISTED = 10, 6


class _Judgement(NamedTuple):
    ours: str
    baseline: str
    matrix: Html
    badness: Array  # of each judged row
    actual_and_predicted: Callable[[int], tuple[str, str]]  # of one of them


def show(lab: Lab, screen: Screen) -> None:
    problem, now, put = lab.problem, lab.steady, screen.put
    outputs, data = now.outputs, problem.dataset
    put("agreement", hidden=outputs is None or not problem.regression)
    put("pictures", hidden=not data.image_side)
    if outputs is None:
        put("verdict", html("There are no rows to judge it on yet."))
        put("confusion", html())
        put("worst", html())
        return
    parts = lab.memo("evaluation", now, lambda: _parts(lab, outputs))
    for element, content in zip(("verdict", "confusion", "worst"), parts, strict=True):
        put(element, content)
    if problem.regression:
        actual, predicted = data.targets[problem.judged.rows], problem.in_units(outputs)[:, 0]
        mean = float(data.targets[problem.train.rows].mean())
        plot = screen.draw(
            "plot-agreement",
            AgreementPlot,
            now,
            lambda plot: plot.show(actual, predicted, mean, data.target_name),
        )
        show_tip(lab, screen, "plot-agreement", plot, partial(_describe_row, actual, predicted))
        put("agreement-x", f"actual {data.target_name}")
    elif data.image_side:
        gallery = screen.draw("plot-weights", Gallery, now, lambda p: p.show_weights(now.network))
        weights = now.network.layers[0].weights
        show_tip(lab, screen, "plot-weights", gallery, partial(_describe_weight, weights))


def _describe_row(
    actual: Array, predicted: Array, plot: AgreementPlot, x: float, y: float
) -> list[str]:
    row = plot.row_at(x, y)
    if row is None:
        across, up = plot.to_data(x, y)
        return [f"({brief(across, 3)}, {brief(up, 3)})"]
    return [f"Actual: {brief(actual[row], 6)}", f"Predicted: {brief(predicted[row])}"]


def _describe_weight(weights: Array, plot: Gallery, x: float, y: float) -> list[str]:
    found = plot.pixel_at(x, y)
    if found is None:
        return []
    return [f"Neuron {found[0] + 1}, pixel {found[1] + 1}", f"weight {brief(weights[found])}"]


def _parts(lab: Lab, outputs: Array) -> tuple[Html, Html, Html]:
    problem, found = lab.problem, lab.model.read(outputs)
    judged = (
        _of_numbers(problem, found) if problem.regression else _of_classes(problem, outputs, found)
    )
    rows = problem.judged.rows
    where = f"On {len(rows):,} {'test' if len(problem.test.rows) else 'training'} rows: "
    verdict = html(where, tag("b", judged.ours), ". ", judged.baseline)
    worst = np.argsort(-judged.badness, kind="stable")[:_WORST].tolist()
    said = {int(rows[i]): judged.actual_and_predicted(i) for i in worst if judged.badness[i]}
    return verdict, judged.matrix, _worst(problem, said)


def _of_numbers(problem: Problem, found: Predictions) -> _Judgement:
    targets = problem.dataset.targets
    actual, predicted = targets[problem.judged.rows], np.array(found.answers)
    mean = float(targets[problem.train.rows].mean())

    def described(guesses: Array) -> str:
        error = brief(float(np.abs(guesses - actual).mean()), 3)
        return f"R² {formats.number(r_squared(guesses, actual))}, off by {error} on average"

    def pair(index: int) -> tuple[str, str]:
        return brief(actual[index], 6), brief(predicted[index])

    always_the_mean = described(np.full(len(actual), mean))
    baseline = f"Always answering the mean, {brief(mean)}: {always_the_mean}."
    return _Judgement(described(predicted), baseline, html(), np.abs(predicted - actual), pair)


def _of_classes(problem: Problem, outputs: Array, found: Predictions) -> _Judgement:
    classes, labels = problem.dataset.classes, problem.dataset.targets.astype(np.intp)
    truth, answers, chances = labels[problem.judged.rows], classes_of(outputs), found.probabilities
    names = excerpts(classes, 20)
    sure = np.ones(len(truth)) if chances is None else chances.max(axis=1)

    def pair(index: int) -> tuple[str, str]:
        its_chances = None if chances is None else chances[index]
        return names[truth[index]], formats.answer_with_chance(names[answers[index]], its_chances)

    commonest = int(np.bincount(labels[problem.train.rows]).argmax())
    baseline = (
        f"Always answering the commonest class ({classes[commonest]}) gets "
        f"{np.mean(truth == commonest):.1%}."
    )
    matrix = _confusion(classes, confusion(truth, answers, len(classes)))
    ours = f"{np.mean(truth == answers):.1%} right"
    return _Judgement(ours, baseline, matrix, sure * (truth != answers), pair)


def _confusion(classes: tuple[str, ...], counts: Array) -> Html:
    def share(part: float, whole: float) -> Html:
        return tag("td.share", f"{part / whole:.0%}" if whole else formats.NOTHING)

    names = excerpts(classes, 16)
    rows: list[Content] = []
    for index, (name, row) in enumerate(zip(names, counts, strict=True)):
        cells = (
            tag(
                "td.right" if column == index else "td.wrong",
                f"{amount:,.0f}" if amount else "·",
                style=f"--share:{(amount / row.sum()) ** 0.5:.0%}" if amount else None,
            )
            for column, amount in enumerate(row)
        )
        rows.append(tag("tr", tag("th", name, scope="row"), cells, share(row[index], row.sum())))
    precision = (share(*pair) for pair in zip(counts.diagonal(), counts.sum(axis=0), strict=True))
    rows.append(tag("tr", tag("th", "Precision", scope="row"), precision, tag("td")))
    heads = (tag("th", name, scope="col") for name in ("predicted →\nactual ↓", *names, "Recall"))
    note = (
        "Recall: how much of a class it finds. "
        "Precision: how often it is right when it names that class."
    )
    matrix = tag("table.matrix", tag("thead", tag("tr", heads)), tag("tbody", rows))
    return html(tag("h3", "Confusion matrix"), matrix, tag("p.note", note))


def _worst(problem: Problem, said: dict[int, tuple[str, str]]) -> Html:
    data = problem.dataset
    if data.image_side:
        return html(tag("h3", "Worst rows"), tag("p.note", "They are under the pad, worst first."))
    if not said:
        return html(tag("h3", "Worst rows"), tag("p.note", "It gets none of them wrong."))
    listed = range(min(len(data.names), _FEATURES_LISTED))

    def cell(row: int, column: int) -> str:
        value, categories = float(data.features[row, column]), data.categories[column]
        if categories:
            return categories[int(value)]
        return "" if np.isnan(value) else brief(value, 6)

    heads = [data.place_name, "Actual", "Predicted", *data.names[: len(listed)]]
    rows = [
        [str(data.place_of(row)), *pair, *(cell(row, column) for column in listed)]
        for row, pair in said.items()
    ]
    return html(tag("h3", "Worst rows"), table(heads, rows))
