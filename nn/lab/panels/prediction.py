"""Predictions for a typed row, or for every row of a second file."""

import nn
from nn.data import Table, TableError
from nn.data.encoding import Feature
from nn.data.tables.read import reading
from nn.data.tables.table import check_bytes, excerpt
from nn.lab.engine.jobs import Job, Progress, RefusalError, Upload, labelled, table_readers
from nn.lab.panels.base import Download, Lab, Panel
from nn.lab.ui import formats
from nn.lab.ui.markup import Html, bars, html, options, table, tag
from nn.model import Predictions
from nn.model.spreadsheet import predictions_csv

_MOST_FIELDS, _ROWS_SHOWN, _COLUMNS_SHOWN = 120, 6, 4


class Prediction(Panel):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._typed: dict[str, str] = {}
        self._data = b""
        self._file: tuple[str, Table, nn.Model, Predictions] | None = None

    def on_feature(self, index: str, text: str) -> None:
        features = self.experiment.problem.preparation.features
        if int(index) < len(features):
            self._typed[features[int(index)].name] = text

    def on_batch(self, _: str, upload: Upload) -> Job:
        name = excerpt(upload.name, 40)
        self.experiment.pause()
        try:
            check_bytes(upload.size)
            yield from table_readers()
            rows = yield from labelled(f"Reading {name}…", reading(data := upload.read()))
            yield Progress("Predicting…")
            self._predict(upload.name, rows)
            self._data = data
        except (TableError, OSError) as error:
            raise RefusalError(f"Nothing was predicted for {name}. {error}") from None

    def _predict(self, name: str, rows: Table) -> None:
        model = self.experiment.model
        self._file = name, rows, model, model.for_table(rows)

    def on_predictions(self, *_: str) -> None:
        if self._file:
            name, rows, model, found = self._file
            text = predictions_csv(self._data, rows, model.preparation, found)
            self.lab.downloads.append(
                Download.csv(f"{name.rsplit('.', 1)[0]}-predictions.csv", text)
            )

    def show(self) -> None:
        e, put, now = self.experiment, self.screen.put, self.steady_moment()
        if self.attention.tab != "predict":
            return
        preparation = e.problem.preparation
        features = preparation.features
        typable = len(features) <= _MOST_FIELDS and not e.problem.dataset.image_side
        put("typed-row", hidden=not typable)
        if typable:
            row = [self._text(feature) for feature in features]
            put("row-fields", html(_field(index, f) for index, f in enumerate(features)))
            for index, text in enumerate(row):
                put(f"feature-{index}", value=text)
            model = nn.Model(now.network, preparation)
            self._show_answer(model.for_rows([row]))
            far = formats.listed(model.far_out(row))
            put(
                "row-warning",
                f"Far outside the training rows, so a wild guess: {far}.",
                hidden=not far,
            )
            put(
                "row-target",
                "class"
                if preparation.target_name == "y" and preparation.classes
                else preparation.target_name,
            )
        if self._file and e.state != "running" and self._file[2].network is not now.network:
            try:  # what is shown and downloaded is always the current network's
                self._predict(*self._file[:2])
            except TableError:
                self._file = None
        put("batch-download", hidden=self._file is None)
        put("batch-result", self.remember(self._file and id(self._file[3]), self._summary))

    def _text(self, feature: Feature) -> str:
        typed = self._typed.get(feature.name)
        if not feature.categories:
            return f"{feature.typical:.4g}" if typed is None else typed
        usual = feature.categories[int(feature.typical)]
        return typed if typed is not None and typed in feature.categories else usual

    def _show_answer(self, found: Predictions) -> None:
        preparation, put = self.experiment.problem.preparation, self.screen.put
        (answer,), chances = found.answers, found.probabilities
        if found.problems:
            put("row-prediction", f"{found.problems[0]}.", data_value="")
            put("row-chances", html())
            return
        put("row-prediction", _shown(answer), data_value=str(answer))
        put("row-chances", html() if chances is None else bars(preparation.classes, chances[0], 10))

    def _summary(self) -> Html:
        if not self._file:
            return html()
        name, rows, model, found = self._file
        done = formats.count(len(rows) - len(found.problems), "row")
        text = (
            f"Predicted {done} of {excerpt(name, 40)}, with the network of epoch {model.epoch:,}."
        )
        warnings = list(rows.notes[:3])
        for row, problem in list(found.problems.items())[:1]:
            left = formats.count(len(found.problems), "row")
            warnings.append(f"{left} got no prediction. On line {rows.lines[row]}, {problem}.")
        columns = rows.columns[:_COLUMNS_SHOWN]
        shown = [
            [_shown(found.answers[row]), *(column.cell(row) for column in columns)]
            for row in range(min(len(rows), _ROWS_SHOWN))
        ]
        heads = ["Predicted", *(column.title for column in columns)]
        return html(
            tag("p", text), (tag("p.warning", each) for each in warnings), table(heads, shown)
        )


def _shown(answer: str | float | None) -> str:
    return formats.brief(answer, 6) if isinstance(answer, float) else answer or formats.NOTHING


def _field(index: int, feature: Feature) -> Html:
    wiring = {"id": f"feature-{index}", "data_arg": index, "data_input": "feature"}
    if feature.categories:
        control = tag(
            "select", options((c, c or "(missing)") for c in feature.categories), **wiring
        )
    else:
        control = tag("input", type="text", autocomplete="off", placeholder="missing", **wiring)
    return tag("label.field", tag("span", feature.name, title=feature.name), control)
