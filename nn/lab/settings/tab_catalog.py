"""The tabs beside the network's. Each is a folder in features/tabs."""

from typing import NamedTuple


class Tab(NamedTuple):
    label: str
    is_wide: bool = False  # the settings make way for it
    is_always_there: bool = True  # and so can be named in a link


TABS = {
    "table": Tab("Your table", is_always_there=False),
    "signals": Tab("Signals"),
    "steps": Tab("Step by step", is_wide=True),
    "evaluate": Tab("Evaluate"),
    "predict": Tab("Predict"),
    "compare": Tab("Compare"),
    "python": Tab("Python"),
    "marking": Tab("Marking", is_wide=True, is_always_there=False),
}
