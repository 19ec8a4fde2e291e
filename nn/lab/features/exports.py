"""Taking things away: the model, scripts, the history and the plots."""

import io
from itertools import chain
from warnings import catch_warnings

from nn.lab.context import Download, Lab, Outcome
from nn.lab.engine.jobs import RefusalError
from nn.lab.settings.parts import CODED
from nn.lab.transitions import paused
from nn.model import scripts
from nn.model.file import MOST_BYTES
from nn.model.spreadsheet import to_csv
from nn.plots import Sheet

PLOTS = {
    "data": "Main plot",
    "network": "Network",
    "history": "Progress",
    "signals": "Signals",
    "landscape": "Loss landscape",
    "activation": "Activation",
    "agreement": "Predicted against actual",
    "roc": "ROC curve",
    "precision": "Precision and recall",
    "weights": "Weights as pictures",
    "steps": "This stage of the step",
    "pins": "Pinned runs",
    "trial": "Seeds and sweeps",
    "boundaries": "Each seed’s regions",
}
_SIZES = {"data": (620, 580), "network": (860, 560), "agreement": (560, 540)}


def on_save(lab: Lab, *_: str) -> Outcome:
    """The run stops, so that the page shows the network that was saved."""
    state = paused(lab)
    _require_network(lab)
    data = lab.model_at(lab.run.latest(state.seen)).to_json().encode()
    if len(data) > MOST_BYTES:
        raise RefusalError(
            f"This model would take over {MOST_BYTES // 10**6} MB, which is too large to open "
            "again. Ignore the columns with the longest labels."
        )
    return Outcome(state, downloads=(Download("model.json", "application/json", data),))


def _require_network(lab: Lab) -> None:
    if lab.is_table_pending:
        raise RefusalError("There is no network until the table can be trained on.")
    if lab.settings.own_features or (lab.settings.hidden and lab.settings.activation == CODED):
        raise RefusalError(
            "This network needs your code, and a model never holds any. Under Python, download "
            "This experiment instead."
        )


def on_script(lab: Lab, library: str, _: str) -> Outcome:
    _require_network(lab)
    write = scripts.numpy_script if library == "numpy" else scripts.torch_script
    # Never numpy.py or torch.py, which would import themselves.
    download = Download(f"model_{library}.py", "text/x-python", write(lab.model).encode())
    return Outcome(lab.state, downloads=(download,))


def on_history(lab: Lab, *_: str) -> Outcome:
    measures = ("loss", "r2") if lab.problem.regression else ("loss", "accuracy", "mistakes")
    parts = ("train", "test", "validation")[: 3 if lab.run.now.validation else 2]
    heads = ["epoch", *(f"{part}_{name}" for part in parts for name in measures)]
    blank, rows = (None,) * len(measures), []
    for reading in lab.run.history:
        results = ((getattr(reading, part) or blank)[: len(blank)] for part in parts)
        rows.append([f"{reading.epoch:.10g}", *chain(*results)])
    data = to_csv(heads, rows).encode()
    return Outcome(lab.state, downloads=(Download.csv("history.csv", data),))


def on_plot(lab: Lab, name: str, _: str) -> Outcome:
    """A PNG is the SVG drawn by the browser, whose fonts have every script."""
    plot, _, _ = name.partition(".")
    if f"plot-{plot}" not in lab.canvases.painters:
        raise RefusalError("That plot is not on the page now.")
    make, paint = lab.canvases.painters[f"plot-{plot}"]
    figure, file = make(Sheet(*_SIZES.get(plot, (680, 400)))), io.BytesIO()
    with catch_warnings(action="ignore", category=UserWarning):  # glyphs that its font lacks
        paint(figure)
        figure.save(file, "svg")
    return Outcome(lab.state, downloads=(Download(name, "image/svg+xml", file.getvalue()),))
