"""Where a build keeps what it has fetched, and how it says that it could not."""

import os
from pathlib import Path

from platformdirs import user_cache_path


class SetupError(Exception):
    """Something that the user can mend, told without a traceback."""


def cache_folder() -> Path:
    folder = Path(os.environ.get("PERCEPTRON_LAB_CACHE") or user_cache_path("perceptron-lab"))
    folder.mkdir(parents=True, exist_ok=True)
    return folder.resolve()
