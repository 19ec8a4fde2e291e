"""All of a user's work, as one immutable value.

It is plain data, so it can be saved and put back. What is large is only named here: files are kept
by the page, and the engine works out the run.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from nn.arrays import Array
from nn.data.tables import Options, Plan
from nn.lab.settings.changes import Change, Parameter
from nn.lab.settings.parts import Program, coded_keys
from nn.lab.settings.setting_types import Point
from nn.lab.settings.suggestions import Choices
from nn.lab.settings.table_setup import TableSetup
from nn.lab.settings.worksheet import EXAMPLES, Worksheet

Neuron = tuple[int, int]  # its column in the diagram, and its place there
Stroke = tuple[tuple[float, float], ...]  # points, as shares of the pad's width and height


class KeptFile(NamedTuple):
    key: str  # under which the page keeps a copy
    name: str
    size: int


class ColumnChoice(NamedTuple):
    """What a column is for, in a form that outlasts another reading of its file."""

    title: str
    place: tuple[str | None, int, int]  # its sheet, how many columns that had, and its index
    role: str  # empty, for the target
    classify: bool | None = None  # for the target, if that is not as guessed


@dataclass(frozen=True)
class OwnTable:
    file: KeptFile
    options: Options  # the corrections to its reading
    digest: str = ""  # of its cells, as read
    plan: Plan | None = None  # None while it cannot be read
    is_usable: bool = False  # only with a target, and something to learn it from
    unplaced: tuple[ColumnChoice, ...] = ()  # for columns that the present reading lacks


@dataclass(frozen=True)
class BareModel:
    """A model whose table is not at hand. It stands in for that table."""

    file: KeptFile


@dataclass(frozen=True, eq=False)
class Pin:
    number: int
    title: str  # of its dataset
    dataset_id: str
    choices: Choices  # spelled out
    changes: tuple[Change, ...]
    rows: int  # in an epoch
    curve: Array  # see engine/snapshot.py
    loss: str
    is_regression: bool
    final: Array  # a curve of one reading: that of the network that was kept
    problem_id: str = ""
    code: str = ""  # the digest of the user's code, if it used any


@dataclass(frozen=True, eq=False)
class Trace:
    """One run of a sweep, on the rows that are there to choose by."""

    variant: int
    loss: Array
    score: Array
    diverged: bool
    final: tuple[float, float]  # the loss and the score of the network that was kept
    miniature: str  # of its regions; empty for pictures


@dataclass(frozen=True)
class Sweep:
    """Many runs on one split of the data: from many seeds, and perhaps with one setting varied."""

    varied: str
    labels: tuple[str, ...]  # of the variants
    choices: Choices  # spelled out
    problem_id: str
    title: str  # of its dataset
    epochs: int
    is_regression: bool
    rows: str  # that it is judged on: validation or training
    baseline: float  # the constant answer's score there
    traces: tuple[Trace, ...] = ()  # those of each variant are in the order of their seeds
    runs_in_hand: float = 0  # how many the work since the last trace is worth
    is_going: bool = True
    code: str = ""  # the digest of the user's code, when it began


class Folds(NamedTuple):
    """A cross-validation's scores: for each fold, the network's and the two baselines'."""

    recipe: str  # that they are true of
    scores: tuple[tuple[float, ...], ...]


class LessonPlace(NamedTuple):
    lesson: str
    part: int  # from 1
    is_done: bool = False  # at some time, whatever the page shows now
    guess: str = ""  # the option that was predicted


@dataclass(frozen=True)
class Handout:
    """What a teacher has put in the Share dialog, as it was typed."""

    task: str = ""
    hide: tuple[str, ...] = ()
    hints: bool = True
    is_assignment: bool = False
    brief: Mapping[str, str] = field(default_factory=dict)


Role = Literal["student", "preview", "review"]


class Homework(NamedTuple):
    assignment: str  # its link
    name: str = ""
    answer: str = ""
    role: Role = "student"  # in a review, of a hand-in, nothing is fixed
    handed: str = ""  # that hand-in, packed


class Achieved(NamedTuple):
    """What goals are set on."""

    score: float | None
    neurons: int
    epochs: int
    is_regression: bool
    is_tested: bool  # or else the score is of the training rows


class Mark(NamedTuple):
    achieved: Achieved | None  # None if it could not be replayed
    flags: tuple[str, ...]


class Entry(NamedTuple):
    """A link that the teacher was given."""

    source: str  # where in what was pasted
    packed: str  # its hand-in, if it holds one
    fault: str = ""
    mark: Mark | None = None  # until its turn


@dataclass(frozen=True)
class Roster:
    assignment: str = ""  # its link
    entries: tuple[Entry, ...] = ()
    is_going: bool = False


class Pad(NamedTuple):
    strokes: tuple[Stroke, ...] = ()
    digit: str = ""  # typed, to see a held-out example of it
    examples_seen: int = 0


class Waiting(NamedTuple):
    """A run that needs code which is not running."""

    program: Program
    choices: Choices
    changes: tuple[Change, ...] = ()
    seen: int = 0
    reason: str = ""
    link: str = ""  # if it is a link's, and so someone else's


class Block(NamedTuple):
    kind: str  # text, figure, error, quote, note or right
    text: str


class Output(NamedTuple):
    """Of the last code that was run."""

    blocks: tuple[Block, ...] = ()
    line: int = 0  # of its error
    number: int = 0  # tells it from the one before


class Remark(NamedTuple):
    """What the last action has to say. It stands in for the sentence until the next."""

    text: str
    is_warning: bool = False


@dataclass(frozen=True)
class Selection:
    """What the user is looking at. It is saved with the work, but is no step to undo."""

    tab: str = ""  # empty, for the network
    front: Literal["plots", "settings", "tool"] = "plots"  # where there is not room for all three
    is_folded: bool = False  # where there is: whether the settings give their room to the tool
    neuron: Neuron | None = None
    weight: Parameter | None = None
    weights_page: int = 0
    columns_page: int = 0
    pen: str = "A"
    stage: int = 0  # of the worked step
    sample: int = 0
    chain: str = "w1.1.1"  # the weight whose chain rule is written out
    decimals: int | None = 4
    shows_all_stages: bool = False
    measure: str = "loss"  # that comparisons plot
    success: float = 95.0
    signals_view: str = "layers"
    signal: str = "gradient"  # that is plotted for each layer
    slice_kind: str = ""  # of the landscape: main or weights; empty, for what suits the network
    sliced: tuple[Parameter, ...] = ()  # the two weights, once the user has picked any
    page: str = "experiment"  # of the Python tab
    output: Output = field(default_factory=Output)
    dialog: Literal["", "share", "hand-in"] = ""  # the last to be opened, whose link is kept fresh


class Pointer(NamedTuple):
    """What the pointer is over. It is never saved."""

    neuron: Neuron | None = None
    canvas: str = ""
    place: tuple[float, float] = (0, 0)


@dataclass(frozen=True)
class State:
    # The run is a pure function of these.
    choices: Choices = field(default_factory=dict)
    changes: tuple[Change, ...] = ()
    own: OwnTable | BareModel | None = None  # kept while other datasets are tried
    model: KeptFile | None = None  # takes the place of the starting weights
    program: Program | None = None  # which the user has run, and whose parts can be chosen
    # Where the run is, or is to be replayed to, in rows seen; and where it is going.
    seen: int = 0
    furthest: int = 0
    motion: Literal["", "train", "step"] = ""  # at the chosen pace, or at full speed to `goal`
    goal: int = 0

    awaited: str = ""  # a link to a table that has yet to be opened
    waiting: Waiting | None = None
    given: Program | None = None  # from a link or a file. It is only shown.
    drawing: tuple[Point, ...] | None = None  # kept while other datasets are tried
    spare_worksheet: Worksheet = EXAMPLES["mazur"][1]  # and while the run's step is looked at
    typos: Mapping[str, str] = field(default_factory=dict)  # in the worksheet, by their cells
    pins: tuple[Pin, ...] = ()
    sweep: Sweep | None = None
    folds: Folds | None = None
    lesson: LessonPlace | None = None
    handout: Handout | None = None
    homework: Homework | None = None
    roster: Roster | None = None
    put_by: "State | None" = None  # work that a lesson or a preview will return to
    pad: Pad = field(default_factory=Pad)
    typed_row: Mapping[str, str] = field(default_factory=dict)  # to predict for, by feature
    batch: KeptFile | None = None  # of rows to predict for

    remark: Remark | None = None
    selection: Selection = field(default_factory=Selection)
    pointer: Pointer = field(default_factory=Pointer)

    @property
    def table(self) -> OwnTable | None:
        return self.own if isinstance(self.own, OwnTable) else None

    @property
    def table_setup(self) -> TableSetup | None:
        """As a link would have it, once it can be trained on."""
        table = self.table
        if table is None or table.plan is None or not table.is_usable:
            return None
        plan = table.plan
        return TableSetup(
            table.digest, table.options, plan.target, plan.classify, plan.roles, plan.order
        )

    @property
    def files(self) -> set[KeptFile]:
        named = {file for file in (self.own and self.own.file, self.model, self.batch) if file}
        return named | self.put_by.files if self.put_by else named

    def without_code(self, reason: str) -> "State":
        """Built-in parts stand in, and the run is put by until its code is run again."""
        coded = coded_keys(self.choices)
        if not (coded and self.program):
            return replace(self, program=None)
        waiting = Waiting(self.program, self.choices, self.changes, self.seen, reason)
        choices = {key: value for key, value in self.choices.items() if key not in coded}
        stand_in = replace(self, program=None, waiting=waiting, choices=choices, changes=())
        return replace(stand_in, seen=0, furthest=0, motion="", goal=0)
