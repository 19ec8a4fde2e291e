"""Many runs on one split of the data: from many seeds, and perhaps with one setting varied."""

import time
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from nn.arrays import Array
from nn.data import Problem
from nn.lab.engine.run import Run
from nn.lab.engine.snapshot import Reading
from nn.lab.settings.changes import Change
from nn.lab.settings.declarations import SETTINGS, Settings
from nn.lab.settings.setting_types import MOST_UNITS, Choice
from nn.lab.settings.suggestions import suggestion

SEEDS, SEEDS_IN_SWEEP = 20, 10
SWEEPS = {
    "optimizer": "Optimizer",
    "rate": "Learning rate",
    "layers": "Width",
    "activation": "Activation",
}
_POINTS = 101


class Trace(NamedTuple):
    """A run's curves on the rows that it is judged by."""

    epochs: Array
    loss: Array
    score: Array

    @classmethod
    def of(cls, history: list[Reading]) -> "Trace":
        judged = ((reading.epoch, reading.test or reading.train) for reading in history)
        rows = [(epoch, result.loss, result.score) for epoch, result in judged if result]
        return cls(*np.reshape(rows, (-1, 3)).T)


@dataclass
class Variant:
    label: str
    settings: Settings
    traces: list[Trace] = field(default_factory=list)  # each over the same epochs
    diverged: int = 0


def variants_of(s: Settings, key: str) -> list[Variant]:
    """`key` is one of SWEEPS, or "seed" to vary nothing else."""
    kind = SETTINGS[key].kind
    if key == "seed":
        return [Variant(f"{SEEDS} seeds", s)]
    if key == "rate":
        rates = {s.rate, *(float(f"{s.rate * factor:.1g}") for factor in (0.1, 0.3, 3, 10))}
        return [Variant(f"rate {rate:g}", replace(s, rate=rate)) for rate in sorted(rates)]
    if key == "layers":
        widths = {
            tuple(min(max(round(n * f), 1), MOST_UNITS) for n in s.layers)
            for f in (0.25, 0.5, 1, 2, 4)
        }
        return [Variant(f"neurons {kind.write(w)}", replace(s, layers=w)) for w in sorted(widths)]
    assert isinstance(kind, Choice)
    if key == "activation":
        return [Variant(label, replace(s, activation=name)) for name, label in kind.options.items()]
    # One rate cannot suit every optimizer, so the others get the rate suggested for them.
    others = (replace(s, optimizer=name) for name in kind.options)
    tuned = (s if o == s else replace(o, rate=suggestion(o, "rate")) for o in others)
    return [Variant(f"{kind.options[t.optimizer]}, rate {t.rate:g}", t) for t in tuned]


class Trial:
    """Goes seed by seed, so that when it is cancelled each variant has had the same seeds."""

    def __init__(self, settings: Settings, problem: Problem, epochs: int, key: str) -> None:
        self.variants, self.problem, self.epochs = variants_of(settings, key), problem, epochs
        self.seeds = SEEDS if key == "seed" else SEEDS_IN_SWEEP
        self.total, self.done = self.seeds * len(self.variants), 0
        self.grid = np.linspace(0, epochs, min(epochs + 1, _POINTS))
        self.going = True
        self._run: Run | None = None

    @property
    def progress(self) -> float:
        part = self._run.epoch / self.epochs if self._run else 0
        return (self.done + part) / self.total

    def work(self, seconds: float) -> None:
        deadline = time.perf_counter() + seconds
        while self.going and time.perf_counter() < deadline:
            seed, index = divmod(self.done, len(self.variants))
            variant = self.variants[index]
            run = self._run = self._run or Run(
                replace(variant.settings, seed=seed + 1), self.problem
            )
            settle = run.start.epochs is None
            run.advance(self.epochs * run.rows, deadline, settle=settle)
            if run.epoch >= self.epochs or run.failure or (settle and run.converged):
                epochs, *curves = Trace.of(run.history)
                variant.traces.append(
                    Trace(self.grid, *(np.interp(self.grid, epochs, c) for c in curves))
                )
                variant.diverged += bool(run.failure)
                run.release()
                self._run, self.done = None, self.done + 1
                self.going = self.done < self.total


def differences(
    ours: Settings, theirs: Settings, our_changes: list[Change], their_changes: list[Change]
) -> list[str]:
    """What sets `theirs` apart, as far as it bears on the numbers."""
    found = []
    if ours.source is not theirs.source:
        found.append(f"Dataset: {theirs.source.title}")
    for key, setting in SETTINGS.items():
        value = getattr(theirs, key)
        matters = setting.bears_on_numbers and setting.applies(theirs) and key != "dataset"
        if matters and (value != getattr(ours, key) or not setting.applies(ours)):
            kind, pair = setting.kind, (value, getattr(ours, key))
            texts = [kind.options[v] if isinstance(kind, Choice) else kind.write(v) for v in pair]
            unlike = f"{setting.label}: {', not '.join(texts[: 1 + setting.applies(ours)])}"
            found.append("other points" if key == "points" else unlike)
    return found + ["other mid-run changes or edits"] * (our_changes != their_changes)
