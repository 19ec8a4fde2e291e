"""CSV in which no text can run as a spreadsheet's formula."""

import csv
import io
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from nn.data.preparation import Preparation
from nn.data.tables import Column, Table, cells
from nn.model.model import Predictions


def to_csv(heads: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    """Text in `rows` must already be `inert`."""
    file = io.StringIO()
    csv.writer(file).writerows(chain([map(inert, heads)], rows))
    return file.getvalue()


def inert(text: str) -> str:
    """A leading apostrophe tells a spreadsheet that a cell is text. Plain numbers need none."""
    risky = text.startswith(("\t", "\r")) or cells.key(text).startswith(("=", "+", "-", "@"))
    is_plain_number = text[:1] == "-" and text[1:].replace(".", "", 1).isdecimal()
    return f"'{text}" if risky and not is_plain_number else text


def predictions_csv(table: Table, preparation: Preparation, found: Predictions) -> str:
    """The table's own columns, then the prediction, any probabilities, and any problems."""
    heads = [*(column.title for column in table.columns), f"predicted {preparation.target_name}"]
    columns: list[Sequence[object]] = [_texts(column) for column in table.columns]
    labels = {label: inert(label) for label in preparation.classes}
    columns.append([labels.get(answer, answer) for answer in found.answers])
    if found.probabilities is not None:
        heads += [f"probability of {label}" for label in preparation.classes]
        for chances in found.probabilities.T.round(6).tolist():
            columns.append([None if row in found.problems else p for row, p in enumerate(chances)])
    if found.problems:
        heads.append("problem")
        columns.append([inert(found.problems.get(row, "")) for row in range(len(table))])
    return to_csv(heads, zip(*columns, strict=True))


def _texts(column: Column) -> Sequence[object]:
    distinct, which = np.unique(column.values, return_inverse=True)
    texts = [inert(column.text(v)) if column.words else column.text(v) for v in distinct]
    return list(map(texts.__getitem__, which.tolist()))
