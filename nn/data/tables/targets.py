"""Which column is to be predicted: settled by a flag, a name or a convention, or else asked."""

import re
from collections.abc import Sequence

import numpy as np

from nn.data import cells
from nn.data.tables.roles import CLASS_NAMES, holds_classes
from nn.data.tables.table import Column, Table

_SURE_NAMES = r"target|survived|outcome|churn|attrition"
# These are as often inputs, so they count only at an end of the table.
_END_NAMES = rf"{CLASS_NAMES}|y"
_OUTCOME_WORDS = (
    r"\b(target|result|output|response|price|value|cost|charges|sales|revenue|profit|score|grade|"
    r"rating|quality|strength|yield|growth|count|cnt|mpg|default|left|exited)\b"
)
_YES_AND_NO = [
    set(pair.split("/"))
    for pair in (
        "1/0", "1/-1", "+/-", "yes/no", "y/n", "true/false", "ja/nein", "ja/nee", "ja/nej",
        "oui/non", "sí/no", "si/no", "sì/no", "sim/não", "tak/nie", "evet/hayır", "да/нет", "是/否",
        "はい/いいえ", "예/아니오",
    )
]  # fmt: skip
_MANY_COLUMNS = 100


def settled_target(table: Table, reasons: Sequence[str]) -> int | None:
    """`reasons` say why each column is of no use, if it is not."""
    if table.flagged_target is not None:
        return table.flagged_target
    names = _names(table)
    # A column that is of one class, or whose values were not saved, may still be what was meant.
    usable = [
        index
        for index, column in enumerate(table.columns)
        if not reasons[index] or reasons[index] == "constant" or column.has_unsaved_formulas
    ] or [len(names) - 1]
    first, last = usable[0], usable[-1]
    sure = [index for index, name in enumerate(names) if re.fullmatch(_SURE_NAMES, name)]
    if sure:
        return sure[-1] if len(sure) == 1 or sure[-1] == last else None
    if re.fullmatch(_END_NAMES, names[last]):
        return last
    if re.fullmatch(CLASS_NAMES, names[first]) and not _is_yes_or_no(table.columns[last]):
        return first
    return _by_convention(table, usable, reasons, names)


def likely_targets(table: Table, reasons: Sequence[str]) -> list[int]:
    """All the columns, the likeliest first."""
    names = _names(table)
    usable = [index for index, reason in enumerate(reasons) if not reason] or [len(names) - 1]

    def likelihood(index: int) -> tuple[bool, int, int]:
        signs = (
            4 * bool(re.fullmatch(f"{_SURE_NAMES}|{_END_NAMES}", names[index])),
            3 * bool(re.search(_OUTCOME_WORDS, names[index])),
            3 * _is_money(table.columns[index]),
            -5 * (2 * table.columns[index].missing > len(table)),
            2 * (index == usable[-1]),
            index == usable[0],
            _is_yes_or_no(table.columns[index]),
        )
        return not reasons[index], sum(signs), index

    return sorted(range(len(names)), key=likelihood, reverse=True)


def _by_convention(
    table: Table, usable: list[int], reasons: Sequence[str], names: list[str]
) -> int | None:
    """The last column, where nothing speaks for another; or the first, before pixels."""
    *others, last = usable
    first, column = table.columns[usable[0]], table.columns[last]
    has_rival_classes = any(not reasons[i] and holds_classes(table.columns[i]) for i in others)
    are_others_numbers = not any(table.columns[index].words for index in others)
    if len(usable) > _MANY_COLUMNS and not reasons[usable[0]] and holds_classes(first):
        return (
            usable[0] if reasons[last] or not holds_classes(column) or _is_sparse(column) else None
        )
    if any(re.search(rf"{_OUTCOME_WORDS}|^({CLASS_NAMES})$", names[index]) for index in others):
        return None
    if re.search(_OUTCOME_WORDS, names[last]):
        return last
    if any(reasons[index] != "empty" for index in range(last + 1, len(names))):
        return None
    if not holds_classes(column):
        is_only_fraction = [i for i in usable if _has_fractions(table.columns[i])] == [last]
        is_plain = are_others_numbers and (len(usable) <= 3 or is_only_fraction)
        return last if len(usable) == 1 or (is_plain and not _leads(first)) else None
    if _is_yes_or_no(column) or not has_rival_classes:
        return last
    return last if not table.has_header and not holds_classes(first) else None


def _names(table: Table) -> list[str]:
    """In words: SalePrice and sale_price are both "sale price"."""
    spaced = (re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", column.name) for column in table.columns)
    names = [cells.key(name) for name in spaced]
    if "x" in names:  # then y is a coordinate
        return ["" if name == "y" else name for name in names]
    return names


def _is_yes_or_no(column: Column) -> bool:
    is_pair = len(column.distinct) == 2
    return is_pair and {cells.key(column.text(value)) for value in column.distinct} in _YES_AND_NO


def _is_money(column: Column) -> bool:
    return column.unit not in ("", "%") and cells.Quantity(1, column.unit).is_plain


def _has_fractions(column: Column) -> bool:
    return bool((column.distinct % 1).any())


def _is_sparse(column: Column) -> bool:
    """As the last pixel of a picture is."""
    return bool(np.count_nonzero(column.values) < 0.05 * len(column.values))


def _leads(first: Column) -> bool:
    """Old files often put the class first, and sort by it."""
    return holds_classes(first) and bool((np.diff(first.values.astype(float)) >= 0).all())
