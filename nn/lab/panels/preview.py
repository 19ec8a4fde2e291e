"""The user's table: its first rows, each column's role, and a report of what was done to it."""

from collections.abc import Iterator

from nn.data import Problem
from nn.data.tables.roles import CATEGORY, IGNORED, NUMBER
from nn.data.tables.table import excerpt
from nn.lab.panels.base import Lab, OpenTable, Panel
from nn.lab.ui.formats import count, listed
from nn.lab.ui.markup import Html, html, options, tag

_PAGE, _ROWS = 40, 5
_ROLES = {NUMBER: "Number", CATEGORY: "Category", IGNORED: "Ignored", "target": "Target"}


class Preview(Panel):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._page = 0

    def on_columns(self, _: str, page: str) -> None:
        self._page = int(page)

    def show(self) -> None:
        sheet, put, problem = self.lab.sheet, self.screen.put, self.experiment.problem
        if not sheet or self.attention.tab != "table":
            return
        plan, everything = sheet.plan, range(len(sheet.table.columns))
        starts = everything[::_PAGE]
        page = min(self._page, len(starts) - 1)
        shown = everything[starts[page] :][:_PAGE]
        grid, report = self.remember(
            (sheet, page, problem),
            lambda: (
                _grid(sheet, shown),
                html(tag("li", line) for line in _report(sheet, problem)),
            ),
        )
        put("preview", grid)
        put("report", report)
        spans = (f"Columns {start + 1}–{min(start + _PAGE, len(everything))}" for start in starts)
        put("columns-page", options(enumerate(spans)), value=str(page), hidden=len(starts) == 1)
        put("goal", value="classes" if plan.classify else "number")
        put("has-header", checked=sheet.table.has_header)
        for index in shown:
            put(f"role-{index}", value="target" if index == plan.target else plan.roles[index])


def _grid(sheet: OpenTable, shown: range) -> Html:
    plan, rows = sheet.plan, []
    for index in shown:
        column = sheet.table.columns[index]
        role = "target" if index == plan.target else plan.roles[index]
        menu = tag(
            "select",
            options(_ROLES.items()) if role != "target" else options([(role, "Target")]),
            id=f"role-{index}",
            data_change="role",
            data_arg=index,
            aria_label=f"Role of {column.title}",
        )
        facts = [plan.reasons[index]] if role == IGNORED and plan.reasons[index] else []
        facts.append(count(len(column.distinct), "value"))
        facts += [f"{column.missing:,} missing"] * bool(column.missing)
        cells = (
            excerpt(column.cell(row), 18) or "·" for row in range(min(_ROWS, len(sheet.table)))
        )
        name = tag("th", excerpt(column.title, 60), scope="row")
        rows.append(
            tag(
                f"tr.{role}",
                name,
                tag("td", menu),
                tag("td", ", ".join(facts)),
                tag("td", " | ".join(cells)),
            )
        )
    heads = (tag("th", name, scope="col") for name in ("Column", "Role", "Holds", "First rows"))
    return tag("table.listing.columns", tag("thead", tag("tr", heads)), tag("tbody", rows))


def _report(sheet: OpenTable, problem: Problem) -> Iterator[str]:
    table, plan = sheet.table, sheet.plan
    columns, target = table.columns, table.columns[plan.target]
    yield f"Read {count(len(table), 'row')} and {count(len(columns), 'column')}."
    yield from table.notes[:8]
    if len(table.notes) > 8:
        yield f"There are {len(table.notes) - 8} more notes like these."
    if not sheet.in_use or problem.dataset.lines is None:
        return
    if dropped := len(table) - len(problem.dataset):
        yield f"Dropped {count(dropped, 'row')} with no {target.title}."
    ignored = [i for i, role in enumerate(plan.roles) if role == IGNORED and i != plan.target]
    if ignored:
        whys = (f"{columns[i].title} ({plan.reasons[i] or 'your choice'})" for i in ignored)
        yield f"Ignored {listed(whys)}."
    pairs = list(zip((columns[i] for i in plan.inputs), problem.preparation.features, strict=True))
    if gaps := [
        f"{c.numeric.missing:,} in {c.title} (with {f.typical:g})"
        for c, f in pairs
        if not f.categories and c.numeric.missing
    ]:
        yield f"Filled gaps with the training rows' median: {listed(gaps)}."
    if encoded := [f"{c.title} ({len(f.categories)})" for c, f in pairs if f.categories]:
        yield f"Gave each category an input of its own, a gap counting as one: {listed(encoded)}."
    yield (
        f"Filling, encoding and scaling are fitted on the {len(problem.train.rows):,} training "
        "rows alone. The file stays in this browser."
    )
