"""Each lesson is played to its end, and what its text claims is checked."""

import re

import numpy as np
from driver import PATIENCE, count_of
from playwright.sync_api import expect

from nn.plots import LIGHT


def begin(lab, name):
    lab.open(f"lesson={name}&speed=max")
    expect(lab["lesson"]).to_have_attribute("data-done", "false")
    return lab


def done(lab, claim):
    expect(lab["lesson-ask"]).to_contain_text(claim, timeout=3 * PATIENCE)
    expect(lab["lesson"]).to_have_attribute("data-done", "true")


def onward(lab):
    expect(lab.click("lesson-next")["lesson"]).to_have_attribute("data-done", "false")
    return lab


def walk(lab, stages):
    for _ in range(stages):
        lab.click("stage-next")
    return lab.page.locator(".stage:not(.folded)")


def results(stage):
    return stage.locator("b").all_inner_texts()


def weights(lab, *keys):
    return [lab.number(f"weight-{key}") for key in keys]


def test_a_perceptron_learns_a_line_by_keyboard_alone(lab):
    def press(element, *keys):
        for _ in range(150):
            if lab[element].evaluate("e => e === document.activeElement"):
                break
            lab.page.keyboard.press("Tab")
        expect(lab[element]).to_be_focused()
        for key in keys or ["Enter"]:
            lab.page.keyboard.press(key)
            lab.wait()

    lab.open("")
    for element in ("lessons", "start-perceptron", "mistake"):
        press(element)
    done(lab, "circled point")
    assert np.allclose(weights(lab, "w1.1.1", "w1.1.2", "w1.1.3"), [0.05, 0, 0], atol=0.002)
    press("set-speed", "End")
    press("lesson-next")
    press("train")
    done(lab, "all 200 points")
    assert (lab.number("rows"), lab.number("train-score")) == (200, 1)
    press("lesson-next")
    press("train")
    done(lab, "never gets them all right")
    assert "through the origin" in lab.message
    press("lesson-next")
    press("more-model")
    press("set-bias", "Home")
    press("train")
    done(lab, "one input is not enough")
    first, second, bias = weights(lab, "w1.1.1", "w1.1.2", "b1.1")
    assert max(first, second) < -bias < first + second
    press("lesson-next")
    assert lab.page.url.endswith("#lesson=xor")


def test_a_perceptron_cannot_learn_xor(lab):
    done(begin(lab, "xor").train(), "never reach zero")
    assert "cannot be separated" in lab.message
    onward(lab).type("weight-w1.1.1", "1").type("weight-w1.1.2", "1").type("weight-b1.1", "-0.5")
    done(lab, "Three corners of four")
    assert lab.number("train-score") == 0.75
    done(onward(lab).click("set-features-x1x2").train(), "Solved")
    assert lab.number("train-score") == 1


def test_a_hidden_layer_can(lab):
    done(begin(lab, "hidden").train(), "draws one line")
    assert lab.number("train-score") == 1
    done(onward(lab).select("set-space", "1"), "folded")
    expect(lab["data-x"]).to_have_text("neuron 1")
    done(onward(lab).train(), "twins")
    assert ("twins" in lab.message, lab.number("train-score") < 0.8) == (True, True)
    done(onward(lab).click("trial-seed"), "five in six")
    assert 14 <= int(re.search(r"(\d+) of 20", lab["trial-results"].inner_text())[1]) <= 19


def test_a_network_is_a_composition(lab):
    assert results(walk(begin(lab, "composition"), 2)) == ["0.8581", "0.8455", "0.9427", "0.6682"]
    done(lab, "0.8581, 0.8455, 0.9427 and 0.6682")
    assert results(walk(onward(lab), 2)) == ["0.5392", "0.301"]
    done(lab, "0.5392 and 0.301")
    onward(lab).select("sheet-activation.0", "identity").select("sheet-activation.1", "identity")
    done(lab, "sum of sums")
    assert results(walk(lab, 0)) == ["2", "1"]


def test_backpropagation_by_hand(lab):
    assert results(walk(begin(lab, "backprop"), 4)) == ["0.7514", "0.7729"]
    assert results(walk(lab, 1))[-1] == "0.2984"
    done(lab, "a loss of 0.2984")
    expect(walk(onward(lab), 3)).to_contain_text("0.1385 × 0.5933 = 0.0822")
    done(lab, "0.1385 × 0.5933 = 0.0822")
    assert {"0.3589", "0.291"} <= set(results(walk(onward(lab), 1)))
    done(lab.click("stage-apply"), "0.3589")
    expect(lab["working-title"]).to_contain_text("Update 2")
    lab.click("stage-again").select("decimals", "all")
    assert results(walk(lab, 4)) == ["0.7513650695523157", "0.7729284653214625"]
    assert {"0.35891647971788465", "0.29102777369359933"} <= set(results(walk(lab, 5)))
    lab.select("decimals", "4")


def test_overfitting(lab):
    done(begin(lab, "overfitting").train(), "every training point is right")
    assert (lab.number("train-score"), "overfitting" in lab.message) == (1, True)
    score, loss = lab.number("test-score"), lab.number("test-loss")
    done(onward(lab).click("pin"), "stays under Progress")
    done(onward(lab).type("set-l2", "0.003").train(), "does better")
    assert lab.number("train-score") < 1
    assert (lab.number("test-score") > score + 0.04, lab.number("test-loss") < loss / 2) == (
        True,
        True,
    )
    assert count_of(lab.pixels("plot-history"), LIGHT.pins[0]) > 50
    expect(lab.tab("compare")["pins"]).to_contain_text("L2 penalty: 0, not 0.003")


def test_reading_handwriting(lab):
    done(begin(lab, "digits").train(), "95 in 100")
    assert 0.945 < lab.number("test-score") < 0.965
    onward(lab)["pad"].press("7")
    done(lab, "add up to 100%")
    assert lab["prediction"].get_attribute("data-value") == "7"
    assert (
        abs(sum(int(text[:-1]) for text in lab["chances"].locator("b").all_inner_texts()) - 100) < 3
    )
    done(onward(lab).tab("evaluate"), "diagonal")
    expect(lab["confusion"].locator(".right")).to_have_count(10)
    expect(lab.click("lesson-next")["lesson"]).to_be_hidden()


def test_stages_light_the_diagram_and_all_of_them_print(lab):
    lab.open("dataset=xor&layers=2&optimizer=sgd&batch=1").tab("steps")
    assert len({walk(lab, 1) and lab.picture("plot-steps") for _ in range(3)}) == 3
    lab["chain"].locator("summary").click()
    expect(lab.select("chain-menu", "b2.1")["chain-lines"]).to_contain_text("The two agree")
    promised = float(lab.page.locator('[data-of="b2.1"]').get_attribute("data-value"))
    assert (
        lab.click("stage-apply").tab("network").click("neuron-2.0").number("weight-b2.1")
        == promised
    )
    lab.tab("steps").page.emulate_media(media="print")
    expect(lab.page.locator(".stage:visible")).to_have_count(10)
    expect(lab["train"]).to_be_hidden()
    lab.page.emulate_media(media="screen")


def test_a_sweep_shows_progress_and_can_be_cancelled(lab):
    lab.open("dataset=spiral").tab("compare").click("trial-optimizer")
    lab.page.wait_for_function("document.getElementById('trial-bar').value > 0.1")
    assert 0 < lab["trial-bar"].evaluate("bar => bar.value") < 1
    expect(lab.click("trial-halt")["trial-status"]).to_contain_text("Cancelled")
    assert all(count_of(lab.pixels("plot-trial"), colour) > 30 for colour in LIGHT.classes[:4])
