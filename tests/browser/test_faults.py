"""Files that fail, a worker that dies, and browsers that withhold things."""

import json
import re
from fnmatch import fnmatch

import pytest
import samples
from driver import RESTING, Driver
from playwright.sync_api import expect
from serving import Site

from scripts.browser import chromium_path

FILES = [
    "loader.js", "apple.js", "downloads.js", "guard.js", "responses.js", "site.js", "storage.js",
    "vault.js", "pyodide.js", "page.py", "address.py", "gestures.py", "worker_client.py", "dom.py",
    "pointing.py", "viewing.py",
    "worker.py", "nn.zip", "core.js", "core-*.js", "error-*.js", "micropython.mjs",
    "micropython.wasm", "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json",
    "python_stdlib.zip", "*.whl",
]  # fmt: skip


def expecting_errors(lab):
    """Only requests to other origins still count."""
    lab.complaints[:] = [each for each in lab.complaints if "left the site" in each]


def wait_out_the_patience(lab):
    """More than once, because what is still on its way gives signs of life."""
    for _ in range(200):
        if lab.page.evaluate("document.body?.dataset.state === 'error'"):
            return
        lab.page.clock.fast_forward(31_000)
    pytest.fail("The page never gave up.")


def test_every_file_that_starting_needs_is_tried_below(new_tab):
    requested = {path.rsplit("/", 1)[1] for path in new_tab().open("").site.requests}
    untried = {name for name in requested if not any(fnmatch(name, each) for each in FILES)}
    assert {name for name in untried if not name.endswith((".png", ".svg", ".webp"))} == {""}


def is_module(name):
    return name.endswith(".js") or name == "micropython.mjs"


def test_only_javascript_modules_mind_a_wrong_mime_type(new_tab):
    lab = new_tab()
    lab.site.faults = {name: "wrong type" for name in FILES if not is_module(name)}
    assert lab.open("").state == "ready"


@pytest.mark.parametrize("fault", ["missing", "cut short", "stalled", "wrong type"])
def test_each_file_can_fail(new_tab, fault):
    lab = new_tab(viewport={"width": 360, "height": 200})  # little to paint, at so many loads
    lab.site.headers["Cache-Control"] = "no-store"
    lab.page.clock.install()
    for name in filter(is_module, FILES) if fault == "wrong type" else FILES:
        lab.open_blank()
        lab.site.faults, lab.site.requests = {name: fault}, []
        lab.page.goto(lab.site.url, wait_until="commit")
        lab["retry"].wait_for(state="attached")
        if fault == "stalled":
            while not any(fnmatch(path, f"*/{name}") for path in lab.site.requests):
                lab.page.evaluate("new Promise(done => requestAnimationFrame(done))")
            wait_out_the_patience(lab)
        assert "could not start" in lab.wait("error").message, name
        expect(lab["retry"]).to_be_visible()
    lab.page.close()
    expecting_errors(lab)


@pytest.mark.parametrize("host", ["localhost", "school.test"], ids=["secure", "plain http"])
def test_a_wheel_with_one_bit_changed_is_refused(browser, built, host):
    with Site(built) as site, browser.new_context(service_workers="block") as context:
        site.faults["six*.whl"] = "altered"  # in its last byte, which no sum of the zip covers
        lab = Driver(context, site)
        lab.page.goto(site.url.replace("localhost", host))
        assert lab.page.evaluate("isSecureContext") == (host == "localhost")
        assert re.search(r"six\S+ could not .* arrived damaged", lab.wait("error").message)
        site.faults.clear()
        with lab.page.expect_navigation():
            lab["retry"].click()
        assert lab.wait().state == "ready"


@pytest.mark.parametrize("fault", ["stalled halfway", "cut when released"])
@pytest.mark.parametrize("share", [0.2, 0.6, 0.95], ids=["styles", "controls", "end"])
def test_half_a_page_gives_a_message(new_tab, fault, share):
    lab = new_tab()
    lab.site.faults, lab.site.share_sent = {"": fault}, share
    lab.page.clock.install()
    lab.page.goto(lab.site.url, wait_until="commit")
    # Cut any sooner, the browser may drop what it has, and then no page can say anything.
    while not lab.page.evaluate("'PATIENCE' in window"):
        pass
    if fault == "cut when released":
        lab.site.released.set()
    wait_out_the_patience(lab)
    expect(lab["message"]).to_be_in_viewport()
    expect(lab["retry"]).to_be_in_viewport()
    assert "could not start" in lab.message
    expecting_errors(lab)


def test_a_browser_that_is_too_old_is_told_so_before_python_is_downloaded(new_tab):
    lab = new_tab()
    lab.page.add_init_script("delete Promise.withResolvers")
    lab.page.goto(lab.site.url)
    assert "This browser is too old" in lab.wait("error").message
    assert not [path for path in lab.site.requests if path.endswith((".wasm", ".whl"))]


def test_no_javascript_error_can_end_the_pages_python(new_tab):
    lab = new_tab().open("speed=max&epochs=3")
    lab.page.evaluate(
        """() => {
            const fail = () => { throw new Error("a fault") };
            const button = document.getElementById("step");
            button.closest = fail;
            for (let count = 0; count < 100; count++) button.click();
            delete button.closest;
            Object.defineProperty(button, "value", {get: fail, configurable: true});
            for (let count = 0; count < 100; count++) button.click();
            delete button.value;
        }"""
    )
    assert sum("a fault" in each for each in lab.complaints) >= 200
    assert lab.train().number("epoch") == 3
    expecting_errors(lab)


def test_a_link_whose_dataset_is_missing_still_starts(new_tab):
    lab = new_tab()
    lab.site.faults["mnist.npz"] = "missing"
    assert "Could not download MNIST" in lab.open("dataset=mnist").message
    expecting_errors(lab)


def test_retry_recovers(new_tab):
    lab = new_tab()
    lab.site.faults["numpy*"] = "cut short"
    lab.page.goto(lab.site.url + "#dataset=iris")
    assert "numpy" in lab.wait("error").message
    lab.site.faults.clear()
    with lab.page.expect_navigation():
        lab["retry"].click()
    assert lab.wait().number("rows") == 150
    expecting_errors(lab)


def test_a_slow_download_that_is_moving_is_no_failure(new_tab):
    lab = new_tab()
    lab.site.faults["pyodide.asm.wasm"] = "trickle"
    lab.page.clock.install()
    lab.page.goto(lab.site.url)
    lab.page.wait_for_function("document.getElementById('loading-bar')?.value > 0.3")
    for _ in range(5):
        before = lab["loading-bar"].evaluate("bar => bar.value")
        lab.page.clock.fast_forward(20_000)
        lab.site.drip.release()
        lab.page.wait_for_function(f"document.getElementById('loading-bar').value > {before}")
    lab.site.released.set()
    assert lab.wait().state == "ready"


def test_blocked_storage_does_not_stop_the_page(playwright, built, tmp_path):
    (tmp_path / "Default").mkdir()  # as with "block all cookies" in the browser's settings
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default/Preferences").write_text(json.dumps(blocked))
    options = {
        "executable_path": chromium_path(),
        "channel": None if chromium_path() else "chromium",
    }
    with (
        Site(built) as site,
        playwright.chromium.launch_persistent_context(tmp_path, **options) as context,
    ):
        lab = Driver(context, site).open("speed=max")
        assert (
            lab.page.evaluate("try { localStorage } catch (error) { error.name }")
            == "SecurityError"
        )
        assert (lab.train().number("epoch"), lab.complaints) == (100, [])


def test_no_webassembly_and_no_server_are_explained(new_tab, built):
    lab = new_tab()
    lab.page.goto((built / "index.html").as_uri())
    assert "needs a web server" in lab.wait("error").message
    lab.page.add_init_script("delete globalThis.WebAssembly")
    lab.page.goto(lab.site.url)
    assert "WebAssembly turned off" in lab.wait("error").message
    lab.complaints.clear()


RAISE = """pyodide.runPython("session.tick = lambda _: 1 / 0")"""


def test_a_worker_that_raises_or_dies_comes_back_to_the_same_place(new_tab):
    lab = new_tab().open("speed=max&epochs=7").use_table("t.csv", samples.as_csv())
    lab.select("target", "1").train().type("set-rate", "0.02").click("step").tab("table")
    lab.select("role-2", "ignored").train().type("set-rate", "0.05").click("step")

    def snapshot():
        numbers = [lab.number(name) for name in ("epoch", "train-loss", "rows")]
        fields = [lab[name].input_value() for name in ("target", "set-rate", "role-2")]
        return numbers, fields, lab.picture("plot-data")

    before = snapshot()
    for harm in (RAISE, "setTimeout(close)"):
        with lab.page.expect_worker():
            lab.page.workers[-1].evaluate(harm)
            if harm is RAISE:
                lab["step"].click()
        expect(lab["message"]).to_contain_text("back where you were")
        lab.wait(*RESTING)
        assert snapshot() == before
    assert lab.click("step").number("epoch") == 9
    expecting_errors(lab)


def test_training_goes_on_in_a_hidden_tab(new_tab):
    lab = new_tab().open("dataset=xor&speed=fast")
    lab.page.evaluate(
        "Object.defineProperty(document, 'hidden', {value: true}); setTimeout = () => 0; null"
    )
    assert lab.train().number("epoch") == 40


def test_the_policy_confines_the_page_and_its_worker_to_their_origin(new_tab):
    lab = new_tab().open("")
    elsewhere = lab.site.url.replace("localhost", "127.0.0.1") + "NOTICES.txt"
    attempt = "url => fetch(url, {mode: 'no-cors'}).then(() => 'sent', () => 'refused')"
    for scope in (lab.page.workers[0], lab.page):
        assert scope.evaluate(attempt, elsewhere) == "refused"
    assert not [path for path in lab.site.requests if "NOTICES" in path]
    lab.page.close()
    lab.complaints.clear()
