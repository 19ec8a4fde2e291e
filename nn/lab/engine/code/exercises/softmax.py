"""Softmax and cross-entropy."""

from collections.abc import Sequence
from functools import partial

import numpy as np

import nn
from nn import own
from nn.arrays import Array
from nn.lab.engine.code.exercises.checking import Exercise, Results
from nn.lab.settings.parts import Parts
from nn.own.calls import Function, called, fault, numbers, shaped


def _solution(slip: str) -> Sequence[Function]:
    def softmax(sums: Array) -> Array:
        shifted = sums - (0 if slip == "axis" else sums.max(axis=1, keepdims=True))
        unshifted = slip in ("all", "keepdims", "sign")
        powers = np.exp(sums if unshifted else shifted)
        powers = 1 / powers if slip == "sign" else powers
        axis = {"axis": 0, "all": None, "all shifted": None}.get(slip, 1)
        chances: Array = powers / powers.sum(axis=axis, keepdims="keepdims" not in slip)
        return chances

    def entropy(chances: Array, targets: Array) -> float:
        logs = np.log2(chances) if slip == "base" else np.log(chances)
        count = {"no mean": 1, "mean of all": targets.size}.get(slip, len(targets))
        return float((1 if slip == "loss sign" else -1) * (targets * logs).sum() / count)

    return softmax, entropy


def _trial(
    shape: tuple[int, int], functions: Sequence[Function], random: np.random.Generator
) -> Results:
    (softmax, entropy), sums = functions, random.normal(size=shape)
    targets = nn.one_hot(random.integers(shape[1], size=shape[0]), shape[1])
    chances = shaped(softmax, called(softmax, sums), shape)
    if not np.allclose(chances, nn.softmax.apply(sums), rtol=1e-4):  # one thing at a time
        return {"softmax(Z)": chances, "cross_entropy(P, T)": np.array(0.0)}
    loss = numbers(entropy, called(entropy, chances, targets))
    if loss.ndim:
        raise fault(entropy, f"gave the shape {loss.shape}.", "The mean is missing: one number.")
    return {"softmax(Z)": chances, "cross_entropy(P, T)": shaped(entropy, loss, ())}


def _large_trial(functions: Sequence[Function], random: np.random.Generator) -> Results:
    sums = random.normal(size=(2, 3)) + np.array([[1000], [-1000]])
    chances = numbers(functions[0], called(functions[0], sums))
    if np.isnan(chances).any():
        hint = "exp overflows. Take each row's largest sum away first, which changes nothing else."
        raise fault(
            functions[0], "is right for small sums, and gave NaN for sums near ±1000.", hint
        )
    return {"For sums near ±1000, softmax(Z)": shaped(functions[0], chances, sums.shape)}


_KEEPDIMS = "The sums are transposed: without keepdims=True, each column is divided by a row's."
_ALL = "It divides by the sum of the whole batch. Each row must add up to 1: use axis=1."

SOFTMAX = Exercise(
    ("softmax", "cross_entropy"),
    (partial(_trial, (4, 4)), partial(_trial, (5, 3)), _large_trial),
    _solution,
    {
        "axis": "The axis is wrong: its columns add up to 1, and its rows must. Use axis=1.",
        "all": _ALL,
        "all shifted": _ALL,
        "keepdims": _KEEPDIMS,
        "keepdims shifted": _KEEPDIMS,
        "sign": "The sign is wrong: the largest sum must get the largest chance.",
        "loss sign": "The sign is wrong: logs of chances are negative, and the loss is not.",
        "no mean": "The mean is missing: divide by the number of samples.",
        "mean of all": "The mean is over the samples only, and not over the classes too.",
        "base": "That is in bits. Use the natural logarithm, np.log.",
    },
    lambda softmax, entropy: Parts(loss=own.softmax_loss(softmax, entropy)),
)
