"""A model as a program that needs only NumPy, or only PyTorch.

Users' words enter it through `repr` alone, so they are always string literals.
"""

from pathlib import Path
from pprint import pformat

from nn.data import cells
from nn.data.encoding import TERMS, peculiarities
from nn.model.activation_catalog import declaration_of
from nn.model.file import require_plain
from nn.model.model import Model
from nn.network import Network

_SCRIPT = '''\
"""A {sizes} network, trained in Perceptron Lab. It needs only {library}.

predict() takes rows that list the cells of COLUMNS, as numbers or as a table would write them.
None means missing. The reading of cells, further down, is the page's own.
"""

import warnings

{imports}


def encode(row):
    """From one row to the network's inputs."""
    named, x = dict(zip(COLUMNS, row, strict=True)), []
    for name, typical, categories, written in FEATURES:
        notation = Notation(**written)
        value, doubt = read(named[notation.column or name], name, typical, categories, notation)
        if doubt:
            warnings.warn(doubt)
        if categories:  # an input for each, of which one is on
            x += [float(value == index) for index in range(len(categories))]
        else:
            x.append(typical if math.isnan(value) else value)
{terms}    x = [(value - centre) / spread for value, centre, spread in zip(x, CENTRE, SPREAD)]
    return {clipped}


{network}


def predict(rows):
    y = {call}
    return {answer}


# What the text in one cell means.

{cells}

# A feature is its name, its typical value, its categories, and how its table wrote it.
{constants}

if __name__ == "__main__":
    print(predict([[None] * len(COLUMNS)])[0])  # for a typical row
'''


def numpy_script(model: Model) -> str:
    lines = ["def network(x):"]
    for number, layer in enumerate(model.network.layers, start=1):
        sums = f"    z = x @ np.array(W{number}).T"
        lines.append(sums if layer.bias is None else f"{sums} + B{number}")
        lines.append(f"    x = {declaration_of(layer.activation).numpy}")
    network = "\n".join([*lines, "    return x"])
    call = "network(np.array([encode(row) for row in rows]))"
    return _script(model, "NumPy", "import numpy as np", network, call, repr(model.threshold))


def torch_modules(network: Network, dropout: float = 0, with_output: bool = True) -> list[str]:
    modules = []
    for layer in network.layers:
        (units, inputs), is_last = layer.weights.shape, layer is network.layers[-1]
        bias = ", bias=False" if layer.bias is None else ""
        modules.append(f"torch.nn.Linear({inputs}, {units}{bias})")
        if (module := declaration_of(layer.activation).torch) and (with_output or not is_last):
            modules.append(module)
        if dropout and not is_last:
            modules.append(f"torch.nn.Dropout({dropout!r})")
    return modules


def torch_classes(network: Network) -> list[str]:
    """The definitions of those of its modules that PyTorch lacks."""
    return sorted({declaration_of(layer.activation).torch_class for layer in network.layers} - {""})


def torch_script(model: Model) -> str:
    modules, copies = torch_modules(model.network), []
    places = [place for place, module in enumerate(modules) if "Linear" in module]
    for number, (place, layer) in enumerate(zip(places, model.network.layers, strict=True), 1):
        copies.append(f'"{place}.weight": W{number}')
        if layer.bias is not None:
            copies.append(f'"{place}.bias": B{number}')
    network = "\n".join(
        [
            *(f"{definition}\n\n" for definition in torch_classes(model.network)),
            "def network():",
            "    layers = torch.nn.Sequential(",
            *(f"        {module}," for module in modules),
            "    ).double()",
            f"    trained = {{{', '.join(copies)}}}",
            "    layers.load_state_dict({name: tensor(array) for name, array in trained.items()})",
            "    return layers",
            "\n",
            "def tensor(numbers):",
            "    return torch.tensor(numbers, dtype=torch.float64)",
        ]
    )
    call = "network()(tensor([encode(row) for row in rows])).detach()"
    threshold = "0" if model.network.layers[-1].activation.name == "step" else repr(model.threshold)
    return _script(model, "PyTorch", "import torch", network, call, threshold)


def _script(
    model: Model, library: str, imports: str, network: str, call: str, threshold: str
) -> str:
    preparation = model.preparation
    require_plain(model.network, preparation)
    constants: dict[str, object] = {
        "COLUMNS": list(preparation.columns),
        "FEATURES": [
            (name, typical, categories, peculiarities(notation))
            for name, typical, categories, notation, _ in preparation.features
        ],
        "CENTRE": preparation.input_scaler.centre.tolist(),
        "SPREAD": preparation.input_scaler.spread.tolist(),
    }
    if not preparation.classes:
        scaler = preparation.target_scaler
        answer = f"(y[:, 0] * {float(scaler.spread[0])!r} + {float(scaler.centre[0])!r}).tolist()"
    else:
        constants["CLASSES"] = list(preparation.classes)
        chosen = f"(y[:, 0] > {threshold})" if len(preparation.classes) == 2 else "y.argmax(1)"
        answer = f"[CLASSES[index] for index in {chosen}.tolist()]"
    lines = [
        f"{name} = {pformat(value, width=88, compact=True)}" for name, value in constants.items()
    ]
    for number, layer in enumerate(model.network.layers, start=1):
        rows = "".join(f"    {row},\n" for row in layer.weights.tolist())
        lines.append(f"W{number} = [\n{rows}]")
        if layer.bias is not None:
            lines.append(f"B{number} = {layer.bias.tolist()}")
    clip = preparation.input_scaler.clip
    terms = ", ".join(TERMS[term].code for term in preparation.encoder.terms)
    return _SCRIPT.format(
        sizes="-".join(map(str, model.network.sizes)),
        library=library,
        imports=imports,
        cells=Path(cells.__file__).read_text("utf-8").split('"""', 2)[2].lstrip(),
        terms=f"    x = [{terms}]\n" if terms else "",
        clipped=f"[z / math.hypot(1, z / {clip!r}) for z in x]" if clip else "x",
        network=network,
        call=call,
        answer=answer,
        constants="\n".join(lines),
    )
