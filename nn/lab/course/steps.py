"""What a step of a lesson is made of, and what it is shown of the page."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from nn.lab.context import Lab
from nn.lab.engine.run import Run
from nn.lab.settings.worksheet import EXAMPLES, WorksheetKind
from nn.lab.ui import formats
from nn.metrics import Result


class Scene(NamedTuple):
    """The page at rest, with the settings that the step asks for."""

    lab: Lab
    stages: list[str]  # of Step by step, as far as the one in view
    digit: tuple[str, list[float]]  # what the pad is read as, if anything, and each one's chance
    reference: Run | None = None

    @property
    def run(self) -> Run:
        return self.lab.run

    @property
    def unchanged(self) -> Run:
        """The whole run without the change that was asked for, in a step that `compares`."""
        assert self.reference is not None
        return self.reference

    @property
    def has_trained(self) -> bool:
        return self.run.epoch >= self.lab.epochs or self.lab.is_finished


class Guess(NamedTuple):
    """Asked before the step shows its answer. The step's claim must prove the `right` option."""

    question: str
    options: tuple[str, ...]
    right: str


@dataclass(frozen=True)
class Step:
    link: str  # sets the page up
    text: str
    ask: str
    # Once `until` holds, `claim` measures the outcome. It gives a sentence, or "" if untrue.
    claim: Callable[[Scene], str]
    until: Callable[[Scene], bool] = lambda scene: scene.has_trained
    wanted: str = ""  # the settings that it asks for, as in a link
    free: tuple[str, ...] = ()  # those that may have any value; "weights", for edited ones
    guess: Guess | None = None
    otherwise: str = "The page does not show what this step is about."
    compares: bool = False
    goes_on: bool = False  # with the run of the step before, if that is still on the page
    tab: str = ""
    view: str = ""  # the element to scroll to, if not the top of the tab
    selection: Mapping[str, str] = field(default_factory=dict)


def worksheet_link(example: str) -> str:
    return f"worksheet={WorksheetKind().write(EXAMPLES[example][1])}"


def result(run: Run, rows: str) -> Result:
    """On the train, validation or test rows."""
    found: Result = getattr(run.now, rows)
    return found


def lowest(run: Run, rows: str) -> tuple[int, float]:
    """The epoch of the lowest loss on these rows, and that loss."""
    loss, epoch = min((getattr(reading, rows).loss, reading.epoch) for reading in run.history)
    return round(epoch), loss


def percent(share: float) -> str:
    return formats.share(share, regression=False)
