"""A whole file to predict for, a block at a time: one row out for every row in, in order."""

import csv
import io
from collections.abc import Generator, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from nn.data.encoding import Preparation
from nn.data.tables import Options, TableError
from nn.data.tables.read import gather, gatherers_for, usual_mark
from nn.data.tables.rows import Body
from nn.data.tables.table import Row, check_size
from nn.model.inputs import Inputs, places_in, read_columns
from nn.model.model import Model, Predictions
from nn.model.spreadsheet import inert

_BLOCK_CELLS = 50_000
_BLOCK_WORK = 2.5e7  # multiplications
_MOST_PROBABILITIES = 20  # of more classes, only the answer's own is written


class Survey(NamedTuple):
    """What is known of a file's rows, whatever the network's weights."""

    rows: int
    flagged: int
    unanswered: int
    first_problem: tuple[int, str] | None  # with its line


class Batch:
    """Raises a TableError if the file does not have the preparation's columns."""

    def __init__(self, data: bytes, preparation: Preparation) -> None:
        self._data, self._preparation = data, preparation
        try:
            body = self._matched(Options())
        except TableError as error:
            try:  # in a short file, a first row of data can pass for more names, or names for data
                body = self._matched(Options(header=1))
            except TableError:
                raise error from None
        if not (first := list(islice(body, 200))):
            raise TableError("It has a header, but no rows of data.")
        self.first, self.notes = first, body.notes
        gatherers = gatherers_for(body, None)
        gather(gatherers, first)
        own = usual_mark([gatherers[place].mark() for place in self._places])
        is_sheet = body.source.decided.sheet is not None
        self._decimal = "." if is_sheet else own or preparation.decimal
        written = body.source.decided.separator
        self._separator = written if written in (";", "\t") else ";" if own == "," else ","

    def _matched(self, options: Options) -> Body:
        body = Body(self._data, options, every_row=True)
        self._options, self.titles = options, [title for _, title in body.titles]
        rows = [row for _, row in body.sample[body.layout.start :] if len(row) == len(self.titles)]
        self._places = places_in(self._preparation, self.titles, bool(body.layout.names), rows)
        return body

    def inputs_of(self, rows: list[Row]) -> Inputs:
        columns = [[row[place] for _, row in rows] for place in self._places]
        inputs = read_columns(self._preparation, columns, self._decimal)
        for row, cells in enumerate(zip(*columns, strict=True)):
            if not any(map(str.strip, cells)):
                inputs.problems[row], inputs.is_hopeless[row] = "the row is empty", True
        return inputs

    def surveying(self) -> Generator[float, None, Survey]:
        """Yields the share that is done."""
        count, flagged, unanswered, first = 0, 0, 0, None
        for rows, share in self._blocks(_BLOCK_CELLS // len(self.titles)):
            inputs = self.inputs_of(rows)
            count, flagged = count + len(rows), flagged + len(inputs.problems)
            unanswered += int(inputs.is_hopeless.sum())
            check_size(count, len(self.titles))
            if inputs.problems and not first:
                row = min(inputs.problems)
                first = rows[row][0], inputs.problems[row]
            yield share
        return Survey(count, flagged, unanswered, first)

    def writing(self, model: Model, caveat: str = "") -> Generator[float, None, bytes]:
        """A CSV of the file's cells as they were written, and then what was predicted.

        A `caveat` is one more problem of every row.
        """
        file = io.TextIOWrapper(io.BytesIO(), "utf-8", errors="replace", newline="")
        writer = csv.writer(file, delimiter=self._separator)
        width = len(self.titles) + min(model.network.sizes[-1], _MOST_PROBABILITIES)
        size = min(_BLOCK_CELLS // width, int(_BLOCK_WORK / len(model.network.parameters)))
        for index, (rows, share) in enumerate(self._blocks(size)):
            added = self._columns(model.for_inputs(self.inputs_of(rows)), caveat)
            if not index:
                writer.writerow(map(inert, [*self.titles, *added]))
            lines = zip(rows, *added.values(), strict=True)
            writer.writerows([*map(inert, own), *ours] for (_, own), *ours in lines)
            yield share
        file.flush()
        return file.buffer.getvalue()

    def _columns(self, found: Predictions, caveat: str) -> dict[str, list[str]]:
        """Those that are added, by their names."""
        classes, answers = self._preparation.classes, found.answers
        mark = self._decimal if self._separator != "," else "."

        def written(numbers: list[float]) -> list[str]:
            pairs = zip(numbers, answers, strict=True)
            return ["" if answer is None else repr(n).replace(".", mark) for n, answer in pairs]

        labels = {label: inert(label) for label in classes}
        name = f"predicted {self._preparation.target_name}"
        columns = {
            name: [labels.get(each, "") for each in answers] if classes else written(answers)
        }
        if found.probabilities is not None:
            chances = np.round(found.probabilities, 6)
            if len(classes) > _MOST_PROBABILITIES:
                columns["probability"] = written(chances.max(axis=1).tolist())
            else:
                for label, column in zip(classes, chances.T.tolist(), strict=True):
                    columns[f"probability of {label}"] = written(column)
        problems = (filter(None, (found.problems.get(row), caveat)) for row in range(len(answers)))
        return columns | {"problem": [inert("; ".join(each)) for each in problems]}

    def _blocks(self, size: int) -> Iterator[tuple[list[Row], float]]:
        body = Body(self._data, self._options, every_row=True)
        rows = iter(body)
        while block := list(islice(rows, max(size, 16))):
            yield block, body.source.progress()
