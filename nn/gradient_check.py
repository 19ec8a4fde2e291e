"""Is backpropagation right? Nudge each parameter, and see what the loss does."""

import numpy as np
from numpy.typing import ArrayLike

from nn.arrays import Array
from nn.backprop import backward
from nn.checks import check_trainable, checked_samples
from nn.losses import Loss, squared_error
from nn.network import Layer, Network
from nn.parameters import unpack

_NUDGE, _TOLERANCE = 1e-6, 1e-4
_MOST_CHECKED = 40  # of each layer's weights, and of its biases


class GradientError(ArithmeticError):
    """Backpropagation gives a gradient that is not the slope of the loss."""


def check_gradients(
    network: Network | Layer, inputs: ArrayLike, targets: ArrayLike, loss: Loss = squared_error
) -> float:
    """The largest relative difference from the measured slopes, beyond their own error.

    Raises a GradientError at the first that is too large, going from the output backwards.
    """
    given = Network(network.layers)
    check_trainable(given, loss, l1=0, l2=0)
    x, t = checked_samples(given, inputs, targets, loss)
    random, count = np.random.default_rng(0), len(given.parameters)
    # A hair away from the given weights: zeros would put sums on ReLU's corner, and hide faults.
    start = given.parameters + random.normal(0, 1e-3, count)

    def error_at(parameters: Array) -> float:
        last = given.with_parameters(parameters).forward(x)[-1]
        return loss.value(given.layers[-1].activation, last, t)

    moved, here = given.with_parameters(start), error_at(start)
    _, gradient = backward(moved, moved.forward(x), t, loss)
    rounding, worst = 1e-14 * max(abs(here), 1) / _NUDGE, 0.0
    places = unpack(np.arange(count, dtype=float), given.layers)
    for number, (weights, bias) in reversed(list(enumerate(places, start=1))):
        for name, part in (("weights", weights), ("bias", bias)):
            if part is None:
                continue
            for place in sorted(random.permutation(part.size)[:_MOST_CHECKED]):
                index, nudge = int(part.flat[place]), np.zeros(count)
                nudge[index] = _NUDGE
                up, down = error_at(start + nudge), error_at(start - nudge)
                slope = (up - down) / (2 * _NUDGE)
                corner = abs(up + down - 2 * here) / _NUDGE  # the two sides' slopes differ by this
                excess = max(abs(gradient[index] - slope) - corner - rounding, 0)
                difference = excess / max(abs(gradient[index]), abs(slope), rounding)
                if not difference <= _TOLERANCE:  # NaN fails too
                    where = [int(each) for each in np.unravel_index(place, part.shape)]
                    activation = given.layers[number - 1].activation.name
                    raise GradientError(
                        f"layer {number}, {name}{where}: backpropagation gives "
                        f"{gradient[index]:.6g}, but the loss has a slope of {slope:.6g}; check "
                        f"the slope of {activation}, which takes the sum z, and the loss's delta"
                    )
                worst = max(worst, float(difference))
    return worst
