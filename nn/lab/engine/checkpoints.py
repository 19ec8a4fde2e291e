"""A record of a run that stays the same size however long the run goes on."""

from typing import Generic, TypeVar

T = TypeVar("T")


class Checkpoints(Generic[T]):
    """Keeps an item for every epoch at first, then for every second, every fourth, and so on."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.items: dict[int, T] = {}
        self._stride = 1

    def add(self, epoch: int, item: T) -> None:
        """Epochs may come in any order, as they do when a resumed run is rewound."""
        if (stride := self._stride_at(epoch)) > self._stride:
            self._stride = stride
            self.items = {at: kept for at, kept in self.items.items() if at % stride == 0}
        if epoch % self._stride == 0:
            self.items[epoch] = item

    def cut(self, epoch: int) -> None:
        """Forget this epoch and all after it."""
        self.items = {at: kept for at, kept in self.items.items() if at < epoch}
        self._stride = min(self._stride, self._stride_at(epoch))

    def until(self, epoch: int) -> list[T]:
        return [self.items[at] for at in sorted(self.items) if at <= epoch]

    def _stride_at(self, epoch: int) -> int:
        return 1 << (epoch // self.limit).bit_length()
