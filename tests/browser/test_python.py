"""The Python tab on the real runtime: the editor, Stop, and what code cannot reach."""

from urllib.parse import quote

import pytest
from deploying import app_of
from playwright.sync_api import expect
from solutions import RIGHT
from tours import tour

SOFTSIGN = "def activation(z):\n    return z / (1 + abs(z))"


def enter(lab, source):
    lab.page.get_by_test_id("code").click()
    lab.page.keyboard.press("Control+a")
    lab.page.keyboard.insert_text(source)
    return lab


def run(lab, source):
    return enter(lab, source).click("run-code").page.get_by_test_id("code-output").inner_text()


def code_of(lab):
    lab["code"].wait_for()
    return lab["code"].evaluate("editor => editor.text")


def test_the_editor_comes_late_and_keeps_what_is_typed_until_it_is_cleared(new_tab):
    lab = new_tab().open("speed=max&epochs=3")
    assert not [path for path in lab.site.requests if "codemirror" in path or "editor" in path]
    assert "nn.adam(0.02)" in code_of(lab.tab("python").type("set-rate", "0.02"))
    assert f"test: loss {lab.train().number('test-loss'):.4g}" in run(lab, code_of(lab))
    enter(lab.select("code-page", "activation"), "")
    lab.page.keyboard.press("Backspace")
    lab.page.keyboard.type("def activation(z):\nhalf = 0.5 * z\nreturn half", delay=40)
    lab.page.keyboard.press("Control+Enter")
    expect(lab["code-output"]).to_contain_text("now uses your activation")
    lab.page.keyboard.press("Escape")
    lab.page.keyboard.press("Tab")
    expect(lab["code-output"]).to_be_focused()
    loss, typed = lab.train().number("test-loss"), code_of(lab)
    lab.page.reload()
    assert (lab.wait().number("test-loss"), code_of(lab)) == (loss, typed)
    assert code_of(lab.click("undo").click("undo").select("code-page", "activation")) == typed
    lab.page.once("dialog", lambda dialog: dialog.accept())
    assert code_of(lab.click("clear-code")).startswith("# What each hidden neuron")
    assert lab.page.evaluate("localStorage.length") == 0


def test_a_links_code_waits_for_run_and_then_gives_its_authors_numbers(lab):
    source = f"print('<i>ran</i>')\n{SOFTSIGN}"
    assert code_of(lab.open(f"activation=own&at=4&code={quote(source)}")) == source
    assert ("not been run" in lab.message, lab["code-output"].inner_text()) == (True, "")
    expect(lab["code-given"]).to_be_visible()
    assert lab.click("run-code").number("epoch") == 4
    expect(lab["code-output"]).to_contain_text("<i>ran</i>")
    assert f"code={quote(source, safe=',:')}" in lab.share()


def test_the_rest_of_python_loads_on_demand_and_plots(lab):
    lab.open("at=2").tab("python").select("code-page", "look")
    assert "gradient's length" in lab.click("run-code")["code-output"].inner_text()
    assert lab["code-output"].locator("img").evaluate("image => image.naturalWidth") > 400
    source = (
        "import statistics, timeit, doctest, email.mime.text, xml.dom.minidom, unittest.mock\n"
        "import matplotlib.pyplot as plt\nplt.style.use('ggplot')\n"
        "plt.subplot(121, projection='3d').plot([1, 2], [1, 2], [1, 2])\n"
        "plt.subplot(122, title=r'η $\\sum x^2$').semilogy([1, 100])\n"
        "np.testing.assert_allclose(np.fft.fft([1, 2]), [3, -1])\n"
        "statistics.mean(np.polynomial.Polynomial([1, 2])(np.array([3.0])).tolist())"
    )
    assert run(lab, source).strip() == "7.0"
    assert lab["code-output"].locator("img").count() == 1


def test_an_exercise_is_checked_and_trains(lab):
    lab.open("speed=max&epochs=60").tab("python").select("code-page", "backprop")
    enter(lab, RIGHT["backprop"][0].replace(" / len(X)", "")).click("check-code")
    expect(lab["code-output"]).to_contain_text("The mean is missing")
    enter(lab, RIGHT["backprop"][0]).click("check-code")["train-code"].click()
    expect(lab["message"]).to_contain_text("has learned")
    lab.tab("steps").click("stage-1")["source"].locator("summary").click()
    expect(lab["stage-source"].locator("mark").first).to_contain_text("inputs @ layer.weights.mT")


@pytest.mark.parametrize(
    "source", ["while True: pass", "while True: print('x' * 99)", "while True: nn.fit(net, X, y)"]
)
def test_stop_ends_python_at_its_line(lab, source):
    lab.open("at=3").tab("python").select("code-page", "look")
    workers = lab.page.workers
    enter(lab, source)["run-code"].click()
    expect(lab["stop-stuck"]).to_be_visible()
    # The page cuts off a worker that is slow to hear Stop, as any may be on a busy machine.
    lab.page.evaluate("() => { window.clock = Date.now; const t = clock(); Date.now = () => t }")
    try:
        expect(lab.click("stop-code")["code-output"]).to_contain_text("Line 1: Stopped.")
    finally:
        lab.page.evaluate("() => { Date.now = clock }")
    assert (lab.number("epoch"), lab.page.workers) == (3, workers)


def test_a_part_that_hangs_for_good_is_cut_off_and_not_run_again(new_tab):
    lab = new_tab().open("speed=max&epochs=3").tab("python")
    source = (
        "def step(g, memory, rate):\n    memory['n'] = memory.get('n', 0) + 1\n"
        "    return -rate * g if memory['n'] < 100 else sum(range(10**15))"
    )
    run(lab, source)
    loss = lab.train().tab("network").number("test-loss")
    lab["train"].click()
    with lab.page.expect_worker():
        lab["stop-stuck"].click()
    expect(lab["message"]).to_contain_text("was not run again")
    assert lab.wait().click("resume-code").number("test-loss") == loss
    assert code_of(lab.tab("python")) == source


def test_code_has_no_network_no_storage_and_no_way_to_the_window(lab):
    lab.open("").tab("python").select("code-page", "look")
    source = """from pyodide.code import run_js
found = run_js('''() => {
    const names = [];
    for (let holder = globalThis; holder; holder = Object.getPrototypeOf(holder))
        names.push(...Object.getOwnPropertyNames(holder));
    return names.join(" ");
}''')().split()
wanted = "caches indexedDB navigator fetch XMLHttpRequest Worker importScripts recall postMessage"
[name for name in found if name in wanted.split()]"""
    assert run(lab, source).strip() == "['indexedDB']"  # which is storage.js's empty stand-in
    asks_the_page = """() => pyodide.runPython("from polyscript import xworker; xworker.sync")
        .isStuck().then(() => "answered", () => "refused")"""
    assert lab.page.workers[-1].evaluate(asks_the_page) == "refused"


def test_all_that_the_views_write_passes_the_check_on_replies(lab, built):
    edits = {
        (element, name, value)
        for visit in tour()
        for element, properties in visit.elements.items()
        for name, value in properties.items()
    }
    refused = """async ([module, edits]) => {
        const {isSafeEdit} = await import(module);
        return edits.filter(edit => !isSafeEdit(edit));
    }"""
    module = f"{lab.open('').site.url}app/{app_of(built).name}/supervise.js"
    assert lab.page.evaluate(refused, [module, [list(edit) for edit in edits]]) == []


def test_a_forged_reply_ends_the_worker(lab):
    lab.open("").tab("python").select("code-page", "look")
    forging = (
        "import __main__\nfrom nn.lab.ui.markup import Html\n__main__.session.screen.put("
        "'code-live', Html('<meta http-equiv=\"refresh\" content=\"0;url=blank.html\">'))"
    )
    with lab.page.expect_worker():
        enter(lab.tab("python"), forging)["run-code"].click()
    assert lab.wait().page.locator("meta[http-equiv=refresh]").count() == 0
