"""Datasets, and their preparation for training."""

from nn.data import bundled, generated
from nn.data.dataset import Dataset
from nn.data.problem import Problem, prepare
from nn.data.tables import Table, TableError, guess_plan, read_table

__all__ = [
    "Dataset",
    "Problem",
    "Table",
    "TableError",
    "bundled",
    "generated",
    "guess_plan",
    "prepare",
    "read_table",
]
