"""The curves over the epochs, and the small plot of the activation."""

from nn.lab import formats
from nn.lab.panels.base import Panel
from nn.lab.run import Run
from nn.plots import ActivationPlot, Curve, HistoryPlot
from nn.plots.base import round_up


def curves_of(run: Run) -> list[Curve]:
    """A perceptron's loss is zero at zero weights, so its mistakes are plotted instead."""
    history, counted, curves = run.history, run.start.is_perceptron, []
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
        self.screen.draw(
            "plot-history",
            HistoryPlot,
            (run.now, horizon),
            lambda plot: plot.show(curves_of(run), measure, horizon),
        )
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
