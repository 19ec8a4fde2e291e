"""From what some code has defined to the parts that a run can use."""

from collections.abc import Mapping
from dataclasses import replace
from inspect import Parameter, isfunction, signature
from typing import Any

from nn import own
from nn.lab.engine.code.exercises import EXERCISES
from nn.lab.settings.catalog import Source
from nn.lab.settings.parts import Parts, Program
from nn.own.calls import Function
from nn.own.errors import FILE

# The names that make a function a part, and what each is given.
ARGUMENTS = {
    "activation": ("z",),
    "derivative": ("z",),
    "loss": ("y", "t"),
    "loss_derivative": ("y", "t"),
    "step": ("gradient", "memory", "rate"),
    "features": ("X",),
    "dataset": (),
}


def parts_in(defined: Mapping[str, Any], program: Program) -> Parts:
    if program.exercise:
        exercise = EXERCISES[program.exercise]
        return replace(exercise.parts(*exercise.functions_in(defined)), digest=program.digest)
    found = {name: f for name, f in _functions_in(defined).items() if _takes(f, ARGUMENTS[name])}
    parts = Parts(program.digest, step=found.get("step"), features=found.get("features"))
    parts = replace(parts, names=frozenset(found))
    if "activation" in found:
        activation = own.activation(found["activation"], found.get("derivative"))
        parts = replace(parts, activation=activation)
    if "loss" in found:
        parts = replace(parts, loss=own.loss(found["loss"], found.get("loss_derivative")))
    if "dataset" in found:
        parts = replace(parts, source=_source(found["dataset"]))
    return replace(parts, rate=_suggested_rate(parts.step) or parts.rate) if parts.step else parts


def misfits_in(defined: Mapping[str, Any]) -> list[str]:
    """A sentence for each function that has a part's name, and other arguments."""
    return [
        f"{name} is left out, since a run would call {name}({', '.join(ARGUMENTS[name])})."
        for name, function in _functions_in(defined).items()
        if not _takes(function, ARGUMENTS[name])
    ]


def _functions_in(defined: Mapping[str, Any]) -> dict[str, Function]:
    """Not one that came with an import, as pyplot's step may."""
    named = {name: defined[name] for name in ARGUMENTS if callable(defined.get(name))}
    return {
        name: f for name, f in named.items() if not isfunction(f) or f.__code__.co_filename == FILE
    }


def _takes(function: Function, arguments: tuple[str, ...]) -> bool:
    try:
        signature(function).bind(*arguments)
    except TypeError:
        return False
    except ValueError:  # NumPy's own functions do not tell
        pass
    return True


def _suggested_rate(step: Function) -> float | None:
    """The default of its third argument."""
    if not isfunction(step):
        return None
    third: list[Parameter] = list(signature(step).parameters.values())[2:3]
    rate = third[0].default if third else None
    return float(rate) if isinstance(rate, int | float) and 1e-6 <= rate <= 100 else None


def _source(function: Function) -> Source:
    data = own.dataset(function)
    epochs = min(max(60_000 // len(data), 5), 200)
    return Source(
        "Your dataset",
        "What your dataset() returned",
        lambda: data,
        len(data.names),
        regression=not data.classes,
        classes=len(data.classes),
        for_mlp={"layers": (8, 8), "epochs": epochs},
    )
