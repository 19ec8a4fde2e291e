"""The model file: plain JSON, documented in docs/model-file.md."""

import json
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from nn.activations import sigmoid
from nn.arrays import Array, finite
from nn.checks import LARGEST_NORM
from nn.data.cells import Notation
from nn.data.encoding import Encoder, Feature, Preparation, Scaler, peculiarities
from nn.model.activation_catalog import BY_NAME, declaration_of
from nn.network import Layer, Network

FORMAT, VERSION = "perceptron-lab-model", 2
MOST_BYTES = 300_000_000
T = TypeVar("T")
_VERSION_1_KEYS = ("name", "typical", "categories")  # of a feature


class ModelError(ValueError):
    """A file is not a model that this version can open. The message says why."""


def write(
    network: Network,
    preparation: Preparation,
    settings: str,
    epoch: int,
    threshold: float,
    digest: str,
) -> str:
    def scaler(scaler: Scaler) -> dict[str, object]:
        return {"centre": scaler.centre.tolist(), "spread": scaler.spread.tolist()}

    require_plain(network, preparation)
    features = [_entry(feature) for feature in preparation.features]
    clip = preparation.input_scaler.clip
    given = {"threshold": threshold != 0.5 and threshold, "clip": clip, "digest": digest}
    newer = {key: value for key, value in given.items() if value}
    is_plain = not newer and not any(entry.keys() - set(_VERSION_1_KEYS) for entry in features)
    oldest = max(declaration_of(layer.activation).version for layer in network.layers)
    document = {
        "format": FORMAT,
        "version": oldest if is_plain else VERSION,  # so that older programs open all that they can
        "settings": settings,
        "epoch": epoch,
        **newer,
        "features": features,
        "terms": preparation.encoder.terms,
        "input_scaling": scaler(preparation.input_scaler),
        "target": preparation.target_name,
        "classes": preparation.classes,
        "target_scaling": scaler(preparation.target_scaler),
        "file_columns": preparation.file_columns,
        "layers": [
            {
                "activation": layer.activation.name,
                "bias": None if layer.bias is None else layer.bias.tolist(),
                "weights": layer.weights.tolist(),
            }
            for layer in network.layers
        ],
    }
    lines = (f" {json.dumps(k)}: {json.dumps(v, ensure_ascii=False)}" for k, v in document.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def require_plain(network: Network, preparation: Preparation) -> None:
    """Raises a ValueError if someone's own code is part of the model."""
    if preparation.encoder.derived:
        raise ValueError("its inputs are worked out by a function, which no file could hold")
    for layer in network.layers:
        declaration_of(layer.activation)


def _entry(feature: Feature) -> dict[str, object]:
    """Without what has its default, which is also what version 1 means."""
    entry = {key: getattr(feature, key) for key in _VERSION_1_KEYS}
    entry |= peculiarities(feature.notation)
    return entry | ({"usual": feature.usual} if feature.usual else {})


def read(data: bytes) -> tuple[Network, Preparation, str, int, float, str]:
    try:
        document = json.loads(data)
    except (ValueError, RecursionError):
        raise ModelError(
            "It is not a model file, or it is damaged: it is not valid JSON."
        ) from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise ModelError("It is not a Perceptron Lab model file.")
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise ModelError(
            f"It was saved by a newer Perceptron Lab (format version {version}; this one reads "
            f"up to {VERSION}). Update, and open it again."
        )
    try:
        _require(version in (1, VERSION), "it has no version")
        return _parts(document)
    except KeyError as error:
        raise ModelError(f"The model file is damaged: {error} is missing or unknown.") from None
    except (ValueError, TypeError, OverflowError) as error:
        raise ModelError(f"The model file is damaged: {error}.") from None


def _parts(document: dict[str, Any]) -> tuple[Network, Preparation, str, int, float, str]:
    network = Network(
        Layer(layer["weights"], layer["bias"], BY_NAME[layer["activation"]])
        for layer in _typed(document["layers"], list, "layers")
    )
    _require(np.abs(network.parameters).max() < LARGEST_NORM, "a weight is absurdly large")
    features = tuple(map(_feature, _typed(document["features"], list, "features")))
    encoder = Encoder(features, _words(document["terms"], "terms"))
    classes, (inputs, *_, outputs) = _words(document["classes"], "classes"), network.sizes
    given = [document.get("threshold", 0.5), document.get("clip", 0)]
    threshold, clip = _numbers(given, 2, "threshold and clip").tolist()
    _require(0 < threshold < 1 and clip >= 0, "its threshold or its clip is out of range")
    has_one_chance = len(classes) == 2 and network.layers[-1].activation is sigmoid
    _require(threshold == 0.5 or has_one_chance, "only one sigmoid output can have a threshold")
    preparation = Preparation(
        encoder,
        replace(_scaler(document["input_scaling"], inputs), clip=clip),
        _words([document["target"]], "target")[0],
        classes,
        _scaler(document["target_scaling"], outputs),
        _typed(document["file_columns"], int, "file_columns"),
    )
    _words([feature.name for feature in features], "the features' names")
    _require(len(encoder.names) == inputs, "its features do not match its first layer")
    fits = len(preparation.output_names) == outputs and len(classes) != 1
    _require(fits, "its classes do not match its last layer")
    epoch = _typed(document["epoch"], int, "epoch")
    _require(0 <= epoch < 10**9, "its epoch is out of range")
    (settings,), (digest,) = (
        _words([document.get(key, "")], key) for key in ("settings", "digest")
    )
    return network, preparation, settings, epoch, threshold, digest


def _feature(entry: dict[str, Any]) -> Feature:
    _typed(entry, dict, "a feature")
    categories = _words(entry["categories"], "categories")
    typical = float(_numbers([entry["typical"]], 1, "typical")[0])
    _require(not categories or typical in range(len(categories)), "typical is not a category")
    usual = tuple(finite(entry.get("usual", []), "usual").tolist())
    _require(np.shape(usual) in ((0,), (2,)), "usual must be two numbers")
    return Feature(entry["name"], typical, categories, _notation(entry), usual)


def _notation(entry: dict[str, Any]) -> Notation:
    given = Notation(**{key: entry[key] for key in Notation._fields if key in entry})
    for key in ("decimal", "unit", "column", "date_part", "example"):
        _words([getattr(given, key)], key)
    _require(given.decimal in (".", ","), "decimal must be a point or a comma")
    _require(given.percent in (1, 0.01), "percent must be 1 or 0.01")
    _require(given.date_part in ("", "year", "month", "weekday", "hour"), "date_part is unknown")
    _typed(given.month_first, bool, "month_first")
    return given._replace(missing=_words(entry.get("missing", []), "missing"))


def _scaler(entry: dict[str, Any], count: int) -> Scaler:
    centre, spread = (_numbers(entry[key], count, key) for key in ("centre", "spread"))
    _require(spread.min() > 0, "spread must be above zero")
    return Scaler(centre, spread)


def _numbers(values: Any, count: int, name: str) -> Array:  # noqa: ANN401
    numbers = finite(values, name)
    _require(numbers.shape == (count,), f"{name} must be {count} number(s)")
    _require(np.abs(numbers).max() < 1e101, f"{name} is absurdly large")
    return numbers


def _words(values: object, name: str) -> tuple[str, ...]:
    words = tuple(_typed(word, str, name) for word in _typed(values, list, name))
    "".join(words).encode()  # JSON can hold half of a character, which nothing else can
    _require(len(set(words)) == len(words), f"{name} has repeats")
    return words


def _typed(value: object, kind: type[T], name: str) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"{name} has the wrong type")
    return value


def _require(condition: object, problem: str) -> None:
    if not condition:
        raise ValueError(problem)
