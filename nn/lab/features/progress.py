"""The curves over the epochs."""

from collections.abc import Iterable

from nn.lab.context import Lab
from nn.lab.engine.snapshot import Reading, readings_of
from nn.lab.features.tips import show_curves_tip
from nn.lab.state import Pin
from nn.lab.ui import formats
from nn.lab.ui.markup import Html, html, tag
from nn.lab.ui.screen import Screen
from nn.metrics import Result
from nn.plots import Curve, HistoryPlot
from nn.plots.base import round_up

_PARTS = ("train", "test", "validation")


def loss_name(lab: Lab) -> str:
    """Alike for losses that are on one scale."""
    return f"{lab.run.loss.name}, balanced" if lab.settings.balance else lab.run.loss.name


def show(lab: Lab, screen: Screen) -> None:
    run, put, is_regression = lab.run, screen.put, lab.problem.regression
    # A perceptron's loss is zero at zero weights, so its mistakes are plotted instead.
    error = "mistakes" if run.start.is_perceptron else "loss"
    score = "R²" if is_regression else "accuracy"
    measure, title = ("score", score) if lab.settings.curve == "score" else (error, error)
    log, horizon = lab.settings.curve == "log", epochs_plotted(lab)
    best = run.now.best
    pins = [pin for pin in lab.state.pins if _is_comparable(lab, pin)]
    key = pins, measure
    pinned = lab.memo("pinned curves", key, lambda: [_judged(pin, measure) for pin in pins])

    def paint(plot: HistoryPlot) -> None:
        curves = _curves_of(run.history, measure)
        for pin, curve in zip(pins, pinned, strict=True):
            curves.append(curve._replace(colour=plot.theme.pins[pin.number - 1]))
        plot.show(curves, title, horizon, log=log, best=best and best.epoch)

    plot = screen.draw("plot-history", HistoryPlot, (run.now, horizon, key, log), paint)
    show_curves_tip(lab, screen, "plot-history", plot, title)
    put("pin-legend", pin_legend(pin.number for pin in pins))
    is_at_other_threshold = measure == "score" and lab.settings.threshold != 0.5
    put(
        "history-y",
        f"{title}, log scale" if log else f"{title} at ½" if is_at_other_threshold else title,
    )
    validation = run.now.validation
    put("validation-key", hidden=validation is None)
    put(
        "validation-loss",
        formats.number(validation.loss) if validation else "",
        data_value=repr(validation.loss) if validation else "",
    )
    put("best-key", f"▼ best: {best.epoch:,}" if best else "", hidden=best is None)
    put("set-curve-loss", error.capitalize())
    put("set-curve-score", score.capitalize())
    put("plot-history", aria_label=f"Train and test {title} by epoch; the latest are beside it.")
    for name, result in zip(_PARTS, run.now.reading(0)[1:], strict=True):
        put(f"{name}-loss", hidden=measure != "loss")
        put(f"{name}-plotted", _latest(result, measure, is_regression), hidden=measure == "loss")


def pin_legend(numbers: Iterable[int]) -> Html:
    return html(tag("span", tag(f"i.stroke.pin-{n - 1}"), f"pin {n}") for n in numbers)


def epochs_plotted(lab: Lab) -> float:
    if lab.run.start.epochs is not None:
        return lab.horizon
    # It may converge at any moment, so the axis grows with it.
    return min(lab.horizon, 5 * round_up(max(lab.state.furthest / lab.run.rows / 5, 1)) // 1)


def _is_comparable(lab: Lab, pin: Pin) -> bool:
    """Whether its curve is on the same scale as this run's."""
    if lab.settings.curve == "score":
        return pin.is_regression == lab.problem.regression
    return pin.loss == loss_name(lab)


def _latest(result: Result | None, measure: str, is_regression: bool) -> str:
    if result is None:
        return formats.NOTHING
    return formats.score(result, is_regression) if measure == "score" else f"{result.mistakes:,}"


def _curves_of(history: list[Reading], measure: str) -> list[Curve]:
    curves = []
    for name in _PARTS:
        # A reading has no results until it has been scored.
        scored = [reading for reading in history if getattr(reading, name)]
        epochs = [reading.epoch for reading in scored]
        if values := [getattr(getattr(reading, name), measure) for reading in scored]:
            is_dashed, is_dotted = name == "train", name == "validation"
            curves.append(Curve(name, epochs, values, dashed=is_dashed, dotted=is_dotted))
    return curves


def _judged(pin: Pin, measure: str) -> Curve:
    """Its validation curve; or else its test curve; or else its training curve."""
    curve = _curves_of(readings_of(pin.curve), measure)[-1]
    return curve._replace(label=f"pin {pin.number}, {curve.label}", dashed=False, dotted=False)
