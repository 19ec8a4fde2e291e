"""What there is to say of a single layer: the perceptron's tally, and the one-go solution."""

from itertools import islice

import nn
from nn.lab.panels.base import Panel
from nn.lab.panels.picture import solution
from nn.lab.settings.changes import Parameter
from nn.lab.ui import formats
from nn.lab.ui.markup import Content, html, tag
from nn.plots.data import has_arrow

_MOST_LISTED = 8


class SingleLayer(Panel):
    def on_mistake(self, *_: str) -> None:
        """Go on to the next row that the perceptron gets wrong."""
        e = self.experiment
        if e.run.start.is_perceptron and not e.problem.dataset.obstacle:
            e.pause()
            upcoming = islice(e.run.updates(), 2 * e.run.rows)  # at least one whole epoch
            e.step(next((update.seen for update in upcoming if update.deltas[0].any()), None))

    def on_pocket(self, *_: str) -> None:
        if pocket := self.experiment.run.now.tally.pocket:
            self.experiment.pause()
            (layer,) = pocket.layers
            sources = [*range(layer.weights.shape[1]), *([] if layer.bias is None else [None])]
            places = [
                Parameter(1, u, source) for u in range(len(layer.weights)) for source in sources
            ]
            self.experiment.edit({place: place.of(pocket) for place in places})

    def show(self) -> None:
        e, put = self.experiment, self.screen.put
        s, now = e.settings, e.run.now
        put("single", hidden=bool(s.hidden))
        put("mistake", hidden=not s.is_perceptron, disabled=not (now.train and now.train.mistakes))
        better = now.tally.pocket and now.train and now.tally.pocket_mistakes < now.train.mistakes
        small = len(now.network.parameters) <= 200  # each weight becomes a change in the link
        put("pocket", hidden=not (s.is_perceptron and small), disabled=not better)
        facts = self._tally() if s.is_perceptron else []
        if s.solved and not e.problem.dataset.obstacle:
            facts.append(self._solved())
        put("facts", html((tag("dt", term), tag("dd", text)) for term, text in facts))

    def _tally(self) -> list[tuple[Content, str]]:
        e = self.experiment
        run, tally, data = e.run, e.run.now.pocketed, e.problem.dataset
        last = best = formats.NOTHING
        if tally.last_row is not None:
            known = data.features[tally.last_row, :3].tolist()
            values = ", ".join("?" if x != x else formats.brief(x, 3) for x in known)
            label = data.classes[int(data.targets[tally.last_row])]
            last = f"({values}{', …' * (len(data.names) > 3)}), of class {label}"
        if tally.pocket:
            best = f"{tally.pocket_mistakes:,} wrong{self._weights(tally.pocket)}"
        row = run.now.seen % run.rows
        wrong = (
            f"{run.now.train.mistakes:,} of {run.rows:,} rows" if run.now.train else formats.NOTHING
        )
        facts: list[tuple[Content, str]] = [
            ("Wrong now", wrong),
            ("Corrections", f"{tally.corrections:,}" + f", at row {row} of this epoch" * bool(row)),
            ((tag("i.swatch.hollow.ring"), "Last corrected"), last),
            ("Best so far (pocket)", best),
        ]
        if has_arrow(e.problem, run.now.network):
            facts.append(("↗ Weight arrow", f"crosses the line towards class {data.classes[1]}"))
        return facts

    def _solved(self) -> tuple[Content, str]:
        problem = self.experiment.problem
        network = solution(problem, self.experiment.settings.bias == "all")
        name, samples = (
            ("test", problem.test) if len(problem.test.rows) else ("train", problem.train)
        )
        result = nn.evaluate(network, *samples[1:], regression=problem.regression)
        text = f"{name} {'R² ' * problem.regression}{formats.score(result, problem.regression)}"
        return (tag("i.stroke.dashed.accent"), "Least squares"), text + self._weights(network)

    @staticmethod
    def _weights(network: nn.Network) -> str:
        (layer,) = network.layers
        if len(layer.weights) > 1 or layer.weights.size > _MOST_LISTED:
            return ""
        bias = "" if layer.bias is None else f", b = {formats.brief(layer.bias[0].round(12), 3)}"
        weights = ", ".join(formats.brief(w, 3) for w in layer.weights[0].round(12))
        return f", with w = ({weights}){bias}"
