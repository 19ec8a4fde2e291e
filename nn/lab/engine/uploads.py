"""Sources made from the user's own files: a table, or a saved model."""

import hashlib
from dataclasses import replace
from typing import Any

import numpy as np

import nn
from nn.data import Dataset, Table, TableError
from nn.data.cells import Notation
from nn.data.encoding import Feature, Preparation
from nn.data.tables import Column, Plan, guess_plan
from nn.data.tables.dates import orders_of
from nn.data.tables.roles import CATEGORY, DAY_FIRST, IGNORED, MONTH_FIRST, NUMBER
from nn.lab.engine import build
from nn.lab.engine.jobs import RefusalError
from nn.lab.settings import links
from nn.lab.settings.catalog import OWN, Source
from nn.lab.settings.suggestions import resolve

_ROWS_JUDGED = 2000
_MOST_DISTINCT = 0.6  # of a column's words, for them to count as repeating
_UPDATES = 2500  # about how many the suggested epochs make


def digest_of(table: Table) -> str:
    """Tells one table from another, however each was saved. No cell can be read back from it."""
    digest = hashlib.sha256()
    for column in table.columns:
        for part in filter(None, (column, column.strays)):
            digest.update(repr((column.title, part.words)).encode(errors="replace"))
            is_narrow = part.values.dtype.itemsize == 1  # pixels, of which there may be very many
            digest.update((part.values if is_narrow else part.values.astype("<f8")).tobytes())
    return digest.hexdigest()[:16]


def is_prose(table: Table) -> bool:
    """Any text can be cut into cells. A table has two columns or more that hold data."""
    is_full_grid = not table.notes and not any(column.missing for column in table.columns)

    def holds_data(column: Column) -> bool:
        """It is filled: with numbers or dates, with words that repeat, or with single words."""
        filled = len(table) - column.missing
        repeats = len(column.distinct) <= _MOST_DISTINCT * filled
        is_terse = is_full_grid and not any(" " in word for word in column.words)
        is_filled = 2 * filled > len(table) or (filled > 2 and not table.notes)
        return is_filled and (not column.words or repeats or is_terse or bool(orders_of(column)))

    others = [column for column in table.columns if not holds_data(column)]
    return len(table.columns) - len(others) < 2 and any(column.words for column in others)


def table_source(name: str, dataset: Dataset) -> Source:
    """A table, with settings that suit its size."""
    rows, features = dataset.features.shape
    some = dataset.features[:: 1 + rows // _ROWS_JUDGED].astype(float)
    across, up = _telling_features(some, dataset.targets[:: 1 + rows // _ROWS_JUDGED], dataset)
    suggested: dict[str, Any] = {"split": 80, "x": across, "y": up}
    batch = 16 if rows < 500 else 32 if rows < 20_000 else 64
    epochs = int(np.clip(round(_UPDATES * batch / (0.8 * rows), -1), 10, 200))
    # The fewer the rows, the more a penalty must keep the network from learning them by heart.
    l2 = float(f"{(2 if dataset.classes else 4) / rows:.0e}")
    for_mlp = {"layers": (32,), "activation": "relu", "rate": 0.003, "batch": batch, "l2": l2}
    is_like_pixels = features >= 64 and some.min() >= 0 and some.max() in (1, 16, 254, 255)
    if dataset.image_side or is_like_pixels:
        suggested["scaling"] = "shared"
        for_mlp |= {"layers": (64,), "l2": 0.0}
        epochs = min(epochs, 20)
    return Source(
        name,
        name,
        lambda: dataset,
        features,
        regression=not dataset.classes,
        pictures=bool(dataset.image_side),
        suggested=suggested,
        for_mlp=for_mlp | {"epochs": epochs},
    )


def pending_source(name: str) -> Source:
    """Stands in for a table until it can be trained on."""
    dataset = Dataset(np.empty((0, 2)), np.empty(0), ("A", "B"))
    return Source(name, name, lambda: dataset)


def _telling_features(rows: Any, targets: Any, dataset: Dataset) -> tuple[int, int]:  # noqa: ANN401
    """The two features most tied to the target, and numbers rather than categories."""
    if rows.shape[1] <= 2:
        return 0, 1
    known = ~np.isnan(rows)
    rows = np.nan_to_num(rows)
    rows = (rows - rows.sum(axis=0) / np.maximum(known.sum(axis=0), 1)) * known
    wanted = nn.one_hot(targets, len(dataset.classes)) if dataset.classes else targets[:, None]
    rows, wanted = (
        x / (np.linalg.norm(x, axis=0) + 1e-300) for x in (rows, wanted - wanted.mean(0))
    )
    is_coarse = (np.diff(np.sort(rows[:200], axis=0), axis=0) != 0).sum(axis=0) < 8
    ties = np.linalg.norm(wanted.T @ rows, axis=0) * np.where(is_coarse, 0.1, 1)
    first = int(ties.argmax())
    ties *= 1.01 - np.square(rows[:, first] @ rows)  # a copy of the first would add nothing
    ties[first] = -1
    return first, int(ties.argmax())


def plan_matching(table: Table, preparation: Preparation) -> Plan | None:
    """The roles with which this table is one that the model could have been trained on."""
    titles = [column.title for column in table.columns]
    roles = {feature.column: _role_of(feature) for feature in preparation.features}
    if preparation.target_name not in titles or preparation.encoder.terms:
        return None
    plan = replace(
        guess_plan(table, titles.index(preparation.target_name)),
        roles=tuple(roles.get(title, IGNORED) for title in titles),
        classify=bool(preparation.classes),
        order=tuple(titles.index(name) for name in roles if name in titles),
        whole_percents=all(feature.notation == Notation() for feature in preparation.features),
    )
    try:
        return plan if fits(plan.dataset(table), preparation) else None
    except TableError:
        return None


def _role_of(feature: Feature) -> str:
    if feature.notation.date_part:
        return MONTH_FIRST if feature.notation.month_first else DAY_FIRST
    return CATEGORY if feature.categories else NUMBER


def fits(dataset: Dataset, preparation: Preparation) -> bool:
    kinds = [(f.name, bool(f.categories)) for f in preparation.features]
    own = list(zip(dataset.names, map(bool, dataset.categories), strict=True))
    return (own, dataset.classes) == (kinds, preparation.classes)


def rowless_source(name: str, preparation: Preparation) -> Source:
    """For a model whose table is not at hand. It can predict, but not train."""
    features = preparation.features
    dataset = Dataset(
        np.empty((0, len(features))),
        np.empty(0),
        preparation.classes,
        tuple(feature.name for feature in features),
        preparation.target_name,
        tuple(feature.categories for feature in features),
    )
    return Source(name, name, lambda: dataset, len(features), regression=not dataset.classes)


def choices_for(opened: nn.Model, source: Source | None) -> dict[str, Any]:
    """Settings that describe the model's network: its saved ones, as far as they do."""
    network, saved = opened.network, links.read(opened.settings).choices
    *hidden, last = network.layers
    output, biased = last.activation.name, [layer.bias is not None for layer in network.layers]
    described = {
        "model": "perceptron" if last.activation.slope is None else "mlp",
        "layers": network.sizes[1:-1],
        "activation": hidden[0].activation.name if hidden else "tanh",
        "output": "auto" if output == "softmax" else output,
        "bias": "all" if all(biased) else "hidden" if any(biased) else "none",
    }
    for candidate in (saved, {**saved, "rule": "perceptron", **described}):
        # By way of a link, which drops whatever the page does not offer.
        choices = links.read(links.write(candidate)).choices | ({"dataset": OWN} if source else {})
        settings = resolve(choices, source).settings
        sizes = (network.sizes[0], *settings.hidden, network.sizes[-1])
        if _outline(build.network_of(settings, sizes)) == _outline(network):
            return choices
    raise RefusalError("The page cannot show this kind of network. It opens with nn.load_model.")


def _outline(network: nn.Network) -> list[object]:
    return [(layer.weights.shape, layer.bias is None, layer.activation) for layer in network.layers]
