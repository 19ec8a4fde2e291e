"""Predictions for every row of a second file."""

from dataclasses import replace

from nn.data import TableError
from nn.data.tables.table import check_bytes
from nn.lab.context import Download, Lab, Outcome
from nn.lab.engine.jobs import Job, RefusalError, Upload, labelled, table_readers
from nn.lab.engine.sources import title_of
from nn.lab.features import files
from nn.lab.features.tabs.predict.typed_row import shown
from nn.lab.state import KeptFile, State
from nn.lab.transitions import paused
from nn.lab.ui import formats
from nn.lab.ui.markup import Html, html, table, tag
from nn.lab.ui.screen import Screen
from nn.model.batch import Batch, Survey

_ROWS_SHOWN, _COLUMNS_SHOWN = 6, 4
_UNTRAINED = "the network is untrained"


class _Checking:
    """A file's rows are gone through once for each preparation, a little at a time."""

    def __init__(self, lab: Lab, file: KeptFile) -> None:
        self.survey: Survey | None = None
        self.fault, self.share = "", 0.0
        try:
            self.batch = _batch(lab, file)
            self._steps = self.batch.surveying()
        except TableError as error:
            self.fault = str(error)

    def go_on(self) -> bool:
        """Returns whether there was any more to do."""
        if self.survey or self.fault:
            return False
        try:
            self.share = next(self._steps)
        except StopIteration as done:
            self.survey = done.value
        except TableError as error:
            self.fault = str(error)
        return True


def _batch(lab: Lab, file: KeptFile) -> Batch:
    encoding = lab.state.table.options.encoding if lab.state.table else None
    return Batch(lab.sources.uploads[file].read(), lab.problem.preparation, encoding)


def _checking(lab: Lab, file: KeptFile) -> _Checking:
    return lab.memo("batch", (file, lab.problem.preparation), lambda: _Checking(lab, file))


def is_untrained(lab: Lab) -> bool:
    return not (lab.run.now.seen or lab.state.model)


def on_batch(lab: Lab, _: str, upload: Upload) -> Job[State]:
    file = lab.sources.admit(upload)
    try:
        check_bytes(file.size)
        yield from table_readers()
        _batch(lab, file)
    except (TableError, OSError) as error:
        if files.is_model(upload, error):
            return (yield from files.on_model(lab, "", upload))
        raise RefusalError(f"Nothing was predicted for {title_of(file)}. {error}") from None
    return replace(paused(lab), batch=file)


def on_download(lab: Lab, *_: str) -> Job[State | Outcome]:
    file = lab.state.batch
    if file is None or (checking := _checking(lab, file)).fault:
        return lab.state
    writing = checking.batch.writing(lab.model, _UNTRAINED if is_untrained(lab) else "")
    try:
        data = yield from labelled("Predicting…", writing)
    except TableError as error:
        raise RefusalError(f"Nothing was predicted for {title_of(file)}. {error}") from None
    name = f"{file.name.rsplit('.', 1)[0]}-predictions.csv"
    return Outcome(lab.state, downloads=(Download.csv(name, data),))


def polish(lab: Lab) -> bool:
    return lab.state.batch is not None and _checking(lab, lab.state.batch).go_on()


def show(lab: Lab, screen: Screen) -> None:
    file, result = lab.state.batch, html()
    checking = _checking(lab, file) if file else None
    if file and checking and checking.fault:
        result = tag("p.warning", f"Nothing is predicted for {title_of(file)}. {checking.fault}")
    elif file and checking:
        key = checking, lab.steady, lab.settings.threshold
        first_rows = lab.memo("first rows", key, lambda: _first_rows(lab, checking.batch))
        result = html(_summary(lab, file, checking), first_rows)
    screen.put("batch-download", hidden=checking is None or bool(checking.fault))
    screen.put("batch-result", result)


def _summary(lab: Lab, file: KeptFile, checking: _Checking) -> Html:
    survey, name = checking.survey, title_of(file)
    if survey is None:
        return tag("p", f"Checking the rows of {name}: {checking.share:.0%}")
    done = formats.count(survey.rows - survey.unanswered, "row")
    epoch = lab.steady.seen // lab.run.rows
    warnings = checking.batch.notes[:3]
    if survey.first_problem:
        line, problem = survey.first_problem
        flagged = "One row is" if survey.flagged == 1 else f"{survey.flagged:,} rows are"
        warnings.append(f"{flagged} flagged in the download. On line {line:,}, {problem}.")
    if survey.unanswered:
        warnings.append(
            f"No answer for {formats.count(survey.unanswered, 'row')} that cannot be read."
        )
    text = f"Predicted {done} of {name}, with the network of epoch {epoch:,}."
    return html(tag("p", text), (tag("p.warning", each) for each in warnings))


def _first_rows(lab: Lab, batch: Batch) -> Html:
    rows, model = batch.first[:_ROWS_SHOWN], lab.model_at(lab.steady)
    answers, _, problems = model.for_inputs(batch.inputs_of(rows))
    lines = []
    for index, (_, cells) in enumerate(rows):
        answer = shown(answers[index], model.preparation)
        lines.append(
            [f"{answer} (flagged)" if index in problems else answer, *cells[:_COLUMNS_SHOWN]]
        )
    return table(["Predicted", *batch.titles[:_COLUMNS_SHOWN]], lines)
