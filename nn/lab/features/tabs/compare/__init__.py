"""Fair comparisons: pinned runs, many seeds, and sweeps of one setting."""

from nn.lab.context import Lab
from nn.lab.features.tabs.compare import pins, sweep
from nn.lab.features.tabs.compare.pins import on_pin, on_unpin
from nn.lab.features.tabs.compare.sweep import on_halt, on_success, on_sweep
from nn.lab.state import State
from nn.lab.transitions import selected
from nn.lab.ui.screen import Screen

__all__ = ["on_halt", "on_measure", "on_pin", "on_success", "on_sweep", "on_unpin", "show"]


def on_measure(lab: Lab, _: str, measure: str) -> State:
    return selected(lab.state, measure=measure)


def show(lab: Lab, screen: Screen) -> None:
    screen.put("measure", value=lab.state.selection.measure)
    pins.show(lab, screen)
    sweep.show(lab, screen)
