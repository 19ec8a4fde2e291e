"""Answers to measure a network against: a constant one, and a linear model on the same rows."""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

import nn
from nn.arrays import Array
from nn.data import Problem
from nn.data.encoding import Scaler, blocks
from nn.data.text import brief, excerpt
from nn.linear import fitting_linear
from nn.metrics import r_squared
from nn.uncertainty import (
    Interval,
    is_more_often_right,
    is_nearer,
    r_squared_interval,
    share_interval,
)

_LINEAR_WORK = 8e6  # weights × rows in each of its passes; past this, it is fitted on a sample
_FEWEST_ROWS = 500


class Scored(NamedTuple):
    score: float
    interval: Interval


class Linear(NamedTuple):
    outputs: Array  # for the judged rows
    rows: int  # that it was fitted on


def answers_from(problem: Problem, outputs: Array, threshold: float = 0.5) -> Array:
    """Class numbers, or numbers in the target's own units."""
    if problem.regression:
        return problem.in_units(outputs)[:, 0]
    return nn.classes_of(outputs, threshold).astype(float)


def truth(problem: Problem) -> Array:
    """Of the judged rows."""
    return problem.dataset.targets[problem.judged.rows]


def constant(problem: Problem) -> Array:
    """The training rows' mean or commonest class, for each judged row."""
    known = problem.dataset.targets[problem.train.rows]
    answer = known.mean() if problem.regression else np.bincount(known.astype(np.intp)).argmax()
    return np.full(len(problem.judged.rows), float(answer))


def constant_text(problem: Problem) -> str:
    answer = float(constant(problem)[0])
    if problem.regression:
        return f"the mean ({brief(answer)})"
    return f"“{excerpt(problem.dataset.classes[int(answer)], 20)}”"


def score_of(problem: Problem, answers: Array) -> float:
    if problem.regression:
        return r_squared(answers, truth(problem))
    return float(np.mean(answers == truth(problem)))


def scored(problem: Problem, answers: Array) -> Scored:
    if problem.regression:
        return Scored(score_of(problem, answers), r_squared_interval(answers, truth(problem)))
    hits = int(np.count_nonzero(answers == truth(problem)))
    return Scored(hits / len(answers), share_interval(hits, len(answers)))


def beats(problem: Problem, ours: Array, theirs: Array) -> bool:
    """By more than so few rows could by chance."""
    if problem.regression:
        return is_nearer(ours, theirs, truth(problem))
    return is_more_often_right(ours == truth(problem), theirs == truth(problem))


def fitting(problem: Problem) -> Generator[None, None, Linear]:
    """Ridge or logistic regression, on the network's own inputs and training rows."""
    _, inputs, targets = problem.train
    most = max(int(_LINEAR_WORK / (inputs.shape[1] * targets.shape[1])), _FEWEST_ROWS)
    if len(inputs) > most:
        some = np.random.default_rng(0).choice(len(inputs), most, replace=False)
        inputs, targets = inputs[some], targets[some]
    scaler = Scaler.fit(inputs, "shared" if problem.dataset.image_side else "standard")
    output, loss = nn.softmax if targets.shape[1] > 1 else nn.sigmoid, nn.cross_entropy
    if problem.regression:
        output, loss = nn.identity, nn.squared_error
    layer = yield from fitting_linear(scaler(inputs), targets, output, loss, most_steps=120)
    outputs, judged = [], problem.judged.inputs
    for block in blocks(*judged.shape):
        outputs.append(layer.forward(scaler(judged[block]))[-1].outputs)
        yield
    return Linear(np.vstack(outputs), len(inputs))
