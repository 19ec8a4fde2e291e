"""The page fits its window, from a phone to a projector, and keeps to its frame when embedded."""

import re

import pytest
import samples
from playwright.sync_api import expect

from nn.lab.settings.tab_catalog import TABS

LAPTOPS = [(1366, 625), (1280, 720), (1024, 700), (1920, 950)]
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
# Its height, if all of it is in the window with nothing on top, and otherwise 0.
HEIGHT_IN_VIEW = """element => {
    const {left, top, right, bottom, height} = element.getBoundingClientRect();
    const spots = [[left + 4, top + 4], [right - 4, bottom - 4], [left + 20, top + height / 2]];
    const on = spot => document.elementFromPoint(...spot);
    return spots.every(spot => (element.closest(".frame") ?? element).contains(on(spot)))
        ? height : 0;
}"""
CONTROLS = """() => [...document.querySelectorAll("button, input, select, textarea, summary, a")]
    .filter(each => each.checkVisibility({visibilityProperty: true})).length"""
CLIPPED = """() => [...document.querySelectorAll("[type=text], .name, .readout, .tab, .neuron")]
    .filter(each => each.checkVisibility() && each.scrollWidth > each.clientWidth + 1)
    .map(each => each.id || each.innerText)"""
# The worker answers in order, so once it has taken this news it has seen the pointer too.
ANSWERED = """body => new Promise(done => {
    new MutationObserver(() => body.dataset.state === "loading" || done())
        .observe(body, {attributes: true});
    document.getElementById("tab-plots").click();
})"""


def resize(lab, width, height):
    lab.page.wait_for_function("!document.fullscreenElement")
    lab.page.set_viewport_size({"width": width, "height": height})
    lab.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    return lab.wait()


@pytest.fixture(autouse=True)
def _laptop(lab):
    resize(lab.open(""), 1366, 625)


def out_of_view(lab, least=None):
    sentence = "message" if lab.message else "hint"
    least = least or {
        "train": 30,
        sentence: 15,
        "plot-data": 220,
        "plot-history": 120,
        "recipe": 15,
    }
    heights = {name: lab[name].evaluate(HEIGHT_IN_VIEW) for name in least}
    return {name: height for name, height in heights.items() if height < least[name]}


def scenes(lab):
    lab.open("speed=max&epochs=5").use_table("t.csv", samples.as_csv()).train()
    lab.click("lessons").click("open-marking")
    for tab in ("network", *TABS):
        lab.tab(tab)
        yield tab
    lab.click("marking-close")
    for _ in range(4):
        lab.click("pin")
    yield "four pins"
    for link in (
        "dataset=digits&at=1",
        "dataset=drawn&space=1",
        "dataset=drawn&optimizer=sgd&rate=100&l2=10&at=5&task=" + "Find+out+why.+" * 28,
        "assignment=A&goal=90&most_epochs=9&question=Why&task=" + "Find+out+why.+" * 99,
        "lesson=perceptron",
        "lesson=backprop&part=2",
    ):
        lab.open(link)
        yield link[:30]


def test_the_result_never_leaves_a_laptops_screen(lab):
    missing = {}
    for scene in scenes(lab):
        for size in LAPTOPS:
            scrolls = "document.documentElement.scrollHeight > innerHeight"
            found = out_of_view(resize(lab, *size))
            if found or lab.page.evaluate(scrolls):
                missing[scene, size] = found
    assert missing == {}


def test_the_first_screen_is_calm_and_a_large_window_is_filled(new_tab):
    lab = new_tab(viewport={"width": 1366, "height": 625}).open("")
    assert lab.page.evaluate(CONTROLS) <= 55
    expect(lab.page.locator(".thumbnails input")).to_have_count(6)
    sizes = "[parseFloat(getComputedStyle(hint).fontSize), window['plot-data'].clientHeight]"
    small, large = lab.page.evaluate(sizes), resize(lab, 1920, 950).page.evaluate(sizes)
    assert (large[0] > 1.2 * small[0], large[1] > 1.5 * small[1]) == (True, True)
    neuron = lab["neuron-1.2"].bounding_box()  # which must have grown with the plot under it
    lab.page.mouse.move(neuron["x"] + 3, neuron["y"] + neuron["height"] - 3)
    expect(lab["tip-network"]).to_contain_text("Layer 1, neuron 3")


def test_a_wide_tool_folds_the_settings_but_not_the_recipe(lab):
    lab.tab("network").tab("steps")
    expect(lab["settings"]).to_be_hidden()
    expect(lab["recipe"]).to_contain_text("Adam")
    expect(lab.click("fold")["settings"]).to_be_visible()
    expect(lab.tab("network")["tab-network"]).to_have_attribute("aria-expanded", "true")
    expect(lab["tab-steps"]).to_have_attribute("aria-expanded", "false")


def test_every_plot_can_be_enlarged_and_tells_its_values(lab):
    def tried(name):
        before = lab.reveal(f"plot-{name}").bounding_box()
        lab[f"plot-{name}"].hover(force=True)
        after = lab.click(f"enlarge-{name}")[f"plot-{name}"].bounding_box()
        assert after["width"] * after["height"] > 1.8 * before["width"] * before["height"], name
        assert out_of_view(lab, {"train": 30, f"plot-{name}": 400}) == {}
        for step in range(20):  # to a line, a neuron or a picture, where the plot has gaps
            across, down = after["width"] * (0.5 + step / 150), after["height"] * (0.5 - step / 80)
            lab.page.mouse.move(after["x"] + across, after["y"] + down)
            lab["body"].evaluate(ANSWERED)
            if lab[f"tip-{name}"].is_visible():
                break
        expect(lab[f"tip-{name}"]).to_contain_text(re.compile(r"\d"))
        lab.page.keyboard.press("Escape")
        assert lab.wait()[f"plot-{name}"].bounding_box()["width"] == before["width"]
        return name

    lab.open("dataset=plane&speed=max&epochs=3").train().tab("compare").click("trial-seed")
    seen = {tried(n) for n in ("trial", "pins", "data", "history", "network", "activation")}
    seen |= {tried("boundaries"), tried("agreement"), (lab.tab("steps") and tried("steps"))}
    seen.add(lab.tab("signals").click("signals-layers") and tried("signals"))
    seen.add(lab.click("signals-landscape") and tried("landscape"))
    seen |= {lab.open("at=3") and tried(name) for name in ("roc", "precision")}
    seen.add(lab.open("dataset=digits&at=1").tab("evaluate") and tried("weights"))
    every = lab.page.locator("canvas:not(#pad)").evaluate_all("all => all.map(c => c.id.slice(5))")
    assert seen == set(every)


def test_an_enlarged_plot_that_leaves_the_page_gives_the_room_back(lab):
    lab.open("dataset=plane").tab("evaluate").click("enlarge-agreement").open("dataset=xor")
    expect(lab["plot-data"]).to_be_visible()


def test_present_fills_the_screen_and_outlasts_undo(lab):
    def type_size():
        return lab["message"].evaluate("e => parseFloat(getComputedStyle(e).fontSize)")

    usual = resize(lab.open("speed=max&epochs=3").tab("network"), 1280, 720) and type_size()
    lab.click("present").train().page.keyboard.press("Control+z")
    assert lab.wait().number("epoch") == 0
    assert type_size() >= 1.3 * usual
    least = {"train": 40, "plot-data": 400, "plot-history": 110, "plot-network": 300, "recipe": 15}
    assert out_of_view(lab, least) == {}
    expect(lab["settings"]).to_be_hidden()
    lab.click("leave-present")  # a window cannot be resized while it fills the screen
    resize(lab, 1366, 625).click("present")
    for link in ("lesson=xor", "lesson=backprop", "dataset=digits&at=1", "lesson=hidden"):
        assert out_of_view(lab.open(link)) == {}, link
    expect(lab.click("leave-present")["present"]).to_be_focused()
    resize(lab, 1280, 720)
    assert type_size() == usual


def test_nothing_is_clipped(lab):
    changes = "0~w1.1.1~-0.0001234,0~w1.1.2~-123456,0~b1.1~-0.00000012345"
    lab.open(f"dataset=cancer&changes={changes}").tab("network").click("neuron-1.0")
    for size in LAPTOPS:
        assert resize(lab, *size).page.evaluate(CLIPPED) == []


def test_a_button_that_has_no_more_to_do_keeps_the_focus(lab):
    lab.open("dataset=or&model=perceptron&noise=0").tab("network")["mistake"].focus()
    while lab["mistake"].is_enabled():
        lab.page.keyboard.press("Enter")
        lab.wait()
    epoch = lab["facts"].inner_text()
    lab.page.keyboard.press("Enter")
    expect(lab.wait()["mistake"]).to_be_focused()
    assert lab["facts"].inner_text() == epoch
    lab.type("set-rate", "0.3")["suggest"].press("Enter")
    expect(lab["settings"]).to_be_focused()


def test_on_a_phone_the_result_is_on_one_screen_and_the_rest_a_tap_away(new_tab):
    lab = new_tab(**PHONE).open("speed=max")
    assert out_of_view(lab, {"train": 30, "hint": 15, "plot-data": 220, "recipe": 15}) == {}
    lab["tab-network"].tap()
    assert out_of_view(lab.wait(), {"train": 30, "plot-network": 200}) == {}
    lab["tab-settings"].tap()
    lab["set-dataset-iris"].tap()
    assert out_of_view(lab.wait().train(), {"message": 15, "plot-data": 220}) == {}

    lab.open("dataset=digits&at=3")
    box, touch = lab["pad"].bounding_box(), lab.page.context.new_cdp_session(lab.page)

    def fingers(kind, *spots):
        points = [
            {"id": finger, "x": box["x"] + x, "y": box["y"] + y}
            for finger, (x, y) in enumerate(spots)
        ]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def stroke(*second):
        fingers("touchStart", (40, 20))
        for down in (60, 100, 140):
            fingers("touchMove", (40, down), *second)
        fingers("touchEnd")

    stroke()
    alone = lab.wait().picture("pad")
    for _ in range(10):
        lab["pad-clear"].tap()
        assert lab.wait()["prediction"].get_attribute("data-value") == ""
        stroke((140, 80))
    assert lab.wait().picture("pad") == alone


def test_an_embedded_page_never_scrolls_its_host(new_tab):
    course = new_tab()
    course.open_blank()
    frame = f'<iframe src="{course.site.url}#lesson=backprop" width="1200" height="780"></iframe>'
    host = f'<p style="height:600px"></p>{frame}<p style="height:2000px"></p>'
    course.page.evaluate("html => document.body.innerHTML = html", host)
    inside = course.page.frame_locator("iframe")
    at_rest = inside.locator("body:is([data-state=ready], [data-state=done])")
    for button in ("lesson-next", "tab-compare", "start-hidden", "share", "present"):
        at_rest.wait_for()
        inside.locator(f"#{button}").dispatch_event("click")  # a real one would scroll to it
    at_rest.wait_for()
    expect(inside.locator("#share-dialog")).to_be_visible()
    assert course.page.evaluate("scrollY") == 0
