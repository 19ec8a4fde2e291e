"""The update that is to be explained, from the current run or from a worksheet."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

import nn
from nn.arrays import Array
from nn.lab.engine.run import Run
from nn.lab.settings.optimizer_catalog import OPTIMIZERS
from nn.lab.settings.worksheet import Worksheet
from nn.network import Pass


@dataclass(frozen=True, eq=False)
class Case:
    network: nn.Network
    passes: list[Pass]
    targets: Array
    samples: list[str]  # what each row of the batch is called
    loss: nn.Loss
    update: nn.Update | None  # None if it can only be run forwards,
    obstacle: str = ""  # for this reason
    optimizer: str = "sgd"
    rate: float = 0.0
    state: object = None  # the optimizer's, beforehand
    l1: float = 0.0
    l2: float = 0.0
    frozen: bool = False
    dropout: float = 0.0
    trainer: str = ""  # the user's function that gave the gradient, if one did

    @property
    def is_perceptron(self) -> bool:
        plain = self.optimizer == "sgd" and len(self.targets) == 1
        return plain and self.loss.plain is nn.perceptron_loss and len(self.network.layers) == 1

    @property
    def masks(self) -> list[Array]:
        return self.update.masks if self.update else []

    def class_weight(self, row: int) -> float | None:
        weighing = self.loss.weighing
        return weighing[1][nn.classes_of(self.targets)[row]] if weighing else None

    def error_of(self, network: nn.Network) -> float:
        """The batch's loss for another network, with the same units dropped."""
        last = network.forward(self.passes[0].inputs, self.masks)[-1]
        return self.loss.value(network.layers[-1].activation, last, self.targets)


def next_of(run: Run) -> Case:
    s, train, state = run.settings, run.problem.train, run.now.optimizer_state
    with np.errstate(all="ignore"):
        update = next(run.updates())
    data = run.problem.dataset
    names = [f"{data.place_name.lower()} {data.place_of(row)}" for row in train.rows[update.rows]]
    targets = train.targets[update.rows]
    trainer = s.parts.trainer.name if s.own_gradients and s.parts.trainer else ""
    return Case(
        update.before, update.passes, targets, names, run.loss, update, "",
        s.optimizer, run.rate, state, s.l1, s.l2, dropout=s.dropout, trainer=trainer,
    )  # fmt: skip


def nth_of(worksheet: Worksheet, done: int) -> Case:
    """The update that follows `done` others."""
    network, inputs, targets = (
        worksheet.network,
        np.array(worksheet.inputs, float),
        np.array(worksheet.targets, float),
    )
    loss = nn.cross_entropy if worksheet.loss == "entropy" else nn.squared_error
    if network.layers[-1].activation is nn.step:
        loss = nn.perceptron_loss
    optimizer = OPTIMIZERS[worksheet.optimizer].make(worksheet.rate)
    optimizer = nn.freeze(optimizer, network.is_bias) if worksheet.frozen else optimizer
    obstacle = _obstacle(network, targets, loss)
    if not obstacle:
        try:
            batch = None if worksheet.batched else 1
            with np.errstate(all="ignore"):
                updates = nn.train(
                    network, inputs, targets, loss, optimizer, batch, epochs=done + 1
                )
                *earlier, update = islice(updates, done + 1)
        except nn.DivergedError:
            obstacle = "The weights run away. Lower the learning rate, or use smaller numbers."
    if obstacle:
        names = [f"sample {row + 1}" for row in range(len(inputs))]
        return Case(network, network.forward(inputs), targets, names, loss, None, obstacle)
    return Case(
        update.before,
        update.passes,
        targets[update.rows],
        [f"sample {row + 1}" for row in update.rows],
        loss,
        update,
        optimizer=worksheet.optimizer,
        rate=worksheet.rate,
        state=earlier[-1].state if earlier else None,
        frozen=worksheet.frozen,
    )


def _obstacle(network: nn.Network, targets: Array, loss: nn.Loss) -> str:
    """Why the library would not train it, in the words of the worksheet's form."""
    *hidden, output = (layer.activation for layer in network.layers)
    if nn.step in hidden:
        return f"Layer {hidden.index(nn.step) + 1} has step units, whose slope passes no gradient."
    if not loss.suits(output):
        return "Cross-entropy needs a sigmoid or softmax output. Change that, or the loss."
    if any(layer.activation is nn.softmax and layer.units == 1 for layer in network.layers):
        return "Softmax over one neuron is always 1. Give that layer two or more."
    if output is nn.step and not np.isin(targets, (0, 1)).all():
        return "Step units need targets that are 0 or 1."
    if loss is nn.cross_entropy and not 0 <= targets.min() <= targets.max() <= 1:
        return "Cross-entropy needs targets from 0 to 1."
    if output is nn.softmax and not np.allclose(targets.sum(axis=1), 1):
        return "With a softmax output, each sample’s targets must add up to 1."
    return ""
