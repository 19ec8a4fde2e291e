"""Placing and removing points by hand."""

import math

from nn.data.generated import LETTERS
from nn.lab.context import Lab
from nn.lab.engine.jobs import RefusalError
from nn.lab.settings.setting_types import MOST_POINTS
from nn.lab.state import State
from nn.lab.transitions import selected, with_setting
from nn.lab.ui.screen import Screen
from nn.plots import DataPlot

_SPACING = 0.6  # between the points of one stroke, and the eraser's reach


def on_pen(lab: Lab, _: str, pen: str) -> State:
    return selected(lab.state, pen=pen)


def on_clear(lab: Lab, *_: str) -> State:
    return with_setting(lab, "points", ()) if _is_active(lab) else lab.state


def on_sketch(lab: Lab, kind: str, place: tuple[float, float]) -> State:
    """The pen has come "down" on the plot, or made a "move" while down."""
    plot, pen = lab.canvases.plot("plot-data", DataPlot), lab.state.selection.pen
    if not _is_active(lab) or plot is None:
        return lab.state
    points = lab.settings.points
    x, y = (round(value, 1) + 0.0 for value in plot.to_data(*place))
    if max(abs(x), abs(y)) > 6:
        return lab.state
    apart = tuple(point for point in points if math.dist(point[:2], (x, y)) > _SPACING)
    if pen == "erase":
        return with_setting(lab, "points", apart)
    if len(points) >= MOST_POINTS:
        raise RefusalError(f"A drawing holds at most {MOST_POINTS} points.")
    if kind == "down" or apart == points:
        return with_setting(lab, "points", (*points, (x, y, LETTERS.index(pen))))
    return lab.state


def _is_active(lab: Lab) -> bool:
    settings = lab.settings
    is_fixed = "data" in settings.hide or lab.state.homework is not None
    return settings.dataset == "drawn" and not settings.space and not is_fixed


def show(lab: Lab, screen: Screen) -> None:
    screen.put("pens", hidden=not _is_active(lab))
    screen.put(f"pen-{lab.state.selection.pen}", checked=True)
    screen.put("data-frame", data_pointer="sketch" if _is_active(lab) else "")
