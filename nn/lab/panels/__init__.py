"""The parts of the page. Each has `on_…` methods for its events, and `show` for its state.

A method that needs more than a frame is a generator: a `Job`.
"""

from nn.lab.panels.comparison import Comparison
from nn.lab.panels.diagram import Diagram
from nn.lab.panels.drawing import Drawing
from nn.lab.panels.evaluation import Evaluation
from nn.lab.panels.exports import Exports
from nn.lab.panels.files import Files
from nn.lab.panels.form import Form
from nn.lab.panels.inspector import Inspector
from nn.lab.panels.pad import Pad
from nn.lab.panels.picture import Picture
from nn.lab.panels.prediction import Prediction
from nn.lab.panels.preview import Preview
from nn.lab.panels.progress import Progress
from nn.lab.panels.recovery import Recovery
from nn.lab.panels.sharing import Sharing
from nn.lab.panels.single import SingleLayer
from nn.lab.panels.steps import Steps
from nn.lab.panels.tabs import Tabs
from nn.lab.panels.textbook import Textbook
from nn.lab.panels.transport import Transport
from nn.lab.panels.tutor import Tutor

PANELS = (
    Form,
    Transport,
    Tabs,
    Pad,
    Textbook,
    Steps,
    Diagram,
    Inspector,
    Picture,
    Drawing,
    Progress,
    SingleLayer,
    Files,
    Preview,
    Evaluation,
    Prediction,
    Comparison,
    Exports,
    Tutor,
    Sharing,
    Recovery,
)
