"""Why a network learns or fails: what goes on in each layer, and the loss landscape."""

from nn.lab.context import Lab, passing
from nn.lab.engine import retracing
from nn.lab.engine.jobs import Background
from nn.lab.features.tabs.signals import landscape, layers, picking
from nn.lab.features.tabs.signals.picking import on_axis, on_slice
from nn.lab.state import State
from nn.lab.transitions import selected
from nn.lab.ui.screen import Screen

__all__ = ["on_axis", "on_plot", "on_slice", "on_view", "polish", "show"]


@passing
def on_view(lab: Lab, _: str, view: str) -> State:
    return selected(lab.state, signals_view=view)


def on_plot(lab: Lab, _: str, signal: str) -> State:
    return selected(lab.state, signal=signal)


def _filling(lab: Lab) -> Background[None] | None:
    run = lab.run
    if not retracing.has_gap(run):
        return None
    return lab.memo("gap", (run, run.now), lambda: Background(retracing.fill_gap(run)))


def polish(lab: Lab) -> bool:
    if lab.problem.dataset.obstacle:
        return False
    if filling := _filling(lab):
        return filling.go_on()
    return lab.state.selection.signals_view == "landscape" and landscape.polish(lab)


def show(lab: Lab, screen: Screen) -> None:
    view, obstacle, put = lab.state.selection.signals_view, lab.problem.dataset.obstacle, screen.put
    for name in ("layers", "landscape"):
        put(f"signals-{name}", checked=name == view)
        put(f"view-{name}", hidden=name != view or bool(obstacle))
    put("signals-note", _note(lab))
    if obstacle:
        return
    if view == "landscape":
        picking.show(lab, screen)
        landscape.show(lab, screen)
    else:
        layers.show(lab, screen)


def _note(lab: Lab) -> str:
    if lab.problem.dataset.obstacle:
        return "There are no rows to learn from yet."
    filling = _filling(lab)
    if filling is None:
        return ""
    if lab.is_moving:
        return "Pause to see the earlier epochs too."
    return f"Retracing the run: {filling.share:.0%}"
