"""Fair comparisons: pinned runs, many seeds, and sweeps of one setting."""

from collections.abc import Iterator

import numpy as np

from nn.arrays import Array
from nn.lab.engine.jobs import RefusalError
from nn.lab.engine.snapshot import Reading
from nn.lab.engine.sweeps import SWEEPS, Trace, Trial, differences
from nn.lab.panels.base import Lab, Panel, Pin, pin_colour
from nn.lab.settings.declarations import SETTINGS, Settings
from nn.lab.settings.setting_types import Number
from nn.lab.ui import formats
from nn.lab.ui.markup import Content, Html, html, tag
from nn.plots import Curve, HistoryPlot

MOST_PINS = 4


class Comparison(Panel):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._measure = "score"
        self._enough = 95.0

    def on_pin(self, *_: str) -> None:
        run, pins = self.experiment.run, self.lab.pins
        if run.now.seen == run.first or not run.now.train:
            raise RefusalError("Train first: there is no curve to pin yet.")
        free = [number for number in range(1, MOST_PINS + 1) if number not in pins]
        if not free:
            raise RefusalError(f"Up to {MOST_PINS} runs can be pinned. Remove one first.")
        pins[free[0]] = Pin(run.start, list(run.changes), run.history, run.loss)

    def on_unpin(self, number: str, _: str) -> None:
        self.lab.pins.pop(int(number), None)

    def on_trial(self, key: str, _: str) -> None:
        e = self.experiment
        if e.problem.dataset.obstacle or not SETTINGS[key].applies(e.settings):
            raise RefusalError("That cannot be compared for this model and data.")
        e.pause()
        self.lab.trial = Trial(e.settings, e.problem, e.epochs, key)

    def on_halt(self, *_: str) -> None:
        if self.lab.trial:
            self.lab.trial.going = False

    def on_measure(self, _: str, measure: str) -> None:
        self._measure = measure

    def on_enough(self, _: str, text: str) -> None:
        self.screen.doubt("enough")
        try:
            self._enough = Number(0, 100).read(text.strip("% ")) or 0
        except ValueError as error:
            raise RefusalError(f"The mark for success must be {error}.") from None

    def work(self, seconds: float) -> bool:
        if trial := self.lab.trial:
            trial.work(seconds)
        return bool(trial and trial.going)

    def show(self) -> None:
        if self.attention.tab == "compare":
            self._show_pins()
            self._show_trial()

    def _values(self, trace: Trace) -> Array:
        return trace.loss if self._measure == "loss" else trace.score.clip(-1)

    def _axis(self, regression: bool, tested: bool) -> str:
        name = "loss" if self._measure == "loss" else "R²" if regression else "accuracy"
        return f"{'test' if tested else 'training'} {name}"

    def _show_pins(self) -> None:
        e, put, pins = self.experiment, self.screen.put, sorted(self.lab.pins.items())
        run, theme = e.run, self.screen.theme
        rows = [_row(tag("i.stroke.accent"), "This run", [_score(run.history, run.start), "", ""])]
        for number, pin in pins:
            unlike = differences(run.start, pin.settings, run.changes, pin.changes)
            remove = tag(
                "button.link", "Remove", type="button", data_click="unpin", data_arg=number
            )
            cells = [_score(pin.history, pin.settings), "; ".join(unlike) or "nothing", remove]
            rows.append(_row(tag(f"i.stroke.class-{pin_colour(number)}"), f"Pin {number}", cells))
        put("pins", _table(["Run", "Final score", "Differs from this run in", "Pinned"], rows))
        axis = self._axis(e.problem.regression, bool(len(e.problem.test.rows)))

        def paint(plot: HistoryPlot) -> None:
            # An accuracy and an R² have no axis in common, and nor have two kinds of loss.
            alike = [
                (n, pin)
                for n, pin in pins
                if pin.settings.source.regression == e.problem.regression
                and (self._measure != "loss" or pin.loss is run.loss)
            ]
            named = [(f"pin {n}", pin.history, theme.colour(pin_colour(n))) for n, pin in alike]
            traces = [
                (name, Trace.of(h), c)
                for name, h, c in [*named, ("this run", run.history, theme.accent)]
            ]
            plot.show(
                [Curve(name, t.epochs, self._values(t), c) for name, t, c in traces],
                axis,
                e.horizon,
            )

        self.screen.draw("plot-pins", HistoryPlot, (run.now, pins, axis, e.horizon), paint)
        put("pins-y", axis)

    def _show_trial(self) -> None:
        trial, put, s = self.lab.trial, self.screen.put, self.experiment.settings
        for key in SWEEPS:
            put(
                f"trial-{key}",
                disabled=not SETTINGS[key].applies(s) or (key == "layers" and not s.hidden),
            )
        put("trial", hidden=trial is None)
        put("enough", value=f"{self._enough:g}")
        if trial is None:
            return
        put("trial-bar", value=trial.progress, hidden=not trial.going)
        put("trial-halt", hidden=not trial.going)
        status = (
            "Running" if trial.going else "Finished" if trial.done == trial.total else "Cancelled"
        )
        epochs = formats.count(trial.epochs, "epoch")
        about = f"{trial.variants[0].settings.source.title}, {epochs} each"
        put("trial-status", f"{status}: {trial.done} of {trial.total} runs ({about}).")
        axis = self._axis(trial.problem.regression, bool(len(trial.problem.test.rows)))
        results = self.remember((trial, trial.done, self._enough), lambda: self._results(trial))
        put("trial-results", results)
        self.screen.draw(
            "plot-trial",
            HistoryPlot,
            (trial, trial.done, axis),
            lambda plot: plot.show(list(self._medians(trial, plot)), axis, trial.epochs),
        )
        put("trial-y", axis)

    def _medians(self, trial: Trial, plot: HistoryPlot) -> Iterator[Curve]:
        for index, variant in enumerate(trial.variants):
            if variant.traces:
                values = np.array([self._values(trace) for trace in variant.traces])
                values = values.clip(
                    max=3 * values[:, 0].max() + 1
                )  # one runaway must not hide all
                low, median, high = np.percentile(values, (10, 50, 90), axis=0)
                colour = plot.theme.colour(index)
                yield Curve(variant.label, trial.grid, median, colour, spread=(low, high))

    def _results(self, trial: Trial) -> Html:
        rows = []
        for index, variant in enumerate(trial.variants):
            finals = np.array([trace.score[-1] for trace in variant.traces])
            cells = [formats.NOTHING] * 3
            if len(finals):
                good = int((finals >= self._enough / 100 - 1e-12).sum())
                lost = f", {variant.diverged} diverged" * bool(variant.diverged)
                low, median, high = (
                    formats.share(value, trial.problem.regression)
                    for value in np.percentile(finals, (0, 50, 100))
                )
                cells = [f"{good} of {len(finals)}{lost}", median, f"{low} to {high}"]
            rows.append(_row(tag(f"i.stroke.class-{index}"), variant.label, cells))
        return _table(["Runs", "Succeeded", "Median score", "Range"], rows)


def _score(history: list[Reading], settings: Settings) -> str:
    result = history[-1].test or history[-1].train
    return formats.score(result, settings.source.regression) if result else formats.NOTHING


def _row(mark: Html, name: str, cells: list[str]) -> Html:
    return tag("tr", tag("th", mark, " ", name, scope="row"), (tag("td", cell) for cell in cells))


def _table(heads: list[str], rows: Content) -> Html:
    head = tag("tr", (tag("th", name, scope="col") for name in heads))
    return html(tag("table.listing.wraps", tag("thead", head), tag("tbody", rows)))
