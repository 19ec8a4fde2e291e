"""A small network and its samples, typed in from a textbook, and their form in a link."""

from dataclasses import dataclass, replace

from nn import recipes
from nn.data.text import number_text
from nn.lab.settings.optimizer_catalog import OPTIMIZER_CHOICE
from nn.lab.settings.setting_types import Choice, Number
from nn.model.activation_catalog import BY_NAME, LABELS
from nn.network import Layer, Network

MOST_UNITS, MOST_LAYERS, MOST_SAMPLES = 6, 4, 8
MOST_UPDATES = 200
ENTRY, RATE = Number(-1e6, 1e6), Number(1e-6, 100)
LOSSES = {"squared": "Squared error", "entropy": "Cross-entropy"}

Rows = tuple[tuple[float, ...], ...]


@dataclass(frozen=True)
class TypedLayer:
    activation: str
    rows: Rows  # for each unit, its bias and then its weights
    biased: bool = True


@dataclass(frozen=True)
class Worksheet:
    layers: tuple[TypedLayer, ...]
    inputs: Rows
    targets: Rows
    rate: float = 0.5
    loss: str = "squared"  # an output of step units follows the perceptron rule instead
    optimizer: str = "sgd"
    frozen: bool = False  # the biases
    batched: bool = False  # all samples in one update

    @property
    def sizes(self) -> tuple[int, ...]:
        return (len(self.inputs[0]), *(len(layer.rows) for layer in self.layers))

    @property
    def network(self) -> Network:
        full = (Layer.from_matrix(each.rows, BY_NAME[each.activation]) for each in self.layers)
        return Network(
            layer if typed.biased else Layer(layer.weights, None, layer.activation)
            for layer, typed in zip(full, self.layers, strict=True)
        )

    @property
    def cells(self) -> set[str]:
        """The names of the fields that its form has for typing in."""
        grids = {"inputs": (self.inputs, 0), "targets": (self.targets, 0)}
        for index, layer in enumerate(self.layers):
            grids[f"weights.{index}"] = layer.rows, 0 if layer.biased else 1
        return {"sizes", "rate"} | {
            f"{name}.{down}.{across}"
            for name, (rows, first) in grids.items()
            for down, row in enumerate(rows)
            for across in range(first, len(row))
        }

    def resized(self, sizes: tuple[int, ...], samples: int) -> "Worksheet":
        """Keeps every number that still has a place. The last layer stays the last."""
        *hidden, last = self.layers
        spare = TypedLayer(hidden[-1].activation if hidden else "sigmoid", ())
        kept = [*(hidden + [spare] * MOST_LAYERS)[: len(sizes) - 2], last]
        layers = tuple(
            replace(layer, rows=_fitted(layer.rows, units, inputs + 1))
            for layer, inputs, units in zip(kept, sizes, sizes[1:], strict=False)
        )
        inputs, targets = (
            _fitted(self.inputs, samples, sizes[0]),
            _fitted(self.targets, samples, sizes[-1]),
        )
        return replace(self, layers=layers, inputs=inputs, targets=targets)


def _fitted(rows: Rows, height: int, width: int) -> Rows:
    return tuple((*row, *[0.0] * width)[:width] for row in (*rows, *[()] * height)[:height])


def with_cell(rows: Rows, down: int, across: int, value: float) -> Rows:
    return tuple(
        tuple(value if (i, j) == (down, across) else old for j, old in enumerate(row))
        for i, row in enumerate(rows)
    )


def read_sizes(text: str) -> tuple[int, ...]:
    parts = text.replace(",", " ").replace("-", " ").split()
    allowed = [str(size) for size in range(1, MOST_UNITS + 1)]
    if not 2 <= len(parts) <= MOST_LAYERS + 1 or not set(parts) <= set(allowed):
        raise ValueError(
            f"the inputs and up to {MOST_LAYERS} layers, each from 1 to {MOST_UNITS}, such as 2-2-1"
        )
    return tuple(map(int, parts))


class WorksheetKind:
    """options~inputs~targets~layer~layer…, with colons between rows."""

    def read(self, text: str) -> Worksheet | None:
        if not text:
            return None
        try:
            options, inputs, targets, *layers = text.split("~")
            rate, loss, optimizer, *flags = options.split(",")
            worksheet = Worksheet(
                tuple(self._layer(layer) for layer in layers),
                self._rows(inputs),
                self._rows(targets),
                RATE.read(rate) or 0,
                Choice(LOSSES).read(loss),
                OPTIMIZER_CHOICE.read(optimizer),
                "frozen" in flags,
                "batched" in flags,
            )
            sizes = read_sizes(",".join(map(str, worksheet.sizes)))
            if worksheet != worksheet.resized(sizes, min(len(worksheet.inputs), MOST_SAMPLES)):
                raise ValueError("its rows do not fit together")
        except ValueError:
            raise ValueError("a whole worksheet, as Share writes it") from None
        return worksheet

    def write(self, worksheet: Worksheet | None) -> str:
        if worksheet is None:
            return ""
        flags = [flag for flag in ("frozen", "batched") if getattr(worksheet, flag)]
        parts = [
            ",".join([number_text(worksheet.rate), worksheet.loss, worksheet.optimizer, *flags])
        ]
        parts += [self._text(worksheet.inputs), self._text(worksheet.targets)]
        for layer in worksheet.layers:
            head = layer.activation if layer.biased else f"{layer.activation},nobias"
            parts.append(f"{head}:{self._text(layer.rows)}")
        return "~".join(parts)

    def _layer(self, text: str) -> TypedLayer:
        head, _, rows = text.partition(":")
        name = Choice(LABELS).read(head.removesuffix(",nobias"))
        return TypedLayer(name, self._rows(rows), not head.endswith(",nobias"))

    @staticmethod
    def _rows(text: str) -> Rows:
        return tuple(tuple(ENTRY.read(n) or 0.0 for n in row.split(",")) for row in text.split(":"))

    @staticmethod
    def _text(rows: Rows) -> str:
        return ":".join(",".join(map(number_text, row)) for row in rows)


def _typed(layer: Layer) -> TypedLayer:
    assert layer.bias is not None
    rows = zip(layer.bias.tolist(), layer.weights.tolist(), strict=True)
    return TypedLayer(layer.activation.name, tuple((bias, *weights) for bias, weights in rows))


_PATTERNS = ((0, 0), (0, 1), (1, 0), (1, 1))
EXAMPLES = {
    "mazur": (
        "Mazur’s backpropagation",
        Worksheet(
            (
                TypedLayer("sigmoid", ((0.35, 0.15, 0.2), (0.35, 0.25, 0.3))),
                TypedLayer("sigmoid", ((0.6, 0.4, 0.45), (0.6, 0.5, 0.55))),
            ),
            ((0.05, 0.1),),
            ((0.01, 0.99),),
            frozen=True,
        ),
    ),
    "and": (
        "A perceptron learns AND",
        Worksheet((TypedLayer("step", ((0, 0, 0),)),), _PATTERNS, ((0,), (0,), (0,), (1,)), rate=1),
    ),
    "xor": (
        "XOR from step units",
        Worksheet(
            (
                TypedLayer("step", ((-0.5, 1, 1), (-1.5, 1, 1))),
                TypedLayer("step", ((-0.5, 1, -1),)),
            ),
            _PATTERNS,
            ((0,), (1,), (1,), (0,)),
            batched=True,
        ),
    ),
    "composition": (
        "The 3-4-2 composition",
        Worksheet(tuple(map(_typed, recipes.composed_network().layers)), ((1, 2, 3),), ((1, 0),)),
    ),
}
