"""Drawing a digit, and seeing what the network makes of it."""

import math
from dataclasses import replace

from nn.arrays import Array
from nn.data.handwriting import digit_image
from nn.lab.context import Lab
from nn.lab.state import Pad, State
from nn.lab.ui import formats
from nn.lab.ui.markup import bars
from nn.lab.ui.screen import Screen
from nn.plots import Gallery, PadPlot
from nn.plots.images import upright

_SPACING = 0.015  # between the points that are kept, as a share of the pad
_MOST_POINTS = 1500


def on_scribble(lab: Lab, kind: str, place: tuple[float, float]) -> State:
    """The pen has come "down" on the pad, or made a "move" while down."""
    width, height, _ = lab.canvases.sizes.get("pad", (0, 0, 1))
    strokes = lab.state.pad.strokes
    if not (width and height) or sum(map(len, strokes)) >= _MOST_POINTS:
        return lab.state
    point = min(max(place[0] / width, 0), 1), min(max(place[1] / height, 0), 1)
    if kind == "down" or not strokes:
        return replace(lab.state, pad=Pad((*strokes, (point,))))
    if math.dist(point, strokes[-1][-1]) > _SPACING:
        return replace(lab.state, pad=Pad((*strokes[:-1], (*strokes[-1], point))))
    return lab.state


def on_key(lab: Lab, _: str, digit: str) -> State:
    """For those without a pointer: each press of a digit shows another held-out one."""
    return replace(lab.state, pad=Pad((), digit, lab.state.pad.examples_seen + 1))


def on_wipe(lab: Lab, *_: str) -> State:
    return replace(lab.state, pad=Pad())


def pad_image(lab: Lab) -> Array | None:
    """What is on the pad, as the dataset's own pictures are."""
    pad, problem = lab.state.pad, lab.problem
    side, classes = problem.dataset.image_side, problem.dataset.classes
    if side and pad.strokes:
        return lab.memo("pad image", (pad, side), lambda: digit_image(pad.strokes, side))
    if side and pad.digit in classes:
        rows = problem.judged.rows
        rows = rows[problem.dataset.targets[rows] == classes.index(pad.digit)]
        if len(rows):
            example: Array = problem.features[rows[pad.examples_seen % len(rows)]]
            return example
    return None


def show(lab: Lab, screen: Screen) -> None:
    pad, dataset, put = lab.state.pad, lab.problem.dataset, screen.put
    put("writing", hidden=not dataset.image_side)
    if not dataset.image_side:
        return
    image = pad_image(lab)
    if image is None or pad.strokes:
        screen.draw("pad", PadPlot, pad, lambda plot: plot.show(pad.strokes))
    else:
        picture = [upright(image.astype(float))]
        screen.draw("pad", Gallery, image.tobytes(), lambda plot: plot.show(picture, [""]))
    answer, chances = reading(lab)
    put("prediction", answer or formats.NOTHING, data_value=answer)
    put("chances", bars(dataset.classes, chances))
    if not answer:
        put("pad-hint", "Draw a digit")
    else:
        put("pad-hint", "" if lab.run.now.seen else "Untrained, it only guesses.")


def reading(lab: Lab) -> tuple[str, list[float]]:
    """The network's answer, and the chance that it gives each digit."""
    image, classes = pad_image(lab), lab.problem.dataset.classes
    if image is None:
        return "", [0.0] * len(classes)
    found = lab.predictor(lab.network).for_values(image.reshape(1, -1))
    answer = found.answers[0] or ""
    if found.probabilities is None:
        return answer, [float(label == answer) for label in classes]
    return answer, found.probabilities[0].tolist()
