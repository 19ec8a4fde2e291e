"""A column of dates, as the inputs that a network can use: year, month, weekday and hour."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from nn.data import cells
from nn.data.tables.table import Column, TableError
from nn.data.text import excerpt

_WORDS_JUDGED = 2000
_HOURS = tuple(f"{hour:02}:00" for hour in range(24))
_LABELS = {"year": (), "month": cells.MONTHS, "weekday": cells.WEEKDAYS, "hour": _HOURS}


def orders_of(column: Column) -> tuple[bool, ...]:
    """Whether the month comes first. Both answers, if the column does not settle it; and none,
    if it is not of dates.
    """
    return orders_in(column.words)


def orders_in(texts: Sequence[str]) -> tuple[bool, ...]:
    words = [
        text for text in texts[:: 1 + len(texts) // _WORDS_JUDGED] if not cells.is_missing(text)
    ]
    if not any(cells.date(word) or cells.date(word, True) for word in words[:20]):
        return ()
    days, months = ([cells.date(word, order) for word in words] for order in (False, True))
    by_day, by_month = (len(words) - dates.count(None) for dates in (days, months))
    if max(by_day, by_month) < 0.9 * len(words):
        return ()
    return (by_month > by_day,) if days == months or by_day != by_month else (False, True)


def parts_of(column: Column, month_first: bool | None) -> Iterator[tuple[Column, cells.Notation]]:
    """Those that vary. With `month_first` as None, the column has to settle it."""
    orders = orders_of(column)
    if not orders:
        raise TableError(f"{column.title} does not hold dates.")
    if month_first is None and len(orders) > 1:
        raise TableError(
            f"In {column.title}, “{excerpt(column.words[0])}” could have its day or its month "
            "first. Say which."
        )
    order = orders[0] if month_first is None else month_first
    dates, places = [cells.date(word, order) for word in column.words], column.places
    example = next((word for word, date in zip(column.words, dates, strict=True) if date), "")
    for part, labels in _LABELS.items():
        texts = [cells.part_of(date, part) if date else "" for date in dates]
        numbers = {text: labels.index(text) if labels else int(text) for text in {*texts} - {""}}
        if len(numbers) > 1:
            values = np.array([*(numbers.get(text, np.nan) for text in texts), np.nan])[places]
            own = replace(column, title=f"{column.title} ({part})", values=values, words=labels)
            notation = cells.Notation(
                column.decimal, column=column.title, date_part=part, month_first=order
            )
            yield own, notation._replace(example=example)
