"""Backpropagation against finite differences, and whole runs against scikit-learn."""

from dataclasses import replace
from inspect import signature

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.linear_model import Perceptron
from sklearn.neural_network import MLPClassifier, MLPRegressor

import nn

SLOPED = [nn.identity, nn.sigmoid, nn.tanh, nn.relu, nn.leaky_relu, nn.gelu, nn.sin, nn.softmax]
ENDINGS = [(activation, nn.squared_error) for activation in SLOPED] + [
    (nn.sigmoid, nn.cross_entropy),
    (nn.softmax, nn.cross_entropy),
    (nn.step, nn.perceptron_loss),
    (nn.winner, nn.perceptron_loss),
]


@pytest.mark.parametrize(("output", "loss"), ENDINGS, ids=str)
@given(
    sizes=st.lists(st.integers(2, 4), min_size=2, max_size=5),
    hidden=st.sampled_from(SLOPED),
    bias=st.booleans(),
    samples=st.integers(1, 5),
    l1=st.sampled_from([0, 0.1]),
    l2=st.sampled_from([0, 0.3]),
    seed=st.integers(0, 10_000),
)
def test_gradient_is_the_slope_of_the_loss(
    output, loss, sizes, hidden, bias, samples, l1, l2, seed
):
    random = np.random.default_rng(seed + 1)
    net = nn.mlp(sizes, hidden, output, seed, init=nn.uniform(-1, 1), bias=bias)
    x = random.normal(size=(samples, sizes[0]))
    t = nn.one_hot(random.integers(sizes[-1], size=samples), sizes[-1])
    (update,) = nn.train(net, x, t, loss, batch_size=None, epochs=1, l1=l1, l2=l2)
    assume(all(np.abs(step.sums).min() > 1e-4 for step in update.passes))  # away from the kinks

    def total(change):
        moved = net.with_parameters(net.parameters + change)
        w = np.concatenate([layer.weights.ravel() for layer in moved.layers])
        return nn.evaluate(moved, x, t, loss).loss + l1 * np.abs(w).sum() + l2 / 2 * w @ w

    nudges = np.eye(len(net.parameters)) * 1e-6
    slopes = [(total(nudge) - total(-nudge)) / 2e-6 for nudge in nudges]
    np.testing.assert_allclose(update.gradient, slopes, atol=1e-7, rtol=1e-6)


OPTIMIZERS = {
    "sgd": (nn.sgd(0.05), {"solver": "sgd", "momentum": 0}),
    "momentum": (nn.momentum(0.05, 0.8), {"solver": "sgd", "momentum": 0.8}),
    # scikit-learn adds ε before it corrects the means, so the two agree as ε vanishes.
    "adam": (nn.adam(0.05, epsilon=1e-30), {"solver": "adam", "epsilon": 1e-30}),
}


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("hidden", [nn.tanh, nn.relu, nn.sigmoid], ids=str)
@pytest.mark.parametrize("classes", [0, 2, 3])
def test_a_run_matches_scikit_learn(optimizer, hidden, classes):
    random = np.random.default_rng(3)
    x = random.normal(size=(60, 3))
    y = random.integers(classes, size=60) if classes else np.sin(x.sum(axis=1))
    output = {0: nn.identity, 2: nn.sigmoid, 3: nn.softmax}[classes]
    net = nn.mlp([3, 5, 4, 3 if classes == 3 else 1], hidden, output, init=nn.uniform(-1, 1))
    ours, theirs = OPTIMIZERS[optimizer]
    oracle = (MLPClassifier if classes else MLPRegressor)(
        hidden_layer_sizes=(5, 4),
        activation={"sigmoid": "logistic"}.get(hidden.name, hidden.name),
        learning_rate_init=0.05,
        nesterovs_momentum=False,
        alpha=0.01 * 12,  # it divides the penalty by the batch size
        batch_size=12,
        shuffle=False,
        **theirs,
    )
    oracle.partial_fit(x, y, **({"classes": range(classes)} if classes else {}))
    del oracle._optimizer  # that call only made the arrays; start again from our weights
    oracle.coefs_ = [layer.weights.T.copy() for layer in net.layers]
    oracle.intercepts_ = [layer.bias.copy() for layer in net.layers]
    for _ in range(15):
        oracle.partial_fit(x, y)

    targets = nn.one_hot(y, 3) if classes == 3 else y
    loss = nn.cross_entropy if classes else nn.squared_error
    trained = nn.fit(net, x, targets, loss, ours, batch_size=12, epochs=15, l2=0.01)
    for layer, weights, bias in zip(trained.layers, oracle.coefs_, oracle.intercepts_, strict=True):
        np.testing.assert_allclose(layer.weights, weights.T, atol=1e-9)
        np.testing.assert_allclose(layer.bias, bias, atol=1e-9)


def test_the_perceptron_matches_scikit_learn():
    data = nn.data.generated.moons()
    start = nn.Layer([[0.1, -0.2]], [0.05], nn.step)  # they differ on a sum of exactly zero
    oracle = Perceptron(eta0=0.1, shuffle=False, max_iter=7, tol=None)
    oracle.fit(data.features, data.targets, start.weights.copy(), start.bias.copy())
    trained = nn.fit(start, data.features, data.targets, nn.perceptron_loss, nn.sgd(0.1), epochs=7)
    np.testing.assert_allclose(trained.parameters, [*oracle.coef_[0], *oracle.intercept_])


def test_the_browsers_products_train_as_the_plain_ones_do(monkeypatch):
    random = np.random.default_rng(0)
    x = random.normal(size=(40, 12)) * (random.random((40, 12)) < 0.2) * 30
    net = nn.mlp([12, 9, 1])
    plain = nn.fit(net, x, x[:, 0] > 0, batch_size=4, epochs=3)
    monkeypatch.setattr(nn.products, "MANY_WEIGHTS", 0)
    fast = nn.fit(net, x, x[:, 0] > 0, batch_size=4, epochs=3)
    assert fast != plain  # they did take the other way
    np.testing.assert_allclose(fast.parameters, plain.parameters, atol=1e-12)


@pytest.mark.parametrize("activation", SLOPED[:-1], ids=str)
def test_a_slope_takes_the_sum_and_so_does_its_shortcut(activation):
    z = np.linspace(-4, 4, 40)
    measured = (activation.apply(z + 1e-6) - activation.apply(z - 1e-6)) / 2e-6
    np.testing.assert_allclose(activation.slope(z), measured, atol=1e-8)
    np.testing.assert_allclose(activation.chain(z, activation.apply(z), 1.0), measured, atol=1e-8)


PATTERNS, XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
OWN = nn.Activation("cube", lambda z: z**3, lambda z: 3 * z**2)


@pytest.mark.parametrize("init", [None, nn.constant(0), nn.uniform(-3, 3)])
@pytest.mark.parametrize("hidden", [*SLOPED, OWN], ids=str)
def test_check_gradients_passes_what_is_right(hidden, init):
    net = nn.mlp([2, 9, 9, 1], hidden, init=init)
    for loss in (nn.squared_error, nn.cross_entropy):
        assert nn.check_gradients(net, PATTERNS, XOR, loss) < 1e-6


@pytest.mark.parametrize(
    "slope", [lambda y: 1 - y * y, lambda z: 1.01 * nn.tanh.slope(z), lambda z: z * np.nan]
)
def test_check_gradients_names_the_layer_with_a_wrong_slope(slope):
    wrong = nn.Activation("mine", np.tanh, slope)
    net = nn.mlp([2, 3, 3], nn.tanh, wrong) >> nn.mlp([3, 1])
    with pytest.raises(nn.GradientError, match=r"^layer 2, weights\[0, 0\].*slope of mine"):
        nn.check_gradients(net, PATTERNS, XOR)


def test_fit_has_the_signature_of_train():
    assert signature(nn.fit).parameters == signature(nn.train).parameters


def test_a_changed_copy_of_an_activation_does_not_keep_its_shortcut():
    sine = replace(nn.tanh, apply=np.sin, slope=np.cos)
    assert nn.check_gradients(nn.mlp([2, 3, 1], sine), PATTERNS, XOR) < 1e-6
