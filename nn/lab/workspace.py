"""The one state, and every way in which it is replaced: by an action, Undo or the address."""

import time
from dataclasses import replace
from typing import NamedTuple

from nn.lab.addresses import address_of
from nn.lab.arriving import opened_link
from nn.lab.context import Command, Lab, Outcome, Undoing
from nn.lab.engine.homework import require_allowed
from nn.lab.engine.jobs import Job, RefusalError, Upload
from nn.lab.engine.playback import Engine
from nn.lab.engine.snapshot import Bookmark
from nn.lab.engine.sources import Sources
from nn.lab.history.ledger import Ledger, Saved, Step, new_name
from nn.lab.history.naming import step_name
from nn.lab.history.records import LostError, Records
from nn.lab.settings import links
from nn.lab.state import Pointer, Remark, Selection, State
from nn.lab.transitions import at_rest, selected

# Two records with fixed names: the ledger, and how far training has got since the last save.
_LEDGER, _REACHED = "ledger", "reached"
_SAVE_EVERY = 2.0  # seconds, while the state changes by itself
_FROM_ADDRESS = "The browser no longer has its copy of this work, so it was opened from its link."


class Address(NamedTuple):
    is_new_entry: bool
    mark: str  # for history.state: the entry's name, and its epoch in case no copy is kept
    link: str  # empty, to leave the address as it is


class Keeping(NamedTuple):
    records: dict[str, str | Upload]
    wanted: list[str] | None  # the names of all that are worth keeping, if that has changed


class Workspace:
    def __init__(self) -> None:
        self.sources = Sources()
        self.engine = Engine(self.sources)
        self.records = Records(self.sources)
        self.ledger = Ledger()
        self.state = self.engine.align(State())
        self.is_open = False  # until the first address is in, the state is nobody's
        self._gesture, self._gesture_has_entry = "", False
        self._published = Address(False, "", "")
        self._is_new_entry = False
        self._last_move: tuple[int, str] | None = None
        self._saved_at = 0.0
        self._kept: dict[str, str] = {}

    @property
    def lab(self) -> Lab:
        return Lab(self.state, self.engine.run, self.sources, self.engine.run.now)

    @property
    def undoing(self) -> Undoing:
        past, future = self.ledger.past, self.ledger.future
        to_undo, to_redo = (steps[-1].name if steps else "" for steps in (past, future))
        return Undoing(to_undo, to_redo, self._last_move)

    def commit(self, state: State, gesture: str = "") -> None:
        """Take on a handler's result. All that one gesture does, such as a drag, is one step."""
        before, run = self.lab, self.engine.run
        require_allowed(before.state, state, self.sources)
        if work_in(state) in (work_in(before.state), work_in(at_rest(before))):
            self._become(state)
            return
        if not gesture or gesture != self._gesture:
            self.ledger.add_step(Step(step_name(before.state, state), self._save()))
            self._gesture, self._gesture_has_entry = gesture, False
        self._become(state)
        starts_again = self.engine.run is not run or before.state.furthest > state.furthest == 0
        is_elsewhere = starts_again or _step_in(state) != _step_in(before.state)
        is_same_file = state.own != before.state.own and state.files == before.state.files
        is_same_opening = before.is_table_pending and is_same_file
        if is_elsewhere and not (self._gesture_has_entry or is_same_opening):
            self._begin_entry()
            self._gesture_has_entry = True

    def put_code_aside(self, reason: str) -> None:
        """It failed where no run or plot could go on from."""
        self.sources.distrust(self.state.program)
        self.engine.forget()
        self._become(self.state.without_code(reason))

    def _begin_entry(self) -> None:
        """So that Back returns to what was left."""
        self.ledger.entry, self._is_new_entry = new_name(), True

    def undo(self) -> Job[None]:
        yield from self._travel(self.ledger.past, self.ledger.future, "Undid")

    def redo(self) -> Job[None]:
        yield from self._travel(self.ledger.future, self.ledger.past, "Redid")

    def _travel(self, towards: list[Step], away: list[Step], verb: str) -> Job[None]:
        if not towards:
            return
        left, run = self._save(), self.engine.run
        try:
            loaded = yield from self.records.load(towards[-1].saved)
        except LostError:
            towards.pop()
            raise
        name = towards.pop().name
        away.append(Step(name, left))
        moves = self._last_move[0] if self._last_move else 0
        self._last_move = moves + 1, f"{verb} {name}."
        self._become(*loaded)
        if self.engine.run is not run:
            self._begin_entry()
        self._gesture = ""

    def go_to(self, mark: str, fragment: str) -> Job[tuple[Command, ...]]:
        """The page has opened, or Back, Forward or a pasted link has changed its address."""
        entry, _, position = mark.partition(" ")
        reached = None if self.is_open else (yield from self._reopen())
        left = self._save() if self.is_open else self.ledger.now
        saved = self.ledger.entries.get(entry)
        try:
            outcome, bookmark = yield from self._arrive(saved, fragment, position)
        except (RefusalError, GeneratorExit):  # the page stays as it is, under this address
            if saved:  # so that Undo can try again
                self.ledger.past.append(Step("the failed return to your work", saved))
            self._enter(new_name(), Address(False, "", ""))
            raise
        state = outcome.state
        if reached and saved and reached[0] == saved.state and not state.waiting:
            state = replace(state, seen=reached[1])
        if left and left != saved:
            self.ledger.past.append(Step("the change of address", left))
        self._become(state, bookmark)
        self._enter(entry or new_name(), Address(False, mark, address_of(self.lab)))
        return outcome.commands

    def _reopen(self) -> Job[tuple[str, int] | None]:
        """Take up what an earlier worker, or this tab before its reload, has left."""
        found = yield from self.records.recall(_LEDGER, _REACHED)
        try:
            self.ledger = Ledger.from_json(found[_LEDGER].read())
            name, seen = found[_REACHED].read().decode().split()
            return name, int(seen)
        except (KeyError, TypeError, ValueError):
            return None

    def _arrive(
        self, saved: Saved | None, fragment: str, position: str
    ) -> Job[tuple[Outcome, Bookmark | None]]:
        if saved:
            try:
                state, bookmark = yield from self.records.load(saved)
                return Outcome(state), bookmark
            except LostError:
                pass
        link = f"{fragment or '#'}&at={position}" if position else fragment
        lab = replace(self.lab, state=replace(self.state, remark=None))
        outcome = yield from opened_link(lab, link)
        if saved and not outcome.state.remark:
            remark = Remark(_FROM_ADDRESS, is_warning=True)
            outcome = outcome._replace(state=replace(outcome.state, remark=remark))
        return outcome._replace(state=selected(outcome.state, dialog="")), None

    def _enter(self, entry: str, shown: Address) -> None:
        self.ledger.entry, self._published = entry, shown
        self.is_open, self._is_new_entry, self._gesture = True, False, ""

    def _become(self, state: State, bookmark: Bookmark | None = None) -> None:
        self.state = self.engine.align(state, bookmark)

    def _save(self) -> Saved:
        state = replace(at_rest(self.lab), pointer=Pointer())
        saved = self.records.save(state, self.engine.run)
        self.ledger.note(saved)
        self._saved_at = time.perf_counter()
        return saved

    def save(self, is_due: bool) -> None:
        """While nothing `is_due`, only now and then; in between, just the epoch is noted."""
        if is_due or time.perf_counter() > self._saved_at + _SAVE_EVERY:
            self._save()
            self._keep(_LEDGER, self.ledger.to_json())
        if now := self.ledger.now:
            self._keep(_REACHED, f"{now.state} {at_rest(self.lab).seen}")

    def keeping(self) -> Keeping:
        """What is new for the page to keep."""
        records, self.records.outbox = self.records.outbox, {}
        wanted = [_LEDGER, _REACHED, *self.ledger.sizes()] if _LEDGER in records else None
        return Keeping(records, wanted)

    def _keep(self, name: str, text: str) -> None:
        if self._kept.get(name) != text:
            self._kept[name] = self.records.outbox[name] = text

    def address(self) -> Address | None:
        """What to write in the browser's history, if anything."""
        lab, published = self.lab, self._published
        mark, link = published.mark, address_of(lab)
        if not (lab.state.motion and mark.startswith(self.ledger.entry)):
            is_replayable = lab.state.seen and not lab.state.model
            position = links.position(lab.state.seen, lab.run.rows) if is_replayable else ""
            mark = f"{self.ledger.entry} {position}".strip()
        if (mark, link) == published[1:]:
            return None
        # An address that the user typed stays as it is until there is something new to say.
        is_as_typed = link == published.link and not self._is_new_entry
        address = Address(self._is_new_entry, mark, "" if is_as_typed else link)
        self._published, self._is_new_entry = Address(False, mark, link), False
        return address


def _step_in(state: State) -> tuple[str, int] | None:
    return state.lesson and (state.lesson.lesson, state.lesson.part)


def work_in(state: State) -> State:
    """Without what is only looked at or said."""
    return replace(state, remark=None, selection=Selection(), pointer=Pointer())
