"""Every metric, against scikit-learn or SciPy."""

import numpy as np
import pytest
from scipy import stats
from sklearn import linear_model, metrics
from sklearn.inspection import permutation_importance
from sklearn.utils.class_weight import compute_class_weight

import nn
from nn import uncertainty
from nn.data import Dataset, prepare
from nn.data.problem import folds
from nn.data.steps import finished
from nn.lab.engine.importance import importances
from nn.linear import fitting_linear
from nn.metrics import confusion, r_squared
from nn.ranking import ranking_of

RANDOM = np.random.default_rng(0)
INPUTS = RANDOM.normal(size=(300, 4))
SUMS = INPUTS @ [2, -1, 0.3, 0] + RANDOM.normal(size=300)
CLASSES, IS_YES = np.digitize(SUMS, [-1, 2]), SUMS > 2


@pytest.mark.parametrize("decimals", [0, 6], ids=["ties", "no ties"])
def test_the_curves_and_their_areas(decimals):
    scores = INPUTS[:, 0].round(decimals)
    ranking = ranking_of(scores, IS_YES)
    alarms, recall, _ = metrics.roc_curve(IS_YES, scores, drop_intermediate=False)
    np.testing.assert_allclose([ranking.false_alarm_rate, ranking.recall], [alarms[1:], recall[1:]])
    precision = metrics.precision_recall_curve(IS_YES, scores)[0]
    np.testing.assert_allclose(ranking.precision, precision[-2::-1])
    assert ranking.roc_area == pytest.approx(metrics.roc_auc_score(IS_YES, scores))
    assert ranking.average_precision == pytest.approx(
        metrics.average_precision_score(IS_YES, scores)
    )
    best = max(metrics.balanced_accuracy_score(IS_YES, scores >= cut) for cut in np.unique(scores))
    assert metrics.balanced_accuracy_score(IS_YES, scores > ranking.balanced_threshold) == best


def test_scores_losses_and_class_weights():
    net, targets = nn.mlp([4, 3], output=nn.softmax), nn.one_hot(CLASSES, 3)
    answers, result = (
        nn.classes_of(net(INPUTS)),
        nn.evaluate(net, INPUTS, targets, nn.cross_entropy),
    )
    assert result.score == metrics.accuracy_score(CLASSES, answers)
    assert result.loss == pytest.approx(metrics.log_loss(CLASSES, net(INPUTS)))
    assert (confusion(CLASSES, answers, 3) == metrics.confusion_matrix(CLASSES, answers)).all()
    assert r_squared(INPUTS[:, 0], SUMS) == pytest.approx(metrics.r2_score(SUMS, INPUTS[:, 0]))
    weights = nn.balanced_weights(CLASSES)
    np.testing.assert_allclose(
        weights, compute_class_weight("balanced", classes=np.arange(3), y=CLASSES)
    )
    weighted = nn.evaluate(net, INPUTS, targets, nn.cross_entropy.weighted(weights)).loss
    assert weighted == pytest.approx(
        metrics.log_loss(CLASSES, net(INPUTS), sample_weight=weights[CLASSES])
    )


@pytest.mark.parametrize("kind", ["ridge", "two classes", "three", "balanced"])
def test_the_linear_models(kind):
    if kind == "ridge":
        ours = fitting_linear(INPUTS, SUMS[:, None], nn.identity, nn.squared_error)
        theirs = linear_model.Ridge().fit(INPUTS, SUMS).predict(INPUTS)
    else:
        labels = CLASSES if kind == "three" else IS_YES
        loss, weight = nn.cross_entropy, "balanced" if kind == "balanced" else None
        loss = loss.weighted(nn.balanced_weights(labels)) if weight else loss
        targets, output = (
            (nn.one_hot(labels, 3), nn.softmax)
            if kind == "three"
            else (labels[:, None] * 1.0, nn.sigmoid)
        )
        ours = fitting_linear(INPUTS, targets, output, loss)
        model = linear_model.LogisticRegression(tol=1e-10, class_weight=weight)
        theirs = model.fit(INPUTS, labels).predict_proba(INPUTS)[:, -1]
    np.testing.assert_allclose(finished(ours)(INPUTS)[:, -1], theirs, atol=2e-4)


def test_the_intervals():
    for hits, count in ((0, 9), (30, 52), (120, 120)):
        theirs = stats.binomtest(hits, count).proportion_ci(method="wilson")
        assert uncertainty.share_interval(hits, count) == pytest.approx(tuple(theirs))
    guesses = 2 * INPUTS[:, 0]
    theirs = stats.bootstrap(
        (SUMS, guesses), metrics.r2_score, paired=True, method="percentile", n_resamples=999, rng=0
    ).confidence_interval
    assert uncertainty.r_squared_interval(guesses, SUMS) == pytest.approx(tuple(theirs), abs=0.015)


def test_luck_seldom_passes_for_a_difference():
    random = np.random.default_rng(1)
    coins = (random.random((2, 40)) < 0.7 for _ in range(300))
    assert sum(uncertainty.is_more_often_right(*pair) for pair in coins) <= 12
    noises = (random.normal(size=(3, 40)) for _ in range(300))
    assert sum(uncertainty.is_nearer(*three) for three in noises) <= 15


def test_importance_by_permutation():
    problem = prepare(Dataset(INPUTS, SUMS), train_share=1, scaling="none")
    ours = finished(importances(problem, nn.least_squares(INPUTS, SUMS), nn.squared_error))
    model = linear_model.LinearRegression().fit(INPUTS, SUMS)
    theirs = permutation_importance(
        model, INPUTS, SUMS, scoring="neg_mean_squared_error", n_repeats=20, random_state=0
    )
    np.testing.assert_allclose(2 * ours, theirs.importances_mean, rtol=0.15, atol=0.05)


def test_folds_test_each_row_once_and_share_the_classes_out():
    parts = folds(Dataset.labelled(INPUTS, CLASSES), np.arange(300), 5, seed=1)
    assert sorted(np.concatenate([test for _, test in parts])) == list(range(300))
    assert all(len(np.union1d(*pair)) == sum(map(len, pair)) == 300 for pair in parts)
    assert np.ptp([np.bincount(CLASSES[test]) for _, test in parts], axis=0).max() <= 1


def test_evaluate_tells_a_regression_and_signed_classes_by_itself():
    wrong = nn.Network([nn.Layer([[0, 0, 0, 0]], [90], nn.identity)])
    heights = SUMS + 50
    assert nn.evaluate(wrong, INPUTS, heights).score == pytest.approx(
        metrics.r2_score(heights, [90] * 300)
    )
    with pytest.raises(ValueError, match="not classes"):
        nn.evaluate(wrong, INPUTS, heights, regression=False)
    bits = nn.Network([nn.Layer(np.eye(4), None, nn.sigmoid)])
    wanted = np.roll(INPUTS, 1, axis=1) > 0
    assert nn.evaluate(bits, INPUTS, wanted).score == pytest.approx(
        metrics.accuracy_score(wanted, INPUTS > 0)
    )
    for activation in (nn.tanh, nn.identity, nn.step):
        unit = nn.Network([nn.Layer([[0.1, 0, 0, 0]], None, activation)])
        assert nn.evaluate(unit, INPUTS, np.sign(INPUTS[:, 0])).score == 1
