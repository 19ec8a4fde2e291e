"""What the main plot says of the place under the pointer."""

import numpy as np

from nn import Model
from nn.arrays import Array
from nn.data.text import brief, excerpt, excerpts
from nn.lab.context import Lab
from nn.lab.ui.formats import share
from nn.plots import DataPlot, Gallery, HiddenPlot
from nn.plots.grid import plane_of
from nn.plots.images import worst_misread


def of_inputs(lab: Lab, plot: DataPlot, x: float, y: float) -> list[str]:
    """A row, if its point is there, or else the network's answer for that place."""
    problem, plane = lab.problem, plane_of(lab.problem, (lab.settings.x, lab.settings.y))
    if (row := plot.row_at(problem, x, y)) is not None:
        data, digits = problem.dataset, 3 if lab.settings.source.generated else 6
        values = [
            _value(data.names[axis], data.categories[axis], data.features[row, axis], digits)
            for axis in plane.axes
        ]
        return _of_row(lab, row, values)
    place = plot.to_data(x, y)
    features = (problem.preparation.features[axis] for axis in plane.axes)
    values = [_value(f.name, f.categories, at, 3) for f, at in zip(features, place, strict=False)]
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
    name = f"Row {row + 1:,}" if data.lines is None else f"Line {data.lines[row]:,}"
    use = "held out to test" if row in problem.test.rows else "trained on"
    target = data.targets[row]
    truth = excerpts(data.classes)[int(target)] if data.classes else brief(target, 6)
    outputs = lab.network(problem.inputs_for(problem.features[row : row + 1]))
    return [f"{name}, {use}", *values, f"Actual: {truth}", _answer(lab, outputs)]


def _value(name: str, categories: tuple[str, ...], value: float, digits: int) -> str:
    if categories:
        text = excerpts(categories)[int(np.clip(round(value), 0, len(categories) - 1))]
    else:
        text = "" if np.isnan(value) else brief(float(value), digits)
    return f"{excerpt(name)}: {text or 'missing'}"


def _answer(lab: Lab, outputs: Array) -> str:
    classes = lab.problem.dataset.classes
    (answer,), chances, _ = Model(lab.network, lab.problem.preparation).read(outputs)
    if isinstance(answer, float):
        return f"Predicted: {brief(answer)}"
    name = excerpts(classes)[classes.index(str(answer))]
    if chances is None:
        return f"Predicted: {name}"
    return f"Predicted: {name} ({share(chances.max(), regression=False)} sure)"
