"""Plays a lesson on the real page, and notices when each step has been done."""

from collections.abc import Iterator

from nn.lab.engine.jobs import Job
from nn.lab.panels.base import Lab, Panel, Place
from nn.lab.panels.opening import open_link
from nn.lab.settings.declarations import SETTINGS
from nn.lab.settings.lessons import LESSONS


class Tutor(Panel):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._done: tuple[Place | None, int] | None = None

    def on_lesson(self, name: str, _: str) -> Job:
        yield from open_link(self.lab, f"lesson={name}")

    def on_turn(self, direction: str, _: str) -> Job:
        if place := self.lab.place:
            names, part = list(LESSONS), place.part + (1 if direction == "next" else -1)
            if part <= len(LESSONS[place.lesson].steps):
                yield from open_link(self.lab, f"lesson={place.lesson}&part={max(part, 1)}")
            elif following := names[names.index(place.lesson) + 1 :]:
                yield from self.on_lesson(following[0], "")
            else:
                self.on_leave()

    def on_leave(self, *_: str) -> None:
        self.lab.place = None

    def show(self) -> None:
        place, put = self.lab.place, self.screen.put
        put("lesson", hidden=place is None)
        if place is None:
            return
        title, steps = LESSONS[place.lesson]
        step, visit = steps[place.part - 1], (place, self.lab.links_opened)
        if self.experiment.state != "loading" and set(step.until) <= set(self._facts()):
            self._done = visit
        done, is_last = self._done == visit, place.part == len(steps)
        put("lesson", data_done=str(done).lower())
        put("lesson-title", title)
        put("lesson-part", f"{place.part} of {len(steps)}")
        put("lesson-text", step.text)
        put("lesson-ask", f"✓ {step.then}" if done else step.ask)
        put("lesson-back", disabled=place.part == 1)
        onward = "Finish" if place.lesson == list(LESSONS)[-1] else "Next lesson"
        label = onward if is_last else "Next" if done else "Skip"
        put("lesson-next", label, className="primary" * done)

    def _facts(self) -> Iterator[str]:
        """What a step can wait for."""
        lab, attention, run = self.lab, self.attention, self.experiment.run
        s, sheet = run.settings, run.start.worksheet
        yield from (
            f"{key}={setting.kind.write(getattr(s, key))}" for key, setting in SETTINGS.items()
        )
        yield from (self.experiment.state, f"tab {attention.tab}", f"stage {attention.stage}")
        yield f"{run.now.train.score:.0%} right" if run.now.train else ""
        happened = {
            "corrected": run.now.tally.corrections,
            "converged": run.converged,
            "edited": any(change.key not in SETTINGS for change in run.changes),
            "pinned": lab.pins,
            "compared": lab.trial and lab.trial.done == lab.trial.total,
            "updated": attention.updates_made,
            "drew": attention.image is not None,
            "linear worksheet": sheet and all(e.activation == "identity" for e in sheet.layers),
        }
        yield from (fact for fact, is_so in happened.items() if is_so)
