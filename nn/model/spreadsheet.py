"""CSV in which no text can run as a spreadsheet's formula."""

import csv
import io
from collections.abc import Iterable, Sequence
from itertools import chain

from nn.data import cells
from nn.data.encoding import Preparation
from nn.data.tables import Table
from nn.data.tables.rows import Body
from nn.model.model import Predictions


def to_csv(heads: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    """Text in `rows` must already be `inert`."""
    file = io.StringIO()
    csv.writer(file).writerows(chain([map(inert, heads)], rows))
    return file.getvalue()


def inert(text: str) -> str:
    """A leading apostrophe tells a spreadsheet that a cell is text. Numbers need none."""
    if text[:1].isalnum():
        return text
    risky = text.startswith(("\t", "\r")) or cells.key(text).startswith(("=", "+", "-", "@"))
    return f"'{text}" if risky and not (text[0] == "-" and cells.is_number(text)) else text


def predictions_csv(data: bytes, table: Table, preparation: Preparation, found: Predictions) -> str:
    """The cells of `data`, the table's file, as they were written; then what was predicted."""
    heads = [*(column.title for column in table.columns), f"predicted {preparation.target_name}"]
    labels = {label: inert(label) for label in preparation.classes}
    columns: list[Sequence[object]] = [[labels.get(answer, answer) for answer in found.answers]]
    if found.probabilities is not None:
        heads += [f"probability of {label}" for label in preparation.classes]
        for chances in found.probabilities.T.round(6).tolist():
            columns.append([None if row in found.problems else p for row, p in enumerate(chances)])
    if found.problems:
        heads.append("problem")
        columns.append([inert(found.problems.get(row, "")) for row in range(len(table))])
    rows = zip(Body(data), *columns, strict=True)
    return to_csv(heads, ([*map(inert, own), *added] for (_, own), *added in rows))
