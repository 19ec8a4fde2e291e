"""From a state to its links: for the address bar, for Share and for Hand in."""

from nn.lab.context import Lab
from nn.lab.settings import links
from nn.lab.settings.assignment import CLASS_KEYS, assignment_at
from nn.lab.settings.brief import Brief
from nn.lab.settings.catalog import OWN
from nn.lab.settings.declarations import Settings
from nn.lab.settings.hand_ins import HandIn, packed
from nn.lab.settings.page_catalog import EXERCISE_PAGES, GIVEN
from nn.lab.settings.parts import Program
from nn.lab.settings.suggestions import Choices
from nn.lab.settings.tab_catalog import TABS
from nn.lab.settings.table_setup import TableSetup
from nn.lab.state import (
    Homework,
    State,
)
from nn.lab.transitions import (
    current_choices,
    typed_start,
)


def address_of(lab: Lab) -> str:
    """The short link of the address bar."""
    state, start = lab.state, lab.run.start
    if place := state.lesson:
        lesson = f"#lesson={place.lesson}"
        return f"{lesson}&part={place.part}" if place.part > 1 else lesson
    if work := state.homework:
        return _address_of_homework(lab, work)
    if unopened := _unopened_link(lab):
        return unopened
    choices = {"dataset": start.dataset, "model": start.model, **state.choices}
    changes = () if state.model else state.changes
    return links.write(
        choices,
        changes,
        lab.run.rows,
        table=_table_setup(lab),
        program=state.program if start.uses_code else None,
    )


def _address_of_homework(lab: Lab, work: Homework) -> str:
    """It holds the name and the answer, so that they outlast the tab."""
    if work.role == "review":
        return f"#handin={work.handed}"
    if work.role == "preview" or not (work.name or work.answer):
        return work.assignment
    return f"#work={packed(handed_in(lab, work, is_final=False))}"


def _unopened_link(lab: Lab) -> str:
    """One whose run still waits for its table or its code."""
    waiting = lab.state.waiting
    return lab.state.awaited if lab.is_awaiting_table else waiting.link if waiting else ""


def shared_link(lab: Lab, for_class: Choices) -> str:
    """A link to this very moment, with every setting spelled out."""
    state, choices = lab.state, _with_view(lab, _spelled_out(lab), for_class)
    course = state.changes, lab.run.rows, state.seen
    return links.write(choices, *course, _table_setup(lab), _page_of_code(lab))


def assignment_link(lab: Lab, for_class: Choices, brief: Brief) -> str:
    """To the start of a run with the settings as they stand. Names will give the seeds."""
    chosen = _with_view(lab, {**_spelled_out(lab), **current_choices(lab)}, for_class)
    choices = {key: value for key, value in chosen.items() if key not in ("sample", "seed")}
    typed, table = typed_start(lab.state.changes), _table_setup(lab)
    return links.write(choices, typed, table=table, program=_page_of_code(lab), brief=brief)


def handed_in(lab: Lab, work: Homework, is_final: bool = True) -> HandIn:
    state, program = lab.state, lab.state.program if lab.run.start.uses_code else None
    if (
        is_final
        and not program
        and _typed_code(lab) != assignment_at(work.assignment).setup.program
    ):
        program = _typed_code(lab)
    course = state.changes, lab.run.rows, state.seen if is_final else 0
    run = _unopened_link(lab) or links.write(_spelled_out(lab), *course, _table_setup(lab), program)
    return HandIn(work.assignment, work.name, work.answer, run)


def _spelled_out(lab: Lab) -> Choices:
    chosen = {**links.spelled_out(lab.run.start), **lab.state.choices}
    return {key: value for key, value in chosen.items() if key not in CLASS_KEYS}


def _with_view(lab: Lab, choices: Choices, for_class: Choices) -> Choices:
    """The reader gets the tab that is open, and a worksheet only if that shows it."""
    unseen = () if lab.tab == "steps" else ("worksheet", "updates")
    tab = lab.tab if lab.tab and TABS[lab.tab].is_always_there else Settings.tab
    view = {**for_class, "tab": tab}
    return {key: value for key, value in choices.items() if key not in unseen} | {
        key: value for key, value in view.items() if value != getattr(Settings, key)
    }


def _page_of_code(lab: Lab) -> Program | None:
    """An exercise that is open and untouched goes by its name alone."""
    exercise = exercise_in_view(lab.state) if lab.tab == "python" else ""
    return shared_code(lab) or (Program("", exercise) if exercise else None)


def shared_code(lab: Lab) -> Program | None:
    """What the run uses, or else what is in the open editor, unless that is a starting text."""
    if lab.run.start.uses_code:
        return lab.state.program
    return _typed_code(lab) if lab.tab == "python" else None


def _typed_code(lab: Lab) -> Program | None:
    state = lab.state
    given = state.given if state.selection.page == GIVEN else None
    return Program(lab.draft, exercise_in_view(state)) if lab.draft else given


def exercise_in_view(state: State) -> str:
    """That the editor's page is about, if any."""
    page = state.selection.page
    if page == GIVEN and state.given:
        return state.given.exercise
    return page if page in EXERCISE_PAGES else ""


def _table_setup(lab: Lab) -> TableSetup | None:
    return lab.state.table_setup if lab.settings.dataset == OWN else None
