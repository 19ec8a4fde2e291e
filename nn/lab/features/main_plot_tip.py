"""What the main plot says of the place under the pointer."""

import numpy as np

from nn.arrays import Array
from nn.data.text import brief, brief_on_scale, excerpt, excerpts
from nn.lab.context import Lab
from nn.lab.ui.formats import answer_with_chance
from nn.plots import DataPlot, Gallery, HiddenPlot
from nn.plots.grid import plane_of
from nn.plots.images import worst_misread
from nn.plots.maps import target_span


def of_inputs(lab: Lab, plot: DataPlot, x: float, y: float) -> list[str]:
    """A row, if its point is there, or else the network's answer for that place."""
    problem, plane = lab.problem, plane_of(lab.problem, (lab.settings.x, lab.settings.y))
    if (row := plot.row_at(problem, x, y)) is not None:
        data, digits = problem.dataset, 3 if lab.settings.source.generated else 6
        values = []
        for axis in plane.axes:
            value, categories = float(data.features[row, axis]), data.categories[axis]
            number = "" if np.isnan(value) else brief(value, digits)
            values.append(_named(data.names[axis], _category(categories, value) or number))
        return _of_row(lab, row, values)
    place, values = plot.to_data(x, y), []
    for axis, at, (low, high) in zip(plane.axes, place, (plane.x, plane.y), strict=False):
        feature = problem.preparation.features[axis]
        text = _category(feature.categories, at) or brief_on_scale(at, high - low)
        values.append(_named(feature.name, text))
    return [*values, _answer(lab, lab.network(plane.inputs_at(*np.transpose([place]))))]


def of_hidden_space(lab: Lab, plot: HiddenPlot, x: float, y: float) -> list[str]:
    across, up = plot.to_data(x, y)
    place = [f"({brief(across, 3)}, {brief(up, 3)})"]
    row = plot.row_at(lab.problem, x, y)
    return place if row is None else _of_row(lab, row, place)


def of_misread(lab: Lab, plot: Gallery, x: float, y: float) -> list[str]:
    found, outputs = plot.pixel_at(x, y), lab.run.now.outputs
    worst = [] if outputs is None else worst_misread(lab.problem, outputs).tolist()
    if found is None or found[0] >= len(worst):  # with reduced motion, the plot may be behind
        return []
    return _of_row(lab, int(lab.problem.judged.rows[worst[found[0]]]), [])


def _of_row(lab: Lab, row: int, values: list[str]) -> list[str]:
    problem, data = lab.problem, lab.problem.dataset
    name = f"{data.place_name} {data.place_of(row):,}"
    use = "held out to test" if row in problem.test.rows else "trained on"
    if row in problem.validation.rows:
        use = "held back to validate"
    target = data.targets[row]
    truth = excerpts(data.classes)[int(target)] if data.classes else brief(target, 6)
    outputs = lab.network(problem.inputs_for(problem.features[row : row + 1]))
    return [f"{name}, {use}", *values, f"Actual: {truth}", _answer(lab, outputs)]


def _category(categories: tuple[str, ...], value: float) -> str:
    """The nearest one; or nothing, for a feature that has none."""
    if not categories:
        return ""
    return excerpts(categories)[int(np.clip(round(value), 0, len(categories) - 1))] or "missing"


def _named(name: str, text: str) -> str:
    return f"{excerpt(name)}: {text or 'missing'}"


def _answer(lab: Lab, outputs: Array) -> str:
    classes = lab.problem.dataset.classes
    (answer,), chances, _ = lab.predictor(lab.network).read(outputs)
    if isinstance(answer, float):
        low, high = target_span(lab.problem)
        return f"Predicted: {brief_on_scale(answer, high - low)}"
    index = classes.index(str(answer))
    chance = None if chances is None else chances[0, index]
    return f"Predicted: {answer_with_chance(excerpts(classes)[index], chance)}"
