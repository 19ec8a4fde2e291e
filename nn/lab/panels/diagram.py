"""The network diagram, and the buttons and names that lie over it."""

from collections.abc import Iterator

from nn.lab.panels.base import Lab, Panel, neuron_key, read_neuron
from nn.lab.settings.changes import Parameter
from nn.lab.settings.setting_types import MOST_LAYERS, MOST_UNITS
from nn.lab.ui import formats
from nn.lab.ui.markup import Html, html, tag
from nn.plots import NetworkPlot
from nn.plots.layout import Layout, Wire
from nn.plots.network import input_labels


class Diagram(Panel):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._under_pointer: tuple[Wire, float, float] | None = None

    def on_hover(self, key: str, _: str) -> None:
        self.attention.pointed = read_neuron(key)

    def on_wire(self, kind: str, place: tuple[float, float]) -> None:
        """The pointer is over the diagram, perhaps on a weight's line."""
        plot = self.screen.plot("plot-network", NetworkPlot)
        link = plot.layout.wire_at(*place) if plot and plot.layout and kind != "leave" else None
        if link and link[0] == 1 and self.experiment.problem.dataset.image_side:
            link = None  # that line stands for a whole picture of weights
        self._under_pointer = (link, *place) if link else None
        if kind == "up":
            self.attention.chosen = link[:2] if link else None
            self.attention.weight = Parameter(*link) if link else None
            if link:
                self.lab.orders.append(("focus", f"weight-{Parameter(*link).key}"))

    def on_layers(self, change: str, _: str) -> None:
        layers = self.experiment.settings.layers
        changed = (*layers, min(layers[-1], 8) if layers else 4) if change == "up" else layers[:-1]
        self.experiment.set("layers", changed[:MOST_LAYERS])

    def on_units(self, target: str, _: str) -> None:
        layer, change = map(int, target.split(","))
        sizes = enumerate(self.experiment.settings.layers, start=1)
        changed = (min(max(n + change * (at == layer), 1), MOST_UNITS) for at, n in sizes)
        self.experiment.set("layers", tuple(changed))

    def show(self) -> None:
        e, put, attention = self.experiment, self.screen.put, self.attention
        s, problem, network = e.settings, e.problem, e.run.now.network
        if not self.has(attention.chosen):
            attention.chosen = attention.weight = None
        chosen, lit, image = attention.chosen, self._lit(), attention.image
        plot = self.screen.draw(
            "plot-network",
            NetworkPlot,
            (
                network,
                problem.preparation,
                s.x,
                s.y,
                chosen,
                lit,
                image is not None and image.tobytes(),
            ),
            lambda p: p.show(problem, network, (s.x, s.y), chosen=chosen, lit=lit, image=image),
        )
        if plot and (layout := plot.layout):
            overlay = self.remember(
                (layout, problem.preparation, chosen, s.x, s.y),
                lambda: html(self._headings(layout), self._neurons(layout)),
            )
            put("overlay", overlay, data_narrow=str(layout.narrow).lower())
        sizes = "-".join(map(str, network.sizes))
        put("plot-network", aria_label=f"A {sizes} network. Its neurons follow as buttons.")
        put("depth", hidden=s.model != "mlp")
        put("depth-count", formats.count(len(s.hidden), "hidden layer"))
        put("depth-down", disabled=not s.hidden)
        put("depth-up", disabled=len(s.hidden) == MOST_LAYERS)
        self._show_tip()

    def _valid(self, link: Wire) -> bool:
        return self.has(link[:2]) and self.has((link[0] - 1, link[2]))

    def _lit(self) -> frozenset[Wire]:
        weight = self.attention.weight
        links = [self._under_pointer[0]] if self._under_pointer else []
        if weight and weight.source is not None:
            links.append((weight.layer, weight.unit, weight.source))
        plot, layer = self.screen.plot("plot-network", NetworkPlot), self.attention.stage_layer
        if layer > 0 and plot and plot.layout:
            links += [link for link in plot.layout.wires if link[0] == layer]
        return frozenset(filter(self._valid, links))

    def _show_tip(self) -> None:
        if self._under_pointer and self._valid(self._under_pointer[0]):
            link, x, y = self._under_pointer
            value = formats.brief(Parameter(*link).of(self.experiment.run.now.network))
            self.screen.put("tip", f"weight {value}", hidden=False, style=f"left:{x}px;top:{y}px")
        else:
            self.screen.put("tip", hidden=True)

    def _headings(self, layout: Layout) -> Iterator[Html]:
        sizes = self.experiment.run.now.network.sizes
        roomy = layout.columns[1] - layout.columns[0] > 84
        for column, (x, size) in enumerate(zip(layout.columns, sizes, strict=True)):
            if column in (0, len(sizes) - 1):
                name = ("Out" if column else "In") + (
                    "" if layout.narrow else "put" + "s" * (size > 1)
                )
                yield tag("span.heading", name, style=f"left:{x}px")
                continue
            buttons = [
                tag(
                    "button.round",
                    sign,
                    id=f"units-{column}-{verb.lower()}",
                    type="button",
                    data_click="units",
                    data_arg=f"{column},{change}",
                    data_group="model",
                    aria_label=f"{verb} a neuron in layer {column}",
                    disabled=size == limit,
                )
                for sign, change, verb, limit in (
                    ("−", -1, "Remove", 1),
                    ("+", 1, "Add", MOST_UNITS),
                )
            ]
            label = tag("span", formats.count(size, "neuron") if roomy else str(size))
            yield tag("span.heading", label, tag("span.pair", buttons), style=f"left:{x}px")

    def _neurons(self, layout: Layout) -> Iterator[Html]:
        problem, half = self.experiment.problem, layout.tile / 2
        s, held = self.experiment.settings, set()
        if len(problem.dataset.names) > 2 and not problem.dataset.image_side:
            sources = problem.preparation.encoder.sources
            held = {unit for unit in layout.shown[0] if sources[unit] not in (s.x, s.y)}
        for (column, unit), (x, y) in layout.neurons.items():
            key = neuron_key((column, unit))
            yield tag(
                "button.neuron",
                "fixed" if column == 0 and unit in held else "",
                id=f"neuron-{key}",
                type="button",
                data_hover=key,
                data_arg=key,
                data_click="inspect" if column else None,
                aria_label=self.neuron_name((column, unit))
                + ", fixed" * (column == 0 and unit in held),
                aria_pressed=str((column, unit) == self.attention.chosen).lower()
                if column
                else None,
                style=f"left:{x - half}px;top:{y - half}px;width:{2 * half}px;height:{2 * half}px",
            )
            if column == 0:
                name = input_labels(problem)[unit]
                yield tag(
                    "span.name.in", name, title=name, style=f"width:{x - half - 6}px;top:{y}px"
                )
            elif column == len(layout.columns) - 1:
                name = problem.output_names[unit]
                yield tag("span.name", name, title=name, style=f"left:{x + half + 6}px;top:{y}px")
        for column, (amount, y) in layout.more.items():
            yield tag("span.more", f"+{amount}", style=f"left:{layout.columns[column]}px;top:{y}px")
