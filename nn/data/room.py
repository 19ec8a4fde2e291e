"""How large a table may become once its categories and classes are spread out."""

from collections.abc import Sequence

MOST_NUMBERS = 60_000_000  # in all the rows; they take 480 MB
MOST_INPUTS = 20_000
CLASS_COST = 4  # scoring holds several numbers for each class of each row
MOST_CATEGORIES, FEWEST_CATEGORIES = 1000, 20


def numbers_in_row(inputs: int, classes: int) -> int:
    return inputs + (CLASS_COST * classes if classes > 2 else 1)


def inputs_of(counts: Sequence[int], most: int) -> int:
    """`counts` has each feature's number of categories, and 0 for a number."""
    return sum(min(count, most) or 1 for count in counts)


def room_for_categories(rows: int, counts: Sequence[int], classes: int) -> int:
    """The most that any one feature may keep apart; or 0, if not even the fewest fit."""
    for most in (MOST_CATEGORIES, 500, 200, 100, 50, FEWEST_CATEGORIES):
        inputs = inputs_of(counts, most)
        if inputs <= MOST_INPUTS and rows * numbers_in_row(inputs, classes) <= MOST_NUMBERS:
            return most
    return 0
