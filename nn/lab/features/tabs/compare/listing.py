"""The axis and the table that both halves of the tab have."""

from collections.abc import Iterable

from nn.arrays import Array
from nn.lab.context import Lab
from nn.lab.ui.markup import Content, Html, tag


def axis_title(measure: str, is_regression: bool, rows: str) -> str:
    score = "R²" if is_regression else "accuracy"
    return f"{rows} {'loss' if measure == 'loss' else score}"


def plotted(measure: str, loss: Array, score: Array) -> Array:
    return loss if measure == "loss" else score


def run_row(mark: Html, name: str, cells: Iterable[Content]) -> Html:
    return tag("tr", tag("th", mark, " ", name, scope="row"), (tag("td", cell) for cell in cells))


def runs_table(heads: Iterable[str], rows: Content) -> Html:
    head = tag("tr", (tag("th", name, scope="col") for name in heads))
    return tag("table.listing.wraps", tag("thead", head), tag("tbody", rows))


def score_title(lab: Lab) -> str:
    """Runs are compared at one threshold."""
    return "Score" if lab.settings.threshold == 0.5 else "Score at ½"
