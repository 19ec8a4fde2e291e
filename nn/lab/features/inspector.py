"""Reading and editing the weights and the bias of one neuron."""

from nn.data.text import excerpt, excerpts, rounded_text
from nn.lab.context import Lab, passing
from nn.lab.engine.jobs import RefusalError
from nn.lab.features.neurons import if_drawn, neuron_key, neuron_name, picked, read_neuron
from nn.lab.settings.changes import WEIGHT, Parameter
from nn.lab.settings.declarations import SETTINGS
from nn.lab.state import Neuron, State
from nn.lab.transitions import paused, selected, with_changes
from nn.lab.ui.markup import Html, html, options, tag
from nn.lab.ui.screen import Screen

_PAGE = 16


def on_inspect(lab: Lab, key: str, _: str) -> State:
    """A click on a neuron picks it, and a second lets it go."""
    neuron = read_neuron(key)
    return picked(lab.state, None if neuron == lab.state.selection.neuron else neuron)


def on_pick(lab: Lab, _: str, key: str) -> State:
    return picked(lab.state, read_neuron(key))


def on_page(lab: Lab, _: str, page: str) -> State:
    return selected(lab.state, weight=None, weights_page=int(page))


@passing
def on_enter(lab: Lab, key: str, _: str) -> State:
    """A number cannot be edited while it is moving."""
    weight, selection = _parameter(lab, key), lab.state.selection
    state = picked(paused(lab), selection.neuron, weight)
    return selected(state, weights_page=_page(lab))


def on_weight(lab: Lab, key: str, text: str) -> State:
    try:
        value = WEIGHT.read(text)
    except ValueError as error:
        raise RefusalError(f"A weight must be {error}, not “{excerpt(text)}”.") from None
    return with_changes(lab, {key: value}) if _parameter(lab, key) else lab.state


def on_adjust(lab: Lab, key: str, direction: str) -> State:
    """An arrow key moves a weight by 0.1, or by 0.01 where all are small."""
    parameter = _parameter(lab, key)
    if parameter is None or "weights" in lab.settings.hide:
        return lab.state
    largest = float(abs(lab.network.layers[parameter.layer - 1].weights).max())
    size = 0.01 if 0 < largest < 0.3 else 0.1
    value = round(parameter.of(lab.network) + (size if direction == "up" else -size), 12)
    return with_changes(lab, {key: min(max(value, WEIGHT.low), WEIGHT.high)})


def _parameter(lab: Lab, key: str) -> Parameter | None:
    try:
        return Parameter.named(key, lab.network)
    except ValueError:  # the network changed while the event was on its way
        return None


def _page(lab: Lab) -> int:
    """Of a neuron's many weights: the one with the picked weight, or else the one turned to."""
    selection = lab.state.selection
    if selection.weight and selection.weight.source is not None:
        return selection.weight.source // _PAGE
    return selection.weights_page


def show(lab: Lab, screen: Screen) -> None:
    neuron = if_drawn(lab, lab.state.selection.neuron)
    if neuron is None and len(lab.network.layers) == 1:
        neuron = 1, 0
    key = lab.network.sizes, lab.problem.output_names
    menu = lab.memo("neuron menu", key, lambda: _neuron_menu(lab))
    put, is_editable = screen.put, "weights" not in lab.settings.hide
    put("neuron-menu", menu, value=neuron_key(neuron) if neuron else "")
    put("key", hidden=neuron is not None)
    put("key-action", "edit" if is_editable else "read")
    put("key-held", hidden=not SETTINGS["x"].applies(lab.settings))
    put("neuron-editor", hidden=neuron is None)
    put("weights", _fields(lab, neuron, screen) if neuron else html())
    put("weights-scaled", hidden=not neuron or neuron[0] > 1 or lab.settings.scaling == "none")
    put("weights-nudge", hidden=not is_editable)


def _neuron_menu(lab: Lab) -> Html:
    sizes = lab.network.sizes
    neurons = [(column, unit) for column in range(1, len(sizes)) for unit in range(sizes[column])]
    labels = [(neuron_key(neuron), neuron_name(lab, neuron)) for neuron in neurons]
    has_hidden_layers = len(sizes) > 2
    return options([("", "No neuron"), *labels] if has_hidden_layers else labels)


def _fields(lab: Lab, neuron: Neuron, screen: Screen) -> Html:
    layer = lab.network.layers[neuron[0] - 1]
    sources = range(layer.weights.shape[1])
    starts = sources[::_PAGE]
    page = min(_page(lab), len(starts) - 1)
    fields = []
    if len(starts) > 1:
        spans = (f"{start + 1}–{min(start + _PAGE, len(sources))}" for start in starts)
        pages = tag("select", options(enumerate(spans)), id="weights-page", data_change="page")
        fields.append(tag("label", tag("span", "weights"), pages))
        screen.put("weights-page", value=str(page))
    if layer.bias is not None:
        fields.append(_field(lab, Parameter(*neuron), tag("span", "bias"), screen))
    shown = sources[starts[page] :][:_PAGE]
    names = [lab.problem.input_names[n] if neuron[0] == 1 else f"neuron {n + 1}" for n in shown]
    for source, name, label in zip(shown, names, excerpts(names, 20), strict=True):
        fields.append(
            _field(lab, Parameter(*neuron, source), tag("span", label, title=name), screen)
        )
    return html(fields)


def _field(lab: Lab, parameter: Parameter, name: Html, screen: Screen) -> Html:
    value, element = parameter.of(lab.network), f"weight-{parameter.key}"
    screen.put(element, value=rounded_text(value).replace("-", "−"), data_value=repr(value))
    field = tag(
        "input",
        type="text",
        id=element,
        data_arg=parameter.key,
        data_change="weight",
        data_focus="enter",
        data_arrows="adjust",
        autocomplete="off",
        readonly="weights" in lab.settings.hide,
    )
    return tag("label", name, field)
