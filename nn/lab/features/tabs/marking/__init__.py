"""Marking: a class's hand-ins, replayed beside their assignment."""

from nn.lab.context import Lab
from nn.lab.features.tabs.marking import collecting, results
from nn.lab.features.tabs.marking.collecting import (
    on_assignment,
    on_close,
    on_file,
    on_go_on,
    on_halt,
    on_paste,
)
from nn.lab.features.tabs.marking.results import on_download, on_open
from nn.lab.ui.screen import Screen

__all__ = [
    "on_assignment", "on_close", "on_download", "on_file", "on_go_on", "on_halt", "on_open",
    "on_paste", "show",
]  # fmt: skip


def show(lab: Lab, screen: Screen) -> None:
    if roster := lab.state.roster:
        collecting.show(lab, roster, screen)
        results.show(lab, roster, screen)
