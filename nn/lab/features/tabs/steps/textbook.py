"""The form in which a textbook's network and samples are typed."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from nn.data.text import excerpt, number_text
from nn.lab.context import Lab
from nn.lab.features.tabs.steps.notation import symbol
from nn.lab.settings.optimizer_catalog import OPTIMIZER_CHOICE
from nn.lab.settings.setting_types import Choice
from nn.lab.settings.worksheet import (
    ENTRY,
    EXAMPLES,
    LOSSES,
    MOST_SAMPLES,
    RATE,
    Rows,
    TypedLayer,
    Worksheet,
    read_sizes,
    with_cell,
)
from nn.lab.state import State
from nn.lab.transitions import with_setting
from nn.lab.ui.formats import flag
from nn.lab.ui.markup import Content, Html, grouped_options, html, tag
from nn.lab.ui.screen import Screen
from nn.model.activation_catalog import LABELS


def on_subject(lab: Lab, _: str, subject: str) -> State:
    worksheet = lab.settings.worksheet or lab.state.spare_worksheet
    state = with_setting(lab, "worksheet", worksheet if subject == "typed" else None)
    return replace(state, spare_worksheet=worksheet)


def on_example(lab: Lab, _: str, name: str) -> State:
    if not name:
        return lab.state
    return replace(with_setting(lab, "worksheet", EXAMPLES[name][1]), typos={})


def on_cell(lab: Lab, target: str, text: str) -> State:
    """What cannot be read stays in its cell, and the worksheet keeps its last number."""
    if lab.settings.worksheet is None:
        return lab.state
    try:
        edited = _with_text(lab.settings.worksheet, target, text)
    except ValueError:
        return replace(lab.state, typos={**lab.state.typos, target: text})
    cells = edited.cells - {target}
    typos = {cell: typed for cell, typed in lab.state.typos.items() if cell in cells}
    return replace(with_setting(lab, "worksheet", edited), typos=typos)


def what_to_mend(lab: Lab) -> str:
    """A sentence for each typo."""
    worksheet, sentences = lab.settings.worksheet, list[str]()
    if worksheet is None:
        return ""
    for target, text in lab.state.typos.items():
        try:
            _with_text(worksheet, target, text)
        except ValueError as error:
            typed = f"“{excerpt(text)}”" if text.strip() else "The empty cell"
            sentences.append(f"{typed} must be {error}.")
    return " ".join(sentences)


def _with_text(worksheet: Worksheet, target: str, text: str) -> Worksheet:
    name, *place = target.split(".")
    return _edited(worksheet, name, [int(index) for index in place], text)


def _edited(worksheet: Worksheet, name: str, place: list[int], text: str) -> Worksheet:
    if name == "sizes":
        return worksheet.resized(read_sizes(text), len(worksheet.inputs))
    if name == "samples":
        return worksheet.resized(worksheet.sizes, int(text))
    if name in ("weights", "activation", "biased"):
        layers = (
            _edited_layer(layer, name, place[1:], text) if index == place[0] else layer
            for index, layer in enumerate(worksheet.layers)
        )
        return replace(worksheet, layers=tuple(layers))
    value: Any = text
    if name in ("inputs", "targets"):
        value = with_cell(getattr(worksheet, name), place[0], place[1], ENTRY.read(text) or 0)
    elif name == "rate":
        value = RATE.read(text)
    elif name in ("frozen", "batched"):
        value = text == "1"
    return replace(worksheet, **{name: value})


def _edited_layer(layer: TypedLayer, name: str, place: list[int], text: str) -> TypedLayer:
    if name == "weights":
        return replace(layer, rows=with_cell(layer.rows, place[0], place[1], ENTRY.read(text) or 0))
    if name == "biased":
        return replace(layer, biased=text == "1")
    return replace(layer, activation=text)


def show(lab: Lab, screen: Screen) -> None:
    worksheet, put = lab.settings.worksheet, screen.put
    put("subject-typed", checked=bool(worksheet))
    put("subject-page", checked=not worksheet)
    put("textbook", hidden=not worksheet)
    put("example", hidden=not worksheet, value="")
    if worksheet:
        form = _Form(worksheet, lab.state.typos, lab.settings.updates > 0, screen)
        layers = map(form.layer, range(len(worksheet.layers)))
        put("textbook", html(form.options(), tag("div.grids", form.samples(), layers)))


class _Form:
    """Writes the controls' markup, and puts their values on the screen."""

    def __init__(
        self, worksheet: Worksheet, typos: Mapping[str, str], is_updated: bool, screen: Screen
    ) -> None:
        self._worksheet, self._typos = worksheet, typos
        self._is_updated, self._screen = is_updated, screen

    def options(self) -> Html:
        worksheet = self._worksheet
        counts = {str(n): str(n) for n in range(1, MOST_SAMPLES + 1)}
        fields: list[tuple[str, object, str, Choice | None]] = [
            ("sizes", "-".join(map(str, worksheet.sizes)), "Inputs and layers", None),
            ("samples", len(worksheet.inputs), "Samples", Choice(counts)),
            ("rate", number_text(worksheet.rate), "Learning rate", None),
            ("optimizer", worksheet.optimizer, "Optimizer", OPTIMIZER_CHOICE),
        ]
        if worksheet.layers[-1].activation != "step":
            fields.append(("loss", worksheet.loss, "Loss", Choice(LOSSES)))
        switches = [self._control("frozen", worksheet.frozen, "Freeze the biases")]
        if len(worksheet.inputs) > 1:
            switches.append(self._control("batched", worksheet.batched, "All samples in one batch"))
        labelled = (
            tag("label.field", tag("span", label), self._control(target, value, label, menu))
            for target, value, label, menu in fields
        )
        return tag("div.row.options", labelled, switches)

    def samples(self) -> Html:
        worksheet = self._worksheet
        heads = [
            symbol(letter, n + 1)
            for letter, size in (("x", worksheet.sizes[0]), ("t", worksheet.sizes[-1]))
            for n in range(size)
        ]
        rows = (
            self._cells("inputs", worksheet.inputs, row, f"Inputs of sample {row + 1}")
            + self._cells("targets", worksheet.targets, row, f"Targets of sample {row + 1}")
            for row in range(len(worksheet.inputs))
        )
        return _grid(tag("b", "Inputs and targets"), heads, rows)

    def layer(self, index: int) -> Html:
        layer, name = self._worksheet.layers[index], f"Layer {index + 1}"
        letter, inputs = "a" if index else "x", self._worksheet.sizes[index]
        heads: list[Content] = ["bias"] if layer.biased else []
        heads += [("from ", symbol(letter, n + 1)) for n in range(inputs)]
        first = 0 if layer.biased else 1
        rows = (
            self._cells(f"weights.{index}", layer.rows, unit, f"{name}, neuron {unit + 1}", first)
            for unit in range(len(layer.rows))
        )
        title = (
            tag("b", f"{name} at the start" if self._is_updated else name),
            self._control(
                f"activation.{index}", layer.activation, f"{name}’s activation", Choice(LABELS)
            ),
            self._control(f"biased.{index}", layer.biased, "Biases"),
        )
        return _grid(title, heads, rows)

    def _cells(self, target: str, rows: Rows, down: int, label: str, first: int = 0) -> list[Html]:
        controls = (
            self._control(
                f"{target}.{down}.{across}", number_text(value), f"{label}, column {across + 1}"
            )
            for across, value in enumerate(rows[down][first:], start=first)
        )
        return [tag("td", control) for control in controls]

    def _control(self, target: str, value: object, label: str, menu: Choice | None = None) -> Html:
        element = f"sheet-{target}"
        wiring = {
            "id": element,
            "data_change": "steps.cell",
            "data_arg": target,
            "aria_label": label,
        }
        if isinstance(value, bool):
            self._screen.put(element, checked=value)
            switch = tag("input", type="checkbox", **wiring)
            return tag("label.field.inline", switch, tag("span", label))
        self._screen.put(element, value=self._typos.get(target, str(value)))
        if menu:
            return tag("select", grouped_options(menu.groups), **wiring)
        self._screen.put(element, aria_invalid=flag(target in self._typos))
        return tag("input", type="text", autocomplete="off", **wiring)


def _grid(title: Content, heads: Iterable[Content], rows: Iterable[Content]) -> Html:
    head = tag("tr", (tag("th", each, scope="col") for each in heads))
    cells = tag("table", tag("thead", head), tag("tbody", (tag("tr", row) for row in rows)))
    return tag("div", tag("div.row", title), tag("div.scrolls", cells))
