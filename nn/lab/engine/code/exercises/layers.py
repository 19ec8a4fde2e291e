"""The forward pass and backpropagation, through tanh layers to sigmoids."""

from collections.abc import Sequence
from functools import partial

import numpy as np

import nn
from nn import own
from nn.arrays import Array
from nn.lab.engine.code.exercises.checking import Exercise, Results
from nn.lab.settings.parts import Parts, Trainer
from nn.own.calls import Function
from nn.own.trainers import gradients_by, outputs_by

Layers = list[tuple[Array, Array]]

_SIZES = (3, 3, 3), (2, 4, 3, 1), (4, 2)
_SAMPLES = 5


def _case(sizes: tuple[int, ...], random: np.random.Generator) -> tuple[nn.Network, Array]:
    network = nn.mlp(sizes, seed=int(random.integers(10**9)), init=nn.uniform(-1, 1))
    return network, random.normal(size=(_SAMPLES, sizes[0]))


def _forward(slip: str, layers: Layers, inputs: Array) -> list[Array]:
    outputs: list[Array] = []
    for number, (weights, bias) in enumerate(layers, start=1):
        below = outputs[-1] if outputs and slip != "same inputs" else inputs
        sums = below @ (weights if slip == "transpose" else weights.T)
        sums = sums + {"no bias": 0, "bias sign": -1}.get(slip, 1) * bias
        is_last = number == len(layers)
        if slip == ("linear output" if is_last else "linear"):
            outputs.append(sums)
        elif slip == "all sigmoid" or (is_last and slip != "all tanh"):
            outputs.append(nn.sigmoid.apply(-sums if slip == "sigmoid sign" else sums))
        else:
            outputs.append(np.tanh(sums))
    return outputs


def _forward_trial(
    sizes: tuple[int, ...], functions: Sequence[Function], random: np.random.Generator
) -> Results:
    outputs = outputs_by(functions[0], *_case(sizes, random))
    return {
        f"In layer {n} of {len(outputs)}, the output": y for n, y in enumerate(outputs, start=1)
    }


FORWARD = Exercise(
    ("forward",),
    tuple(partial(_forward_trial, sizes) for sizes in _SIZES),
    lambda slip: [partial(_forward, slip)],
    {
        "transpose": "A transpose is missing: W is (units, inputs), so the sums are A @ W.T.",
        "no bias": "The bias is forgotten: add b to the sums.",
        "bias sign": "The bias has the wrong sign: it is added.",
        "linear": "The tanh is missing: these are the sums themselves.",
        "linear output": "The sigmoid is missing from the last layer.",
        "all tanh": "The last layer has tanh, and needs the sigmoid.",
        "all sigmoid": "A hidden layer has the sigmoid, and needs tanh.",
        "sigmoid sign": "A sign is wrong in the sigmoid, which is 1 / (1 + exp(−z)).",
        "same inputs": "Every layer is given X. Each needs the outputs of the one before.",
    },
    lambda forward: Parts(trainer=Trainer(lambda _: own.forward(forward), "forward")),
)


def _backward(slip: str, layers: Layers, inputs: Array, targets: Array) -> Layers:
    values = [inputs, *_forward("", layers, inputs)]
    delta = targets - values[-1] if slip == "sign" else values[-1] - targets
    if slip == "output slope":
        delta = delta * values[-1] * (1 - values[-1])
    count = {"no mean": 1, "mean of all": targets.size}.get(slip, len(inputs))
    gradients = []
    for (weights, _), below in zip(layers[::-1], values[-2::-1], strict=True):
        of_bias = delta.sum(axis=0) / (1 if slip == "bias sum" else count)
        gradients.append((delta.T @ below / count, 0 * of_bias if slip == "no bias" else of_bias))
        slopes = {
            "no slope": 1,
            "slope twice": 1 - np.tanh(below) ** 2,
            "sigmoid slope": below * (1 - below),
        }
        blame = delta @ (weights.T if slip == "transpose" else weights)
        delta = blame * slopes.get(slip, 1 - below**2)
    return gradients if slip == "order" else gradients[::-1]


def _backward_trial(
    sizes: tuple[int, ...], functions: Sequence[Function], random: np.random.Generator
) -> Results:
    network, inputs = _case(sizes, random)
    targets = random.integers(2, size=(_SAMPLES, sizes[-1])).astype(float)
    gradients = gradients_by(functions[0], network, inputs, targets)
    return {
        f"In layer {number} of {len(gradients)}, {name}": gradient
        for number, pair in reversed(list(enumerate(gradients, start=1)))  # as they are worked out
        for name, gradient in zip(("dW", "db"), pair, strict=True)
        if gradient is not None
    }


BACKWARD = Exercise(
    ("backward",),
    tuple(partial(_backward_trial, sizes) for sizes in _SIZES),
    lambda slip: [partial(_backward, slip)],
    {
        "sign": "The sign is wrong: the output's delta is Y − T, and the update subtracts.",
        "no mean": "The mean is missing: divide by the number of samples.",
        "mean of all": "The mean is over the samples only, and not over the outputs too.",
        "bias sum": "The mean is missing from db: divide it by the number of samples too.",
        "no bias": "The bias is forgotten: db is the mean of the deltas over the samples.",
        "transpose": "A transpose is too many: blame goes back as delta @ W.",
        "no slope": "The slope of tanh is missing from the hidden layer's delta.",
        "slope twice": "tanh is taken twice. A is already tanh(z), so the slope is 1 − A².",
        "sigmoid slope": "That is the sigmoid's slope. For tanh it is 1 − A².",
        "output slope": "With cross-entropy the sigmoid's slope cancels: the delta is just Y − T.",
        "order": "The list is backwards: it must begin with the first layer.",
    },
    lambda backward: Parts(trainer=Trainer(lambda _: own.backward(backward), "backward")),
)
