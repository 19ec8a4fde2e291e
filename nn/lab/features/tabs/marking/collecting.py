"""Taking in the assignment and its hand-ins, and starting and stopping their marking."""

from collections.abc import Callable
from dataclasses import replace

from nn.data import TableError
from nn.data.tables.formats import lines_of
from nn.data.text import excerpt
from nn.lab.arriving import as_linked, opened_run
from nn.lab.context import Command, Lab, Outcome
from nn.lab.engine.jobs import Job, RefusalError, Upload, table_readers
from nn.lab.engine.marking import can_be_marked
from nn.lab.engine.sources import fetched_dataset
from nn.lab.features.tabs.marking.finding import entries_in
from nn.lab.settings import links
from nn.lab.settings.assignment import assignment_at
from nn.lab.state import Remark, Roster, State
from nn.lab.transitions import with_tab
from nn.lab.ui.formats import count
from nn.lab.ui.screen import Screen

MOST_HAND_INS, MOST_BYTES = 1000, 10_000_000


def on_assignment(lab: Lab, _: str, text: str) -> Job[State]:
    """Those that are already there are marked again."""
    fragment = "#" + text.strip().rpartition("#")[2]
    link = links.read(fragment)
    if link.hand_in:
        raise RefusalError("That is a student’s link. Put the one that you gave the class here.")
    if link.brief is None:
        raise RefusalError("That is not an assignment’s link. Share makes one.")
    entries = tuple(entry._replace(mark=None) for entry in _roster(lab).entries)
    roster = Roster(fragment, entries)
    return (yield from _started(lab, roster)) if entries else replace(lab.state, roster=roster)


def on_paste(lab: Lab, _: str, upload: Upload) -> Job[Outcome]:
    """The page has written the text as UTF-8."""
    state = yield from _with_links(lab, upload, lambda data: data.decode().splitlines())
    return Outcome(state, (Command("empty", "hand-ins"),))


def on_file(lab: Lab, _: str, upload: Upload) -> Job[State]:
    yield from table_readers()
    return (yield from _with_links(lab, upload, lines_of))


def on_halt(lab: Lab, *_: str) -> State:
    return replace(lab.state, roster=replace(_roster(lab), is_going=False))


def on_go_on(lab: Lab, *_: str) -> Job[State]:
    return _started(lab, _roster(lab))


def on_close(lab: Lab, *_: str) -> State:
    remark = (
        Remark("The marks are cleared. Undo brings them back.") if _roster(lab).entries else None
    )
    return with_tab(replace(lab.state, roster=None, remark=remark), "")


def _roster(lab: Lab) -> Roster:
    return lab.state.roster or Roster()


def _with_links(lab: Lab, upload: Upload, read: Callable[[bytes], list[str]]) -> Job[State]:
    roster = _roster(lab)
    if not roster.assignment:
        raise RefusalError("First put in the assignment’s link, as you gave it to the class.")
    if upload.size > MOST_BYTES:
        raise RefusalError(f"Nothing was marked. That is over {MOST_BYTES // 10**6} MB.")
    try:
        found = list(entries_in(read(upload.read())))
    except (TableError, OSError) as error:
        raise RefusalError(f"{excerpt(upload.name)} was not read. {error}") from None
    if not found:
        raise RefusalError("Nothing was marked: there is no link in that.")
    known = {(entry.packed or entry.source, entry.fault) for entry in roster.entries}
    new = [entry for entry in found if (entry.packed or entry.source, entry.fault) not in known]
    if len(roster.entries) + len(new) > MOST_HAND_INS:
        raise RefusalError(f"Nothing was marked. The table holds up to {MOST_HAND_INS:,} links.")
    state = yield from _started(lab, replace(roster, entries=(*roster.entries, *new)))
    if again := len(found) - len(new):
        return replace(state, remark=Remark(f"Already in the table: {count(again, 'link')}."))
    return state


def _started(lab: Lab, roster: Roster) -> Job[State]:
    assignment, state = assignment_at(roster.assignment), lab.state
    yield from fetched_dataset(assignment.setup.choices)
    if not can_be_marked(assignment, state):
        if as_linked(lab, state.own, assignment.setup.table) is None:
            raise RefusalError("This assignment is on a table of your own. Open that file first.")
        state = yield from opened_run(lab, replace(state, homework=None), roster.assignment)
    return replace(state, roster=replace(roster, is_going=True))


def show(lab: Lab, roster: Roster, screen: Screen) -> None:
    put, total = screen.put, len(roster.entries)
    done = sum(entry.mark is not None for entry in roster.entries)
    put("marking-assignment", value=roster.assignment and lab.page_url + roster.assignment)
    put("marking-progress", hidden=done == total)
    put("marking-status", f"{'Marking' if roster.is_going else 'Stopped'}: {done:,} of {total:,}")
    put("marking-bar", value=done / max(total, 1))
    put("marking-halt", hidden=not roster.is_going)
    put("marking-go-on", hidden=roster.is_going)
    put("marking-close", "Clear and close" if total else "Close")
