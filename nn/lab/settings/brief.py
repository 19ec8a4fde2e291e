"""What makes a link an assignment: a title, goals and a question."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from nn.data.text import excerpt
from nn.lab.settings.declarations import MOST_EPOCHS
from nn.lab.settings.setting_types import MOST_LAYERS, MOST_UNITS, Number, SettingType, Text


class Field(NamedTuple):
    label: str
    kind: SettingType


FIELDS = {  # by their keys in a link
    "assignment": Field("Title", Text(80)),
    "goal": Field("Least score (%)", Number(1, 100)),
    "most_neurons": Field("Most hidden neurons", Number(0, MOST_LAYERS * MOST_UNITS, whole=True)),
    "most_epochs": Field("Most epochs", Number(1, MOST_EPOCHS, whole=True)),
    "question": Field("Question", Text(400)),
}


class Brief(NamedTuple):
    title: str = "Assignment"
    goal: float | None = None  # an accuracy or an R², in percent
    most_neurons: int | None = None
    most_epochs: int | None = None
    question: str = ""


def read_brief(texts: Mapping[str, str]) -> tuple[Brief, list[str]]:
    """With a phrase for each field that cannot be read. An empty one sets no goal."""
    values: list[Any] = []
    faults = []
    for (key, field), default in zip(FIELDS.items(), Brief(), strict=True):
        text = texts.get(key, "").strip()
        try:
            number_or_text = text.removesuffix("%") if key == "goal" else text
            values.append(field.kind.read(number_or_text) if text else default)
        except ValueError as error:
            values.append(default)
            faults.append(f"“{field.label}” must be {error}, not “{excerpt(text)}”")
    return Brief(*values), faults


def written(brief: Brief) -> dict[str, str]:
    pairs = zip(FIELDS.items(), brief, strict=True)
    return {
        key: field.kind.write(value) for (key, field), value in pairs if value not in (None, "")
    }
