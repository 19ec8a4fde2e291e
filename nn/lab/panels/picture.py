"""The main plot, with its titles and legend."""

import nn
from nn.data import Problem
from nn.data.tables.table import excerpt
from nn.lab.panels.base import Panel
from nn.lab.ui import formats
from nn.lab.ui.markup import Content, Html, html, swatch, tag
from nn.plots import DataPlot, Gallery, HiddenPlot, Plot
from nn.plots.heat import Neuron
from nn.plots.images import template
from nn.plots.maps import target_span


def solution(problem: Problem, bias: bool) -> nn.Network:
    inputs, targets = problem.train[1:]
    return problem.kept("solution", bias, lambda: nn.least_squares(inputs, targets, bias))


class Picture(Panel):
    def show(self) -> None:
        e, put = self.experiment, self.screen.put
        s, problem, now = e.settings, e.problem, e.run.now
        axes, pointed = (s.x, s.y), self.attention.pointed
        put("picture", data_pictures=str(s.source.pictures).lower())
        neuron = pointed if self.has(pointed) else None
        if problem.dataset.image_side:
            self._show_pictures(neuron)
            return
        if neuron == (len(now.network.layers), 0) and now.network.sizes[-1] == 1:
            neuron = None  # the plot is of that neuron already
        space = 0 if neuron or problem.dataset.obstacle else s.space
        ringed = now.tally.last_row
        crossed = bool(now.seen) and not e.run.examiner.is_costly and not neuron
        key = (
            now.network,
            problem.preparation,
            crossed,
            axes,
            neuron,
            space,
            ringed,
            s.test,
            s.hard,
            s.solved,
        )
        plot: Plot | None
        if space:
            plot = self.screen.draw(
                "plot-data",
                HiddenPlot,
                key,
                lambda p: p.show(problem, now.network, space, axes, test=s.test, hard=s.hard),
            )
        else:
            solvable = s.solved and not problem.dataset.obstacle
            rival = solution(problem, s.bias == "all") if solvable else None
            plot = self.screen.draw(
                "plot-data",
                DataPlot,
                key,
                lambda p: p.show(
                    problem,
                    now.network,
                    axes,
                    test=s.test,
                    hard=s.hard,
                    neuron=neuron,
                    rival=rival,
                    ringed=ringed,
                    crossed=crossed,
                ),
            )
        across, up = plot.titles if plot else ("", "")
        put("data-x", across)
        put("data-y", up)
        title = "Hidden space" if space else "What it has learned"
        put("data-title", self.neuron_name(neuron) if neuron else title)
        put(
            "data-ramp",
            hidden=not neuron or (problem.regression and len(problem.dataset.names) == 1),
        )
        put("data-legend", self._legend())
        put("data-note", self._note(s.space), style="opacity:0" * (space != s.space))
        put("plot-data", aria_label=self._description(title, across, up))

    def _show_pictures(self, neuron: Neuron | None) -> None:
        e, put = self.experiment, self.screen.put
        problem, now = e.problem, e.run.now
        neuron = neuron if neuron and neuron[0] else None

        def paint(plot: Gallery) -> None:
            if neuron:
                plot.show([template(now.network, *neuron)])
            elif now.outputs is None:
                plot.show([])
            else:
                plot.show_misread(problem, now.outputs)

        self.screen.draw("plot-data", Gallery, (now, neuron), paint)
        result, rows = now.test or now.train, len(problem.judged.rows)
        note = f"It gets {result.mistakes:,} of {rows:,} wrong. The worst:" if result else "…"
        put("data-title", "Reading handwriting")
        put("misread", f"What {self.neuron_name(neuron).lower()} looks for:" if neuron else note)
        put("data-ramp", hidden=not neuron)
        put("data-legend", html())
        put(
            "data-note",
            "Under each is its true digit → the answer given.",
            style="opacity:0" * bool(neuron),
        )
        put("plot-data", aria_label=note)

    def _legend(self) -> Html:
        s, problem = self.experiment.settings, self.experiment.problem
        items: list[Content] = [(swatch(i), name) for i, name in enumerate(problem.dataset.classes)]
        if problem.regression and len(problem.dataset.names) == 1:
            items = [(tag("i.swatch.class-1.shape-0"), "data"), (tag("i.stroke.ink"), "prediction")]
            if s.hidden:
                items.append((tag("i.stroke.thin"), "neurons’ parts"))
        elif problem.regression:
            low, high = (formats.brief(end, 3) for end in target_span(problem))
            items = [(f"{excerpt(problem.dataset.target_name, 12)}: {low}", tag("i.ramp"), high)]
        if s.test and len(problem.test.rows):
            items.append((tag("i.swatch.hollow"), "test"))
        return html(tag("span", item) for item in items)

    def _note(self, space: int) -> str:
        s, problem = self.experiment.settings, self.experiment.problem
        if space:
            wide = s.hidden[space - 1] > 2
            flattened = f", in 2 of its {s.hidden[space - 1]} dimensions" if wide else ""
            return f"Points and grid as bent by layer {space}{flattened}."
        if len(problem.dataset.names) > 2:
            crosses = " × is a real mistake." * (not problem.regression)
            return f"A slice, with the other features fixed.{crosses}"
        return ""

    def _description(self, title: str, across: str, up: str) -> str:
        e = self.experiment
        shown = "the prediction" if e.problem.regression else "the region of each class"
        text = f"{title}: {e.settings.source.title} points and {shown}, {up} against {across}."
        if e.state != "running" and (result := e.run.now.test or e.run.now.train):
            text += f" The score is {formats.score(result, e.problem.regression)}."
        return text
