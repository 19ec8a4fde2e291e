"""Each network of a stack gets, to the last digit, the numbers of its own run."""

from dataclasses import replace

import numpy as np
import pytest
from visit import Visit

import nn
from nn.data.problem import folds
from nn.data.steps import finished
from nn.lab.engine import build, races
from nn.lab.engine.run import Run

X = np.random.default_rng(0).normal(size=(37, 3))
CLASSES = X.argmax(axis=1)
SEEDS = np.arange(3, 8)


@pytest.mark.parametrize(
    ("sizes", "made", "targets", "options"),
    [
        ([3, 4, 1], {}, CLASSES == 0, {}),
        ([3, 1, 1], {"bias": False}, CLASSES == 0, {"batch_size": None, "l1": 0.01, "l2": 0.1}),
        ([3, 5, 4, 1], {"hidden": nn.gelu, "output": nn.identity}, X[:, 0], {"dropout": 0.3}),
        ([3, 1], {"output": nn.step}, CLASSES == 0, {"loss": nn.perceptron_loss, "batch_size": 1}),
        ([3, 4, 3], {"output": nn.softmax}, nn.one_hot(CLASSES, 3), {"piece_size": 4}),
        (
            [3, 4, 3],
            {"output": nn.softmax, "hidden": nn.relu},
            nn.one_hot(CLASSES, 3),
            {"loss": nn.cross_entropy.weighted([1, 2, 3]), "schedule": nn.cosine_decay(4)},
        ),
    ],
)
@pytest.mark.parametrize("optimizer", [nn.sgd(0.1), nn.adam(0.02)])
def test_a_stack_trains_as_its_networks_would(sizes, made, targets, options, optimizer):
    options = {"optimizer": optimizer, "batch_size": 10, "epochs": 4, "shuffle": True} | options
    networks = [nn.mlp(sizes, seed=seed, **made) for seed in SEEDS]
    stack = nn.fit(nn.stack(networks), X, targets, seed=SEEDS, **options)
    alone = [
        nn.fit(net, X, targets, seed=seed, **options)
        for net, seed in zip(networks, SEEDS, strict=True)
    ]
    assert nn.unstack(stack) == alone
    assert np.array_equal(stack(X[0]), [net(X[0]) for net in alone])
    own = [X + seed / 10 for seed in SEEDS]
    stack = nn.fit(nn.stack(networks), own, [targets] * len(own), **options)
    assert nn.unstack(stack)[-1] == nn.fit(networks[-1], own[-1], targets, **options)


def test_one_that_diverges_does_not_stop_the_rest():
    networks = [nn.mlp([3, 4, 1], nn.identity, nn.identity, gain=gain) for gain in (1, 50, 0.5)]
    options = {"inputs": X, "targets": X[:, 0], "optimizer": nn.sgd(0.02), "epochs": 5}
    first, lost, last = nn.unstack(nn.fit(nn.stack(networks), **options))
    assert [first, lost, last] == [
        nn.fit(networks[0], **options),
        None,
        nn.fit(networks[2], **options),
    ]
    with pytest.raises(nn.DivergedError):
        nn.fit(nn.stack([networks[1]] * 2), **options)


@pytest.mark.parametrize(
    ("misuse", "told"),
    [
        (lambda net: nn.stack([net, nn.mlp([3, 2, 1])]), "same sizes"),
        (lambda _: nn.stack([]), "same sizes"),
        (lambda net: nn.stack([net] * 2) >> nn.mlp([1, 1]), "only to a stack"),
        (lambda net: nn.Model(nn.stack([net]), None), "one network"),
        (nn.unstack, "not a stack"),
        (lambda net: nn.fit(net, X, X[:, 0], seed=[1, 2]), "several seeds"),
        (lambda net: nn.fit(nn.stack([net] * 3), X, X[:, 0], seed=[1, 2]), "several seeds"),
        (lambda net: nn.fit(nn.stack([net] * 3), [X, X], [X[:, 0]] * 2), "needs 3 sets"),
        (lambda net: nn.evaluate(nn.stack([net]), X, X[:, 0]), "nn.unstack"),
    ],
)
def test_a_misuse_is_named(misuse, told):
    with pytest.raises(ValueError, match=told):
        misuse(nn.mlp([3, 1]))


@pytest.mark.parametrize(
    "link",
    [
        "dataset=moons&validation=20&keep=best&rate=0.3&dropout=0.2",
        "dataset=iris&balance=1&schedule=cosine&l2=0.01",
        "dataset=xor&model=perceptron&epochs=auto",
        "dataset=blobs&model=perceptron&epochs=auto",
        "dataset=plane&layers=3&activation=identity&optimizer=sgd&rate=0.8&batch=5",
    ],
)
def test_seeds_and_folds_end_as_the_pages_own_runs_do(link):
    lab = Visit(f"size=63&epochs=12&{link}").lab
    settings, problem = lab.settings, lab.problem
    seeds = [races.Entrant(replace(settings, seed=seed), problem) for seed in range(8)]
    parts = folds(problem.dataset, problem.train.rows, 5, seed=1)
    split = [races.Entrant(settings, build.problem_for(settings, rows=part)) for part in parts]
    assert all(map(races.can_be_stacked, seeds + split))
    for entrants in (seeds, split):
        finishes = finished(races.racing(entrants, lab.epochs))
        for entrant, finish in zip(entrants, finishes, strict=True):
            run = Run(*entrant)
            run.advance(lab.epochs * run.rows, settle=settings.epochs is None)
            assert (finish.network, bool(finish.failure)) == (run.now.network, bool(run.failure))
            assert finish.final == run.now.reading(0).choosing
            assert all(finish.curve[each.epoch] == each.choosing for each in run.history)
    if "plane" in link:
        assert 0 < sum(bool(finish.failure) for finish in finished(races.racing(seeds, 12))) < 8
