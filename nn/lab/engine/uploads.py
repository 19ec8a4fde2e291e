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

# What a model was trained with, if its settings do not say.
_AS_RELEASED = {"validation": 0, "schedule": "constant", "keep": "last"}
_MOST_DISTINCT = 0.6  # of a column's words, for them to count as repeating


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


def pending_source(name: str) -> Source:
    """Stands in for a table until it can be trained on."""
    dataset = Dataset(np.empty((0, 2)), np.empty(0), ("A", "B"))
    return Source(name, name, lambda: dataset)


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
    classes = len(dataset.classes)
    return Source(
        name, name, lambda: dataset, len(features), regression=not classes, classes=classes
    )


def choices_for(opened: nn.Model, source: Source | None) -> dict[str, Any]:
    """Settings that describe the model's network: its saved ones, as far as they do."""
    network, saved = opened.network, links.read(opened.settings).choices
    saved = {**_AS_RELEASED, **saved, "threshold": opened.threshold}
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
        if build.network_of(settings, sizes).outline == network.outline:
            return choices
    raise RefusalError("The page cannot show this kind of network. The Python library can open it.")
