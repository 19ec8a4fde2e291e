"""Real datasets that ship with the library."""

import csv
from functools import cache
from importlib.resources import files

from nn.data.dataset import Dataset


@cache
def iris() -> Dataset:
    """150 flowers of three species."""
    return _read("iris.csv", "R. A. Fisher (1936), UCI Machine Learning Repository, CC BY 4.0")


@cache
def penguins() -> Dataset:
    """The 342 Palmer penguins that have all four measurements."""
    return _read("penguins.csv", "Horst, Hill and Gorman; Palmer Station LTER, CC0")


def _read(name: str, credit: str) -> Dataset:
    header, *rows = csv.reader((files("nn.data") / name).read_text("utf-8").splitlines())
    features, labels = [row[:-1] for row in rows], [row[-1] for row in rows]
    return Dataset.labelled(features, labels, header[:-1], credit)
