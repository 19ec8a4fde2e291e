"""Which saved states Undo, Redo and the browser's entries lead to. It holds only their names."""

import json
import secrets
from dataclasses import dataclass, field
from typing import NamedTuple

MOST_STEPS, MOST_ENTRIES = 100, 100
MOST_BYTES = 320_000_000  # so that two of the largest tables fit


class Saved(NamedTuple):
    """The names of a saved state's records."""

    state: str
    bookmark: str  # empty at the start of a run
    sizes: dict[str, int]  # in bytes, of those two and of its files


class Step(NamedTuple):
    name: str
    saved: Saved  # the state on its other side


def new_name() -> str:
    return secrets.token_hex(6)


@dataclass
class Ledger:
    entry: str = ""  # of the browser's history, the one in view
    entries: dict[str, Saved] = field(default_factory=dict)  # the longest unseen comes first
    past: list[Step] = field(default_factory=list)
    future: list[Step] = field(default_factory=list)

    @property
    def now(self) -> Saved | None:
        return self.entries.get(self.entry)

    def note(self, saved: Saved) -> None:
        """This is how the entry in view now stands."""
        self.entries.pop(self.entry, None)
        self.entries[self.entry] = saved
        self._trim()

    def add_step(self, step: Step) -> None:
        self.past.append(step)
        self.future.clear()

    def sizes(self) -> dict[str, int]:
        """Of all the records that are still wanted."""
        every = (*self.entries.values(), *(step.saved for step in self.past + self.future))
        return {name: size for saved in every for name, size in saved.sizes.items()}

    def _trim(self) -> None:
        del self.past[:-MOST_STEPS]
        for entry in list(self.entries)[:-MOST_ENTRIES]:
            del self.entries[entry]
        while sum(self.sizes().values()) > MOST_BYTES and self._drop_oldest():
            pass

    def _drop_oldest(self) -> bool:
        """The last step, and the entry last left, always stay. False if only they are left."""
        if len(self.entries) > max(2, len(self.past)):
            del self.entries[next(iter(self.entries))]
        elif len(self.past) > 1:
            del self.past[0]
        elif len(self.future) > 1:
            del self.future[0]
        else:
            return False
        return True

    def to_json(self) -> str:
        return json.dumps(vars(self), separators=(",", ":"))

    @classmethod
    def from_json(cls, text: bytes) -> "Ledger":
        parts = json.loads(text)
        entries = {entry: Saved(*saved) for entry, saved in parts["entries"].items()}
        past, future = (
            [Step(name, Saved(*saved)) for name, saved in parts[side]]
            for side in ("past", "future")
        )
        return cls(parts["entry"], entries, past, future)
