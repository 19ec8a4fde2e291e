"""Calling someone's function so that it can spoil nothing, and checking what it gives back."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from nn.arrays import Array
from nn.own.errors import FILE, CodeError, explained

Function: TypeAlias = Callable[..., Any]

_HUGE = 1e100
WHY_NAN = "NaN comes from the log or root of a negative number, 0 / 0, ∞ − ∞ or 0 × log(0)."


def called(function: Function, *arguments: object) -> Any:  # noqa: ANN401
    try:
        with np.errstate(all="ignore"):  # the result is checked instead
            return function(*map(copied, arguments))
    except BaseException as error:  # exit() too
        code = getattr(function, "__code__", None)
        told = explained(error, code.co_filename if code else FILE)
        raise type(told)(str(told), told.line or _line_of(function), told.hint) from error


def copied(value: Any) -> Any:  # noqa: ANN401
    if isinstance(value, np.ndarray):
        return value.copy()
    return type(value)(map(copied, value)) if isinstance(value, list | tuple) else value


def fault(function: Function, what: str, hint: str = "") -> CodeError:
    """`what` follows the function's name."""
    return CodeError(f"{getattr(function, '__name__', 'It')} {what}", _line_of(function), hint)


def _line_of(function: Function) -> int:
    return function.__code__.co_firstlineno if hasattr(function, "__code__") else 0


def numbers(function: Function, value: object, what: str = "its result") -> Array:
    if value is None or value is ...:
        hint = "Does it lack its return?" if value is None else "That is still to be filled in."
        raise fault(function, f"gave {'None' if value is None else '“...”'} for {what}.", hint)
    try:
        return np.array(value, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        raise fault(function, f"must give numbers for {what}, in rows of equal length.") from None


def shaped(
    function: Function, value: object, shape: tuple[int, ...], what: str = "its result"
) -> Array:
    """An array of this shape with no NaN. An overflow becomes a huge number, and diverges."""
    array = numbers(function, value, what)
    if array.shape != shape:
        hint = "That is the transpose." if array.shape == shape[::-1] else ""
        if not array.shape:
            hint = "Does a sum or a mean lack its axis=, or should a * be @?"
            raise fault(function, f"gave one number for {what}, not the shape {shape}.", hint)
        raise fault(function, f"gave the shape {array.shape} for {what}, not {shape}.", hint)
    if np.isfinite(array).all():
        return array
    if np.isnan(array).any():
        raise fault(function, f"gave NaN in {what}.", WHY_NAN)
    return array.clip(-_HUGE, _HUGE)


def sequence(function: Function, value: object, count: int, what: str) -> list[Any]:
    if value is None or value is ...:
        numbers(function, value)
    if not isinstance(value, list | tuple) or len(value) != count:
        raise fault(function, f"must return {what}.")
    return list(value)
