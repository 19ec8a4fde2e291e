"""What a handler or a view is given, and what a handler gives back."""

import codecs
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, NamedTuple, TypeVar

import nn
from nn.data import Problem, Table
from nn.data.steps import finished
from nn.lab.engine.jobs import JobStatus, RefusalError
from nn.lab.engine.playback import epochs_of, goal_of, is_replaying
from nn.lab.engine.run import Run
from nn.lab.engine.snapshot import Snapshot
from nn.lab.engine.sources import Imported, Sources
from nn.lab.settings import links
from nn.lab.settings.catalog import OWN
from nn.lab.settings.declarations import Settings
from nn.lab.state import State
from nn.lab.ui.memo import Memo
from nn.lab.ui.screen import Canvases

Handler = TypeVar("Handler", bound=Callable[..., Any])


class Command(NamedTuple):
    """Something for the page to do once; static/dom.py knows the verbs."""

    verb: str
    target: str = ""


class Download(NamedTuple):
    name: str
    kind: str
    data: bytes

    @classmethod
    def csv(cls, name: str, data: bytes) -> "Download":
        # Excel reads UTF-8 only after a byte-order mark.
        return cls(name, "text/csv", data if data.isascii() else codecs.BOM_UTF8 + data)


class Outcome(NamedTuple):
    """For a handler that has more to give than the next state."""

    state: State
    commands: tuple[Command, ...] = ()
    downloads: tuple[Download, ...] = ()


class Undoing(NamedTuple):
    to_undo: str = ""  # the step's name; empty if there is none
    to_redo: str = ""
    last_move: tuple[int, str] | None = None  # how many there have been, and a sentence on it


class Remembered(NamedTuple):
    """By the device; see device.py."""

    finished: tuple[str, ...] = ()  # steps, as "xor:2", and whole lessons, as "xor"
    work: tuple[str, ...] = ()  # packed hand-ins, the latest last


def passing(handler: Handler) -> Handler:
    """Marks a handler that neither waits for a job to end nor takes a message down."""
    vars(handler)["is_passing"] = True
    return handler


@dataclass(frozen=True, eq=False)
class Lab:
    """The state, and what follows from it. All of it is only to be read."""

    state: State
    run: Run
    sources: Sources
    steady: Snapshot  # the run's, held for a while during training so that text can be read
    canvases: Canvases = field(default_factory=Canvases)
    memo: Memo = field(default_factory=Memo)
    page_url: str = ""
    job: JobStatus | None = None
    refusal: RefusalError | None = None
    undoing: Undoing = field(default_factory=Undoing)
    seconds_left: float | None = None  # of a replay, once that can be told
    draft: str = ""  # what has been typed on the open page of the Python tab
    remembered: Remembered = field(default_factory=Remembered)

    @cached_property
    def settings(self) -> Settings:
        """With the changes made so far."""
        return self.run.settings

    @property
    def problem(self) -> Problem:
        return self.run.problem

    @property
    def network(self) -> nn.Network:
        return self.run.now.network

    @property
    def model(self) -> nn.Model:
        return self.model_at(self.run.now)

    def model_at(self, snapshot: Snapshot) -> nn.Model:
        settings = links.write(links.spelled_out(self.settings)).removeprefix("#")
        epoch = snapshot.seen // self.run.rows
        digest = self.run.opened.digest if self.run.opened else ""
        if self.table is not None and not self.is_table_pending:
            digest = self.problem.dataset.digest
        threshold = self.settings.threshold
        return nn.Model(
            snapshot.network, self.problem.preparation, settings, epoch, threshold, digest
        )

    def predictor(self, network: nn.Network) -> nn.Model:
        """As much of a model as answering needs."""
        return nn.Model(network, self.problem.preparation, threshold=self.settings.threshold)

    @property
    def scores(self) -> Snapshot:
        """The run's, at the threshold. Its curves stay at a half, as they were recorded."""
        threshold, now = self.settings.threshold, self.run.now
        if threshold == 0.5 or not now.examined:
            return now
        examine = partial(self.run.examiner.examine, now, threshold)
        return self.memo("scores", (now, threshold), lambda: finished(examine()))

    @property
    def reading(self) -> Imported | None:
        """Of the user's file, while that is the dataset."""
        own = self.state.table
        return self.sources.reading(own) if own and self.settings.dataset == OWN else None

    @property
    def table(self) -> Table | None:
        return self.reading.table if self.reading else None

    @property
    def is_table_pending(self) -> bool:
        """It is the dataset, but waits for its target, or for its reading to be put right."""
        own = self.state.table
        return own is not None and self.settings.dataset == OWN and not own.is_usable

    @property
    def is_awaiting_table(self) -> bool:
        """A link has asked for one, and no other has been opened in its place."""
        return bool(self.state.awaited) and self.settings.dataset != OWN

    @property
    def has_no_rows_yet(self) -> bool:
        """Then the run only stands in, and none of it is shown."""
        return self.is_table_pending or self.is_awaiting_table

    @property
    def hidden(self) -> tuple[str, ...]:
        """The groups of controls that a link hides. Setting a table up needs them all."""
        return () if self.is_table_pending else self.settings.hide

    def offers(self, tab: str) -> bool:
        if tab == "marking":
            return self.state.roster is not None
        if self.is_awaiting_table or (tab == "table" and self.reading is None):
            return False
        is_given = tab == "python" and self.state.given is not None  # which must be read first
        return "tabs" not in self.hidden or tab == self.settings.tab or is_given

    @property
    def tab(self) -> str:
        """The one that is open; empty, for the network."""
        name = "table" if self.is_table_pending else self.state.selection.tab
        return name if self.offers(name) else ""

    @property
    def epochs(self) -> int:
        return epochs_of(self.run)

    @property
    def horizon(self) -> int:
        """The last epoch of the timeline and the curves."""
        state, run = self.state, self.run
        reach = max(state.furthest, 0 if run.failure else goal_of(state, run), 1)
        return -(-reach // (self.epochs * run.rows)) * self.epochs

    @property
    def is_replaying(self) -> bool:
        return is_replaying(self.state, self.run)

    @property
    def is_moving(self) -> bool:
        return bool(self.state.motion) or self.is_replaying

    @property
    def is_finished(self) -> bool:
        """Whether going on would change nothing."""
        run = self.run
        return bool(run.failure) or (run.start.epochs is None and run.converged)

    @property
    def status(self) -> str:
        """The page's data-state."""
        run = self.run
        if self.state.motion and not self.is_replaying:
            return "running"
        if self.is_replaying or not run.now.examined:
            return "loading"
        if run.now.seen == run.first and not run.failure:
            return "ready"
        is_at_an_end = run.now.seen % (self.epochs * run.rows) == 0
        return "done" if self.is_finished or is_at_an_end else "paused"
