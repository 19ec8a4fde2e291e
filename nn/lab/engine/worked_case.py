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
    try:
        batch = None if worksheet.batched else 1
        with np.errstate(all="ignore"):
            updates = nn.train(network, inputs, targets, loss, optimizer, batch, epochs=done + 1)
            *earlier, update = islice(updates, done + 1)
    except (ValueError, nn.DivergedError) as error:
        names = [f"sample {row + 1}" for row in range(len(inputs))]
        reason = str(error).replace("nn.", "").replace("_", " ")
        return Case(network, network.forward(inputs), targets, names, loss, None, reason)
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
