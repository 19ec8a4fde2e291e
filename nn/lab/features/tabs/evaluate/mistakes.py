"""Where the network goes wrong: the confusion matrix or the agreement, and the worst rows."""

from functools import partial

import numpy as np

from nn.arrays import Array
from nn.data import Problem
from nn.data.text import brief, excerpts
from nn.lab.context import Lab
from nn.lab.engine import baselines
from nn.lab.features.tips import show_tip
from nn.lab.ui import formats
from nn.lab.ui.markup import Content, Html, html, table, tag
from nn.lab.ui.screen import Screen
from nn.metrics import confusion
from nn.plots import AgreementPlot

_WORST, _FEATURES_LISTED = 10, 6


def show(lab: Lab, outputs: Array, screen: Screen) -> None:
    problem, put, key = lab.problem, screen.put, (lab.steady, lab.settings.threshold)
    make = _of_numbers if problem.regression else _of_classes
    matrix, worst = lab.memo("mistakes", key, lambda: make(lab, outputs))
    put("confusion", matrix, hidden=problem.regression)
    put("worst", worst)
    put("agreement", hidden=not problem.regression)
    if problem.regression:
        actual, predicted = baselines.truth(problem), baselines.answers_from(problem, outputs)
        name = problem.dataset.target_name

        def paint(plot: AgreementPlot) -> None:
            plot.show(actual, predicted, float(baselines.constant(problem)[0]), name)

        plot = screen.draw("plot-agreement", AgreementPlot, key, paint)
        show_tip(lab, screen, "plot-agreement", plot, partial(_describe_row, actual, predicted))
        put("agreement-x", f"actual {name}")


def _describe_row(
    actual: Array, predicted: Array, plot: AgreementPlot, x: float, y: float
) -> list[str]:
    row = plot.row_at(x, y)
    if row is None:
        across, up = plot.to_data(x, y)
        return [f"({brief(across, 3)}, {brief(up, 3)})"]
    return [f"Actual: {brief(actual[row], 6)}", f"Predicted: {brief(predicted[row])}"]


def _worst_of(badness: Array) -> list[int]:
    return [i for i in np.argsort(-badness, kind="stable")[:_WORST].tolist() if badness[i]]


def _of_numbers(lab: Lab, outputs: Array) -> tuple[Html, Html]:
    problem = lab.problem
    actual, predicted = baselines.truth(problem), baselines.answers_from(problem, outputs)
    said = {
        int(problem.judged.rows[index]): (brief(actual[index], 6), brief(predicted[index]))
        for index in _worst_of(np.abs(predicted - actual))
    }
    return html(), _worst(problem, said)


def _of_classes(lab: Lab, outputs: Array) -> tuple[Html, Html]:
    problem, classes = lab.problem, lab.problem.dataset.classes
    truth, names = baselines.truth(problem).astype(np.intp), excerpts(classes, 20)
    answers = baselines.answers_from(problem, outputs, lab.settings.threshold).astype(np.intp)
    chances = lab.predictor(lab.network).read(outputs).probabilities
    sure = np.ones(len(truth)) if chances is None else chances[np.arange(len(truth)), answers]
    said = {}
    for index in _worst_of(sure * (truth != answers)):
        chance = None if chances is None else float(sure[index])
        answer = formats.answer_with_chance(names[answers[index]], chance)
        said[int(problem.judged.rows[index])] = names[truth[index]], answer
    return _confusion(classes, confusion(truth, answers, len(classes))), _worst(problem, said)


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
