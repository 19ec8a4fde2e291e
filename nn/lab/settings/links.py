"""The part of the address after #: settings, mid-run changes and an epoch, as text."""

from collections.abc import Iterable
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, quote

from nn.data.text import excerpt
from nn.lab.settings.brief import FIELDS, Brief, read_brief, written
from nn.lab.settings.changes import Change, Parameter, is_live, kind_of
from nn.lab.settings.declarations import MOST_EPOCHS, SETTINGS, Settings
from nn.lab.settings.lesson_catalog import LESSONS
from nn.lab.settings.page_catalog import EXERCISE_PAGES
from nn.lab.settings.parts import Program
from nn.lab.settings.setting_types import Number
from nn.lab.settings.suggestions import Choices
from nn.lab.settings.table_setup import TableSetup
from nn.network import Network

LONGEST = 32_000


class Link(NamedTuple):
    choices: dict[str, Any]
    changes: str  # these two can be read only once the data and the network are known
    at: str
    ignored: list[str]
    lesson: str = ""
    part: int = 1
    table: TableSetup | None = None
    program: Program | None = None
    exercise: str = ""
    brief: Brief | None = None
    hand_in: str = ""  # see hand_ins.py
    is_handed_in: bool = False  # or else it is the address of work in progress

    @property
    def numbers(self) -> tuple[object, ...]:
        """Alike for two spelled-out links to the same moment of the same run."""
        keys = [key for key, s in SETTINGS.items() if s.bears_on_numbers or key == "threshold"]
        return (*(self.choices.get(key) for key in keys), self.changes, self.at)


def read(fragment: str) -> Link:
    """Take what can be understood, and list the rest."""
    if len(fragment) > LONGEST:
        return Link({}, "", "", [f"all of it (a link holds at most {LONGEST:,} characters)"])
    pairs = dict(parse_qsl(fragment.removeprefix("#"), keep_blank_values=True))
    changes, at = pairs.pop("changes", ""), pairs.pop("at", "")
    choices, ignored = {}, []
    lesson, part = pairs.pop("lesson", ""), pairs.pop("part", "1")
    if lesson and lesson not in LESSONS:
        ignored.append(f"lesson={excerpt(lesson)} (it must be one of {', '.join(LESSONS)})")
        lesson = ""
    is_handed_in, hand_in = "handin" in pairs, pairs.pop("handin", pairs.pop("work", ""))
    brief = None
    if texts := {key: pairs.pop(key) for key in FIELDS if key in pairs}:
        brief, faults = read_brief(texts)
        ignored += faults
    table = None
    if text := pairs.pop("table", ""):
        try:
            table = TableSetup.read(text)
        except ValueError as error:
            ignored.append(f"table={excerpt(text)} (it must be {error})")
    code, exercise = pairs.pop("code", "").replace("\r\n", "\n"), pairs.pop("exercise", "")
    if exercise and exercise not in EXERCISE_PAGES:
        ignored.append(
            f"exercise={excerpt(exercise)} (it must be one of {', '.join(EXERCISE_PAGES)})"
        )
        exercise = ""
    for key, text in pairs.items():
        if key not in SETTINGS:
            ignored.append(f"{excerpt(key)} (no such setting)")
            continue
        kind = SETTINGS[key].kind
        if isinstance(kind, Number) and not kind.whole:  # in a link, a comma is a decimal mark
            text = text.replace(",", ".")
        try:
            choices[key] = kind.read(text)
        except ValueError as error:
            ignored.append(f"{key}={excerpt(text)} (it must be {error})")
    if "tabs" in choices.get("hide", ()) and choices.get("worksheet"):
        choices.setdefault("tab", "steps")
    step = int(part) if part in list("123456789") else 1
    return Link(
        choices,
        changes,
        at,
        ignored,
        lesson,
        step,
        table,
        Program(code, exercise) if code else None,
        exercise,
        brief,
        hand_in,
        is_handed_in,
    )


def read_course(
    link: Link, rows: int, settings: Settings, network: Network, ignored: list[str]
) -> tuple[tuple[Change, ...], int]:
    """The link's changes and its rows seen. What cannot be read is added to `ignored`."""
    changes, seen = [], 0
    for text in filter(None, link.changes.split(",")):
        try:
            changes.append(_read_change(text, rows, settings, network))
        except ValueError as error:
            ignored.append(f"the change {excerpt(text)} (it must name {error})")
    try:
        seen = _read_position(link.at or "0", rows)
    except ValueError as error:
        ignored.append(f"at={excerpt(link.at)} (it must be {error})")
    return tuple(sorted(changes, key=lambda change: change.seen)), seen


def _read_position(text: str, rows: int) -> int:
    """Rows seen, from "12" (epochs) or "12:30" (and 30 rows of the next)."""
    epochs, _, extra = text.partition(":")
    whole = Number(0, MOST_EPOCHS, whole=True).read(epochs)
    return int(whole or 0) * rows + int(Number(0, rows - 1, whole=True).read(extra or "0") or 0)


def _read_change(text: str, rows: int, settings: Settings, network: Network) -> Change:
    """From "40~rate~0.1" or "0~w1.2.1~0.5"."""
    if text.count("~") != 2:
        raise ValueError("epoch~name~value")
    position, key, value = text.split("~")
    if not is_live(key, settings):
        Parameter.named(key, network)
    return Change(_read_position(position, rows), key, kind_of(key).read(value))


def write(
    choices: Choices,
    changes: Iterable[Change] = (),
    rows: int = 1,
    seen: int = 0,
    table: TableSetup | None = None,
    program: Program | None = None,
    brief: Brief | None = None,
) -> str:
    pairs = written(brief) if brief else {}
    pairs |= {key: s.kind.write(choices[key]) for key, s in SETTINGS.items() if key in choices}
    made = [f"{position(c.seen, rows)}~{c.key}~{kind_of(c.key).write(c.value)}" for c in changes]
    if table:
        pairs["table"] = table.write()
    if made:
        pairs["changes"] = ",".join(made)
    if seen:
        pairs["at"] = position(seen, rows)
    if program:
        parts = {"exercise": program.exercise, "code": program.source}
        pairs |= {key: text for key, text in parts.items() if text}
    return "#" + "&".join(
        f"{key}={quote(text, safe=',:', errors='replace')}" for key, text in pairs.items()
    )


def joined(fragment: str, choices: Choices) -> str:
    """With these in the place of any that it has, since of two alike the last counts."""
    return f"{fragment}&{write(choices).removeprefix('#')}"


def spelled_out(settings: Settings) -> dict[str, Any]:
    """Every setting that bears on the numbers, so that a link outlives a change of defaults."""
    return {
        key: getattr(settings, key)
        for key, setting in SETTINGS.items()
        if setting.applies(settings) and (setting.bears_on_numbers or key == "epochs")
    }


def position(seen: int, rows: int) -> str:
    epochs, extra = divmod(seen, rows)
    return f"{epochs}:{extra}" if extra else str(epochs)
