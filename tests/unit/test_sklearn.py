import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_diabetes, load_wine
from sklearn.ensemble import BaggingClassifier
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator
from visit import File, Visit

import nn
from nn import plots
from nn.sklearn import Classifier, Regressor


# The checks fit some hundred times, so these have fewer epochs than would be suggested.
@pytest.mark.parametrize("kind", [Classifier, Regressor])
def test_scikit_learns_own_checks(kind):
    results = check_estimator(kind(epochs=15), on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 45


def test_the_defaults_work_in_a_pipeline_and_in_cross_validation():
    pipeline = make_pipeline(SelectKBest(k=10), Classifier())
    assert cross_val_score(pipeline, *load_wine(return_X_y=True), cv=3).mean() > 0.93
    assert cross_val_score(Regressor(), *load_diabetes(return_X_y=True), cv=3).mean() > 0.4


def test_it_works_in_an_ensemble():
    ensemble = BaggingClassifier(Classifier(epochs=10), n_estimators=5, random_state=0)
    assert ensemble.fit(*load_wine(return_X_y=True)).score(*load_wine(return_X_y=True)) > 0.95


def test_a_search_can_vary_the_options():
    grid = {"layers": [(), (4, 4)], "rate": [1e-6, 0.03]}
    search = GridSearchCV(Classifier(epochs=10), grid, cv=2).fit(*load_wine(return_X_y=True))
    assert search.best_params_["rate"] == 0.03


@pytest.mark.parametrize(("kind", "load"), [(Classifier, load_wine), (Regressor, load_diabetes)])
def test_it_trains_as_the_page_does_and_its_model_opens_there(kind, load):
    frame = load(as_frame=True).frame.iloc[:, [0, 2, 3, -1]]
    visit = Visit().use_table(frame.to_csv(index=False)).do("set", "split", "100")
    fitted = kind(random_state=3, epochs=20, l1=0, l2=0.01).fit(frame.iloc[:, :3], frame["target"])
    for key, text in (("seed", "3"), ("epochs", "20"), ("l1", "0"), ("l2", "0.01")):
        visit.do("set", key, text)
    assert fitted.model_.network == visit.do("train").network
    copied = pickle.loads(pickle.dumps(fitted))
    assert np.array_equal(copied.predict(frame.iloc[:, :3]), fitted.predict(frame.iloc[:, :3]))
    opened = Visit().do("model", "", File(fitted.model_.to_json()))
    assert opened.do("upload", "", File(frame.to_csv(index=False))).network == visit.network
    assert opened.number("train-score") == visit.number("train-score")
    ours = plots.DataPlot().show((frame.iloc[:, :3], frame["target"]), fitted).pixels()
    assert np.array_equal(ours, plots.DataPlot().show(visit.lab.problem, visit.network).pixels())


@pytest.mark.parametrize("option", [{"rate": -1}, {"activation": "cube"}, {"layers": (0, 3)}])
def test_a_bad_option_is_named(option):
    with pytest.raises(ValueError, match=f"{next(iter(option))} must be"):
        Classifier(**option).fit([[0], [1]], [0, 1])


def test_a_run_that_diverges_raises():
    with pytest.raises(nn.DivergedError):
        Regressor(optimizer="sgd", rate=100).fit(pd.DataFrame({"x": range(99)}), range(99))


def test_the_rest_of_the_library_needs_neither_it_nor_pandas():
    code = "import sys, nn, nn.plots; print({'sklearn', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
