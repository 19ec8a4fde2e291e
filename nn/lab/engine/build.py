"""From settings to the library's own values: a problem, a network, a loss and an optimizer."""

from typing import Any, NamedTuple

import nn
from nn import own
from nn.arrays import Indexes
from nn.data import Dataset, Problem, prepare
from nn.data.encoding import Preparation
from nn.initializers import Initializer
from nn.lab.engine.jobs import data_file
from nn.lab.settings.declarations import SETTINGS, Settings
from nn.lab.settings.optimizer_catalog import OPTIMIZERS
from nn.lab.settings.parts import CODED
from nn.model.activation_catalog import BY_NAME
from nn.schedules import Schedule


class Start(NamedTuple):
    draw: Initializer | None
    code: str


def _uniform(reach: float) -> Start:
    return Start(nn.uniform(-reach, reach), f"nn.uniform({-reach}, {reach})")


def _constant(value: float) -> Start:
    return Start(nn.constant(value), f"nn.constant({value})")


INITIALIZERS = {
    "auto": Start(None, "None"),
    "glorot": Start(nn.glorot, "nn.glorot"),
    "he": Start(nn.he, "nn.he"),
    "uniform": _uniform(0.5),
    "wide": _uniform(1.5),
    "classic": _uniform(0.2),
    "constant": _constant(0.2),
    "zero": _constant(0),
}


def dataset_for(s: Settings) -> Dataset:
    if s.source.generated:
        return s.source.load(size=s.size, noise=s.noise, seed=s.sample)
    if s.source.file:
        return s.source.load(data_file(s.source.file))
    return s.source.load(s.points) if s.dataset == "drawn" else s.source.load()


def problem_for(
    s: Settings, saved: Preparation | None = None, rows: tuple[Indexes, Indexes] | None = None
) -> Problem:
    terms = s.features if SETTINGS["features"].applies(s) else ()
    data, features = dataset_for(s), s.parts.features if s.own_features else None
    return prepare(
        data,
        s.split / 100,
        s.sample,
        s.scaling,
        terms,
        preparation=saved,
        refuse=False,
        validation_share=s.validation / 100,
        rows=rows,
        derived=own.features(features, data) if features else None,
    )


def sizes_for(s: Settings, problem: Problem) -> tuple[int, ...]:
    return (len(problem.input_names), *s.hidden, len(problem.output_names))


def network_for(s: Settings, problem: Problem) -> nn.Network:
    return network_of(s, sizes_for(s, problem))


def network_of(s: Settings, sizes: tuple[int, ...]) -> nn.Network:
    hidden, output = _hidden(s), _output(s, many=sizes[-1] > 1)
    init, has_bias = INITIALIZERS[s.init].draw, s.bias != "none"
    drawn = nn.mlp(sizes, hidden, output, s.seed, init=init, gain=s.gain, bias=has_bias)
    *front, last = drawn.layers
    weights = last.weights * (10 if s.init == "classic" else 1)  # ±0.2 becomes ±2
    return nn.Network([*front, nn.Layer(weights, last.bias if s.bias == "all" else None, output)])


def schedule_for(s: Settings) -> Schedule | None:
    make = {"cosine": nn.cosine_decay, "step": nn.step_decay}.get(s.schedule)
    return make(s.epochs) if make and s.epochs else None


def loss_for(s: Settings, problem: Problem) -> nn.Loss:
    if not s.balance or problem.dataset.obstacle:
        return _plain_loss(s)
    weights = nn.balanced_weights(problem.dataset.targets[problem.train.rows])
    unseen = len(problem.dataset.classes) - len(weights)
    return _plain_loss(s).weighted([*weights, *[1.0] * unseen])


def optimizer_for(s: Settings) -> nn.Optimizer:
    if s.optimizer == CODED and s.parts.step:
        return own.optimizer(s.parts.step, s.rate)
    return OPTIMIZERS[s.optimizer].make(s.rate)


def training_for(s: Settings, problem: Problem) -> dict[str, Any]:
    """The options of `nn.train`, but for the epochs."""
    return {
        "loss": loss_for(s, problem),
        "optimizer": optimizer_for(s),
        "batch_size": s.batch,
        "shuffle": s.shuffle,
        "seed": s.seed,
        "l1": s.l1,
        "l2": s.l2,
        "dropout": s.dropout,
        "schedule": schedule_for(s),
    }


def _hidden(s: Settings) -> nn.Activation:
    return (
        s.parts.activation
        if s.activation == CODED and s.parts.activation
        else BY_NAME[s.activation]
    )


def _plain_loss(s: Settings) -> nn.Loss:
    if s.loss == CODED and s.parts.loss:
        return s.parts.loss
    if s.model == "mlp":
        return nn.cross_entropy if s.loss == "entropy" else nn.squared_error
    losses = {"perceptron": nn.perceptron_loss, "logistic": nn.cross_entropy}
    return losses.get(s.rule, nn.squared_error)


def _output(s: Settings, many: bool) -> nn.Activation:
    if s.is_perceptron:
        return nn.winner if many else nn.step
    if s.source.regression or (s.model == "perceptron" and s.rule == "adaline"):
        return nn.identity
    if s.output != "auto":
        return BY_NAME[s.output]
    return nn.softmax if many else nn.sigmoid
