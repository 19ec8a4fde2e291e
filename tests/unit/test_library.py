import subprocess
import sys
from dataclasses import FrozenInstanceError, replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from known_answers import PATTERNS, XOR
from scipy.optimize import linprog

import nn
from nn.data import Dataset, bundled, generated, prepare

NET = nn.mlp([2, 3, 1])


def test_importing_nn_loads_no_matplotlib_and_no_page():
    code = "import sys, nn; print({'matplotlib', 'nn.lab', 'nn.site'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_composition_is_associative():
    a, b, c = nn.mlp([2, 3, 4, 1]).layers
    assert (a >> b) >> c == a >> (b >> c) == nn.Network([a, b, c])
    assert a >> b != nn.mlp([2, 3, 4], output=nn.tanh, seed=1)
    np.testing.assert_array_equal((a >> b >> c)(PATTERNS), c(b(a(PATTERNS))))


def test_networks_cannot_be_changed():
    weights = np.ones((1, 2))
    layer = nn.Layer(weights, None, nn.tanh)
    weights[0, 0] = 5
    assert layer.weights[0, 0] == 1
    trained = nn.fit(NET, PATTERNS, XOR, epochs=2)
    assert nn.mlp([2, 3, 1]) == NET != trained
    for array in (layer.weights, trained.layers[0].weights, trained.layers[1].bias):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0
    with pytest.raises(FrozenInstanceError):
        layer.bias = None


def test_initialisers_have_their_spread():
    def weights(init):
        return nn.mlp([200, 100], init=init).layers[0].weights

    assert np.abs(weights(nn.glorot)).max() == pytest.approx(np.sqrt(6 / 300), rel=0.01)
    assert weights(nn.he).std() == pytest.approx(0.1, rel=0.02)
    assert weights(nn.uniform(2, 3)).mean() == pytest.approx(2.5, rel=0.01)
    assert (weights(nn.constant(0.2)) == 0.2).all()


@given(count=st.integers(1, 20), size=st.none() | st.integers(1, 25), shuffle=st.booleans())
def test_every_row_is_used_once_an_epoch(count, size, shuffle):
    x = np.zeros((count, 2))
    updates = nn.train(NET, x, x[:, 0], batch_size=size, epochs=3, shuffle=shuffle)
    orders = np.concatenate([update.rows for update in updates]).reshape(3, count)
    assert (np.sort(orders) == np.arange(count)).all()
    if count > 8:
        assert len({tuple(order) for order in orders}) == (3 if shuffle else 1)


@pytest.mark.parametrize("make", [nn.sgd, nn.momentum, nn.lagged_momentum, nn.adam])
def test_a_run_resumes_from_any_record(make):
    options = {"optimizer": make(0.1), "batch_size": 3, "epochs": 4, "shuffle": True}
    updates = list(nn.train(NET, PATTERNS, XOR, **options))
    for u in updates:
        assert (u.before.parameters + u.change == u.network.parameters).all()
        resumed = nn.fit(u.network, PATTERNS, XOR, **options, seen=u.seen, state=u.state)
        assert resumed == updates[-1].network


def test_a_perceptron_learns_many_classes():
    train = prepare(bundled.penguins(), train_share=1).train
    start = nn.perceptron(4, classes=3)
    net = nn.fit(start, train.inputs, train.targets, nn.perceptron_loss, epochs=20, shuffle=True)
    assert nn.evaluate(net, train.inputs, train.targets).score > 0.97


def test_the_xor_recipe_can_stall_in_order_but_not_reshuffled():
    def solved(seed, shuffle):
        net = replace(nn.recipes.backprop_xor(seed), shuffle=shuffle).fit()
        return nn.evaluate(net, PATTERNS, XOR).mistakes == 0

    stalled = [seed for seed in range(12) if not solved(seed, shuffle=False)]
    assert 1 <= len(stalled) <= 4  # one seed in six
    assert all(solved(seed, shuffle=True) for seed in stalled)


def fit_on(net=NET, inputs=PATTERNS, targets=XOR, **options):
    return lambda: nn.train(net, inputs, targets, **options)


THREE = nn.mlp([2, 3], output=nn.softmax)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: NET([1, 2, 3]), r"shape \(samples, 2\)"),
        (lambda: NET([[1, 2], [3]]), "rows of equal length"),
        (lambda: NET([[1, 2], [3, np.nan]]), r"NaN or infinity at \[1, 1\]"),
        (lambda: NET >> NET, "gives 1 outputs, but layer 3 takes 2"),
        (lambda: nn.Network([]), "at least one layer"),
        (lambda: nn.Layer([1, 2], None, nn.tanh), r"shape \(units, inputs\)"),
        (lambda: nn.Layer([[1, 2]], [1, 2], nn.tanh), "bias must have the shape"),
        (lambda: nn.Layer([[np.inf]], None, nn.tanh), "weights must be finite"),
        (lambda: nn.Layer.from_matrix([[1]], nn.tanh), r"1 \+ inputs"),
        (lambda: nn.mlp([2, 0, 1]), "each size"),
        (lambda: nn.sgd(-1), "rate"),
        (lambda: nn.adam(float("nan")), "rate"),
        (lambda: nn.momentum(0.1, 1), "decay"),
        (lambda: nn.one_hot([0, 3], 3), "from 0 to 2"),
        (fit_on(inputs=[], targets=[]), "empty"),
        (fit_on(targets=[0, 1]), "for 4 samples"),
        (fit_on(targets=[0, 1, np.inf, 0]), "targets must be finite"),
        (fit_on(batch_size=0), "batch_size"),
        (fit_on(epochs=1.5), "epochs"),
        (fit_on(l2=-1), "l2"),
        (fit_on(nn.mlp([2, 2, 1], hidden=nn.step)), "hidden layer 1 uses nn.step"),
        (fit_on(nn.perceptron(2)), "use nn.perceptron_loss"),
        (fit_on(loss=nn.perceptron_loss), "use nn.squared_error or nn.cross_entropy"),
        (fit_on(nn.mlp([2, 1], output=nn.tanh), loss=nn.cross_entropy), "output of nn.tanh"),
        (fit_on(nn.mlp([2, 1], output=nn.softmax)), "always 1"),
        (fit_on(nn.perceptron(2), targets=[-1, 1, 1, 1], loss=nn.perceptron_loss), "0 or 1"),
        (fit_on(targets=[0, 2, 1, 0], loss=nn.cross_entropy), "between 0 and 1"),
        (fit_on(THREE), "one_hot"),
        (fit_on(THREE, targets=np.ones((4, 3))), "add up to 1"),
        (lambda: prepare(Dataset.labelled(PATTERNS, ["yes"] * 4)), "one class, yes"),
    ],
)
def test_errors_name_the_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_unscaled_inputs_diverge_while_finite_and_fit_once_scaled():
    x = np.array([[1.0], [2], [3], [4], [35]])
    unit = nn.mlp([1, 1], output=nn.identity)
    with pytest.raises(nn.DivergedError, match="scale the inputs") as caught:
        nn.fit(unit, x, 1 - x, optimizer=nn.sgd(0.01))
    assert np.isfinite(caught.value.network(x)).all()
    _, inputs, targets = prepare(Dataset(x, 1 - x[:, 0]), train_share=1).train
    net = nn.fit(unit, inputs, targets, optimizer=nn.sgd(0.01))
    assert nn.evaluate(net, inputs, targets, regression=True).score > 0.999


@pytest.mark.parametrize("hidden", [nn.tanh, nn.relu], ids=str)
def test_an_overshooting_penalty_is_named(hidden):
    with pytest.raises(nn.DivergedError, match="L2 penalty"):
        nn.fit(nn.mlp([2, 4, 4, 1], hidden), PATTERNS, XOR, optimizer=nn.sgd(0.3), l2=10)


def test_least_squares_recovers_a_plane():
    data = generated.plane(noise=0)
    solved = nn.least_squares(data.features, data.targets + 3)
    np.testing.assert_allclose(solved.parameters, [0.1, 0.1, 3])


@given(
    points=st.lists(st.tuples(*[st.integers(-3, 3)] * 3, st.booleans()), min_size=2, max_size=14),
    bias=st.booleans(),
)
def test_inseparability_agrees_with_linear_programming(points, bias):
    table = np.array([*points, (1, 2, 3, True), (3, 1, 2, False)], dtype=float)
    x, high = table[:, :3], table[:, 3].astype(int)
    columns = np.column_stack([x, np.ones(len(x))]) if bias else x
    # Class 1 needs a sum above zero (scaled up to 1), and class 0 one of at most zero.
    program = linprog(
        np.zeros(columns.shape[1]), columns * (1 - 2 * high)[:, None], -high, bounds=(None, None)
    )
    assert nn.proved_inseparable(x, high, bias) == (not program.success)


def test_a_batch_in_pieces_gives_the_same_update():
    random = np.random.default_rng(0)
    net, inputs, targets = nn.mlp([3, 4, 1]), random.normal(size=(25, 3)), random.random(25)
    options = {"batch_size": None, "epochs": 1, "optimizer": nn.adam(0.1), "l2": 0.1}
    (whole,) = nn.train(net, inputs, targets, **options)
    pieces = list(nn.train(net, inputs, targets, **options, piece_size=10))
    assert [(len(p.rows), p.is_piece, p.seen) for p in pieces] == [
        (10, True, 0), (10, True, 0), (5, False, 25)
    ]  # fmt: skip
    np.testing.assert_allclose(pieces[-1].gradient, whole.gradient, rtol=1e-12)
    np.testing.assert_allclose(pieces[-1].network.parameters, whole.network.parameters, rtol=1e-12)
