"""The types of value that a setting can have: how each is read from text and written back.

`read` raises a ValueError that says what would have been right.
"""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from nn.data.generated import LETTERS
from nn.data.text import brief, number_text

Point = tuple[float, float, int]

MOST_LAYERS, MOST_UNITS = 6, 256
MOST_POINTS = 500
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")


class SettingType(Protocol):
    def read(self, text: str) -> Any: ...  # noqa: ANN401
    def write(self, value: Any) -> str: ...  # noqa: ANN401


@dataclass(frozen=True)
class Number:
    low: float
    high: float
    whole: bool = False
    word: str | None = None  # stands for None
    step: float | None = None  # makes it a slider
    ladder: tuple[float, ...] = ()  # where its − and + buttons go

    def read(self, text: str) -> float | None:
        if self.word and text.strip().lower() == self.word:
            return None
        plain = self._without_commas(text.strip().replace("−", "-"))
        try:
            value = float(plain)
        except ValueError:
            value = math.nan
        if not self.low <= value <= self.high or (self.whole and not value.is_integer()):
            limits = f"from {brief(self.low, 12)} to {brief(self.high, 12)}"
            other = f", or “{self.word}”" if self.word else ""
            noun = "a whole number" if self.whole else "a number"
            raise ValueError(f"{noun} {limits}{other}")
        return int(value) if self.whole else value

    def _without_commas(self, text: str) -> str:
        """A comma is a decimal mark, unless it stands between thousands."""
        if not _THOUSANDS.fullmatch(text):
            return text if self.whole else text.replace(",", ".")
        if not self.whole and text.count(",") == 1 and "." not in text:
            large, small = text.replace(",", ""), text.replace(",", ".")
            raise ValueError(f"written as {large} or as {small}, since its comma could mean either")
        return text.replace(",", "")

    def write(self, value: float | None) -> str:
        return str(self.word) if value is None else number_text(value)


@dataclass(frozen=True)
class Choice:
    options: Mapping[str, str]  # value: label
    oddities: tuple[str, ...] = ()  # kept for the classic experiments, and listed apart

    @property
    def groups(self) -> dict[str, dict[str, str]]:
        """The options, by the heading that they are listed under."""
        groups: dict[str, dict[str, str]] = {"": {}}
        for value, label in self.options.items():
            heading = "For the classic experiments" if value in self.oddities else ""
            groups.setdefault(heading, {})[value] = label
        return groups

    def read(self, text: str) -> str:
        if text.lower() not in self.options:
            raise ValueError("one of " + ", ".join(self.options))
        return text.lower()

    def write(self, value: str) -> str:
        return value


@dataclass(frozen=True)
class Several:
    options: Mapping[str, str]
    least: int = 0

    def read(self, text: str) -> tuple[str, ...]:
        chosen = set(filter(None, text.lower().split(",")))
        if len(chosen) < self.least or not chosen <= set(self.options):
            raise ValueError("one or more of " + ", ".join(self.options))
        return tuple(option for option in self.options if option in chosen)

    def write(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


class Switch:
    def read(self, text: str) -> bool:
        return Choice({"1": "on", "0": "off"}).read(text) == "1"

    def write(self, value: bool) -> str:
        return str(int(value))


@dataclass(frozen=True)
class Text:
    longest: int
    has_lines: bool = False

    def read(self, text: str) -> str:
        if len(text) > self.longest:
            raise ValueError(f"at most {self.longest} characters")
        lines = (" ".join(line.split()) for line in text.splitlines())
        return ("\n" if self.has_lines else " ").join(filter(None, lines))

    def write(self, value: str) -> str:
        return value


class Layers:
    def read(self, text: str) -> tuple[int, ...]:
        if text.strip().lower() in ("0", "none"):
            return ()
        sizes = text.replace(",", " ").split()
        if not 0 < len(sizes) <= MOST_LAYERS or not all(
            size.isdecimal() and len(size) < 9 and 1 <= int(size) <= MOST_UNITS for size in sizes
        ):
            raise ValueError(f"up to {MOST_LAYERS} sizes from 1 to {MOST_UNITS}, such as 8,8")
        return tuple(map(int, sizes))

    def write(self, value: tuple[int, ...]) -> str:
        return ",".join(map(str, value)) or "none"


class Points:
    def read(self, text: str) -> tuple[Point, ...]:
        coordinate, points = Number(-6, 6), []
        try:
            for item in text.replace(",", " ").split():
                x, y, letter = item.split(":")
                points.append(
                    (coordinate.read(x), coordinate.read(y), LETTERS.index(letter.upper()))
                )
        except ValueError:
            raise ValueError("points such as 1.5:-2:A, within ±6, of classes A to D") from None
        if len(points) > MOST_POINTS:
            raise ValueError(f"at most {MOST_POINTS} points")
        return tuple(points)  # type: ignore[arg-type]

    def write(self, value: tuple[Point, ...]) -> str:
        return ",".join(
            f"{number_text(x)}:{number_text(y)}:{LETTERS[index]}" for x, y, index in value
        )


def label_of(kind: SettingType, value: Any) -> str:  # noqa: ANN401
    """A value as the form shows it."""
    if isinstance(kind, Choice):
        return kind.options[value]
    if isinstance(kind, Several):
        return ", ".join(kind.options[each] for each in value)
    if isinstance(kind, Switch):
        return "on" if value else "off"
    return brief(value, 12) if isinstance(value, float) else kind.write(value)
