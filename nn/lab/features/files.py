"""Opening the user's table or a saved model."""

from contextlib import suppress
from dataclasses import replace

import nn
from nn.data import TableError
from nn.data.tables import Options
from nn.data.tables import table as limits
from nn.lab.arriving import as_linked, opened_run
from nn.lab.context import Command, Lab, Outcome
from nn.lab.engine import build, uploads
from nn.lab.engine.jobs import Job, JobStatus, RefusalError, Upload
from nn.lab.engine.sources import UnusableTableError, fetched_dataset, title_of
from nn.lab.features import own_code
from nn.lab.features.own_table import read_again, read_own, taken_up
from nn.lab.settings import links
from nn.lab.settings.catalog import SOURCES
from nn.lab.settings.suggestions import resolve
from nn.lab.state import BareModel, KeptFile, OwnTable, Remark, State
from nn.lab.transitions import restarted, with_tab
from nn.lab.ui.formats import count
from nn.lab.ui.screen import Screen
from nn.model.file import FORMAT, MOST_BYTES

_PROSE = (
    "It reads like prose, not a table. Training needs two columns or more of numbers, or of words "
    "that repeat."
)


def on_paste(lab: Lab, _: str, upload: Upload) -> Job[State | Outcome]:
    """The page has written the text as UTF-8."""
    return _opening(lab, upload, Options(encoding="utf-8"))


def on_upload(lab: Lab, _: str, upload: Upload) -> Job[State | Outcome]:
    if upload.name.lower().endswith((".py", ".ipynb")):
        return own_code.with_file(lab, upload)
    return (yield from _opening(lab, upload, Options()))


def is_model(upload: Upload, error: Exception) -> bool:
    """For a file that was refused as a table, with this error."""
    if upload.size > limits.MOST_BYTES:
        return upload.name.lower().endswith(".json")
    return isinstance(error, limits.JsonError) and FORMAT.encode() in upload.read()


def _opening(lab: Lab, upload: Upload, options: Options) -> Job[State | Outcome]:
    state, file = lab.state, lab.sources.admit(upload)
    linked = links.read(state.awaited).table
    try:
        own = yield from _read_as_linked(lab, file, options)
    except (TableError, OSError) as error:
        if is_model(upload, error):
            return (yield from on_model(lab, "", upload))
        raise RefusalError(f"{title_of(file)} was not opened. {error}") from None
    if state.awaited and as_linked(lab, own, linked):
        return (yield from opened_run(lab, replace(state, own=own), state.awaited))
    if lab.is_awaiting_table and (state.homework or "data" in lab.hidden) and linked:
        raise RefusalError(f"{title_of(file)} is not the table that the link was made with.")
    if state.model and not len(lab.problem.dataset):
        return (yield from _with_rows_for_model(lab, own, state.model))
    opened = _afresh(lab, own)
    return Outcome(
        _instead_of_linked(opened) if linked else opened, (Command("top", "panel-table"),)
    )


def _read_as_linked(lab: Lab, file: KeptFile, options: Options) -> Job[OwnTable]:
    """With a link's corrections, if they make it that link's table."""
    linked = links.read(lab.state.awaited).table
    if linked:
        for corrected in (linked.options, replace(linked.options, encoding=options.encoding)):
            with suppress(TableError):
                own = yield from read_own(lab, file, corrected)
                if as_linked(lab, own, linked):
                    return own
    return (yield from read_again(lab, file, options))


def _afresh(lab: Lab, own: OwnTable) -> State:
    """One that only lacks its target is taken up. Any other fault leaves the page as it is."""
    if own.plan is None:
        reason = f"{title_of(own.file)} was not opened. {lab.sources.obstacle(own)}"
        raise UnusableTableError(reason, own)
    if (table := lab.sources.reading(own).table) and uploads.is_prose(table):
        raise UnusableTableError(f"{title_of(own.file)} was not opened. {_PROSE}", own)
    if own.plan.is_settled and not own.is_usable:
        reason = f"{title_of(own.file)} cannot be trained on as it is. {lab.sources.obstacle(own)}"
        raise UnusableTableError(reason, own)
    return taken_up(lab, own, is_new=True)


def _instead_of_linked(opened: State) -> State:
    assert opened.table is not None
    text = (
        f"{title_of(opened.table.file)} is not the table that the link was made with, so it is "
        "opened afresh. For the link's run, open the other file."
    )
    return replace(opened, remark=Remark(text, is_warning=True))


def _with_rows_for_model(lab: Lab, own: OwnTable, model: KeptFile) -> Job[State]:
    table = lab.sources.reading(own).table
    if table and uploads.plan_matching(table, lab.sources.model(model).preparation):
        return (yield from _adopting(lab, replace(lab.state, own=own), model))
    state = _afresh(lab, own)
    closed = "The opened model does not fit this table, and is closed."
    return replace(
        state, remark=Remark(f"{closed} {state.remark.text}" if state.remark else closed)
    )


def on_model(lab: Lab, _: str, upload: Upload) -> Job[State]:
    file = lab.sources.admit(upload)
    try:
        if file.size > MOST_BYTES:
            raise nn.ModelError(f"It is over {MOST_BYTES // 10**6} MB, too large for a model.")
        yield JobStatus(f"Opening {title_of(file)}…")
        return (yield from _adopting(lab, lab.state, file))
    except (nn.ModelError, RefusalError, OSError) as error:
        raise RefusalError(f"{title_of(file)} was not opened. {error}") from None


def _adopting(lab: Lab, state: State, file: KeptFile) -> Job[State]:
    """Show a saved model on its dataset, on the open table if that fits, or else by itself."""
    model, table, source = lab.sources.model(file), state.table, None
    saved = links.read(model.settings).choices
    yield from fetched_dataset(saved)
    is_built_in = saved.get("dataset") in SOURCES
    sentences = [f"Opened a model that was trained for {count(model.epoch, 'epoch')}."]
    if not (
        is_built_in and uploads.fits(build.dataset_for(resolve(saved).settings), model.preparation)
    ):
        rows = lab.sources.reading(table).table if table else None
        plan = uploads.plan_matching(rows, model.preparation) if rows else None
        own = replace(table, plan=plan, is_usable=True) if table and plan else BareModel(file)
        state, source = replace(state, own=own), lab.sources.source(own)
        if not plan:
            state = with_tab(state, "predict")
            sentences.append("Use it under Predict, or open its table to train on.")
        if table and not plan:
            sentences.append(f"It does not fit {title_of(table.file)}, which Undo brings back.")
    choices = {**uploads.choices_for(model, source), "speed": lab.settings.speed}
    if source and len(source.load()) and source.load().digest != model.digest:
        choices |= {"split": 100, "validation": 0}
        sentences.append("It may have trained on any of these rows, so there is no test score.")
    state = restarted(lab, state, choices, file)
    return replace(state, awaited="", remark=Remark(" ".join(sentences)))


def show(lab: Lab, screen: Screen) -> None:
    own, put = lab.state.own, screen.put
    put("own-choice", hidden=own is None)
    put("own-name", title_of(own.file) if own else "")
    put("open-awaited", hidden=not lab.is_awaiting_table or bool(lab.job))
