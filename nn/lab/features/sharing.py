"""The link that reproduces what is on screen, or sets it as an assignment, and its dialog."""

from dataclasses import replace

from nn.lab import transitions
from nn.lab.addresses import address_of, assignment_link, shared_code, shared_link
from nn.lab.arriving import opened_link, opened_run
from nn.lab.context import Command, Lab, Outcome
from nn.lab.engine.jobs import Job, RefusalError
from nn.lab.settings import links
from nn.lab.settings.assignment import assignment_at
from nn.lab.settings.brief import FIELDS, read_brief, written
from nn.lab.settings.catalog import OWN
from nn.lab.settings.declarations import HIDEABLE, MOST_TASK_LENGTH, SETTINGS
from nn.lab.state import Handout, Remark, Roster, State
from nn.lab.ui.markup import tag
from nn.lab.ui.screen import Screen

_TOO_LONG = "There are too many points and edits, or too much code, to fit in a link."
_OTHER_MARKS = "The marks that were here were for another link. Undo brings them back."
_CLOSE = Command("close", "share-dialog")


def on_share(lab: Lab, wish: str, _: str) -> Outcome:
    state = transitions.selected(transitions.at_rest(lab), dialog="share")
    if wish == "assignment" and not state.homework:
        if state.put_by:
            raise RefusalError("First leave the lesson: an assignment is waiting behind it.")
        state = on_assign(replace(lab, state=replace(state, lesson=None)), "", "1")
    if not (state.homework or state.lesson):
        require_whole_run(lab)
    if len(_link(replace(lab, state=state))) > links.LONGEST:
        raise RefusalError(_TOO_LONG)
    return Outcome(state, (Command("open", "share-dialog"),))


def require_whole_run(lab: Lab) -> None:
    """Or a link would give its reader something else."""
    state = lab.state
    if state.model:
        raise RefusalError("A link cannot hold an opened model. Share the model’s file instead.")
    if state.waiting:
        raise RefusalError("This run is waiting for its code. Run that first, or press Reset.")
    if lab.is_awaiting_table:
        raise RefusalError("There is no run yet. Open the link’s file first.")
    if lab.is_table_pending:
        raise RefusalError("There is no run yet. First choose what the table should predict.")
    if state.typos and lab.tab == "steps" and lab.settings.worksheet:
        raise RefusalError("First mend the marked cell of the worksheet.")


def on_task(lab: Lab, _: str, text: str) -> State:
    return _with(lab, task=text[:MOST_TASK_LENGTH])


def on_hide(lab: Lab, group: str, on: str) -> State:
    before = set(_handout(lab).hide)
    hidden = before | {group} if on == "1" else before - {group}
    return _with(lab, hide=tuple(key for key in HIDEABLE if key in hidden))


def on_hints(lab: Lab, _: str, on: str) -> State:
    return _with(lab, hints=on == "1")


def on_assign(lab: Lab, _: str, on: str) -> State:
    """Weight editing starts out hidden, or a trained network could be typed in at epoch 0."""
    is_first = on == "1" and not _handout(lab).is_assignment and not _handout(lab).brief
    state = on_hide(lab, "weights", "1") if is_first else lab.state
    return _with(replace(lab, state=state), is_assignment=on == "1")


def on_brief(lab: Lab, key: str, text: str) -> State:
    return _with(lab, brief={**_handout(lab).brief, key: text})


def on_preview(lab: Lab, *_: str) -> Job[Outcome]:
    if lab.state.lesson or lab.state.homework or not _handout(lab).is_assignment:
        return Outcome(lab.state)
    require_whole_run(lab)
    if fault := _fault(lab):
        raise RefusalError(fault)
    outcome = yield from opened_link(lab, _link(lab))
    assert outcome.state.homework is not None
    previewed = outcome.state.homework._replace(role="preview")
    state = replace(outcome.state, homework=previewed, put_by=lab.state)
    return Outcome(transitions.selected(state, dialog=""), (_CLOSE, *outcome.commands))


def on_edit_assignment(lab: Lab, *_: str) -> Job[State]:
    """The page as its teacher had it, from nothing but the assignment's link."""
    if lab.state.homework is None:
        return lab.state
    assignment = assignment_at(lab.state.homework.assignment)
    given, plain = assignment.setup.choices, Handout()
    task, hide, hints = (given.get(key, getattr(plain, key)) for key in ("task", "hide", "hints"))
    handout = Handout(task, hide, hints, is_assignment=True, brief=written(assignment.brief))
    state = replace(lab.state, homework=None, put_by=None, handout=handout)
    unhidden = links.joined(lab.state.homework.assignment, {"task": "", "hide": (), "hints": True})
    return (yield from opened_run(lab, state, unhidden))


def on_mark(lab: Lab, origin: str, _: str) -> Outcome:
    """Opens Marking, for the assignment that is open or whose link the dialog shows."""
    state, roster, work = lab.state, lab.state.roster or Roster(), lab.state.homework
    is_given = work.role != "review" if work else origin == "dialog" and not _fault(lab)
    if is_given and assignment_at(_link(lab)).setup != links.read(roster.assignment):
        remark = Remark(_OTHER_MARKS) if roster.entries else None
        state, roster = replace(state, remark=remark), Roster(_link(lab))
    if work and work.role == "student" and not work.name:  # a teacher, who opened it to mark it
        unhidden = transitions.with_view(lab, {"task": "", "hide": ()}).choices
        state = replace(state, homework=None, choices=unhidden)
    return Outcome(transitions.with_tab(replace(state, roster=roster), "marking"), (_CLOSE,))


def _handout(lab: Lab) -> Handout:
    settings = lab.settings
    return lab.state.handout or Handout(settings.task, settings.hide, settings.hints)


def _with(lab: Lab, **changes: object) -> State:
    return replace(lab.state, handout=replace(_handout(lab), **changes))  # type: ignore[arg-type]


def _link(lab: Lab) -> str:
    state, handout = lab.state, _handout(lab)
    if state.lesson:
        return address_of(lab)
    if state.homework:
        return state.homework.assignment
    task = SETTINGS["task"].kind.read(handout.task)
    for_class = {"task": task, "hide": handout.hide, "hints": handout.hints}
    if handout.is_assignment:
        return assignment_link(lab, for_class, read_brief(handout.brief)[0])
    return shared_link(lab, for_class)


def _fault(lab: Lab) -> str:
    """Why there is no link to give, as the dialog has been filled in."""
    handout = _handout(lab)
    if lab.state.lesson or lab.state.homework:
        return ""
    if handout.is_assignment and lab.run.start.uses_code:
        return "An assignment cannot train with your code, because marking never runs any."
    if handout.is_assignment and (faults := read_brief(handout.brief)[1]):
        return f"{faults[0]}."
    return _TOO_LONG if len(_link(lab)) > links.LONGEST else ""


def show(lab: Lab, screen: Screen) -> None:
    state, put = lab.state, screen.put
    if state.selection.dialog != "share" or lab.status == "running":
        return
    handout, fault = _handout(lab), _fault(lab)
    kind = "assignment" if handout.is_assignment else "moment"
    kind = "lesson" if state.lesson else "homework" if state.homework else kind
    address = "" if fault else lab.page_url + _link(lab)
    frame = tag("iframe", src=address, title="Perceptron Lab", width="100%", height=780)
    put("share-heading", "Share this moment" if kind == "moment" else "Share")
    put("share-link", value=address)
    put("share-embed", value=str(frame) if address else "")
    put("share-fault", fault, hidden=not fault)
    put("share-epoch", f"{state.seen // lab.run.rows if lab.is_replaying else lab.run.epoch:,}")
    for each in ("moment", "assignment", "lesson", "homework"):
        put(f"share-{each}", hidden=each != kind)
    is_of_page = kind in ("moment", "assignment")
    put("share-own", hidden=lab.settings.dataset != OWN or not is_of_page)
    code = shared_code(lab) if is_of_page else None
    put("share-code", hidden=code is None)
    put("share-other-code", hidden=code is None or lab.draft in ("", code.source))
    put("share-class", hidden=not is_of_page)
    _show_handout(handout, bool(fault), screen)


def _show_handout(handout: Handout, is_faulty: bool, screen: Screen) -> None:
    screen.put("share-task", value=handout.task)
    for group in HIDEABLE:
        screen.put(f"share-hide-{group}", checked=group in handout.hide)
    screen.put("share-hints", checked=handout.hints)
    screen.put("share-assign", checked=handout.is_assignment)
    screen.put("share-brief", hidden=not handout.is_assignment)
    for key in FIELDS:
        screen.put(f"brief-{key}", value=handout.brief.get(key, ""))
    screen.put("share-preview", disabled=is_faulty)
