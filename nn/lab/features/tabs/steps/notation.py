"""Symbols, numbers and lines of working, as HTML."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nn.arrays import Array
from nn.data.text import number_text
from nn.lab.engine.worked_case import Case
from nn.lab.features.tabs.steps.source import Excerpt
from nn.lab.settings.changes import Parameter
from nn.lab.ui.markup import Content, Html, html, tag
from nn.plots.heat import Neuron

_MOST_TERMS = 6
_SMALL_NETWORK = 120  # parameters


class Stage(NamedTuple):
    name: str  # short, for its button
    title: str
    idea: str
    formula: Html
    lines: list[Html]
    column: int  # the layer that it is about; 0 for the inputs, and −1 for all
    shows: str  # what the diagram writes in its neurons: "sums", "outputs", "kept" or "deltas"
    weights_of: int = 0  # the layer whose weights it uses; −1 for all
    source: tuple[Excerpt, ...] = ()


def symbol(letter: str, below: object = "", layer: int | None = None) -> Html:
    scripts = tag("sup", f"({layer})" if layer else ""), tag("sub", str(below))
    return html(tag("var", letter), tag("span.scripts", scripts) if below or layer else "")


def formula(text: str) -> Html:
    """From plain text in which w_ji has a subscript."""
    pieces = re.split(r"(\w_\w+)", text)
    return html(symbol(p[0], p[2:]) if index % 2 else p for index, p in enumerate(pieces))


@dataclass(frozen=True)
class Writer:
    """Writes one sample of a case."""

    case: Case
    row: int
    decimals: int | None  # None for every digit
    focus: Parameter  # in a large network, only its neuron is shown, and one in each other layer

    @property
    def is_large(self) -> bool:
        return len(self.case.network.parameters) > _SMALL_NETWORK

    @property
    def depth(self) -> int:
        return len(self.case.network.layers)

    def units(self, layer: int) -> Sequence[int]:
        if not self.is_large:
            return range(self.case.network.sizes[layer])
        if layer == self.focus.layer:
            return [self.focus.unit]
        return [int(self.case.targets[self.row].argmax()) if layer == self.depth else 0]

    def parameters(self, layer: int) -> list[Parameter]:
        """Of many weights, those with the largest inputs, and the one in focus."""
        step, found = self.case.passes[layer - 1], []
        for unit in self.units(layer):
            sources = set(
                self.largest(step.inputs[self.row])
                if self.is_large
                else range(step.inputs.shape[1])
            )
            if self.focus[:2] == (layer, unit) and self.focus.source is not None:
                sources.add(self.focus.source)
            found += [Parameter(layer, unit, source) for source in sorted(sources)]
            if self.case.network.layers[layer - 1].bias is not None:
                found.append(Parameter(layer, unit))
        return found

    @staticmethod
    def largest(values: Array, most: int = _MOST_TERMS) -> list[int]:
        return sorted(np.argsort(-np.abs(values), kind="stable")[:most].tolist())

    def number(self, value: float) -> str:
        if self.decimals is None or not value:
            text = number_text(value)
        elif not 1e-7 <= abs(value) < 1e9:
            text = re.sub(r"e\+?(-?)0?", r"e\1", f"{value:.3g}")
        else:  # small numbers get more decimals, so as to keep three digits
            places = max(
                self.decimals, min(self.decimals, 3) - 1 - math.floor(math.log10(abs(value)))
            )
            text = f"{value:.{places}f}".rstrip("0").rstrip(".")
        return text.replace("-", "−")

    def factor(self, value: float) -> str:
        return f"({self.number(value)})" if value < 0 else self.number(value)

    def product(self, *values: float) -> str:
        return " × ".join(map(self.factor, values))

    def dot(self, first: Array, second: Array, most: int = _MOST_TERMS, keep: int = -1) -> str:
        """a × b + c × d + …, with the smaller terms of a long sum gathered at the end."""
        terms = first * second
        weight = np.where(np.arange(len(terms)) == keep, np.inf, terms)
        shown = self.largest(weight, len(terms) if len(terms) <= most + 2 else most)
        parts = [self.product(first[index], second[index]) for index in shown]
        if len(shown) < len(terms):
            rest = self.factor(np.delete(terms, shown).sum())
            parts.append(f"[the other {len(terms) - len(shown)} add up to {rest}]")
        return " + ".join(parts)

    def neuron(self, neuron: Neuron, letter: str = "") -> Html:
        """x for an input, a for a hidden neuron's output and y for the network's; or `letter`."""
        column, unit = neuron
        plain = "x" if column == 0 else "y" if column == self.depth else "a"
        layered = self.depth > 1 and (bool(letter) or plain == "a")
        return symbol(letter or plain, unit + 1, column if layered else None)

    def parameter(self, p: Parameter) -> Html:
        layer = p.layer if self.depth > 1 else None
        if p.source is None:
            return symbol("b", p.unit + 1, layer)
        return symbol("w", f"{p.unit + 1},{p.source + 1}", layer)

    def line(self, left: Content, working: Iterable[Content], value: float, key: str = "") -> Html:
        """left = working = … = value. The value carries its exact number, and `key` names it."""
        result = tag("b", self.number(value), data_value=repr(float(value)), data_of=key or None)
        steps = (tag("span.working-step", "= ", step, " ") for step in working)
        return tag(
            "div.line", tag("span", left), tag("span", steps, tag("span.result", "= ", result))
        )
