"""A whole file to predict for, a block at a time: one row out for every row in, in order."""

import csv
import io
from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from nn.data import cells
from nn.data.encoding import Preparation
from nn.data.tables import Options, TableError
from nn.data.tables.columns import is_ambiguous
from nn.data.tables.read import gather, gatherers_for, usual_mark
from nn.data.tables.rows import Body
from nn.data.tables.table import Block, Row, check_size
from nn.model.inputs import Inputs, as_written, places_in, read_columns
from nn.model.model import Model, Predictions
from nn.model.spreadsheet import inert

_FIRST_ROWS = 200
_DECIMAL_BETWEEN = {";": ",", ",": "."}  # the mark that goes with a separator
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
    """Raises a TableError if the file does not have the preparation's columns.

    `encoding` is for a file that is not Unicode, if that of the training table was corrected.
    """

    def __init__(self, data: bytes, preparation: Preparation, encoding: str | None = None) -> None:
        self._data, self._preparation = data, preparation
        body = self._found(encoding)
        if not (first := list(islice(body, _FIRST_ROWS))):
            raise TableError("It has a header, but no rows of data.")
        self.first, self.notes, source = first, body.notes, body.source
        gatherers = gatherers_for(body, None)
        gather(gatherers, Block.of(first).cells)
        own = ["." if source.is_sheet else gatherers[place].mark() for place in self._places]
        separator = (source.decided.separator or "") if len(self.titles) > 1 else ""
        self._decimal = usual_mark(own) or _DECIMAL_BETWEEN.get(separator, preparation.decimal)
        self._separator = separator if separator in (";", "\t") else ","
        if self._decimal == "," == self._separator:
            self._separator = ";"
        marks = [mark or self._decimal for mark in own]
        self._written = as_written(preparation, marks, self._cells(first))
        trained = {feature.column: feature for feature in preparation.features}.values()
        columns = list(zip(self._places, own, trained, strict=True))
        self._doubtful = [
            place
            for place, mark, feature in columns
            if not (mark or feature.categories) and feature.notation.decimal != self._decimal
        ]
        # A workbook's 45% is 0.45, which is right unless the table counted whole percents.
        self._in_percent = [
            index
            for index, (place, _, feature) in enumerate(columns)
            if place in source.in_percent and feature.usual and feature.notation.percent == 1
        ]

    def _found(self, encoding: str | None) -> Body:
        """The first reading that has the columns. A short file gives guesses little to go by."""
        guessed = Body(self._data, Options(), every_row=True).source
        is_unicode = (guessed.decided.encoding or "utf").startswith("utf")
        usual = Options(encoding=None if is_unicode else encoding)
        others = [replace(usual, sheet=sheet) for sheet in guessed.sheets]
        if len(self._preparation.columns) == 1:
            others.append(replace(usual, separator="\t"))
        for options in (usual, replace(usual, header=1), *others):
            with suppress(TableError):
                if (body := self._matched(options)).layout.names:
                    return body
        return self._matched(usual)  # by place, or else with the reason why not

    def _matched(self, options: Options) -> Body:
        body = Body(self._data, options, every_row=True)
        self._options, self.titles = options, [title for _, title in body.titles]
        rows = [row for _, row in body.sample[body.layout.start :] if len(row) == len(self.titles)]
        self._places = places_in(self._preparation, self.titles, bool(body.layout.names), rows)
        self._lengths = body.lengths
        return body

    def _cells(self, rows: list[Row]) -> list[list[str]]:
        return [[row[place] for _, row in rows] for place in self._places]

    def inputs_of(self, rows: list[Row]) -> Inputs:
        columns = self._cells(rows)
        for index in self._in_percent:
            found = zip(columns[index], map(cells.quantity, columns[index]), strict=True)
            columns[index] = [f"{100 * each.value:.15g}" if each else text for text, each in found]
        inputs = read_columns(self._written, columns)
        for index, (line, row) in enumerate(rows):
            problem, is_hopeless = self._trouble_with(line, row)
            if problem:
                told = filter(None, (problem, inputs.problems.get(index)))
                inputs.problems[index] = "; ".join(told)
                inputs.is_hopeless[index] |= is_hopeless
        return inputs

    def _trouble_with(self, line: int, row: list[str]) -> tuple[str, bool]:
        """With the row as a whole, and whether that leaves it without an answer."""
        if all(cells.is_missing(row[place]) for place in self._places):
            return "the row is empty", True
        if length := self._lengths.get(line):
            return f"the row has {length} of {len(row)} cells", length > len(row)
        for place in self._doubtful:
            if is_ambiguous(row[place]):
                mark = "comma" if self._decimal == "," else "point"
                return f"“{row[place]}” was read with a decimal {mark}, unlike in training", False
        return "", False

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

        def written(numbers: list[float]) -> list[str]:
            pairs = zip(numbers, answers, strict=True)
            return [
                "" if answer is None else repr(n).replace(".", self._decimal) for n, answer in pairs
            ]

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
        body.lengths = self._lengths
        while block := list(islice(rows, max(size, 16))):
            yield block, body.source.progress()
