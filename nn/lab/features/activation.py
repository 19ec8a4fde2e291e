"""The small plot of the first layer's activation."""

import numpy as np

from nn.data.text import brief
from nn.lab.context import Lab
from nn.lab.features.tips import show_tip
from nn.lab.ui.screen import Screen
from nn.model.activation_catalog import name_of
from nn.plots import ActivationPlot
from nn.plots.activation import outputs_and_slopes


def show(lab: Lab, screen: Screen) -> None:
    activation = lab.network.layers[0].activation

    def describe(plot: ActivationPlot, x: float, y: float) -> list[str]:
        total = round(plot.to_data(x, y)[0], 1)
        (output,), (slope,) = outputs_and_slopes(activation, np.array([total]))
        return [f"sum {brief(total)}", f"output {brief(output, 3)}", f"slope {brief(slope, 3)}"]

    plot = screen.draw("plot-activation", ActivationPlot, activation, lambda p: p.show(activation))
    show_tip(lab, screen, "plot-activation", plot, describe)
    name = name_of(activation)
    screen.put("activation-name", name)
    screen.put("plot-activation", aria_label=f"The {name} function and its slope.")
