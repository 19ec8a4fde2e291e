"""This run beside earlier ones."""

from collections.abc import Iterator
from dataclasses import replace

from nn.data.text import brief
from nn.lab.context import Lab
from nn.lab.engine.jobs import RefusalError
from nn.lab.engine.snapshot import Reading, curve_of, readings_of
from nn.lab.engine.sources import dataset_id, problem_id
from nn.lab.engine.sweeps import choosing_curves
from nn.lab.features.progress import loss_name
from nn.lab.features.tabs.compare.listing import (
    axis_title,
    plotted,
    run_row,
    runs_table,
    score_title,
)
from nn.lab.features.tips import show_curves_tip
from nn.lab.settings import links
from nn.lab.settings.changes import Change
from nn.lab.settings.declarations import SETTINGS
from nn.lab.settings.setting_types import label_of
from nn.lab.state import Pin, State
from nn.lab.ui import formats
from nn.lab.ui.markup import Content, Html, tag
from nn.lab.ui.screen import Screen
from nn.plots import Curve, HistoryPlot

MOST_PINS = 4
_CHANGES_NAMED = 3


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
        rows=run.rows,
        curve=curve_of(run.history),
        loss=loss_name(lab),
        final=curve_of([_final(lab)]),
        is_regression=lab.problem.regression,
        problem_id=problem_id(state, run.start),
        code=run.start.code,
    )
    return replace(state, pins=tuple(sorted((*state.pins, pin), key=lambda each: each.number)))


def on_unpin(lab: Lab, number: str, _: str) -> State:
    return replace(lab.state, pins=tuple(p for p in lab.state.pins if p.number != int(number)))


def show(lab: Lab, screen: Screen) -> None:
    run, pins, measure = lab.run, lab.state.pins, lab.state.selection.measure
    is_regression, horizon = lab.problem.regression, lab.horizon
    rows = [
        run_row(tag("i.stroke.accent"), "This run", [*_results(_final(lab), is_regression), "", ""])
    ]
    rows += [_pin_row(lab, pin) for pin in pins]
    heads = "Run", "Final loss", score_title(lab), "Differs from this run in", "Pinned"
    screen.put("pins", runs_table(heads, rows))
    has_validation = len(lab.problem.validation.rows) > 0
    screen.put("pins-unfair", hidden=has_validation or "data" in lab.settings.hide)
    axis = axis_title(measure, is_regression, lab.problem.choosing_name)
    # An accuracy and an R² have no axis in common, and nor have two kinds of loss.
    alike = [
        pin
        for pin in pins
        if bool(readings_of(pin.final)[0].validation) == has_validation
        and pin.is_regression == is_regression
        and (measure != "loss" or pin.loss == loss_name(lab))
    ]
    pinned = lab.memo(
        "pins' curves", alike, lambda: [choosing_curves(readings_of(p.curve)) for p in alike]
    )

    def paint(plot: HistoryPlot) -> None:
        names = [*(f"pin {pin.number}" for pin in alike), "this run"]
        colours = [*(plot.theme.pins[pin.number - 1] for pin in alike), plot.theme.accent]
        every = zip(names, [*pinned, choosing_curves(run.history)], colours, strict=True)
        curves = [
            Curve(name, epochs, plotted(measure, loss, score), colour)
            for name, (epochs, loss, score), colour in every
        ]
        plot.show(curves, axis, horizon)

    plot = screen.draw("plot-pins", HistoryPlot, (run.now, alike, axis, horizon), paint)
    show_curves_tip(lab, screen, "plot-pins", plot, axis)
    screen.put("pins-y", axis)


def _pin_row(lab: Lab, pin: Pin) -> Html:
    wiring = {"data_click": "compare.unpin", "data_arg": pin.number}
    remove = tag("button.link", "Remove", type="button", **wiring)
    results = _results(readings_of(pin.final)[0], pin.is_regression)
    cells = *results, "; ".join(_differences(lab, pin)) or "nothing", remove
    return run_row(tag(f"i.stroke.pin-{pin.number - 1}"), f"Pin {pin.number}", cells)


def _final(lab: Lab) -> Reading:
    return lab.run.now.reading(lab.run.now.seen / lab.run.rows)


def _results(final: Reading, is_regression: bool) -> list[Content]:
    if final.choosing is None:
        return [formats.NOTHING] * 2
    rows = tag("small", "validation" if final.validation else "training")
    return [(brief(final.choosing.loss, 3), rows), formats.score(final.choosing, is_regression)]


def _differences(lab: Lab, pin: Pin) -> Iterator[str]:
    """What sets the pinned run apart, as far as it bears on the numbers."""
    ours = links.spelled_out(lab.run.start)
    if pin.dataset_id != dataset_id(lab.state, lab.run.start):
        is_same_table = pin.title == lab.run.start.source.title
        yield "the table’s columns" if is_same_table else f"Dataset: {pin.title}"
    if pin.code and lab.run.start.code not in ("", pin.code):
        yield "other code"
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
    trained, so_far = (brief(round(each, 2), 10) for each in (pin.final[0, 0], _final(lab).epoch))
    if trained != so_far:
        yield f"Epochs: {trained}, not {so_far}"
    theirs_alone = [change for change in pin.changes if change not in lab.state.changes]
    yield from (f"with {text}" for text in _changes(theirs_alone, pin.rows))
    ours_alone = [change for change in lab.state.changes if change not in pin.changes]
    yield from (f"without {text}" for text in _changes(ours_alone, lab.run.rows))


def _changes(changes: list[Change], rows: int) -> Iterator[str]:
    for change in [each for each in changes if each.key in SETTINGS][:_CHANGES_NAMED]:
        setting = SETTINGS[change.key]
        value = label_of(setting.kind, change.value)
        yield f"{setting.label}: {value} from epoch {change.seen // rows:,}"
    if edits := sum(change.key not in SETTINGS for change in changes):
        yield formats.count(edits, "edited weight")
