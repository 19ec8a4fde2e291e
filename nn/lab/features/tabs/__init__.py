"""The tools beside the plots. The network is open at first, and no other is imported until it is.

To add one: a folder here, whose __init__.py is a feature and whose panel.html is its template, and
a line in settings/tab_catalog.py.
"""

from importlib import import_module
from types import ModuleType

from nn.lab.context import Lab, passing
from nn.lab.settings.tab_catalog import TABS
from nn.lab.state import State
from nn.lab.transitions import selected, with_tab
from nn.lab.ui import formats
from nn.lab.ui.screen import Screen


def feature_of(tab: str) -> ModuleType:
    return import_module(f"{__name__}.{tab}")


def stages_reached(lab: Lab) -> list[str]:
    """Of the worked step, which the lessons follow."""
    stages = feature_of("steps").stages_reached(lab) if lab.tab == "steps" else []
    return [stage.name for stage in stages]


@passing
def on_tab(lab: Lab, name: str, _: str) -> State:
    return with_tab(lab.state, name)


@passing
def on_front(lab: Lab, region: str, _: str) -> State:
    return selected(lab.state, front=region)


@passing
def on_fold(lab: Lab, *_: str) -> State:
    return selected(lab.state, is_folded=not lab.state.selection.is_folded)


def polish(lab: Lab) -> bool:
    feature = feature_of(lab.tab) if lab.tab else None
    return bool(feature and hasattr(feature, "polish") and feature.polish(lab))


def show(lab: Lab, screen: Screen) -> None:
    selection = lab.state.selection
    screen.put("body", data_front=selection.front, data_folded=formats.flag(selection.is_folded))
    screen.put("panel-network", hidden=bool(lab.tab) or lab.is_awaiting_table)
    for name in TABS:
        screen.put(f"tab-{name}", hidden=not lab.offers(name))
        screen.put(f"panel-{name}", hidden=name != lab.tab)
    if lab.tab:
        feature_of(lab.tab).show(lab, screen)
