"""What was made of each column, and its role."""

from dataclasses import replace

from nn.data import Table
from nn.data.tables import Column, Plan, dates
from nn.data.tables.roles import CATEGORY, DATE, DAY_FIRST, IGNORED, MONTH_FIRST, NUMBER
from nn.data.text import excerpt, excerpts
from nn.lab.context import Command, Lab, Outcome, passing
from nn.lab.engine.jobs import Job
from nn.lab.features import own_table
from nn.lab.state import State
from nn.lab.transitions import selected, with_tab
from nn.lab.ui.formats import count
from nn.lab.ui.markup import Html, options, tag
from nn.lab.ui.screen import Screen

_PAGE, _ROWS = 40, 5
_TARGET = "target"


@passing
def on_columns(lab: Lab, *_: str) -> Outcome:
    return Outcome(with_tab(lab.state, "table"), (Command("scroll", "made"),))


def on_page(lab: Lab, _: str, page: str) -> State:
    return selected(lab.state, columns_page=int(page))


def on_goal(lab: Lab, _: str, task: str) -> State:
    plan = _plan(lab)
    return (
        own_table.with_plan(lab, replace(plan, classify=task == "classes")) if plan else lab.state
    )


def on_role(lab: Lab, index: str, role: str) -> Job[State] | State:
    plan = _plan(lab)
    if role == _TARGET:
        return own_table.on_target(lab, "", index)
    if plan is None or int(index) >= len(plan.roles):
        return lab.state
    return own_table.with_plan(lab, plan.with_role(int(index), role))


def _plan(lab: Lab) -> Plan | None:
    return lab.state.table.plan if lab.state.table and lab.table else None


def page_of(lab: Lab, width: int) -> tuple[int, range]:
    """Of a wide table's pages, the one that is shown, and its columns."""
    page = min(lab.state.selection.columns_page, (width - 1) // _PAGE)
    return page, range(width)[page * _PAGE :][:_PAGE]


def show(lab: Lab, table: Table, plan: Plan, screen: Screen) -> None:
    width, put = len(table.columns), screen.put
    page, shown = page_of(lab, width)
    put("preview", lab.memo("preview", (table, plan, page), lambda: _grid(table, plan, shown)))
    spans = [f"Columns {start + 1}–{min(start + _PAGE, width)}" for start in range(0, width, _PAGE)]
    put("columns-page", options(enumerate(spans)), value=str(page), hidden=len(spans) == 1)
    put("goal-field", hidden=not plan.is_settled)
    put("goal", value="classes" if plan.classify else "number")
    for index in shown:
        put(f"role-{index}", value=_role(plan, index))


def _role(plan: Plan, index: int) -> str:
    return _TARGET if index == plan.target and plan.is_settled else plan.roles[index]


def _roles_for(column: Column, role: str) -> dict[str, str]:
    if role == _TARGET:
        return {_TARGET: "Target"}
    roles, orders = {NUMBER: "Number", CATEGORY: "Category"}, dates.orders_of(column)
    if len(orders) > 1 or role in (DAY_FIRST, MONTH_FIRST):
        roles |= {DAY_FIRST: "Date, day first", MONTH_FIRST: "Date, month first"}
    if len(orders) == 1 or role == DATE:
        roles[DATE] = "Date"
    return roles | {IGNORED: "Ignored", _TARGET: "Target"}


def _grid(table: Table, plan: Plan, shown: range) -> Html:
    heads = (tag("th", name, scope="col") for name in ("Column", "Role", "Holds", "Read as"))
    titles = excerpts((table.columns[index].title for index in shown), 28)
    rows = (_grid_row(table, plan, *each) for each in zip(shown, titles, strict=True))
    return tag("table.listing.columns", tag("thead", tag("tr", heads)), tag("tbody", rows))


def _grid_row(table: Table, plan: Plan, index: int, title: str) -> Html:
    column, role = table.columns[index], _role(plan, index)
    menu = tag(
        "select",
        options(_roles_for(column, role).items()),
        id=f"role-{index}",
        data_change="table.role",
        data_arg=index,
        aria_label=f"Role of {title}",
    )
    facts = [plan.reasons[index]] if role == IGNORED and plan.reasons[index] else []
    facts.append(count(len(column.distinct), "value"))
    if column.missing:
        facts.append(f"{column.missing:,} missing")
    cells = (excerpt(column.cell(row), 18) or "·" for row in range(min(_ROWS, len(table))))
    parts = (tag("td", part) for part in (menu, ", ".join(facts), " | ".join(cells)))
    return tag("tr", tag("th", title, scope="row", title=column.title), parts, data_role=role)
