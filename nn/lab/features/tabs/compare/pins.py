"""This run beside earlier ones."""

from collections.abc import Iterator
from dataclasses import replace

from nn.lab.context import Lab
from nn.lab.engine.jobs import RefusalError
from nn.lab.engine.snapshot import Reading, curve_of, readings_of
from nn.lab.engine.sources import dataset_id
from nn.lab.engine.sweeps import judged_curves
from nn.lab.features.progress import pin_colour
from nn.lab.features.tabs.compare.listing import axis_title, plotted, run_row, runs_table
from nn.lab.features.tips import show_curves_tip
from nn.lab.settings import links
from nn.lab.settings.declarations import SETTINGS
from nn.lab.settings.setting_types import label_of
from nn.lab.state import Pin, State
from nn.lab.ui import formats
from nn.lab.ui.markup import Html, tag
from nn.lab.ui.screen import Screen
from nn.plots import Curve, HistoryPlot

MOST_PINS = 4


def on_pin(lab: Lab, *_: str) -> State:
    state, run = lab.state, lab.run
    if run.now.seen == run.first or not run.now.train:
        raise RefusalError("Train first: there is no curve to pin yet.")
    free = set(range(1, MOST_PINS + 1)) - {pin.number for pin in state.pins}
    if not free:
        raise RefusalError(f"Up to {MOST_PINS} runs can be pinned. Remove one first.")
    pin = Pin(
        number=min(free),
        title=run.start.source.title,
        dataset_id=dataset_id(state, run.start),
        choices=links.spelled_out(run.start),
        changes=state.changes,
        curve=curve_of(run.history),
        loss=run.loss.name,
        is_regression=lab.problem.regression,
    )
    return replace(state, pins=tuple(sorted((*state.pins, pin), key=lambda each: each.number)))


def on_unpin(lab: Lab, number: str, _: str) -> State:
    return replace(lab.state, pins=tuple(p for p in lab.state.pins if p.number != int(number)))


def show(lab: Lab, screen: Screen) -> None:
    run, pins, measure = lab.run, lab.state.pins, lab.state.selection.measure
    is_regression, horizon = lab.problem.regression, lab.horizon
    score = _final_score(run.history, is_regression)
    rows = [run_row(tag("i.stroke.accent"), "This run", [score, "", ""])]
    rows += [_pin_row(lab, pin) for pin in pins]
    heads = "Run", "Final score", "Differs from this run in", "Pinned"
    screen.put("pins", runs_table(heads, rows))
    axis = axis_title(measure, is_regression, len(lab.problem.test.rows) > 0)
    # An accuracy and an R² have no axis in common, and nor have two kinds of loss.
    alike = [
        pin
        for pin in pins
        if pin.is_regression == is_regression and (measure != "loss" or pin.loss == run.loss.name)
    ]
    pinned = lab.memo(
        "pins' curves", alike, lambda: [judged_curves(readings_of(p.curve)) for p in alike]
    )

    def paint(plot: HistoryPlot) -> None:
        names = [*(f"pin {pin.number}" for pin in alike), "this run"]
        colours = [*(plot.theme.colour(pin_colour(pin)) for pin in alike), plot.theme.accent]
        every = zip(names, [*pinned, judged_curves(run.history)], colours, strict=True)
        curves = [
            Curve(name, epochs, plotted(measure, loss, score), colour)
            for name, (epochs, loss, score), colour in every
        ]
        plot.show(curves, axis, horizon)

    plot = screen.draw("plot-pins", HistoryPlot, (run.now, alike, axis, horizon), paint)
    show_curves_tip(lab, screen, "plot-pins", plot, axis)
    screen.put("pins-y", axis)


def _pin_row(lab: Lab, pin: Pin) -> Html:
    score = _final_score(readings_of(pin.curve[-1:]), pin.is_regression)
    wiring = {"data_click": "compare.unpin", "data_arg": pin.number}
    remove = tag("button.link", "Remove", type="button", **wiring)
    cells = score, "; ".join(_differences(lab, pin)) or "nothing", remove
    return run_row(tag(f"i.stroke.class-{pin_colour(pin)}"), f"Pin {pin.number}", cells)


def _final_score(history: list[Reading], is_regression: bool) -> str:
    result = history[-1].test or history[-1].train
    return formats.score(result, is_regression) if result else formats.NOTHING


def _differences(lab: Lab, pin: Pin) -> Iterator[str]:
    """What sets the pinned run apart, as far as it bears on the numbers."""
    ours = links.spelled_out(lab.run.start)
    if pin.dataset_id != dataset_id(lab.state, lab.run.start):
        is_same_table = pin.title == lab.run.start.source.title
        yield "the table’s columns" if is_same_table else f"Dataset: {pin.title}"
    for key, theirs in pin.choices.items():
        setting = SETTINGS[key]
        if (
            key == "dataset"
            or not setting.bears_on_numbers
            or (key in ours and ours[key] == theirs)
        ):
            continue
        if key == "points":
            yield "other points"
        elif key in ours:
            pinned, present = (label_of(setting.kind, value) for value in (theirs, ours[key]))
            yield f"{setting.label}: {pinned}, not {present}"
        else:
            yield f"{setting.label}: {label_of(setting.kind, theirs)}"
    if pin.changes != lab.state.changes:
        yield "other mid-run changes or edits"
