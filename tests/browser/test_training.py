"""The main job: pick, train and watch."""

import pytest
from driver import count_of
from playwright.sync_api import expect
from visit import Visit

from nn.lab.settings.catalog import SOURCES
from nn.plots import LIGHT

CANVASES = ("plot-data", "plot-history", "plot-network")


def test_an_mlp_learns_iris_while_the_plots_move(lab):
    lab.open("").pick("iris")
    assert (lab.state, lab.number("rows")) == ("ready", 150)
    expect(lab["data-note"]).to_contain_text("slice")
    expect(lab["credit"]).to_contain_text("Fisher")
    lab["train"].click()
    for _ in range(3):
        for canvas in CANVASES:
            lab.wait_for_change(canvas, lab.picture(canvas))
    assert lab.state == "running"
    assert lab.wait("done").number("test-score") >= 0.9
    assert all(count_of(lab.pixels("plot-data"), colour) > 100 for colour in LIGHT.classes[:3])
    assert count_of(lab.pixels("plot-history"), LIGHT.accent) > 100


def test_the_perceptron_fails_on_xor_and_the_mlp_solves_it(lab):
    lab.open("dataset=xor&model=perceptron&speed=max").train()
    assert lab.number("train-score") < 0.85
    assert "cannot be separated" in lab.message
    expect(lab["history-y"]).to_have_text("mistakes")
    assert lab.click("set-model-mlp").train().number("test-score") == 1
    pixels = lab.pixels("plot-data")
    height, width, _ = pixels.shape
    corners = [pixels[int(y * height), int(x * width)] for y in (0.1, 0.85) for x in (0.2, 0.9)]
    assert [red > blue for red, _, blue in corners] == [False, True, True, False]


# test_own_data.py trains on MNIST, and asks more of it.
@pytest.mark.parametrize("dataset", [name for name in SOURCES if name != "mnist"])
def test_each_dataset_is_learned_with_its_defaults(lab, dataset):
    lab.open("speed=max").pick(dataset).train()
    score = lab.number("train-score" if dataset == "drawn" else "test-score")
    assert score >= (0.95 if SOURCES[dataset].generated else 0.9)


def test_steps_runs_resets_and_native_python_agree(lab):
    link = "dataset=moons&layers=8,8&optimizer=sgd&rate=0.03&batch=10&seed=3&epochs=10&speed=max"
    lab.open(link)
    for _ in range(10):
        lab["step"].click()
    stepped = lab.wait("done").number("train-loss")
    assert lab.number("epoch") == 10
    assert lab.click("reset").number("epoch") == 0
    assert lab.train().number("train-loss") == stepped
    assert stepped == pytest.approx(Visit(link).do("train").number("train-loss"), abs=1e-12)


def test_pausing_rests_on_an_epoch_that_any_speed_reaches(lab):
    lab.open("dataset=spiral&epochs=5000")["train"].click()
    expect(lab["epoch"]).not_to_have_text("0")
    epoch, loss = lab.click("train").number("epoch"), lab.number("train-loss")
    assert lab.state == "paused"
    assert (
        lab.open(f"dataset=spiral&epochs={epoch:.0f}&speed=max").train().number("train-loss")
        == loss
    )


def test_a_perceptron_stops_when_it_has_converged(lab):
    lab.open("dataset=separable&model=perceptron&speed=max").train()
    assert (lab.number("epoch"), lab.number("test-score")) == (2, 1)
    assert "converged" in lab.message


def test_the_form_writes_the_link_and_the_link_fills_the_form(lab):
    lab.open("dataset=moons").type("set-layers", "5, 3").select("set-activation", "relu")
    lab.select("set-optimizer", "momentum").type("set-rate", "0,04").type("set-batch", "full")
    link = (
        "dataset=moons&model=mlp&layers=5,3&activation=relu&optimizer=momentum&rate=0.04&batch=full"
    )
    expect(lab.page).to_have_url(f"{lab.site.url}#{link}")  # which may wait for its turn
    lab.open("").open(link + "&seed=abc&tint=red&epochs")
    for key, value in {"layers": "5,3", "activation": "relu", "rate": "0.04", "seed": "1"}.items():
        expect(lab[f"set-{key}"]).to_have_value(value)
    assert all(word in lab.message for word in ("seed=abc", "tint", "epochs="))


def test_a_bad_entry_is_explained_and_loses_nothing(lab):
    lab.open("").click("step").type("set-layers", "99999")
    assert "Neurons per layer must be" in lab.message
    expect(lab["set-layers"]).to_have_value("6")
    assert lab.number("epoch") == 1


def test_the_slice_follows_the_chosen_features(lab):
    before = lab.open("dataset=penguins").picture("plot-data")
    lab.select("set-y", "3")
    expect(lab["data-y"]).to_have_text("body mass (g)")
    assert lab.picture("plot-data") != before


def test_divergence_is_a_message_and_shows_no_nan(lab):
    lab.open("optimizer=sgd&rate=0.3&l2=10&speed=max").train()
    assert "penalty" in lab.message
    assert "NaN" not in lab["app"].inner_text()
