"""Run, Check and Train with it. Whatever goes wrong, the run on screen stays as it was."""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TypeVar

from nn.lab.addresses import exercise_in_view
from nn.lab.arriving import opened_run
from nn.lab.context import Lab
from nn.lab.engine.code import names, programs
from nn.lab.engine.code.attempts import Attempt, attempted
from nn.lab.engine.code.exercises import EXERCISES
from nn.lab.engine.code.exercises.checking import Verdict, checked
from nn.lab.engine.jobs import Job, RefusalError
from nn.lab.engine.sources import fetched_dataset
from nn.lab.features.tabs.python import choosing, output, script
from nn.lab.settings.page_catalog import MOST_CODE, PART_PAGES
from nn.lab.settings.parts import Program
from nn.lab.state import Block, Output, State
from nn.lab.transitions import paused, selected, with_tab
from nn.lab.ui.formats import count

T = TypeVar("T")


def on_run(lab: Lab, page: str, source: str) -> Job[State]:
    program, waiting = Program(source, exercise_in_view(lab.state)), lab.state.waiting
    is_experiment = page == "experiment" and source == script.shown(lab)
    if (program.exercise or is_experiment) and not (waiting and waiting.program == program):
        attempt = yield from _attempted(lab, source, lambda _: None)
        return _showing(paused(lab), source, attempt, [] if attempt.blocks else [_silence(lab)])
    return (yield from _using(lab, program))


def on_resume(lab: Lab, *_: str) -> Job[State]:
    waiting = lab.state.waiting
    if waiting is None or waiting.link:  # someone else's code is run only where it is shown
        return lab.state
    state = yield from _using(lab, waiting.program)
    return with_tab(state, "python") if state.waiting else state


def on_train(lab: Lab, page: str, source: str) -> Job[State]:
    program = Program(source, page)
    state = yield from _using(lab, program)
    return replace(state, motion="train") if state.program == program else state


def on_check(lab: Lab, page: str, source: str) -> Job[State]:
    exercise, seed = EXERCISES[page], secrets.randbits(32)

    def check(defined: dict[str, Any]) -> Verdict:
        return checked(exercise, exercise.functions_in(defined), seed)

    attempt = yield from _attempted(lab, source, check)
    return _showing(paused(lab), source, attempt, _said_of(attempt.result))


def _silence(lab: Lab) -> Block:
    if exercise_in_view(lab.state):
        return Block("note", "It ran, and printed nothing. Press Check to test it.")
    if name := PART_PAGES.get(lab.state.selection.page):
        return Block("note", f"It ran, and defined no part. Name the function {name}.")
    return Block("note", "It ran, and printed nothing.")


def _said_of(verdict: Verdict | None) -> list[Block]:
    if verdict is None:
        return []
    if not verdict.difference:
        numbers = count(verdict.numbers, "number")
        return [Block("right", f"Right: all {numbers} match, on fresh inputs. Now train with it.")]
    return [
        Block("error", verdict.difference),
        *([Block("note", verdict.slip)] if verdict.slip else []),
    ]


def require_short(source: str) -> None:
    if len(source) > MOST_CODE:
        raise RefusalError(f"The code is too long: the limit is {MOST_CODE:,} characters.")


def _attempted(lab: Lab, source: str, then: Callable[[dict[str, Any]], T]) -> Job[Attempt[T]]:
    require_short(source)
    return (yield from attempted(source, lab.run, lab.sources.uploads, then))


def _using(lab: Lab, program: Program) -> Job[State]:
    """Run it, and choose any parts that it defines."""
    state, waiting = paused(lab), lab.state.waiting
    is_awaited = waiting is not None and waiting.program == program
    if waiting and is_awaited:
        yield from fetched_dataset(waiting.choices)

    def use(defined: dict[str, Any]) -> tuple[State, list[str]]:
        parts, misfits = programs.parts_in(defined, program), programs.misfits_in(defined)
        if not parts:
            return state, misfits
        names.require_standing_alone(program.source)
        lab.sources.keep_parts(program, parts)
        if waiting and is_awaited:
            return choosing.resumed(lab, state, waiting), [*misfits, "The run is using this code."]
        chosen = choosing.with_parts(lab, state, program, parts)
        return chosen, [*misfits, choosing.in_use_text(parts, program, lab.settings.parts)]

    attempt = yield from _attempted(lab, program.source, use)
    used, notes = attempt.result or (state, [])
    if waiting and waiting.link and used.program == program and is_awaited:
        used = yield from opened_run(lab, used, waiting.link)
    said = [Block("note", note) for note in notes]
    if not (said or attempt.blocks):
        said = [_silence(lab)]
    return _showing(used, program.source, attempt, said)


def _showing(state: State, source: str, attempt: Attempt[Any], after: Iterable[Block]) -> State:
    error, number = attempt.error, state.selection.output.number + 1
    blocks = (*attempt.blocks, *(output.told(error, source) if error else after))
    return selected(state, output=Output(blocks, error.line if error else 0, number))
