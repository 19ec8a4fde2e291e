"""From settings to the library's own values: a problem, a network, a loss and an optimizer."""

import nn
from nn.arrays import Indexes
from nn.data import Dataset, Problem, prepare
from nn.data.encoding import Preparation
from nn.initializers import Initializer
from nn.lab.engine.jobs import data_file
from nn.lab.settings.declarations import SETTINGS, Settings
from nn.model.activation_catalog import BY_NAME
from nn.schedules import Schedule

_INITIALIZERS: dict[str, Initializer | None] = {
    "auto": None,
    "glorot": nn.glorot,
    "he": nn.he,
    "uniform": nn.uniform(-0.5, 0.5),
    "wide": nn.uniform(-1.5, 1.5),
    "classic": nn.uniform(-0.2, 0.2),
    "constant": nn.constant(0.2),
    "zero": nn.constant(0),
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
    return prepare(
        dataset_for(s),
        s.split / 100,
        s.sample,
        s.scaling,
        terms,
        preparation=saved,
        refuse=False,
        validation_share=s.validation / 100,
        rows=rows,
    )


def sizes_for(s: Settings, problem: Problem) -> tuple[int, ...]:
    return (len(problem.input_names), *s.hidden, len(problem.output_names))


def network_for(s: Settings, problem: Problem) -> nn.Network:
    return network_of(s, sizes_for(s, problem))


def network_of(s: Settings, sizes: tuple[int, ...]) -> nn.Network:
    hidden, output = BY_NAME[s.activation], _output(s, many=sizes[-1] > 1)
    init, has_bias = _INITIALIZERS[s.init], s.bias != "none"
    drawn = nn.mlp(sizes, hidden, output, s.seed, init=init, gain=s.gain, bias=has_bias)
    *front, last = drawn.layers
    weights = last.weights * (10 if s.init == "classic" else 1)  # ±0.2 becomes ±2
    return nn.Network([*front, nn.Layer(weights, last.bias if s.bias == "all" else None, output)])


def outline(network: nn.Network) -> list[object]:
    """Alike for networks that differ only in their numbers."""
    return [(layer.weights.shape, layer.bias is None, layer.activation) for layer in network.layers]


def schedule_for(s: Settings) -> Schedule | None:
    make = {"cosine": nn.cosine_decay, "step": nn.step_decay}.get(s.schedule)
    return make(s.epochs) if make and s.epochs else None


def loss_for(s: Settings, problem: Problem) -> nn.Loss:
    if not s.balance or problem.dataset.obstacle:
        return _plain_loss(s)
    weights = nn.balanced_weights(problem.dataset.targets[problem.train.rows])
    unseen = len(problem.dataset.classes) - len(weights)
    return _plain_loss(s).weighted([*weights, *[1.0] * unseen])


def _plain_loss(s: Settings) -> nn.Loss:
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
