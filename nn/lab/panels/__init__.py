"""The parts of the page. Each has `on_…` methods for its events, and `show` for its state.

A method that needs more than a frame is a generator: a `Job`.
"""

from importlib import import_module

from nn.lab.panels.base import Panel
from nn.lab.panels.diagram import Diagram
from nn.lab.panels.drawing import Drawing
from nn.lab.panels.exports import Exports
from nn.lab.panels.files import Files
from nn.lab.panels.form import Form
from nn.lab.panels.inspector import Inspector
from nn.lab.panels.pad import Pad
from nn.lab.panels.picture import Picture
from nn.lab.panels.progress import Progress
from nn.lab.panels.recovery import Recovery
from nn.lab.panels.sharing import Sharing
from nn.lab.panels.single import SingleLayer
from nn.lab.panels.tabs import Tabs
from nn.lab.panels.transport import Transport
from nn.lab.panels.tutor import Tutor

PANELS: tuple[type[Panel], ...] = (
    Form,
    Transport,
    Tabs,
    Pad,
    Diagram,
    Inspector,
    Picture,
    Drawing,
    Progress,
    SingleLayer,
    Files,
    Exports,
    Tutor,
    Sharing,
    Recovery,
)

_TAB_PANELS = {
    "table": ("Preview",),
    "steps": ("Textbook", "Steps"),
    "evaluate": ("Evaluation",),
    "predict": ("Prediction",),
    "compare": ("Comparison",),
}


def panels_of(tab: str) -> list[type[Panel]]:
    """Imported only now, so that a tab adds nothing to the start."""
    return [getattr(import_module(f"{__name__}.{name.lower()}"), name) for name in _TAB_PANELS[tab]]
