"""One visit to the page. The page pulls: it sends what happened, and gets what to show."""

import time
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nn.lab.engine.jobs import Job, Progress, RefusalError
from nn.lab.engine.playback import Experiment, Mode
from nn.lab.panels import PANELS, panels_of
from nn.lab.panels.base import Download, Lab, Panel
from nn.lab.panels.tabs import TABS
from nn.lab.ui.screen import Edit
from nn.plots import DARK, LIGHT

Event = tuple[str, str, Any]  # an action, what it is aimed at, and a value

# These neither wait for a job to end nor take a notice down.
_PASSING = {"resize", "theme", "motion", "origin", "cancel", "tab", "enter", "hover"}
_PASSING |= {"wire", "trace", "sketch", "scribble"}  # the pointer, over a plot
_FRAME = 1 / 45  # seconds from one frame to the next, when paced
_BUSY_FRAME = 1 / 24  # and when working flat out
_CALM_FRAME = 1.0  # and for those who ask for reduced motion
_LEAST_WORK = 0.02
_OUTDATED = "This site has been updated since you opened it. Reload the page, and then try again."


class Reply(NamedTuple):
    state: str
    edits: list[Edit]
    orders: list[tuple[str, object]]
    wait: int | None  # milliseconds until the page should call again, if it should
    frames: dict[str, NDArray[np.uint8]]
    downloads: list[Download]
    fetch: str  # a file for the worker to download before the next call


class Session:
    def __init__(self) -> None:
        self.lab = Lab(Experiment())
        self._panels: list[Panel] = []
        self._actions: dict[str, Callable[[str, Any], Job | None]] = _actions_of(self)
        self._unopened = set(TABS)
        self._add(PANELS)
        self._waiting: deque[Event] = deque()
        self._job: Job | None = None
        self._refused_at = self._drawing_time = self._drawn_at = 0.0
        self._is_calm = False

    def _add(self, kinds: Iterable[type[Panel]]) -> None:
        """In front, because the diagram follows the worked step."""
        panels = [kind(self.lab) for kind in kinds]
        self._panels[:0] = panels
        for panel in panels:
            self._actions |= _actions_of(panel)

    def _load(self, *tabs: str) -> None:
        for tab in self._unopened.intersection(tabs):
            self._unopened.remove(tab)
            self._add(panels_of(tab))

    def on_resize(self, canvas: str, size: tuple[float, float, float]) -> None:
        self.lab.screen.sizes[canvas] = size

    def on_theme(self, name: str, _: str) -> None:
        self.lab.screen.theme = DARK if name == "dark" else LIGHT

    def on_motion(self, preference: str, _: str) -> None:
        self._is_calm = preference == "reduce"

    def on_cancel(self, *_: str) -> None:
        self._job = self.lab.progress = None

    def refuse_download(self) -> None:
        """The file that the job in hand wants has gone from the host with this tab's version."""
        self.on_cancel()
        self._refuse(RefusalError(_OUTDATED))

    def tick(self, events: Iterable[Event] = ()) -> Reply:
        """Act on the events, work for one slice, and draw."""
        lab, experiment, began = self.lab, self.lab.experiment, time.perf_counter()
        budget = max(_BUSY_FRAME - self._drawing_time, _LEAST_WORK)
        for event in events:
            if self._job and event[0] in _PASSING:
                self._act(event)
            else:
                self._waiting.append(event)
        acted = bool(self._waiting)
        self._attend(began + budget)
        # After an event, what matters is to show its result soon.
        behind = bool(self._job) or experiment.work(_LEAST_WORK / 2 if acted else budget)
        behind |= not self._job and any([panel.work(budget) for panel in self._panels])  # noqa: C419
        worked = time.perf_counter()
        moving = experiment.mode is not Mode.IDLE and not acted
        holds_still = self._is_calm and moving and worked < self._drawn_at + _CALM_FRAME
        self._drawn_at = self._drawn_at if holds_still else worked
        self._load(lab.attention.tab)
        lab.screen.begin(holds_still)
        for panel in self._panels:
            panel.show()
        edits, frames = lab.screen.flush()
        now = time.perf_counter()
        self._drawing_time = now - worked
        wait = 0 if behind else max(0, round(1000 * (began + _FRAME - now)))
        orders, downloads, lab.orders, lab.downloads = lab.orders, lab.downloads, [], []
        return Reply(
            "loading" if self._job else experiment.state,
            edits,
            orders,
            wait if behind or experiment.mode is not Mode.IDLE else None,
            frames,
            downloads,
            lab.progress.fetch if lab.progress else "",
        )

    def _attend(self, deadline: float) -> None:
        """Take events in order. One that starts a job holds back those after it."""
        while self._job or self._waiting:
            if not self._job:
                self._act(self._waiting.popleft())
                continue
            progress: Progress | None = None
            try:
                progress = next(self._job, None)
            except RefusalError as refusal:
                self._refuse(refusal)
            self.lab.progress = progress
            if progress is None:
                self._job = None
            elif progress.share is None or time.perf_counter() > deadline:
                return

    def _act(self, event: Event) -> None:
        action, target, value = event
        if action not in self._actions:
            self._load(*TABS)
        if action not in _PASSING:
            self.lab.attention.dragging = False
            # Leaving a field for the Train button must not hide that its entry was refused.
            if action != "train" or time.perf_counter() > self._refused_at + 1:
                self.lab.experiment.notice = self.lab.news = ""
        try:
            self._job = self._actions[action](target, value) or self._job
        except RefusalError as refusal:
            self._refuse(refusal)

    def _refuse(self, refusal: RefusalError) -> None:
        self.lab.experiment.notice, self._refused_at = str(refusal), time.perf_counter()


def _actions_of(owner: object) -> dict[str, Callable[[str, Any], Job | None]]:
    names = (name for name in dir(owner) if name.startswith("on_"))
    return {name.removeprefix("on_"): getattr(owner, name) for name in names}
