"""Every activation that the page, a model file or an exported script can name, declared once."""

from dataclasses import dataclass

from nn import activations
from nn.activations import LEAK, Activation


@dataclass(frozen=True)
class Declared:
    activation: Activation
    label: str  # empty, if it is never offered in a menu
    formula: str
    working: str  # the formula again, for the sum as {z} or, bracketed if negative, as {factor}
    slope: str  # for the sum {z} and the output {y}; empty, if it cannot be a hidden layer's
    numpy: str
    torch: str = ""  # a module, if one is needed
    torch_class: str = ""  # its definition, if PyTorch lacks it
    failing: str = ""  # how its neurons stop learning, if they can: saturated or dead
    version: int = 1  # of the model file, from which on it can be named


_ALL = (
    Declared(
        activations.tanh,
        label="tanh",
        formula="tanh(z_j)",
        working="tanh({z})",
        slope="(1 − {y}²)",
        numpy="np.tanh(z)",
        torch="torch.nn.Tanh()",
        failing="saturated",
    ),
    Declared(
        activations.relu,
        label="ReLU",
        formula="max(0, z_j)",
        working="max(0, {z})",
        slope="(1 if {z} > 0, else 0)",
        numpy="np.maximum(z, 0)",
        torch="torch.nn.ReLU()",
        failing="dead",
    ),
    Declared(
        activations.sigmoid,
        label="Sigmoid",
        formula="1 / (1 + exp(−z_j))",
        working="1 / (1 + exp(−{factor}))",
        slope="{y} × (1 − {y})",
        numpy="0.5 + 0.5 * np.tanh(z / 2)  # sigmoid",
        torch="torch.nn.Sigmoid()",
        failing="saturated",
    ),
    Declared(
        activations.leaky_relu,
        label="Leaky ReLU",
        formula=f"max({LEAK} × z_j, z_j)",
        working=f"max({LEAK} × {{factor}}, {{z}})",
        slope=f"(1 if {{z}} > 0, else {LEAK})",
        numpy=f"np.maximum({LEAK} * z, z)",
        torch=f"torch.nn.LeakyReLU({LEAK})",
        version=2,
    ),
    Declared(
        activations.gelu,
        label="GELU",
        formula="z_j × Φ(z_j),  where Φ(z) = ½ + ½ tanh(√(2/π) × (z + 0.044715 z³))",
        working="{factor} × Φ({z})",
        slope="(Φ({z}) + {z} × Φ′({z}))",
        numpy="z * (0.5 + 0.5 * np.tanh(np.sqrt(2 / np.pi) * (z + 0.044715 * z**3)))  # GELU",
        torch='torch.nn.GELU(approximate="tanh")',
        failing="dead",
        version=2,
    ),
    Declared(
        activations.sin,
        label="Sine",
        formula="sin(z_j)",
        working="sin({z})",
        slope="cos({z})",
        numpy="np.sin(z)",
        torch="Sine()",
        torch_class="class Sine(torch.nn.Module):\n"
        "    def forward(self, z):\n        return z.sin()",
        version=2,
    ),
    Declared(
        activations.identity, label="Linear", formula="z_j", working="{z}", slope="1", numpy="z"
    ),
    Declared(
        activations.step,
        label="Step",
        formula="1 if z_j > 0, and otherwise 0",
        working="step({z})",
        slope="",
        numpy="1.0 * (z > 0)",
    ),
    Declared(
        activations.softmax,
        label="Softmax",
        formula="exp(z_j) / Σ exp(z_k)",
        working="exp({z}) / ({every})",
        slope="",
        numpy="np.exp(z - np.logaddexp.reduce(z, axis=1, keepdims=True))  # softmax",
        torch="torch.nn.Softmax(dim=1)",
    ),
    Declared(
        activations.winner,
        label="",
        formula="1 for the largest z_j, and 0 for the others",
        working="is {z} the largest?",
        slope="",
        numpy="z  # the largest sum wins",
    ),
)

ACTIVATIONS = {each.activation.name: each for each in _ALL}
BY_NAME = {name: each.activation for name, each in ACTIVATIONS.items()}
LABELS = {name: each.label for name, each in ACTIVATIONS.items() if each.label}
HIDDEN_LABELS = {name: each.label for name, each in ACTIVATIONS.items() if each.slope}


def declaration_of(activation: Activation) -> Declared:
    """A name alone will not do: someone's own function may have borrowed it."""
    if BY_NAME.get(activation.name) != activation:
        raise ValueError(
            f"the activation “{activation.name}” is not one of nn's, so no file could name it"
        )
    return ACTIVATIONS[activation.name]


def described(activation: Activation) -> Declared:
    """Someone's own is written by the names of its functions."""
    if BY_NAME.get(activation.name) == activation:
        return ACTIVATIONS[activation.name]
    formulas = "activation(z_j)", "activation({z})", "activation′({z})"
    return Declared(activation, "Your activation", *formulas, numpy="")


def name_of(activation: Activation) -> str:
    """As it stands within a sentence."""
    label = described(activation).label or activation.name
    return " ".join(word.lower() if word.istitle() else word for word in label.split())
