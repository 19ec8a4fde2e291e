"""Taking things away: the model, scripts, the history and the plots."""

import io
from warnings import catch_warnings

from nn.lab.engine.jobs import RefusalError
from nn.lab.panels.base import Download, Panel
from nn.model import scripts
from nn.model.spreadsheet import to_csv
from nn.plots import Sheet

PLOTS = {
    "data": "Main plot",
    "network": "Network",
    "history": "Progress",
    "activation": "Activation",
    "agreement": "Predicted against actual",
    "weights": "Weights as pictures",
    "steps": "This stage of the step",
    "pins": "Pinned runs",
    "trial": "Seeds and sweeps",
}
_SIZES = {"data": (620, 580), "network": (860, 560), "agreement": (560, 540)}


class Exports(Panel):
    def on_save(self, *_: str) -> None:
        self.experiment.pause()
        self._offer("model.json", "application/json", self.experiment.model.to_json())

    def on_script(self, library: str, _: str) -> None:
        write = scripts.numpy_script if library == "numpy" else scripts.torch_script
        # Never numpy.py or torch.py, which would import themselves.
        self._offer(f"model_{library}.py", "text/x-python", write(self.experiment.model))

    def on_history(self, *_: str) -> None:
        regression = self.experiment.problem.regression
        measures = ("loss", "r2") if regression else ("loss", "accuracy", "mistakes")
        heads = ["epoch", *(f"{part}_{name}" for part in ("train", "test") for name in measures)]
        blank, rows = (None,) * len(measures), []
        for epoch, train, test in self.experiment.run.history:
            results = (*(train or blank)[: len(blank)], *(test or blank)[: len(blank)])
            rows.append([f"{epoch:.10g}", *results])
        self.lab.downloads.append(Download.csv("history.csv", to_csv(heads, rows)))

    def on_plot(self, name: str, _: str) -> None:
        """A PNG is the SVG drawn by the browser, whose fonts have every script."""
        plot, kind = name.split(".")
        if f"plot-{plot}" not in self.screen.painters:
            raise RefusalError("That plot is not on the page now.")
        make, paint = self.screen.painters[f"plot-{plot}"]
        figure, file = make(Sheet(*_SIZES.get(plot, (680, 400)))), io.BytesIO()
        with catch_warnings(action="ignore", category=UserWarning):  # glyphs that its font lacks
            paint(figure)
            figure.save(file, "svg")
        self.lab.downloads.append(Download(f"{plot}.{kind}", "image/svg+xml", file.getvalue()))

    def _offer(self, name: str, kind: str, text: str) -> None:
        self.lab.downloads.append(Download(name, kind, text.encode()))

    def show(self) -> None:
        for plot in PLOTS:
            self.screen.put(f"export-{plot}", hidden=f"plot-{plot}" not in self.screen.painters)
