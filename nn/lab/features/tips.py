"""The values under the pointer, which every plot gives in a small label."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from nn.data.text import brief
from nn.lab.context import Lab, passing
from nn.lab.state import State
from nn.lab.ui import formats
from nn.lab.ui.markup import html, tag
from nn.lab.ui.screen import Screen
from nn.plots import HistoryPlot, Plot

P = TypeVar("P", bound=Plot)

_LINE_HEIGHT, _CLEARANCE = 17, 24


@passing
def on_point(lab: Lab, canvas: str, place: Sequence[float]) -> State:
    """`canvas` is empty once the pointer has left them all."""
    pointer = lab.state.pointer._replace(canvas=canvas, place=(place[0], place[1]))
    return replace(lab.state, pointer=pointer)


def show_tip(
    lab: Lab,
    screen: Screen,
    canvas: str,
    plot: P | None,
    describe: Callable[[P, float, float], list[str]],
) -> None:
    """`describe` gives the lines for a place on the plot, in CSS pixels."""
    pointer, tip = lab.state.pointer, canvas.replace("plot-", "tip-")
    x, y = pointer.place
    lines = describe(plot, x, y) if plot and pointer.canvas == canvas and plot.holds(x, y) else []
    screen.put(tip, hidden=not lines)
    if plot and lines:
        # Shifted by as much of its own width as it is along the plot, it never runs over a side.
        share, fits_above = x / plot.sheet.width, y > _LINE_HEIGHT * len(lines) + _CLEARANCE
        shift = "calc(-100% - 0.75rem)" if fits_above else "1.25rem"
        style = f"left:{share:.1%};top:{formats.rem(y)};translate:-{share:.1%} {shift}"
        screen.put(tip, html(tag("span", line) for line in lines), style=style)


def show_curves_tip(
    lab: Lab, screen: Screen, canvas: str, plot: HistoryPlot | None, measure: str
) -> None:
    def written(value: float) -> str:
        if measure.endswith("accuracy"):
            return formats.share(value, regression=False)
        return f"{value:,.0f}" if measure == "mistakes" else brief(value)

    def describe(plot: HistoryPlot, x: float, y: float) -> list[str]:
        epoch, values = plot.values_at(plot.to_data(x, y)[0])
        lines = [f"{label}: {written(value)}" for label, value in values.items()]
        return [f"Epoch {brief(round(epoch, 2), 10)}", *lines] if lines else []

    show_tip(lab, screen, canvas, plot, describe)
