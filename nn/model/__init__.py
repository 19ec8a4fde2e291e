"""A trained network with its preparation: predicting, saving, opening and exporting."""

from nn.model.file import ModelError
from nn.model.model import Model, Predictions, load_model

__all__ = ["Model", "ModelError", "Predictions", "load_model"]
