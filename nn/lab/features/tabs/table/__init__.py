"""The user's table: its first rows, each column's role, and a report of what was done to it."""

from collections.abc import Iterator
from dataclasses import replace

from nn.data import Problem, Table
from nn.data.tables import Plan
from nn.data.tables.roles import CATEGORY, IGNORED, NUMBER
from nn.data.text import brief, excerpt
from nn.lab.context import Lab
from nn.lab.engine.jobs import Job
from nn.lab.features import files
from nn.lab.state import OwnTable, State
from nn.lab.transitions import selected
from nn.lab.ui.formats import count, listed
from nn.lab.ui.markup import Html, html, options, tag
from nn.lab.ui.screen import Screen

_PAGE, _ROWS, _MOST_NOTES = 40, 5, 8
_ROLES = {NUMBER: "Number", CATEGORY: "Category", IGNORED: "Ignored", "target": "Target"}


def on_page(lab: Lab, _: str, page: str) -> State:
    return selected(lab.state, columns_page=int(page))


def on_header(lab: Lab, _: str, on: str) -> Job[State]:
    if lab.state.table is None:
        return lab.state
    own = yield from files.read_own_table(lab, lab.state.table.file, on == "1")
    return files.using(lab, own, is_new=True)


def on_goal(lab: Lab, _: str, task: str) -> State:
    own = lab.state.table
    if own is None:
        return lab.state
    return files.using(lab, replace(own, plan=replace(own.plan, classify=task == "classes")))


def on_role(lab: Lab, index: str, role: str) -> State:
    own = lab.state.table
    if role == "target":
        return files.on_target(lab, "", index)
    if own is None or int(index) >= len(own.plan.roles):
        return lab.state
    return files.using(lab, replace(own, plan=own.plan.with_role(int(index), role)))


def show(lab: Lab, screen: Screen) -> None:
    own, table, put = lab.state.table, lab.table, screen.put
    assert own is not None
    assert table is not None
    everything = range(len(table.columns))
    starts = everything[::_PAGE]
    page = min(lab.state.selection.columns_page, len(starts) - 1)
    shown = everything[starts[page] :][:_PAGE]
    put("preview", lab.memo("preview", (own, page), lambda: _grid(table, own.plan, shown)))
    report = lab.memo("report", (own, lab.problem), lambda: [*_report(table, own, lab.problem)])
    put("report", html(tag("li", line) for line in report))
    spans = (f"Columns {start + 1}–{min(start + _PAGE, len(everything))}" for start in starts)
    put("columns-page", options(enumerate(spans)), value=str(page), hidden=len(starts) == 1)
    put("goal", value="classes" if own.plan.classify else "number")
    put("has-header", checked=table.has_header)
    for index in shown:
        put(f"role-{index}", value=_role(own.plan, index))


def _role(plan: Plan, index: int) -> str:
    return "target" if index == plan.target else plan.roles[index]


def _grid(table: Table, plan: Plan, shown: range) -> Html:
    heads = (tag("th", name, scope="col") for name in ("Column", "Role", "Holds", "First rows"))
    rows = (_grid_row(table, plan, index) for index in shown)
    return tag("table.listing.columns", tag("thead", tag("tr", heads)), tag("tbody", rows))


def _grid_row(table: Table, plan: Plan, index: int) -> Html:
    column, role = table.columns[index], _role(plan, index)
    menu = tag(
        "select",
        options([(role, "Target")] if role == "target" else _ROLES.items()),
        id=f"role-{index}",
        data_change="table.role",
        data_arg=index,
        aria_label=f"Role of {column.title}",
    )
    facts = [plan.reasons[index]] if role == IGNORED and plan.reasons[index] else []
    facts.append(count(len(column.distinct), "value"))
    if column.missing:
        facts.append(f"{column.missing:,} missing")
    cells = (excerpt(column.cell(row), 18) or "·" for row in range(min(_ROWS, len(table))))
    name = tag("th", excerpt(column.title, 60), scope="row")
    parts = (tag("td", part) for part in (menu, ", ".join(facts), " | ".join(cells)))
    return tag(f"tr.{role}", name, parts)


def _report(table: Table, own: OwnTable, problem: Problem) -> Iterator[str]:
    plan, columns = own.plan, table.columns
    yield f"Read {count(len(table), 'row')} and {count(len(columns), 'column')}."
    yield from table.notes[:_MOST_NOTES]
    if len(table.notes) > _MOST_NOTES:
        yield f"There are {len(table.notes) - _MOST_NOTES} more notes like these."
    if not own.is_usable:
        return
    if dropped := len(table) - len(problem.dataset):
        yield f"Dropped {count(dropped, 'row')} with no {columns[plan.target].title}."
    if ignored := [index for index in range(len(columns)) if _role(plan, index) == IGNORED]:
        whys = (f"{columns[i].title} ({plan.reasons[i] or 'your choice'})" for i in ignored)
        yield f"Ignored {listed(whys)}."
    pairs = list(zip((columns[i] for i in plan.inputs), problem.preparation.features, strict=True))
    gaps = [
        f"{column.numeric.missing:,} in {column.title} (with {brief(feature.typical, 6)})"
        for column, feature in pairs
        if not feature.categories and column.numeric.missing
    ]
    if gaps:
        yield f"Filled gaps with the training rows' median: {listed(gaps)}."
    if encoded := [f"{c.title} ({len(f.categories)})" for c, f in pairs if f.categories]:
        yield f"Gave each category an input of its own, a gap counting as one: {listed(encoded)}."
    yield (
        f"Filling, encoding and scaling are fitted on the {len(problem.train.rows):,} training "
        "rows alone. The file stays in this browser."
    )
