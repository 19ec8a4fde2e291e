"""How good the network is: beside a baseline, class by class, and at its worst."""

import numpy as np

from nn.arrays import Array
from nn.data import Problem
from nn.data.tables.table import excerpt
from nn.lab.panels.base import Panel
from nn.lab.ui import formats
from nn.lab.ui.markup import Content, Html, html, table, tag
from nn.metrics import classes_of, confusion, r_squared
from nn.plots import AgreementPlot, Gallery

_WORST, _FEATURES_LISTED = 10, 6


class Evaluation(Panel):
    def show(self) -> None:
        e, put = self.experiment, self.screen.put
        problem, now = e.problem, self.steady_moment()
        outputs = now.outputs
        if self.attention.tab != "evaluate":
            return
        put("agreement", hidden=outputs is None or not problem.regression)
        put("pictures", hidden=not problem.dataset.image_side)
        if outputs is None:
            put("verdict", html("There are no rows to judge it on yet."))
            put("confusion", html())
            put("worst", html())
            return
        parts = self.remember(now, lambda: self._parts(outputs))
        for element, content in zip(("verdict", "confusion", "worst"), parts, strict=True):
            put(element, content)
        if problem.regression:
            data = problem.dataset
            numbers = data.targets[problem.judged.rows], problem.in_units(outputs)[:, 0]
            mean = float(data.targets[problem.train.rows].mean())
            self.screen.draw(
                "plot-agreement",
                AgreementPlot,
                now,
                lambda p: p.show(*numbers, mean, data.target_name),
            )
            put("agreement-x", f"actual {data.target_name}")
        elif problem.dataset.image_side:
            self.screen.draw("plot-weights", Gallery, now, lambda p: p.show_weights(now.network))

    def _parts(self, outputs: Array) -> tuple[Html, Html, Html]:
        problem = self.experiment.problem
        data, rows = problem.dataset, problem.judged.rows
        actual, trained_on = data.targets[rows], data.targets[problem.train.rows]
        where = f"On {len(rows):,} {'test' if len(problem.test.rows) else 'training'} rows: "
        found = self.experiment.model.read(outputs)
        if problem.regression:
            predicted, mean = np.array(found.answers), np.full(len(rows), trained_on.mean())
            ours, theirs = (
                f"R² {formats.number(r_squared(guess, actual))}, off by "
                f"{formats.brief(float(np.abs(guess - actual).mean()), 3)} on average"
                for guess in (predicted, mean)
            )
            baseline = f"Always answering the mean, {formats.brief(mean[0])}: {theirs}."
            badness, matrix = np.abs(predicted - actual), html()

            def said(index: int) -> tuple[str, str]:
                return formats.brief(actual[index], 6), formats.brief(predicted[index])

        else:
            truth, answers = actual.astype(np.intp), classes_of(outputs)
            commonest = int(np.bincount(trained_on.astype(np.intp)).argmax())
            ours = f"{np.mean(truth == answers):.1%} right"
            baseline = (
                f"Always answering the commonest class ({data.classes[commonest]}) gets "
                f"{np.mean(truth == commonest):.1%}."
            )
            chances = found.probabilities
            sure = np.ones(len(rows)) if chances is None else chances.max(axis=1)
            badness = sure * (truth != answers)
            matrix = _confusion(data.classes, confusion(truth, answers, len(data.classes)))

            def said(index: int) -> tuple[str, str]:
                surety = "" if chances is None else f" ({sure[index]:.0%} sure)"
                return data.classes[truth[index]], data.classes[answers[index]] + surety

        worst = [i for i in np.argsort(-badness, kind="stable")[:_WORST].tolist() if badness[i]]
        verdict = html(where, tag("b", ours), ". ", baseline)
        return verdict, matrix, _worst(problem, {int(rows[index]): said(index) for index in worst})


def _confusion(classes: tuple[str, ...], counts: Array) -> Html:
    def share(part: float, whole: float) -> Html:
        return tag("td.share", f"{part / whole:.0%}" if whole else formats.NOTHING)

    names = [excerpt(name, 16) for name in classes]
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
        return (
            categories[int(value)]
            if categories
            else ""
            if value != value
            else formats.brief(value, 6)
        )

    heads = [
        "Row" if data.lines is None else "Line",
        "Actual",
        "Predicted",
        *data.names[: len(listed)],
    ]
    rows = [
        [
            str(row + 1 if data.lines is None else data.lines[row]),
            *pair,
            *(cell(row, c) for c in listed),
        ]
        for row, pair in said.items()
    ]
    return html(tag("h3", "Worst rows"), table(heads, rows))
