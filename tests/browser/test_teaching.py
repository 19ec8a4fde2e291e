"""Each lesson is played to its end. tests/unit/test_lessons.py checks what they claim."""

import pytest
from driver import PATIENCE, count_of
from lesson_paths import PATHS
from playwright.sync_api import expect

from nn.plots import LIGHT


def done(lab, claim="✓"):
    expect(lab["lesson-ask"]).to_contain_text(claim, timeout=3 * PATIENCE)
    expect(lab["lesson"]).to_have_attribute("data-done", "true")


def walk(lab, stages):
    for _ in range(stages):
        lab.click("stage-next")
    return lab.page.locator(".stage:not(.folded)")


def results(stage):
    return stage.locator("b").all_inner_texts()


def perform(lab, kind, element, value):
    if kind == "code":
        lab["code"].click()
        lab.page.keyboard.press("Control+a")
        lab.page.keyboard.insert_text(value)
    if kind == "press":
        lab[element].press(value)
    elif kind in ("type", "select"):
        getattr(lab, kind)(element, value)
    else:
        lab.click(element)


def test_a_lesson_can_be_done_by_keyboard_alone_and_is_then_marked_as_finished(lab):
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
    done(lab, "After 1 correction")
    press("set-speed", "End")
    for element in ("lesson-next", "guess-0", "train"):
        press(element)
    done(lab, "all 40 points are right. Your prediction was right.")
    press("lesson-next")
    press("train")
    done(lab, "never gets them all right")
    press("lesson-next")
    press("more-model")
    press("set-bias", "Home")
    press("train")
    done(lab, "One input is not enough")
    first, second, bias = (lab.number(f"weight-{key}") for key in ("w1.1.1", "w1.1.2", "b1.1"))
    assert max(first, second) < -bias < first + second
    press("lesson-next")
    assert lab.page.url.endswith("#lesson=xor")
    lab.page.reload()
    lab.wait().click("lessons")
    expect(lab["finished-perceptron"]).to_have_text("✓ Finished")


@pytest.mark.parametrize("lesson", [name for name in PATHS if name != "perceptron"])
def test_every_step_ticks_in_the_real_runtime(lab, lesson):
    lab.open(f"lesson={lesson}&speed=max")
    for moves in PATHS[lesson]:
        expect(lab["lesson"]).to_have_attribute("data-done", "false")
        for move in moves:
            perform(lab, *move)
        done(lab)
        lab.click("lesson-next")
    assert f"lesson={lesson}" not in lab.page.url


def test_a_student_who_strays_is_told_and_led_back(lab):
    lab.open("lesson=xor&speed=max").click("set-features-x1x2").train()
    expect(lab["lesson-astray"]).to_contain_text("Inputs")
    expect(lab["lesson"]).to_have_attribute("data-done", "false")
    done(lab.click("lesson-return").train(), "never reach zero")


def test_the_textbooks_numbers_to_every_digit_and_a_typo_among_them(lab):
    lab.open("lesson=backprop").select("decimals", "all")
    assert results(walk(lab, 4)) == ["0.7513650695523157", "0.7729284653214625"]
    assert {"0.35891647971788465", "0.29102777369359933"} <= set(results(walk(lab, 5)))
    lab.select("decimals", "4").type("sheet-inputs.0.0", "0.1.5").type("sheet-rate", "0.2")
    expect(lab["sheet-inputs.0.0"]).to_have_value("0.1.5")
    expect(lab["sheet-inputs.0.0"]).to_have_attribute("aria-invalid", "true")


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
    lab.open("dataset=spiral&batch=full&epochs=100").tab("compare").click("trial-optimizer")
    lab.page.wait_for_function("document.getElementById('trial-bar').value > 0.1")
    assert 0 < lab["trial-bar"].evaluate("bar => bar.value") < 1
    expect(lab.click("trial-halt")["trial-status"]).to_contain_text("Cancelled")
    assert all(count_of(lab.pixels("plot-trial"), colour) > 30 for colour in LIGHT.classes[:4])
