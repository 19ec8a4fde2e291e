"""Was it luck? Many seeds, and sweeps of one setting."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from nn.arrays import Array
from nn.data.text import brief
from nn.lab.context import Command, Lab, Outcome
from nn.lab.engine import baselines, build
from nn.lab.engine.jobs import RefusalError
from nn.lab.engine.sources import problem_id
from nn.lab.engine.sweeps import epochs_in, runs_in, variants_of, with_validation
from nn.lab.features.tabs.compare.listing import (
    axis_title,
    plotted,
    run_row,
    runs_table,
    score_title,
)
from nn.lab.features.tips import show_curves_tip, show_tip
from nn.lab.settings import links
from nn.lab.settings.setting_types import Number
from nn.lab.settings.sweep_catalog import SWEEPS
from nn.lab.state import State, Sweep, Trace
from nn.lab.transitions import paused, selected
from nn.lab.ui import formats
from nn.lab.ui.markup import Content, Html, html, tag
from nn.lab.ui.screen import Screen
from nn.plots import BoundariesPlot, Curve, HistoryPlot, Theme
from nn.uncertainty import is_more_often_right

_ACROSS = 10


def on_sweep(lab: Lab, varied: str, _: str) -> Outcome:
    settings, problem = with_validation(lab.settings), lab.problem
    if problem.dataset.obstacle or (varied in SWEEPS and not SWEEPS[varied].applies(settings)):
        raise RefusalError("That cannot be compared for this model and data.")
    own = build.problem_for(settings)
    judged = replace(own, test=own.validation)  # so that the baseline is scored on those
    sweep = Sweep(
        varied=varied,
        labels=tuple(variants_of(settings, varied)),
        choices={**links.spelled_out(settings), "x": settings.x, "y": settings.y},
        problem_id=problem_id(lab.state, lab.settings),
        title=settings.source.title,
        epochs=lab.epochs,
        is_regression=problem.regression,
        rows=judged.choosing_name,
        baseline=baselines.score_of(judged, baselines.constant(judged)),
        code=settings.parts.digest,
    )
    return Outcome(replace(paused(lab), sweep=sweep), (Command("scroll", "sweeps"),))


def on_halt(lab: Lab, *_: str) -> State:
    sweep = lab.state.sweep
    return replace(lab.state, sweep=replace(sweep, is_going=False)) if sweep else lab.state


def on_success(lab: Lab, _: str, text: str) -> State:
    try:
        return selected(lab.state, success=Number(1, 100).read(text.strip("% ")))
    except ValueError as error:
        raise RefusalError(f"The mark for success must be {error}.") from None


def show(lab: Lab, screen: Screen) -> None:
    sweep, selection, settings, put = lab.state.sweep, lab.state.selection, lab.settings, screen.put
    for varied, declared in SWEEPS.items():
        put(f"trial-{varied}", disabled=not declared.applies(settings))
    put("trial", hidden=sweep is None)
    put("enough", value=f"{selection.success:g}")
    if sweep is None:
        return
    done, total = len(sweep.traces), runs_in(sweep)
    put("trial-bar", value=(done + sweep.runs_in_hand) / total, hidden=not sweep.is_going)
    put("trial-halt", hidden=not sweep.is_going)
    ending = "Finished" if done == total else "Cancelled"
    about = f"{sweep.title}, {formats.count(sweep.epochs, 'epoch')} each"
    put(
        "trial-status",
        f"Running {total} times ({about})."
        if sweep.is_going
        else f"{ending}: {done} of {total} runs ({about}).",
    )
    key = sweep.labels, sweep.traces, sweep.epochs
    results = lab.memo(
        "sweep",
        (key, selection.success, score_title(lab)),
        lambda: _results(sweep, selection.success, score_title(lab)),
    )
    put("trial-results", results)
    put("trial-winner", lab.memo("winner", key, lambda: _winner(sweep)))
    put("trial-rows", _rows_note(sweep))
    _show_boundaries(lab, sweep, screen)
    axis = axis_title(selection.measure, sweep.is_regression, sweep.rows)

    def paint(plot: HistoryPlot) -> None:
        # One runaway must not flatten all the rest.
        ceiling = 2 * float(np.median([trace.loss[0] for trace in sweep.traces] or [0])) + 1
        curves = list(_medians(sweep, selection.measure, plot.theme))
        plot.show(
            curves, axis, sweep.epochs, ceiling=ceiling if selection.measure == "loss" else np.inf
        )

    plot = screen.draw("plot-trial", HistoryPlot, (key, axis), paint)
    show_curves_tip(lab, screen, "plot-trial", plot, axis)
    put("trial-y", axis)


def traces_by_variant(sweep: Sweep) -> dict[str, tuple[Trace, ...]]:
    return {
        label: tuple(trace for trace in sweep.traces if trace.variant == index)
        for index, label in enumerate(sweep.labels)
    }


def _medians(sweep: Sweep, measure: str, theme: Theme) -> Iterator[Curve]:
    for index, (label, traces) in enumerate(traces_by_variant(sweep).items()):
        if traces:
            values = np.array([plotted(measure, trace.loss, trace.score) for trace in traces])
            low, median, high = np.percentile(values, (10, 50, 90), axis=0)
            yield Curve(label, epochs_in(sweep), median, theme.colour(index), spread=(low, high))


def _results(sweep: Sweep, success: float, score: str) -> Html:
    rows = (
        run_row(tag(f"i.stroke.class-{index}"), label, _cells(sweep, traces, success))
        for index, (label, traces) in enumerate(traces_by_variant(sweep).items())
    )
    return runs_table(["Runs", "Final loss", score, "Succeeded", "Epochs to succeed"], rows)


def _cells(sweep: Sweep, traces: tuple[Trace, ...], success: float) -> list[Content]:
    if not traces:
        return [formats.NOTHING] * 4
    losses, scores = np.array([trace.final for trace in traces]).T
    mark = success / 100 - 1e-12
    succeeded = f"{(scores >= mark).sum()} of {len(traces)}"
    if diverged := sum(trace.diverged for trace in traces):
        succeeded = f"{succeeded}, {diverged} diverged"
    winners = (trace for trace, score in zip(traces, scores, strict=True) if score >= mark)
    reached = [
        epochs_in(sweep)[np.append(trace.score[:-1] >= mark, True).argmax()] for trace in winners
    ]
    return [
        _spread(losses, lambda loss: brief(loss, 2)),
        _spread(scores, partial(formats.share, regression=sweep.is_regression)),
        succeeded,
        _spread(np.array(reached), "{:,.0f}".format) if reached else formats.NOTHING,
    ]


def _spread(values: Array, written: Callable[[float], str]) -> Html:
    ends = np.percentile(values, (0, 50, 100))
    low, median, high = (written(each) if abs(each) < 1e6 else _ran_away(each) for each in ends)
    return html(median, tag("small", f"{low} to {high}") if abs(ends).min() < 1e6 else "")


def _ran_away(value: float) -> str:
    """Its digits would tell nothing, and fill the table."""
    return "over 10⁶" if value > 0 else "under −10⁶"


def _winner(sweep: Sweep) -> str:
    """Seed against seed, by the final loss. A perceptron's grows with its rate, so by mistakes."""
    variants = [(label, traces) for label, traces in traces_by_variant(sweep).items() if traces]
    seeds = min((len(traces) for _, traces in variants), default=0)
    if len(variants) == 1 or seeds < 2:
        return ""
    by_mistakes = sweep.choices.get("rule") == "perceptron"

    def error(trace: Trace) -> float:
        loss, score = trace.final
        return np.inf if trace.diverged else 1 - score if by_mistakes else loss

    errors = {label: np.array([*map(error, traces[:seeds])]) for label, traces in variants}
    medians = {label: float(np.median(each)) for label, each in errors.items()}
    best, second = sorted(medians, key=medians.__getitem__)[:2]
    if medians[best] == np.inf:
        return "With each of these, most runs diverged."
    if medians[second] == np.inf:
        return f"Most runs diverged with all but “{best}”."
    is_lower, is_higher = errors[best] < errors[second], errors[best] > errors[second]
    measure = "share of mistakes" if by_mistakes else "loss"
    figures = (
        f"a {sweep.rows} {measure} of {brief(medians[best], 2)} against "
        f"{brief(medians[second], 2)}, and lower for {is_lower.sum()} of {seeds} seeds"
    )
    if is_more_often_right(is_lower, is_higher):
        return f"“{best}” beats the next best, “{second}”: {figures}."
    return f"“{best}” and “{second}” are too close to call: {figures}."


def _rows_note(sweep: Sweep) -> str:
    baseline = f"A constant answer scores {formats.share(sweep.baseline, sweep.is_regression)}."
    if sweep.rows == "training":
        return f"They are judged on their training rows. {baseline}"
    held_back = f"{sweep.choices['validation']}% of the training rows, held back"
    return f"They are judged on {held_back}, and the test rows stay unseen. {baseline}"


def _show_boundaries(lab: Lab, sweep: Sweep, screen: Screen) -> None:
    has_any = bool(sweep.traces and sweep.traces[0].miniature)
    screen.put("boundaries", hidden=not has_any)
    if not has_any:
        return
    rows = [
        (index, label, start, traces[start : start + _ACROSS])
        for index, (label, traces) in enumerate(traces_by_variant(sweep).items())
        for start in range(0, runs_in(sweep) // len(sweep.labels), _ACROSS)
    ]

    def paint(plot: BoundariesPlot) -> None:
        miniatures = [[trace.miniature for trace in traces] for *_, traces in rows]
        keys = [plot.theme.colour(index) for index, *_ in rows]
        plot.show(miniatures, keys, _ACROSS, sweep.is_regression)

    def describe(plot: BoundariesPlot, x: float, y: float) -> list[str]:
        if (place := plot.run_at(x, y)) is None:
            return []
        _, label, start, traces = rows[place[0]]
        loss, score = traces[place[1]].final
        result = f"loss {brief(loss, 2)}, score {formats.share(score, sweep.is_regression)}"
        result = "diverged" if traces[place[1]].diverged else result
        return [label, f"Seed {start + place[1] + 1}: {result}"]

    screen.put("boundaries-frame", style=f"--rows:{len(rows)}")
    plot = screen.draw("plot-boundaries", BoundariesPlot, sweep.traces, paint)
    show_tip(lab, screen, "plot-boundaries", plot, describe)
