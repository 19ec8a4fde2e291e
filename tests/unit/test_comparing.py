import numpy as np
import pytest
from visit import Visit

from nn.lab.engine.sweeps import variants_of
from nn.lab.features.tabs.compare.sweep import traces_by_variant
from nn.lab.settings import links
from nn.lab.settings.sweep_catalog import SWEEPS


def test_a_pin_names_what_differs():
    visit = Visit("dataset=xor&epochs=5").do("tab", "compare")
    assert "Train first" in visit.do("compare.pin").message
    visit.do("train").do("compare.pin").do("set", "activation", "relu").do("set", "l2", "0.1")
    assert (
        "<td>Activation: tanh, not ReLU; L2 penalty: 0, not 0.1; Epochs: 5, not 0</td>"
        in visit.text("pins")
    )
    visit.do("compare.unpin", "1").do("step").do("set", "rate", "0.3").do("train").do("compare.pin")
    assert "with Learning rate: 0.3 from epoch 1" in visit.do("reset").text("pins")


@pytest.mark.parametrize(
    ("key", "link"),
    [
        ("seed", ""),
        ("optimizer", "optimizer=sgd"),
        ("rate", "rate=0.001"),
        ("layers", "layers=1"),
        ("activation", "activation=tanh"),
        ("depth", "layers=4"),
        ("init", "init=glorot&gain=0.1"),
        ("dropout", "dropout=0"),
        ("l2", "l2=0"),
    ],
)
def test_a_sweeps_runs_are_the_pages_own_from_the_same_seeds(key, link):
    base = "dataset=xor&size=40&epochs=4"
    sweep = Visit(base).do("tab", "compare").do("compare.sweep", key).lab.state.sweep
    first, *others = traces_by_variant(sweep).values()
    assert {len(traces) for traces in (first, *others)} == {20 if key == "seed" else 10}
    for seed in (1, 7):
        alone = Visit(f"{base}&{link}&seed={seed}&validation=20").do("train")
        assert first[seed - 1].loss[-1] == alone.number("validation-loss")


def test_runs_that_diverge_or_stop_early_still_give_finite_curves():
    for link, said in (
        ("plane&model=perceptron&rate=1", "10 diverged"),
        ("and&model=perceptron", "10 of 10"),
    ):
        visit = (
            Visit(f"dataset={link}&epochs=auto", ["plot-trial"])
            .do("tab", "compare")
            .do("compare.sweep", "rate")
        )
        assert said in visit.text("trial-results")
        assert all(np.isfinite([t.loss, t.score]).all() for t in visit.lab.state.sweep.traces)


def test_a_sweep_says_which_is_better_and_by_how_much():
    visit = Visit("size=100&epochs=15", ["plot-boundaries"]).do("tab", "compare")
    traces = traces_by_variant(visit.do("compare.sweep", "rate").lab.state.sweep)
    losses = {label: np.median([each.final[0] for each in some]) for label, some in traces.items()}
    best = min(losses, key=losses.get)
    assert visit.text("trial-winner").startswith(f"“{best}” beats the next best")
    assert f"loss of {losses[best]:.2g} against" in visit.text("trial-winner")
    assert len(np.unique(visit.frames["plot-boundaries"].reshape(-1, 4), axis=0)) > 3


def test_the_cap_on_losses_leaves_scores_alone():
    visit = Visit("dataset=curve&size=60&epochs=30", ["plot-trial"]).do("tab", "compare")
    visit.do("compare.sweep", "seed").do("compare.measure", "", "score")
    (line,) = visit.lab.canvases.plots["plot-trial"].axes.lines
    assert line.get_ydata()[-1] == pytest.approx(
        np.median([t.score[-1] for t in visit.lab.state.sweep.traces])
    )


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ("dataset=iris&model=perceptron&epochs=2", "too close to call"),
        ("dataset=curve&optimizer=sgd&rate=10&epochs=3", "most runs diverged"),
    ],
)
def test_no_winner_is_named_by_a_loss_that_means_nothing(link, said):
    assert said in Visit(link).do("tab", "compare").do("compare.sweep", "rate").text("trial-winner")


def test_a_pin_is_not_plotted_on_the_axis_of_other_rows():
    visit = Visit("validation=20&epochs=2", ["plot-pins"]).do("train").do("tab", "compare")
    visit.do("compare.pin").do("set", "validation", "0").do("train")
    assert list(visit.lab.canvases.plots["plot-pins"].values_at(1)[1]) == ["this run"]


@pytest.mark.parametrize("varied", SWEEPS)
@pytest.mark.parametrize("link", ["", "layers=9,5,3&init=zero&dropout=0.25&l2=0.02&rate=100"])
def test_a_sweep_has_the_present_settings_among_others_that_a_link_can_hold(varied, link):
    settings = Visit(link).lab.settings
    variants = variants_of(settings, varied).values()
    assert settings in variants
    assert 3 <= len(variants) == len({repr(each) for each in variants}) <= 10
    for variant in variants:
        assert not links.read(links.write(links.spelled_out(variant))).ignored


@pytest.mark.parametrize(("link", "runs"), [("batch=10", [10, 0, 0]), ("layers=80,80", [1, 1, 1])])
def test_a_cancelled_sweep_has_whole_variants_or_else_the_same_seeds_of_each(link, runs):
    visit = Visit(f"epochs=60&size=100&{link}").do("tab", "compare")
    visit.send(("compare.sweep", "activation"))
    while len(visit.lab.state.sweep.traces) < sum(runs):
        visit.send()
    traces = visit.do("compare.halt").lab.state.sweep.traces[: sum(runs)]
    assert [sum(trace.variant == index for trace in traces) for index in range(3)] == runs


def test_runs_that_ran_away_do_not_fill_the_table():
    visit = Visit("dataset=curve&optimizer=sgd&activation=relu&rate=0.4&epochs=30&tab=compare")
    results = visit.do("compare.sweep", "rate").text("trial-results")
    assert ("over 10⁶" in results, ",000,000" in results) == (True, False)
