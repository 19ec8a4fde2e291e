"""Opening the user's table or a saved model."""

from dataclasses import replace

import nn
from nn.data import Table, TableError, guess_plan
from nn.data.tables import Plan
from nn.data.text import excerpt
from nn.lab.addresses import as_linked, opened_run
from nn.lab.context import Lab
from nn.lab.engine import build, uploads
from nn.lab.engine.jobs import Job, JobStatus, RefusalError, Upload
from nn.lab.engine.sources import UnusableTableError, fetched_dataset, title_of
from nn.lab.settings import links
from nn.lab.settings.catalog import OWN, SOURCES
from nn.lab.settings.declarations import SETTINGS, Effect
from nn.lab.settings.suggestions import choose, resolve
from nn.lab.state import BareModel, KeptFile, OwnTable, Remark, State
from nn.lab.transitions import restarted, with_tab
from nn.lab.ui.formats import count
from nn.lab.ui.markup import options
from nn.lab.ui.screen import Screen
from nn.model.file import MOST_BYTES


def on_drop(lab: Lab, _: str, upload: Upload) -> Job[State]:
    is_model = upload.name.lower().endswith(".json")
    return on_model(lab, "", upload) if is_model else on_upload(lab, "", upload)


def on_upload(lab: Lab, _: str, upload: Upload) -> Job[State]:
    state, file = lab.state, lab.sources.admit(upload)
    linked = links.read(state.awaited).table
    if linked and linked.header is not None:
        own = yield from read_own_table(lab, file, linked.header)
        if not as_linked(lab, own, linked):
            own = yield from read_own_table(lab, file, None)
    else:
        own = yield from read_own_table(lab, file, None)
    if state.awaited and as_linked(lab, own, linked):
        return (yield from opened_run(lab, replace(state, own=own), state.awaited))
    if state.model and not len(lab.problem.dataset):
        return (yield from _with_rows_for_model(lab, own, state.model))
    opened = using(lab, own, is_new=True)
    return _instead_of_linked(opened) if linked else opened


def read_own_table(lab: Lab, file: KeptFile, header: bool | None) -> Job[OwnTable]:
    name = title_of(file)
    try:
        table = yield from lab.sources.read_table(file, header)
        uploads.refuse_prose(table)
    except (TableError, OSError) as error:
        raise RefusalError(f"{name} was not opened. {error}") from None
    yield JobStatus(f"Preparing {name}…")
    own = OwnTable(file, header, uploads.digest_of(table), guess_plan(table))
    try:
        lab.sources.source(own)
    except TableError:
        return replace(own, is_usable=False)
    return own


def using(lab: Lab, own: OwnTable, is_new: bool = False) -> State:
    """At the start of a run on this table, with its columns as `own` has them."""
    state, usable = lab.state, replace(own, is_usable=True)
    try:
        dataset = lab.sources.source(usable).load()
    except TableError as error:
        if is_new:
            reason = f"{title_of(own.file)} cannot be trained on as it is. {error}"
            raise UnusableTableError(reason, replace(own, is_usable=False)) from None
        if state.table and not state.table.is_usable:  # it may take more than one change
            remark = Remark(str(error), is_warning=True)
            return replace(state, own=replace(own, is_usable=False), remark=remark)
        raise RefusalError(str(error)) from None
    choices = {key: value for key, value in state.choices.items() if key not in ("x", "y")}
    if state.model:  # those were the model's choices, not the user's
        choices = {k: v for k, v in choices.items() if SETTINGS[k].effect is Effect.VIEW}
    if is_new or lab.settings.dataset != OWN:
        choices = choose(choices, "dataset", OWN)
    state = restarted(lab, replace(state, own=usable), choices)
    kind = count(len(dataset.classes), "class", "classes") if dataset.classes else "a number"
    table = lab.sources.table(own.file, own.header)
    summary = _summary(table, own.plan, f"{excerpt(dataset.target_name)} ({kind})")
    return replace(state, remark=Remark(summary))


def _summary(table: Table, plan: Plan, target: str) -> str:
    inputs, ignored = count(len(plan.inputs), "column"), len(plan.roles) - len(plan.inputs) - 1
    if ignored:
        first = f"Predicting {target} from {inputs}, ignoring {ignored:,}."
    else:
        first = f"Predicting {target} from {inputs}."
    return " ".join([first, *table.notes[:1], "Check the columns, or press Train."])


def _instead_of_linked(opened: State) -> State:
    assert opened.table is not None
    text = (
        f"{title_of(opened.table.file)} is not the table that the link was made with, so it is "
        "opened afresh. For the link's run, open the other file."
    )
    return replace(opened, remark=Remark(text, is_warning=True))


def _with_rows_for_model(lab: Lab, own: OwnTable, model: KeptFile) -> Job[State]:
    table = lab.sources.table(own.file, own.header)
    if uploads.plan_matching(table, lab.sources.model(model).preparation):
        return (yield from _adopting(lab, replace(lab.state, own=own), model))
    state = using(lab, own, is_new=True)
    assert state.remark is not None
    closed = "The opened model does not fit this table, and is closed."
    return replace(state, remark=Remark(f"{closed} {state.remark.text}"))


def on_columns(lab: Lab, *_: str) -> State:
    """Take up a refused table after all, to choose its target and roles."""
    if not isinstance(lab.refusal, UnusableTableError):
        return lab.state
    remark = Remark(f"{lab.refusal} Choose another target, or other roles.", is_warning=True)
    state = replace(lab.state, own=lab.refusal.table, remark=remark)
    if lab.settings.dataset == OWN:
        state = restarted(lab, state, {"speed": lab.settings.speed})
    return with_tab(state, "table")


def on_target(lab: Lab, _: str, index: str) -> State:
    own, table = lab.state.table, lab.table
    if own is None or table is None or int(index) >= len(table.columns):
        return lab.state
    return using(lab, replace(own, plan=own.plan.aimed_at(table, int(index))))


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
        rows = lab.sources.table(table.file, table.header) if table else None
        plan = uploads.plan_matching(rows, model.preparation) if rows else None
        own = replace(table, plan=plan, is_usable=True) if table and plan else BareModel(file)
        state, source = replace(state, own=own), lab.sources.source(own)
        if not plan:
            state = with_tab(state, "predict")
            sentences.append("Use it under Predict, or open its table to train on.")
        if table and not plan:
            sentences.append(f"It does not fit {title_of(table.file)}, which Undo brings back.")
    choices = {**uploads.choices_for(model, source), "speed": lab.settings.speed}
    state = restarted(lab, state, choices, file)
    return replace(state, awaited="", remark=Remark(" ".join(sentences)))


def show(lab: Lab, screen: Screen) -> None:
    own, table, put = lab.state.own, lab.table, screen.put
    is_usable = isinstance(own, BareModel) or (own is not None and own.is_usable)
    put("own-choice", hidden=not is_usable)
    put("own-name", title_of(own.file) if own else "")
    put("choose-columns", hidden=not isinstance(lab.refusal, UnusableTableError))
    put("open-awaited", hidden=not lab.is_awaiting_table)
    put("table-row", hidden=table is None)
    if table and isinstance(own, OwnTable):
        titles = [column.title for column in table.columns]
        menu = lab.memo("targets", titles, lambda: options(enumerate(titles)))
        put("target", menu, value=str(own.plan.target))
