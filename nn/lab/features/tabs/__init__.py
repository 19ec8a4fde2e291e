"""The tabs under the bench. None is open at first, and one that has never been is not imported.

To add one: a folder here, whose __init__.py is a feature and whose panel.html is its template, and
a line in TABS.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from nn.lab.context import Command, Lab, Outcome, passing
from nn.lab.transitions import selected
from nn.lab.ui import formats
from nn.lab.ui.screen import Screen

if TYPE_CHECKING:
    from nn.lab.features.tabs.steps.notation import Stage

TABS = {
    "table": "Your table",
    "steps": "Step by step",
    "evaluate": "Evaluate",
    "predict": "Predict",
    "compare": "Compare",
}


def feature_of(tab: str) -> ModuleType:
    return import_module(f"{__name__}.{tab}")


def stage_in_view(lab: Lab) -> "Stage | None":
    """Of the worked step, which the diagram and the lessons follow."""
    return feature_of("steps").current_stage(lab) if lab.tab == "steps" else None


@passing
def on_tab(lab: Lab, name: str, _: str) -> Outcome:
    """A click on the open tab closes it."""
    if name == lab.tab:
        return Outcome(selected(lab.state, tab=""))
    return Outcome(selected(lab.state, tab=name), (Command("scroll", "tabs"),))


def show(lab: Lab, screen: Screen) -> None:
    screen.put("tab-table", hidden=lab.table is None)
    for name in TABS:
        screen.put(f"tab-{name}", aria_expanded=formats.flag(name == lab.tab))
        screen.put(f"panel-{name}", hidden=name != lab.tab)
    if lab.tab:
        feature_of(lab.tab).show(lab, screen)
