"""Was it luck? Many seeds, and sweeps of one setting."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from nn.lab.context import Command, Lab, Outcome
from nn.lab.engine.jobs import RefusalError
from nn.lab.engine.sources import problem_id
from nn.lab.engine.sweeps import SWEEPS, epochs_in, runs_in, variants_of
from nn.lab.features.tabs.compare.listing import axis_title, plotted, run_row, runs_table
from nn.lab.features.tips import show_curves_tip
from nn.lab.settings import links
from nn.lab.settings.declarations import SETTINGS
from nn.lab.settings.setting_types import Number
from nn.lab.state import State, Sweep, Trace
from nn.lab.transitions import paused, selected
from nn.lab.ui import formats
from nn.lab.ui.markup import Html, tag
from nn.lab.ui.screen import Screen
from nn.plots import Curve, HistoryPlot, Theme


def on_sweep(lab: Lab, varied: str, _: str) -> Outcome:
    settings, problem = lab.settings, lab.problem
    if problem.dataset.obstacle or not SETTINGS[varied].applies(settings):
        raise RefusalError("That cannot be compared for this model and data.")
    sweep = Sweep(
        varied=varied,
        labels=tuple(variants_of(settings, varied)),
        choices=links.spelled_out(settings),
        problem_id=problem_id(lab.state, settings),
        title=settings.source.title,
        epochs=lab.epochs,
        is_regression=problem.regression,
        has_test_rows=len(problem.test.rows) > 0,
    )
    return Outcome(replace(paused(lab), sweep=sweep), (Command("scroll", "sweeps"),))


def on_halt(lab: Lab, *_: str) -> State:
    sweep = lab.state.sweep
    return replace(lab.state, sweep=replace(sweep, is_going=False)) if sweep else lab.state


def on_success(lab: Lab, _: str, text: str) -> State:
    try:
        return selected(lab.state, success=Number(0, 100).read(text.strip("% ")))
    except ValueError as error:
        raise RefusalError(f"The mark for success must be {error}.") from None


def show(lab: Lab, screen: Screen) -> None:
    sweep, selection, settings, put = lab.state.sweep, lab.state.selection, lab.settings, screen.put
    for varied in SWEEPS:
        can_vary = SETTINGS[varied].applies(settings) and (varied != "layers" or settings.hidden)
        put(f"trial-{varied}", disabled=not can_vary)
    put("trial", hidden=sweep is None)
    put("enough", value=f"{selection.success:g}")
    if sweep is None:
        return
    done, total = len(sweep.traces), runs_in(sweep)
    put("trial-bar", value=(done + sweep.share_of_next) / total, hidden=not sweep.is_going)
    put("trial-halt", hidden=not sweep.is_going)
    ending = "Finished" if done == total else "Cancelled"
    about = f"{sweep.title}, {formats.count(sweep.epochs, 'epoch')} each"
    put(
        "trial-status",
        f"{'Running' if sweep.is_going else ending}: {done} of {total} runs ({about}).",
    )
    key = sweep.labels, sweep.traces, sweep.epochs
    results = lab.memo(
        "sweep", (key, selection.success), lambda: _results(sweep, selection.success)
    )
    put("trial-results", results)
    axis = axis_title(selection.measure, sweep.is_regression, sweep.has_test_rows)

    def paint(plot: HistoryPlot) -> None:
        # One runaway must not flatten all the rest.
        ceiling = 3 * max((trace.loss[0] for trace in sweep.traces), default=0) + 1
        curves = list(_medians(sweep, selection.measure, plot.theme))
        plot.show(curves, axis, sweep.epochs, ceiling=ceiling)

    plot = screen.draw("plot-trial", HistoryPlot, (key, axis), paint)
    show_curves_tip(lab, screen, "plot-trial", plot, axis)
    put("trial-y", axis)


def traces_by_variant(sweep: Sweep) -> dict[str, tuple[Trace, ...]]:
    stride = len(sweep.labels)
    return {label: sweep.traces[index::stride] for index, label in enumerate(sweep.labels)}


def _medians(sweep: Sweep, measure: str, theme: Theme) -> Iterator[Curve]:
    for index, (label, traces) in enumerate(traces_by_variant(sweep).items()):
        if traces:
            values = np.array([plotted(measure, trace.loss, trace.score) for trace in traces])
            low, median, high = np.percentile(values, (10, 50, 90), axis=0)
            yield Curve(label, epochs_in(sweep), median, theme.colour(index), spread=(low, high))


def _results(sweep: Sweep, success: float) -> Html:
    rows = (
        run_row(tag(f"i.stroke.class-{index}"), label, _cells(traces, success, sweep.is_regression))
        for index, (label, traces) in enumerate(traces_by_variant(sweep).items())
    )
    return runs_table(["Runs", "Succeeded", "Median score", "Range"], rows)


def _cells(traces: tuple[Trace, ...], success: float, is_regression: bool) -> list[str]:
    if not traces:
        return [formats.NOTHING] * 3
    finals = np.array([trace.score[-1] for trace in traces])
    succeeded = f"{(finals >= success / 100 - 1e-12).sum()} of {len(finals)}"
    if diverged := sum(trace.diverged for trace in traces):
        succeeded = f"{succeeded}, {diverged} diverged"
    scores = np.percentile(finals, (0, 50, 100))
    low, median, high = (formats.share(score, is_regression) for score in scores)
    return [succeeded, median, f"{low} to {high}"]
