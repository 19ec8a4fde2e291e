"""Someone's functions beside a solution, on the same fresh inputs."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from nn.arrays import Array
from nn.data.text import brief
from nn.lab.settings.parts import Parts
from nn.own import CodeError
from nn.own.calls import Function

Results = dict[str, Array]  # by what they are called, in the order in which to look at them
Trial = Callable[[Sequence[Function], np.random.Generator], Results]

_ROUNDS = 3


class Exercise(NamedTuple):
    names: tuple[str, ...]  # of the functions to write
    trials: tuple[Trial, ...]  # the first has square arrays, where a slip raises no error
    solution: Callable[[str], Sequence[Function]]  # with the slip of that name, or with none
    slips: Mapping[str, str]  # what to say of each
    parts: Callable[..., Parts]  # from the functions

    def functions_in(self, defined: Mapping[str, Any]) -> list[Function]:
        for name in self.names:
            if not callable(defined.get(name)):
                raise CodeError(f"There is no function named {name}.", hint="Keep its def line.")
        return [defined[name] for name in self.names]


class Verdict(NamedTuple):
    numbers: int  # that were right, before any that was not
    difference: str = ""
    slip: str = ""


def checked(exercise: Exercise, functions: Sequence[Function], seed: int) -> Verdict:
    count = 0
    for place, trial in enumerate(exercise.trials * _ROUNDS):

        def results(of: Sequence[Function], trial: Trial = trial, place: int = place) -> Results:
            return trial(of, np.random.default_rng([seed, place]))

        given, wanted = results(functions), results(exercise.solution(""))
        if (label := _first_wrong(given, wanted)) is None:
            count += sum(each.size for each in wanted.values())
            continue
        slip = _named_slip(exercise, results, given, label) or _plain_slip(
            given[label], wanted[label]
        )
        return Verdict(count, _difference(label, given[label], wanted[label]), slip)
    return Verdict(count)


def _is_close(given: Array, wanted: Array) -> Any:  # noqa: ANN401
    return np.isclose(given, wanted, rtol=1e-4, atol=1e-7)


def _first_wrong(given: Results, wanted: Results) -> str | None:
    return next((key for key in wanted if not _is_close(given[key], wanted[key]).all()), None)


def _named_slip(
    exercise: Exercise, results: Callable[[Sequence[Function]], Results], given: Results, label: str
) -> str:
    """One that gives the same numbers throughout or, as with two slips, at the first difference."""
    found: dict[bool, str] = {}
    for name, text in exercise.slips.items():
        with suppress(CodeError):  # that slip would not have got this far
            slipped = results(exercise.solution(name))
            if _is_close(given[label], slipped[label]).all():
                found.setdefault(_first_wrong(given, slipped) is None, text)
    return found.get(True) or found.get(False, "")


def _plain_slip(given: Array, wanted: Array) -> str:
    if _is_close(given, -wanted).all():
        return "Every number has the wrong sign."
    if given.shape == wanted.T.shape and _is_close(given, wanted.T).all():
        return "It is the transpose of the right one."
    factor = float(np.sum(given * wanted) / max(np.sum(wanted * wanted), 1e-300))
    if given.size > 1 and _is_close(given, factor * wanted).all():
        return f"Every number is {brief(factor, 3)} times the right one." if factor else ""
    return ""


def _difference(label: str, given: Array, wanted: Array) -> str:
    at = tuple(np.argwhere(~_is_close(given, wanted))[0].tolist())
    place = f"[{', '.join(map(str, at))}]" if at else ""
    return f"{label}{place} is {brief(given[at], 6)}, and should be {brief(wanted[at], 6)}."
