"""The page's training for a table, as scikit-learn estimators. Only this module needs scikit-learn.

An option that is None gets the value that the page would suggest for the same rows.
"""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from nn.arrays import Array
from nn.data import Dataset
from nn.lab.engine.build import problem_for
from nn.lab.engine.run import Run
from nn.lab.engine.table_defaults import table_source
from nn.lab.settings import links
from nn.lab.settings.catalog import OWN
from nn.lab.settings.declarations import SETTINGS
from nn.lab.settings.parts import coded_keys
from nn.lab.settings.setting_types import Choice
from nn.lab.settings.suggestions import resolve
from nn.model.model import Model, Predictions

_CHECKS = {"dtype": np.float64, "ensure_all_finite": "allow-nan"}  # a gap gets the median


class _Estimator(BaseEstimator):  # type: ignore[misc]
    def __init__(
        self,
        layers: Sequence[int] | None = None,
        *,
        activation: str | None = None,
        optimizer: str | None = None,
        rate: float | None = None,
        batch: int | None = None,
        epochs: int | None = None,
        l1: float | None = None,
        l2: float | None = None,
        dropout: float | None = None,
        random_state: int | np.random.RandomState | None = 1,
    ) -> None:
        self.layers = layers
        self.activation = activation
        self.optimizer = optimizer
        self.rate = rate
        self.batch = batch
        self.epochs = epochs
        self.l1 = l1
        self.l2 = l2
        self.dropout = dropout
        self.random_state = random_state

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def _train(
        self, features: Array, targets: Array, given: ArrayLike, classes: tuple[str, ...] = ()
    ) -> Self:
        """The targets as they were `given` may have a name."""
        names, target = tuple(getattr(self, "feature_names_in_", ())), getattr(given, "name", None)
        data = Dataset(features, targets, classes, names, "y" if target is None else str(target))
        if data.obstacle:
            raise ValueError(f"{data.obstacle}.")
        settings = resolve(self._choices(), table_source("", data, split=100)).settings
        if coded_keys(self.get_params()):
            raise ValueError("“own” is for code in the page, and is no option here")
        run = Run(settings, problem_for(settings))
        assert settings.epochs is not None
        run.advance(settings.epochs * run.rows)
        if run.failure:
            raise run.failure
        link = links.write(links.spelled_out(settings)).removeprefix("#")
        self.model_ = Model(run.now.network, run.problem.preparation, link, run.epoch)
        self.loss_curve_ = [reading.train.loss for reading in run.history if reading.train]
        return self

    def _choices(self) -> dict[str, Any]:
        """Checked as a link's are."""
        given, choices = self.get_params(), {"dataset": OWN}
        seed = given.pop("random_state")
        is_number = isinstance(seed, int | np.integer)
        given["seed"] = seed % 10**9 if is_number else check_random_state(seed).randint(10**9)
        for key, value in given.items():
            if value is not None:
                kind = SETTINGS[key].kind
                try:
                    choices[key] = kind.read(",".join(map(str, np.ravel(value))) or "none")
                except ValueError as error:
                    form = "a string, " if isinstance(kind, Choice) else ""
                    raise ValueError(f"{key} must be {form}{error}, not {value!r}") from None
        return choices

    def _predictions(self, features: ArrayLike) -> Predictions:
        check_is_fitted(self)
        found = self.model_.for_values(validate_data(self, features, reset=False, **_CHECKS))
        for row, problem in found.problems.items():
            raise ValueError(f"row {row + 1} has no answer: {problem}")
        return found


class Classifier(ClassifierMixin, _Estimator):  # type: ignore[misc]
    """`model_` is an `nn.Model`, which can be saved and opened in the page."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        features, labels = validate_data(self, X, y, **_CHECKS)
        check_classification_targets(labels)
        self.classes_, numbers = np.unique(labels, return_inverse=True)
        return self._train(features, numbers.astype(float), y, tuple(map(str, self.classes_)))

    def predict_proba(self, X: ArrayLike) -> Array:
        chances = self._predictions(X).probabilities
        assert chances is not None
        return chances

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        likeliest = self.predict_proba(X).argmax(axis=1)
        labels: NDArray[Any] = self.classes_[likeliest]
        return labels


class Regressor(RegressorMixin, _Estimator):  # type: ignore[misc]
    """`model_` is an `nn.Model`, which can be saved and opened in the page."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        features, targets = validate_data(self, X, y, y_numeric=True, **_CHECKS)
        return self._train(features, targets, y)

    def predict(self, X: ArrayLike) -> Array:
        return np.array(self._predictions(X).answers)
