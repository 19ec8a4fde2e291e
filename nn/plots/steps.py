"""A network with a number in each neuron, and the part that one stage works on lit up."""

from collections.abc import Collection, Mapping
from typing import Any, Self

from matplotlib.collections import PathCollection
from matplotlib.patches import FancyBboxPatch

from nn.data.text import brief
from nn.plots.base import BlankPlot, Sheet
from nn.plots.heat import Neuron
from nn.plots.layout import Layout, Wire, lay_out


class StepPlot(BlankPlot):
    def __init__(self, sheet: Sheet | None = None) -> None:
        super().__init__(sheet)
        self.layout: Layout | None = None

    def show(
        self,
        sizes: tuple[int, ...],
        numbers: Mapping[int, list[float]],
        lit: Collection[int],
        lit_wires: Collection[int],
        picked: Wire | Neuron,
    ) -> Self:
        """`numbers` are by column. `lit` lists columns, and `lit_wires` the layers led into."""
        axes, theme = self.axes, self.theme
        for artist in [*axes.collections, *axes.patches, *axes.texts]:
            artist.remove()
        layout = self.layout = lay_out(sizes, *self.size, (14, 14), picked[:2], headed=False)
        lines = PathCollection(layout.paths, facecolors="none")
        lines.set_edgecolor(
            [theme.accent if c in lit_wires else theme.line for c, _, _ in layout.wires]
        )
        lines.set_linewidth([3.6 if wire == picked else 1.3 for wire in layout.wires])
        axes.add_collection(lines, autolim=False)
        width = min(max(layout.tile, 48), (layout.columns[1] - layout.columns[0]) * 0.8)
        height = min(layout.tile, 32)
        style: dict[str, Any] = {
            "ha": "center",
            "va": "center_baseline",
            "size": min(11, width / 4.2),
        }
        for (column, unit), (x, y) in layout.neurons.items():
            is_lit = column in lit
            box = FancyBboxPatch(
                (x - width / 2, y - height / 2), width, height, "round,pad=0,rounding_size=8"
            )
            box.set(facecolor=theme.accent if is_lit else theme.neutral, zorder=2)
            box.set(edgecolor=theme.accent if is_lit else theme.muted, linewidth=0.8)
            axes.add_patch(box)
            if column in numbers:
                value = numbers[column][unit]
                text = (
                    f"{value + 0:.3f}".rstrip("0").rstrip(".")
                    if abs(value) < 10
                    else brief(value, 3)
                )
                colour = theme.paper if is_lit else theme.ink
                axes.text(x, y, text.replace("-", "−"), color=colour, **style)
        for column, (count, y) in layout.more.items():
            axes.text(layout.columns[column], y, f"+{count}", color=theme.muted, **style)
        self.invalidate()
        return self
