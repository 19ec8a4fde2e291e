"""Predictions in the data's own units and words."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from nn.activations import sigmoid, softmax
from nn.arrays import Array, classes_of
from nn.data.encoding import Preparation, blocks
from nn.data.tables import Table, read_table
from nn.data.tables.frames import Frame
from nn.model import file
from nn.model.inputs import Inputs, as_written, cells_of, places_in, read_columns
from nn.network import Network

_TOO_LARGE, _NO_FEATURES = "its numbers are too large", "your features have no value for it"


class Predictions(NamedTuple):
    answers: list[Any]  # labels or numbers; None where none would be reasonable
    probabilities: Array | None  # (rows, classes), if the network gives any
    problems: dict[int, str]  # by row: why it has no answer, or why that is to be doubted


@dataclass(frozen=True, eq=False)
class Model:
    network: Network
    preparation: Preparation
    settings: str = ""  # the page's, as in a link
    epoch: int = 0
    threshold: float = 0.5  # of two classes, the second is answered above this chance
    digest: str = ""  # of the table's rows that `settings` split

    def __post_init__(self) -> None:
        if self.network.members:
            raise ValueError("a model has one network; take one from nn.unstack")
        taken, given = self.network.sizes[0], len(self.preparation.encoder.names)
        if taken != given:
            raise ValueError(f"the network takes {taken} inputs, and the preparation gives {given}")

    def predict(
        self, rows: Table | Frame | Sequence[Sequence[Any] | Mapping[str, Any]]
    ) -> list[Any]:
        """A label or a number for each row. A row lists its cells in order, or by name.

        A doubtful answer comes with a warning, and a row that can have none is an error.
        """
        if isinstance(rows, str | Path):
            raise TypeError("predict takes rows, and no file: use nn.read_table(path)")
        rows = self._table_of(rows) if isinstance(rows, Frame) else rows
        found = self.for_table(rows) if isinstance(rows, Table) else self.for_rows(rows)
        for row, problem in found.problems.items():
            if found.answers[row] is None:
                raise ValueError(f"row {row + 1}: {problem}")
        if found.problems:
            row, problem = next(iter(found.problems.items()))
            doubted = f"{len(found.problems):,} of {len(found.answers):,} answers"
            warnings.warn(f"{doubted} in doubt. Row {row + 1}: {problem}", stacklevel=2)
        return found.answers

    def _table_of(self, frame: Frame) -> Table:
        """Columns that are only numbered go by their places, unless it was trained on such."""
        table = read_table(frame)
        is_numbered = table.names == [*map(str, range(len(table.columns)))]
        is_by_place = is_numbered and not set(self.preparation.columns) <= set(table.names)
        return replace(table, has_header=not is_by_place)

    def for_rows(self, rows: Sequence[Sequence[Any] | Mapping[str, Any]]) -> Predictions:
        """Such rows can be put right at once, so one with an unreadable cell gets no answer."""
        names = self.preparation.columns
        columns: list[list[Any]] = [[] for _ in names]
        for index, row in enumerate(rows):
            if isinstance(row, Mapping):
                if absent := [name for name in names if name not in row]:
                    raise ValueError(f"row {index + 1} has no {', '.join(absent)}")
                row = [row[name] for name in names]
            if isinstance(row, str) or not hasattr(row, "__len__") or len(row) != len(names):
                raise ValueError(
                    f"each row must be a list of {len(names)} values, or a dict; for one, use [row]"
                )
            for column, cell in zip(columns, row, strict=True):
                column.append(cell)
        inputs = read_columns(self.preparation, columns)
        return self.for_inputs(
            inputs._replace(is_hopeless=inputs.is_hopeless | inputs.has_unreadable)
        )

    def for_table(self, table: Table) -> Predictions:
        """Columns are matched by name, and others are passed over."""
        titles = [column.title for column in table.columns]
        first = [[column.cell(row) for column in table.columns] for row in range(len(table))[:20]]
        places = places_in(self.preparation, titles, table.has_header, first)
        columns = [cells_of(table.columns[place]) for place in places]
        with_points = as_written(self.preparation, ["." for _ in columns], columns)
        inputs = read_columns(with_points, columns)
        for column in (table.columns[place] for place in places):
            if column.is_decimal_doubtful and column.decimal != self.preparation.decimal:
                doubt = f"{column.title} was read with another decimal mark than in training"
                inputs.problems.update(dict.fromkeys(range(len(table)), doubt))
        return self.for_inputs(inputs)

    def for_inputs(self, inputs: Inputs) -> Predictions:
        answers, probabilities, overflowed = self.for_values(inputs.values)
        for row in np.flatnonzero(inputs.is_hopeless).tolist():
            answers[row] = None
        problems = dict(sorted((overflowed | inputs.problems).items()))
        return Predictions(answers, probabilities, problems)

    def for_values(self, values: Array) -> Predictions:
        """For rows in which each category is already its index."""
        outputs = np.empty((len(values), self.network.sizes[-1]))
        with np.errstate(all="ignore"):
            for block in blocks(len(values), max(self.network.sizes)):
                inputs = self.preparation.inputs_for(values[block])
                outputs[block] = self.network.forward(inputs)[-1].outputs
            answers, probabilities, _ = self.read(outputs)
        overflowed = np.flatnonzero(~np.isfinite(outputs).all(axis=1)).tolist()
        for row in overflowed:
            answers[row] = None
        problems = dict.fromkeys(
            overflowed, _NO_FEATURES if self.preparation.encoder.derived else _TOO_LARGE
        )
        return Predictions(answers, probabilities, problems)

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
        answers = classes_of(outputs, self.threshold).tolist()
        return Predictions([classes[index] for index in answers], chances, {})

    def to_json(self) -> str:
        return file.write(
            self.network, self.preparation, self.settings, self.epoch, self.threshold, self.digest
        )

    def save(self, path: str | Path) -> None:
        Path(path).write_text(self.to_json(), "utf-8")

    @classmethod
    def from_json(cls, data: bytes) -> "Model":
        return cls(*file.read(data))


def load_model(path: str | Path) -> Model:
    return Model.from_json(Path(path).read_bytes())
