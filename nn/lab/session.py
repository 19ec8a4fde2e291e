"""One visit to the page. The page pulls: it sends what happened, and gets what to show."""

import time
from collections import deque
from collections.abc import Generator, Iterable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nn.lab.context import Command, Download, Lab, Outcome
from nn.lab.device import Device
from nn.lab.engine.jobs import Job, JobStatus, RefusalError
from nn.lab.engine.run import Run
from nn.lab.engine.snapshot import Snapshot
from nn.lab.features import Features, status
from nn.lab.state import Output, Remark, State
from nn.lab.transitions import selected
from nn.lab.ui.memo import Memo
from nn.lab.ui.screen import Edit, Screen
from nn.lab.workspace import Address, Keeping, Workspace
from nn.own.errors import CodeError, StoppedError
from nn.plots import DARK, LIGHT

_FRAME = 1 / 45  # seconds from one frame to the next, when paced
_BUSY_FRAME = 1 / 24  # and when working flat out
_CALM_FRAME = 1.0  # and for those who ask for reduced motion
_READABLE = 0.6  # seconds for which text stands still while training goes on
_LEAST_WORK = 0.02
_OUTDATED = "This site has been updated since you opened it. Reload the page, and then try again."
_RECOVERED = "Python stopped and was started again. You are back where you were."


class Event(NamedTuple):
    action: str
    target: str = ""
    value: Any = ""
    gesture: str = ""  # alike for all the events of one drag, stroke or run of arrow keys


class Reply(NamedTuple):
    status: str
    edits: list[Edit]
    frames: dict[str, NDArray[np.uint8]]
    commands: list[Command]
    downloads: list[Download]
    address: Address | None
    keeping: Keeping
    wait: int | None  # milliseconds until the page should call again, if it should
    job: JobStatus | None  # which may want something before the next call


class Session:
    def __init__(self) -> None:
        self.workspace, self.screen, self.features = Workspace(), Screen(), Features()
        self._memo, self._device = Memo(), Device()
        self._waiting: deque[Event] = deque()
        self._job: Job[None] | None = None
        self._job_status: JobStatus | None = None
        self._refusal: RefusalError | None = None
        self._commands: list[Command] = []
        self._downloads: list[Download] = []
        self._steady: tuple[Run, Snapshot, float] | None = None
        self._refused_at = self._drawing_time = self._drawn_at = 0.0
        self._page_url = self._draft = ""
        self._is_calm = self._is_unsaved = False

    @property
    def lab(self) -> Lab:
        workspace, run = self.workspace, self.workspace.engine.run
        is_held = self._steady and self._steady[0] is run and workspace.lab.is_moving
        return Lab(
            workspace.state,
            run,
            workspace.sources,
            self._steady[1] if self._steady and is_held else run.now,
            self.screen.canvases,
            self._memo,
            self._page_url,
            self._job_status,
            self._refusal,
            workspace.undoing,
            workspace.engine.seconds_left,
            self._draft,
            self._device.remembered,
        )

    def refuse_download(self) -> None:
        """The file that the job in hand wants has gone from the host with this tab's version."""
        self._end_job()
        self._refuse(RefusalError(_OUTDATED))

    def tick(self, events: Iterable[Iterable[Any]] = ()) -> Reply:
        """Act on the events, work for one slice, and draw."""
        arrived = deque(Event(*event) for event in events)
        try:
            return self._frame(arrived)
        except CodeError as error:
            self._end_job()
            self.workspace.put_code_aside(error.sentence)
            return self._frame(arrived)

    def _frame(self, arrived: deque[Event]) -> Reply:
        workspace, began = self.workspace, time.perf_counter()
        budget = max(_BUSY_FRAME - self._drawing_time, _LEAST_WORK)
        while arrived:
            self._take(arrived.popleft())
        # The pointer's moves come with every frame, and change only the label beside it.
        acted = bool(self._job) or any(event.action != "point" for event in self._waiting)
        self._attend(began + budget)
        is_free = workspace.is_open and not self._job
        # After an event, what matters is to show its result soon.
        is_behind = self._work(_LEAST_WORK / 2 if acted else budget) if is_free else bool(self._job)
        is_at_rest = is_free and not (is_behind or workspace.lab.is_moving)
        is_rough = is_at_rest and self.features.polish(self.lab, began + budget)
        if is_free:
            workspace.state = self.features.followed(self.lab)
            self._commands += self._device.note(self.lab)
        worked = time.perf_counter()
        edits, frames = self._draw(worked, is_moving=workspace.lab.is_moving and not acted)
        self._drawing_time = time.perf_counter() - worked
        is_busy = is_behind or workspace.lab.is_moving
        if is_free:
            workspace.save(is_due=self._is_unsaved or not is_busy)
            self._is_unsaved = False
        wait: int | None = None
        if is_behind or is_rough:
            wait = 0
        elif is_busy:
            wait = max(0, round(1000 * (began + _FRAME - time.perf_counter())))
        commands, downloads = self._commands, self._downloads
        self._commands, self._downloads = [], []
        return Reply(
            workspace.lab.status if is_free and not is_rough else "loading",
            edits,
            frames,
            commands,
            downloads,
            workspace.address() if is_free else None,
            workspace.keeping(),
            wait,
            self._job_status,
        )

    def _take(self, event: Event) -> None:
        """News of the page itself is acted on at once, as is what passes by a job in hand."""
        action, target, value, _ = event
        if action == "resize":
            self.screen.canvases.sizes[target] = tuple(value)
        elif action == "theme":
            self.screen.theme = DARK if target == "dark" else LIGHT
        elif action == "motion":
            self._is_calm = target == "reduce"
        elif action == "origin":
            self._page_url = target
        elif action == "draft":
            self._draft = value
        elif action == "remembered":
            self._commands += self._device.hear(target, value)
        elif action == "calm":  # this tab ran code before its reload, and was not stuck in it
            self.workspace.sources.may_run_code = True
        elif action == "cancel":
            self._end_job()
        elif self._job and self.features.is_passing(action):
            result = self.features.handler(action)(self.lab, target, value)
            self._accept(_as_outcome(result), event.gesture)
        else:
            self._waiting.append(event)

    def _attend(self, deadline: float) -> None:
        """Take events in order. One that needs longer holds back those after it."""
        while self._job or self._waiting:
            self._job = self._job or self._perform(self._waiting.popleft())
            steps = len(self.workspace.ledger.past)
            try:
                self._job_status = next(self._job, None)
            except RefusalError as refusal:
                self._job_status = None
                self._refuse(refusal)
            except StoppedError:
                raise
            except CodeError as error:  # the action was too much for the user's code
                del self.workspace.ledger.past[steps:]
                self._job_status = None
                self._refuse(RefusalError(f"Nothing was changed. {error.sentence}"))
            if self._job_status is None:
                self._job = None
            elif self._job_status.share is None or time.perf_counter() > deadline:
                return

    def _perform(self, event: Event) -> Job[None]:
        workspace, lab = self.workspace, self.lab
        action, target, value, gesture = event
        if action == "recovered":  # unless coming back has had something else to say
            # An earlier run's output would pass for that of the code that was cut off.
            state = selected(lab.state, output=Output(number=lab.state.selection.output.number))
            is_quiet = not (lab.refusal or state.remark)
            workspace.commit(replace(state, remark=Remark(_RECOVERED)) if is_quiet else state)
            return
        if not self.features.is_passing(action):
            self.screen.resend()
            self._is_unsaved = True
            lab = replace(lab, state=replace(lab.state, remark=None))
            # Leaving a field for the Train button must not hide that its entry was refused.
            if action != "train" or time.perf_counter() > self._refused_at + 1:
                self._refusal = None
        if action in ("address", "undo", "redo"):
            self._commands += (Command("close", f"{name}-dialog") for name in ("share", "hand-in"))
        if action == "address":
            commands = yield from workspace.go_to(target, value)
            self._commands += commands
        elif action in ("undo", "redo"):
            yield from workspace.undo() if action == "undo" else workspace.redo()
        else:
            result = self.features.handler(action)(lab, target, value)
            outcome = _as_outcome((yield from result) if isinstance(result, Generator) else result)
            if outcome.state.selection == lab.state.selection:  # it may have moved during a job
                state = replace(outcome.state, selection=workspace.state.selection)
                outcome = outcome._replace(state=state)
            self._accept(outcome, gesture)

    def _accept(self, outcome: Outcome, gesture: str) -> None:
        self.workspace.commit(outcome.state, gesture)
        self._commands += outcome.commands
        self._downloads += outcome.downloads

    def _end_job(self) -> None:
        if self._job:
            self._job.close()
        self._job = self._job_status = None

    def _refuse(self, refusal: RefusalError) -> None:
        self._refusal, self._refused_at = refusal.with_traceback(None), time.perf_counter()

    def _work(self, seconds: float) -> bool:
        """Returns whether there is more to do at once."""
        workspace = self.workspace
        state, is_behind = workspace.engine.train(workspace.state, seconds)
        state = workspace.engine.sweep(state, seconds)
        workspace.state = state = workspace.engine.marker.work(state, seconds)
        workspace.sources.keep_only(state, self._refusal)
        return is_behind or any(work and work.is_going for work in (state.sweep, state.roster))

    def _draw(self, now: float, is_moving: bool) -> tuple[list[Edit], dict[str, NDArray[np.uint8]]]:
        run, steady = self.workspace.engine.run, self._steady
        if not (is_moving and steady and steady[0] is run and now < steady[2] + _READABLE):
            self._steady = run, run.now, now
        holds_still = self._is_calm and is_moving and now < self._drawn_at + _CALM_FRAME
        if not holds_still:
            self._drawn_at = now
        self.screen.begin(holds_still)
        if self.workspace.is_open:
            self.features.show(self.lab, self.screen)
            self.screen.put("body", data_started="")
        else:  # nothing is drawn of a state that is not the user's
            status.show_job(self.lab, self.screen)
        self._memo.end_frame()
        return self.screen.flush()


def _as_outcome(result: State | Outcome) -> Outcome:
    return result if isinstance(result, Outcome) else Outcome(result)
