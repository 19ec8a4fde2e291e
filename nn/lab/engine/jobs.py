"""Work that takes more than a frame, done a slice at a time; and how a request is turned down."""

from collections.abc import Generator
from importlib.util import find_spec
from pathlib import Path
from typing import Generic, NamedTuple, Protocol, TypeVar

from nn.data import bundled

T = TypeVar("T")

DATA_DIRS = [bundled.FOLDER]  # where datasets are looked for; the worker downloads to the first
READERS = "readers.zip"


class RefusalError(Exception):
    """Something that a user asked for cannot be done. The message says why, and nothing is lost."""


class JobStatus(NamedTuple):
    label: str  # empty, for what is too quick to mention
    share: float | None = None  # None, if there is no telling
    # What the worker must get before the job goes on: a file of the site, and saved records.
    fetch: str = ""
    recall: tuple[str, ...] = ()
    confine: bool = False  # and whether it must first be made safe for the user's code


Job = Generator[JobStatus, None, T]


class Upload(Protocol):
    """A file that the page holds. Its size is known before it is read."""

    name: str
    size: int

    def read(self) -> bytes: ...


def data_file(name: str) -> Path | None:
    return next((folder / name for folder in DATA_DIRS if (folder / name).is_file()), None)


def fetched(name: str, label: str) -> Job[None]:
    if name and not data_file(name):
        yield JobStatus(f"Downloading {label}…", fetch=name)
        if not data_file(name):
            raise RefusalError(f"Could not download {label}. Check the connection and try again.")


def table_readers() -> Job[None]:
    if not find_spec("chardet"):
        yield from fetched(READERS, "the table reader")


def labelled(label: str, steps: Generator[float, None, T]) -> Job[T]:
    while True:
        try:
            yield JobStatus(label, next(steps))
        except StopIteration as done:
            result: T = done.value
            return result


def in_part(
    steps: Generator[float | None, None, T], before: int, size: int, whole: int
) -> Generator[float, None, T]:
    """Steps that yield their own share, as `size` of a `whole` of which some is done `before`."""
    while True:
        try:
            yield (before + size * (next(steps) or 0)) / whole
        except StopIteration as done:
            result: T = done.value
            return result


class Background(Generic[T]):
    """Work for a view, which its `polish` moves on while the page rests."""

    def __init__(self, steps: Generator[float | None, None, T]) -> None:
        self._steps, self.is_done = steps, False
        self.share = 0.0  # that is done, if the steps tell
        self.result: T | None = None

    def go_on(self) -> bool:
        """Returns whether there was any more to do."""
        if self.is_done:
            return False
        try:
            self.share = next(self._steps) or 0.0
        except StopIteration as done:
            self.result, self.is_done = done.value, True
        return True
