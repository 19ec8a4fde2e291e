"""Marks hand-ins by replaying them, one after another. No code of a student's is ever run."""

import time
from collections.abc import Generator
from dataclasses import replace

from nn.data.steps import finished
from nn.lab.engine import build
from nn.lab.engine.homework import OTHER_TABLE, achieved_by, departures
from nn.lab.engine.jobs import Background
from nn.lab.engine.run import Run
from nn.lab.engine.sources import Sources
from nn.lab.settings import links
from nn.lab.settings.assignment import Assignment, assignment_at
from nn.lab.settings.catalog import OWN
from nn.lab.settings.hand_ins import HandIn, unpacked
from nn.lab.settings.parts import coded_keys
from nn.lab.state import Entry, Mark, Roster, State
from nn.lab.ui.formats import duration

OTHER_ASSIGNMENT = "It was made for another assignment, or another version of this one."
LONGEST_REPLAY = 60  # seconds
_SLICE, _TELLING = 0.01, 1.0  # seconds: of work at a time, and of work that shows its pace


class Marker:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._in_hand: tuple[tuple[str, Entry], Background[Mark]] | None = None

    def work(self, state: State, seconds: float) -> State:
        roster, deadline = state.roster, time.perf_counter() + seconds
        if roster is None or not roster.is_going:
            self._in_hand = None
            return state
        if not can_be_marked(assignment_at(roster.assignment), state):  # its table has gone
            return replace(state, roster=replace(roster, is_going=False))
        while roster.is_going and time.perf_counter() < deadline:
            roster = self._advanced(roster, state)
        return replace(state, roster=roster)

    def _advanced(self, roster: Roster, state: State) -> Roster:
        entries = list(roster.entries)
        place = next((i for i, entry in enumerate(entries) if entry.mark is None), None)
        if place is None:
            return replace(roster, is_going=False)
        key = roster.assignment, entries[place]
        if self._in_hand is None or self._in_hand[0] != key:
            steps = _marking(assignment_at(roster.assignment), entries[place], state, self._sources)
            self._in_hand = key, Background(steps)
        if self._in_hand[1].go_on():
            return roster
        entries[place] = entries[place]._replace(mark=self._in_hand[1].result)
        return replace(roster, entries=tuple(entries))


def can_be_marked(assignment: Assignment, state: State) -> bool:
    """An assignment on a table needs that table open, and set up as its link has it."""
    wanted, at_hand = assignment.setup.table, state.table_setup
    return assignment.dataset != OWN or bool(at_hand and (wanted or at_hand).is_like(at_hand))


def _marking(
    assignment: Assignment, entry: Entry, page: State, sources: Sources
) -> Generator[None, None, Mark]:
    hand_in = unpacked(entry.packed)
    if hand_in is None or entry.fault:
        return Mark(None, (entry.fault,))
    achieved, flags = yield from _replaying(assignment, hand_in, page, sources)
    if assignment_at(hand_in.assignment).terms != assignment.terms:
        flags = (OTHER_ASSIGNMENT, *flags)
    return Mark(None if assignment.is_by_hand else achieved, flags)


def _replaying(
    assignment: Assignment, hand_in: HandIn, page: State, sources: Sources
) -> Generator[None, None, Mark]:
    link, flags = links.read(hand_in.run), list[str]()
    state = State(link.choices, own=page.own)
    found = list(departures(assignment, hand_in.name, state, sources))
    if assignment.dataset == OWN and not (link.table and link.table.is_like(page.table_setup)):
        found = [OTHER_TABLE]
    if coded_keys(link.choices):
        return Mark(
            None, ("It trains with its own code, which was not run. Open it to read that.",)
        )
    if any(departure.is_of_data for departure in found):
        return Mark(None, tuple(departure.sentence for departure in found))
    settings, _, unsuited = sources.resolve(state, link.choices)
    problem, unread = build.problem_for(settings), [*link.ignored, *unsuited]
    if problem.dataset.obstacle:
        return Mark(None, (f"{problem.dataset.obstacle}.",))
    network, rows = build.network_for(settings, problem), len(problem.train.rows)
    changes, seen = links.read_course(link, rows, settings, network, unread)
    state = replace(state, changes=changes)
    flags += (each.sentence for each in departures(assignment, hand_in.name, state, sources))
    if unread:
        flags.append(f"Part of it could not be read: {unread[0]}.")
    run = Run(settings, problem, changes)
    if too_long := (yield from _advancing(run, seen)):
        return Mark(None, (*flags, too_long))
    if run.failure:
        flags.append(f"Training diverged at epoch {run.epoch:,}.")
    scored = finished(run.examiner.examine(run.now, settings.threshold))
    return Mark(achieved_by(run, scored), tuple(flags))


def _advancing(run: Run, seen: int) -> Generator[None, None, str]:
    """Returns why it was cut off, if it was."""
    spent = 0.0
    try:
        while (run.now.seen < seen or not run.now.examined) and not run.failure:
            began = time.perf_counter()
            run.advance(seen, began + _SLICE)
            spent += time.perf_counter() - began
            whole = spent * seen / max(run.worked, 1)
            if spent > _TELLING and whole > LONGEST_REPLAY:
                epochs = seen // run.rows
                return f"Cut off: its {epochs:,} epochs would take about {duration(whole)}."
            yield
    finally:
        run.release()
    return ""
