"""The user's table as the dataset: taking it up, asking for its target, and what to say of it."""

from collections.abc import Iterator
from dataclasses import replace

from nn.data import Dataset, Table
from nn.data.tables import Options, Plan
from nn.data.tables.guesses import missing_codes_in
from nn.data.tables.roles import IGNORED
from nn.data.tables.targets import likely_targets
from nn.data.text import brief, excerpt, excerpts, number_text
from nn.lab.arriving import opened_run
from nn.lab.context import Lab
from nn.lab.engine import corrections, uploads
from nn.lab.engine.jobs import Job, JobStatus, RefusalError
from nn.lab.engine.sources import UnusableTableError, title_of
from nn.lab.engine.suspects import far_value
from nn.lab.settings import links
from nn.lab.settings.catalog import OWN
from nn.lab.settings.declarations import SETTINGS, Effect
from nn.lab.settings.suggestions import choose
from nn.lab.state import ColumnChoice, KeptFile, OwnTable, Remark, State
from nn.lab.transitions import restarted, selected, with_tab
from nn.lab.ui.formats import count, flag, listed
from nn.lab.ui.markup import Html, grouped_options, html, options, tag
from nn.lab.ui.screen import Screen

_LIKELY, _NOTES_TOLD, _IGNORED_TOLD = 3, 2, 3


def read_own(
    lab: Lab, file: KeptFile, corrected: Options, choices: tuple[ColumnChoice, ...] = ()
) -> Job[OwnTable]:
    """Raises a TableError if no other options would help."""
    table = (yield from lab.sources.read_table(file, corrected)).table
    if table is None:
        return OwnTable(file, corrected, unplaced=choices)
    yield JobStatus(f"Preparing {title_of(file)}…")
    plan, unplaced = corrections.plan_with(table, choices)
    return _planned(
        lab, OwnTable(file, corrected, uploads.digest_of(table), None, False, unplaced), plan
    )


def read_again(lab: Lab, file: KeptFile, given: Options) -> Job[OwnTable]:
    """A new copy of the file in use, with the same columns, keeps its target, roles and codes."""
    own, table = lab.state.table, lab.table
    if own and own.plan and table and own.file.name == file.name:
        again = replace(given, missing=own.options.missing)
        read = (yield from lab.sources.read_table(file, again)).table
        if read and read.names == table.names:
            return (yield from read_own(lab, file, again, corrections.choices_in(table, own.plan)))
    return (yield from read_own(lab, file, given))


def _planned(lab: Lab, own: OwnTable, plan: Plan) -> OwnTable:
    own = replace(own, plan=plan)
    return replace(own, is_usable=plan.is_settled and not lab.sources.obstacle(own))


def taken_up(lab: Lab, own: OwnTable, is_new: bool = False) -> State:
    """At the start of a run on this table; or, if it is not yet usable, where that is put right."""
    state = lab.state
    choices = {
        key: value for key, value in state.choices.items() if key not in ("x", "y", "threshold")
    }
    if state.model:  # those were the model's choices, not the user's
        choices = {k: v for k, v in choices.items() if SETTINGS[k].effect is Effect.VIEW}
        choices["dataset"] = OWN
    if is_new or lab.settings.dataset != OWN:
        choices = choose(choices, "dataset", OWN)
        state = selected(state, neuron=None, weight=None, columns_page=0)
    state = restarted(lab, replace(state, own=own), choices)
    table = lab.sources.reading(own).table
    if own.is_usable and table and own.plan:
        summary = " ".join(_summary(table, own.plan, lab.sources.source(own).load()))
        problem = lab.sources.problem(state, lab.sources.resolve(state, state.choices).settings)
        return replace(state, remark=Remark(f"{summary} {far_value(problem)}".strip()))
    if is_new and own.plan and not own.plan.is_settled:  # the question is among the settings
        return selected(with_tab(state, "table"), front="settings", is_folded=False)
    return with_tab(state, "table") if is_new else state


def with_plan(lab: Lab, plan: Plan) -> State:
    """A table that can be trained on is not changed into one that cannot."""
    before = lab.state.table
    assert before is not None
    own = _planned(lab, before, plan)
    if before.is_usable and not own.is_usable:
        raise RefusalError(lab.sources.obstacle(own))
    return taken_up(lab, own)


def corrected(lab: Lab, **decisions: object) -> Job[State]:
    """Read again. It may take several corrections, so each is kept even if it is not enough."""
    own, table = lab.state.table, lab.table
    if own is None or lab.reading is None:
        return lab.state
    made = corrections.choices_in(table, own.plan) if table and own.plan else ()
    try:
        wanted = replace(own.options, **decisions)  # type: ignore[arg-type]
        return taken_up(lab, (yield from read_own(lab, own.file, wanted, made + own.unplaced)))
    except (ValueError, OSError) as error:
        raise RefusalError(f"The reading was not changed. {error}") from None


def on_target(lab: Lab, _: str, index: str) -> Job[State]:
    own, table = lab.state.table, lab.table
    if not (own and own.plan and table and index and int(index) < len(table.columns)):
        return lab.state
    others = tuple(choice for choice in own.unplaced if choice.role)
    lab = replace(lab, state=replace(lab.state, own=replace(own, unplaced=others)))
    state = with_plan(lab, own.plan.aimed_at(table, int(index)))
    if own.is_usable or not (state.table and state.table.is_usable):
        return state
    if state.awaited and not links.read(state.awaited).table:  # a link that names no target
        state = yield from opened_run(lab, state, state.awaited)
    return selected(state, front="plots") if state.selection.front == "settings" else state


def on_missing(lab: Lab, _: str, code: str) -> Job[State]:
    codes = lab.state.table.options.missing if lab.state.table else ()
    return corrected(lab, missing=tuple(dict.fromkeys((*codes, code))))


def on_columns(lab: Lab, *_: str) -> State:
    """Take up a refused table after all."""
    if not isinstance(lab.refusal, UnusableTableError):
        return lab.state
    return taken_up(lab, lab.refusal.table, is_new=True)


def _summary(table: Table, plan: Plan, dataset: Dataset) -> Iterator[str]:
    target = excerpt(dataset.target_name)
    kind = count(len(dataset.classes), "class", "classes") if dataset.classes else "a number"
    yield f"Predicting {target} ({kind}) from {count(len(plan.inputs), 'column')}."
    if dropped := len(table) - len(dataset):
        yield f"Left out {dropped:,} of {len(table):,} rows, for having no {target}."
    if ignored := ignored_columns(table, plan):
        yield f"Ignored {listed(ignored, _IGNORED_TOLD)}."
    yield from table.notes[:_NOTES_TOLD]
    if more := len(table.notes[_NOTES_TOLD:]):
        yield f"Your table has {count(more, 'more note')}."
    yield from list(missing_code_doubts(table, plan).values())[:1]


def ignored_columns(table: Table, plan: Plan) -> list[str]:
    """Each with the reason."""
    ignored = (i for i, role in enumerate(plan.roles) if role == IGNORED and i != plan.target)
    return [
        f"{excerpt(table.columns[index].title)} ({plan.reasons[index] or 'your choice'})"
        for index in ignored
    ]


def missing_code_doubts(table: Table, plan: Plan) -> dict[float, str]:
    return {
        code: f"In {listed(map(excerpt, titles), 2)}, {brief(code, 12)} may mean missing."
        for code, titles in missing_codes_in(table, plan).items()
    }


def missing_code_button(code: float) -> Html:
    label = f"Make {brief(code, 12)} missing"
    return tag("button", label, type="button", data_click="missing", value=number_text(code))


def pending_message(lab: Lab) -> str:
    """What has to be done before the table can be trained on."""
    own, table = lab.state.table, lab.table
    assert own is not None
    if table and own.plan and not own.plan.is_settled:
        shape = f"{count(len(table), 'row')} and {count(len(table.columns), 'column')}"
        told = [f"Read {shape}.", *table.notes[:_NOTES_TOLD]]
        return " ".join([*told, "Which column should it predict?"])
    obstacle = lab.memo("obstacle", own, lambda: lab.sources.obstacle(own))
    advice = "Choose another target, or other roles." if table else "Correct its reading below."
    return f"{obstacle} {advice}"


def show(lab: Lab, screen: Screen) -> None:
    own, table, put = lab.state.table, lab.table, screen.put
    put("body", data_pending=flag(lab.has_no_rows_yet))
    put("table-row", hidden=table is None)
    is_offered = isinstance(lab.refusal, UnusableTableError)
    put("choose-columns", hidden=not is_offered)
    if isinstance(lab.refusal, UnusableTableError):
        put("choose-columns", "Choose its columns" if lab.refusal.table.plan else "See its reading")
    offers = html()
    if own and table and (plan := own.plan):
        menu, offers = lab.memo("targets", own, lambda: _menu_and_offers(table, plan))
        put("target", menu, value=str(plan.target) if plan.is_settled else "")
        put("table-row", data_asking=flag(not plan.is_settled))
    is_news = lab.is_table_pending or lab.status == "ready"
    put("offers", offers if is_news and not (lab.refusal or lab.job) else html())


def _menu_and_offers(table: Table, plan: Plan) -> tuple[Html, Html]:
    """The buttons beside the sentence answer its question, or its doubt."""
    titles = excerpts((column.title for column in table.columns), 60)
    if plan.is_settled:
        codes = list(missing_codes_in(table, plan))[:1]
        return options(enumerate(titles)), html(map(missing_code_button, codes))
    likely = [
        index for index in likely_targets(table, plan.reasons)[:_LIKELY] if not plan.reasons[index]
    ]
    groups = {
        "": {"": "Choose…"},
        "Likely": {str(index): titles[index] for index in likely},
        "Other columns": {str(i): title for i, title in enumerate(titles) if i not in likely},
    }
    buttons = (
        tag("button", label, type="button", data_click="target", value=index)
        for index, label in zip(likely, excerpts((titles[i] for i in likely), 16), strict=True)
    )
    return grouped_options({name: group for name, group in groups.items() if group}), html(buttons)
