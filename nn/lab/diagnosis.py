"""One plain sentence on what is happening and what to try, given only on evidence."""

from functools import lru_cache
from itertools import pairwise

import numpy as np

import nn
from nn.data import Problem
from nn.lab.formats import count, score
from nn.lab.run import Run

_ROWS_CHECKED = 2000
_MOST_INPUTS_TO_PROVE = 40


def diagnose(run: Run, done: bool) -> str:
    checks = (_cannot_start, _diverged, _converged, _twins, _no_line, _overshoots, _dead, _overfits)
    found = next(filter(None, (check(run) for check in checks)), "")
    return found or (_verdict(run) if done else _constant(run))


def _cannot_start(run: Run) -> str:
    if not (obstacle := run.problem.dataset.obstacle):
        return ""
    drawn = run.start.dataset == "drawn"
    return obstacle + (". Pick a class and click the plot to add points." if drawn else ".")


def _diverged(run: Run) -> str:
    if not run.failure:
        return ""
    s = run.settings
    if run.failure.by_penalty:
        cause = f"at rate {s.rate:g}, an L2 penalty of {s.l2:g} overshoots; lower the penalty"
    elif s.scaling == "none" and np.abs(run.problem.train.inputs).max() > 3:
        cause = "the inputs are large for this rate; turn on scaling or lower the rate"
    else:
        cause = f"a learning rate of {s.rate:g} takes steps that are too large; lower it"
    return f"Training diverged and was stopped at its last finite weights: {cause}."


def _converged(run: Run) -> str:
    if not run.converged:
        return ""
    made = count(run.now.tally.corrections, "correction")
    return f"The perceptron has converged: after {made}, a whole epoch passed without a mistake."


def _twins(run: Run) -> str:
    penalised = run.settings.l1 or run.settings.l2
    for number, (layer, following) in enumerate(pairwise(run.now.network.layers), start=1):
        bias = [] if layer.bias is None else [layer.bias[:, None]]
        units = np.hstack([layer.weights, *bias, following.weights.T])
        if penalised:  # units that a penalty has flattened are alike for another reason
            units = units[np.abs(layer.weights).max(axis=1) > 1e-6]
        if run.epoch and len({unit.tobytes() for unit in units.round(9) + 0.0}) < len(units):
            return (
                f"Neurons in hidden layer {number} are twins: equal weights get equal updates, so "
                "they can never differ. Use random starting weights."
            )
    return ""


@lru_cache(maxsize=1)
def _inseparable(problem: Problem, bias: bool) -> bool:
    # A proof for some of the rows is a proof for all.
    every = 1 + len(problem.train.rows) // _ROWS_CHECKED
    inputs, targets = problem.train.inputs[::every], problem.train.targets[::every]
    small = inputs.shape[1] <= _MOST_INPUTS_TO_PROVE
    return small and nn.proved_inseparable(inputs, nn.classes_of(targets), bias)


def _no_line(run: Run) -> str:
    s, problem, train = run.start, run.problem, run.now.train
    is_linear = not s.hidden or s.activation == "identity"
    if not is_linear or problem.regression or not run.epoch or not (train and train.mistakes):
        return ""
    cut = "straight line" if problem.train.inputs.shape[1] <= 2 else "flat cut through these inputs"
    if _inseparable(problem, True):
        if s.hidden:
            advice = "and linear layers only add up to one. Try tanh or ReLU"
        else:
            fate = (
                "so the perceptron will never converge" if s.is_perceptron else "nor can one layer"
            )
            hint = ", or more inputs such as x₁x₂" if set(problem.terms) == {"x1", "x2"} else ""
            advice = f"{fate}. Try an MLP with a hidden layer{hint}"
        return f"These classes cannot be separated by a {cut}, {advice}."
    if s.bias == "none" and _inseparable(problem, False):
        return "These classes cannot be separated by a line through the origin. Turn biases on."
    if s.is_perceptron:
        return "Not yet separated: the perceptron still makes mistakes. More epochs may get there."
    return ""


def _overshoots(run: Run) -> str:
    losses = [reading.train.loss for reading in run.history if reading.train]
    if run.start.is_perceptron or len(losses) < 4 or min(losses[-3:]) < 2 * losses[0] + 0.01:
        return ""
    if run.settings.l1 or run.settings.l2:
        return "The loss is well above where it started. Lower the learning rate or the penalty."
    return "The loss is well above where it started. Try a lower learning rate."


def _dead(run: Run) -> str:
    if not run.start.hidden or run.start.activation != "relu" or not run.epoch:
        return ""
    inputs = run.problem.train.inputs
    if len(inputs) > _ROWS_CHECKED:
        return ""
    for number, step in enumerate(run.now.network.forward(inputs)[:-1], start=1):
        dead = step.outputs.max(axis=0) == 0
        if dead.mean() >= 0.5:
            return (
                f"Dead ReLUs: {dead.sum()} of {len(dead)} in hidden layer {number} are off for "
                "every training row, and so cannot learn. Try a lower rate, another seed or tanh."
            )
    return ""


def _overfits(run: Run) -> str:
    rows = [(r.epoch, r.train.loss, r.test.loss) for r in run.history if r.train and r.test]
    if run.start.is_perceptron or len(rows) < 20:
        return ""
    epochs, train, test = np.array(rows).T
    best, lately = test.argmin(), max(3, len(rows) // 10)
    rose = test[-lately:].min() > 1.3 * test[best] + 0.04 * test[0]
    if rose and train[-lately:].max() < train[best] and test[-1] > 2 * train[-1]:
        return (
            f"It is overfitting: the test loss has risen since epoch {epochs[best]:.0f} while the "
            "training loss fell. Try an L2 penalty, fewer neurons or more points."
        )
    return ""


def _constant(run: Run) -> str:
    names = run.problem.constant_inputs
    if len(names) != 1:
        return ""
    return f"{names[0]} is the same in every training row, so it teaches nothing."


def _verdict(run: Run) -> str:
    train, test, regression = run.now.train, run.now.test, run.problem.regression
    assert train is not None
    rows = "rows that it never trained on" if test else "its training rows"
    result = (
        f"{'R² is' if regression else 'it scores'} {score(test or train, regression)} on {rows}"
    )
    if (test or train).score >= 0.9:
        return f"It has learned the pattern: {result}."
    if train.score >= 0.9:
        return f"It fits its training rows, but {result}. More data may help."
    losses = [reading.train.loss for reading in run.history if reading.train]
    if losses[-1] < 0.95 * losses[(len(losses) - 1) * 3 // 4]:
        return f"Not there yet: {result}, and the loss is still falling. Train more."
    advice = "more neurons or another learning rate" if run.start.hidden else "a hidden layer"
    return f"Progress has slowed: {result}. Try {advice}."
