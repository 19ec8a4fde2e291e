"""From a dataset to a problem: split it, fit a preparation on the training rows, and apply it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from nn.arrays import Array, Indexes, one_hot
from nn.data import cells, room
from nn.data.dataset import Dataset
from nn.data.encoding import Derived, Encoder, Feature, Preparation, Scaler, blocks

T = TypeVar("T")

_ROWS_FOR_MEDIAN = 5000
_NEVER_POOLED = 200  # categories in one feature, if there is room for them
_RARE = 4  # rows


class Samples(NamedTuple):
    rows: Indexes  # in the dataset
    inputs: Array
    targets: Array


@dataclass(frozen=True, eq=False)
class Problem:
    """A dataset, split and made ready for a network."""

    dataset: Dataset
    features: NDArray[Any]  # the dataset's, with categories numbered as the preparation has them
    preparation: Preparation
    train: Samples
    test: Samples
    validation: Samples  # held back from training, to choose by
    _kept: dict[str, tuple[object, Any]] = field(default_factory=dict, repr=False)

    def kept(self, name: str, key: object, make: Callable[[], T]) -> T:
        """Something worked out from this problem, kept until `key` changes or the problem goes."""
        if name not in self._kept or self._kept[name][0] != key:
            self._kept[name] = key, make()
        made: T = self._kept[name][1]
        return made

    def inputs_for(self, features: NDArray[Any]) -> Array:
        """Rows in the data's own units, as the network takes them."""
        return self.preparation.inputs_for(features)

    def in_units(self, outputs: Array) -> Array:
        """A regression's outputs, in the target's own units."""
        return self.preparation.target_scaler.undo(outputs)

    @property
    def regression(self) -> bool:
        return not self.dataset.classes

    @property
    def terms(self) -> tuple[str, ...]:
        return self.preparation.encoder.terms

    @property
    def input_names(self) -> tuple[str, ...]:
        return self.preparation.encoder.names

    @property
    def output_names(self) -> tuple[str, ...]:
        return self.preparation.output_names

    @property
    def judged(self) -> Samples:
        """The test rows or, if none are held out, the training rows."""
        return self.test if len(self.test.rows) else self.train

    @property
    def choosing(self) -> Samples:
        """The validation rows or, if there are none, the training rows. Never the test rows."""
        return self.validation if len(self.validation.rows) else self.train

    @property
    def choosing_name(self) -> str:
        return "validation" if len(self.validation.rows) else "training"

    @cached_property
    def constant_inputs(self) -> list[str]:
        """The names of inputs that are the same in every training row, and so teach nothing."""
        inputs = self.train.inputs
        same = np.flatnonzero((inputs == inputs[:1]).all(axis=0))
        return [self.input_names[index] for index in same]


def prepare(
    dataset: Dataset,
    train_share: float = 0.7,
    seed: int = 0,
    scaling: str = "standard",
    terms: Sequence[str] = (),
    *,
    preparation: Preparation | None = None,
    refuse: bool = True,
    validation_share: float = 0,
    rows: tuple[Indexes, Indexes] | None = None,
    derived: Derived | None = None,
) -> Problem:
    """Split, fill, encode and scale; test rows affect none of it.

    A saved model brings its own `preparation`. Without `refuse`, data that cannot train is let
    through, so that it can still be drawn. The `validation_share` is of the training rows. `rows`
    are those to train and to test on, in place of a random split. `derived` comes from
    `nn.own.features`.
    """
    if not isinstance(dataset, Dataset):
        raise TypeError("prepare takes a Dataset, such as guess_plan(table).dataset(table)")
    if refuse and dataset.obstacle:
        raise ValueError(dataset.obstacle)
    train_rows, test_rows = rows or split(dataset, train_share, seed)
    train_rows, validation_rows = _parted(dataset, train_rows, 1 - validation_share, [seed, 3])
    encoder = preparation.encoder if preparation else _fit_encoder(dataset, train_rows, terms)
    encoder = replace(encoder, terms=(), derived=derived) if derived else encoder
    features, count = _renumbered(dataset, encoder, bool(preparation)), len(dataset.classes)
    targets = dataset.targets[:, None]
    every = train_rows, test_rows, validation_rows
    encoded = [_encoded(encoder, features, some) for some in every]
    for inputs in encoded if derived else ():  # a filled gap may lie outside the function's domain
        np.nan_to_num(inputs, copy=False)
    if preparation is None:
        scaler, flags = Scaler.fit(encoded[0], scaling), encoder.is_flag
        preparation = Preparation(
            encoder,
            Scaler(
                np.where(flags, 0, scaler.centre), np.where(flags, 1, scaler.spread), scaler.clip
            ),
            dataset.target_name,
            dataset.classes,
            _target_scaler(targets[train_rows], count, scaling),
            dataset.file_columns,
        )
    parts = []
    for some, inputs in zip(every, encoded, strict=True):
        preparation.input_scaler.apply_in_place(inputs)
        wanted = one_hot(targets[some, 0], count) if count > 2 else targets[some]
        parts.append(Samples(some, inputs, preparation.target_scaler.apply_in_place(wanted)))
    return Problem(dataset, features, preparation, parts[0], parts[1], parts[2])


def split(dataset: Dataset, train_share: float, seed: int) -> tuple[Indexes, Indexes]:
    """Training and test rows, in order. Each class is split alike and keeps a row in training."""
    rows = np.arange(len(dataset))
    parts = _parted(dataset, rows, train_share, [seed, 2])
    return (rows[: -dataset.held_out], rows[-dataset.held_out :]) if dataset.held_out else parts


def folds(dataset: Dataset, rows: Indexes, count: int, seed: int) -> list[tuple[Indexes, Indexes]]:
    """For cross-validation: each row is tested on once, and classes are dealt out evenly."""
    shuffled = np.random.default_rng([seed, 4]).permutation(rows)
    if dataset.classes:
        shuffled = shuffled[np.argsort(dataset.targets[shuffled], kind="stable")]
    fold = np.arange(len(rows)) % count
    return [(np.sort(shuffled[fold != n]), np.sort(shuffled[fold == n])) for n in range(count)]


def _parted(
    dataset: Dataset, rows: Indexes, share: float, seed: list[int]
) -> tuple[Indexes, Indexes]:
    if not 0 < share <= 1:
        raise ValueError(f"train_share must be above 0 and at most 1, not {share}")
    if share == 1:
        return rows, rows[:0]
    random, is_kept = np.random.default_rng(seed), np.zeros(len(rows), dtype=bool)
    groups = dataset.targets[rows] if dataset.classes else np.zeros(len(rows))
    for group in range(max(len(dataset.classes), 1)):
        members = random.permutation(np.flatnonzero(groups == group))
        is_kept[members[: max(1, round(share * len(members)))]] = True
    return rows[is_kept], rows[~is_kept]


def _target_scaler(targets: Array, classes: int, scaling: str) -> Scaler:
    if classes:
        return Scaler.fit(np.empty((0, classes if classes > 2 else 1)), "none")
    return Scaler.fit(targets, "standard" if scaling == "robust" else scaling)


def _fit_encoder(dataset: Dataset, rows: Indexes, terms: Sequence[str]) -> Encoder:
    if dataset.image_side:
        return Encoder(tuple(Feature(name, 0.0) for name in dataset.names))
    some = dataset.features[rows[:: 1 + len(rows) // _ROWS_FOR_MEDIAN]]
    sizes = [len(categories) for categories in dataset.categories]
    most = room.room_for_categories(len(dataset), sizes, len(dataset.classes))
    features = []
    for column, (name, notation) in enumerate(zip(dataset.names, dataset.notations, strict=True)):
        if categories := dataset.categories[column]:
            seen = dataset.features[rows, column].astype(np.intp)
            counts = _pooled(categories, np.bincount(seen), most or room.MOST_CATEGORIES)
            commonest = float(np.argmax(list(counts.values())))
            features.append(Feature(name, commonest, tuple(counts), notation))
        else:
            values = some[:, column][~np.isnan(some[:, column])].astype(float)
            median = float(np.median(values)) if len(values) else 0.0
            usual = _usual_span(values) if dataset.file_columns else ()
            features.append(Feature(name, median, (), notation, usual))
    return Encoder(tuple(features), tuple(terms))


def _pooled(categories: tuple[str, ...], counts: Indexes, most: int) -> dict[str, int]:
    """The rows of each category that has any. Of very many, the rare ones are counted together."""
    seen = np.flatnonzero(counts)
    kept = seen
    if len(seen) > min(most, _NEVER_POOLED):
        fewest = np.clip(np.median(counts[seen]), 2, _RARE)
        commonest = np.argsort(-counts, kind="stable")[: most - 1]
        kept = np.sort(commonest[counts[commonest] >= fewest])
    apart = {categories[index]: int(counts[index]) for index in kept.tolist()}
    if len(kept) < len(seen):
        apart.pop(cells.OTHER, None)
        apart[cells.OTHER] = int(counts.sum()) - sum(apart.values())
    return apart


def _usual_span(values: Array) -> tuple[float, ...]:
    """Three times as wide as nearly all the values, so that one wild row does not widen it."""
    if not len(values):
        return ()
    ordered, spare = np.sort(values), len(values) // 100
    low, high = ordered[spare], ordered[-1 - spare]
    if low == high:
        low, high = ordered[0], ordered[-1]
    return float(2 * low - high), float(2 * high - low)


def _renumbered(dataset: Dataset, encoder: Encoder, is_saved: bool) -> NDArray[Any]:
    """An encoder that `is_saved` may spell a category in another way."""
    if dataset.categories == tuple(feature.categories for feature in encoder.features):
        return dataset.features
    features = dataset.features.astype(np.result_type(dataset.features, np.float32))
    for column, (own, feature) in enumerate(zip(dataset.categories, encoder.features, strict=True)):
        if own:
            known = {category: index for index, category in enumerate(feature.categories)}
            for label in set(own) - known.keys() - {""} if is_saved else ():
                notation = cells.Notation(
                    unit=feature.notation.unit, percent=feature.notation.percent
                )
                known[label] = int(cells.read(label, *feature[:3], notation)[0])
            unknown = known.get(cells.OTHER, cells.UNSEEN)
            numbers = np.array([known.get(category, unknown) for category in own])
            features[:, column] = numbers[features[:, column].astype(np.intp)]
    return features


def _encoded(encoder: Encoder, features: NDArray[Any], rows: Indexes) -> Array:
    inputs = np.empty((len(rows), len(encoder.names)))
    for block in blocks(*inputs.shape):
        inputs[block] = encoder(features[rows[block]])
    return inputs
