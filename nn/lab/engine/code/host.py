"""What running code needs of the place that it runs in. The page's worker fills this in."""

from collections.abc import Callable
from dataclasses import dataclass

from nn.lab.engine.jobs import Job, JobStatus, RefusalError

LIBRARY = "library.zip"  # all that the runtime starts without


@dataclass
class Host:
    is_confined: bool = True  # whether code is kept from the network and the browser's storage
    has_library: bool = True
    echo: Callable[[str], None] = lambda _: None  # hears what is printed, as it is printed


HOST = Host()


def confining() -> Job[None]:
    if not HOST.is_confined:
        yield JobStatus("Getting ready to run code…", confine=True)
    if not HOST.is_confined:
        raise RefusalError("Code cannot be run just now. Check the connection and try again.")


def completing_library() -> Job[None]:
    yield JobStatus("Downloading the rest of Python…", fetch=LIBRARY)
    if not HOST.has_library:
        raise RefusalError("Could not download the rest of Python. Check the connection.")
