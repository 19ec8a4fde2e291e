"""The main plot, with its titles and legend."""

from functools import partial

from nn.data.text import excerpt, excerpts
from nn.lab.context import Lab
from nn.lab.features import main_plot_tip
from nn.lab.features.neurons import if_drawn, neuron_name
from nn.lab.features.single_layer import solution
from nn.lab.features.tips import show_tip
from nn.lab.settings.declarations import SETTINGS
from nn.lab.state import Neuron
from nn.lab.ui import formats
from nn.lab.ui.markup import Content, Html, html, swatch, tag
from nn.lab.ui.screen import Screen
from nn.plots import DataPlot, Gallery, HiddenPlot, Plot
from nn.plots.grid import plane_of
from nn.plots.images import template
from nn.plots.maps import present_classes, target_ends

_UNSEEN = "opacity:0"  # for a note that keeps its room, so that nothing jumps under the pointer


def polish(lab: Lab) -> bool:
    """A wide network's regions are coarse while it trains, and made smooth once it rests."""
    settings, network = lab.settings, lab.network
    if settings.source.pictures or settings.space or not lab.canvases.is_in_view("plot-data"):
        return False
    plane = plane_of(lab.problem, (settings.x, settings.y))
    if plane.flat or plane.is_refined(network):
        return False
    plane.refine(network)
    return True


def show(lab: Lab, screen: Screen) -> None:
    settings, problem, put = lab.settings, lab.problem, screen.put
    put(
        "view", hidden=not any(SETTINGS[key].applies(settings) for key in ("space", "test", "hard"))
    )
    put("picture", data_pictures=formats.flag(settings.source.pictures))
    neuron = if_drawn(lab, lab.state.pointer.neuron)
    if problem.dataset.image_side:
        _show_pictures(lab, neuron if neuron and neuron[0] else None, screen)
        return
    if neuron == (len(lab.network.layers), 0) and lab.network.sizes[-1] == 1:
        neuron = None  # the plot is of that neuron already
    space = 0 if neuron or problem.dataset.obstacle else settings.space
    plot = _draw_hidden(lab, space, screen) if space else _draw_inputs(lab, neuron, screen)
    across, up = plot.titles if plot else ("", "")
    put("data-x", across)
    put("data-y", up)
    title = "Hidden space" if space else "What it has learned"
    put("data-title", neuron_name(lab, neuron) if neuron else title)
    put("data-ramp", hidden=not neuron or (problem.regression and len(problem.dataset.names) == 1))
    put("data-legend", _legend(lab))
    put("data-note", _note(lab), style="" if space == settings.space else _UNSEEN)
    put("plot-data", aria_label=_description(lab, title, across, up))


def _draw_hidden(lab: Lab, layer: int, screen: Screen) -> Plot | None:
    problem, network, settings = lab.problem, lab.network, lab.settings
    axes, test, hard = (settings.x, settings.y), settings.test, settings.hard
    plot = screen.draw(
        "plot-data",
        HiddenPlot,
        (network, problem.preparation, layer, axes, test, hard, settings.threshold),
        lambda plot: plot.show(
            problem, network, layer, axes, test=test, hard=hard, threshold=settings.threshold
        ),
    )
    show_tip(lab, screen, "plot-data", plot, partial(main_plot_tip.of_hidden_space, lab))
    return plot


def _draw_inputs(lab: Lab, neuron: Neuron | None, screen: Screen) -> Plot | None:
    problem, network, settings, now = lab.problem, lab.network, lab.settings, lab.run.now
    axes, test, hard = (settings.x, settings.y), settings.test, settings.hard
    ringed = now.tally.last_row
    crossed = _has_crosses(lab) and not neuron
    rival, quick = solution(lab), not plane_of(problem, axes).is_refined(network)

    def paint(plot: DataPlot) -> None:
        plot.show(
            problem,
            network,
            axes,
            test=test,
            hard=hard,
            neuron=neuron,
            rival=rival,
            ringed=ringed,
            crossed=crossed,
            quick=quick,
            threshold=settings.threshold,
        )

    key = network, problem.preparation, axes, test, hard, neuron, rival, ringed, crossed, quick
    plot = screen.draw("plot-data", DataPlot, (key, settings.threshold), paint)
    show_tip(lab, screen, "plot-data", plot, partial(main_plot_tip.of_inputs, lab))
    return plot


def _has_crosses(lab: Lab) -> bool:
    return bool(lab.run.now.seen) and not lab.run.examiner.is_costly


def _show_pictures(lab: Lab, neuron: Neuron | None, screen: Screen) -> None:
    problem, now, put = lab.problem, lab.run.now, screen.put

    def paint(plot: Gallery) -> None:
        if neuron:
            plot.show([template(now.network, *neuron)])
        elif now.outputs is None:
            plot.show([])
        else:
            plot.show_misread(problem, now.outputs)

    plot = screen.draw("plot-data", Gallery, (now, neuron), paint)
    misread = None if neuron else plot
    show_tip(lab, screen, "plot-data", misread, partial(main_plot_tip.of_misread, lab))
    result, rows = now.test or now.train, len(problem.judged.rows)
    note = f"It gets {result.mistakes:,} of {rows:,} wrong. The worst:" if result else "…"
    put("data-title", "Reading handwriting")
    put("misread", f"What {neuron_name(lab, neuron).lower()} looks for:" if neuron else note)
    put("data-ramp", hidden=not neuron)
    put("data-legend", html())
    put("data-note", html("Under each is its true digit → the answer given."))
    put("data-note", style=_UNSEEN if neuron else "")
    put("plot-data", aria_label=note)


def _legend(lab: Lab) -> Html:
    settings, problem = lab.settings, lab.problem
    classes = present_classes(problem) if len(problem.dataset) or lab.state.model else {}
    names = excerpts(classes.values(), 20)
    items: list[Content] = [(swatch(i), name) for i, name in zip(classes, names, strict=True)]
    if problem.regression and len(problem.dataset.names) == 1:
        items = [(tag("i.swatch.class-1.shape-0"), "data"), (tag("i.stroke.ink"), "prediction")]
        if settings.hidden:
            items.append((tag("i.stroke.thin"), "neurons’ parts"))
    elif problem.regression:
        low, high = target_ends(problem)
        items = [(f"{excerpt(problem.dataset.target_name, 12)}: {low}", tag("i.ramp"), high)]
    if settings.test and len(problem.validation.rows):
        items.append((tag("i.swatch.hollow"), "held out"))
    elif settings.test and len(problem.test.rows):
        items.append((tag("i.swatch.hollow"), "test"))
    return html(tag("span", item) for item in items)


def _note(lab: Lab) -> Html:
    if layer := lab.settings.space:
        units = lab.settings.hidden[layer - 1]
        if units > 2:
            return html(f"As bent by layer {layer}, in 2 of its {units} dimensions.")
        return html(f"Points and grid as bent by layer {layer}.")
    if len(lab.problem.dataset.names) <= 2:
        return html()
    sliced = "A slice: the other features are held still."
    if lab.problem.regression:
        return html(sliced)
    unseen = None if _has_crosses(lab) else "visibility:hidden"
    return html(sliced, tag("span", " × is a real mistake.", style=unseen))


def _description(lab: Lab, title: str, across: str, up: str) -> str:
    regression, now = lab.problem.regression, lab.scores
    shown = "the prediction" if regression else "the region of each class"
    text = f"{title}: {lab.settings.source.title} points and {shown}, {up} against {across}."
    if lab.status != "running" and (result := now.test or now.train):
        return f"{text} The score is {formats.score(result, regression)}."
    return text
