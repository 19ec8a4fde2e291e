"""What a notebook's user expects: DataFrames, plain arrays, copies and pickles."""

import ast
import copy
import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from driver import count_of

import nn
from nn import plots
from nn.model.activation_catalog import BY_NAME

COPIERS = [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]


@pytest.fixture
def frame():
    random, rows = np.random.default_rng(0), 60
    made = pd.DataFrame(
        {
            "size": random.normal(size=rows),
            "count": pd.array([None, *random.integers(50, size=rows - 1)], dtype="Int64"),
            "town": pd.Categorical(random.choice(["Oslo", "São, Paulo", None], rows)),
            "is new": random.random(rows) < 0.5,
            "day": pd.date_range("2020-01-01", periods=rows, freq="17D"),
        },
        index=random.permutation(rows),
    )
    return made.assign(kind=np.where(made["size"] > 0, "large", "small"))


def model_of(table):
    problem = nn.data.prepare(nn.data.guess_plan(table, target=-1).dataset(table))
    network = nn.mlp([len(problem.input_names), 3, 1])
    return nn.Model(nn.fit(network, *problem.train[1:], epochs=5), problem.preparation)


def test_a_frame_reads_and_is_predicted_for_as_its_file_is(frame, read):
    table, from_file = nn.read_table(frame), read(frame.to_csv(index=False))
    assert (table.names, len(table)) == (list(frame.columns), 60)
    assert np.array_equal(table.columns[0].values, frame["size"])
    model = model_of(table)
    assert model.network == model_of(from_file).network
    assert model.predict(frame[frame.columns[::-1]]) == model.predict(from_file)


@pytest.mark.parametrize("names", [("t", "T"), ("a", "a"), ("", "# a"), ("<body mass>", "[[x")])
def test_a_model_answers_for_every_row_of_the_frame_that_it_was_trained_on(names):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 3)), columns=[*names, "y"])
    frame.iloc[[4, 29]] = np.nan
    table = nn.read_table(frame)
    model = model_of(table)
    assert len(table) == 30
    assert model.predict(frame) == model.predict(frame.to_numpy()[:, :2].tolist())


def test_no_row_of_a_frame_is_taken_for_a_total_and_each_gets_an_answer():
    frame = pd.DataFrame({"a": ["x", "y", "Total"], "b": [1, 2, 3], "c": [4, 5, 9]})
    assert len(nn.read_table(frame)) == 3
    unnamed = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 3)))
    model = model_of(nn.read_table(unnamed))
    gappy = unnamed.head(3).copy()
    gappy.iloc[1] = np.nan
    assert model.predict(gappy)[::2] == model.predict(unnamed)[:3:2]
    with pytest.raises(nn.TableError, match="no column named"):
        model.predict(pd.DataFrame({"other": [1]}))


@pytest.mark.parametrize("copier", COPIERS)
@pytest.mark.parametrize("name", BY_NAME)
def test_a_copy_of_a_network_is_as_good_as_the_original(copier, name):
    network = nn.mlp([2, 3, 3], output=BY_NAME[name])
    twin, targets = copier(network), nn.one_hot([0, 2], 3)
    assert twin == network
    assert not twin.parameters.flags.writeable
    assert not twin.layers[0].weights.flags.writeable
    for loss in (nn.cross_entropy, nn.cross_entropy.weighted([1, 2, 3]), nn.perceptron_loss):
        if loss.suits(BY_NAME[name]):
            result = nn.evaluate(network, [[1, 2], [3, 4]], targets, loss)
            assert nn.evaluate(twin, [[1, 2], [3, 4]], targets, copier(loss)) == result


@pytest.mark.parametrize("copier", COPIERS)
def test_so_is_one_of_a_model_a_stack_or_an_activation_of_ones_own(copier, frame):
    model = model_of(nn.read_table(frame))
    assert copier(model).predict(frame) == model.predict(frame)
    stack = nn.stack(nn.mlp([2, 2, 1], seed=seed) for seed in range(3))
    assert nn.unstack(copier(stack)) == nn.unstack(stack)
    namesake = nn.mlp([1, 2, 1], nn.Activation("tanh", np.sinh, np.cosh))
    assert copier(namesake)([2]) == namesake([2])


X = np.random.default_rng(0).normal(size=(40, 2))
QUADRANT = (X[:, 0] > 0) + (X[:, 1] > 0).astype(int)


@pytest.mark.parametrize(
    ("targets", "classes"),
    [
        (X[:, 0] > 0, 2),
        ((X[:, :1] > 0).astype(float), 2),
        (np.where(X[:, 0] > 0, "yes", "no"), 2),
        (QUADRANT, 3),
        (nn.one_hot(QUADRANT, 3), 3),
    ],
)
def test_plots_take_plain_arrays(targets, classes):
    network = nn.mlp([2, 3, 1] if classes == 2 else [2, 3, 3])
    for kind in (plots.DataPlot, plots.HiddenPlot):
        pixels = kind().show((X.tolist(), targets), network).pixels()[..., :3].astype(int)
        drawn = [count_of(pixels, colour) > 20 for colour in plots.LIGHT.classes[:4]]
        assert drawn == [index < classes for index in range(4)]


def test_a_plot_of_arrays_is_that_of_the_same_problem_unscaled():
    network, heights = nn.mlp([2, 3, 1], output=nn.identity), X.sum(axis=1)
    problem = nn.data.prepare(nn.data.Dataset(X, heights), 1, scaling="none")
    for kind in (plots.DataPlot, plots.NetworkPlot):
        assert np.array_equal(*(kind().show(d, network).pixels() for d in (problem, (X, heights))))
    with pytest.raises(ValueError, match="3 classes"):
        plots.DataPlot().show((X, QUADRANT.astype(str)), network)


def test_several_outputs_are_plotted_only_as_classes():
    for kind in (plots.DataPlot, plots.NetworkPlot):
        assert kind().show((X, nn.one_hot(QUADRANT % 2, 2)), nn.mlp([2, 3, 2])).pixels().any()
    with pytest.raises(ValueError, match="only as classes"):
        plots.DataPlot().show((X, X), nn.mlp([2, 2], output=nn.identity))


def test_a_history_takes_plain_values():
    assert plots.HistoryPlot().show(np.array([3.0, 2.0])).values_at(2)[1] == {"loss": 2}
    assert plots.HistoryPlot().show({"a": [3, 2], "b": [1]}).values_at(1)[1] == {"a": 3, "b": 1}
    frame = pd.DataFrame({"a": [3, 2]})
    assert plots.HistoryPlot().show(frame).values_at(2)[1] == {"a": 2}
    assert plots.HistoryPlot().show(frame["a"]).values_at(2)[1] == {"loss": 2}


def test_the_example_notebook_runs_and_each_cell_shows_something():
    notebook = json.loads((Path(__file__).parents[2] / "examples/tour.ipynb").read_text("utf-8"))
    defined, shown = {}, []
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            *statements, last = ast.parse("".join(cell["source"])).body
            exec(compile(ast.Module(statements, []), "cell", "exec"), defined)
            shown.append(eval(ast.unparse(last), defined))
    assert all(plot._repr_png_().startswith(b"\x89PNG") for plot in shown[:3])
    scores, answers, folds = shown[3:]
    assert (len(scores), scores[-1] > 0.95, folds.min() > 0.9) == (20, True, True)
    assert np.trace(answers) > 0.95 * answers.to_numpy().sum()


@pytest.mark.parametrize(
    ("slip", "told"),
    [
        (lambda net, _: nn.fit(net, X, X[:, 0], optimizer=nn.adam), "such as nn.adam"),
        (lambda net, _: nn.fit(net, X, X[:, 0], loss="mse"), "such as nn.cross_entropy"),
        (lambda net, _: plots.DataPlot().show(X, QUADRANT, net), r"show\(\(X, y\), net"),
        (lambda _, frame: nn.data.guess_plan(frame), "read_table"),
        (lambda _, frame: nn.data.prepare(frame), "takes a Dataset"),
        (lambda _, frame: model_of(nn.read_table(frame)).predict("a.csv"), "read_table"),
        (lambda _, frame: model_of(nn.read_table(frame)).predict(frame.iloc[0]), r"use \[row"),
        (lambda net, f: nn.Model(net, model_of(nn.read_table(f)).preparation), "takes 2 inputs"),
    ],
)
def test_a_beginners_slip_is_told_what_to_write(frame, slip, told):
    with pytest.raises((TypeError, ValueError), match=told):
        slip(nn.mlp([2, 1]), frame)
