"""Each layer's gradient and updates over time, and its outputs now."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

import nn
from nn.arrays import Array
from nn.data.text import brief
from nn.lab.context import Lab
from nn.lab.engine.signals import LayerSignals, signals_of, some_rows
from nn.lab.engine.trail import Mark
from nn.lab.features.progress import epochs_plotted
from nn.lab.features.tips import show_curves_tip
from nn.lab.ui import formats
from nn.lab.ui.markup import Content, Html, html, tag
from nn.lab.ui.screen import Screen
from nn.plots import Curve, HistoryPlot
from nn.plots.base import short

_TITLES = {"gradient": "gradient", "update": "update ÷ weights"}
_REACH = 5  # marks to either side, of a running median
_DIVERGED = "The weights ran away, too suddenly for the gradients here to show all of it."
_BINS = 24
_WORRYING = 0.5  # of a layer, saturated or dead


def show(lab: Lab, screen: Screen) -> None:
    run, signal, horizon = lab.run, lab.state.selection.signal, epochs_plotted(lab)
    names = _names(lab.network)
    key = run.now, lab.settings, run.trail.whole_until
    epochs, sizes = lab.memo("sizes", key, lambda: _sizes(lab))

    def paint(plot: HistoryPlot) -> None:
        layers = zip(names, sizes[signal].T, plot.theme.depths(len(names)), strict=True)
        curves = [
            Curve(name, epochs[~np.isnan(own)], own[~np.isnan(own)], colour)
            for name, own, colour in layers
        ]
        plot.show(curves, _TITLES[signal], horizon, log=True)

    plot = screen.draw("plot-signals", HistoryPlot, (key, signal, horizon), paint)
    show_curves_tip(lab, screen, "plot-signals", plot, _TITLES[signal])
    screen.put("signal", value=signal)
    screen.put("signals-y", f"{_TITLES[signal]}, log scale")
    colours = screen.theme.depths(len(names))
    held = lab.steady, colours, None if lab.is_moving else key
    table, summary = lab.memo("layers", held, lambda: _readings(lab, sizes, colours))
    screen.put("layer-signals", table)
    has_diverged = isinstance(run.failure, nn.DivergedError)
    screen.put("layer-summary", _DIVERGED if has_diverged else summary)
    rows = formats.count(len(some_rows(lab.problem, lab.network).rows), "training row")
    screen.put("layer-rows", rows)


def _names(network: nn.Network) -> list[str]:
    return [*(f"Layer {number}" for number in range(1, len(network.layers))), "Output"]


def _sizes(lab: Lab) -> tuple[Array, dict[str, Array]]:
    """The epochs, and for each signal a row of the layers' sizes at each."""
    run, layers = lab.run, len(lab.network.layers)
    marks = run.trail.marks(run.now.seen) or _coming(lab)
    is_noisy = (run.start.batch or run.rows) < run.rows
    sizes = {}
    for signal in _TITLES:
        values = np.reshape([getattr(mark, signal) for mark in marks], (-1, layers))
        sizes[signal] = _running_medians(values) if is_noisy else values
    return np.array([mark.seen for mark in marks]) / run.rows, sizes


def _running_medians(values: Array) -> Array:
    """Unlike a mean, a median keeps a sudden change at its own epoch."""
    gap = np.full((_REACH, values.shape[1]), np.nan)
    padded = np.vstack([gap, values, gap])
    windows = np.sort([padded[lag:][: len(values)] for lag in range(2 * _REACH + 1)], axis=0)
    middles = (~np.isnan(windows)).sum(axis=0, keepdims=True) // 2  # NaN is sorted last
    medians: Array = np.take_along_axis(windows, middles, axis=0)[0]
    return medians


def _coming(lab: Lab) -> list[Mark]:
    """Before any update has been made, the first one."""
    run = lab.run
    if not run.is_batch_in_pieces:
        with suppress(nn.DivergedError), np.errstate(all="ignore"):
            return [run.trail.mark_of(next(run.updates()))._replace(seen=run.now.seen)]
    return []


def _readings(lab: Lab, sizes: dict[str, Array], colours: list[str]) -> tuple[Html, str]:
    layers = signals_of(lab.problem, lab.network, lab.run.loss)
    gradients, updates = (_latest(sizes[signal]) for signal in _TITLES)
    scales = [_scale(layers[:-1])] * (len(layers) - 1) + [_scale(layers[-1:])]
    rows = [
        tag(
            "tr",
            tag("th", tag("i.stroke", style=f"--colour:{colour}"), " ", name, scope="row"),
            (tag("td", cell) for cell in (*_outputs(layer, scale), *map(_written, latest))),
        )
        for name, colour, layer, scale, *latest in zip(
            _names(lab.network), colours, layers, scales, gradients, updates, strict=True
        )
    ]
    idle = "Saturated" if all(layer.dead is None for layer in layers) else "Dead"
    heads = "Layer", "Outputs", "Spread", idle, "Gradient", "Update"
    head = tag("tr", (tag("th", name, scope="col") for name in heads))
    return tag("table.listing.dense", tag("thead", head), tag("tbody", rows)), _summary(gradients)


def _latest(sizes: Array) -> list[float | None]:
    return [None if np.isnan(own[-1:]).all() else float(own[-1]) for own in sizes.T]


def _written(size: float | None) -> str:
    return formats.NOTHING if size is None else short(float(f"{size:.2g}"))


def _scale(layers: list[LayerSignals]) -> tuple[float, float]:
    """Hidden layers share one, so that a signal can be seen to shrink or to grow."""
    low = min((float(layer.outputs.min()) for layer in layers), default=0)
    high = max((float(layer.outputs.max()) for layer in layers), default=0)
    reach = float(f"{max(-low, high, 1):.2g}")
    return -reach if low < -0.2 * reach else 0, reach


def _outputs(layer: LayerSignals, scale: tuple[float, float]) -> Iterator[Content]:
    counts, _ = np.histogram(layer.outputs.clip(*scale), _BINS, scale)
    # Roots, so that ReLU's pile of zeros does not flatten all the rest.
    heights = np.sqrt(counts / counts.max()).tolist()
    bars = "".join(f"M{place} 1h.85v-{height:.2f}h-.85z" for place, height in enumerate(heights))
    frame = {"viewBox": f"0 0 {_BINS} 1", "preserveAspectRatio": "none", "aria_hidden": "true"}
    low, high = (tag("small", _written(end)) for end in scale)
    yield tag("span.histogram", low, tag("svg", tag("path", d=bars), **frame), high)
    yield _written(float(layer.outputs.std()))
    if layer.saturated is None and layer.dead is None:
        yield formats.NOTHING
    else:
        text = f"{layer.idle:.0%}"
        yield tag("mark", text) if layer.idle >= _WORRYING else html(text)


def _summary(gradients: list[float | None]) -> str:
    first, last = gradients[0], gradients[-1]
    if len(gradients) < 2 or first is None or not last:
        return ""
    if not first:
        return "No gradient reaches layer 1."
    if 0.5 < first / last < 2:
        return "The gradient is about as large in layer 1 as at the output."
    factor = brief(max(first / last, last / first), 2)
    if first > last:
        return f"The gradient is {factor} times larger in layer 1 than at the output."
    return f"The gradient is {factor} times smaller in layer 1 than at the output."
