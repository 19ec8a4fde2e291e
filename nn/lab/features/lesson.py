"""Plays a lesson on the real page, and notices when each step has been done."""

from collections.abc import Iterator
from dataclasses import replace

from nn.lab.addresses import opened_link
from nn.lab.context import Lab, Outcome
from nn.lab.engine.jobs import Job
from nn.lab.engine.sweeps import runs_in
from nn.lab.features import tabs
from nn.lab.features.digit_pad import pad_image
from nn.lab.settings.declarations import SETTINGS
from nn.lab.settings.lessons import LESSONS
from nn.lab.state import State
from nn.lab.ui import formats
from nn.lab.ui.screen import Screen


def on_lesson(lab: Lab, name: str, _: str) -> Job[Outcome]:
    return opened_link(lab, f"lesson={name}")


def on_turn(lab: Lab, direction: str, _: str) -> Job[Outcome] | State:
    place, names = lab.state.lesson, list(LESSONS)
    if place is None:
        return lab.state
    part = place.part + 1 if direction == "next" else max(place.part - 1, 1)
    if part <= len(LESSONS[place.lesson].steps):
        return opened_link(lab, f"lesson={place.lesson}&part={part}")
    if following := names[names.index(place.lesson) + 1 :]:
        return on_lesson(lab, following[0], "")
    return on_leave(lab)


def on_leave(lab: Lab, *_: str) -> State:
    return replace(lab.state, lesson=None)


def follow(lab: Lab) -> State:
    """A step that has been done stays done, whatever is tried next."""
    place = lab.state.lesson
    if place is None or place.is_done or lab.status == "loading":
        return lab.state
    awaited = LESSONS[place.lesson].steps[place.part - 1].until
    if set(awaited) <= set(_facts(lab)):
        return replace(lab.state, lesson=place._replace(is_done=True))
    return lab.state


def _facts(lab: Lab) -> Iterator[str]:
    """What a step can wait for."""
    state, settings, run = lab.state, lab.settings, lab.run
    for key, setting in SETTINGS.items():
        yield f"{key}={setting.kind.write(getattr(settings, key))}"
    yield lab.status
    yield f"tab {lab.tab}"
    if stage := tabs.stage_in_view(lab):
        yield f"stage {stage.name}"
    if run.now.train:
        yield f"{run.now.train.score:.0%} right"
    typed = settings.worksheet
    happened = {
        "corrected": run.tally.corrections,
        "converged": run.converged,
        "edited": any(change.key not in SETTINGS for change in state.changes),
        "pinned": state.pins,
        "compared": state.sweep and len(state.sweep.traces) == runs_in(state.sweep),
        "updated": settings.updates,
        "drew": pad_image(lab) is not None,
        "linear worksheet": typed and all(each.activation == "identity" for each in typed.layers),
    }
    yield from (fact for fact, is_so in happened.items() if is_so)


def show(lab: Lab, screen: Screen) -> None:
    place, put = lab.state.lesson, screen.put
    put("lesson", hidden=place is None)
    if place is None:
        return
    title, steps = LESSONS[place.lesson]
    step = steps[place.part - 1]
    put("lesson", data_done=formats.flag(place.is_done))
    put("lesson-title", title)
    put("lesson-part", f"{place.part} of {len(steps)}")
    put("lesson-text", step.text)
    put("lesson-ask", f"✓ {step.then}" if place.is_done else step.ask)
    put("lesson-back", aria_disabled=formats.flag(place.part == 1))
    if place.part < len(steps):
        onward = "Next" if place.is_done else "Skip"
    else:
        onward = "Finish" if place.lesson == list(LESSONS)[-1] else "Next lesson"
    put("lesson-next", onward, className="primary" if place.is_done else "")
