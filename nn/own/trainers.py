"""Stages of training itself, from plain functions. Most give a `differentiate` for `nn.train`.

A function sees a network as `layers`: a list of (W, b), with W of the shape (units, inputs).
"""

import numpy as np

from nn import backprop
from nn.activations import Activation
from nn.arrays import Array
from nn.losses import Loss, cross_entropy
from nn.network import Network, Pass
from nn.own.calls import Function, called, sequence, shaped
from nn.own.parts import measured_loss, terms_of
from nn.parameters import Pair, pack
from nn.training import Differentiate


def pairs_of(network: Network) -> list[Pair]:
    return [(layer.weights, layer.bias) for layer in network.layers]


def rule_applied(rule: Function, w: Array, b: float, x: Array, t: float, rate: float) -> Pair:
    weights, bias = sequence(rule, called(rule, w, b, x, t, rate), 2, "two things, w and b")
    return shaped(rule, weights, w.shape, "w"), shaped(rule, bias, (), "b")


def perceptron_rule(rule: Function, rate: float) -> Differentiate:
    """rule(w, b, x, t, rate) → w, b. For one unit, one sample at a time and `nn.sgd(rate)`."""

    def differentiate(network: Network, inputs: Array, targets: Array) -> Array:
        before = network.parameters
        after = rule_applied(
            rule, before[:-1], float(before[-1]), inputs[0], int(targets[0, 0]), rate
        )
        return (before - pack([after])) / rate

    return differentiate


def outputs_by(function: Function, network: Network, inputs: Array) -> list[Array]:
    made = called(function, pairs_of(network), inputs)
    outputs = sequence(function, made, len(network.layers), "a list, with each layer’s outputs")
    return [
        shaped(function, each, (len(inputs), network.sizes[number]), f"layer {number}’s outputs")
        for number, each in enumerate(outputs, start=1)
    ]


def forward(function: Function) -> Differentiate:
    """function(layers, X) → each layer's outputs. For tanh layers, sigmoids and cross-entropy."""

    def differentiate(network: Network, inputs: Array, targets: Array) -> Array:
        outputs = outputs_by(function, network, inputs)
        # For those, the backward pass needs no sums.
        passes = [Pass(x, y, y) for x, y in zip([inputs, *outputs], outputs, strict=False)]
        return backprop.backward(network, passes, targets, cross_entropy)[1]

    return differentiate


def gradients_by(function: Function, network: Network, inputs: Array, targets: Array) -> list[Pair]:
    made = called(function, pairs_of(network), inputs, targets)
    pairs = sequence(function, made, len(network.layers), "a list, with (dW, db) for each layer")
    gradients: list[Pair] = []
    for number, (layer, pair) in enumerate(zip(network.layers, pairs, strict=True), start=1):
        weights, bias = sequence(function, pair, 2, "a list, with (dW, db) for each layer")
        weights = shaped(function, weights, layer.weights.shape, f"layer {number}’s dW")
        bias = shaped(function, bias, layer.weights.shape[:1], f"layer {number}’s db")
        gradients.append((weights, bias))
    return gradients


def backward(function: Function) -> Differentiate:
    """function(layers, X, T) → (dW, db) for each layer."""
    return lambda network, inputs, targets: pack(gradients_by(function, network, inputs, targets))


def softmax_loss(softmax: Function, entropy: Function) -> Loss:
    """softmax(Z) → P, and entropy(P, T) → their mean loss. One output stands for two classes."""

    def terms(_: Activation, last: Pass, targets: Array) -> Array:
        sums, wanted = last.sums, targets
        if targets.shape[1] == 1:
            sums, wanted = np.hstack([0 * sums, sums]), np.hstack([1 - targets, targets])
        chances = shaped(softmax, called(softmax, sums), sums.shape)
        each: Array = terms_of(entropy, chances, wanted).reshape(*targets.shape, -1).sum(axis=2)
        return each

    return measured_loss(terms)
