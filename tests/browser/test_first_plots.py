"""The plots that the build drew, which show while Python loads."""

import io
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

CANVASES = ("plot-data", "plot-network", "plot-history", "plot-activation")


def while_loading(new_tab, link="", **options):
    lab = new_tab(**options)
    lab.site.faults["matplotlib*"] = "stalled"
    lab.page.goto(lab.site.url + link)
    lab.page.wait_for_selector("#app:enabled")
    return lab


def pictures(lab):
    """The file behind each canvas that has one."""
    styles = {
        name: lab[name].evaluate("c => getComputedStyle(c).backgroundImage") for name in CANVASES
    }
    return {name: re.search('app/[^"]+', s)[0] for name, s in styles.items() if s != "none"}


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_they_are_the_plots_that_python_then_draws(new_tab, built, scheme):
    lab = while_loading(new_tab, color_scheme=scheme, device_scale_factor=1.5)
    files = pictures(lab)
    assert list(files) == list(CANVASES)
    expect(lab["data-legend"]).to_be_visible()
    legend = lab["data-legend"].inner_text()
    lab.site.released.set()
    assert (pictures(lab.wait()), lab["data-legend"].inner_text()) == ({}, legend)

    def difference(canvas):
        """Of the pixels that are plainly unlike, with the canvas at the picture's size."""
        picture = Image.open(io.BytesIO((built / files[canvas]).read_bytes())).convert("RGB")
        width, height = re.search(r"(\d+)x(\d+)\.webp", files[canvas]).groups()
        lab[canvas].evaluate(f"c => c.style.cssText = 'width: {width}px; height: {height}px'")
        lab.page.wait_for_function(
            "([id, size]) => `${window[id].width},${window[id].height}` === size",
            arg=[canvas, f"{picture.width},{picture.height}"],
        )
        return (np.abs(lab.wait().pixels(canvas) - np.asarray(picture)).max(axis=2) > 60).mean()

    assert {canvas: difference(canvas) < 0.01 for canvas in CANVASES} == dict.fromkeys(
        CANVASES, True
    )
    lab.open("sample=2&seed=2")
    assert difference("plot-data") > 0.02


def test_they_nearly_fill_their_frames_in_any_window(new_tab):
    lab = while_loading(new_tab)
    for width, height in (
        (1366, 625),
        (1280, 720),
        (1920, 950),
        (1024, 700),
        (768, 1024),
        (390, 844),
    ):
        lab.page.set_viewport_size({"width": width, "height": height})
        for canvas, file in pictures(lab).items():
            across, up = map(int, re.search(r"(\d+)x(\d+)\.webp", file).groups())
            if box := lab[canvas].bounding_box():  # a phone shows only some
                assert 0.8 < (box["width"] / box["height"]) / (across / up) < 1.25, (width, canvas)


def test_they_never_stand_for_other_settings(new_tab):
    linked = while_loading(new_tab, "#seed=2")
    assert not [path for path in linked.site.requests if "first-plots" in path]
    expect(linked["set-layers"]).to_be_hidden()
    assert_none_shown(linked)
    chosen = while_loading(new_tab)
    for harmless in ("train", "tab-evaluate"):
        chosen[harmless].click()
    assert pictures(chosen)
    chosen["set-dataset-xor"].click()
    assert_none_shown(chosen)
    pasted = while_loading(new_tab)
    pasted.page.evaluate("location.hash = 'dataset=iris'")
    assert_none_shown(pasted)


def assert_none_shown(lab):
    expect(lab["data-legend"]).to_be_hidden()
    assert pictures(lab) == {}
    lab.page.close()
