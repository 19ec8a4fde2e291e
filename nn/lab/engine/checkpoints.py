"""A record of a run that stays the same size however long the run goes on."""

from typing import Generic, TypeVar

T = TypeVar("T")


class Checkpoints(Generic[T]):
    """Keeps an item for every epoch at first, then for every second, every fourth, and so on."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.items: dict[int, T] = {}
        self._stride = 1
        self._last = -1

    def add(self, epoch: int, item: T) -> None:
        """Epochs that are already covered, as they are after a rewind, are passed over."""
        if epoch <= self._last:
            return
        self._last, stride = epoch, 1 << (epoch // self.limit).bit_length()
        if stride > self._stride:
            self.items = {at: kept for at, kept in self.items.items() if at % stride == 0}
        self._stride = stride
        if epoch % stride == 0:
            self.items[epoch] = item

    def cut(self, epoch: int) -> None:
        """Forget this epoch and all after it."""
        self.items = {at: kept for at, kept in self.items.items() if at < epoch}
        self._last = min(self._last, epoch - 1)

    def until(self, epoch: int) -> list[T]:
        return [item for at, item in self.items.items() if at <= epoch]
