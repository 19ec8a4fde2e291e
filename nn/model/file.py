"""The model file: plain JSON, documented in docs/model-file.md."""

import json
from typing import Any, TypeVar

import numpy as np

from nn.arrays import Array, finite
from nn.checks import LARGEST_NORM
from nn.data.encoding import Encoder, Feature, Preparation, Scaler
from nn.model.activation_catalog import BY_NAME
from nn.network import Layer, Network

FORMAT, VERSION = "perceptron-lab-model", 1
MOST_BYTES = 100_000_000
T = TypeVar("T")


class ModelError(ValueError):
    """A file is not a model that this version can open. The message says why."""


def write(network: Network, preparation: Preparation, settings: str, epoch: int) -> str:
    def scaler(scaler: Scaler) -> dict[str, object]:
        return {"centre": scaler.centre.tolist(), "spread": scaler.spread.tolist()}

    document = {
        "format": FORMAT,
        "version": VERSION,
        "settings": settings,
        "epoch": epoch,
        "features": [feature._asdict() for feature in preparation.features],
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


def read(data: bytes) -> tuple[Network, Preparation, str, int]:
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
        _require(version == VERSION, "it has no version")
        return _version_1(document)
    except KeyError as error:
        raise ModelError(f"The model file is damaged: {error} is missing or unknown.") from None
    except (ValueError, TypeError, OverflowError) as error:
        raise ModelError(f"The model file is damaged: {error}.") from None


def _version_1(document: dict[str, Any]) -> tuple[Network, Preparation, str, int]:
    network = Network(
        Layer(layer["weights"], layer["bias"], BY_NAME[layer["activation"]])
        for layer in _typed(document["layers"], list, "layers")
    )
    _require(np.abs(network.parameters).max() < LARGEST_NORM, "a weight is absurdly large")
    features = tuple(map(_feature, _typed(document["features"], list, "features")))
    encoder = Encoder(features, _words(document["terms"], "terms"))
    classes, (inputs, *_, outputs) = _words(document["classes"], "classes"), network.sizes
    preparation = Preparation(
        encoder,
        _scaler(document["input_scaling"], inputs),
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
    return network, preparation, _words([document["settings"]], "settings")[0], epoch


def _feature(entry: dict[str, Any]) -> Feature:
    categories = _words(entry["categories"], "categories")
    typical = float(_numbers([entry["typical"]], 1, "typical")[0])
    _require(not categories or typical in range(len(categories)), "typical is not a category")
    return Feature(entry["name"], typical, categories)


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
