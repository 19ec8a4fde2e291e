"""Tables as people really save them: CSV, TSV, spaced text, ARFF, .xlsx and .xls."""

from nn.data.tables.guesses import guess_plan
from nn.data.tables.options import Options
from nn.data.tables.read import read_table
from nn.data.tables.roles import Plan
from nn.data.tables.table import Column, Table, TableError

__all__ = ["Column", "Options", "Plan", "Table", "TableError", "guess_plan", "read_table"]
