"""The things that a user sees, each with its handlers, its view and its template.

A feature is a module, and may have any of these:

    on_<action>(lab, target, value) -> State    A handler. It may give an Outcome, or be a Job.
    show(lab, screen)                           Its view, which only reads `lab`.
    follow(lab) -> State                        Notes what has come about, after each slice.
    polish(lab) -> bool                         At rest, works a little on its view, if it can.

A tab is a folder in tabs/, and its actions are named <tab>.<action>.
"""

import time
from collections.abc import Callable
from dataclasses import replace
from types import ModuleType
from typing import Any

from nn.lab.context import Lab
from nn.lab.features import (
    activation,
    advice,
    diagram,
    digit_pad,
    exports,
    files,
    form,
    homework,
    inspector,
    lesson,
    lesson_menu,
    main_plot,
    own_code,
    own_table,
    point_editor,
    progress,
    recipe,
    sharing,
    single_layer,
    status,
    tabs,
    threshold,
    tips,
    transport,
    undo,
)
from nn.lab.state import State
from nn.lab.ui.screen import Screen

ALWAYS_THERE = (
    activation, advice, diagram, digit_pad, exports, files, form, homework, inspector, lesson,
    lesson_menu, main_plot, own_code, own_table, point_editor, progress, recipe, sharing,
    single_layer, status, tabs, threshold, tips, transport, undo,
)  # fmt: skip

Handler = Callable[[Lab, str, Any], Any]


def handlers_of(*features: ModuleType) -> dict[str, Handler]:
    handlers: dict[str, Handler] = {}
    for feature in features:
        for name, handler in vars(feature).items():
            if name.startswith("on_"):
                if (action := name.removeprefix("on_")) in handlers:
                    raise ValueError(f"two features have an action named {action}")
                handlers[action] = handler
    return handlers


class Features:
    def __init__(self, features: tuple[ModuleType, ...] = ALWAYS_THERE) -> None:
        self._features, self._handlers = features, handlers_of(*features)

    def handler(self, action: str) -> Handler:
        tab, _, name = action.rpartition(".")
        return handlers_of(tabs.feature_of(tab))[name] if tab else self._handlers[name]

    def is_passing(self, action: str) -> bool:
        is_known = "." in action or action in self._handlers
        return is_known and hasattr(self.handler(action), "is_passing")

    def followed(self, lab: Lab) -> State:
        for feature in self._features:
            if hasattr(feature, "follow"):
                lab = replace(lab, state=feature.follow(lab))
        return lab.state

    def polish(self, lab: Lab, deadline: float) -> bool:
        """Returns whether there may be more to do."""
        for feature in self._features:
            while hasattr(feature, "polish") and feature.polish(lab):
                if time.perf_counter() > deadline:
                    return True
        return False

    def show(self, lab: Lab, screen: Screen) -> None:
        for feature in self._features:
            if hasattr(feature, "show"):
                feature.show(lab, screen)
