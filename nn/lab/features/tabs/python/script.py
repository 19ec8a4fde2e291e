"""The experiment on screen as a script for `nn`, which gives the same numbers anywhere.

Users' words enter it through `repr` alone, so they are always string literals.
"""

from collections.abc import Iterator
from dataclasses import fields
from textwrap import indent

from nn.data import guess_plan
from nn.data.tables import Options
from nn.lab.context import Lab
from nn.lab.engine import build
from nn.lab.engine.code import names
from nn.lab.engine.code.attempts import file_name
from nn.lab.features.tabs.python import script_training
from nn.lab.features.tabs.python.script_text import call, listing
from nn.lab.settings.catalog import OWN
from nn.lab.settings.declarations import SETTINGS, Settings
from nn.lab.settings.parts import CODED

NEEDS = "It needs nn: run “pip install .” in a clone of Perceptron Lab."


def shown(lab: Lab) -> str:
    """It holds still while the run goes on."""
    key = lab.run, lab.run.start, lab.state.changes, lab.run.now.seen, lab.state.own
    return lab.memo("script", key, lambda: "\n\n".join(sections(lab)) + "\n", hold=lab.is_moving)


def sections(lab: Lab) -> list[str]:
    if lab.is_table_pending or lab.problem.dataset.obstacle:
        return ["# There are no rows to learn from yet."]
    ours = [[*_data(lab), *_problem(lab)], _network(lab), script_training.lines(lab), _scores(lab)]
    made, program = ["\n".join(lines) for lines in ours], lab.state.program
    if not (program and lab.run.start.uses_code):
        return ["import nn", *made]
    theirs = names.without_looking(program.source)
    if names.bound_in(theirs) & names.bound_in("\n".join(made)) - {"loss"}:
        made = [_in_a_function("\n\n".join(made), has_loss=lab.run.start.loss == CODED)]
    imports = "import numpy as np\nimport nn\nfrom nn import own"
    return [imports, f"np.random.seed(0)\n\n{theirs}\n", *made]


def _in_a_function(code: str, has_loss: bool) -> str:
    """So that its names leave the user's alone."""
    body, loss = (
        indent(code.replace("    global ", "    nonlocal "), "    "),
        "loss" if has_loss else "",
    )
    return f"def experiment({loss}):\n{body}\n\n\nexperiment({loss})"


def _data(lab: Lab) -> Iterator[str]:
    s, load = lab.run.start, lab.run.start.source.load.__name__
    if s.dataset == OWN:
        yield from _table(lab)
    elif s.dataset == CODED:
        yield "data = own.dataset(dataset)"
    elif s.source.generated:
        yield call(f"data = nn.data.generated.{load}", size=s.size, noise=s.noise, seed=s.sample)
    elif s.dataset == "drawn":
        yield listing("points = [", map(repr, s.points), "]")
        yield "data = nn.data.generated.drawn(points)"
    else:
        yield call(
            f"data = nn.data.bundled.{load}",
            *([repr(s.source.file)] if s.dataset == "mnist" else []),
        )


def _table(lab: Lab) -> Iterator[str]:
    own, table = lab.state.table, lab.table
    assert own is not None and own.plan is not None and table is not None  # noqa: PT018
    plan, guessed, options = own.plan, guess_plan(table, own.plan.target), own.options
    keys = [each.name for each in fields(Options)]
    given = {
        n: repr(getattr(options, n)) for n in keys if getattr(options, n) != getattr(Options, n)
    }
    yield call("table = nn.read_table", repr(file_name(own.file)), **given)
    yield f"plan = nn.data.guess_plan(table, target={plan.target})"
    for index, (role, guess) in enumerate(zip(plan.roles, guessed.roles, strict=True)):
        if role != guess:
            yield f"plan = plan.with_role({index}, {role!r})"
    keys = ["classify", "order", "whole_percents"]
    if others := {k: getattr(plan, k) for k in keys if getattr(plan, k) != getattr(guessed, k)}:
        yield "from dataclasses import replace"
        yield call("plan = replace", "plan", **others)
    yield "data = plan.dataset(table)"


def _problem(lab: Lab) -> Iterator[str]:
    s = lab.run.start
    options: dict[str, object] = {"train_share": s.split / 100, "seed": s.sample}
    if s.scaling != Settings.scaling:
        options["scaling"] = repr(s.scaling)
    if s.own_features:
        options["derived"] = "own.features(features, data)"
    elif SETTINGS["features"].applies(s) and s.features != ("x1", "x2")[: s.source.features]:
        options["terms"] = list(s.features)
    if s.validation:
        options["validation_share"] = s.validation / 100
    if lab.state.model:
        yield f"model = nn.load_model({file_name(lab.state.model)!r})"
        options["preparation"] = "model.preparation"
    yield call("problem = nn.data.prepare", "data", **options)
    yield "X, y = problem.train.inputs, problem.train.targets"


def _network(lab: Lab) -> Iterator[str]:
    s, network = lab.run.start, lab.network
    if lab.state.model:
        yield "net = model.network"
        return
    options: dict[str, object] = {}
    if s.hidden:
        is_own = s.activation == CODED
        functions = ", ".join(s.parts.named("activation", "derivative"))
        options["hidden"] = (
            f"own.activation({functions})" if is_own else network.layers[0].activation
        )
    options |= {"output": network.layers[-1].activation, "seed": s.seed}
    if s.init != "auto":
        options["init"] = build.INITIALIZERS[s.init].code
    if s.gain != 1:
        options["gain"] = s.gain
    if s.bias == "none":
        options["bias"] = False
    yield call("net = nn.mlp", list(network.sizes), **options)
    if s.init == "classic" or s.bias == "hidden":
        weights = "10 * last.weights" if s.init == "classic" else "last.weights"
        bias = "last.bias" if s.bias == "all" else "None"
        yield "*hidden, last = net.layers"
        yield f"net = nn.Network([*hidden, nn.Layer({weights}, {bias}, last.activation)])"


def _scores(lab: Lab) -> Iterator[str]:
    problem, options = lab.problem, dict[str, object]()
    if problem.regression:
        options["regression"] = True
    if lab.settings.threshold != Settings.threshold:
        options["threshold"] = lab.settings.threshold
    for name in ("train", "validation", "test"):
        if len(getattr(problem, name).rows):
            rows = (
                ("X", "y")
                if name == "train"
                else (f"problem.{name}.inputs", f"problem.{name}.targets")
            )
            yield call(f"{name} = nn.evaluate", "net", *rows, "loss", **options)
            score = (
                f"R² {{{name}.score:.3f}}" if problem.regression else f"{{{name}.score:.1%}} right"
            )
            yield f'print(f"{name}: loss {{{name}.loss:.4g}}, {score}")'
