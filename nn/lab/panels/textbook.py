"""The form in which a textbook's network and samples are typed."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from nn.data.tables.table import excerpt, number_text
from nn.lab.engine.jobs import RefusalError
from nn.lab.panels.base import Panel
from nn.lab.settings import worksheet
from nn.lab.settings.worksheet import EXAMPLES, Rows, Worksheet, with_cell
from nn.lab.ui.markup import Content, Html, html, options, tag
from nn.lab.worked.notation import symbol


class Textbook(Panel):
    _put_away = EXAMPLES["mazur"][1]  # kept while the page's own network is looked at

    def on_subject(self, _: str, subject: str) -> None:
        self._put_away = self.experiment.settings.worksheet or self._put_away
        self.experiment.set("worksheet", self._put_away if subject == "typed" else None)

    def on_example(self, _: str, name: str) -> None:
        self.screen.doubt("example")
        if name:
            self.experiment.set("worksheet", EXAMPLES[name][1])

    def on_sheet(self, target: str, text: str) -> None:
        self.screen.doubt(f"sheet-{target}")
        if sheet := self.experiment.settings.worksheet:
            try:
                self.experiment.set("worksheet", _edited(sheet, target.split("."), text))
            except ValueError as error:
                raise RefusalError(f"That must be {error}, not “{excerpt(text)}”.") from None

    def show(self) -> None:
        sheet, put = self.experiment.settings.worksheet, self.screen.put
        if self.attention.tab != "steps":
            return
        put("subject-typed", checked=bool(sheet))
        put("subject-page", checked=not sheet)
        put("textbook", hidden=not sheet)
        put("example", hidden=not sheet, value="")
        if sheet:
            layers = (self._layer(sheet, index) for index in range(len(sheet.layers)))
            put(
                "textbook",
                html(self._options(sheet), tag("div.grids", self._samples(sheet), layers)),
            )

    def _control(
        self, target: str, value: object, label: str, menu: Mapping[str, str] | None = None
    ) -> Html:
        wiring = {
            "id": f"sheet-{target}",
            "data_change": "sheet",
            "data_arg": target,
            "aria_label": label,
        }
        if isinstance(value, bool):
            self.screen.put(f"sheet-{target}", checked=value)
            return tag(
                "label.field.inline", tag("input", type="checkbox", **wiring), tag("span", label)
            )
        self.screen.put(f"sheet-{target}", value=str(value))
        if menu:
            return tag("select", options(menu.items()), **wiring)
        return tag("input", type="text", autocomplete="off", **wiring)

    def _options(self, sheet: Worksheet) -> Html:
        counts = {str(n): str(n) for n in range(1, worksheet.MOST_SAMPLES + 1)}
        fields: list[tuple[str, object, str, Mapping[str, str] | None]] = [
            ("sizes", "-".join(map(str, sheet.sizes)), "Inputs and layers", None),
            ("samples", len(sheet.inputs), "Samples", counts),
            ("rate", number_text(sheet.rate), "Learning rate", None),
            ("optimizer", sheet.optimizer, "Optimizer", worksheet.OPTIMIZERS),
        ]
        if sheet.layers[-1].activation != "step":
            fields.append(("loss", sheet.loss, "Loss", worksheet.LOSSES))
        switches = [self._control("frozen", sheet.frozen, "Freeze the biases")]
        if len(sheet.inputs) > 1:
            switches.append(self._control("batched", sheet.batched, "All samples in one batch"))
        labelled = (
            tag("label.field", tag("span", each[2]), self._control(*each)) for each in fields
        )
        return tag("div.row.options", labelled, switches)

    def _cells(self, target: str, rows: Rows, down: int, label: str, start: int = 0) -> list[Html]:
        return [
            tag(
                "td",
                self._control(
                    f"{target}.{down}.{across}", number_text(value), f"{label}, column {across + 1}"
                ),
            )
            for across, value in list(enumerate(rows[down]))[start:]
        ]

    def _samples(self, sheet: Worksheet) -> Html:
        heads = [
            symbol(letter, n + 1)
            for letter, size in (("x", sheet.sizes[0]), ("t", sheet.sizes[-1]))
            for n in range(size)
        ]
        rows = (
            self._cells("inputs", sheet.inputs, row, f"Inputs of sample {row + 1}")
            + self._cells("targets", sheet.targets, row, f"Targets of sample {row + 1}")
            for row in range(len(sheet.inputs))
        )
        return _grid(tag("b", "Inputs and targets"), heads, rows)

    def _layer(self, sheet: Worksheet, index: int) -> Html:
        layer, name = sheet.layers[index], f"Layer {index + 1}"
        heads: list[Content] = ["bias"] * layer.biased
        heads += [
            ("from ", symbol("a" if index else "x", n + 1)) for n in range(sheet.sizes[index])
        ]
        rows = (
            self._cells(
                f"weights.{index}",
                layer.rows,
                unit,
                f"{name}, neuron {unit + 1}",
                int(not layer.biased),
            )
            for unit in range(len(layer.rows))
        )
        title = (
            tag("b", name + " at the start" * bool(self.attention.updates_made)),
            self._control(
                f"activation.{index}",
                layer.activation,
                f"{name}’s activation",
                worksheet.ACTIVATIONS,
            ),
            self._control(f"biased.{index}", layer.biased, "Biases"),
        )
        return _grid(title, heads, rows)


def _grid(title: Content, heads: Iterable[Content], rows: Iterable[Content]) -> Html:
    head = tag("tr", (tag("th", each, scope="col") for each in heads))
    cells = tag("table", tag("thead", head), tag("tbody", (tag("tr", row) for row in rows)))
    return tag("div", tag("div.row", title), tag("div.scrolls", cells))


def _edited(sheet: Worksheet, target: list[str], text: str) -> Worksheet:
    name, place = target[0], [int(index) for index in target[1:]]
    value: Any
    if name == "sizes":
        return sheet.resized(worksheet.read_sizes(text), len(sheet.inputs))
    if name == "samples":
        return sheet.resized(sheet.sizes, int(text))
    if name in ("inputs", "targets"):
        value = with_cell(getattr(sheet, name), place[0], place[1], worksheet.ENTRY.read(text) or 0)
    elif name == "rate":
        value = worksheet.RATE.read(text)
    else:
        value = text == "1" if name in ("frozen", "batched", "biased") else text
    if name not in ("weights", "activation", "biased"):
        return replace(sheet, **{name: value})
    layers = list(sheet.layers)
    for layer in layers[place[0] :][:1]:  # it may have gone while the event was on its way
        if name == "weights":
            name, value = (
                "rows",
                with_cell(layer.rows, place[1], place[2], worksheet.ENTRY.read(text) or 0),
            )
        layers[place[0]] = replace(layer, **{name: value})
    return replace(sheet, layers=tuple(layers))
