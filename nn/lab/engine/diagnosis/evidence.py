"""What is measured of a run before anything is said of it. None of it is of the test rows."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

import nn
from nn.arrays import Array
from nn.data import Problem
from nn.data.problem import Samples
from nn.data.steps import finished
from nn.lab.engine.run import Run
from nn.lab.engine.signals import LayerSignals, signals_of, some_rows
from nn.lab.settings.declarations import SETTINGS
from nn.lab.settings.suggestions import suggestion
from nn.linear import fitting_linear
from nn.metrics import r_squared

LEARNED = 0.8  # of the way from the constant answer's score to a perfect one
FAINT = 0.001  # a penalty that is never to blame
_ROOM = 0.1  # of that way, by which a simple yardstick must lead for there to be more to learn
_NEIGHBOURS = 3
_MOST_INPUTS_FOR_A_LINE = 40


class Evidence:
    def __init__(self, run: Run) -> None:
        self.run, self.settings, self.problem = run, run.settings, run.problem
        self.network, self.first_network = run.now.network, run.latest(run.first).network

    def usual(self, key: str) -> Any:  # noqa: ANN401
        """What the page suggests. Where that has failed too, a setting is seldom to blame."""
        return suggestion(self.settings, key)

    @cached_property
    def curve(self) -> Array:
        """Two rows: the rows seen, and the training loss there."""
        points = [(r.epoch * self.run.rows, r.train.loss) for r in self.run.history if r.train]
        return np.reshape(points, (-1, 2)).T

    @cached_property
    def losses(self) -> Array:
        """Since the last edit of a weight that made the loss jump."""
        seen, losses = self.curve
        edits = [change.seen for change in self.run.changes if change.key not in SETTINGS]
        places = np.searchsorted(seen, np.array(edits) - 0.5)
        jumps = [at for at in places if 0 < at < len(seen) and losses[at] > 1.5 * losses[at - 1]]
        found: Array = losses[max(jumps, default=0) :]
        return found

    @cached_property
    def constant_loss(self) -> float:
        """Of the best answer that ignores the inputs."""
        targets = self.problem.train.targets
        if self.run.loss.plain is nn.squared_error:
            return float(targets.var(axis=0).sum() / 2)
        shares = targets.mean(axis=0)
        if self.network.layers[-1].activation is not nn.softmax:
            shares = np.append(shares, 1 - shares)
        return float(-shares @ np.log(np.maximum(shares, 1e-12)))

    def loss_of(self, network: nn.Network) -> float:
        _, inputs, targets = some_rows(self.problem, network)
        output = network.layers[-1].activation
        return self.run.loss.value(output, network.forward(inputs)[-1], targets)

    @property
    def is_short(self) -> bool:
        return bool(self.run.epoch <= (self.usual("epochs") or 0) / 3)

    @property
    def is_slow(self) -> bool:
        return bool(self.settings.rate <= self.usual("rate") / 5)

    @property
    def is_stalled(self) -> bool:
        """It could do better, and has had epochs enough at a rate that is large enough."""
        return not (self.is_short or self.is_slow) and self.could_do_better

    def fall(self) -> float:
        """The share of the loss that the last quarter of the run has taken away."""
        earlier = self.losses[(len(self.losses) - 1) * 3 // 4]
        return float(1 - self.losses[-1] / earlier) if earlier else 0.0

    def roughness(self) -> float:
        """The mean rise from one epoch to the next, in the later half, as a share of the loss."""
        later = self.losses[len(self.losses) // 2 :]
        if len(later) < 3 or not later.any():
            return 0.0
        return float(np.maximum(np.diff(later), 0).mean() / later.mean())

    def growth(self) -> float:
        """Of the weights' length, since the start."""
        first = float(np.linalg.norm(self.first_network.parameters))
        return float(np.linalg.norm(self.network.parameters)) / max(first, 1.0)

    @cached_property
    def layers(self) -> list[LayerSignals]:
        return signals_of(self.problem, self.network, self.run.loss)

    @cached_property
    def first_layers(self) -> list[LayerSignals]:
        return signals_of(self.problem, self.first_network, self.run.loss)

    @cached_property
    def closed(self) -> float:
        """The share of the way from the constant answer's training score to a perfect one."""
        assert self.run.now.train is not None
        return share_closed(self.problem, self.run.now.train.score)

    @property
    def is_stuck(self) -> bool:
        return self.closed < 0.2

    @cached_property
    def could_do_better(self) -> bool:
        """A line, or a row's nearest neighbours, beat it. So what it misses is not just noise."""
        if self.closed >= 1 - _ROOM:
            return False
        return max(self._by_neighbours, self._by_line) > self.closed + _ROOM

    @property
    def is_curved(self) -> bool:
        """Neighbours beat the best line."""
        return self._by_neighbours > max(self._by_line, 0) + _ROOM

    @property
    def _by_neighbours(self) -> float:
        return self._yardstick(_answers_of_neighbours)

    @property
    def _by_line(self) -> float:
        is_few = self.problem.train.inputs.shape[1] <= _MOST_INPUTS_FOR_A_LINE
        return self._yardstick(_answers_of_a_line) if is_few else self._by_neighbours

    def _yardstick(self, answer: Callable[[Problem, Samples], Array]) -> float:
        problem, rows = self.problem, some_rows(self.problem, self.network)

        def measure() -> float:
            spread = rows.inputs.std(axis=0)
            spread = spread.max() if problem.dataset.image_side else spread
            scaled = (rows.inputs - rows.inputs.mean(axis=0)) / (spread + 1e-12)
            outputs = answer(problem, rows._replace(inputs=scaled))
            if problem.regression:
                return max(r_squared(outputs, rows.targets), 0)
            is_right = nn.classes_of(outputs) == nn.classes_of(rows.targets)
            return max(share_closed(problem, float(is_right.mean())), 0)

        return problem.kept(answer.__name__, len(rows.rows), measure)


def share_closed(problem: Problem, score: float) -> float:
    if problem.regression:
        return score
    classes = problem.dataset.targets[problem.train.rows].astype(np.intp)
    baseline = float(np.bincount(classes).max() / len(classes))
    return (score - baseline) / max(1 - baseline, 1e-9)


def _answers_of_neighbours(_: Problem, rows: Samples) -> Array:
    """Each row's answer is the mean target of the others that are nearest."""
    lengths = np.square(rows.inputs).sum(axis=1)
    distances = lengths - 2 * rows.inputs @ rows.inputs.T  # but for a constant in each row
    np.fill_diagonal(distances, np.inf)
    count = max(min(_NEIGHBOURS, len(lengths) // 4), 1)
    answers: Array = rows.targets[distances.argpartition(count - 1)[:, :count]].mean(axis=1)
    return answers


def _answers_of_a_line(problem: Problem, rows: Samples) -> Array:
    _, inputs, targets = rows
    if problem.regression:
        return nn.least_squares(inputs, targets)(inputs)
    output = nn.softmax if targets.shape[1] > 1 else nn.sigmoid
    return finished(fitting_linear(inputs, targets, output, nn.cross_entropy, 30))(inputs)
