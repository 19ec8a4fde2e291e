"""What panels share."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from nn.arrays import Array
from nn.data import Table
from nn.data.tables import Plan
from nn.lab.engine.jobs import Progress, Upload
from nn.lab.engine.playback import Experiment, Mode
from nn.lab.engine.snapshot import Reading, Snapshot
from nn.lab.engine.sweeps import Trial
from nn.lab.settings.changes import Change, Parameter
from nn.lab.settings.declarations import Settings
from nn.lab.ui.screen import Screen
from nn.losses import Loss
from nn.plots.heat import Neuron
from nn.plots.network import input_labels

T = TypeVar("T")

_READABLE = 0.6  # seconds for which text stands still while training goes on


@dataclass
class Attention:
    """What the user is pointing at or has picked, which several panels follow."""

    pointed: Neuron | None = None
    chosen: Neuron | None = None
    weight: Parameter | None = None
    image: Array | None = None  # the digit on the pad
    tab: str = ""
    stage: str = ""  # of the worked step
    stage_layer: int = 0  # whose weights that stage uses; −1 for all
    updates_made: int = 0  # on the worksheet
    dragging: bool = False


@dataclass(frozen=True, eq=False)
class OpenTable:
    upload: Upload
    table: Table
    plan: Plan
    header: str = ""  # "1" or "0" if the user has overridden that guess
    in_use: bool = False  # not if its plan was refused


class Place(NamedTuple):
    lesson: str
    part: int  # from 1


@dataclass(frozen=True, eq=False)
class Pin:
    settings: Settings
    changes: list[Change]
    history: list[Reading]
    loss: Loss


def pin_colour(number: int) -> int:
    return (0, 2, 3, 4)[number - 1]  # not the blue, which is too like the current run's colour


class Download(NamedTuple):
    name: str
    kind: str
    data: bytes

    @classmethod
    def csv(cls, name: str, text: str) -> "Download":
        # Excel reads UTF-8 only after a byte-order mark.
        return cls(name, "text/csv", text.encode("ascii" if text.isascii() else "utf-8-sig"))


@dataclass
class Lab:
    experiment: Experiment
    screen: Screen = field(default_factory=Screen)
    attention: Attention = field(default_factory=Attention)
    sheet: OpenTable | None = None
    model_file: Upload | None = None
    pins: dict[int, Pin] = field(default_factory=dict)
    trial: Trial | None = None
    place: Place | None = None
    links_opened: int = 0
    progress: Progress | None = None  # of the job in hand
    news: str = ""  # like a notice, but of something that went well
    orders: list[tuple[str, object]] = field(default_factory=list)  # for the page, done once
    downloads: list[Download] = field(default_factory=list)


class Panel:
    def __init__(self, lab: Lab) -> None:
        self.lab, self.experiment = lab, lab.experiment
        self.screen, self.attention = lab.screen, lab.attention
        self._memo: tuple[object, Any] | None = None
        self._steady: tuple[Snapshot, int, float] | None = None

    def show(self) -> None:
        raise NotImplementedError

    def work(self, _seconds: float) -> bool:
        """Do a slice of any work of its own. Returns whether there is more."""
        return False

    def remember(self, key: object, make: Callable[[], T]) -> T:
        """The panel's one costly thing, made again only when `key` changes."""
        if self._memo is None or self._memo[0] != key:
            self._memo = key, make()
        made: T = self._memo[1]
        return made

    def steady_moment(self) -> Snapshot:
        """The run's moment, held for a while during training so that text can be read."""
        e, now = self.experiment, time.perf_counter()
        held = self._steady if e.mode is not Mode.IDLE else None
        if held is None or held[1] != e.restarts or now > held[2] + _READABLE:
            held = self._steady = e.run.now, e.restarts, now
        return held[0]

    def neuron_name(self, neuron: Neuron) -> str:
        (column, unit), problem = neuron, self.experiment.problem
        if column == 0:
            return f"Input {input_labels(problem)[unit]}"
        if column < len(self.experiment.run.now.network.layers):
            return f"Layer {column}, neuron {unit + 1}"
        return (
            "Output" if len(problem.output_names) == 1 else f"Output {problem.output_names[unit]}"
        )

    def has(self, neuron: Neuron | None) -> bool:
        sizes = self.experiment.run.now.network.sizes
        if self.experiment.problem.dataset.image_side:
            sizes = (1, *sizes[1:])
        return neuron is not None and neuron[0] < len(sizes) and neuron[1] < sizes[neuron[0]]


def neuron_key(neuron: Neuron) -> str:
    return f"{neuron[0]}.{neuron[1]}"


def read_neuron(key: str) -> Neuron | None:
    column, _, unit = key.partition(".")
    return (int(column), int(unit)) if key else None
