"""Seeing inside, editing, rewinding and sharing."""

import numpy as np
import pytest
from driver import count_of
from playwright.sync_api import expect

from nn.plots import LIGHT


def test_pointing_at_or_focusing_a_neuron_shows_it_large(lab):
    whole = lab.open("at=20").picture("plot-data")
    lab["neuron-1.2"].hover()
    expect(lab["data-title"]).to_have_text("Layer 1, neuron 3")
    third = lab.picture("plot-data")
    lab.page.mouse.move(0, 0)
    expect(lab["data-title"]).to_have_text("What it has learned")
    assert lab.picture("plot-data") == whole != third
    lab["neuron-1.1"].focus()
    lab.page.keyboard.press("Tab")
    expect(lab["data-title"]).to_have_text("Layer 1, neuron 3")
    assert lab.picture("plot-data") == third


def test_the_output_bias_is_edited_by_keyboard_and_training_goes_on(lab):
    before = lab.open("init=zero").picture("plot-network")
    lab["neuron-2.0"].press("Enter")
    lab.wait().type("weight-b2.1", "1")
    sure = 0.7310585786300049
    assert lab.number("train-loss") == pytest.approx(-np.log(sure * (1 - sure)) / 2)
    assert lab.picture("plot-network") != before
    lab["weight-b2.1"].press("ArrowUp")
    assert lab.wait().number("weight-b2.1") == 1.1
    assert 0.9 < lab.click("step").number("weight-b2.1") < 1.1


def test_a_line_tells_its_weight_and_a_click_edits_it(lab):
    lab.open("layers=1&features=x1&changes=0~w2.1.1~-1.25")
    start, end = (lab[name].bounding_box() for name in ("neuron-1.0", "neuron-2.0"))
    middle = (start["x"] + start["width"] + end["x"]) / 2, end["y"] + end["height"] / 2
    lab.page.mouse.move(*middle)
    expect(lab["tip-network"]).to_have_text("weight −1.25")
    lab.page.mouse.click(*middle)
    expect(lab["weight-w2.1.1"]).to_be_focused()


def test_a_wide_layer_is_summarised_and_every_weight_is_in_reach(lab):
    lab.open("layers=100,3").click("more-1").select("neuron-menu", "1.99")
    expect(lab["overlay"]).to_contain_text("+93")
    expect(lab["neuron-1.99"]).to_be_visible()
    lab.select("neuron-menu", "2.2").select("weights-page", "6").type("weight-w2.3.100", "2.5")
    assert "changes=0~w2.3.100~2.5" in lab.page.url


def test_layers_and_neurons_are_added_in_place(lab):
    lab.open("layers=2").click("units-1-add").click("depth-up").click("units-2-remove")
    expect(lab["set-layers"]).to_have_value("3,2")
    expect(lab["units-2-remove"]).to_be_focused()
    expect(lab.page.locator(".neuron")).to_have_count(2 + 3 + 2 + 1)


def test_hidden_space_and_the_activation_plot(lab):
    flat, tanh = lab.open("dataset=xor&at=40").picture("plot-data"), lab.picture("plot-activation")
    lab.select("set-space", "1")
    expect(lab["data-x"]).to_have_text("direction that decides the answer")
    assert (lab.picture("plot-data") != flat, lab.number("epoch")) == (True, 40)
    assert lab.select("set-activation", "relu").picture("plot-activation") != tanh


def test_the_perceptrons_tally_pocket_and_rivals(lab):
    lab.open("dataset=moons&model=perceptron&speed=max").click("mistake")
    expect(lab["facts"]).to_contain_text("Corrections1, at row")
    assert count_of(lab.pixels("plot-data"), LIGHT.ink) > 100  # the arrow and the ring
    last = lab.train().number("train-score")
    assert lab.click("pocket").number("train-score") > last
    assert count_of(lab.pixels("plot-data"), LIGHT.accent) == 0
    assert count_of(lab.click("set-solved").pixels("plot-data"), LIGHT.accent) > 50
    expect(lab["facts"]).to_contain_text("Least squares")
    for rule in ("adaline", "logistic"):
        assert lab.click(f"set-rule-{rule}").train().number("test-score") > 0.8


def test_a_product_input_lets_the_perceptron_solve_xor(lab):
    lab.open("dataset=xor&model=perceptron&speed=max").click("set-features-x1x2").train()
    assert lab.number("test-score") == 1


def test_data_controls_and_view_toggles(lab):
    seen = {lab.open("at=20").picture("plot-data")}
    seen |= {lab.click(toggle).picture("plot-data") for toggle in ("set-test", "set-hard")}
    assert lab.number("epoch") == 20
    for key, value in (("noise", "0.2"), ("size", "100"), ("split", "50")):
        lab.reveal(f"set-{key}").fill(value)
        seen.add(lab.wait().picture("plot-data"))
    seen.add(lab.click("regenerate").picture("plot-data"))
    assert len(seen) == 7
    expect(lab["rows"]).to_have_text("50 rows to train, 50 to test.")


def test_drawing_erasing_and_sharing_points(lab):
    lab.open("dataset=drawn&speed=max").page.get_by_role("button", name="Clear").click()
    expect(lab["train"]).to_be_disabled()
    spots = {"A": (120, 60), "B": (120, 200), "C": (280, 60), "D": (280, 200), "erase": (120, 200)}
    for pen, (x, y) in spots.items():
        lab.click(f"pen-{pen}")["data-frame"].click(position={"x": x, "y": y})
    expect(lab["rows"]).to_have_attribute("data-value", "3")
    assert lab.train().number("train-score") == 1
    picture, link = lab.picture("plot-data"), lab.share()
    assert lab.open("").open(link).picture("plot-data") == picture


def test_a_link_reproduces_changes_edits_and_the_epoch_in_a_new_tab(lab, new_tab):
    lab.open("dataset=moons&epochs=5000")["train"].click()
    expect(lab["epoch"]).not_to_have_text("0")
    lab["set-rate"].fill("0.03")
    lab["set-rate"].press("Enter")
    lab.page.wait_for_url("**changes=*~rate~0.03")
    assert lab.state == "running"
    lab.click("train").click("neuron-1.0").type("weight-w1.1.2", "-3").click("step")
    other = new_tab().open(lab.share())
    for readout in ("epoch", "train-loss", "test-loss"):
        assert other.number(readout) == lab.number(readout)
    expect(other["set-rate"]).to_have_value("0.03")


def test_the_timeline_rewinds_and_resumes(lab):
    at_seven = lab.open("epochs=30&speed=max&at=7").number("train-loss"), lab.picture("plot-data")
    end = lab.train().number("train-loss")
    lab["timeline"].fill("7")
    assert (lab.wait("paused").number("train-loss"), lab.picture("plot-data")) == at_seven
    assert lab.train().number("train-loss") == end


def test_back_and_forward(lab):
    lab.open("dataset=moons").click("step").pick("iris").click("set-model-perceptron")
    lab.page.go_back()
    expect(lab["set-model-mlp"]).to_be_checked()
    lab.page.go_back()
    expect(lab["all-datasets"]).to_have_text("Moons")
    expect(lab["epoch"]).to_have_text("1")
    lab.page.go_forward()
    expect(lab["rows"]).to_have_attribute("data-value", "150")


def test_a_teachers_link_hides_controls_and_works_in_an_iframe(lab, new_tab):
    task = "<b>Solve</b> XOR & say why: 100% #1"
    lab.open("dataset=xor&speed=max").click("share").click("share-hide-data")
    lab["share-task"].fill(task)
    embed = lab.wait()["share-embed"].input_value()
    course = new_tab()
    course.open_blank()
    embed = embed.replace(lab.site.origin, course.site.origin)
    course.page.evaluate("html => document.body.innerHTML = html", embed)
    frame = course.page.frame_locator("iframe")
    expect(frame.locator("#task")).to_have_text(task)
    expect(frame.locator("#set-dataset-xor")).to_be_hidden()
    frame.get_by_test_id("train").click()
    expect(frame.get_by_test_id("test-score")).to_have_attribute("data-value", "1.0")
