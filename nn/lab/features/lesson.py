"""Plays a lesson on the real page. What it says of a step is measured afresh on each state."""

from collections.abc import Generator
from dataclasses import replace
from typing import NamedTuple

from nn.lab import transitions
from nn.lab.arriving import opened_link
from nn.lab.context import Lab, Outcome
from nn.lab.course import step_at, steps_of
from nn.lab.course.steps import Guess, Scene, Step
from nn.lab.course.straying import has_what_is_wanted, overrun, settings_of, straying
from nn.lab.engine import build
from nn.lab.engine.jobs import Background, Job
from nn.lab.engine.playback import epochs_of
from nn.lab.engine.races import to_the_end
from nn.lab.engine.run import Run
from nn.lab.features import digit_pad, tabs
from nn.lab.settings.lesson_catalog import LESSONS
from nn.lab.state import LessonPlace, State
from nn.lab.ui.formats import flag
from nn.lab.ui.markup import html, tag
from nn.lab.ui.screen import Screen


class _Standing(NamedTuple):
    claim: str = ""  # if the step's outcome is on the page
    trouble: str = ""  # if the page has left the step's path
    awaits: Background[Run] | None = None  # if the claim needs a run that is still being made


def on_lesson(lab: Lab, name: str, _: str) -> Job[Outcome]:
    """At its first step that is not yet done."""
    parts = range(1, len(steps_of(name)) + 1)
    to_do = (part for part in parts if f"{name}:{part}" not in lab.remembered.finished)
    return opened_link(lab, f"lesson={name}&part={next(to_do, 1)}")


def on_turn(lab: Lab, direction: str, _: str) -> Job[Outcome | State]:
    place, names = lab.state.lesson, list(LESSONS)
    if place is None:
        return lab.state
    part = place.part + 1 if direction == "next" else max(place.part - 1, 1)
    if part <= len(steps_of(place.lesson)):
        return (yield from opened_link(lab, f"lesson={place.lesson}&part={part}"))
    if following := names[names.index(place.lesson) + 1 :]:
        return (yield from on_lesson(lab, following[0], ""))
    return (yield from on_leave(lab))


def on_return(lab: Lab, *_: str) -> Job[Outcome | State]:
    """To the start of the step, with the prediction that was made."""
    place = lab.state.lesson
    if place is None:
        return lab.state
    outcome = yield from opened_link(lab, f"lesson={place.lesson}&part={place.part}")
    return outcome._replace(state=replace(outcome.state, lesson=place))


def on_guess(lab: Lab, _: str, option: str) -> State:
    place = lab.state.lesson
    return replace(lab.state, lesson=place._replace(guess=option)) if place else lab.state


def on_leave(lab: Lab, *_: str) -> Job[State]:
    return transitions.taken_back(lab, replace(lab.state, lesson=None))


def follow(lab: Lab) -> State:
    place = lab.state.lesson
    if place and not place.is_done and _standing(lab, step_at(place)).claim:
        return replace(lab.state, lesson=place._replace(is_done=True))
    return lab.state


def polish(lab: Lab) -> bool:
    awaited = lab.state.lesson and _standing(lab, step_at(lab.state.lesson)).awaits
    return bool(awaited and awaited.go_on())


def question_in_hand(lab: Lab) -> Guess | None:
    place = lab.state.lesson
    return step_at(place).guess if place and not (place.guess or place.is_done) else None


def _standing(lab: Lab, step: Step) -> _Standing:
    reference = lab.memo("unchanged run", step.link, lambda: Background(_whole_run(step.link)))
    if trouble := straying(lab, step):
        return _Standing(trouble=trouble)
    if lab.is_moving or not lab.run.now.examined or not has_what_is_wanted(lab, step):
        return _Standing()
    scene = Scene(lab, tabs.stages_reached(lab), digit_pad.reading(lab), reference.result)
    if not step.until(scene):
        return _Standing()
    if step.compares and not reference.is_done:
        return _Standing(awaits=reference)
    key = step.link, step.ask, lab.run.now, lab.settings, lab.state.sweep, scene.digit
    claim = lab.memo("claim", key, lambda: step.claim(scene))
    return _Standing(claim, "" if claim else overrun(lab) or step.otherwise)


def _whole_run(link: str) -> Generator[float, None, Run]:
    settings = settings_of(link)
    run = Run(settings, build.problem_for(settings))
    return (yield from to_the_end(run, epochs_of(run)))


def show(lab: Lab, screen: Screen) -> None:
    place, put = lab.state.lesson, screen.put
    put("lesson", hidden=place is None)
    if place is None:
        return
    step, question = step_at(place), question_in_hand(lab)
    claim, trouble, _ = _standing(lab, step)
    put("lesson", data_done=flag(bool(claim)))
    put("lesson-title", LESSONS[place.lesson])
    put("lesson-part", f"{place.part} of {len(steps_of(place.lesson))}")
    put("lesson-text", step.text, hidden=bool(trouble))
    put("lesson-astray", hidden=not trouble)
    put("lesson-trouble", trouble)
    if claim:
        put("lesson-ask", f"✓ {claim} {_on_the_guess(place, step.guess)}".strip())
    else:
        put("lesson-ask", f"Predict: {question.question}" if question else step.ask)
    buttons = (
        tag("button", option, type="button", id=f"guess-{index}", data_click="guess", value=option)
        for index, option in enumerate(question.options if question else ())
    )
    put("lesson-options", html(buttons))
    _show_buttons(lab, place, screen)


def _on_the_guess(place: LessonPlace, guess: Guess | None) -> str:
    if not (guess and place.guess):
        return ""
    if place.guess == guess.right:
        return "Your prediction was right."
    return f"You predicted “{place.guess}”, and it was “{guess.right}”."


def _show_buttons(lab: Lab, place: LessonPlace, screen: Screen) -> None:
    if place.part < len(steps_of(place.lesson)):
        onward = "Next" if place.is_done else "Skip"
    else:
        onward = "Finish" if place.lesson == list(LESSONS)[-1] else "Next lesson"
    screen.put("lesson-back", aria_disabled=flag(place.part == 1))
    screen.put("lesson-next", onward, className="primary" if place.is_done else "")
    if lab.state.put_by:
        screen.put("lesson-leave", "Assignment", aria_label="Leave the lesson for the assignment")
    else:
        screen.put("lesson-leave", "✕", aria_label="Leave the lesson")
