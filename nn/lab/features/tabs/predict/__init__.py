"""Predictions for a typed row, or for every row of a second file."""

from nn.lab.context import Lab
from nn.lab.features.tabs.predict import typed_row, whole_file
from nn.lab.features.tabs.predict.typed_row import on_feature
from nn.lab.features.tabs.predict.whole_file import is_untrained, on_batch, on_download, polish
from nn.lab.ui.screen import Screen

__all__ = ["on_batch", "on_download", "on_feature", "polish", "show"]


def show(lab: Lab, screen: Screen) -> None:
    screen.put("untrained", hidden=not is_untrained(lab))
    typed_row.show(lab, screen)
    whole_file.show(lab, screen)
