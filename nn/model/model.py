"""Predictions in the data's own units and words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from nn.activations import sigmoid, softmax
from nn.arrays import Array
from nn.data import cells
from nn.data.encoding import Feature, Preparation, blocks
from nn.data.tables import Column, Table, TableError
from nn.data.text import excerpt, first_few
from nn.metrics import classes_of
from nn.model import file
from nn.network import Network


class Predictions(NamedTuple):
    answers: list[Any]  # labels or numbers; None where there is a problem
    probabilities: Array | None  # (rows, classes), if the network gives any
    problems: dict[int, str]  # by row


@dataclass(frozen=True, eq=False)
class Model:
    network: Network
    preparation: Preparation
    settings: str = ""  # the page's, as in a link
    epoch: int = 0

    def predict(self, rows: Table | Sequence[Sequence[Any] | Mapping[str, Any]]) -> list[Any]:
        """A label or a number for each row. A row lists its features in order, or by name."""
        found = self.for_table(rows) if isinstance(rows, Table) else self.for_rows(rows)
        for row, problem in found.problems.items():
            raise ValueError(f"row {row + 1}: {problem}")
        return found.answers

    def for_rows(self, rows: Sequence[Sequence[Any] | Mapping[str, Any]]) -> Predictions:
        features, problems = self.preparation.features, dict[int, str]()
        values = np.zeros((len(rows), len(features)))
        for index, row in enumerate(rows):
            if isinstance(row, Mapping):
                if absent := [f.name for f in features if f.name not in row]:
                    raise ValueError(f"row {index + 1} has no {', '.join(absent)}")
                row = [row[feature.name] for feature in features]
            if isinstance(row, str) or not hasattr(row, "__len__") or len(row) != len(features):
                raise ValueError(f"each row must be a list of {len(features)} values")
            try:
                values[index] = [_value(f, cell) for f, cell in zip(features, row, strict=True)]
            except ValueError as error:
                problems[index] = str(error)
        return self.for_values(values, problems)

    def far_out(self, row: Sequence[Any]) -> list[str]:
        """The features of a row that lie far outside what was trained on."""
        preparation = self.preparation
        if self.for_rows([row]).problems or preparation.encoder.terms:
            return []
        values = np.array(
            [[_value(f, cell) for f, cell in zip(preparation.features, row, strict=True)]]
        )
        is_scaled = preparation.input_scaler.spread != 1
        far = is_scaled & (np.abs(preparation.inputs_for(values)[0]) > 6)
        return [preparation.encoder.names[index] for index in np.flatnonzero(far)]

    def for_table(self, table: Table) -> Predictions:
        """Columns are matched by name, and others are passed over."""
        values, problems = np.zeros((len(table), len(self.preparation.features))), dict[int, str]()
        for index, column in enumerate(self.columns_in(table)):
            feature = self.preparation.features[index]
            column = column.labelled if feature.categories else column
            if not (column.words or feature.categories):
                values[:, index] = column.values
                continue
            distinct, which = np.unique(column.values, return_inverse=True)
            read, faults = np.zeros(len(distinct)), {}
            for place, value in enumerate(distinct):
                try:
                    read[place] = _value(feature, column.text(value))
                except ValueError as error:
                    faults[place] = str(error)
            values[:, index] = read[which]
            for row in np.flatnonzero(np.isin(which, list(faults))).tolist():
                problems.setdefault(row, faults[int(which[row])])
        return self.for_values(values, problems)

    def columns_in(self, table: Table) -> list[Column]:
        features = self.preparation.features
        if not table.has_header and len(table.columns) == len(features):
            return list(table.columns)
        titles, width = [column.title for column in table.columns], self.preparation.file_columns
        if not table.has_header:  # its titles are only places, and a missing target shifts them
            known = [f"column {place + 1}" for place in range(min(width, len(titles) + 1))]
            titles = [t for t in known if len(titles) == width or t != self.preparation.target_name]
            if (
                len(titles) != len(table.columns)
                or len(known) != width
                or features[0].name not in titles
            ):
                raise TableError(
                    f"It has no header, and {len(table.columns)} columns where the model takes "
                    f"{len(features)}. Add a header, or keep only those columns, in order."
                )
        named = dict(zip(map(cells.key, titles), table.columns, strict=True))
        if absent := [f.name for f in features if cells.key(f.name) not in named]:
            listed = first_few([f"“{excerpt(name)}”" for name in absent], 5)
            raise TableError(f"It has no column named {listed}, which the model needs.")
        return [named[cells.key(feature.name)] for feature in features]

    def for_values(self, values: Array, problems: dict[int, str] | None = None) -> Predictions:
        """For rows in which each category is already its index."""
        outputs = np.empty((len(values), self.network.sizes[-1]))
        with np.errstate(all="ignore"):
            for block in blocks(len(values), max(self.network.sizes)):
                inputs = self.preparation.inputs_for(values[block])
                outputs[block] = self.network.forward(inputs)[-1].outputs
            found = self.read(outputs)
        overflowed = np.flatnonzero(~np.isfinite(outputs).all(axis=1)).tolist()
        problems = dict.fromkeys(overflowed, "its numbers are too large") | (problems or {})
        answers = [None if row in problems else answer for row, answer in enumerate(found.answers)]
        return Predictions(answers, found.probabilities, dict(sorted(problems.items())))

    def read(self, outputs: Array) -> Predictions:
        """What the network's outputs mean."""
        classes, activation = self.preparation.classes, self.network.layers[-1].activation
        if not classes:
            return Predictions(
                self.preparation.target_scaler.undo(outputs)[:, 0].tolist(), None, {}
            )
        chances = outputs if activation is softmax else None
        if activation is sigmoid and len(classes) == 2:
            chances = np.hstack([1 - outputs, outputs])
        return Predictions([classes[index] for index in classes_of(outputs).tolist()], chances, {})

    def to_json(self) -> str:
        return file.write(self.network, self.preparation, self.settings, self.epoch)

    def save(self, path: str | Path) -> None:
        Path(path).write_text(self.to_json(), "utf-8")

    @classmethod
    def from_json(cls, data: bytes) -> "Model":
        return cls(*file.read(data))


def load_model(path: str | Path) -> Model:
    return Model.from_json(Path(path).read_bytes())


def _value(feature: Feature, cell: object) -> float:
    text = "" if cell is None else str(cell)
    number = cells.number(text)
    if not feature.categories:
        number = cells.number(text, ",") if number is None else number
        if number is None and not (cells.is_missing(text) or cells.is_gap_among_numbers(text)):
            raise ValueError(f"{feature.name} must be a number, not “{excerpt(text)}”")
        return np.nan if number is None else number
    key = "" if cells.is_missing(text) else cells.key(text)
    for index, category in enumerate(feature.categories):
        if cells.key(category) == key or (number is not None and cells.number(category) == number):
            return index
    if not key:
        return feature.typical
    known = [excerpt(category) for category in feature.categories if category]
    listed = first_few(known, 8)
    raise ValueError(f"{feature.name} was never “{excerpt(text)}” in training, only {listed}")
