"""Every setting, declared once. The link, the validation and the form all come from here."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from enum import Enum, auto
from typing import Any, TypeVar

from nn.data.encoding import TERMS
from nn.lab.settings.catalog import OWN, SOURCES, Source
from nn.lab.settings.conditions import (
    by_gradient,
    generated,
    gives_chances,
    has_terms,
    if_coded,
    is_feature,
    is_mlp,
    is_split,
    sliced,
    suits_trainer,
)
from nn.lab.settings.optimizer_catalog import OPTIMIZER_CHOICE
from nn.lab.settings.parts import CODED, NO_PARTS, Parts, coded_keys
from nn.lab.settings.setting_types import (
    Choice,
    Layers,
    Number,
    Point,
    Points,
    SettingType,
    Several,
    Switch,
    Text,
)
from nn.lab.settings.tab_catalog import TABS
from nn.lab.settings.worksheet import MOST_UPDATES, Worksheet, WorksheetKind
from nn.model.activation_catalog import HIDDEN_LABELS

T = TypeVar("T")

MOST_EPOCHS = 10_000_000
MOST_TASK_LENGTH = 2000
HIDEABLE = {
    "data": "Datasets",
    "model": "Model",
    "training": "Training",
    "inputs": "Input features",
    "weights": "Weight editing",
    "timeline": "Timeline",
    "tabs": "Tabs and files",
}


class Effect(Enum):
    DATA = auto()  # a change prepares the data afresh and restarts the run
    MODEL = auto()  # restarts the run
    LIVE = auto()  # takes hold from the current epoch on
    VIEW = auto()  # changes no number


@dataclass(frozen=True)
class Setting:
    label: str
    help: str
    kind: SettingType
    effect: Effect
    applies: Callable[["Settings"], bool]
    allows: Callable[["Settings", Any], bool]

    @property
    def bears_on_numbers(self) -> bool:
        return self.effect is not Effect.VIEW


def _setting(
    default: T,
    label: str,
    help_text: str,
    kind: SettingType,
    effect: Effect,
    applies: Callable[["Settings"], bool] = lambda _: True,
    allows: Callable[["Settings", Any], bool] = lambda _settings, _value: True,
) -> T:
    """`applies` and `allows` may look only at the settings declared before this one."""
    declared = Setting(label, help_text, kind, effect, applies, allows)
    return field(default=default, metadata={"setting": declared})


_SEED = Number(0, 999_999_999, whole=True)
_RATES = (0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10)
_PENALTY = Number(0, 10, ladder=(0, *_RATES))
_COLUMN = Number(0, 100_000, whole=True)
DATA, MODEL, LIVE, VIEW = Effect


@dataclass(frozen=True)
class Settings:
    source: Source = SOURCES["circles"]
    parts: Parts = NO_PARTS

    # fmt: off
    dataset: str = _setting(
        "circles", "Dataset", "What the network learns from.",
        Choice({key: source.title for key, source in SOURCES.items()}
               | {OWN: "Your table", CODED: "Your dataset"}),
        DATA, allows=if_coded("source"))
    noise: float = _setting(
        0.0, "Noise", "How far points stray from their pattern.",
        Number(0, 0.5, step=0.005), DATA, generated)
    size: int = _setting(
        400, "Points", "How many points there are in all.",
        Number(4, 2000, whole=True, step=2), DATA, generated)
    points: tuple[Point, ...] = _setting(
        (), "Points as text", "Each is x₁:x₂:class, such as 1.5:-2:A.",
        Points(), DATA, lambda s: s.dataset == "drawn")
    split: int = _setting(
        70, "Train share (%)", "The rest is held out, to test on rows never seen.",
        Number(10, 100, whole=True, step=5), DATA, is_split)
    sample: int = _setting(
        1, "Data seed", "Picks the generated points and the rows held out.",
        _SEED, DATA, is_split)
    validation: int = _setting(
        0, "Validation (%)", "Training rows held back to choose by, so the test stays fair.",
        Number(0, 50, whole=True, step=5), DATA)
    own_features: bool = _setting(
        False, "Your features", "The inputs are what your features() gives.", Switch(), DATA,
        lambda s: s.parts.features is not None and not s.source.pictures)
    features: tuple[str, ...] = _setting(
        ("x1", "x2"), "Inputs", "What the network is told about each point.",
        Several({key: term.label for key, term in TERMS.items()}, least=1), DATA,
        has_terms,
        lambda s, terms: all(TERMS[term].needs <= s.source.features for term in terms))
    scaling: str = _setting(
        "standard", "Scaling", "Brings inputs to a like size, judged on training rows only.",
        Choice({"standard": "Standardise", "robust": "Robust, clipped", "range": "−1 to 1",
                "shared": "One factor for all", "none": "None"}), DATA)

    model: str = _setting(
        "mlp", "Model", "One layer draws straight lines. Hidden layers bend them.",
        Choice({"perceptron": "Perceptron", "mlp": "MLP"}), MODEL)
    rule: str = _setting(
        "perceptron", "Learning rule", "Learn from mistakes, squared error or probabilities.",
        Choice({"perceptron": "Rosenblatt", "adaline": "Adaline", "logistic": "Logistic"}), MODEL,
        lambda s: not is_mlp(s), lambda s, rule: rule == "adaline" or not s.source.regression)
    layers: tuple[int, ...] = _setting(
        (8,), "Neurons per layer", "One number for each hidden layer: 6,4 makes two.",
        Layers(), MODEL, is_mlp)
    activation: str = _setting(
        "tanh", "Activation", "What a hidden neuron does to its weighted sum.",
        Choice(HIDDEN_LABELS | {CODED: "Your activation"}), MODEL,
        lambda s: is_mlp(s) and bool(s.layers), if_coded("activation"))
    output: str = _setting(
        "auto", "Output", "Auto is sigmoid for two classes and softmax for more.",
        Choice({"auto": "Auto", "sigmoid": "Sigmoid", "tanh": "tanh", "identity": "Linear"}),
        MODEL, lambda s: is_mlp(s) and not s.source.regression)
    loss: str = _setting(
        "entropy", "Loss", "The measure of error that training makes small.",
        Choice({"entropy": "Cross-entropy", "squared": "Squared error", CODED: "Your loss"}), MODEL,
        lambda s: is_mlp(s) and (gives_chances(s) or s.parts.loss is not None),
        lambda s, loss: gives_chances(s) if loss == "entropy" else if_coded("loss")(s, loss))
    bias: str = _setting(
        "all", "Biases", "Without a bias, a neuron's line must pass through the origin.",
        Choice({"all": "Every layer", "hidden": "Hidden only", "none": "None"}), MODEL,
        allows=lambda s, where: where != "hidden" or is_mlp(s))
    init: str = _setting(
        "auto", "Starting weights", "Auto is He for ReLU and its kin, and otherwise Glorot.",
        Choice({
            "auto": "Auto", "glorot": "Glorot", "he": "He", "uniform": "Uniform ±0.5",
            "wide": "Uniform ±1.5",
            "classic": "±0.2, output ±2", "constant": "All 0.2", "zero": "All zero",
        }, oddities=("classic", "constant")), MODEL)
    gain: float = _setting(
        1.0, "Gain", "A factor on the starting weights.",
        Number(0.001, 100, ladder=(0.01, 0.03, 0.1, 0.3, 0.5, 1, 2, 3, 5, 10, 30)), MODEL,
        lambda s: s.init != "zero")
    own_gradients: bool = _setting(
        False, "Train with your code", "Your solution of the exercise works out each update.",
        Switch(), MODEL, suits_trainer)

    optimizer: str = _setting(
        "adam", "Optimizer", "How a gradient becomes a change of the weights.",
        replace(OPTIMIZER_CHOICE, options={**OPTIMIZER_CHOICE.options, CODED: "Your optimizer"}),
        MODEL, by_gradient, if_coded("step"))
    rate: float = _setting(
        0.01, "Learning rate", "The size of each step. It can change while training.",
        Number(1e-6, 100, ladder=_RATES), LIVE)
    batch: int | None = _setting(
        10, "Batch size", "Rows averaged for each update, or “full” for all.",
        Number(1, 100_000, whole=True, word="full", ladder=(1, 2, 5, 10, 20, 32, 64, 128, 256)),
        LIVE, by_gradient)
    l1: float = _setting(
        0.0, "L1 penalty", "Pushes weights that matter little to zero.",
        _PENALTY, LIVE, by_gradient)
    l2: float = _setting(
        0.0, "L2 penalty", "Keeps weights small, and so boundaries smooth.",
        _PENALTY, LIVE, by_gradient)
    dropout: float = _setting(
        0.0, "Dropout", "The share of hidden neurons switched off for each row, in training only.",
        Number(0, 0.9, ladder=tuple(tenths / 10 for tenths in range(10))), LIVE,
        lambda s: bool(s.hidden) and not s.own_gradients)
    schedule: str = _setting(
        "constant", "Rate schedule", "Lowers the learning rate over the epochs, so it settles.",
        Choice({"constant": "Constant", "cosine": "Cosine", "step": "Steps"}), MODEL, by_gradient)
    keep: str = _setting(
        "last", "Keep", "The best has the lowest loss on validation rows, or else training rows.",
        Choice({"last": "Last epoch", "best": "Best epoch"}), MODEL, by_gradient)
    balance: bool = _setting(
        False, "Balance the classes", "A rare class's rows count for more, in the loss.",
        Switch(), MODEL,
        lambda s: by_gradient(s) and not (s.source.regression or s.own_gradients))
    shuffle: bool = _setting(
        True, "Reshuffle each epoch", "Otherwise rows come in the dataset's order.",
        Switch(), MODEL)
    seed: int = _setting(
        1, "Seed",
        "Picks the starting weights and the order of rows. Your own table’s split follows it, "
        "until a data seed is set.",
        _SEED, MODEL)
    epochs: int | None = _setting(
        100, "Epochs", "Passes over the data. “auto” stops a perceptron once it converges.",
        Number(1, MOST_EPOCHS, whole=True, word="auto",
               ladder=(1, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)), VIEW,
        allows=lambda s, epochs: epochs is not None or s.is_perceptron)

    speed: str = _setting(
        "normal", "Speed", "How fast training is played. It never changes the result.",
        Choice({"slow": "Slow", "normal": "Normal", "fast": "Fast", "max": "Max"}), VIEW)
    x: int = _setting(
        0, "Across", "The feature on the horizontal axis.", _COLUMN, VIEW, sliced, is_feature)
    y: int = _setting(
        1, "Up", "The feature on the vertical axis.", _COLUMN, VIEW, sliced,
        lambda s, column: is_feature(s, column) and column != s.x)
    space: int = _setting(
        0, "Space", "See the data as it is, or as a hidden layer has bent it.",
        Number(0, 6, whole=True), VIEW, lambda s: bool(s.hidden) and not s.source.pictures,
        lambda s, layer: layer <= len(s.layers))
    test: bool = _setting(
        True, "Test points", "Show the held-out points.", Switch(), VIEW,
        lambda s: s.split < 100 and not s.source.pictures)
    hard: bool = _setting(
        False, "Hard regions", "Shade by the answer alone, not by how sure it is.",
        Switch(), VIEW,
        lambda s: by_gradient(s) and not (s.source.regression or s.source.pictures))
    threshold: float = _setting(
        0.5, "Threshold", "The second class is answered when its chance is above this.",
        Number(0.001, 0.999, step=0.001), VIEW, lambda s: s.has_one_chance)
    curve: str = _setting(
        "loss", "Curves", "What Progress plots. A log scale shows the last, small gains.",
        Choice({"loss": "Loss", "log": "Loss, log scale", "score": "Accuracy"}), VIEW,
        allows=lambda s, curve: curve != "log" or by_gradient(s))
    lines: str = _setting(
        "weights", "Lines", "What the diagram's lines show.",
        Choice({"weights": "Lines: weights", "gradients": "Lines: gradients"}), VIEW, by_gradient)
    solved: bool = _setting(
        False, "Solve in one go", "Compare with least squares, which needs no training.",
        Switch(), VIEW, lambda s: not s.hidden and s.source.features <= 200)
    worksheet: Worksheet | None = _setting(
        None, "Worksheet", "A network typed in from a textbook.", WorksheetKind(), VIEW)
    updates: int = _setting(
        0, "Updates", "How many have been applied to the worksheet.",
        Number(0, MOST_UPDATES, whole=True), VIEW, lambda s: s.worksheet is not None)
    task: str = _setting(
        "", "Instructions", "Plain text, shown above the page.",
        Text(MOST_TASK_LENGTH, has_lines=True), VIEW)
    hide: tuple[str, ...] = _setting(
        (), "Hide", "Controls that the link's readers will not see.", Several(HIDEABLE), VIEW)
    hints: bool = _setting(True, "Hints", "Why a run fails, and what to try.", Switch(), VIEW)
    tab: str = _setting(
        "network", "Tab", "The tool that the link opens at. It stays if the others are hidden.",
        Choice({"network": "Network"}
               | {name: each.label for name, each in TABS.items() if each.is_always_there}), VIEW)
    # fmt: on

    @property
    def is_perceptron(self) -> bool:
        return self.model == "perceptron" and self.rule == "perceptron"

    @property
    def uses_code(self) -> bool:
        return bool(coded_keys(vars(self)))

    @property
    def code(self) -> str:
        """The digest of the user's code, if the run uses any."""
        return self.parts.digest if self.uses_code else ""

    @property
    def has_one_chance(self) -> bool:
        """Whether there are two classes, and the output is the chance of the second."""
        is_sigmoid = self.output in ("auto", "sigmoid") if is_mlp(self) else self.rule == "logistic"
        drawn = self.points if self.dataset == "drawn" else ()
        return is_sigmoid and self.source.classes == 2 and all(index < 2 for *_, index in drawn)

    @property
    def cycle(self) -> int | None:
        """The epochs, if they bear on the numbers: a schedule spans them, and ends in the best."""
        return self.epochs if self.schedule != "constant" or self.keep == "best" else None

    @property
    def hidden(self) -> tuple[int, ...]:
        return self.layers if self.model == "mlp" else ()

    def part(self, *effects: Effect) -> tuple[object, ...]:
        """The values with these effects, for telling whether any has changed."""
        return tuple(getattr(self, key) for key, s in SETTINGS.items() if s.effect in effects)


SETTINGS: dict[str, Setting] = {f.name: f.metadata["setting"] for f in fields(Settings)[2:]}


def group_of(key: str) -> str:
    """The one of HIDEABLE that has its control, for a setting that bears on the numbers."""
    keys = list(SETTINGS)
    if keys.index(key) < keys.index("model"):
        return "inputs" if key == "features" else "data"
    return "model" if keys.index(key) < keys.index("optimizer") else "training"
