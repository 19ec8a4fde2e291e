"""The datasets on offer, each with the settings that suit it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from inspect import signature
from typing import Any, NamedTuple

from nn.data import Dataset, bundled, generated


@dataclass(frozen=True, eq=False)
class Source:
    title: str
    about: str
    load: Callable[..., Dataset]  # takes size, noise and seed if `generated`
    features: int = 2
    generated: bool = False
    regression: bool = False
    classes: int = 0  # only whether there are two matters
    suggested: Mapping[str, Any] = field(default_factory=dict)  # for any model
    for_mlp: Mapping[str, Any] = field(default_factory=dict)
    file: str = ""  # fetched when the set is chosen, and then passed to `load`
    pictures: bool = False
    axes: Callable[[int, int], tuple[int, int]] | None = None  # to plot, for a split and its seed
    dot: float = 2.2  # the size of a point in its thumbnail


class Group(NamedTuple):
    title: str
    about: str
    sources: Mapping[str, Source]


def _made(
    title: str, about: str, load: Callable[..., Dataset], split: int = 70, **for_mlp: object
) -> Source:
    """A generated set, whose size and noise are its function's defaults."""
    size, noise = (signature(load).parameters[name].default for name in ("size", "noise"))
    sample = load(size=8)
    is_gate = sample.bounds != generated.BOUNDS
    suggested = {"size": size, "noise": noise, "split": split}
    if is_gate:  # unscaled, so that the weights are those of the textbooks
        suggested["scaling"] = "none"
    features, classes = len(sample.names), len(sample.classes)
    dot = 7 if is_gate else 2.2
    return Source(
        title, about, load, features, True, not classes, classes, suggested, for_mlp, dot=dot
    )


_STARTER = (
    (-4, 3, 0), (-2.5, 4.2, 0), (-4.4, 0.5, 0), (0.4, 4.4, 0), (3, 3.8, 0), (4.4, 1.4, 0),
    (-1.4, 1, 1), (0.6, 1.6, 1), (1.8, 0, 1), (-0.4, -1, 1), (-2.4, -1.8, 1),
    (-3, -4.4, 2), (0, -4, 2), (2.6, -3.6, 2), (4.4, -2.2, 2),
)  # fmt: skip

OWN = "table"  # the name, in links, of whatever the user has opened

_GATE = {"layers": (4,), "rate": 0.01, "epochs": 40}

_GATES = {
    "and": _made("AND", "True only when both inputs are on", generated.and_gate, 70, **_GATE),
    "or": _made("OR", "True when either input is on", generated.or_gate, 70, **_GATE),
    "xor": _made("XOR", "True when exactly one input is on", generated.xor, 70, **_GATE),
    "separable": _made(
        "Separable", "Two clusters in three dimensions", generated.separable, 70, **_GATE
    ),
}  # fmt: skip
_SHAPES = {
    "blobs": _made("Blobs", "Two clouds", generated.blobs, layers=(3,), rate=0.003, epochs=40),
    "rare": _made(
        "Rare", "One point in twenty is B", generated.rare, 60,
        layers=(3,), batch=20, epochs=40,
    ),
    "circles": _made("Circles", "A disc inside a ring", generated.circles, layers=(6,), rate=0.005),
    "moons": _made("Moons", "Two interlocking arcs", generated.moons, layers=(6, 4), rate=0.005),
    "quadrants": _made(
        "Quadrants", "XOR, filling the plane", generated.quadrants, layers=(6, 4), rate=0.005
    ),
    "spiral": _made(
        "Spiral", "Two arms wound together", generated.spiral, 50,
        layers=(16, 16), init="wide", batch=25, epochs=250,
    ),
    "spiral3": _made(
        "3 spirals", "Three arms, three classes", generated.three_spirals,
        layers=(8, 8), batch=20, epochs=150,
    ),
}  # fmt: skip
_SURFACES = {
    "curve": _made(
        "Curve", "A wave, from one input", generated.curve,
        layers=(8,), init="wide", rate=0.02, epochs=200,
    ),
    "plane": _made(
        "Plane", "A slope, from two inputs", generated.plane, layers=(3,), rate=0.003, epochs=60
    ),
    "bumps": _made(
        "Bumps", "Hills and hollows, from two inputs", generated.bumps,
        layers=(10, 8), init="wide", batch=20, epochs=200,
    ),
}  # fmt: skip
_MEASURED = {
    "iris": Source(
        "Iris", "150 flowers of three species", bundled.iris, features=4,
        suggested={"x": 2, "y": 3}, for_mlp={"layers": (6,), "rate": 0.005},
    ),
    "penguins": Source(
        "Penguins", "342 penguins of three species", bundled.penguins, features=4,
        for_mlp={"layers": (6,), "rate": 0.003, "epochs": 60},
    ),
    "wine": Source(
        "Wine", "178 wines of three cultivars", bundled.wine, features=13, file="wine.csv.gz",
        suggested={"x": 0, "y": 6}, for_mlp={"layers": (8,), "rate": 0.003, "epochs": 60},
    ),
    "cancer": Source(
        "Cancer", "569 breast tumours", bundled.breast_cancer, features=30, classes=2,
        file="cancer.csv.gz",
        suggested={"x": 20, "y": 27},
        for_mlp={"layers": (8,), "rate": 0.002, "batch": 20, "l2": 0.003, "epochs": 50},
    ),
}  # fmt: skip
_HANDWRITING = {
    "digits": Source(
        "Digits", "Handwriting, 8×8 pixels", bundled.digits, features=64, file="digits.csv.gz",
        pictures=True, suggested={"scaling": "shared", "split": 80},
        for_mlp={"layers": (64,), "activation": "relu", "rate": 0.003, "batch": 32, "l2": 0.0003,
                 "epochs": 40},
    ),
    "mnist": Source(
        "MNIST", "Handwriting, 28×28 pixels", bundled.mnist, features=784, file="mnist.npz",
        pictures=True, suggested={"scaling": "shared"},
        for_mlp={"layers": (128,), "activation": "relu", "optimizer": "sgd", "rate": 0.5,
                 "init": "glorot", "batch": 32, "epochs": 10},
    ),
}  # fmt: skip
_BY_HAND = {
    "drawn": Source(
        "Draw", "Place your own points", generated.drawn, classes=2, dot=4.5,
        suggested={"split": 100, "points": _STARTER}, for_mlp={"layers": (8,), "epochs": 400},
    ),
}  # fmt: skip

GALLERY = (
    Group("Gates and lines", "A few corners, where a single neuron succeeds or fails.", _GATES),
    Group("Shapes", "From one straight line to several hidden layers.", _SHAPES),
    Group("Regression", "The answer is a number, not a class.", _SURFACES),
    Group("Real measurements", "Small, well-known tables with more than two features.", _MEASURED),
    Group("Handwriting", "Train it, then draw a digit for it to read.", _HANDWRITING),
    Group("Your own", "It never leaves your browser.", _BY_HAND),
)
SOURCES = {key: source for group in GALLERY for key, source in group.sources.items()}
FEATURED = ("xor", "circles", "spiral", "curve", "iris", "mnist")  # on the first screen
