"""A dataset in miniature, on a clear background that suits light and dark pages."""

from typing import Self

import numpy as np

from nn.data import Problem
from nn.plots.base import BlankPlot
from nn.plots.grid import Plane
from nn.plots.images import upright
from nn.plots.maps import point_groups
from nn.plots.theme import ramp
from nn.plots.tiles import Tile, Tiles


class Thumbnail(BlankPlot):
    def show(self, problem: Problem, axes: tuple[int, int], size: float) -> Self:
        self.figure.set_facecolor("none")
        if problem.dataset.image_side:
            colours = ramp(self.theme, self.theme.muted, self.theme.ink)
            tile = Tile(
                self.sheet.width / 2,
                self.sheet.height / 2,
                self.sheet.width,
                upright(problem.train.inputs[0]),
                colours,
            )
            self.moving(Tiles(self.theme.neutral)).tiles = [tile]
            return self
        plane = Plane(problem, axes)
        groups, styles = point_groups(problem, self.theme)
        self.limit(plane.x, plane.y)
        if problem.regression and len(styles) > 1:  # fade to clear, not to the light theme's grey
            heats = np.linspace(-1, 1, len(styles))
            styles = [((self.theme.classes[int(heat > 0)], abs(heat)), "o") for heat in heats]
        lines = self.lines("points", len(styles), linestyle="none", markersize=size, mew=0)
        for group, (line, (colour, shape)) in enumerate(zip(lines, styles, strict=True)):
            line.set(data=plane.points[groups == group].T, color=colour, marker=shape)
        return self
