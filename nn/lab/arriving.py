"""From a link to a state: a run, a lesson, an assignment or a hand-in."""

from dataclasses import replace

from nn.data import guess_plan
from nn.lab.context import Command, Lab, Outcome
from nn.lab.course import step_at, steps_of
from nn.lab.course.straying import section_for, straying
from nn.lab.engine import build
from nn.lab.engine.jobs import Job, RefusalError
from nn.lab.engine.sources import fetched_dataset
from nn.lab.settings import links
from nn.lab.settings.assignment import CLASS_KEYS, assignment_at
from nn.lab.settings.catalog import OWN
from nn.lab.settings.hand_ins import HandIn, packed, unpacked
from nn.lab.settings.parts import coded_keys
from nn.lab.settings.tab_catalog import TABS
from nn.lab.settings.table_setup import TableSetup
from nn.lab.state import (
    BareModel,
    Homework,
    LessonPlace,
    Output,
    OwnTable,
    Pad,
    Remark,
    Role,
    Selection,
    State,
    Waiting,
)
from nn.lab.transitions import (
    at_rest,
    restarted,
    selected,
    with_given,
    with_tab,
)

_MOST_IGNORED = 4  # that are named


def opened_link(lab: Lab, fragment: str) -> Job[Outcome]:
    link = links.read(fragment)
    if link.lesson:
        part = min(link.part, len(steps_of(link.lesson)))
        speed = link.choices.get("speed", lab.settings.speed if lab.state.lesson else "normal")
        return (yield from _opened_lesson(lab, LessonPlace(link.lesson, part), speed))
    if link.hand_in or link.is_handed_in:
        hand_in = unpacked(link.hand_in)
        if hand_in is None:
            raise RefusalError(
                "This link to someone’s work is broken: it was cut short or altered."
            )
        if link.is_handed_in:
            return (yield from opened_work(lab, hand_in, "review"))
        reached = hand_in._replace(run=f"{hand_in.run}&at={link.at}") if link.at else hand_in
        return (yield from opened_work(lab, reached, "student"))
    if link.brief:
        start = links.joined(f"{fragment}&at=0", assignment_at(fragment).seeds_of(""))
        return (yield from opened_work(lab, HandIn(fragment, "", "", start), "student"))
    return (yield from _opened_page(lab, fragment, None))


def opened_work(lab: Lab, hand_in: HandIn, role: Role) -> Job[Outcome]:
    assignment, name, answer, run = hand_in
    if role == "review":
        return _opened_page(lab, run, Homework(assignment, name, answer, role, packed(hand_in)))
    given = assignment_at(assignment).setup.choices
    shown = {key: given[key] for key in CLASS_KEYS if key in given}
    return _opened_page(lab, links.joined(run, shown), Homework(assignment, name, answer, role))


def _opened_page(lab: Lab, fragment: str, work: Homework | None) -> Job[Outcome]:
    link = links.read(fragment)
    state = replace(lab.state, lesson=None, put_by=None, handout=None, homework=work)
    state = yield from opened_run(lab, state, fragment)
    tab = link.choices.get("tab", "steps" if state.choices.get("worksheet") else "")
    if link.program:
        return Outcome(with_given(state, link.program))
    if link.exercise:
        return Outcome(with_tab(state, "python", link.exercise))
    if tab in TABS:
        return Outcome(with_tab(state, tab), (Command("scroll", f"panel-{tab}"),))
    return Outcome(selected(with_tab(state, "") if tab or work else state, front="plots"))


def opened_run(lab: Lab, state: State, fragment: str) -> Job[State]:
    """`state`, with the run that a link describes."""
    link = links.read(fragment)
    yield from fetched_dataset(link.choices)
    blank = Selection()
    state = replace(state, typos={}, awaited="")
    state = selected(state, neuron=None, weight=None, stage=0, sample=0, chain=blank.chain)
    if link.choices.get("dataset") == OWN:
        own = as_linked(lab, state.own, link.table)
        if own is None:
            shown = {k: v for k, v in link.choices.items() if k in ("speed", *CLASS_KEYS)}
            return restarted(lab, replace(state, awaited=fragment), shown)
        state = replace(state, own=own)
    if link.program and link.program != state.program and (coded := coded_keys(link.choices)):
        plain = {key: value for key, value in link.choices.items() if key not in coded}
        waiting = Waiting(link.program, link.choices, link=fragment)
        return replace(restarted(lab, state, plain), waiting=waiting)
    unsuited = lab.sources.resolve(state, link.choices).unsuited
    ignored = link.ignored + [f"{key} (it does not suit the other settings)" for key in unsuited]
    state = restarted(lab, state, link.choices)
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
    if here is None and (state.homework or lab.settings.task):
        state = replace(state, put_by=state, homework=None)
    if not _keeps_run(lab, place):
        state = yield from opened_run(lab, state, f"{step.link}&speed={speed}")
    if here is None or here.lesson != place.lesson:  # it asks for its own; Undo brings these back
        state = replace(state, pins=(), sweep=None, pad=Pad())
    looking = dict(step.selection)
    state = with_tab(replace(state, lesson=place), step.tab, looking.pop("page", ""))
    state = selected(state, output=Output(), **looking)
    to_setting = Command("scroll", f"{section_for(step)}-heading")
    if not step.tab:
        return Outcome(selected(state, front="plots", is_folded=False), (to_setting,))
    return Outcome(state, (to_setting, Command("scroll", step.view or f"panel-{step.tab}")))


def _keeps_run(lab: Lab, place: LessonPlace) -> bool:
    """On the way back, or to a step that goes on with it, if it is still that step's run."""
    here, step = lab.state.lesson, step_at(place)
    if here is None or here.lesson != place.lesson or here.part == place.part:
        return False
    return (step.goes_on or place.part < here.part) and not straying(lab, step)
