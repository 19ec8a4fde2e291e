"""Work that takes more than a frame, done a slice at a time; and how a request is turned down."""

from collections.abc import Generator
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from nn.data import bundled

T = TypeVar("T")

DATA_DIRS = [bundled.FOLDER]  # where datasets are looked for; the worker downloads to the first
READERS = "readers.zip"


class RefusalError(Exception):
    """Something that a user asked for cannot be done. The message says why, and nothing is lost."""


class Progress(NamedTuple):
    label: str
    share: float | None = None  # None, if there is no telling
    fetch: str = ""  # a file of the site that the worker must download before the job goes on


Job = Generator[Progress, None, None]


class Upload(Protocol):
    """A file that the user has picked. Its size is known before it is read."""

    name: str
    size: int
    number: int  # by which the page can hand it to a new worker

    def read(self) -> bytes: ...


def data_file(name: str) -> Path | None:
    return next((shelf / name for shelf in DATA_DIRS if (shelf / name).is_file()), None)


def fetched(name: str, label: str) -> Job:
    if name and not data_file(name):
        yield Progress(f"Downloading {label}…", fetch=name)
        if not data_file(name):
            raise RefusalError(f"Could not download {label}. Check the connection and try again.")


def table_readers() -> Job:
    if not find_spec("charset_normalizer"):
        yield from fetched(READERS, "the table reader")


def labelled(label: str, steps: Generator[float, None, T]) -> Generator[Progress, None, T]:
    while True:
        try:
            yield Progress(label, next(steps))
        except StopIteration as done:
            result: T = done.value
            return result
