"""Which steps and lessons are finished. The device keeps that, so Undo and Back leave it alone."""

from nn.lab.context import Lab
from nn.lab.course import steps_of
from nn.lab.settings.lesson_catalog import LESSONS
from nn.lab.ui.formats import flag
from nn.lab.ui.screen import Screen


def finished_by_now(lab: Lab) -> frozenset[str]:
    """Steps, as "xor:2", and whole lessons, as "xor"."""
    place = lab.state.lesson
    if place is None or not place.is_done:
        return lab.finished
    finished = lab.finished | {f"{place.lesson}:{place.part}"}
    parts = {f"{place.lesson}:{index + 1}" for index in range(len(steps_of(place.lesson)))}
    return finished | {place.lesson} if parts <= finished else finished


def show(lab: Lab, screen: Screen) -> None:
    place = lab.state.lesson
    for name in LESSONS:
        screen.put(f"start-{name}", aria_current=flag(place is not None and place.lesson == name))
        screen.put(f"finished-{name}", _how_far(lab, name))
    screen.put("finished-reset", hidden=not lab.finished)


def _how_far(lab: Lab, lesson: str) -> str:
    if lesson in lab.finished:
        return "✓ Finished"
    done = sum(each.startswith(f"{lesson}:") for each in lab.finished)
    return f"{done} of {len(steps_of(lesson))}" if done else ""
