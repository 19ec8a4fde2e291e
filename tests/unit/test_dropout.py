"""Dropout, and the activations and optimizer that scikit-learn lacks, against PyTorch."""

import numpy as np
import pytest

import nn

RANDOM = np.random.default_rng(5)
X, T = RANDOM.normal(size=(50, 3)), RANDOM.normal(size=(50, 1))
NET = nn.mlp([3, 7, 5, 1], output=nn.identity)
OPTIONS = {"optimizer": nn.adam(0.01), "batch_size": 12, "epochs": 3, "dropout": 0.3, "seed": 2}


@pytest.mark.parametrize("name", ["tanh", "leaky_relu", "gelu", "sin"])
def test_a_run_matches_pytorch_given_the_same_masks(name):
    torch = pytest.importorskip("torch")
    function = {
        "tanh": torch.tanh,
        "leaky_relu": torch.nn.LeakyReLU(),
        "gelu": torch.nn.GELU(approximate="tanh"),
        "sin": torch.sin,
    }[name]
    net = nn.mlp([3, 7, 5, 1], getattr(nn, name), nn.identity, init=nn.uniform(-1, 1))
    layers = [
        [torch.tensor(part, requires_grad=True) for part in (layer.weights, layer.bias)]
        for layer in net.layers
    ]
    parts = [part for layer in layers for part in layer]
    optimizer = torch.optim.RMSprop(parts, lr=0.01, alpha=0.9)
    for update in nn.train(net, X, T, **OPTIONS | {"optimizer": nn.rmsprop(0.01)}):
        values = torch.tensor(X[update.rows])
        for layer, mask in zip(layers[:-1], update.masks, strict=True):
            values = function(torch.nn.functional.linear(values, *layer))
            # Which units stay is ours. What they are scaled by is PyTorch's.
            scale = torch.nn.functional.dropout(torch.ones(99, dtype=torch.float64), 0.3).max()
            values = values * torch.tensor(mask > 0) * scale
        outputs = torch.nn.functional.linear(values, *layers[-1])
        optimizer.zero_grad()
        (torch.nn.functional.mse_loss(outputs, torch.tensor(T[update.rows])) / 2).backward()
        optimizer.step()
    theirs = torch.cat([part.detach().ravel() for part in parts])
    np.testing.assert_allclose(update.network.parameters, theirs, atol=1e-10)


def test_masks_drop_the_share_asked_for_and_keep_the_mean():
    updates = nn.train(NET, X, T, **OPTIONS | {"epochs": 20})
    masks = np.vstack([np.hstack(update.masks) for update in updates])
    assert np.mean(masks == 0) == pytest.approx(0.3, abs=0.015)
    assert masks.mean() == pytest.approx(1, abs=0.02)
    assert len(np.unique(masks, axis=0)) > 500


def test_a_run_resumes_anywhere_and_in_any_pieces():
    updates = list(nn.train(NET, X, T, **OPTIONS))
    end = updates[-1].network
    for at in updates[:-1]:
        assert nn.fit(at.network, X, T, seen=at.seen, state=at.state, **OPTIONS) == end
    in_pieces = nn.fit(NET, X, T, piece_size=5, **OPTIONS)
    np.testing.assert_allclose(in_pieces.parameters, end.parameters, atol=1e-12)
    assert nn.fit(NET, X, T, **OPTIONS | {"seed": 3}) != end


def test_predicting_drops_nothing():
    trained, values = nn.fit(NET, X, T, **OPTIONS), X
    for layer in trained.layers:
        values = layer.activation.apply(values @ layer.weights.T + layer.bias)
    np.testing.assert_array_equal(trained(X), values)


@pytest.mark.parametrize("share", [-0.1, 1, float("nan")])
def test_a_share_out_of_range_is_refused(share):
    with pytest.raises(ValueError, match="dropout must be"):
        nn.train(NET, X, T, dropout=share)
