"""Datasets, and their preparation for training."""

from nn.data import bundled, generated
from nn.data.dataset import Dataset
from nn.data.prepare import Problem, prepare

__all__ = ["Dataset", "Problem", "bundled", "generated", "prepare"]
