"""What a student does in each step of each lesson, as (kind, element, value) on the real page."""

from solutions import RIGHT

TRAIN = ("click", "train", "")


def stages(count):
    return [("click", "stage-next", "")] * count


def trained_with(kind, key, value):
    return [(kind, f"set-{key}", value), TRAIN]


PATHS = {
    "perceptron": [
        [("click", "mistake", "")],
        [TRAIN],
        [TRAIN],
        trained_with("select", "bias", "all"),
    ],
    "xor": [
        [TRAIN],
        [
            ("type", f"weight-{k}", v)
            for k, v in (("w1.1.1", "1"), ("w1.1.2", "1"), ("b1.1", "-0.5"))
        ],
        trained_with("click", "features-x1x2", "1"),
    ],
    "hidden": [[TRAIN], [("select", "set-space", "1")], [TRAIN], [("click", "trial-seed", "")]],
    "composition": [
        stages(2),
        stages(2),
        [("select", f"sheet-activation.{layer}", "identity") for layer in (0, 1)],
    ],
    "descent": [
        [TRAIN],
        trained_with("type", "rate", "0.01"),
        trained_with("type", "rate", "2.5"),
        trained_with("type", "batch", "10"),
    ],
    "backprop": [stages(5), stages(3), [*stages(1), ("click", "stage-apply", "")]],
    "overfitting": [[TRAIN], [("click", "pin", "")], trained_with("type", "l2", "0.003")],
    "validation": [
        [TRAIN],
        trained_with("select", "keep", "best"),
        trained_with("type", "dropout", "0.5"),
    ],
    "rare": [[TRAIN], [("type", "set-threshold", "0.1")], trained_with("click", "balance", "1")],
    "vanishing": [
        [TRAIN],
        trained_with("select", "activation", "tanh"),
        trained_with("type", "gain", "0.1"),
        trained_with("type", "gain", "10"),
    ],
    "digits": [[TRAIN], [("press", "pad", "7")], [("click", "tab-evaluate", "")]],
    "writing": [
        [("code", "check-code", RIGHT["forward"][0])],
        [("code", "check-code", RIGHT["backprop"][0])],
        [("code", "train-code", RIGHT["backprop"][0])],
        [("click", "run-code", ""), TRAIN],
    ],
}

_BUTTONS = {
    "train": ("train", "play"),
    "mistake": ("mistake",),
    "trial-seed": ("compare.sweep", "seed"),
    "stage-next": ("steps.stage", "next"),
    "stage-apply": ("steps.apply",),
    "pin": ("compare.pin",),
    "tab-evaluate": ("tab", "evaluate"),
    "set-features-x1x2": ("toggle", "features.x1x2", "1"),
}
_FIELDS = {"set": "set", "weight": "weight", "sheet": "steps.cell"}


def perform(visit, move):
    """The same move, without a browser."""
    _, element, value = move
    prefix, _, target = element.partition("-")
    if element in _BUTTONS:
        return visit.do(*_BUTTONS[element])
    if element == "pad":
        return visit.do("key", "", value)
    if target == "code":
        page = visit.lab.state.selection.page
        return visit.do(f"python.{prefix}", page, value or visit.starting_code)
    return visit.do(_FIELDS[prefix], target, value)
