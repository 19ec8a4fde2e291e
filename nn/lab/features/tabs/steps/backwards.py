"""The stages from the loss back to the new weights, and one weight's chain rule."""

from collections.abc import Iterator

import numpy as np

import nn
from nn.arrays import Array
from nn.backprop import penalty
from nn.lab.features.tabs.steps.notation import Stage, Writer, formula, symbol
from nn.lab.features.tabs.steps.source import Excerpt, definitions_of
from nn.lab.settings.changes import Parameter
from nn.lab.settings.optimizer_catalog import OPTIMIZERS, OneUpdate
from nn.lab.settings.parts import CODED
from nn.lab.ui.markup import Content, Html, html, tag
from nn.model.activation_catalog import described

_NUDGE = 1e-6
_MULTIPLYING = Excerpt("backprop", "backward", ("delta.mT @", "np.add.reduce", "gradient *="))
_UPDATING = Excerpt("training", "updates", ("optimizer.update", "+ change"))


def backwards(w: Writer, update: nn.Update) -> Iterator[Stage]:
    for layer in range(w.depth, 0, -1):
        yield _deltas(w, update, layer)
    everything = [p for layer in range(1, w.depth + 1) for p in w.parameters(layer)]
    yield _gradients(w, update, everything)
    declared = OPTIMIZERS.get(w.case.optimizer)
    idea = declared.idea if declared else "Your step turns the gradient into a change."
    rule = declared.formula if declared else "w ← w + step(g, memory, η)"
    name = declared.code(1).removeprefix("nn.").partition("(")[0] if declared else CODED
    source = *definitions_of("optimizers", name), _UPDATING
    lines = [line for p in everything for line in _updated(w, update, p)]
    lines.append(w.line("loss afterwards", [], w.case.error_of(update.network), "next-loss"))
    if w.case.frozen:
        idea += " The biases are frozen."
    if w.case.masks:
        idea += " The loss afterwards is with the same neurons dropped."
    yield Stage("Update", "The update", idea, formula(rule), lines, -1, "deltas", -1, source)


def perceptron_rule(w: Writer, update: nn.Update) -> Iterator[Stage]:
    """The short form: no loss and no gradient, just the miss t − y."""
    case, misses = w.case, -update.deltas[0][0]
    lines = [
        w.line(
            symbol("e", u + 1),
            [f"{w.number(case.targets[0, u])} − {w.number(case.passes[0].outputs[0, u])}"],
            misses[u],
        )
        for u in w.units(1)
    ]
    source = tuple(definitions_of("losses", "perceptron_loss"))
    idea = "It is wrong, so it learns." if misses.any() else "It is right, so nothing will change."
    yield Stage(
        "Error", "The error", idea, formula("e_j = t_j − y_j"), lines, 1, "outputs", source=source
    )
    lines = []
    for p in w.parameters(1):
        factors = (case.rate, misses[p.unit], *([] if p.source is None else [_inputs(w, p)[0]]))
        working = f"{w.number(p.of(update.before))} + {w.product(*factors)}"
        if case.trainer:
            working = f"what your {case.trainer} gave"
        frozen = case.frozen and p.source is None
        lines.append(
            w.line(w.parameter(p), [] if frozen else [working], p.of(update.network), p.key)
        )
    rule = formula("w_ji ← w_ji + η × e_j × x_i,  and  b_j ← b_j + η × e_j")
    idea = "The input is added to the weights, or taken from them, at the rate η."
    source = _MULTIPLYING, *definitions_of("optimizers", "sgd"), _UPDATING
    yield Stage("Update", "The perceptron rule", idea, rule, lines, 1, "outputs", 1, source)


def _inputs(w: Writer, p: Parameter) -> Array:
    """What the parameter multiplies, in each sample. For a bias, that is 1."""
    inputs = w.case.passes[p.layer - 1].inputs
    return np.ones(len(inputs)) if p.source is None else inputs[:, p.source]


def _delta(w: Writer, update: nn.Update, layer: int, unit: int) -> tuple[str, str]:
    """The formula for a delta, and the same with this sample's numbers."""
    case, row = w.case, w.row
    activation, outputs = (
        case.network.layers[layer - 1].activation,
        case.passes[layer - 1].outputs[row],
    )
    own, letter = w.factor(outputs[unit]), "y" if layer == w.depth else "a"
    if layer == w.depth:
        pulls = (outputs - case.targets[row]) * (case.class_weight(row) or 1)
        general, pull = "(y_j − t_j)", f"({own} − {w.factor(case.targets[row, unit])})"
        if weight := case.class_weight(row):
            general, pull = f"(its class’s weight × {general})", f"({w.factor(weight)} × {pull})"
        if case.loss.name == CODED:
            return "∂E/∂z_j, by your loss", w.number(update.deltas[-1][row, unit])
        if case.loss.plain is not nn.squared_error:
            return general[1:-1], pull[1:-1]
    else:
        onward, later = case.network.layers[layer].weights, update.deltas[layer][row]
        pulls = later @ onward
        general, pull = "(Σ w_kj × δ_k)", f"({w.dot(onward[:, unit], later)})"
        if case.masks:
            kept = w.factor(case.masks[layer - 1][row, unit])
            general, pull = f"{general} × m_j", f"{pull} × {kept}"
    if activation is nn.softmax:
        mean = f"its mean over the units, weighted by {letter}"
        return (
            f"({general} − {mean}) × {letter}_j",
            f"({pull} − {w.factor(pulls @ outputs)}) × {own}",
        )
    slope = described(activation).slope
    total = w.factor(case.passes[layer - 1].sums[row, unit])
    in_symbols, in_numbers = slope.format(y=f"{letter}_j", z="z_j"), slope.format(y=own, z=total)
    return f"{general} × {in_symbols}", f"{pull} × {in_numbers}"


def _deltas(w: Writer, update: nn.Update, layer: int) -> Stage:
    lines, general = [], ""
    source: tuple[Excerpt, ...]
    for unit in w.units(layer):
        general, working = _delta(w, update, layer, unit)
        value = update.deltas[layer - 1][w.row, unit]
        lines.append(w.line(w.neuron((layer, unit), "δ"), [working], value, f"d{layer}.{unit + 1}"))
    if layer < w.depth:
        title = f"Deltas of layer {layer}"
        source = (Excerpt("backprop", "backward", ("blame",)), Excerpt("activations", "chain"))
        idea = (
            "Blame flows back from the next layer's deltas along the weights, times the slope here."
        )
    else:
        title = "Deltas of the output layer"
        idea = "A delta says how the loss changes with a neuron's sum."
        if w.case.loss.plain is nn.squared_error:
            idea += " It is the miss, times the activation's slope."
        elif w.case.loss.name != CODED:
            idea += " With this loss it is simply the miss."
        starting = Excerpt("backprop", "backward", ("loss.delta",))
        source = starting, *definitions_of("losses", w.case.loss.name)[-1:]
    name = f"Deltas {layer}" if w.depth > 1 else "Deltas"
    onward = layer + 1 if layer < w.depth else 0
    return Stage(
        name, title, idea, formula(f"δ_j = {general}"), lines, layer, "deltas", onward, source
    )


def _gradient_working(w: Writer, update: nn.Update, p: Parameter) -> str:
    case, deltas = w.case, update.deltas[p.layer - 1][:, p.unit]
    if case.trainer:
        return f"what came of your {case.trainer}"
    working = w.dot(deltas, _inputs(w, p), most=2, keep=w.row)
    working = f"({working}) / {len(deltas)}" if len(deltas) > 1 else working
    if p.source is not None:
        value = p.of(update.before)
        if case.l1:
            working += f" + {w.product(case.l1, np.sign(value))}"
        if case.l2:
            working += f" + {w.product(case.l2, value)}"
    return working


def _partial(top: Content, bottom: Content) -> Html:
    return html("∂", top, "/∂", bottom)


def _gradients(w: Writer, update: nn.Update, parameters: list[Parameter]) -> Stage:
    case = w.case
    lines = [
        w.line(
            _partial(symbol("E"), w.parameter(p)),
            [_gradient_working(w, update, p)],
            update.gradient[p.index_in(update.before)],
            f"g-{p.key}",
        )
        for p in parameters
    ]
    is_batch = len(case.targets) > 1
    general = "g = the batch’s mean of δ_j × input" if is_batch else "g = δ_j × input"
    if case.l1:
        general += " + λ₁ × sign(w)"
    if case.l2:
        general += " + λ₂ × w"
    idea = "A weight's gradient is its neuron's delta times its own input. A bias's input is 1."
    if case.trainer:
        idea += f" These come from your {case.trainer}, and the stages before are nn's own."
    source = (_MULTIPLYING,)
    return Stage(
        "Gradients", "The gradients", idea, formula(general), lines, -1, "deltas", -1, source
    )


def _updated(w: Writer, update: nn.Update, p: Parameter) -> Iterator[Html]:
    case, index, name = w.case, p.index_in(update.before), w.parameter(p)
    if case.frozen and p.source is None:
        yield w.line((tag("span.aside", "frozen "), name), [], p.of(update.network), p.key)
        return
    one = OneUpdate(index, update.gradient[index], case.rate, case.state, update.state)
    declared = OPTIMIZERS.get(case.optimizer)
    step, asides = declared.working(w, one) if declared else ("", ())
    for letter, working, value in asides:
        yield w.line(tag("span.aside", symbol(letter)), [working], value)
    old, change = w.number(p.of(update.before)), update.change[index]
    moved = f"{old} {'−' if change < 0 else '+'} {w.number(abs(change))}"
    yield w.line(name, [f"{old} − {step}", moved] if step else [moved], p.of(update.network), p.key)


def chain_rule(w: Writer, update: nn.Update) -> Html:
    """The gradient of the weight in focus, link by link, and again by nudging that weight."""
    case, p = w.case, w.focus
    name, error = w.parameter(p), symbol("E")
    sum_, output = w.neuron(p[:2], "z"), w.neuron(p[:2])
    delta, source = update.deltas[p.layer - 1][w.row, p.unit], _inputs(w, p)[w.row]
    links = _partial(error, output), " × ", _partial(output, sum_), " × ", _partial(sum_, name)
    working = f"{_delta(w, update, p.layer, p.unit)[1]}"
    steps = [links, f"[{working}] × {w.factor(source)}", w.product(delta, source)]
    gradient, left = update.gradient[p.index_in(update.before)], _partial(error, name)
    if len(case.targets) == 1 and not (case.l1 or case.l2):
        lines = [w.line(left, steps, gradient, "chain")]
    else:
        lines = [w.line(left, steps, delta * source)]
        lines.append(
            w.line(
                "the batch" if len(case.targets) > 1 else "with its penalty",
                [_gradient_working(w, update, p)],
                gradient,
                "chain",
            )
        )

    def total(value: float) -> float:
        own = 0 if p.source is None else penalty(np.array(value), case.l1, case.l2)
        return case.error_of(p.set_in(update.before, value)) + own

    up, down = (total(p.of(update.before) + nudge) for nudge in (_NUDGE, -_NUDGE))
    slope = (up - down) / (2 * _NUDGE)
    measured = f"({up:.12g} − {down:.12g}) / {2 * _NUDGE:f}".replace("-", "−")
    lines.append(w.line("by nudging", [measured], slope, "nudged"))
    agree = abs(slope - gradient) <= 1e-7 + 1e-5 * abs(gradient) + 1e-9 * abs(up)
    if agree:
        verdict = "The two agree."
    elif case.trainer:
        verdict = f"They differ: check your {case.trainer}."
    else:
        verdict = "They differ, because the loss has a corner or a jump here."
    how = "As a check, move the weight a millionth up and down, and measure the loss each time."
    return html(tag("div.lines", lines), tag("p.note", f"{how} {verdict}"))
