"""Drawing a digit, and seeing what the network makes of it."""

import math

import nn
from nn.arrays import Array
from nn.data.handwriting import digit_image
from nn.lab.panels.base import Lab, Panel
from nn.lab.ui import formats
from nn.lab.ui.markup import bars
from nn.plots import Gallery, PadPlot
from nn.plots.images import upright

_SPACING = 0.015  # between the points that are kept, as a share of the pad
_MOST_POINTS = 1500


class Pad(Panel):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._strokes: list[list[tuple[float, float]]] = []
        self._pressed = False
        self._example: Array | None = None
        self._version = 0

    def on_scribble(self, kind: str, place: tuple[float, float]) -> None:
        width, height, _ = self.screen.sizes.get("pad", (0, 0, 1))
        if not (width and height) or sum(map(len, self._strokes)) >= _MOST_POINTS:
            return
        point = min(max(place[0] / width, 0), 1), min(max(place[1] / height, 0), 1)
        if kind == "down":
            self._strokes.append([point])
            self._example = None
        elif (
            self._pressed and kind != "leave" and math.dist(point, self._strokes[-1][-1]) > _SPACING
        ):
            self._strokes[-1].append(point)
        self._version += self._pressed or kind == "down"
        self._pressed = kind == "down" or (self._pressed and kind == "move")

    def on_key(self, _: str, key: str) -> None:
        """For those without a pointer: each press of a digit shows another held-out one."""
        problem = self.experiment.problem
        if problem.dataset.image_side and key in problem.dataset.classes:
            rows = problem.judged.rows
            rows = rows[problem.dataset.targets[rows] == problem.dataset.classes.index(key)]
            self.on_wipe()
            self._example = problem.features[rows[self._version % len(rows)]] if len(rows) else None

    def on_wipe(self, *_: str) -> None:
        self._strokes, self._pressed, self._example = [], False, None
        self._version += 1

    def show(self) -> None:
        e, put = self.experiment, self.screen.put
        side, classes = e.problem.dataset.image_side, e.problem.dataset.classes
        put("writing", hidden=not side)
        self.attention.image = None
        if not side:
            return
        example = (
            self._example if self._example is not None and self._example.size == side**2 else None
        )
        if example is None:
            self.screen.draw("pad", PadPlot, self._version, lambda plot: plot.show(self._strokes))
        else:
            picture = [upright(example.astype(float))]
            self.screen.draw("pad", Gallery, self._version, lambda plot: plot.show(picture, [""]))
        answer, chances = "", [0.0] * len(classes)
        image = example
        if self._strokes:
            image = self.remember((self._version, side), lambda: digit_image(self._strokes, side))
        if image is not None:
            self.attention.image = image
            found = nn.Model(e.run.now.network, e.problem.preparation).for_values(
                image.reshape(1, -1)
            )
            answer = found.answers[0] or ""
            certain = [float(label == answer) for label in classes]
            chances = certain if found.probabilities is None else found.probabilities[0].tolist()
        put("prediction", answer or formats.NOTHING, data_value=answer)
        put("chances", bars(classes, chances))
        untrained = bool(answer) and not e.run.now.seen
        put(
            "pad-hint",
            "Untrained, it only guesses." if untrained else "" if answer else "Draw a digit",
        )
