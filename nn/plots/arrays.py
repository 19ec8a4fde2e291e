"""Plain arrays and models, for the plots that otherwise take a prepared problem and a network."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nn.arrays import Array
from nn.data import Dataset, Problem, prepare
from nn.data.encoding import Preparation
from nn.network import Network

Data: TypeAlias = Problem | tuple[ArrayLike, ArrayLike]  # or (inputs, targets), as for nn.fit
Plotted: TypeAlias = Network | Any  # or an nn.Model, or a fitted estimator, which has one


def prepared(data: Data, plotted: Plotted) -> tuple[Problem, Network]:
    """Arrays are all shown as training rows. Only a model scales them, as it did in training."""
    model: Any = getattr(plotted, "model_", plotted)
    network = getattr(model, "network", model)
    if not (isinstance(network, Network) and isinstance(data, Problem | tuple)):
        raise TypeError("this takes the data and then the network, as in show((X, y), net)")
    if network.members:
        raise ValueError("a stack cannot be plotted; plot a network of nn.unstack")
    if isinstance(data, Problem):
        return data, network
    inputs, targets = np.asarray(data[0], float), np.asarray(data[1])
    targets = targets[:, 0] if targets.shape[1:] == (1,) else targets
    if model is not network:
        dataset = _for_model(inputs, targets, model.preparation)
        return prepare(dataset, 1, preparation=model.preparation, refuse=False), network
    names = tuple(map(str, getattr(data[0], "columns", ())))
    dataset = _for_network(network.checked(inputs), targets, names, network.sizes[-1])
    return prepare(dataset, 1, scaling="none", refuse=False), network


def _for_model(inputs: Array, targets: NDArray[Any], preparation: Preparation) -> Dataset:
    classes, names = preparation.classes, tuple(feature.name for feature in preparation.features)
    if classes:
        if unknown := set(map(str, targets)) - set(classes):
            raise ValueError(f"the model has no class {min(unknown)}")
        targets = np.array([classes.index(str(target)) for target in targets])
    categories = tuple(feature.categories for feature in preparation.features)
    return Dataset(inputs, targets, classes, names, preparation.target_name, categories)


def _for_network(
    inputs: Array, targets: NDArray[Any], names: tuple[str, ...], outputs: int
) -> Dataset:
    count = max(outputs, 2)
    if targets.ndim > 1:
        if not np.array_equal(targets, np.eye(outputs)[targets.argmax(axis=1) % outputs]):
            raise ValueError("several outputs can be plotted only as classes, with one-hot targets")
        targets = targets.argmax(axis=1)
    if np.isin(targets, np.arange(count)).all():
        return Dataset(inputs, targets, tuple(map(str, range(count))), names)
    if outputs == 1 and targets.dtype.kind in "iuf":
        return Dataset(inputs, targets, names=names)
    dataset = Dataset.labelled(inputs, targets, names)
    if len(dataset.classes) != count:
        raise ValueError(f"there are {len(dataset.classes)} classes, and the network tells {count}")
    return dataset
