"""Parts of your own, from plain functions: `nn.mlp([2, 8, 1], own.activation(lambda z: z**3))`.

Each function gets copies of its arrays, and what it returns is checked. Whatever goes wrong in it
is raised as a CodeError that says what and where.
"""

from nn.own.errors import CodeError
from nn.own.parts import activation, dataset, features, loss, optimizer
from nn.own.trainers import backward, forward, perceptron_rule, softmax_loss

__all__ = [
    "CodeError",
    "activation",
    "backward",
    "dataset",
    "features",
    "forward",
    "loss",
    "optimizer",
    "perceptron_rule",
    "softmax_loss",
]
