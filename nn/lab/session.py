"""One visit to the page. The page pulls: it sends what happened, and gets what to show."""

import time
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nn.lab.experiment import Experiment, Mode
from nn.lab.panels.base import Lab, RefusalError
from nn.lab.panels.diagram import Diagram
from nn.lab.panels.drawing import Drawing
from nn.lab.panels.form import Form
from nn.lab.panels.inspector import Inspector
from nn.lab.panels.picture import Picture
from nn.lab.panels.progress import Progress
from nn.lab.panels.sharing import Sharing
from nn.lab.panels.single import SingleLayer
from nn.lab.panels.transport import Transport
from nn.lab.screen import Edit
from nn.plots import DARK, LIGHT

Event = tuple[str, str, Any]  # an action, what it is aimed at, and a value

_PANELS = (Form, Transport, Diagram, Inspector, Picture, Drawing, Progress, SingleLayer, Sharing)
_PASSING = ("resize", "theme", "hover", "wire", "sketch", "enter")  # these leave a notice up
_FRAME = 1 / 45  # seconds from one frame to the next, when paced
_BUSY_FRAME = 1 / 22  # and when training flat out
_LEAST_WORK = 0.02


class Reply(NamedTuple):
    state: str
    edits: list[Edit]
    orders: list[tuple[str, object]]
    wait: int | None  # milliseconds until the page should call again, if it should
    frames: dict[str, NDArray[np.uint8]]


class Session:
    def __init__(self) -> None:
        self.lab = Lab(Experiment())
        self._panels = [panel(self.lab) for panel in _PANELS]
        self._actions = {
            name.removeprefix("on_"): getattr(owner, name)
            for owner in (self, *self._panels)
            for name in dir(owner)
            if name.startswith("on_")
        }
        self._drawing_time = 0.0

    def on_resize(self, canvas: str, size: tuple[float, float, float]) -> None:
        self.lab.screen.sizes[canvas] = size

    def on_theme(self, name: str, _: str) -> None:
        self.lab.screen.theme = DARK if name == "dark" else LIGHT

    def tick(self, events: Iterable[Event] = ()) -> Reply:
        """Act on the events, train for one slice, and draw."""
        lab, experiment, began = self.lab, self.lab.experiment, time.perf_counter()
        for action, target, value in events:
            if action not in _PASSING:
                experiment.notice = ""
            try:
                self._actions[action](target, value)
            except RefusalError as refusal:
                experiment.notice = str(refusal)
        behind = experiment.work(max(_BUSY_FRAME - self._drawing_time, _LEAST_WORK))
        worked = time.perf_counter()
        for panel in self._panels:
            panel.show()
        edits, frames = lab.screen.flush()
        now = time.perf_counter()
        self._drawing_time = now - worked
        wait = 0 if behind else max(0, round(1000 * (began + _FRAME - now)))
        orders, lab.orders = lab.orders, []
        idle = experiment.mode is Mode.IDLE
        return Reply(experiment.state, edits, orders, None if idle else wait, frames)
