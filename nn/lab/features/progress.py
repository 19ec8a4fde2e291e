"""The curves over the epochs, and the small plot of the activation."""

from nn.lab.context import Lab
from nn.lab.engine.snapshot import Reading, readings_of
from nn.lab.state import Pin
from nn.lab.ui import formats
from nn.lab.ui.markup import html, tag
from nn.lab.ui.screen import Screen
from nn.plots import ActivationPlot, Curve, HistoryPlot
from nn.plots.base import round_up


def pin_colour(pin: Pin) -> int:
    return (0, 2, 3, 4)[pin.number - 1]  # not the blue, which is too like the current run's colour


def show(lab: Lab, screen: Screen) -> None:
    run, put = lab.run, screen.put
    # A perceptron's loss is zero at zero weights, so its mistakes are plotted instead.
    measure = "mistakes" if run.start.is_perceptron else "loss"
    horizon = float(lab.horizon)
    if run.start.epochs is None:  # it may converge at any moment, so grow with it
        horizon = min(horizon, 5 * round_up(max(lab.state.furthest / run.rows / 5, 1)) // 1)
    # Pins of another kind of loss would be on another scale; the Compare tab has those.
    pins = [pin for pin in lab.state.pins if pin.loss == run.loss.name]
    pinned = lab.memo("pinned curves", pins, lambda: [_judged(pin, measure) for pin in pins])

    def paint(plot: HistoryPlot) -> None:
        curves = _curves_of(run.history, measure)
        for pin, curve in zip(pins, pinned, strict=True):
            curves.append(curve._replace(colour=plot.theme.colour(pin_colour(pin))))
        plot.show(curves, measure, horizon)

    screen.draw("plot-history", HistoryPlot, (run.now, horizon, pins), paint)
    marks = (tag("span", tag(f"i.stroke.class-{pin_colour(p)}"), f"pin {p.number}") for p in pins)
    put("pin-legend", html(marks))
    put("history-y", measure)
    put("plot-history", aria_label=f"Train and test {measure} by epoch; the latest are above.")
    for name, result in (("train", run.now.train), ("test", run.now.test)):
        mistakes = f"{result.mistakes:,}" if result else formats.NOTHING
        put(f"{name}-mistakes", mistakes, hidden=measure == "loss")
        put(f"{name}-loss", hidden=measure != "loss")
    activation = lab.network.layers[0].activation
    screen.draw("plot-activation", ActivationPlot, activation, lambda plot: plot.show(activation))
    put("activation-name", activation.name)
    put("plot-activation", aria_label=f"The {activation.name} function and its slope.")


def _curves_of(history: list[Reading], measure: str) -> list[Curve]:
    curves = []
    epochs = [reading.epoch for reading in history]
    for name in ("train", "test"):
        results = filter(None, (getattr(reading, name) for reading in history))
        if values := [getattr(result, measure) for result in results]:
            curves.append(Curve(name, epochs, values, dashed=name == "train"))
    return curves


def _judged(pin: Pin, measure: str) -> Curve:
    """Its test curve or, with no test rows, its training curve."""
    curve = _curves_of(readings_of(pin.curve), measure)[-1]
    return curve._replace(label=f"pin {pin.number}", dashed=False)
