"""How well scores rank the rows of one class above the others, whatever the threshold."""

from typing import NamedTuple

import numpy as np

from nn.arrays import Array, Mask


class Ranking(NamedTuple):
    """For each different score, from the highest down, what answering yes from there would give."""

    thresholds: Array
    found: Array  # rows that are rightly called yes
    false_alarms: Array

    @property
    def recall(self) -> Array:
        return self.found / float(self.found[-1])

    @property
    def precision(self) -> Array:
        return self.found / (self.found + self.false_alarms)

    @property
    def false_alarm_rate(self) -> Array:
        return self.false_alarms / float(self.false_alarms[-1])

    @property
    def roc_area(self) -> float:
        """The chance that a row of the class scores higher than one of the others."""
        return float(np.trapezoid(np.append(0, self.recall), np.append(0, self.false_alarm_rate)))

    @property
    def roc_area_error(self) -> float:
        """Its standard error if the scores were random."""
        yes, no = float(self.found[-1]), float(self.false_alarms[-1])
        return float(np.sqrt((yes + no + 1) / (12 * yes * no)))

    @property
    def average_precision(self) -> float:
        """The area under the precision–recall curve, taken as steps."""
        return float(np.diff(self.recall, prepend=0) @ self.precision)

    @property
    def balanced_threshold(self) -> float:
        """The one with the highest recall, less the rate of false alarms."""
        best = int((self.recall - self.false_alarm_rate).argmax())
        return float(self.thresholds[best : best + 2].mean())


def ranking_of(scores: Array, is_yes: Mask) -> Ranking | None:
    """None unless there are rows of both kinds."""
    if is_yes.all() or not is_yes.any():
        return None
    order = np.argsort(-scores, kind="stable")
    last_of_each = np.append(np.flatnonzero(np.diff(scores[order])), len(order) - 1)
    found = np.cumsum(is_yes[order])[last_of_each].astype(float)
    return Ranking(scores[order][last_of_each], found, last_of_each + 1 - found)
