"""Exercises, by the names of their pages. Each file has a solution, and the usual slips in it."""

from nn.lab.engine.code.exercises import layers, perceptron, softmax, steps

EXERCISES = {
    "perceptron": perceptron.RULE,
    "forward": layers.FORWARD,
    "softmax": softmax.SOFTMAX,
    "backprop": layers.BACKWARD,
    "momentum": steps.MOMENTUM,
    "adam": steps.ADAM,
}
