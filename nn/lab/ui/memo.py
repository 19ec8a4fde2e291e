"""Costly things that views work out, kept from one frame to the next."""

from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


class Memo:
    """What no view asks for in a frame is let go, so nothing here outlives its run."""

    def __init__(self) -> None:
        self._earlier: dict[str, tuple[object, Any]] = {}
        self._asked: dict[str, tuple[object, Any]] = {}

    def __call__(self, name: str, key: object, make: Callable[[], T], *, hold: bool = False) -> T:
        """Made again only when `key` changes, and with `hold` not even then."""
        kept = self._asked.get(name) or self._earlier.get(name)
        if kept is None or (kept[0] != key and not hold):
            kept = key, make()
        self._asked[name] = kept
        made: T = kept[1]
        return made

    def end_frame(self) -> None:
        self._earlier, self._asked = self._asked, {}
