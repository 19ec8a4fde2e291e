"""Signals, the landscape and the advice, on the real page."""

import re

from driver import count_of
from playwright.sync_api import expect
from visit import Visit

from nn.plots import LIGHT


def test_a_fading_gradient_is_seen_live_named_and_cured(lab):
    lab.open("layers=8,8,8,8,8,8&activation=sigmoid&optimizer=sgd&epochs=20").tab("signals")
    lab.click("signals-layers")
    lab["train"].click()
    lab.wait_for_change("plot-signals", lab.picture("plot-signals"))
    assert "Vanishing gradients" in lab.select("set-speed", "max").wait("done").message
    expect(lab["layer-summary"]).to_contain_text("times smaller in layer 1")
    lab["advice"].click()
    expect(lab["message"]).to_contain_text("has learned")
    expect(lab["layer-summary"]).to_have_text(re.compile(r"about as large|is \d(\.\d)? times"))
    expect(lab["set-activation"]).to_have_value("relu")
    assert "Vanishing gradients" in lab.click("undo").message


def test_the_landscape_is_drawn_while_it_trains_and_shows_a_pins_path(lab):
    lab.open("dataset=moons&epochs=30").tab("signals").click("signals-landscape")
    lab["train"].click()
    expect(lab["landscape-x"]).to_have_text("main direction")
    assert lab.state == "running"
    lab.select("set-speed", "max").wait("done").click("pin-path").click("reseed").train()
    pixels = lab.pixels("plot-landscape")
    assert min(count_of(pixels, LIGHT.accent), count_of(pixels, LIGHT.pins[0])) > 50
    lab.select("slice", "weights").select("up-layer", "3").select("up-source", "bias")
    expect(lab["landscape-y"]).to_have_text("bias of the output")


def test_dropout_draws_the_same_masks_as_native_python(lab):
    link = "layers=8,8&activation=gelu&optimizer=rmsprop&dropout=0.3&changes=2~dropout~0.1&at=4"
    assert abs(lab.open(link).number("train-loss") - Visit(link).number("train-loss")) < 1e-10
