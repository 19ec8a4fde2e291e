"""The settings, the run that they define, and whether it is playing."""

import time
from collections.abc import Iterable, Mapping
from enum import Enum, auto
from typing import Any

import nn
from nn.data import Problem
from nn.lab.engine import build
from nn.lab.engine.jobs import RefusalError
from nn.lab.engine.pace import Pace
from nn.lab.engine.run import Run
from nn.lab.settings import links
from nn.lab.settings.catalog import OWN, Source
from nn.lab.settings.changes import Change, Parameter, is_live
from nn.lab.settings.declarations import SETTINGS, Effect, Settings
from nn.lab.settings.suggestions import Choices, choose, resolve

_PATIENCE = 50  # epochs that a perceptron gets, on "auto", before it is stopped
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
        self.own: Source | None = None  # the user's table, kept while other datasets are tried
        self.awaited: dict[str, Any] = {}  # from a link to a table that has yet to be opened
        self.plays_on_arrival = False
        self._drawing: Choices = {}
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
        run = self.run
        if self.mode in (Mode.TRAIN, Mode.STEP):
            return "running"
        if self.mode is Mode.REPLAY or not run.now.examined:
            return "loading"
        if run.now.seen == run.first and not run.failure:
            return "ready"
        return "done" if self.finished or run.now.seen % (self.epochs * run.rows) == 0 else "paused"

    @property
    def horizon(self) -> int:
        """The last epoch of the timeline and the curves."""
        reach = max(self.run.furthest, self.goal if self.mode is not Mode.IDLE else 0, 1)
        return -(-reach // (self.epochs * self.run.rows)) * self.epochs

    @property
    def model(self) -> nn.Model:
        settings = links.write(links.spelled_out(self.settings), [], 1).removeprefix("#")
        return nn.Model(self.run.now.network, self.problem.preparation, settings, self.run.epoch)

    def open(self, fragment: str) -> None:
        """Become what a link describes."""
        link = links.read(fragment)
        if link.choices.get("dataset") == OWN and not self.own:
            self.use({k: v for k, v in link.choices.items() if k in ("speed", "task", "hide")})
            self.awaited = link.choices
            self.notice = (
                "This link is for someone's own table, which no link holds. Open that file."
            )
            return
        self.use(link.choices)
        ignored = link.ignored + [
            f"{key} (it does not suit the other settings)"
            for key in resolve(link.choices, self.own).unsuited
        ]
        changes, seen = links.read_course(link, self.run, ignored)
        if changes:
            self.use(link.choices, changes)
        self.seek(seen)
        more = f"; and {len(ignored) - 4} more" if len(ignored) > 4 else ""
        self.notice = f"Ignored in this link: {'; '.join(ignored[:4])}{more}." if ignored else ""

    def link(self) -> str:
        """The short link of the address bar."""
        run = self.run
        main = {"dataset": run.start.dataset, "model": run.start.model}
        return links.write(main | self.choices, [] if run.opened else run.changes, run.rows)

    def link_here(self, choices: Choices) -> str:
        """A link to this very moment."""
        run = self.run
        # One row further makes a run that diverged do so again.
        seen = self.goal if self.mode is Mode.REPLAY else run.now.seen + bool(run.failure)
        return links.write(choices, run.changes, run.rows, seen)

    def shared_link(self, extra: Choices) -> str:
        """With every setting spelled out, and `extra` choices in place of the run's own."""
        chosen = links.spelled_out(self.run.start) | self.choices | dict(extra)
        return self.link_here({k: value for k, value in chosen.items() if value or k not in extra})

    def use(
        self, choices: Choices, changes: Iterable[Change] = (), opened: nn.Model | None = None
    ) -> None:
        """Start a new run."""
        if choices.get("dataset") == OWN and self.own and self.own.saved and not opened:
            opened, choices = self.own.saved  # without rows, there is no other network to make
        settings, kept, _ = resolve(choices, self.own)
        data = settings.source, settings.part(Effect.DATA), opened
        if self._prepared is None or self._prepared[0] != data:
            self._prepared = (
                data,
                build.problem_for(settings, opened.preparation if opened else None),
            )
        problem, changes = self._prepared[1], list(changes)
        if (
            changes
            and not opened
            and build.sizes_for(settings, problem) != self.run.now.network.sizes
        ):
            changes = []  # a new class or category has given the network another shape
        if self.restarts:
            self.run.release()
        self.run, self.choices = Run(settings, problem, changes, opened), kept
        self.mode, self.goal, self.plays_on_arrival = Mode.IDLE, 0, False
        self.restarts += 1
        if settings.dataset == "drawn":
            self._drawing = {"points": settings.points}

    def set(self, key: str, value: object) -> None:
        run, effect = self.run, SETTINGS[key].effect
        if value == getattr(self.settings, key):
            return
        if effect is Effect.VIEW:
            run.start, self.choices, _ = resolve(choose(self.choices, key, value), self.own)
            if key == "epochs" and self.mode is Mode.TRAIN:
                self._aim()
        elif is_live(key, run.start) and (run.now.seen or run.opened) and not run.failure:
            self._change({key: value})
        else:
            if key != "dataset":
                self._require_rows()
            goes_on = self.mode is Mode.TRAIN and effect is Effect.LIVE
            goes_on |= key == "points" and (self.mode is Mode.TRAIN or run.now.seen > 0)
            typed = [] if key in _NEW_WEIGHTS else self.typed_start
            self.use({**self._drawing, **choose(self._current_choices(), key, value)}, typed)
            if goes_on:
                self.play()

    def edit(self, values: Mapping[Parameter, float]) -> None:
        self._change({parameter.key: value for parameter, value in values.items()})

    def reset(self) -> None:
        """Back to the starting weights, typed ones included, with the settings as they stand."""
        self._require_rows()
        self.use(self._current_choices(), self.typed_start)

    @property
    def typed_start(self) -> list[Change]:
        return [c for c in self.run.changes if c.seen == 0 and c.key not in SETTINGS]

    def play(self) -> None:
        if self.mode is Mode.REPLAY:
            self.plays_on_arrival = True
        elif self.mode is not Mode.TRAIN:
            if self.finished:
                self.reset()
            self._go(Mode.TRAIN, 0)
            self._aim()
            self._pace = Pace(self.run)

    def pause(self) -> None:
        if self.mode is not Mode.IDLE:
            self._settle()
        self.mode, self.plays_on_arrival = Mode.IDLE, False

    def step(self, to: int | None = None) -> None:
        """To the end of the epoch, or `to` that many rows seen."""
        if self.mode is Mode.TRAIN:
            self.pause()
        seen = self.run.now.seen if self.mode is Mode.IDLE else self.goal
        self._go(Mode.STEP, to or (seen // self.run.rows + 1) * self.run.rows)

    def seek(self, seen: int) -> None:
        self.run.rewind(seen)
        self._go(Mode.REPLAY if self.run.now.seen < seen else Mode.IDLE, seen)

    def work(self, seconds: float) -> bool:
        """Train for at most about this long. Returns whether there is more to do at once."""
        run, playing = self.run, self.mode is Mode.TRAIN
        goal = run.now.seen if self.mode is Mode.IDLE else self.goal
        if playing and run.start.speed != "max":
            due = self._pace.due(run.start.speed, self.epochs)
            goal = min(goal, -(-due // run.rows) * run.rows if run.examiner.is_costly else due)
        settle = playing and run.start.epochs is None
        run.advance(goal, time.perf_counter() + seconds, settle=settle)
        if run.now.seen >= self.goal or run.failure or (settle and run.converged):
            self.mode, plays, self.plays_on_arrival = Mode.IDLE, self.plays_on_arrival, False
            if plays:
                self.play()
        return not run.now.examined or (self.mode is not Mode.IDLE and run.now.seen < goal)

    def _require_rows(self) -> None:
        if self.run.opened and not len(self.problem.dataset):
            raise RefusalError("This model came without its rows. Open its table to retrain it.")

    def _go(self, mode: Mode, goal: int) -> None:
        self.mode, self.goal = Mode.IDLE if self.problem.dataset.obstacle else mode, goal

    def _aim(self) -> None:
        self.goal = (self.run.epoch // self.epochs + 1) * self.epochs * self.run.rows

    def _settle(self) -> None:
        """Frames fall within epochs, but only a perceptron, watched row by row, rests there."""
        run = self.run
        between = self.mode is Mode.TRAIN and not run.start.is_perceptron
        last_change = max((c.seen for c in run.changes if c.seen <= run.now.seen), default=0)
        whole = run.epoch * run.rows
        run.rewind(whole if between and last_change <= whole else run.now.seen)

    def _change(self, values: Mapping[str, object]) -> None:
        if self.mode is Mode.TRAIN:
            self._settle()
        elif self.mode is Mode.REPLAY:
            self.pause()
        self.run.change(values)

    def _current_choices(self) -> Choices:
        run = self.run
        made = [c for c in run.changes if c.key in SETTINGS and c.seen <= run.now.seen]
        return self.choices | {change.key: change.value for change in made}
