"""Matplotlib figures of data and networks, for the page and for notebooks.

`DataPlot().show(problem, network).save("regions.png")`
"""

from nn.plots.activation import ActivationPlot
from nn.plots.agreement import AgreementPlot
from nn.plots.base import Plot, Sheet
from nn.plots.boundaries import BoundariesPlot
from nn.plots.data import DataPlot
from nn.plots.hidden import HiddenPlot
from nn.plots.history import Curve, HistoryPlot
from nn.plots.images import Gallery, PadPlot
from nn.plots.network import NetworkPlot
from nn.plots.ranking import RankingPlot
from nn.plots.theme import DARK, LIGHT, Theme

__all__ = [
    "DARK",
    "LIGHT",
    "ActivationPlot",
    "AgreementPlot",
    "BoundariesPlot",
    "Curve",
    "DataPlot",
    "Gallery",
    "HiddenPlot",
    "HistoryPlot",
    "NetworkPlot",
    "PadPlot",
    "Plot",
    "RankingPlot",
    "Sheet",
    "Theme",
]
