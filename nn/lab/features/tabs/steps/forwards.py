"""The stages from the sample to the loss."""

from collections.abc import Iterator

import numpy as np

import nn
from nn.data.text import first_few
from nn.lab.features.tabs.steps.notation import Stage, Writer, formula, symbol
from nn.lab.features.tabs.steps.source import Excerpt, definitions_of
from nn.lab.settings.parts import CODED
from nn.lab.ui.markup import Html, tag
from nn.model.activation_catalog import described, name_of


def forwards(w: Writer) -> Iterator[Stage]:
    yield _sample(w)
    for layer in range(1, w.depth + 1):
        yield _sums(w, layer)
        yield _activations(w, layer)
        if layer <= len(w.case.masks):
            yield _dropout(w, layer)


def _sample(w: Writer) -> Stage:
    case = w.case
    inputs, targets = case.passes[0].inputs[w.row], case.targets[w.row]
    shown = range(len(inputs)) if len(inputs) <= 10 else w.largest(inputs)
    lines = [w.line(w.neuron((0, index)), [], inputs[index]) for index in shown]
    lines += [w.line(symbol("t", unit + 1), [], targets[unit]) for unit in w.units(w.depth)]
    sentences = [f"The network is shown {case.samples[w.row]}."]
    if len(case.samples) > 1:
        sentences.append(f"It is one of a batch of {len(case.samples)}.")
    if len(inputs) > 10:
        sentences.append(f"Of its {len(inputs)} inputs, these are the largest.")
    idea = " ".join(sentences)
    source = Excerpt("training", "batches"), Excerpt("training", "backpropagate", ("x.take",))
    symbols = formula("inputs x_i and targets t_j")
    return Stage("Sample", "The sample", idea, symbols, lines, 0, "outputs", source=source)


def _where(w: Writer, layer: int) -> tuple[str, str]:
    """A suffix for a stage's button, and one for its title."""
    if w.depth == 1:
        return "", ""
    return f" {layer}", " of the output layer" if layer == w.depth else f" of layer {layer}"


def _sums(w: Writer, number: int) -> Stage:
    layer, step, lines = w.case.network.layers[number - 1], w.case.passes[number - 1], []
    for unit in w.units(number):
        working = w.dot(layer.weights[unit], step.inputs[w.row])
        working += "" if layer.bias is None else f" + {w.factor(layer.bias[unit])}"
        value = step.sums[w.row, unit]
        lines.append(
            w.line(w.neuron((number, unit), "z"), [working], value, f"z{number}.{unit + 1}")
        )
    short, long = _where(w, number)
    general = "z_j = Σ w_ji × x_i" if number == 1 else "z_j = Σ w_ji × a_i"
    if layer.bias is None:
        idea = "Each neuron weighs its inputs and adds them up."
    else:
        idea = "Each neuron weighs its inputs and adds them up, with its bias."
        general += " + b_j"
    return Stage(
        f"Sums{short}",
        f"Weighted sums{long}",
        idea,
        formula(general),
        lines,
        number,
        "sums",
        number,
        source=(Excerpt("network", "forward", ("inputs @", "sums +=")),),
    )


def _activations(w: Writer, number: int) -> Stage:
    activation, step = w.case.network.layers[number - 1].activation, w.case.passes[number - 1]
    general, template = described(activation).formula, described(activation).working
    sums = step.sums[w.row]
    every = first_few([f"exp({w.number(z)})" for z in sums], 10, " + ")
    lines = [
        w.line(
            w.neuron((number, unit)),
            [template.format(z=w.number(sums[unit]), factor=w.factor(sums[unit]), every=every)],
            step.outputs[w.row, unit],
            f"a{number}.{unit + 1}",
        )
        for unit in w.units(number)
    ]
    is_last, (short, long) = number == w.depth, _where(w, number)
    idea = f"Each sum goes through {name_of(activation)}. " + (
        "That is the network's answer." if is_last else "The results are the next layer's inputs."
    )
    written = formula(f"{'y' if is_last else 'a'}_j = {general}")
    applying = Excerpt("network", "forward", ("activation.apply",))
    source = applying, *definitions_of("activations", activation.name)
    label = "Output" if is_last else f"Activations{short}"
    return Stage(
        label, f"Activations{long}", idea, written, lines, number, "outputs", source=source
    )


def _dropout(w: Writer, number: int) -> Stage:
    case = w.case
    mask, outputs = case.masks[number - 1][w.row], case.passes[number - 1].outputs[w.row]
    lines = [
        w.line(
            w.neuron((number, unit)),
            [w.product(mask[unit], outputs[unit])],
            case.passes[number].inputs[w.row, unit],
            f"kept{number}.{unit + 1}",
        )
        for unit in w.units(number)
    ]
    idea = (
        f"Each neuron is dropped with a chance of {case.dropout:g}. For this sample that makes "
        f"{np.count_nonzero(mask == 0)} of {len(mask)}. The others are scaled up to make up "
        "for it. Predicting skips this stage."
    )
    rule = formula(f"a_j ← m_j × a_j,  where m_j is 0 or 1 / (1 − {case.dropout:g})")
    short, long = _where(w, number)
    source = Excerpt("dropout", "masks", ("stays",)), Excerpt("network", "forward", ("masks[",))
    return Stage(
        f"Dropout{short}", f"Dropout{long}", idea, rule, lines, number, "kept", source=source
    )


def loss(w: Writer) -> Stage:
    case, last = w.case, w.case.passes[-1]
    activation = case.network.layers[-1].activation
    terms = case.loss.terms(activation, last, case.targets)
    ys, ts, zs = last.outputs[w.row], case.targets[w.row], last.sums[w.row]
    shown = range(len(ys)) if len(ys) <= 6 else w.largest(terms[w.row], 3)
    lines: list[Html] = []
    for unit in shown:
        y, t = w.factor(ys[unit]), w.factor(ts[unit])
        if case.loss.plain is nn.squared_error:
            general, working = "½ (y_j − t_j)²", f"½ × ({y} − {t})²"
        elif case.loss.plain is nn.perceptron_loss:
            general, working = "(y_j − t_j) × z_j", f"({y} − {t}) × {w.factor(zs[unit])}"
        elif case.loss.name == CODED:
            general, working = "your loss of y_j and t_j", f"loss({y}, {t})"
        elif activation is nn.softmax:
            general, working = "−t_j ln y_j", f"−{t} × ln({y})"
        else:
            general = "−t_j ln y_j − (1 − t_j) ln(1 − y_j)"
            working = f"−{t} × ln({y}) − (1 − {t}) × ln(1 − {y})"
        if weight := case.class_weight(w.row):
            general, working = (
                f"its class’s weight × ({general})",
                f"{w.factor(weight)} × ({working})",
            )
        lines.append(w.line(symbol("E", unit + 1), [working], terms[w.row, unit]))
    each, count = terms.sum(axis=1), len(terms)
    parts = [w.factor(term) for term in terms[w.row, list(shown)]]
    if len(shown) < len(ys):
        parts.append("…")
    total = [" + ".join(parts)] if len(ys) > 1 else []
    lines.append(w.line(symbol("E"), total, each[w.row], "loss"))
    if count > 1:
        some = first_few([w.factor(loss) for loss in each[:5]], 4, " + ")
        lines.append(w.line("batch mean", [f"({some}) / {count}"], float(np.mean(each))))
    written = tag("span", formula(f"E_j = {general},  and  E = Σ E_j"))
    source = *definitions_of("losses", case.loss.name), Excerpt("losses", "value")
    idea = "One number says how wrong the answer is. Training is to make it smaller."
    return Stage("Loss", "The loss", idea, written, lines, w.depth, "outputs", source=source)
