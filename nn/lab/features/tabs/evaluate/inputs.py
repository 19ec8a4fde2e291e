"""Which inputs matter or, for pictures, what the first layer looks for."""

from functools import partial

import numpy as np

from nn.arrays import Array
from nn.data.text import brief, excerpts
from nn.lab.context import Lab
from nn.lab.engine.importance import MOST_FEATURES, importances
from nn.lab.engine.jobs import Background
from nn.lab.features.tips import show_tip
from nn.lab.ui.markup import Html, html, tag
from nn.lab.ui.screen import Screen
from nn.plots import Gallery

_MOST_LISTED = 10


def _is_ranked(lab: Lab) -> bool:
    data = lab.problem.dataset
    return 1 < len(data.names) <= MOST_FEATURES and not data.image_side


def _shuffling(lab: Lab) -> Background[Array]:
    problem, network, loss = lab.problem, lab.network, lab.run.loss
    return lab.memo(
        "importances", lab.run.now, lambda: Background(importances(problem, network, loss))
    )


def polish(lab: Lab) -> bool:
    return _is_ranked(lab) and _shuffling(lab).go_on()


def show(lab: Lab, _: Array, screen: Screen) -> None:
    problem, now, put = lab.problem, lab.steady, screen.put
    put("importance", hidden=not _is_ranked(lab))
    put("pictures", hidden=not problem.dataset.image_side)
    if _is_ranked(lab):
        rises = _shuffling(lab).result
        put("importances", html() if rises is None else _bars(problem.dataset.names, rises))
        error = "share of mistakes" if lab.settings.is_perceptron else "loss"
        rows = problem.choosing_name
        how = f"The rise in the {error} when one column is shuffled among the {rows} rows."
        if not len(problem.validation.rows):
            how += " What it has learned by heart counts too; validation rows would avoid that."
        put("importance-note", "Worked out once training rests." if rises is None else how)
    elif problem.dataset.image_side:
        gallery = screen.draw("plot-weights", Gallery, now, lambda p: p.show_weights(now.network))
        weights = now.network.layers[0].weights
        show_tip(lab, screen, "plot-weights", gallery, partial(_describe_weight, weights))


def _bars(names: tuple[str, ...], rises: Array) -> Html:
    order = np.argsort(-rises, kind="stable")[:_MOST_LISTED].tolist()
    longest, labels = max(rises.max(), 1e-9), excerpts((names[index] for index in order), 28)
    return html(
        tag(
            "div",
            tag("span", label),
            tag("i", style=f"--share:{max(rise, 0) / longest:.1%}"),
            tag("b", brief(round(rise, 4), 2)),
        )
        for label, rise in zip(labels, rises[order].tolist(), strict=True)
    )


def _describe_weight(weights: Array, plot: Gallery, x: float, y: float) -> list[str]:
    found = plot.pixel_at(x, y)
    if found is None:
        return []
    return [f"Neuron {found[0] + 1}, pixel {found[1] + 1}", f"weight {brief(weights[found])}"]
