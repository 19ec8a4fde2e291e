"""An assignment as its student sees it: the name, the goals, the answer, and Hand in."""

from dataclasses import replace

from nn.lab import transitions
from nn.lab.addresses import handed_in
from nn.lab.arriving import opened_work
from nn.lab.context import Command, Lab, Outcome
from nn.lab.engine.homework import Goal, achieved_by, departures, goals_of
from nn.lab.engine.jobs import Job, RefusalError
from nn.lab.features.sharing import require_whole_run
from nn.lab.settings import links
from nn.lab.settings.assignment import Assignment, assignment_at, is_same_homework, plain_name
from nn.lab.settings.hand_ins import MOST_ANSWER, MOST_NAME, HandIn, packed, unpacked
from nn.lab.state import Homework, Remark, State
from nn.lab.ui.formats import count, flag
from nn.lab.ui.markup import Html, html, tag
from nn.lab.ui.screen import Screen

_ROLES = {"student": "", "preview": "Preview", "review": "Hand-in"}
_CARRIED_ON = "Here is your work, as you last left it on this device."
_RENAMED = "Another name has other data and weights, so the run starts again. Undo brings it back."
_CODED = (
    "This run uses code. Marking shows code and never runs it, so these goals will not be marked."
)


def on_name(lab: Lab, _: str, text: str) -> Job[Outcome | State]:
    work, name = lab.state.homework, " ".join(text.split())[:MOST_NAME]
    if work is None or work.role == "review":
        return lab.state
    state = replace(lab.state, homework=work._replace(name=name))
    if plain_name(name) == plain_name(work.name):
        return state
    for kept in map(unpacked, lab.remembered.work):
        if (
            kept
            and is_same_homework(kept, HandIn(work.assignment, name, "", ""))
            and work.role == "student"
        ):
            outcome = yield from opened_work(lab, kept._replace(name=name), "student")
            return replace(outcome.state, remark=outcome.state.remark or Remark(_CARRIED_ON))
    seeds = assignment_at(work.assignment).seeds_of(name)
    if lab.is_awaiting_table:
        return replace(state, awaited=links.joined(state.awaited, seeds))
    fresh = transitions.restarted(lab, state, {**transitions.current_choices(lab), **seeds})
    fresh = replace(fresh, changes=transitions.typed_start(state.changes))
    return replace(fresh, remark=Remark(_RENAMED)) if state.furthest else fresh


def on_answer(lab: Lab, _: str, text: str) -> State:
    work = lab.state.homework
    if work is None or work.role == "review":
        return lab.state
    return replace(lab.state, homework=work._replace(answer=text[:MOST_ANSWER]))


def on_hand_in(lab: Lab, *_: str) -> Outcome | State:
    work = lab.state.homework
    if work is None:
        return lab.state
    if not work.name:
        raise RefusalError("Type your name first. Your teacher will see it in the link.")
    require_whole_run(lab)
    state = transitions.selected(transitions.at_rest(lab), dialog="hand-in")
    if len(_link(replace(lab, state=state), work)) > links.LONGEST:
        raise RefusalError("There are too many edits, or too much code, to fit in a link.")
    return Outcome(state, (Command("open", "hand-in-dialog"),))


def on_carry_on(lab: Lab, *_: str) -> Job[Outcome | State]:
    """For a student who has opened their own hand-in."""
    hand_in = unpacked(lab.state.homework.handed) if lab.state.homework else None
    if hand_in is None:
        return lab.state
    return (yield from opened_work(lab, hand_in, "student"))


def on_close_homework(lab: Lab, *_: str) -> Job[Outcome]:
    state = yield from transitions.taken_back(lab, replace(lab.state, homework=None, awaited=""))
    was_preview = lab.state.homework is not None and lab.state.homework.role == "preview"
    return Outcome(state, (Command("open", "share-dialog"),) if was_preview else ())


def _link(lab: Lab, work: Homework) -> str:
    run = handed_in(lab, work)
    return f"#handin={packed(run)}" if len(run.run) <= links.LONGEST else run.run


def show(lab: Lab, screen: Screen) -> None:
    work, put = lab.state.homework, screen.put
    put("homework", hidden=work is None)
    put("body", data_assigned=flag(work is not None and work.role != "review"))
    if work is None:
        return
    assignment, is_review = assignment_at(work.assignment), work.role == "review"
    brief, task = assignment.brief, assignment.setup.choices.get("task", "")
    goals = _goals(lab, assignment)
    put("homework-title", brief.title)
    put("homework-role", _ROLES[work.role])
    put("homework-task", task, hidden=not task or is_review)
    put("student-name", value=work.name, disabled=is_review)
    put("goals", html(map(_goal_item, goals)), hidden=not goals)
    put("answering", hidden=not brief.question)
    put("question", brief.question)
    put("student-answer", value=work.answer, readOnly=is_review)
    warning = " ".join(_warnings(lab, assignment, work))
    put("homework-warning", warning, hidden=not warning)
    put("hand-in", hidden=is_review)
    put("carry-on", hidden=not is_review or lab.state.roster is not None)
    put("homework-close", "Close" if is_review else "End preview", hidden=work.role == "student")
    if lab.state.selection.dialog == "hand-in" and lab.status != "running":
        _show_hand_in(lab, work, goals, screen)


def _goals(lab: Lab, assignment: Assignment) -> list[Goal]:
    if lab.is_awaiting_table or lab.state.waiting:  # what is on the page only stands in
        return []
    return list(goals_of(assignment.brief, achieved_by(lab.run, lab.scores)))


def _goal_item(goal: Goal) -> Html:
    sign, word = ("✓", "Met: ") if goal.is_met else ("✗", "Not met: ")
    return tag(
        "li",
        tag("span", sign, aria_hidden="true"),
        tag("span.unseen", word),
        f" {goal.text}: ",
        tag("b", goal.reached),
        data_met=flag(goal.is_met),
    )


def _warnings(lab: Lab, assignment: Assignment, work: Homework) -> list[str]:
    state = lab.state
    if lab.is_awaiting_table or state.waiting:
        return []
    if work.role == "review" and _has_been_changed(lab, work):
        return ["This is no longer the run that was handed in."]
    key = work.assignment, work.name, state.choices, state.changes, state.own, state.model
    found = lab.memo(
        "departures", key, lambda: list(departures(assignment, work.name, state, lab.sources))
    )
    sentences = [departure.sentence for departure in found]
    return [*sentences, _CODED] if lab.run.start.uses_code and work.role != "review" else sentences


def _has_been_changed(lab: Lab, work: Homework) -> bool:
    hand_in = unpacked(work.handed)
    assert hand_in is not None
    theirs, ours = (links.read(run) for run in (hand_in.run, handed_in(lab, work).run))
    return lab.state.model is not None or ours.numbers != theirs.numbers


def _show_hand_in(lab: Lab, work: Homework, goals: list[Goal], screen: Screen) -> None:
    put, brief = screen.put, assignment_at(work.assignment).brief
    put("hand-in-link", value=lab.page_url + _link(lab, work))
    held = [f"your name ({work.name})", *(["your answer"] if work.answer.strip() else [])]
    run = f"your run after {count(lab.state.seen // lab.run.rows, 'epoch')}"
    is_by_hand = assignment_at(work.assignment).is_by_hand
    put(
        "hand-in-holds", f"It holds {', '.join(held)} and {'the worksheet' if is_by_hand else run}."
    )
    put("hand-in-goals", html(map(_goal_item, goals)), hidden=not goals)
    put("hand-in-unanswered", hidden=not brief.question or bool(work.answer.strip()))
    put("hand-in-code", hidden=links.read(handed_in(lab, work).run).program is None)
