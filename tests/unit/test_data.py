import numpy as np
import pytest
from known_answers import PATTERNS
from sklearn.datasets import load_iris

import nn
from nn.data import Dataset, bundled, generated, prepare
from nn.data.encoding import TERMS, Scaler


def test_real_datasets_are_whole():
    np.testing.assert_array_equal(bundled.iris().features, load_iris().data)
    penguins = bundled.penguins()
    counts = dict(zip(penguins.classes, np.bincount(penguins.targets.astype(int)), strict=True))
    assert counts == {"Adelie": 151, "Chinstrap": 68, "Gentoo": 123}


def test_gates_are_jiggled_copies_in_the_classic_order():
    data = generated.xor()
    centres = np.repeat([[0, 1], [1, 0], [0, 0], [1, 1]], 100, axis=0)
    assert 0.024 < np.abs(data.features - centres).max() <= 0.025
    assert data.targets.tolist() == [1] * 200 + [0] * 200


def test_the_split_is_stratified_and_a_rare_class_trains():
    labels = ["a"] * 50 + ["b"] * 20 + ["rare"]
    problem = prepare(Dataset.labelled(np.arange(71)[:, None], labels), train_share=0.3)
    assert problem.train.targets.sum(axis=0).tolist() == [15, 6, 1]
    assert sorted([*problem.train.rows, *problem.test.rows]) == list(range(71))


def test_scaling_knows_training_rows_only():
    scaler = Scaler.fit(np.array([[1.0], [2], [3]]), "standard")
    assert scaler(np.array([[10.0]]))[0, 0] == pytest.approx(9.798, abs=5e-4)
    data = generated.plane()
    problem = prepare(data)
    features, targets = data.features.copy(), data.targets.copy()
    features[problem.test.rows] *= 1000
    targets[problem.test.rows] *= 1000
    other = prepare(Dataset(features, targets))
    np.testing.assert_array_equal(other.train.inputs, problem.train.inputs)
    np.testing.assert_array_equal(other.train.targets, problem.train.targets)


@pytest.mark.parametrize("labels", [[0, 0, 0, 1], [-1, -1, -1, 1], ["no", "no", "no", "yes"]])
def test_any_two_labels_give_the_same_model(labels):
    problem = prepare(Dataset.labelled(PATTERNS, labels), train_share=1, scaling="none")
    net = nn.fit(nn.perceptron(2), *problem.train[1:], nn.perceptron_loss, nn.sgd(1))
    assert net.parameters.tolist() == [2, 1, -2]
    assert problem.dataset.classes == (str(labels[0]), str(labels[-1]))


@pytest.mark.parametrize("scaling", ["standard", "range"])
@pytest.mark.parametrize("value", [5, 0.1])
def test_a_constant_column_is_harmless_and_noted(scaling, value):
    data = Dataset.labelled([[value, 1], [value, 2], [value, 3]], [0, 1, 1], ["same", "size"])
    problem = prepare(data, train_share=1, scaling=scaling)
    assert problem.constant_inputs == ["same"]
    np.testing.assert_allclose(problem.train.inputs[:, 0], 0, atol=1e-15)


def test_derived_inputs():
    problem = prepare(generated.moons(), scaling="none", terms=list(TERMS))
    inputs = problem.inputs_for(np.array([[2.0, 3.0]]))
    np.testing.assert_allclose(inputs, [[2, 3, 4, 9, 6, np.sin(2), np.sin(3)]])
