"""The lessons' steps, and how the page is held against them. No lesson is imported until begun."""

from importlib import import_module

from nn.lab.course.steps import Step
from nn.lab.state import LessonPlace


def steps_of(lesson: str) -> tuple[Step, ...]:
    steps: tuple[Step, ...] = import_module(f"{__name__}.lessons.{lesson}").STEPS
    return steps


def step_at(place: LessonPlace) -> Step:
    return steps_of(place.lesson)[place.part - 1]
