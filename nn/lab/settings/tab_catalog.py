"""The tabs beside the network's. Each is a folder in features/tabs."""

from typing import NamedTuple


class Tab(NamedTuple):
    label: str
    is_wide: bool = False  # the settings make way for it


TABS = {
    "table": Tab("Your table"),
    "signals": Tab("Signals"),
    "steps": Tab("Step by step", is_wide=True),
    "evaluate": Tab("Evaluate"),
    "predict": Tab("Predict"),
    "compare": Tab("Compare"),
    "python": Tab("Python"),
}
