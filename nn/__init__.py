"""Perceptrons and multi-layer perceptrons on NumPy. A network is a value; training is a fold.

To learn from it, read: activations, network, losses, backprop, optimizers, training.
"""

from nn import data, own, recipes
from nn.activations import (
    Activation,
    gelu,
    identity,
    leaky_relu,
    relu,
    sigmoid,
    sin,
    softmax,
    step,
    tanh,
    winner,
)
from nn.arrays import balanced_weights, classes_of, one_hot
from nn.checks import DivergedError
from nn.data import TableError, read_table
from nn.gradient_check import GradientError, check_gradients
from nn.initializers import constant, glorot, he, mlp, perceptron, uniform
from nn.linear import least_squares, proved_inseparable
from nn.losses import Loss, cross_entropy, perceptron_loss, squared_error
from nn.metrics import evaluate
from nn.model import Model, ModelError, load_model
from nn.network import Layer, Network
from nn.optimizers import Optimizer, adam, freeze, lagged_momentum, momentum, rmsprop, sgd
from nn.schedules import cosine_decay, step_decay
from nn.stacks import stack, unstack
from nn.training import Update, fit, train

__all__ = [
    "Activation",
    "DivergedError",
    "GradientError",
    "Layer",
    "Loss",
    "Model",
    "ModelError",
    "Network",
    "Optimizer",
    "TableError",
    "Update",
    "adam",
    "balanced_weights",
    "check_gradients",
    "classes_of",
    "constant",
    "cosine_decay",
    "cross_entropy",
    "data",
    "evaluate",
    "fit",
    "freeze",
    "gelu",
    "glorot",
    "he",
    "identity",
    "lagged_momentum",
    "leaky_relu",
    "least_squares",
    "load_model",
    "mlp",
    "momentum",
    "one_hot",
    "own",
    "perceptron",
    "perceptron_loss",
    "proved_inseparable",
    "read_table",
    "recipes",
    "relu",
    "rmsprop",
    "sgd",
    "sigmoid",
    "sin",
    "softmax",
    "squared_error",
    "stack",
    "step",
    "step_decay",
    "tanh",
    "train",
    "uniform",
    "unstack",
    "winner",
]
