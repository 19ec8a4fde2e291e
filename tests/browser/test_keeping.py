"""Nothing that a user did is lost: Undo, Back and Forward, a reload, and Share."""

from pathlib import Path

import numpy as np
import samples
from driver import Driver
from playwright.sync_api import expect
from serving import Site

FOREIGN_MODEL = Path(__file__).parents[1] / "fixtures/released/model-titanic-train.json"
SCREEN = """() => ({
    words: document.querySelector("main").innerText,
    fields: [...document.querySelectorAll("main :is(input, select)")]
        .filter(each => each.checkVisibility()).map(each => [each.id, each.value, each.checked]),
    numbers: [...document.querySelectorAll("[data-testid][data-value]")]
        .filter(each => each.checkVisibility()).map(each => each.dataset.value),
    plots: [...document.querySelectorAll("canvas")]
        .filter(canvas => canvas.checkVisibility()).map(canvas => canvas.toDataURL()),
})"""


def screen(lab):
    lab.page.mouse.move(0, 0)
    return lab.wait().page.evaluate(SCREEN)


def go(lab, entries):
    lab.page.evaluate(
        """entries => new Promise(done => {
            addEventListener("popstate", () => setTimeout(done), {once: true});
            history.go(entries);
        })""",
        entries,
    )
    return lab.wait()


def reload(lab):
    lab.page.reload()
    return lab.wait()


def on_a_table(lab):
    lab.open("speed=max&epochs=20").use_table("a.csv", samples.as_csv()).tab("table")
    return lab.select("role-2", "ignored").train().type("set-rate", "0.02").click("step")


def test_a_reload_gives_the_same_screen_and_undo_still_works(lab):
    before = screen(on_a_table(lab))
    assert screen(reload(lab)) == before
    assert lab.click("undo").number("epoch") == 20
    expect(lab["undone"]).to_have_text("Undid training.")


def test_each_entry_is_as_it_was_left(lab):
    screens = [screen(lab.open("dataset=mnist&speed=max&epochs=1").train())]
    screens.append(screen(lab.pick("iris").train()))
    screens.append(screen(lab.click("reset").click("step").click("step")))
    lab.page.evaluate("location.hash = 'dataset=xor&speed=max'")
    expect(lab["set-dataset-xor"]).to_be_checked()
    screens.append(screen(lab.wait().train()))
    screens.append(screen(lab.use_table("a.csv", samples.as_csv()).tab("table").train()))
    screens.append(screen(lab.select("role-2", "ignored")))
    assert [screen(go(lab, -1)) for _ in screens[1:]] == screens[-2::-1]
    assert screen(reload(lab)) == screens[0]
    assert [screen(go(lab, 1)) for _ in screens[1:]] == screens[1:]


def test_one_undo_brings_a_table_back_and_prose_changes_nothing(lab):
    before, loss = screen(on_a_table(lab)), lab.number("test-loss")
    lab.upload("upload", "wrong.csv", "x,y\n1.5,a\n2,b\n3,a")
    assert screen(lab.click("undo")) == before
    lab.upload("load-model", "model.json", FOREIGN_MODEL.read_bytes())
    lab.page.keyboard.press("Control+z")
    assert screen(lab) == before
    lab.page.keyboard.press("Control+Shift+z")
    expect(lab["own-name"]).to_have_text("model.json")
    lab.click("undo")["set-rate"].press("Control+z")  # in a field, that is the field's own
    lab.click("paste")
    lab["pasted"].fill("Hi Anna,\nThe meeting has moved to Tuesday, at ten.\nBest wishes, Tom")
    lab.page.get_by_role("button", name="Use this table").click()
    assert "reads like prose" in lab.wait().message
    assert (lab.number("test-loss"), lab["role-2"].input_value()) == (loss, "ignored")


def test_a_refused_file_changes_nothing(lab):
    lab.open("").use_table("a.csv", samples.as_csv()).pick("iris")
    assert "one class" in lab.upload("upload", "b.csv", "p,q\n1.5,yes\n2,yes\n3,yes").message
    lab.pick("table")
    assert (lab.number("rows"), lab["target"].locator("option").count()) == (90, 6)
    lab.upload("upload", "b.csv", "p,r,q\n1.5,4,yes\n2,1,yes\n3.5,7,yes").click("choose-columns")
    assert lab.select("target", "0").number("rows") == 3


def test_a_shared_table_gives_the_same_numbers_and_another_person_gets_none_of_it(lab):
    link = on_a_table(lab).share()
    reader = Driver(lab.page.context, lab.site).open(link)  # a new tab of the same browser
    assert "Open that file" in reader.message
    expect(reader["open-awaited"]).to_be_visible()
    assert (
        "is not the table"
        in reader.upload(
            "upload", "a.csv", samples.as_csv([samples.NAMES, *samples.rows(seed=1)])
        ).message
    )
    reader.use_table("copy.csv", samples.as_csv())
    for readout in ("epoch", "train-loss", "test-loss"):
        assert reader.number(readout) == lab.number(readout)
    reader.page.close()


def test_a_large_table_outlasts_a_reload_and_is_kept_only_in_cipher(lab):
    numbers = np.random.default_rng(0).normal(size=(20_000, 2)).round(4)
    table = "a,b,kind\n" + "\n".join(
        f"{a},{b},{'secret' if a > b else 'plain'}" for a, b in numbers
    )
    before = screen(lab.open("speed=max").upload("upload", "large.csv", table).click("step"))
    assert screen(reload(lab)) == before
    kept = lab.page.evaluate(
        """async () => {
            const texts = [];
            for (const name of await caches.keys())
                for (const response of await (await caches.open(name)).matchAll())
                    texts.push(await response.text());
            const longest = Math.max(...texts.map(text => text.length));
            return [longest, texts.some(text => text.includes("secret")), localStorage.length];
        }"""
    )
    assert (kept[0] > 300_000, kept[1:]) == (True, [False, 0])
    with lab.page.context.expect_page() as opened:  # like Duplicate tab, it copies sessionStorage
        lab.page.evaluate("void open('blank.html')")
    twin = opened.value
    twin.wait_for_load_state()
    twin.evaluate(
        "([state, url]) => history.replaceState(state, '', url)",
        lab.page.evaluate("[history.state, location.href]"),
    )
    twin.reload()
    expect(twin.get_by_test_id("rows")).to_have_attribute("data-value", "20000")
    assert len(twin.evaluate("caches.keys()")) == 2
    twin.close()


def test_pins_and_a_typed_worksheet_are_one_undo_away(lab):
    before = screen(lab.open("dataset=xor&speed=max").train().tab("compare").click("pin"))
    lab["lessons"].click()
    assert screen(lab.click("start-xor").click("undo")) == before
    assert screen(lab.click("reset").click("undo")) == before
    lab.tab("steps").click("subject-typed").type("sheet-inputs.0.0", "0.3").click("stage-apply")
    expect(lab["textbook"]).to_contain_text("at the start")
    typed = screen(lab)
    assert screen(lab.select("example", "and").click("undo")) == typed
    link = lab.share()
    expect(lab.open("").open(link)["working-title"]).to_contain_text("Update 2")


def test_the_pocket_is_the_same_for_whoever_follows_the_link(lab):
    lab.open("dataset=digits&model=perceptron&at=1")
    for _ in range(20):
        lab.click("mistake")
    facts, link = lab["facts"].inner_text(), lab.share()
    assert lab.open("").open(link)["facts"].inner_text() == facts


def test_back_closes_share(lab):
    lab.open("dataset=moons").pick("iris").click("share")
    lab.page.keyboard.press("Control+z")  # not behind the dialog
    expect(lab.wait()["set-dataset-iris"]).to_be_checked()
    expect(go(lab, -1)["share-dialog"]).to_be_hidden()


def test_edits_too_many_for_a_link_outlast_a_reload(lab):
    changes = ",".join(f"0~w2.{1 + i // 40}.{1 + i % 40}~{1 / (i + 3)}" for i in range(1100))
    lab.open(f"layers=40,40&changes={changes[:31_900].rpartition(',')[0]}").click("neuron-1.0")
    for key in ("b1.1", "w1.1.1", "w1.1.2"):
        lab.type(f"weight-{key}", "0.123456789012345")
    assert len(lab.page.url.partition("#")[2]) > 32_000
    before = screen(lab.click("step"))
    assert screen(reload(lab)) == before


def test_arrowing_through_datasets_and_dragging_are_each_one_step(lab):
    lab.open("dataset=xor").click("step")["set-dataset-xor"].focus()
    for key in ("Right", "Right", "Right", "Left", "Left"):
        lab.page.keyboard.press(f"Arrow{key}")
        lab.wait()
    expect(lab["set-dataset-circles"]).to_be_checked()
    box = lab.reveal("set-noise").bounding_box()
    lab.page.mouse.move(box["x"] + 20, box["y"] + 10)
    lab.page.mouse.down()
    for across in (40, 60, 80):
        lab.page.mouse.move(box["x"] + across, box["y"] + 10)
        lab.wait()
    lab.page.mouse.up()
    expect(lab.wait().click("undo")["set-noise"]).to_have_value("0.04")
    expect(go(lab, -3)["set-dataset-xor"]).to_be_checked()
    assert lab.number("epoch") == 1


def test_over_plain_http_a_small_table_is_kept_and_a_large_one_warned_of(browser, built):
    with Site(built, "school.test") as site, browser.new_context() as context:
        lab = Driver(context, site)
        before = screen(on_a_table(lab))
        assert screen(reload(lab)) == before
        lab.upload("upload", "large.csv", samples.as_csv([samples.NAMES, *samples.rows(60_000)]))
        with lab.page.expect_event("dialog") as asked:
            lab.page.evaluate("void setTimeout(() => location.reload())")
        assert asked.value.type == "beforeunload"
        asked.value.dismiss()
        assert screen(lab.click("undo")) == before
