"""Everything that a user can do, to be done at random."""

from pathlib import Path

import samples
from classroom import ASSIGNMENT, handed_in, student
from samples import ONE_CLASS
from solutions import RIGHT
from visit import File

from nn.lab.workspace import work_in

FIXTURES = Path(__file__).parent / "fixtures"
CANVASES = (
    "plot-data",
    "plot-network",
    "plot-history",
    "plot-pins",
    "plot-trial",
    "plot-steps",
    "plot-signals",
    "plot-landscape",
    "pad",
)
TABLE = samples.as_csv()
OTHER = "a,b,kind\n" + "\n".join(f"{i / 3:.2f},{i % 5},{'xy'[i > 9]}" for i in range(20))


def files(*contents):
    return [File(content) for content in contents]


MODELS = files(
    *(
        (FIXTURES / name).read_bytes()
        for name in ("model-version-1.json", "released/model-iris.json")
    )
)
CODE = [
    "print(net.sizes)",
    "def activation(z): return z / (1 + abs(z))\ndef loss(y, t): return (y - t) ** 2",
    "def features(X): return X[:, :1] ** 2\ndef step(g, memory, rate): return -rate * g",
    "def dataset(): return np.random.randn(30, 2), np.arange(30) % 3",
    "1 / 0",
]
# action, targets, values
ACTIONS = [
    ("train", ["play"], [""]),
    ("step", [""], [""]),
    ("step", [""], [""]),
    ("reset", [""], [""]),
    ("reseed", [""], [""]),
    ("fold", [""], [""]),
    ("front", ["plots", "settings"], [""]),
    ("set", ["validation"], ["0", "20"]),
    ("set", ["keep"], ["best", "last"]),
    ("set", ["schedule"], ["cosine"]),
    ("set", ["threshold"], ["0.2"]),
    ("threshold", [""], [""]),
    ("evaluate.folds", [""], [""]),
    ("set", ["curve"], ["log", "score"]),
    ("seek", [""], ["0", "1", "2"]),
    ("set", ["dataset"], ["xor", "iris", "curve", "drawn", "table", "digits"]),
    ("set", ["model"], ["mlp", "perceptron"]),
    ("set", ["rate"], ["0.1", "0.02", "100", "abc"]),
    ("set", ["optimizer"], ["sgd", "momentum", "adam"]),
    ("set", ["layers"], ["2", "3,2"]),
    ("set", ["space", "hard", "test", "solved", "x"], ["0", "1"]),
    ("weight", ["w1.1.1", "b1.1"], ["0.5", "-2"]),
    ("mistake", [""], [""]),
    ("pocket", [""], [""]),
    ("pick", [""], ["1.0", ""]),
    ("sketch", ["down"], [(100, 100), (300, 220)]),
    ("scribble", ["down", "move"], [(100, 100), (300, 220)]),
    ("upload", [""], files(TABLE, OTHER, ONE_CLASS, "junk")),
    ("columns", [""], [""]),
    ("model", [""], MODELS),
    ("target", [""], ["0", "1", "2"]),
    ("table.role", ["1", "2"], ["ignored", "number"]),
    ("table.option", ["header"], ["0", "1"]),
    ("table.option", ["separator"], [",", ";"]),
    ("table.line", ["1", "3"], ["0", "1"]),
    ("table.guess", [""], [""]),
    ("missing", [""], ["3"]),
    ("tab", ["", "table", "signals", "steps", "evaluate", "predict", "compare", "python"], [""]),
    ("signals.view", [""], ["layers", "landscape"]),
    ("signals.slice", [""], ["main", "weights"]),
    ("signals.axis", ["across.layer", "up.unit"], ["1", "2"]),
    ("set", ["lines"], ["gradients"]),
    ("set", ["dropout", "gain"], ["0.5"]),
    ("python.page", [""], ["look", "experiment"]),
    ("python.run", ["look"], CODE),
    (
        "python.train",
        ["momentum", "backprop"],
        [RIGHT["momentum"][0] + "\n" + RIGHT["backprop"][0]],
    ),
    ("compare.pin", [""], [""]),
    ("compare.unpin", ["1"], [""]),
    ("compare.measure", [""], ["loss", "score"]),
    ("steps.example", [""], ["mazur", "and"]),
    ("steps.subject", [""], ["page", "typed"]),
    ("steps.cell", ["rate", "inputs.0.0"], ["0.25", "0.1.5"]),
    ("steps.apply", [""], [""]),
    ("steps.stage", ["next"], [""]),
    ("predict.feature", ["0"], ["3"]),
    ("predict.batch", [""], files(TABLE)),
    ("lesson", ["backprop", "xor"], [""]),
    ("turn", ["back", "next"], [""]),
    ("guess", [""], ["Down"]),
    ("return", [""], [""]),
    ("leave", [""], [""]),
    ("share", ["", "assignment"], [""]),
    ("brief", ["goal"], ["90", "x"]),
    ("preview", [""], [""]),
    ("name", [""], ["A", "B"]),
    ("answer", [""], ["Because."]),
    ("hand_in", [""], [""]),
    ("close_homework", [""], [""]),
    ("edit_assignment", [""], [""]),
    ("carry_on", [""], [""]),
    ("mark", [""], [""]),
    ("marking.assignment", [""], [ASSIGNMENT]),
    ("marking.paste", [""], files(handed_in(student("A").do("step")))),
    ("marking.open", ["1"], [""]),
    ("marking.close", [""], [""]),
    ("compare.halt", [""], [""]),
    ("go", [-1, 1], [""]),
]


def screen_of(visit):
    """Without a refusal, which belongs to the action that was refused and not to the work."""
    if visit.lab.refusal:
        visit.do("compare.measure", "", visit.lab.state.selection.measure)
    return visit.screen()


def act_at_random(visit, chance):
    action, targets, values = chance.choice(ACTIONS)
    target, value = chance.choice(targets), chance.choice(values)
    if action == "train":  # briefly, whatever the dataset or the lesson suggests
        visit.do("set", "speed", "max").do("set", "epochs", "3")
    before = screen_of(visit), len(visit.session.workspace.ledger.past), work_in(visit.lab.state)
    if action != "go":
        visit.do(action, target, value)
    elif 0 <= visit.place + target < len(visit.entries):
        visit.go(target)
    return action, *before
