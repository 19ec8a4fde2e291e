"""Real datasets. The small ones ship with the library; the site's build makes MNIST's file."""

import csv
import gzip
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from nn.data.dataset import Dataset

FOLDER = Path(__file__).parent / "sets"
MNIST_TEST_ROWS = 2000
LICENCES = {  # each credit ends with one of these
    "CC0": "https://creativecommons.org/publicdomain/zero/1.0/",
    "CC BY 4.0": "https://creativecommons.org/licenses/by/4.0/",
    "CC BY-SA 3.0": "https://creativecommons.org/licenses/by-sa/3.0/",
}
_UCI = "UCI Machine Learning Repository, CC BY 4.0"


@cache
def iris() -> Dataset:
    """150 flowers of three species."""
    return _read(FOLDER / "iris.csv", f"R. A. Fisher; {_UCI}")


@cache
def penguins() -> Dataset:
    """The 342 Palmer penguins that have all four measurements."""
    return _read(FOLDER / "penguins.csv", "Horst, Hill and Gorman; Palmer Station LTER, CC0")


@cache
def wine(path: Path = FOLDER / "wine.csv.gz") -> Dataset:
    """The chemistry of 178 wines from three cultivars."""
    return _read(path, f"M. Forina and others; {_UCI}")


@cache
def breast_cancer(path: Path = FOLDER / "cancer.csv.gz") -> Dataset:
    """Measurements of cell nuclei from 569 tumours."""
    return _read(path, f"Wolberg, Street and Mangasarian; {_UCI}")


@cache
def digits(path: Path = FOLDER / "digits.csv.gz") -> Dataset:
    """1,797 handwritten digits of 8×8 pixels, from 0 to 16."""
    return replace(_read(path, f"E. Alpaydin and C. Kaynak; {_UCI}"), image_side=8)


@cache
def mnist(path: Path) -> Dataset:
    """10,000 training and 2,000 test digits of 28×28 pixels, from a built site's mnist.npz."""
    with np.load(path) as arrays:
        return Dataset.labelled(
            arrays["images"],
            arrays["labels"],
            [f"pixel{index}" for index in range(28 * 28)],
            target_name="digit",
            image_side=28,
            held_out=MNIST_TEST_ROWS,
            credit="LeCun and Cortes, from NIST data, CC BY-SA 3.0",
        )


def _read(path: Path, credit: str) -> Dataset:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        (*names, target), *rows = csv.reader(file)
    features = [list(map(float, row[:-1])) for row in rows]
    labels = [row[-1] for row in rows]
    return Dataset.labelled(features, labels, names, target_name=target, credit=credit)
