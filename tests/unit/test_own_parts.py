"""The user's own functions drive the page as built-in parts do, and are safe to get wrong."""

import json
import re

import numpy as np
import pytest
import samples
from solutions import SOFTSIGN, TANH
from visit import File, Visit

import nn
from nn.lab.settings.page_catalog import PAGE_GROUPS
from nn.lab.settings.tab_catalog import TABS

CANVASES = ("plot-data", "plot-network", "plot-history", "plot-activation", "plot-landscape")
MOONS = "dataset=moons&size=100&epochs=5"


@pytest.mark.parametrize(
    ("source", "link"),
    [
        (TANH, "activation=tanh"),
        ("activation, derivative = np.sin, np.cos", "activation=sin"),
        ("def activation(z):\n    z[z < 0] *= 0.01\n    return z", "activation=leaky_relu"),
        ("def loss(y, t): return (y - t) ** 2 / 2", "loss=squared"),
        ("def loss(y, t): return ((y - t) ** 2).sum(axis=1) / 2", "loss=squared"),
        ("def loss(y, t): return -np.mean(t * np.log(y) + (1 - t) * np.log(1 - y))", ""),
        ("loss = lambda y, t: (y - t)**2 / 2\nloss_derivative = np.subtract", "loss=squared"),
        ("def step(g, memory, rate=0.1): return -rate * g", "optimizer=sgd"),
        ("def features(X): return {'a': X[:, 0], 'b': X[:, 0] * X[:, 1]}", "features=x1,x1x2"),
        ("def features(X): return X**2", "features=x1sq,x2sq"),
    ],
)  # fmt: skip
def test_a_part_trains_as_the_built_in_one_that_it_copies(source, link):
    ours = Visit(f"{MOONS}&init=glorot").run(source)
    assert "now uses your" in ours.output
    theirs = Visit(f"{MOONS}&init=glorot&{link}").do("train")
    np.testing.assert_allclose(
        ours.do("train").network.parameters, theirs.network.parameters, atol=1e-6
    )
    assert ours.number("test-loss") == pytest.approx(theirs.number("test-loss"))


@pytest.mark.parametrize("page", PAGE_GROUPS["Your own"])
def test_each_template_learns_and_works_in_every_tab(page):
    visit = (
        Visit("size=200&batch=5&epochs=70", CANVASES)
        .do("tab", "python")
        .do("python.page", "", page)
    )
    visit.run(visit.starting_code, page).do("train")
    assert visit.lab.settings.uses_code
    assert visit.number("test-score") > 0.8
    end = visit.network
    assert visit.do("seek", "", "7").do("train").network == end
    visit.do("compare.pin").do("signals.view", "", "landscape").do("set", "epochs", "2")
    for tab in TABS:
        visit.do("tab", tab)
    visit.do("compare.sweep", "optimizer" if page == "optimizer" else "activation")
    assert "Finished" in visit.do("tab", "compare").text("trial-status")
    assert (f"Your {page}" in visit.text("trial-results")) == (page in ("optimizer", "activation"))
    assert not visit.lab.state.waiting
    assert visit.reload().network.parameters.tolist() == end.parameters.tolist()


def test_a_steps_memory_is_not_shared_with_earlier_epochs():
    step = (
        "def step(g, memory, rate=0.02):\n    v = memory.setdefault('v', np.zeros_like(g))\n"
        "    v *= 0.9\n    v += g\n    return -rate * v"
    )
    visit = Visit(MOONS).run(step).do("train").do("seek", "", "2").reload().do("train")
    assert visit.network == Visit(f"{MOONS}&optimizer=momentum").do("train").network


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("x = 1\ndef activation(z)\n    return z", "Line 2: SyntaxError: expected ':'"),
        ("def activation(z):\n    return zz", "Line 2: NameError: name 'zz' is not defined"),
        ("def activation(z):\n    z + 1", "Does it lack its return?"),
        ("def activation(z):\n    return z if z > 0 else 0", "np.where"),
        ("import math\ndef activation(z):\n    return math.tanh(z)", "Line 3: .*np.exp and not"),
        ("def activation(z):\n    return np.log(z)", "Line 1: activation gave NaN for z = -3.97"),
        ("def activation(z):\n    return z.sum(axis=1)", r"shape \(12,\) .*not \(12, 4\)"),
        ("def activation(z):\n    return z - z.mean()", "each number of z by itself"),
        (TANH + "def derivative(y):\n    return 1 - y * y", "Line 3: .*given the sum z"),
        ("loss = lambda y, t: (y - t) ** 2\nloss_derivative = lambda y, t: y - t", "slope is"),
        ("def loss(y, t):\n    return np.log(y - 2)", "gave NaN for y ="),
        ("def step(g, memory, rate):\n    return -rate * g[:3]", r"shape \(3,\) for the change"),
        ("def step(g, memory, rate):\n    memory['a'] = [g]\n    return g", "put a list in memory"),
        ("def features(X):\n    return [X[:, 0], X[:, 1]]", "column_stack"),
        ("def features(X):\n    return X - X.mean(axis=0)", "each row by itself"),
        ("def dataset():\n    return np.ones((5, 2)), [0, 1]", r"shapes \(5, 2\) and \(2,\)"),
        ("def dataset():\n    return np.ones((3, 2)), [1, 1, 1]", "2 to 100 classes, not 1"),
        ("def loss(w, X, y):\n    return 0", r"left out, since a run would call loss\(y, t\)"),
        ("W = np.ones((3, 2))\nX @ W", r"Line 2: .*X is \(70, 2\), W is \(3, 2\)\. .*\.T"),
        ("np.sqrt(-np.ones(1))", "Line 1: invalid value .* gives NaN"),
        ("net.parameters[0] = 1", "Line 1: .*never changes"),
        ("def f():\n    f()\nf()", "Line 2: RecursionError"),
        ("def dataset():\n    return X**2, y", "Line 1: .*cannot build on it"),
        ("X = X[:9]\ndef activation(z): return z * len(X)", "Line 1: .*cannot build on it"),
        ("def dataset(): return [1, 2, 3], [[1], [2, 3], 4]", "one value of y"),
        ("def loss(y, t): return 10**400", "must give numbers"),
        ("def step(g, m, r):\n    m['k'] = np.array(['a'])\n    return g", "in memory"),
        ("step = max", "TypeError"),
        ("def features(X): return np.log(X)", "NaN or infinity in “f₁”, for the row"),
        ("input()", "Line 1: There is no keyboard"),
        ("import torch_", "The page has NumPy"),
        ("print('a')\nraise SystemExit", "^a$"),
        ("x = 1\0", "null bytes"),
        ("nn.fit(net, X, y[:3])", "Line 1: ValueError: targets must have the shape"),
    ],
)  # fmt: skip
def test_a_mistake_is_explained_and_the_run_is_kept(source, said):
    visit = Visit(MOONS).do("train")
    trained = visit.network
    output = visit.run(source).output
    assert re.search(said, output, re.DOTALL), output
    assert "nn/" not in output
    assert (visit.network, visit.state, visit.lab.state.program) == (trained, "done", None)


def test_a_part_that_fails_later_stops_the_run_where_it_was_sound():
    step = (
        "def step(g, memory, rate):\n    memory['n'] = memory.get('n', 0) + 1\n"
        "    return -rate * g / (memory['n'] < 20 or [][0])"
    )
    visit = Visit(MOONS, CANVASES).run(step).do("train")
    assert visit.message.startswith("Your code failed at line 3: IndexError")
    assert (visit.number("epoch"), visit.state) == (2, "done")


def test_a_part_that_is_stopped_is_put_aside_until_it_is_asked_for():
    source = (
        "hangs = False\ndef activation(z):\n    if hangs: raise KeyboardInterrupt\n    return z / 2"
    )
    visit = Visit(MOONS, CANVASES).run(source).do("step").do("step")
    before = visit.network.parameters.tolist()
    visit.lab.settings.parts.activation.apply.__closure__[0].cell_contents.__globals__["hangs"] = (
        True
    )
    assert "stopped at line 3" in visit.do("train").message
    assert visit.reload().lab.settings.activation == "tanh"
    assert visit.do("python.resume").network.parameters.tolist() == before


@pytest.mark.parametrize("source", [SOFTSIGN, "def features(X): return X**2"])
def test_a_network_that_needs_code_is_not_saved(source):
    visit = Visit(MOONS).run(source)
    for action in (("save",), ("script", "numpy"), ("script", "torch")):
        assert "needs your code" in visit.do(*action).message
    assert not visit.downloads


def test_a_network_that_was_only_trained_by_code_is_saved_and_opens_without_it():
    source = (
        "def dataset():\n    X = np.random.randn(60, 3)\n    return X, X[:, 0] > 0\n"
        "def loss(y, t): return abs(y - t)\ndef step(g, memory, rate): return -rate * g"
    )
    author = Visit("epochs=3").run(source).do("train").do("save")
    saved = author.downloads["model.json"]
    assert "def " not in json.dumps(json.loads(saved))
    assert Visit().do("model", "", File(saved, "m.json")).network == author.network


def test_features_work_on_a_table_and_in_predictions():
    visit = Visit("epochs=3").use_table(samples.as_csv()).run("def features(X): return X[:, :2]")
    assert visit.do("train").network.sizes[0] == 2
    assert visit.do("tab", "predict").elements["row-prediction"]["data-value"]
    assert "pictures" in Visit("dataset=digits").run("def features(X): return X").output


def test_the_library_tells_the_line_in_any_file():
    with pytest.raises(nn.own.CodeError, match="ZeroDivisionError") as caught:
        nn.own.activation(lambda _: 1 / 0)
    assert caught.value.line > 0


def test_features_need_a_value_only_for_the_datas_own_rows():
    visit = Visit("dataset=iris&epochs=3", CANVASES).run("def features(X): return np.log(X - 0.05)")
    trained = visit.do("train").do("tab", "predict").do("predict.feature", "0", "-1").network
    assert "your features have no value" in visit.text("row-prediction")
    assert "Nothing was changed" in visit.do("set", "dataset", "moons").message
    assert (visit.network, visit.lab.undoing.to_undo) == (trained, "a change to the typed row")


def test_code_with_parts_may_look_at_the_run_and_may_use_the_scripts_names():
    source = (
        "from matplotlib.pyplot import *\ndata, net2 = 2.0, 1\nprint(net.sizes)\n"
        "def activation(z): return np.tanh(data * z)\ndef loss(y, t): return (y - t) ** 2"
    )
    visit = Visit(MOONS).run(source).do("step").do("set", "rate", "0.1").do("train")
    script = visit.do("python.page", "", "experiment").starting_code
    assert f"test: loss {visit.number('test-loss'):.4g}," in visit.run(script, "experiment").output


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("X^2", "A power is **"),
        ("tanh(X)", "Put np. before it"),
        ("plt.plot(y)", "import matplotlib.pyplot as plt"),
        ("2 × 3", "* for ×"),
        ("rate = 0.1\nrate(1 - 0)", "Is a * missing"),
        ("np.max(0, X)", "np.maximum(a, b)"),
        ("w = X[0]\n1 if w * w > 0 else 0", "Here w is (2,). An if tests one number"),
        ("def activation(z): return z.mean()", "gave one number"),
        ("def relu(z): return z", "Name the function activation"),
    ],
)
def test_a_beginners_slip_has_a_hint(source, said):
    assert said in Visit(MOONS).run(source, "activation").output


def test_a_part_that_gives_way_and_a_draft_that_is_not_shared_are_named():
    visit = Visit(MOONS).run(SOFTSIGN).run("def features(X): return X**2")
    assert "no longer uses your activation" in visit.output
    visit.share()
    assert visit.elements["share-other-code"]["hidden"]
    visit.do("draft", "", "print(1)").share()
    assert not visit.elements["share-other-code"]["hidden"]
