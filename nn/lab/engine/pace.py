"""How far a run should have got by now, so that a person can watch it learn."""

import time

from nn.lab.engine.run import Run

_SPEEDS = {"slow": 0.25, "normal": 1.0, "fast": 4.0}
_LONGEST_GAP = 1.5  # seconds; a hidden tab's timers fire once a second


class Pace:
    """Starts slowly, because most happens in the first updates, and ends in about seven seconds."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._due = float(run.now.seen)
        self._then = time.perf_counter()

    def due(self, speed: str, epochs: int) -> int:
        """The number of rows that should have been seen."""
        run, now = self._run, time.perf_counter()
        total = min(max(epochs, 20), 600) * run.rows
        slowest = 5 if run.start.is_perceptron else total / 30  # rows a second
        rate = _SPEEDS[speed] * min(max(run.now.seen, slowest), total / 5)
        due = self._due + rate * min(now - self._then, _LONGEST_GAP)
        # A machine that cannot keep up runs at its own speed and builds up no debt.
        limit = run.now.seen + rate * _LONGEST_GAP + run.rows
        self._due, self._then = min(max(due, run.now.seen - run.rows), limit), now
        return int(self._due)
