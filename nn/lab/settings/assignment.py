"""An assignment is a link with a brief. Here is what follows from it, for a student's name."""

import hashlib
import unicodedata
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from nn.lab.settings import links
from nn.lab.settings.brief import Brief
from nn.lab.settings.catalog import OWN, SOURCES
from nn.lab.settings.declarations import SETTINGS, Settings, group_of
from nn.lab.settings.hand_ins import HandIn
from nn.lab.settings.suggestions import Choices, resolve

DATA_KEYS = ("dataset", "noise", "size", "points", "split", "sample")  # which are always fixed
CLASS_KEYS = ("task", "hide", "hints", "tab")  # which say how the page is shown to a student


class Assignment(NamedTuple):
    setup: links.Link
    brief: Brief
    fixed: tuple[str, ...]  # the settings that a student may not change

    @property
    def dataset(self) -> str:
        return str(self.setup.choices.get("dataset", Settings.dataset))

    @property
    def goals(self) -> int:
        brief = self.brief
        return sum(goal is not None for goal in (brief.goal, brief.most_neurons, brief.most_epochs))

    @property
    def is_by_hand(self) -> bool:
        """It is about a worksheet, and the run beside that is of no account."""
        return bool(self.setup.choices.get("worksheet")) and not self.goals

    def hides(self, group: str) -> bool:
        return group in self.setup.choices.get("hide", ())

    @property
    def typed_weights(self) -> set[tuple[str, float]]:
        typed = set()
        for change in self.setup.changes.split(","):
            with suppress(ValueError):
                _, key, value = change.split("~")
                typed.add((key, float(value)))
        return typed

    @property
    def terms(self) -> object:
        """All that bears on a mark. The rest may be mended after the link has gone out."""
        built_in = {k: v for k, v in self.setup.choices.items() if (k, v) != ("dataset", OWN)}
        settings = resolve(built_in).settings
        fixed = {key: getattr(settings, key) for key in self.fixed if key not in ("sample", "seed")}
        return fixed, self.setup.table, self.brief._replace(title="", question="")

    def seeds_of(self, name: str) -> Choices:
        digest = hashlib.sha256(plain_name(name).encode(errors="replace")).digest()
        sample, seed = (int.from_bytes(part) % 10**9 for part in (digest[:16], digest[16:]))
        is_built_in = self.dataset in SOURCES
        if is_built_in and not SETTINGS["sample"].applies(resolve({"dataset": self.dataset})[0]):
            return {"seed": seed}
        return {"sample": sample, "seed": seed}

    def fixed_for(self, name: str) -> Choices:
        chosen = {**self.setup.choices, **self.seeds_of(name)}
        return {key: value for key, value in chosen.items() if key in self.fixed}


@lru_cache(maxsize=16)
def assignment_at(link: str) -> Assignment:
    setup = links.read(link)
    hidden = setup.choices.get("hide", ())
    fixed = [
        key
        for key, setting in SETTINGS.items()
        if key in DATA_KEYS
        or ((setting.bears_on_numbers or key == "epochs") and group_of(key) in hidden)
    ]
    return Assignment(setup, setup.brief or Brief(), tuple(fixed))


def is_same_homework(first: HandIn, second: HandIn) -> bool:
    is_same_name = plain_name(first.name) == plain_name(second.name)
    return is_same_name and assignment_at(first.assignment) == assignment_at(second.assignment)


def plain_name(name: str) -> str:
    """Alike however it is capitalised or spaced, and whichever keyboard it was typed on."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
