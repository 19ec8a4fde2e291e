"""Predictions for a typed row, or for every row of a second file."""

from dataclasses import replace

import nn
from nn.data import Table, TableError
from nn.data.encoding import Feature
from nn.data.text import brief, rounded_text
from nn.lab.context import Download, Lab, Outcome
from nn.lab.engine.jobs import Job, JobStatus, RefusalError, Upload
from nn.lab.engine.sources import title_of
from nn.lab.state import KeptFile, State
from nn.lab.transitions import paused
from nn.lab.ui import formats
from nn.lab.ui.markup import Html, bars, html, options, table, tag
from nn.lab.ui.screen import Screen
from nn.model import Predictions
from nn.model.spreadsheet import predictions_csv

_MOST_FIELDS, _ROWS_SHOWN, _COLUMNS_SHOWN = 120, 6, 4


def on_feature(lab: Lab, index: str, text: str) -> State:
    features = lab.problem.preparation.features
    if int(index) >= len(features):
        return lab.state
    return replace(lab.state, typed_row={**lab.state.typed_row, features[int(index)].name: text})


def on_batch(lab: Lab, _: str, upload: Upload) -> Job[State]:
    file = lab.sources.admit(upload)
    try:
        rows = yield from lab.sources.read_table(file)
        lab.model.columns_in(rows)
    except (TableError, OSError) as error:
        raise RefusalError(f"Nothing was predicted for {title_of(file)}. {error}") from None
    yield JobStatus("Predicting…")
    return replace(paused(lab), batch=file)


def on_download(lab: Lab, *_: str) -> State | Outcome:
    file, predicted = lab.state.batch, _predicted(lab)
    if file is None or isinstance(predicted, str):
        return lab.state
    model, found = predicted
    data, rows = lab.sources.uploads[file].read(), lab.sources.table(file)
    text = predictions_csv(data, rows, model.preparation, found)
    name = f"{file.name.rsplit('.', 1)[0]}-predictions.csv"
    return Outcome(lab.state, downloads=(Download.csv(name, text),))


def _predicted(lab: Lab) -> tuple[nn.Model, Predictions] | str:
    """The file's predictions, or why there are none. They stand still while training goes on."""
    file = lab.state.batch

    def predict() -> tuple[nn.Model, Predictions] | str:
        if file is None:
            return ""
        model = lab.model
        try:
            return model, model.for_table(lab.sources.table(file))
        except TableError as error:
            return f"{title_of(file)} does not suit this network. {error}"

    key = file, lab.problem.preparation, lab.run.now
    return lab.memo("predictions", key, predict, hold=lab.is_moving)


def show(lab: Lab, screen: Screen) -> None:
    features = lab.problem.preparation.features
    is_typable = len(features) <= _MOST_FIELDS and not lab.problem.dataset.image_side
    screen.put("typed-row", hidden=not is_typable)
    if is_typable:
        _show_typed_row(lab, screen)
    file, predicted = lab.state.batch, _predicted(lab)
    screen.put("batch-download", hidden=isinstance(predicted, str))
    if isinstance(predicted, str):
        screen.put("batch-result", tag("p.warning", predicted) if predicted else html())
    elif file:
        screen.put("batch-result", _summary(file, lab.sources.table(file), *predicted))


def _show_typed_row(lab: Lab, screen: Screen) -> None:
    preparation, put = lab.problem.preparation, screen.put
    row = [
        _text(feature, lab.state.typed_row.get(feature.name)) for feature in preparation.features
    ]
    put("row-fields", html(_field(index, f) for index, f in enumerate(preparation.features)))
    for index, text in enumerate(row):
        put(f"feature-{index}", value=text)
    model = nn.Model(lab.steady.network, preparation)
    (answer,), chances, problems = model.for_rows([row])
    if problems:
        put("row-prediction", f"{problems[0]}.", data_value="")
    else:
        put("row-prediction", _shown(answer), data_value=str(answer))
    if chances is None or problems:
        put("row-chances", html())
    else:
        put("row-chances", bars(preparation.classes, chances[0]))
    far = formats.listed(model.far_out(row))
    put("row-warning", f"Far outside the training rows, so a wild guess: {far}.", hidden=not far)
    is_unnamed = preparation.target_name == "y" and preparation.classes
    put("row-target", "class" if is_unnamed else preparation.target_name)


def _text(feature: Feature, typed: str | None) -> str:
    if not feature.categories:
        return rounded_text(feature.typical) if typed is None else typed
    usual = feature.categories[int(feature.typical)]
    return typed if typed is not None and typed in feature.categories else usual


def _summary(file: KeptFile, rows: Table, model: nn.Model, found: Predictions) -> Html:
    done = formats.count(len(rows) - len(found.problems), "row")
    text = f"Predicted {done} of {title_of(file)}, with the network of epoch {model.epoch:,}."
    warnings = list(rows.notes[:3])
    if found.problems:
        row, problem = next(iter(found.problems.items()))
        left = formats.count(len(found.problems), "row")
        warnings.append(f"{left} got no prediction. On line {rows.lines[row]}, {problem}.")
    columns = rows.columns[:_COLUMNS_SHOWN]
    shown = [
        [_shown(found.answers[row]), *(column.cell(row) for column in columns)]
        for row in range(min(len(rows), _ROWS_SHOWN))
    ]
    heads = ["Predicted", *(column.title for column in columns)]
    return html(tag("p", text), (tag("p.warning", each) for each in warnings), table(heads, shown))


def _shown(answer: str | float | None) -> str:
    return brief(answer, 6) if isinstance(answer, float) else answer or formats.NOTHING


def _field(index: int, feature: Feature) -> Html:
    wiring = {"id": f"feature-{index}", "data_arg": index, "data_input": "predict.feature"}
    if feature.categories:
        labels = ((category, category or "(missing)") for category in feature.categories)
        control = tag("select", options(labels), **wiring)
    else:
        control = tag("input", type="text", autocomplete="off", placeholder="missing", **wiring)
    return tag("label.field", tag("span", feature.name, title=feature.name), control)
