"""Reading and editing the weights and the bias of one neuron."""

from nn.data.tables.table import excerpt
from nn.lab.engine.jobs import RefusalError
from nn.lab.panels.base import Lab, Panel, neuron_key, read_neuron
from nn.lab.settings.changes import WEIGHT, Parameter
from nn.lab.ui import formats
from nn.lab.ui.markup import Html, html, options, tag
from nn.plots.heat import Neuron

_PAGE = 16


class Inspector(Panel):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._page = 0

    def on_inspect(self, key: str, _: str) -> None:
        """A click on a neuron picks it, and a second lets it go."""
        self.on_pick("", "" if read_neuron(key) == self.attention.chosen else key)

    def on_pick(self, _: str, key: str) -> None:
        self.screen.doubt("neuron-menu")
        self.attention.chosen, self.attention.weight, self._page = read_neuron(key), None, 0

    def on_page(self, _: str, page: str) -> None:
        self.attention.weight, self._page = None, int(page)

    def on_enter(self, key: str, _: str) -> None:
        """A number cannot be edited while it is moving."""
        self.experiment.pause()
        self.attention.weight = self._parameter(key)

    def on_weight(self, key: str, text: str) -> None:
        self.screen.doubt(f"weight-{key}")
        try:
            value = WEIGHT.read(text)
        except ValueError as error:
            raise RefusalError(f"A weight must be {error}, not “{excerpt(text)}”.") from None
        if value is not None and (parameter := self._parameter(key)):
            self.experiment.edit({parameter: value})

    def on_adjust(self, key: str, direction: str) -> None:
        """An arrow key moves a weight by 0.1, or by 0.01 where all are small."""
        self.screen.doubt(f"weight-{key}")
        if (parameter := self._parameter(key)) and "weights" not in self.experiment.settings.hide:
            network = self.experiment.run.now.network
            largest = float(abs(network.layers[parameter.layer - 1].weights).max())
            size = 0.01 if 0 < largest < 0.3 else 0.1
            value = round(parameter.of(network) + (size if direction == "up" else -size), 12)
            self.experiment.edit({parameter: min(max(value, WEIGHT.low), WEIGHT.high)})

    def _parameter(self, key: str) -> Parameter | None:
        try:
            return Parameter.named(key, self.experiment.run.now.network)
        except ValueError:  # the network changed while the event was on its way
            return None

    def show(self) -> None:
        e, put, attention = self.experiment, self.screen.put, self.attention
        network = e.run.now.network
        neuron = attention.chosen or ((1, 0) if len(network.layers) == 1 else None)
        menu = self.remember((network.sizes, e.problem.output_names), self._neuron_menu)
        put("neuron-menu", menu, value=neuron_key(neuron) if neuron else "")
        put("key", hidden=neuron is not None)
        put("weights", self._fields(neuron) if neuron else html(), hidden=neuron is None)
        scaled = neuron is not None and neuron[0] == 1 and e.settings.scaling != "none"
        put("weights-note", "For scaled inputs. " * scaled + "↑ and ↓ nudge." * bool(neuron))

    def _neuron_menu(self) -> Html:
        sizes = self.experiment.run.now.network.sizes
        neurons = [(c, u) for c in range(1, len(sizes)) for u in range(sizes[c])]
        labels = [(neuron_key(neuron), self.neuron_name(neuron)) for neuron in neurons]
        return options([("", "Pick a neuron…")] * (len(sizes) > 2) + labels)

    def _fields(self, neuron: Neuron) -> Html:
        e, weight = self.experiment, self.attention.weight
        layer = e.run.now.network.layers[neuron[0] - 1]
        sources = range(layer.weights.shape[1])
        if weight and weight.source is not None:
            self._page = weight.source // _PAGE
        starts = sources[::_PAGE]
        page = min(self._page, len(starts) - 1)
        fields = [] if layer.bias is None else [self._field(Parameter(*neuron), "bias")]
        for source in sources[starts[page] :][:_PAGE]:
            name = e.problem.input_names[source] if neuron[0] == 1 else f"neuron {source + 1}"
            fields.append(self._field(Parameter(*neuron, source), name))
        if len(starts) > 1:
            spans = (f"{start + 1}–{min(start + _PAGE, len(sources))}" for start in starts)
            pages = tag("select", options(enumerate(spans)), id="weights-page", data_change="page")
            fields.insert(0, tag("label", tag("span", "weights"), pages))
            self.screen.put("weights-page", value=str(page))
        return html(fields)

    def _field(self, parameter: Parameter, name: str) -> Html:
        value, element = parameter.of(self.experiment.run.now.network), f"weight-{parameter.key}"
        self.screen.put(element, value=formats.brief(value), data_value=repr(value))
        field = tag(
            "input",
            type="text",
            id=element,
            data_arg=parameter.key,
            data_change="weight",
            data_focus="enter",
            data_arrows="adjust",
            autocomplete="off",
            readonly="weights" in self.experiment.settings.hide,
        )
        return tag("label", tag("span", name, title=name), field)
