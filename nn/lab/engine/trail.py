"""What a run's updates were like, and where they led: every one at first, and then ever fewer.

Which are noted depends only on the rows seen, so a replay leaves the same trail.
"""

from typing import NamedTuple

import numpy as np

import nn
from nn.arrays import Array
from nn.parameters import unpack

_DETAIL = 6  # the first 2⁶ updates, and then half as many each time that the run's length doubles
_PATH_NUMBERS = 500_000  # kept for each such doubling


class Mark(NamedTuple):
    """One update. Its arrays have a number for each layer, of the weights and biases together."""

    seen: int
    gradient: Array  # the root mean square
    update: Array  # the length of the change, over that of the parameters


class Trail:
    def __init__(self, network: nn.Network, batch: int, first: int) -> None:
        count = len(network.parameters)
        places = unpack(np.arange(count, dtype=float), network.layers)
        self._starts = np.array([weights[0, 0] for weights, _ in places], np.intp)
        self._counts, self._batch = np.diff(self._starts, append=count), batch
        self._path_detail = min(max((_PATH_NUMBERS // count).bit_length(), 1), _DETAIL)
        self._marks: dict[int, Mark] = {}
        self._path: dict[int, np.ndarray] = {}
        self.whole_until = first  # a run that was resumed has a gap from here

    def next_due(self, seen: int, detail: int = _DETAIL) -> int:
        stride = self._batch << max((seen // self._batch).bit_length() - detail, 0)
        return (seen // stride + 1) * stride

    def note(self, update: nn.Update, due: int) -> int:
        """The first update to reach what was `due`. Returns what is due next."""
        self._marks[update.seen] = self.mark_of(update)
        if update.seen >= self.next_due(due - 1, self._path_detail):
            self._path[update.seen] = update.network.parameters.astype(np.float32)
        return self.next_due(update.seen)

    def mark_of(self, update: nn.Update) -> Mark:
        vectors = update.gradient, update.change, update.before.parameters
        gradient, change, before = (np.add.reduceat(v * v, self._starts) for v in vectors)
        before[before == 0] = np.nan  # from zero, no step has a size in proportion
        return Mark(update.seen, np.sqrt(gradient / self._counts), np.sqrt(change / before))

    def cover(self, start: int, end: int) -> None:
        """All that was due between these has been noted."""
        if start <= self.whole_until:
            self.whole_until = max(self.whole_until, end)

    def fill_from(self, other: "Trail") -> None:
        self._marks |= other._marks
        self._path |= other._path
        self.cover(0, other.whole_until)

    def cut(self, seen: int) -> None:
        """Forget all after this."""
        self._marks = {at: mark for at, mark in self._marks.items() if at <= seen}
        self._path = {at: point for at, point in self._path.items() if at <= seen}
        self.whole_until = min(self.whole_until, seen)

    def marks(self, until: int) -> list[Mark]:
        return [self._marks[at] for at in sorted(self._marks) if at <= until]

    def path(self, until: int) -> dict[int, np.ndarray]:
        """The parameters, by the rows seen."""
        return {at: self._path[at] for at in sorted(self._path) if at <= until}
