"""Keeping a table's target and roles while its reading is corrected."""

from dataclasses import replace

from nn.data import Table, guess_plan
from nn.data.tables import Plan
from nn.data.tables.roles import holds_classes
from nn.lab.state import ColumnChoice


def choices_in(table: Table, plan: Plan) -> tuple[ColumnChoice, ...]:
    """The target, and each role that is not as guessed. The others are better guessed again."""
    guessed, columns, choices = guess_plan(table, plan.target), table.columns, []
    for index, (column, role) in enumerate(zip(columns, plan.roles, strict=True)):
        place = table.options.sheet, len(columns), index
        if role != guessed.roles[index]:
            choices.append(ColumnChoice(column.title, place, role))
        if index == plan.target and plan.is_settled:
            classify = None if plan.classify == holds_classes(column) else plan.classify
            choices.append(ColumnChoice(column.title, place, "", classify))
    return tuple(choices)


def plan_with(
    table: Table, choices: tuple[ColumnChoice, ...]
) -> tuple[Plan, tuple[ColumnChoice, ...]]:
    """Also those of the choices that it has no column for. Of two that differ, the later holds."""
    found = [(choice, _index_of(table, choice)) for choice in choices]
    placed = [(choice, index) for choice, index in found if index is not None]
    targets = [(choice, index) for choice, index in placed if not choice.role]
    plan = guess_plan(table, targets[-1][1] if targets else None)
    if targets and (classify := targets[-1][0].classify) is not None:
        plan = replace(plan, classify=classify)
    for choice, index in placed:
        if choice.role:
            plan = plan.with_role(index, choice.role)
    return plan, tuple(dict.fromkeys(choice for choice, index in found if index is None))


def _index_of(table: Table, choice: ColumnChoice) -> int | None:
    """By its place if the shape is as it was, since the names may be what was corrected."""
    sheet, width, index = choice.place
    if (sheet, width) == (table.options.sheet, len(table.columns)):
        return index
    titles = [column.title for column in table.columns]
    is_named = table.has_header and choice.title in titles
    return titles.index(choice.title) if is_named else None
