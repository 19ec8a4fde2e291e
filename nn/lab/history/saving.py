"""States and bookmarks as JSON, and back.

Fields go by name, and one that a record lacks takes its default. So what a tab has saved still
opens after a redeploy that added or dropped a field.
"""

import base64
import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np

from nn.data.tables import Options, Plan
from nn.lab import state
from nn.lab.engine.snapshot import Bookmark, Tally
from nn.lab.settings.changes import Change, Parameter
from nn.lab.settings.worksheet import TypedLayer, Worksheet


def _field_names(kind: type) -> tuple[str, ...]:
    if is_dataclass(kind):
        return tuple(each.name for each in fields(kind))
    return getattr(kind, "_fields", ())


_DECLARED = [kind for kind in vars(state).values() if isinstance(kind, type)]
_KINDS = (*_DECLARED, Bookmark, Change, Options, Parameter, Plan, Tally, TypedLayer, Worksheet)
_FIELDS = {kind: names for kind in _KINDS if (names := _field_names(kind))}
_BY_NAME = {kind.__name__: kind for kind in _FIELDS}


def to_json(value: object) -> str:
    return json.dumps(_plain(value), separators=(",", ":"))


def from_json(text: bytes) -> Any:  # noqa: ANN401
    """Raises a ValueError if the text is damaged, or is of a version that cannot be followed."""
    try:
        return _rebuilt(json.loads(text))
    except (KeyError, TypeError) as error:
        raise ValueError(f"not a saved state: {error}") from None


def _plain(value: object) -> object:
    if names := _FIELDS.get(type(value)):
        return {type(value).__name__: {name: _plain(getattr(value, name)) for name in names}}
    if isinstance(value, np.ndarray):
        return {"array": [value.shape, base64.b64encode(value.astype("<f8").tobytes()).decode()]}
    if isinstance(value, Mapping):
        return {"mapping": {key: _plain(item) for key, item in value.items()}}
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return value


def _rebuilt(value: object) -> object:
    if isinstance(value, list):
        return tuple(map(_rebuilt, value))
    if not isinstance(value, dict):
        return value
    ((name, parts),) = value.items()
    if name == "array":
        shape, data = parts
        return np.frombuffer(base64.b64decode(data), "<f8").reshape(shape)
    if name == "mapping":
        return {key: _rebuilt(item) for key, item in parts.items()}
    kind = _BY_NAME[name]
    return kind(**{key: _rebuilt(item) for key, item in parts.items() if key in _FIELDS[kind]})
