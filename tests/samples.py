"""A small made-up table with awkward names, gaps and categories."""

import csv
import io
from pathlib import Path

import numpy as np

NAMES = ["id", "温度", "$x_1$", "<b>", "notes", "'''"]
LABELS = ["=1+1", "<i>cold</i>", "熱い"]
ONE_CLASS = "a,b,kind\n1.5,2,yes\n2.5,1,yes\n0.1,7,yes"


def rows(count=90, seed=0):
    random = np.random.default_rng(seed)
    for index in range(count):
        kind = 3 * index // count
        warmth = "" if index % 17 == 3 else round(random.normal(10 * kind, 2), 2)
        colour = ["red", '"""', "@blue"][(kind + (index % 7 == 0)) % 3]
        yield [index + 1, warmth, round(random.normal(), 3), colour, f"note {index}", LABELS[kind]]


def as_csv(table=None, **dialect):
    file = io.StringIO()
    csv.writer(file, **{"lineterminator": "\n", **dialect}).writerows(table or [NAMES, *rows()])
    return file.getvalue()


def features():
    """Each row's inputs, as an exported script takes them."""
    return [[None if row[1] == "" else row[1], row[2], row[3]] for row in rows()]


def case(name):
    return (Path(__file__).parent / "fixtures/cases" / name).read_bytes()


def of_columns(**columns):
    return as_csv([list(columns), *zip(*columns.values(), strict=True)])
