"""The curves over the epochs, and the small plot of the activation."""

from nn.lab.engine.snapshot import Reading
from nn.lab.panels.base import Panel, pin_colour
from nn.lab.ui import formats
from nn.lab.ui.markup import html, tag
from nn.plots import ActivationPlot, Curve, HistoryPlot
from nn.plots.base import round_up


def curves_of(history: list[Reading], counted: bool) -> list[Curve]:
    """A perceptron's loss is zero at zero weights, so its mistakes are plotted instead."""
    curves = []
    epochs = [reading.epoch for reading in history]
    for name, results in ("train", [r.train for r in history]), ("test", [r.test for r in history]):
        if values := [r.mistakes if counted else r.loss for r in results if r]:
            curves.append(Curve(name, epochs, values, dashed=name == "train"))
    return curves


class Progress(Panel):
    def show(self) -> None:
        e, put = self.experiment, self.screen.put
        run, horizon = e.run, float(e.horizon)
        measure = "mistakes" if run.start.is_perceptron else "loss"
        if run.start.epochs is None:  # it may converge at any moment, so grow with it
            horizon = min(horizon, 5 * round_up(max(run.furthest / run.rows / 5, 1)) // 1)
        # Pins of another kind of loss would be on another scale; the Compare tab has those.
        pins = [(n, pin) for n, pin in sorted(self.lab.pins.items()) if pin.loss is run.loss]

        def paint(plot: HistoryPlot) -> None:
            curves = curves_of(run.history, run.start.is_perceptron)
            for number, pin in pins:
                judged = curves_of(pin.history, run.start.is_perceptron)[-1]
                colour = plot.theme.colour(pin_colour(number))
                curves.append(judged._replace(label=f"pin {number}", colour=colour, dashed=False))
            plot.show(curves, measure, horizon)

        self.screen.draw("plot-history", HistoryPlot, (run.now, horizon, pins), paint)
        marks = (tag("span", tag(f"i.stroke.class-{pin_colour(n)}"), f"pin {n}") for n, _ in pins)
        put("pin-legend", html(marks))
        put("history-y", measure)
        put("plot-history", aria_label=f"Train and test {measure} by epoch; the latest are above.")
        for name, result in (("train", run.now.train), ("test", run.now.test)):
            mistakes = f"{result.mistakes:,}" if result else formats.NOTHING
            put(f"{name}-mistakes", mistakes, hidden=measure == "loss")
            put(f"{name}-loss", hidden=measure != "loss")
        activation = run.now.network.layers[0].activation
        self.screen.draw(
            "plot-activation", ActivationPlot, activation, lambda p: p.show(activation)
        )
        put("activation-name", activation.name)
        put("plot-activation", aria_label=f"The {activation.name} function and its slope.")
