"""From the cells of rows to predict for, to a model's features; and what is wrong with any."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nn.arrays import Array, Mask
from nn.data import cells
from nn.data.encoding import Feature, Preparation
from nn.data.tables import Column, TableError
from nn.data.tables.dates import orders_in
from nn.data.text import brief, excerpt, first_few, number_text

Cells = Sequence[Any] | NDArray[Any]  # of one column: texts, numbers or None

_FAR = 6  # deviations, for a feature whose usual values are not known
_MOST_TOLD = 3  # problems of one row


class Inputs(NamedTuple):
    values: Array  # a category is its index, and NaN is missing
    problems: dict[int, str]  # by row
    has_unreadable: Mask
    is_hopeless: Mask  # it has a problem, and no cell to go by


def read_columns(preparation: Preparation, columns: Sequence[Cells]) -> Inputs:
    """One for each of the preparation's `columns`."""
    named, count = dict(zip(preparation.columns, columns, strict=True)), len(columns[0])
    values = np.empty((len(preparation.features), count))
    has_unreadable, is_known = np.zeros(count, bool), np.zeros(count, bool)
    told = defaultdict[int, dict[str, None]](dict)
    for index, (feature, span) in enumerate(
        zip(preparation.features, _spans(preparation), strict=True)
    ):
        values[index], doubts, unreadable = _read(feature, named[feature.column])
        has_unreadable[unreadable] = True
        is_known |= values[index] >= 0 if feature.categories else ~np.isnan(values[index])
        for row in np.flatnonzero((values[index] < span[0]) | (values[index] > span[1])).tolist():
            value = brief(values[index, row], 6)
            doubts[row] = f"{feature.name} is {value}, far outside the training rows"
        for row, doubt in doubts.items():
            if len(told[row]) <= _MOST_TOLD:
                told[row][doubt] = None
    problems = {row: first_few(list(told[row]), _MOST_TOLD, "; ") for row in sorted(told)}
    is_hopeless = np.zeros(count, bool)
    is_hopeless[list(problems)] = True
    return Inputs(values.T, problems, has_unreadable, is_hopeless & ~is_known)


def as_written(
    preparation: Preparation, marks: Sequence[str], columns: Sequence[Cells]
) -> Preparation:
    """For another file, which has its own decimal marks, and may show another order of dates."""
    features = []
    written = dict(zip(preparation.columns, zip(marks, columns, strict=True), strict=True))
    for feature in preparation.features:
        mark, column = written[feature.column]
        notation = feature.notation._replace(decimal=mark)
        if notation.date_part and len(orders := orders_in([*map(str, column)])) == 1:
            notation = notation._replace(month_first=orders[0])
        features.append(feature._replace(notation=notation))
    return replace(preparation, encoder=replace(preparation.encoder, features=tuple(features)))


def _read(feature: Feature, column: Cells) -> tuple[Array, dict[int, str], list[int]]:
    """The values, the doubts by row, and the rows that could not be read."""
    name, typical, categories, notation, _ = feature
    is_plain = not (categories or notation.missing or notation.date_part)
    if is_plain and (notation.decimal == "." or isinstance(column, np.ndarray)):
        with suppress(ValueError, TypeError):  # then each spelling is looked at
            values = np.array(column, float)
            if not (np.abs(values) > cells.LARGEST).any():
                return values, {}, []
    listed = column.tolist() if isinstance(column, np.ndarray) else column
    spellings = [(str(cell), isinstance(cell, str)) for cell in listed]
    read, faults = {}, set()
    for spelling, cell in dict(zip(spellings, listed, strict=True)).items():
        try:
            read[spelling] = cells.read(cell, name, typical, categories, notation)
        except ValueError as error:
            read[spelling] = np.nan, str(error)
            faults.add(spelling)
    values = np.array([read[spelling][0] for spelling in spellings], float)
    doubts = {row: read[each][1] for row, each in enumerate(spellings) if read[each][1]}
    return values, doubts, [row for row in doubts if spellings[row] in faults]


def _spans(preparation: Preparation) -> list[tuple[float, ...]]:
    """For each feature, the values that are not far out."""
    encoder, scaler = preparation.encoder, preparation.input_scaler
    spans = [feature.usual or (-np.inf, np.inf) for feature in encoder.features]
    for index, source in enumerate([] if encoder.computes else encoder.sources):
        centre, spread = scaler.centre[index], scaler.spread[index]
        if spread != 1 and not encoder.features[source].usual:
            spans[source] = centre - _FAR * spread, centre + _FAR * spread
    return spans


def cells_of(column: Column) -> Cells:
    """As they were written, as far as that bears on what they mean, with decimal points."""
    if column.words:
        return [*np.array([*column.words, ""], object)[column.places]]
    if not (column.unit or column.strays):
        return column.values
    found: list[Any] = column.in_whole_percents.values.tolist()
    has_unit = column.present if column.percents is None else column.percents
    for row in np.flatnonzero(has_unit).tolist() if column.unit else ():
        found[row] = column.spellings.get(found[row]) or f"{number_text(found[row])} {column.unit}"
    for row in np.flatnonzero(column.strays.present).tolist() if column.strays else ():
        found[row] = column.labelled.cell(row)
    return found


def places_in(
    preparation: Preparation, titles: Sequence[str], has_header: bool, rows: list[list[str]]
) -> list[int]:
    """Where a file has the preparation's `columns`: by name, or else by place.

    `rows` are the first few, to tell at which end a column of answers is.
    """
    wanted, width = preparation.columns, preparation.file_columns
    if not has_header and len(titles) == len(wanted):
        return list(range(len(titles)))
    if not has_header and len(titles) == width - 1:  # the missing target shifts the titles
        titles = [f"column {place + 1}" for place in range(width)]
        titles = [title for title in titles if title != preparation.target_name]
    named = {cells.key(title): place for place, title in enumerate(titles)}
    absent = [name for name in wanted if cells.key(name) not in named]
    if not absent and (has_header or len(titles) in (width, width - 1)):
        return [named[cells.key(name)] for name in wanted]
    is_by_place = not has_header or _are_numbered(wanted, titles)
    if is_by_place and len(titles) in (len(wanted), len(wanted) + 1):
        answers = _answers_place(preparation, rows) if len(titles) > len(wanted) else len(titles)
        if answers is not None:
            return [place for place in range(len(titles)) if place != answers]
    if not has_header:
        raise TableError(
            f"It has no header, and {len(titles)} columns where the model takes {len(wanted)}. "
            "Add a header, or keep only those columns, in order."
        )
    listed = first_few([f"“{excerpt(name)}”" for name in absent], 5)
    raise TableError(f"It has no column named {listed}, which the model needs.")


def _are_numbered(*names: Sequence[str]) -> bool:
    """Pixels are, and everybody names them in another way: pixel0, pixel1, 1x1."""
    counts = [sum(name[-1].isdigit() for name in each) for each in names]
    return min(counts) >= 64 and len(set(counts)) == 1


def _answers_place(preparation: Preparation, rows: list[list[str]]) -> int | None:
    """The end whose cells are all classes or words, or the more varied of two such."""
    if any(feature.categories for feature in preparation.features) or not rows:
        return None
    classes, ends = {cells.key(name) for name in preparation.classes}, {}
    for place in (0, len(rows[0]) - 1):
        found = {cells.key(row[place]) for row in rows}
        if found <= classes or not any(map(cells.is_number, found)):
            ends[place] = len(found), found != {"0"}
    return max(ends, key=ends.__getitem__) if len(set(ends.values())) == len(ends) > 0 else None
