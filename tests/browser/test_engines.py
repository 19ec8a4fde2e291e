"""The main job in Chromium, Firefox and WebKit, and what only WebKit or Apple's devices need."""

import base64
import io
import json
from urllib.parse import quote

import numpy as np
import pytest
import samples
from deploying import is_saved
from driver import count_of
from engines import chromium_tab, firefox_tab, webkit_tab
from PIL import Image
from serving import Site

import nn
from nn.plots import LIGHT

LINK = "dataset=spiral3&activation=sigmoid&l2=0.001&changes=10~rate~0.03&at=25"
# WebDriver can see neither the console nor a download, so the page keeps both.
WATCH = """() => {
    window.complaints = [];
    console.error = error => complaints.push(String(error));
    addEventListener("error", ({message}) => complaints.push(message));
    HTMLAnchorElement.prototype.click = async function () {
        const reader = new FileReader();
        reader.onload = () => window.saved = reader.result.split(",")[1];
        reader.readAsDataURL(await (await fetch(this.href)).blob());
    };
}"""


@pytest.fixture
def site(built):
    with Site(built) as served:
        served.headers["Cache-Control"] = "no-store"  # so that the browser's own cache is no help
        yield served


@pytest.fixture(params=["chromium", "firefox", "webkit"])
def tab(request, playwright, browser):
    openers = {
        "chromium": lambda: chromium_tab(browser),
        "firefox": lambda: firefox_tab(playwright),
        "webkit": webkit_tab,
    }
    with openers[request.param]() as opened:
        yield opened


def start(tab, url):
    tab.goto(url)
    tab.rest().evaluate(WATCH)


def follow(tab, link):
    tab.evaluate(
        """link => new Promise(done => {
            addEventListener("hashchange", () => setTimeout(done), {once: true});
            location.hash = link;
        })""",
        link,
    )
    return tab.rest()


def saved_by(tab, button):
    tab.evaluate("() => { window.saved = '' }")
    tab.click(button).until("saved")
    return base64.b64decode(tab.evaluate("() => saved"))


def test_it_trains_exports_shares_and_then_works_with_the_server_gone(
    tab, site, built, lab, tmp_path
):
    start(tab, site.url + "#dataset=xor&model=perceptron&speed=max")
    assert "cannot be separated" in tab.click("train").read("message", "textContent")
    assert tab.click("set-model-mlp").click("train").number("test-score") == 1
    assert tab.click("set-dataset-iris").click("train").number("test-score") >= 0.9
    drawn = base64.b64decode(tab.read("plot-data", "toDataURL()").partition(",")[2])
    pixels = np.asarray(Image.open(io.BytesIO(drawn)).convert("RGB"), int)
    assert all(count_of(pixels, colour) > 100 for colour in LIGHT.classes[:3])

    assert nn.Model.from_json(saved_by(tab, "save-model")).network.sizes == (4, 6, 3)
    picture = Image.open(io.BytesIO(saved_by(tab.click("file").click("export"), "export-data-png")))
    assert count_of(np.asarray(picture.convert("RGB"), int), LIGHT.classes[2]) > 100
    tab.evaluate("() => document.getElementById('export-menu').hidePopover()")
    link = tab.click("share").read("share-link", "value").partition("#")[2]
    tab.evaluate("() => document.getElementById('share-dialog').close()")
    assert tab.number("test-loss") == lab.open(link).number("test-loss")
    assert follow(tab, LINK).number("test-loss") == lab.open(LINK).number("test-loss")
    assert json.loads(saved_by(tab, "save-model")) == json.loads(lab.download("save-model"))
    assert tab.evaluate("() => complaints") == []

    loss = follow(tab, "dataset=mnist&speed=max&at=0:64").number("test-loss")  # kept in cipher
    tab.until(is_saved(built))
    site.close()
    tab.reload()
    tab.rest().evaluate(WATCH)
    assert (tab.number("test-loss"), tab.read("message", "textContent")) == (loss, "")
    (tmp_path / "t.csv").write_text(samples.as_csv(), "utf-8")
    tab.choose("upload", tmp_path / "t.csv").until("rows.dataset.value === '90'")
    tab.rest().evaluate("() => document.querySelector('#offers button').click()")
    assert tab.rest().click("train").number("test-score") > 0.9
    loss = tab.number("test-loss")
    assert tab.click("undo").number("epoch") == 0
    assert tab.click("redo").number("test-loss") == loss

    code = "import js, statistics\nprint(hasattr(js, 'caches'))\nwhile True: pass"
    follow(tab, f"code={quote(code)}").until("!document.getElementById('code').hidden")
    tab.evaluate("() => document.getElementById('run-code').click()")
    tab.until("document.body.hasAttribute('data-stuck')")
    tab.until("document.getElementById('code-live').textContent === 'False\\n'")
    epoch = tab.number("epoch")
    # The page cuts off a worker that is slow to hear Stop, as any may be on a busy machine.
    tab.evaluate("() => { window.clock = Date.now; const t = clock(); Date.now = () => t }")
    tab.click("stop-code").until("document.getElementById('code-result').textContent")
    tab.evaluate("() => { Date.now = clock }")
    assert "Line 3: Stopped" in tab.read("code-output", "textContent")
    assert tab.rest().click("step").number("epoch") == epoch + 1
    assert tab.read("code", "text") == code
    assert tab.evaluate("() => complaints") == []


def test_holding_an_arrow_key_stays_within_webkits_history_limit(site):
    with webkit_tab() as tab:
        start(tab, site.url + "#speed=max&epochs=2&layers=2")
        tab.evaluate(
            """async () => {
                const field = document.getElementById("set-rate");
                for (let count = 0; count < 150; count++) {
                    const key = count % 2 ? "ArrowUp" : "ArrowDown";
                    field.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
                    while (document.body.dataset.state === "loading")
                        await new Promise(done => setTimeout(done));
                }
            }"""
        )
        tab.press("set-rate", "ARROW_UP").until("location.hash.includes('rate=0.03')")
        assert tab.click("train").number("epoch") == 2
        assert tab.evaluate("() => complaints") == []


IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) AppleWebKit/605.1.15"
MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15"
# Without wasm-gc Pyodide marks errors with a symbol, and calls C functions by way of JavaScript.
USES_WASM_GC = """() => {
    const {__PyRuntime, __PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET, HEAP32, error} = pyodide._module;
    const trampoline = HEAP32[(__PyRuntime + HEAP32[__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4]) / 4];
    return [typeof error !== "symbol", trampoline > 0];
}"""


@pytest.mark.parametrize(
    ("agent", "fingers", "uses_it"),
    [(IPHONE, 5, False), (MAC, 5, False), (MAC, 0, True)],
    ids=["iPhone", "iPad", "Mac"],
)
def test_apples_handhelds_do_without_wasm_gc(new_tab, lab, agent, fingers, uses_it):
    device = new_tab(user_agent=agent)
    device.page.add_init_script(
        f"Object.defineProperty(navigator, 'maxTouchPoints', {{value: {fingers}}})"
    )
    assert device.open(LINK).number("test-loss") == lab.open(LINK).number("test-loss")
    assert device.page.workers[0].evaluate(USES_WASM_GC) == [uses_it, uses_it]
