"""Step by step: the next update of the run, or of a worksheet, one stage at a time."""

from nn.lab.context import Lab
from nn.lab.features.tabs.steps import stages, textbook
from nn.lab.features.tabs.steps.stages import (
    on_again,
    on_apply,
    on_chain,
    on_decimals,
    on_print,
    on_sample,
    on_stage,
    on_trace,
    on_unfold,
    stages_reached,
)
from nn.lab.features.tabs.steps.textbook import on_cell, on_example, on_subject
from nn.lab.ui.screen import Screen

__all__ = [
    "on_again", "on_apply", "on_cell", "on_chain", "on_decimals", "on_example", "on_print",
    "on_sample", "on_stage", "on_subject", "on_trace", "on_unfold", "show", "stages_reached",
]  # fmt: skip


def show(lab: Lab, screen: Screen) -> None:
    textbook.show(lab, screen)
    stages.show(lab, screen)
