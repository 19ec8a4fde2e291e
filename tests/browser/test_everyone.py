"""Accessibility and small screens."""

import pytest
import samples

from nn.site.runtime import unpack

AXE = "axe-core@4.14.1", "e6b0ce02b84d892e2e33e403485e7f3d6c29e2be6df65daf44d89ba564139745"
VIOLATIONS = """async options => (await axe.run({resultTypes: ["violations"], ...options}))
    .violations
    .flatMap(({id, nodes}) => nodes.map(({html}) => [id, html.slice(0, 120)]))"""
# A theme changes nothing but colours.
RULES = {"dark": {"runOnly": ["color-contrast", "link-in-text-block"]}, "light": {}}


def tour(lab):
    """Brings every tab and dialog into view in turn."""
    lab.open("dataset=xor&model=perceptron&speed=max&solved=1&task=Try+it").train()
    lab.page.evaluate("document.querySelectorAll('details').forEach(more => more.open = true)")
    yield "perceptron"
    lab.open("dataset=drawn&layers=12,3,3,3,3,3&speed=max&epochs=3").train().tab("network").click(
        "neuron-1.0"
    )
    yield "drawing"
    lab.tab("compare").click("pin").click("trial-dropout")
    lab["trial-status"].get_by_text("Finished").wait_for()
    yield "compare"
    lab.open("lesson=backprop").click("unfold")
    yield "lesson"
    lab.open("assignment=A&goal=90&question=Why&task=Go&epochs=1&size=20").type("student-name", "A")
    link = lab.click("hand-in")["hand-in-link"].input_value()
    yield "hand in"
    lab.page.keyboard.press("Escape")
    lab.click("lessons").click("open-marking")["hand-ins"].fill(f"{link} {link[:-20]}")
    lab.click("mark-pasted")["marking-progress"].wait_for(state="hidden")
    yield "marking"
    lab.click("marking-close")
    lab.click("unfold").open("dataset=digits&at=2").tab("evaluate")
    yield "digits"
    lab.open("speed=max&epochs=9").upload("upload", "t.csv", samples.as_csv())
    yield "the question of the target"
    lab.select("target", "5").train()
    lab.tab("signals").click("signals-landscape").select("slice", "weights")
    yield "landscape"
    lab.click("signals-layers")
    for name in ("table", "signals", "steps", "evaluate", "predict"):
        lab.tab(name)
        yield name
    lab.tab("python").select("code-page", "backprop").click("check-code")["code"].wait_for()
    yield "python"
    lab.tab("predict").upload("batch", "t.csv", samples.as_csv())
    yield "predictions"
    lab.select("target", "1").tab("evaluate")
    yield "regression"
    lab.open("at=3").tab("network")
    openers = "share lessons file export paste help-button all-datasets view inputs enlarge-history"
    for opener in openers.split():
        lab.click(opener)
        yield opener
        lab.page.keyboard.press("Escape")


def test_axe_finds_no_violation_in_light_or_dark(new_tab, tmp_path):
    unpack(*AXE, ["axe.min.js"], tmp_path)
    lab = new_tab().open("")
    lab.page.evaluate((tmp_path / "axe.min.js").read_text("utf-8"))
    found, schemes = set(), list(RULES)
    for scene in tour(lab):
        schemes.reverse()  # each change of theme draws every plot again
        for scheme in schemes:
            lab.page.emulate_media(color_scheme=scheme)
            found |= {
                (*each, scene, scheme) for each in lab.page.evaluate(VIOLATIONS, RULES[scheme])
            }
    assert sorted(found) == []


@pytest.mark.parametrize(("width", "height"), [(360, 740), (683, 384)], ids=["phone", "zoomed"])
def test_nothing_scrolls_sideways(new_tab, width, height):
    is_phone = width < height
    lab = new_tab(viewport={"width": width, "height": height}, has_touch=is_phone)
    overflow = """[document.documentElement, ...document.querySelectorAll('dialog, [popover]')]
        .some(each => each.scrollWidth > each.clientWidth)"""
    # iOS would zoom in on a field with smaller text, and so widen the page.
    zooms = """matchMedia('(pointer: coarse)').matches
        && [...document.querySelectorAll('input[type=text], select, textarea')]
            .some(field => parseFloat(getComputedStyle(field).fontSize) < 16)"""
    assert lab.page.evaluate("matchMedia('(pointer: coarse)').matches") == is_phone
    assert [scene for scene in tour(lab) if lab.page.evaluate(f"({overflow}) || ({zooms})")] == []


def test_the_result_is_announced_and_the_run_is_not(lab):
    lab.open("dataset=moons&speed=fast").page.evaluate(
        """() => {
            window.heard = [];
            for (const region of document.querySelectorAll('[role=status], [aria-live=polite]'))
                new MutationObserver(() => region.innerText && heard.push(region.innerText))
                    .observe(region, {childList: true, subtree: true, characterData: true});
        }"""
    )
    assert lab.train().page.evaluate("heard") == [lab.message]
    assert "%" in lab.message


def test_reduced_motion_gets_a_few_stills_and_the_same_result(new_tab, lab):
    calm = new_tab(reduced_motion="reduce").open("dataset=xor")
    calm["plot-data"].evaluate(
        """canvas => {
            const context = canvas.getContext("2d"), draw = context.drawImage;
            window.times = [];
            context.drawImage = (...a) => (times.push(performance.now()), draw.apply(context, a));
        }"""
    )
    times = calm.train().page.evaluate("times")
    assert 2 <= len(times) <= 3 + (times[-1] - times[0]) / 1000
    assert calm.number("test-loss") == lab.open("dataset=xor&at=40").number("test-loss")
