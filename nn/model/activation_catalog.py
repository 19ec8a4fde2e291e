"""Every activation that the page, a model file or an exported script can name, declared once."""

from dataclasses import dataclass

from nn import activations
from nn.activations import Activation


@dataclass(frozen=True)
class Declared:
    activation: Activation
    label: str  # empty, if it is never offered in a menu
    formula: str
    working: str  # the formula again, with a place for the sum
    slope: str  # with a place for the output; empty, if it cannot be a hidden layer's
    numpy: str
    torch: str = ""  # a module of torch.nn, if one is needed


_ALL = (
    Declared(
        activations.tanh,
        label="tanh",
        formula="tanh(z_j)",
        working="tanh({})",
        slope="(1 − {0}²)",
        numpy="np.tanh(z)",
        torch="Tanh()",
    ),
    Declared(
        activations.relu,
        label="ReLU",
        formula="max(0, z_j)",
        working="max(0, {})",
        slope="(1 if {0} > 0, else 0)",
        numpy="np.maximum(z, 0)",
        torch="ReLU()",
    ),
    Declared(
        activations.sigmoid,
        label="Sigmoid",
        formula="1 / (1 + exp(−z_j))",
        working="1 / (1 + exp(−{}))",
        slope="{0} × (1 − {0})",
        numpy="0.5 + 0.5 * np.tanh(z / 2)  # sigmoid",
        torch="Sigmoid()",
    ),
    Declared(
        activations.identity, label="Linear", formula="z_j", working="{}", slope="1", numpy="z"
    ),
    Declared(
        activations.step,
        label="Step",
        formula="1 if z_j > 0, and otherwise 0",
        working="step({})",
        slope="",
        numpy="1.0 * (z > 0)",
    ),
    Declared(
        activations.softmax,
        label="Softmax",
        formula="exp(z_j) / Σ exp(z_k)",
        working="exp({}) / ({})",
        slope="",
        numpy="np.exp(z - np.logaddexp.reduce(z, axis=1, keepdims=True))  # softmax",
        torch="Softmax(dim=1)",
    ),
    Declared(
        activations.winner,
        label="",
        formula="1 for the largest z_j, and 0 for the others",
        working="is {} the largest?",
        slope="",
        numpy="z  # the largest sum wins",
    ),
)

ACTIVATIONS = {each.activation.name: each for each in _ALL}
BY_NAME = {name: each.activation for name, each in ACTIVATIONS.items()}
LABELS = {name: each.label for name, each in ACTIVATIONS.items() if each.label}
HIDDEN_LABELS = {name: each.label for name, each in ACTIVATIONS.items() if each.slope}
