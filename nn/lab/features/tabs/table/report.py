"""All that was done to a table on its way to the network."""

from collections.abc import Iterator

from nn.data import Problem, Table, cells
from nn.data.tables import Plan
from nn.data.text import brief, excerpt
from nn.lab.context import Lab
from nn.lab.features import own_table
from nn.lab.ui.formats import count, listed
from nn.lab.ui.markup import Content, html, tag
from nn.lab.ui.screen import Screen

_MOST_NOTES = 20


def show(lab: Lab, table: Table, plan: Plan, screen: Screen) -> None:
    def lines() -> Iterator[Content]:
        yield from _of_reading(table, plan)
        if not lab.is_table_pending:
            yield from _of_training(table, plan, lab.problem)

    key = table, plan, lab.problem
    screen.put("report", lab.memo("report", key, lambda: html(tag("li", each) for each in lines())))


def _of_reading(table: Table, plan: Plan) -> Iterator[Content]:
    yield f"Read {count(len(table), 'row')} and {count(len(table.columns), 'column')}."
    yield from table.notes[:_MOST_NOTES]
    if more := len(table.notes[_MOST_NOTES:]):
        yield f"And {count(more, 'more note')} like these."
    for code, doubt in list(own_table.missing_code_doubts(table, plan).items())[:_MOST_NOTES]:
        yield doubt, " ", own_table.missing_code_button(code)
    if units := [f"{excerpt(c.title)} ({c.unit})" for c in table.columns if c.unit]:
        yield f"Read as numbers with a unit: {listed(units)}."
    if any(column.percents is not None for column in table.columns):
        yield "A percentage is a share of 1, as in a spreadsheet: 45% is 0.45."


def _of_training(table: Table, plan: Plan, problem: Problem) -> Iterator[str]:
    if dropped := len(table) - len(problem.dataset):
        yield f"Left out {count(dropped, 'row')} with no {excerpt(problem.dataset.target_name)}."
    if ignored := own_table.ignored_columns(table, plan):
        yield f"Ignored {listed(ignored)}."
    features, columns = problem.preparation.features, {c.title: c for c in table.columns}
    if parts := [excerpt(feature.name) for feature in features if feature.notation.date_part]:
        yield f"Made these inputs of dates: {listed(parts, 8)}."
    gaps = [
        f"{columns[f.name].numeric.missing:,} in {excerpt(f.name)} (with {brief(f.typical, 6)})"
        for f in features
        if not (f.categories or f.notation.date_part) and columns[f.name].numeric.missing
    ]
    if gaps:
        yield f"Filled gaps with the training rows' median: {listed(gaps)}."
    if encoded := [f"{excerpt(f.name)} ({len(f.categories)})" for f in features if f.categories]:
        yield f"Gave each category an input of its own, a gap counting as one: {listed(encoded)}."
    pooled = [
        f"{len(every) - len(feature.categories) + 1:,} of {len(every):,} in {excerpt(feature.name)}"
        for feature, every in zip(features, problem.dataset.categories, strict=True)
        if feature.categories[-1:] == (cells.OTHER,) and len(every) > len(feature.categories)
    ]
    if pooled:
        yield f"Pooled the rarest categories as {cells.OTHER}: {listed(pooled)}."
    yield (
        f"Filling, encoding and scaling are fitted on the {len(problem.train.rows):,} training "
        "rows alone. The file stays in this browser."
    )
