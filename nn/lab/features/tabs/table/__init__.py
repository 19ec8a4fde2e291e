"""The import view: a file's rows as written, what was made of them, and how to correct that."""

from nn.lab.context import Lab
from nn.lab.features.tabs.table import columns, reading, report
from nn.lab.features.tabs.table.columns import on_columns, on_goal, on_page, on_role
from nn.lab.features.tabs.table.reading import on_guess, on_line, on_option
from nn.lab.ui.screen import Screen

__all__ = [
    "on_columns",
    "on_goal",
    "on_guess",
    "on_line",
    "on_option",
    "on_page",
    "on_role",
    "show",
]


def show(lab: Lab, screen: Screen) -> None:
    own, table = lab.state.table, lab.table
    assert own is not None
    reading.show(lab, own, screen)
    screen.put("made", hidden=table is None)
    if table and own.plan:
        columns.show(lab, table, own.plan, screen)
        report.show(lab, table, own.plan, screen)
