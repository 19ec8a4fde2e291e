"""An activation function and its slope."""

from typing import Self

import numpy as np

from nn.activations import Activation
from nn.arrays import Array
from nn.plots.base import Plot


def outputs_and_slopes(activation: Activation, sums: Array) -> tuple[Array, Array]:
    # Beside a rival whose sum is zero, for the functions that compare units.
    pairs = np.column_stack([sums, np.zeros_like(sums)])
    slopes = activation.slope(pairs) if activation.slope else np.zeros_like(pairs)
    return activation.apply(pairs)[:, 0], slopes[:, 0]


class ActivationPlot(Plot):
    margins = (24.0, 6.0, 8.0, 20.0)

    def show(self, activation: Activation) -> Self:
        sums = np.linspace(-3, 3, 241)
        outputs, slopes = outputs_and_slopes(activation, sums)
        value, slope = self.lines("curves", 2)
        value.set(data=(sums, outputs), color=self.theme.accent, linewidth=2.2, zorder=3)
        slope.set(data=(sums, slopes), color=self.theme.muted, linewidth=1.5, linestyle="--")
        lowest = min(outputs.min(), slopes.min())
        ticks = [-1, 0, 1] if lowest < -0.2 else [0, 1]
        self.axes.set(xticks=[-2, 0, 2], yticks=ticks)
        self.axes.grid(color=self.theme.line, linewidth=1)
        self.limit((-3, 3), (ticks[0] - 0.22, 1.15 if outputs.max() <= 1 else 1.8))
        self.entitle("weighted sum", "output", {activation.name: value, "slope": slope})
        return self
