"""The settings, the run that they define, and whether it is playing."""

import time
from collections.abc import Iterable, Mapping
from enum import Enum, auto
from typing import Any

from nn.data import Problem
from nn.lab import links, model
from nn.lab.changes import Change, Parameter, is_live
from nn.lab.choices import Choices, choose, resolve
from nn.lab.pace import Pace
from nn.lab.run import Run
from nn.lab.settings import SETTINGS, Effect, Settings

_PATIENCE = 50  # epochs that a perceptron gets, on "auto", before it is stopped
_COSTLY = 2e7  # parameters × rows, past which a network is measured only between epochs
# Starting weights that were typed in outlast a change to anything but these.
_NEW_WEIGHTS = ("dataset", "features", "model", "layers", "bias", "init", "seed")


class Mode(Enum):
    IDLE = auto()
    TRAIN = auto()  # at the chosen pace, to the last epoch
    STEP = auto()  # at full speed, to a goal
    REPLAY = auto()  # the same, but to a place that a link or the timeline names


class Experiment:
    choices: dict[str, Any]
    run: Run
    mode: Mode
    goal: int  # in rows seen

    def __init__(self, fragment: str = "") -> None:
        self.notice = ""
        self.restarts = 0
        self._prepared: tuple[object, Problem] | None = None
        self.open(fragment)

    @property
    def settings(self) -> Settings:
        return self.run.settings

    @property
    def problem(self) -> Problem:
        return self.run.problem

    @property
    def epochs(self) -> int:
        return self.run.start.epochs or _PATIENCE

    @property
    def finished(self) -> bool:
        """Whether going on would change nothing."""
        return bool(self.run.failure) or (self.run.start.epochs is None and self.run.converged)

    @property
    def state(self) -> str:
        if self.mode is not Mode.IDLE:
            return "loading" if self.mode is Mode.REPLAY else "running"
        seen = self.run.now.seen
        if self.finished or (seen and seen % (self.epochs * self.run.rows) == 0):
            return "done"
        return "paused" if seen else "ready"

    @property
    def horizon(self) -> int:
        """The last epoch of the timeline and the curves."""
        reach = max(self.run.furthest, self.goal if self.mode is not Mode.IDLE else 1)
        return -(-reach // (self.epochs * self.run.rows)) * self.epochs

    def open(self, fragment: str) -> None:
        """Become what a link describes."""
        link = links.read(fragment)
        ignored = link.ignored + [
            f"{key} (it does not suit the other settings)" for key in resolve(link.choices).unsuited
        ]
        self._restart(link.choices)
        run, changes, seen = self.run, [], 0
        for text in filter(None, link.changes.split(",")):
            try:
                changes.append(links.read_change(text, run.rows, run.start, run.now.network))
            except ValueError as error:
                ignored.append(f"the change {links.excerpt(text)} (it must name {error})")
        try:
            seen = links.read_position(link.at or "0", run.rows)
        except ValueError as error:
            ignored.append(f"at={links.excerpt(link.at)} (it must be {error})")
        if changes:
            self._restart(link.choices, changes)
        self.seek(seen)
        more = f"; and {len(ignored) - 4} more" if len(ignored) > 4 else ""
        self.notice = f"Ignored in this link: {'; '.join(ignored[:4])}{more}." if ignored else ""

    def link(self, extra: Choices | None = None) -> str:
        """The short link of the address bar or, with `extra` choices, one to this very moment."""
        run = self.run
        if extra is None:
            main = {"dataset": run.start.dataset, "model": run.start.model}
            return links.write(main | self.choices, run.changes, run.rows)
        chosen = links.spelled_out(run.start) | self.choices | dict(extra)
        chosen = {key: value for key, value in chosen.items() if value or key not in extra}
        seen = (run.epoch + 1) * run.rows if run.failure else run.now.seen  # to fail again there
        return links.write(chosen, run.changes, run.rows, seen)

    def set(self, key: str, value: object) -> None:
        run, effect = self.run, SETTINGS[key].effect
        if value == getattr(self.settings, key):
            return
        if effect is Effect.VIEW:
            run.start, self.choices, _ = resolve(choose(self.choices, key, value))
            if key == "epochs" and self.mode is Mode.TRAIN:
                self._aim()
        elif is_live(key, run.start) and run.now.seen and not run.failure:
            self._change({key: value})
        else:
            goes_on = self.mode is Mode.TRAIN and (effect is Effect.LIVE or key == "points")
            typed = [] if key in _NEW_WEIGHTS else self._typed_start()
            self._restart(choose(self._current_choices(), key, value), typed)
            if goes_on:
                self.play()

    def use(self, choices: Choices) -> None:
        self._restart(choices)

    def edit(self, values: Mapping[Parameter, float]) -> None:
        self._change({parameter.key: value for parameter, value in values.items()})

    def reset(self) -> None:
        """Back to epoch 0 with the settings as they stand. A second reset drops typed weights."""
        typed = self._typed_start() if self.run.furthest or self.run.failure else []
        self._restart(self._current_choices(), typed)
        if typed:
            self.notice = "The starting weights that you typed are kept. Reset again to drop them."

    def play(self) -> None:
        if self.finished:
            self.reset()
        self._go(Mode.TRAIN, 0)
        self._aim()
        self._pace = Pace(self.run)

    def pause(self) -> None:
        if self.mode is Mode.TRAIN:
            self._settle()
        self.mode = Mode.IDLE

    def step(self, to: int | None = None) -> None:
        """To the end of the epoch, or `to` that many rows seen."""
        seen = self.goal if self.mode is Mode.STEP else self.run.now.seen
        self._go(Mode.STEP, to or (seen // self.run.rows + 1) * self.run.rows)

    def seek(self, seen: int) -> None:
        self.run.rewind(seen)
        self._go(Mode.REPLAY, seen)

    def work(self, seconds: float) -> bool:
        """Train for at most about this long. Returns whether there is more to do at once."""
        if self.mode is Mode.IDLE:
            return False
        run, goal, playing = self.run, self.goal, self.mode is Mode.TRAIN
        if playing and run.start.speed != "max":
            due = self._pace.due(run.start.speed, self.epochs)
            costly = len(run.now.network.parameters) * run.rows > _COSTLY
            goal = min(goal, -(-due // run.rows) * run.rows if costly else due)
        settle = playing and run.start.epochs is None
        run.advance(goal, time.perf_counter() + seconds, settle=settle)
        if run.now.seen >= self.goal or run.failure or (settle and run.converged):
            self.mode = Mode.IDLE
        return self.mode is not Mode.IDLE and run.now.seen < goal

    def _go(self, mode: Mode, goal: int) -> None:
        self.mode, self.goal = Mode.IDLE if self.problem.dataset.obstacle else mode, goal

    def _aim(self) -> None:
        self.goal = (self.run.epoch // self.epochs + 1) * self.epochs * self.run.rows

    def _settle(self) -> None:
        """Frames fall within epochs, but only a perceptron, watched row by row, rests there."""
        if not self.run.start.is_perceptron:
            self.run.rewind(self.run.epoch * self.run.rows)

    def _change(self, values: Mapping[str, object]) -> None:
        if self.mode is Mode.TRAIN:
            self._settle()
        elif self.mode is Mode.REPLAY:
            self.mode = Mode.IDLE
        self.run.change(values)

    def _current_choices(self) -> Choices:
        run = self.run
        made = [c for c in run.changes if c.key in SETTINGS and c.seen <= run.now.seen]
        return self.choices | {change.key: change.value for change in made}

    def _typed_start(self) -> list[Change]:
        return [c for c in self.run.changes if c.seen == 0 and c.key not in SETTINGS]

    def _restart(self, choices: Choices, changes: Iterable[Change] = ()) -> None:
        settings, kept, _ = resolve(choices)
        data = settings.source, settings.part(Effect.DATA)
        if self._prepared is None or self._prepared[0] != data:
            self._prepared = data, model.problem_for(settings)
        problem, changes = self._prepared[1], list(changes)
        if changes and len(problem.output_names) != self.run.now.network.sizes[-1]:
            changes = []  # a newly drawn class has given the network other outputs
        self.run, self.choices = Run(settings, problem, changes), kept
        self.mode, self.goal = Mode.IDLE, 0
        self.restarts += 1
