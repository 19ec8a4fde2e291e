"""Plain arrays, for the plots that otherwise take a prepared problem."""

from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from nn.activations import softmax, winner
from nn.data import Dataset, Problem, prepare
from nn.network import Network

Data: TypeAlias = Problem | tuple[ArrayLike, ArrayLike]  # or (inputs, targets), as for nn.fit


def as_problem(data: Data, network: Network) -> Problem:
    """Arrays are shown as they are, with no scaling, and all as training rows."""
    if network.members:
        raise ValueError("a stack cannot be plotted; plot a network of nn.unstack")
    if isinstance(data, Problem):
        return data
    inputs, targets = network.checked(data[0]), np.asarray(data[1])
    names, outputs = tuple(map(str, getattr(data[0], "columns", ()))), network.sizes[-1]
    if targets.shape[1:] == (outputs,):
        targets = targets.argmax(axis=1) if outputs > 1 else targets[:, 0]
    count = max(outputs, 2)
    if outputs == 2 and network.layers[-1].activation not in (softmax, winner):
        raise ValueError("two outputs can be plotted only as two classes, with a softmax")
    if np.isin(targets, np.arange(count)).all():
        dataset = Dataset(inputs, targets, tuple(map(str, range(count))), names)
    elif outputs == 1 and targets.dtype.kind in "iuf":
        dataset = Dataset(inputs, targets, names=names)
    else:
        dataset = Dataset.labelled(inputs, targets, names)
    if dataset.classes and len(dataset.classes) != count:
        raise ValueError(f"there are {len(dataset.classes)} classes, and the network tells {count}")
    return prepare(dataset, train_share=1, scaling="none", refuse=False)
