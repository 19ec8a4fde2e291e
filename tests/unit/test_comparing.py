import numpy as np
import pytest
from visit import Visit


def test_a_pin_names_what_differs():
    visit = Visit("dataset=xor&epochs=5").do("tab", "compare")
    assert "Train first" in visit.do("pin").message
    visit.do("train").do("pin").do("set", "activation", "relu").do("set", "l2", "0.1")
    assert "<td>Activation: tanh, not ReLU; L2 penalty: 0, not 0.1</td>" in visit.text("pins")


@pytest.mark.parametrize(
    ("key", "link"),
    [
        ("seed", ""),
        ("optimizer", "optimizer=sgd"),
        ("rate", "rate=0.001"),
        ("layers", "layers=1"),
        ("activation", "activation=tanh"),
    ],
)
def test_a_trials_runs_are_the_pages_own_from_the_same_seeds(key, link):
    base = "dataset=xor&size=40&epochs=4"
    trial = Visit(base).do("tab", "compare").do("trial", key).session.lab.trial
    assert {len(variant.traces) for variant in trial.variants} == {20 if key == "seed" else 10}
    for seed in (1, 7):
        alone = Visit(f"{base}&{link}&seed={seed}").do("train")
        assert trial.variants[0].traces[seed - 1].loss[-1] == alone.number("test-loss")


def test_runs_that_diverge_or_stop_early_still_give_finite_curves():
    for link, said in (
        ("plane&model=perceptron&rate=1", "10 diverged"),
        ("and&model=perceptron", "10 of 10"),
    ):
        visit = (
            Visit(f"dataset={link}&epochs=auto", ["plot-trial"])
            .do("tab", "compare")
            .do("trial", "rate")
        )
        assert said in visit.text("trial-results")
        assert all(
            np.isfinite(variant.traces).all() for variant in visit.session.lab.trial.variants
        )
