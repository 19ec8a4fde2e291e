"""How good the network is: beside the baselines, by class, by input, and at its worst."""

from nn.lab.context import Lab
from nn.lab.features.tabs.evaluate import inputs, mistakes, scoreboard, two_classes
from nn.lab.features.tabs.evaluate.scoreboard import on_folds
from nn.lab.ui.screen import Screen

__all__ = ["on_folds", "polish", "show"]


def polish(lab: Lab) -> bool:
    if lab.problem.dataset.obstacle:
        return False
    return scoreboard.polish(lab) or inputs.polish(lab)


def show(lab: Lab, screen: Screen) -> None:
    outputs = None if lab.problem.dataset.obstacle else lab.steady.outputs
    screen.put("evaluation", hidden=outputs is None)
    if outputs is None:
        screen.put("verdict", "There are no rows to judge it on yet.")
        return
    for part in (scoreboard, two_classes, inputs, mistakes):
        part.show(lab, outputs, screen)
