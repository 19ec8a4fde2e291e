"""An activation, a loss, an optimizer, input features and a dataset, each from a plain function."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from nn.activations import Activation
from nn.arrays import Array
from nn.data.dataset import Dataset, subscript
from nn.data.encoding import Derived
from nn.data.tables.roles import MOST_CLASSES
from nn.losses import Loss
from nn.network import Pass
from nn.optimizers import Optimizer
from nn.own.calls import WHY_NAN, Function, called, copied, fault, numbers, sequence, shaped

NAME = "own"
MOST_CELLS = 5_000_000
_NUDGE = 1e-6
_PROBES = np.linspace(-3.97, 4.11, 48).reshape(-1, 4)  # none is a round number, where corners are


def activation(function: Function, derivative: Function | None = None) -> Activation:
    """function(z) → y, for each number of an array. A `derivative` is checked, or else measured."""
    apply = _for_each_number(function)

    def measured(z: Array) -> Array:
        nudge = _NUDGE * np.maximum(np.abs(z), 1)
        slopes: Array = (apply(z + nudge) - apply(z - nudge)) / (2 * nudge)
        return slopes

    if not np.allclose(apply(_PROBES)[:2, :3], apply(_PROBES[:2, :3])):
        raise fault(function, "must treat each number of z by itself, whatever the others are.")
    if derivative is None:
        return Activation(NAME, apply, measured)
    slope, wanted = _for_each_number(derivative), measured(_PROBES)
    if (at := _first_difference(slope(_PROBES), wanted)) is not None:
        is_of_output = _first_difference(called(derivative, apply(_PROBES)), wanted) is None
        raise fault(
            derivative,
            f"gives {slope(_PROBES)[at]:.4g} at z = {_PROBES[at]:.4g}, where the slope is "
            f"{wanted[at]:.4g}.",
            "It would be right for the output, but it is given the sum z." if is_of_output else "",
        )
    return Activation(NAME, apply, slope)


def _for_each_number(function: Function) -> Callable[[Array], Array]:
    def apply(z: Array) -> Array:
        values = numbers(function, called(function, z))
        if values.shape == z.shape and np.isnan(values).any():
            raise fault(function, f"gave NaN for z = {z[np.isnan(values)][0]:.4g}.", WHY_NAN)
        return shaped(function, values, z.shape)

    return apply


def _first_difference(given: Array, wanted: Array) -> tuple[int, ...] | None:
    wrong = np.argwhere(~np.isclose(given, wanted, rtol=1e-4, atol=1e-6))
    return tuple(wrong[0]) if len(wrong) else None


def loss(function: Function, derivative: Function | None = None) -> Loss:
    """function(y, t) → the error of each output, of each sample, or of all; derivative → ∂E/∂y."""

    def terms(_: Activation, last: Pass, targets: Array) -> Array:
        return terms_of(function, last.outputs, targets)

    if derivative is None:
        return measured_loss(terms)

    def delta(output: Activation, last: Pass, targets: Array) -> Array:
        slopes = shaped(derivative, called(derivative, last.outputs, targets), targets.shape)
        return output.chain(last.sums, last.outputs, slopes)

    outputs, targets = (_PROBES + 4.5) / 9, np.eye(4)[np.arange(len(_PROBES)) % 4]
    wanted = _slopes(lambda y: terms_of(function, y, targets), outputs)
    given = shaped(derivative, called(derivative, outputs, targets), targets.shape)
    if (at := _first_difference(given, wanted)) is not None:
        raise fault(
            derivative,
            f"gives {given[at]:.4g} for y = {outputs[at]:.4g} and t = {targets[at]:g}, where the "
            f"slope is {wanted[at]:.4g}.",
            "It is the slope of one sample's error: the mean over the batch is taken afterwards.",
        )
    return Loss(NAME, terms, delta, suits=lambda output: output.slope is not None)


def measured_loss(terms: Callable[[Activation, Pass, Array], Array]) -> Loss:
    """Its delta comes from nudging the sums. Nudged outputs could leave their range."""

    def delta(output: Activation, last: Pass, targets: Array) -> Array:
        def terms_at(sums: Array) -> Array:
            return terms(output, Pass(last.inputs, sums, output.apply(sums)), targets)

        return _slopes(terms_at, last.sums)

    return Loss(NAME, terms, delta, suits=lambda output: output.slope is not None)


def terms_of(function: Function, outputs: Array, targets: Array) -> Array:
    """A row for each sample. A function that gives one number for all is asked about each."""
    errors = numbers(function, called(function, outputs, targets))
    if errors.ndim == 0 and len(targets) > 1:
        pairs = zip(outputs[:, None], targets[:, None], strict=True)
        errors = numbers(function, [called(function, *pair) for pair in pairs])
    if errors.shape != targets.shape and errors.size == len(targets):  # shared among the outputs
        errors = np.repeat(errors.reshape(-1, 1) / targets.shape[1], targets.shape[1], axis=1)
    if errors.shape == targets.shape and not np.isfinite(errors).all():
        at = tuple(np.argwhere(~np.isfinite(errors))[0])
        hint = f"{WHY_NAN} np.clip(y, 1e-12, 1 - 1e-12) keeps a log away from 0."
        what = "NaN" if np.isnan(errors[at]) else "infinity"
        raise fault(function, f"gave {what} for y = {outputs[at]:.4g}, t = {targets[at]:g}.", hint)
    return shaped(function, errors, targets.shape)


def _slopes(terms_at: Callable[[Array], Array], values: Array) -> Array:
    """Samples do not bear on each other, so one column of all of them is nudged at a time."""
    nudges = _NUDGE * np.eye(values.shape[1])
    rises = [(terms_at(values + each) - terms_at(values - each)).sum(axis=1) for each in nudges]
    slopes: Array = np.column_stack(rises) / (2 * _NUDGE)
    return slopes


def optimizer(step: Function, rate: float) -> Optimizer:
    """step(gradient, memory, rate) → the change. `memory` is a dict that lasts between updates."""

    def update(gradient: Array, state: Mapping[str, Any]) -> tuple[Array, Any]:
        memory = {key: copied(value) for key, value in state.items()}  # earlier states are kept
        change = shaped(step, called(step, gradient, memory, rate), gradient.shape, "the change")
        memory = {key: v.item() if isinstance(v, np.generic) else v for key, v in memory.items()}
        for key, value in memory.items():
            is_array = isinstance(value, np.ndarray) and value.dtype.kind in "biuf"
            if not (isinstance(key, str) and (is_array or isinstance(value, int | float))):
                hint = "It can keep numbers and arrays, each under a name."
                raise fault(step, f"put a {type(value).__name__} in memory[{key!r}].", hint)
        return change, memory

    return Optimizer(lambda _: {}, update)


def features(function: Function, data: Dataset) -> Derived:
    """function(X) → a matrix with a row for each of X's, or a dict of named columns.

    It must have a value for every row of the data. For other rows, such as the corners of a plot,
    it may have none, and the input is then NaN.
    """

    def named(rows: Array) -> dict[str, Array]:
        made = called(function, rows)
        if not isinstance(made, Mapping):
            matrix = numbers(function, made)
            matrix = matrix[:, None] if matrix.ndim == 1 else matrix
            if matrix.ndim != 2 or len(matrix) != len(rows):
                hint = "np.column_stack puts columns side by side."
                raise fault(function, f"gave the shape {matrix.shape} for {len(rows)} rows.", hint)
            made = {f"f{subscript(place + 1)}": each for place, each in enumerate(matrix.T)}
        columns = {str(name): numbers(function, v, f"“{name}”") for name, v in made.items()}
        for name, column in columns.items():
            shaped(function, np.zeros(column.shape), (len(rows),), f"“{name}”")
        return columns

    known = data.features[~np.isnan(data.features).any(axis=1)].astype(float)
    some = np.nan_to_num(known if len(known) else data.features)[:50]
    names = tuple(named(some))
    if not 0 < len(names) <= MOST_CELLS // max(len(data), 1):
        raise fault(function, f"gave {len(names):,} columns, for {len(data):,} rows.")

    def compute(rows: Array) -> Array:
        if not len(rows):
            return np.empty((0, len(names)))
        inputs = np.column_stack([*named(rows).values()])
        shaped(function, np.zeros(inputs.shape), (len(rows), len(names)))
        return np.where(np.abs(inputs) < 1e100, inputs, np.nan)

    if len(gaps := np.argwhere(np.isnan(compute(known)))):
        row, name = known[gaps[0, 0]].round(3).tolist()[:6], names[gaps[0, 1]]
        raise fault(function, f"gave NaN or infinity in “{name}”, for the row {row}.", WHY_NAN)
    if not np.allclose(compute(some[:2]), compute(some)[:2], equal_nan=True):
        hint = "A mean or a maximum over X would differ between the training rows and a new one."
        raise fault(function, "must treat each row by itself, whatever the others are.", hint)
    return Derived(names, compute)


def dataset(function: Function) -> Dataset:
    """function() → X, y. Words, booleans and a few whole numbers are classes."""
    rows, labels = sequence(function, called(function), 2, "two things, X and y")
    rows = numbers(function, rows, "X")
    try:
        labels = np.asarray(labels)
    except ValueError:
        raise fault(function, "must give one value of y for each row.") from None
    rows = rows[:, None] if rows.ndim == 1 else rows
    labels = labels[:, 0] if labels.shape[1:] == (1,) else labels
    if rows.ndim != 2 or labels.shape != rows.shape[:1] or not rows.size:
        hint = "X needs a row for each sample, and y one value for each."
        raise fault(function, f"gave the shapes {rows.shape} and {labels.shape}.", hint)
    if rows.size > MOST_CELLS:
        raise fault(function, f"gave {rows.size:,} numbers, and the limit is {MOST_CELLS:,}.")
    rows = shaped(function, rows, rows.shape, "X")
    if labels.dtype.kind in "fiu":
        values = shaped(function, labels, labels.shape, "y")
        if (values != values.round()).any() or len(np.unique(values)) > 10:
            return Dataset(rows, values)
        labels = values.astype(np.int64)
    data = Dataset.labelled(rows, labels if labels.dtype.kind == "i" else labels.astype(str))
    if data.obstacle or len(data.classes) > MOST_CLASSES:
        raise fault(function, f"must give 2 to {MOST_CLASSES} classes, not {len(data.classes):,}.")
    return data
