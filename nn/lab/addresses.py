"""From a state to its links, and from a link to a state."""

from dataclasses import replace

from nn.data import guess_plan
from nn.lab.context import Command, Lab, Outcome
from nn.lab.course import step_at, steps_of
from nn.lab.course.straying import straying
from nn.lab.engine import build
from nn.lab.engine.jobs import Job
from nn.lab.engine.sources import fetched_dataset
from nn.lab.settings import links
from nn.lab.settings.catalog import OWN
from nn.lab.settings.page_catalog import EXERCISE_PAGES, GIVEN
from nn.lab.settings.parts import Program, coded_keys
from nn.lab.settings.suggestions import Choices
from nn.lab.settings.table_setup import TableSetup
from nn.lab.state import (
    BareModel,
    LessonPlace,
    Output,
    OwnTable,
    Pad,
    Remark,
    Selection,
    State,
    Waiting,
)
from nn.lab.transitions import at_rest, restarted, selected, with_given, with_tab

_MOST_IGNORED = 4  # that are named


def address_of(lab: Lab) -> str:
    """The short link of the address bar."""
    state, start = lab.state, lab.run.start
    if place := state.lesson:
        lesson = f"#lesson={place.lesson}"
        return f"{lesson}&part={place.part}" if place.part > 1 else lesson
    if lab.is_awaiting_table:
        return state.awaited
    if state.waiting and state.waiting.link:
        return state.waiting.link
    choices = {"dataset": start.dataset, "model": start.model, **state.choices}
    changes = () if state.model else state.changes
    return links.write(
        choices,
        changes,
        lab.run.rows,
        table=_table_setup(lab),
        program=state.program if start.uses_code else None,
    )


def shared_link(lab: Lab, extra: Choices) -> str:
    """A link to this very moment, with every setting spelled out, and `extra` ones for its own."""
    state = lab.state
    chosen = {**links.spelled_out(lab.run.start), **state.choices, **extra}
    choices = {key: value for key, value in chosen.items() if value or key not in extra}
    course = state.changes, lab.run.rows, state.seen
    return links.write(choices, *course, _table_setup(lab), shared_code(lab))


def shared_code(lab: Lab) -> Program | None:
    """What the run uses, or else what is in the editor, unless that is only a starting text."""
    state = lab.state
    if lab.run.start.uses_code:
        return state.program
    given = state.given if state.selection.page == GIVEN else None
    return Program(lab.draft, exercise_in_view(state)) if lab.draft else given


def exercise_in_view(state: State) -> str:
    """That the editor's page is about, if any."""
    page = state.selection.page
    if page == GIVEN and state.given:
        return state.given.exercise
    return page if page in EXERCISE_PAGES else ""


def _table_setup(lab: Lab) -> TableSetup | None:
    table = lab.state.table
    if table is None or table.plan is None or lab.settings.dataset != OWN or not table.is_usable:
        return None
    plan = table.plan
    return TableSetup(
        table.digest, table.options, plan.target, plan.classify, plan.roles, plan.order
    )


def opened_link(lab: Lab, fragment: str) -> Job[Outcome]:
    link = links.read(fragment)
    if link.lesson:
        part = min(link.part, len(steps_of(link.lesson)))
        speed = link.choices.get("speed", lab.settings.speed if lab.state.lesson else "normal")
        return (yield from _opened_lesson(lab, LessonPlace(link.lesson, part), speed))
    state = replace((yield from opened_run(lab, lab.state, fragment)), lesson=None, put_by=None)
    if link.program:
        return Outcome(with_given(state, link.program))
    if state.choices.get("worksheet"):
        return Outcome(with_tab(state, "steps"), (Command("scroll", "panel-steps"),))
    return Outcome(selected(state, front="plots"))


def opened_run(lab: Lab, state: State, fragment: str) -> Job[State]:
    """`state`, with the run that a link describes."""
    link = links.read(fragment)
    yield from fetched_dataset(link.choices)
    blank = Selection()
    state = replace(state, typos={})
    state = selected(state, neuron=None, weight=None, stage=0, sample=0, chain=blank.chain)
    if link.choices.get("dataset") == OWN:
        own = as_linked(lab, state.own, link.table)
        if own is None:
            shown = {k: v for k, v in link.choices.items() if k in ("speed", "task", "hide")}
            return replace(restarted(lab, state, shown), awaited=fragment)
        state = replace(state, own=own)
    if link.program and link.program != state.program and (coded := coded_keys(link.choices)):
        plain = {key: value for key, value in link.choices.items() if key not in coded}
        waiting = Waiting(link.program, link.choices, link=fragment)
        return replace(restarted(lab, state, plain), awaited="", waiting=waiting)
    unsuited = lab.sources.resolve(state, link.choices).unsuited
    ignored = link.ignored + [f"{key} (it does not suit the other settings)" for key in unsuited]
    state = replace(restarted(lab, state, link.choices), awaited="")
    if (link.changes or link.at) and not state.model:
        settings = lab.sources.resolve(state, state.choices).settings
        problem = lab.sources.problem(state, settings)
        rows, network = max(len(problem.train.rows), 1), build.network_for(settings, problem)
        changes, seen = links.read_course(link, rows, settings, network, ignored)
        state = replace(state, changes=changes, seen=seen)
    return replace(state, remark=_what_was_ignored(ignored))


def as_linked(
    lab: Lab, own: OwnTable | BareModel | None, setup: TableSetup | None
) -> OwnTable | BareModel | None:
    """What the user has opened, set up as a link asks; or None, if it is not the link's table."""
    if not isinstance(own, OwnTable):
        return None if setup else own
    if setup is None:
        return own if own.is_usable else None
    table = lab.sources.reading(own).table
    if table is None or (own.digest, len(table.columns)) != (setup.digest, len(setup.roles)):
        return None
    plan = replace(guess_plan(table, setup.target), classify=setup.classify)
    own = replace(own, plan=replace(plan, roles=setup.roles, order=setup.order), is_usable=True)
    return None if lab.sources.obstacle(own) else own


def _what_was_ignored(ignored: list[str]) -> Remark | None:
    if not ignored:
        return None
    named = ignored[:_MOST_IGNORED]
    if len(ignored) > _MOST_IGNORED:
        named.append(f"and {len(ignored) - _MOST_IGNORED} more")
    return Remark(f"Ignored in this link: {'; '.join(named)}.", is_warning=True)


def _opened_lesson(lab: Lab, place: LessonPlace, speed: str) -> Job[Outcome]:
    state, here, step = at_rest(lab), lab.state.lesson, step_at(place)
    if here is None and lab.settings.task:
        state = replace(state, put_by=state)
    if not _keeps_run(lab, place):
        state = yield from opened_run(lab, state, f"{step.link}&speed={speed}")
    if here is None or here.lesson != place.lesson:  # it asks for its own; Undo brings these back
        state = replace(state, pins=(), sweep=None, pad=Pad())
    looking = dict(step.selection)
    state = with_tab(replace(state, lesson=place), step.tab, looking.pop("page", ""))
    state = selected(state, output=Output(), **looking)
    if not step.tab:
        return Outcome(selected(state, front="plots", is_folded=False))
    return Outcome(state, (Command("scroll", step.view or f"panel-{step.tab}"),))


def _keeps_run(lab: Lab, place: LessonPlace) -> bool:
    """On the way back, or to a step that goes on with it, if it is still that step's run."""
    here, step = lab.state.lesson, step_at(place)
    if here is None or here.lesson != place.lesson or here.part == place.part:
        return False
    return (step.goes_on or place.part < here.part) and not straying(lab, step)
