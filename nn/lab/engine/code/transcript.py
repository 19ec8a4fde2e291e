"""What a run of the user's code shows, in order and within bounds."""

import base64
import io
import time
from collections.abc import Callable

from nn.lab.state import Block

_HEAD, _TAIL = 8000, 4000  # characters that are kept of a long text
_MOST_BLOCKS, _MOST_FIGURES = 40, 8
_ECHOED_AT_ONCE = 50  # lines; after those, only every so many seconds
_ECHO_EVERY = 0.2


class Transcript(io.TextIOBase):
    """Stands in for stdout. `echo` hears the text so far, now and then, while the code runs."""

    def __init__(self, echo: Callable[[str], None]) -> None:
        self._blocks: list[Block] = []
        self._head = self._tail = ""
        self._length = self._lines = self._left_out = 0
        self._echo, self._echoed_at = echo, time.perf_counter()

    def write(self, text: str) -> int:
        room = _HEAD - len(self._head)
        self._head += text[:room]
        self._tail += text[room:][-_TAIL:]
        self._length += len(text)
        if len(self._tail) > 2 * _TAIL:
            self._tail = self._tail[-_TAIL:]
        if text.endswith("\n"):
            self._lines += 1
            if (
                self._lines <= _ECHOED_AT_ONCE
                or time.perf_counter() > self._echoed_at + _ECHO_EVERY
            ):
                self._echo(self._text())
                self._echoed_at = time.perf_counter()
        return len(text)

    def add(self, kind: str, text: str) -> None:
        self._end_text()
        self._keep(Block(kind, _encodable(text)))

    def add_picture(self, png: bytes) -> None:
        if sum(block.kind == "figure" for block in self._blocks) < _MOST_FIGURES:
            self.add("figure", base64.b64encode(png).decode())
        else:
            self._left_out += 1

    def blocks(self) -> tuple[Block, ...]:
        self._end_text()
        note = Block("note", f"{self._left_out:,} more figures or texts are left out.")
        return (*self._blocks, note) if self._left_out else tuple(self._blocks)

    def _text(self) -> str:
        tail = self._tail[-_TAIL:]
        gap = self._length - len(self._head) - len(tail)
        middle = f"\n… {gap:,} characters are left out …\n" if gap else ""
        return _encodable(self._head + middle + tail)

    def _end_text(self) -> None:
        if self._length:
            self._keep(Block("text", self._text()))
        self._head = self._tail = ""
        self._length = 0

    def _keep(self, block: Block) -> None:
        if len(self._blocks) < _MOST_BLOCKS:
            self._blocks.append(block)
        else:
            self._left_out += 1


def _encodable(text: str) -> str:
    """Python can print half of a character, which no page can hold."""
    return text.encode(errors="replace").decode()
