"""Which lessons are finished, and how far the others have got."""

from nn.lab.context import Lab
from nn.lab.settings.lesson_catalog import LESSONS
from nn.lab.ui.formats import count, flag
from nn.lab.ui.screen import Screen


def show(lab: Lab, screen: Screen) -> None:
    place = lab.state.lesson
    for name in LESSONS:
        screen.put(f"start-{name}", aria_current=flag(place is not None and place.lesson == name))
        screen.put(f"finished-{name}", _how_far(lab, name))
    screen.put("finished-reset", hidden=not lab.remembered.finished)


def _how_far(lab: Lab, lesson: str) -> str:
    if lesson in lab.remembered.finished:
        return "✓ Finished"
    done = sum(each.startswith(f"{lesson}:") for each in lab.remembered.finished)
    return f"{count(done, 'step')} done" if done else ""
