"""Loading, and fitting the screen."""

import gzip
import shutil
import subprocess
import sys
from pathlib import Path

import known_answers
import pytest
from engines import UNTIL
from playwright.sync_api import expect
from serving import PREFIX

from nn.plots import DARK

ROOT = Path(__file__).parents[2]


def test_progress_shows_and_an_early_train_is_honoured(new_tab):
    lab = new_tab()
    lab.site.faults["matplotlib*"] = "stalled"
    lab.page.goto(lab.site.url)
    lab["train"].click()
    expect(lab["train"]).to_have_text("Waiting…")
    lab["set-dataset-xor"].click()
    lab["set-speed"].select_option("max")
    lab.page.wait_for_function("document.getElementById('loading-bar').value > 0.5")
    assert (lab.state, lab["loading-bar"].evaluate("bar => bar.value < 1")) == ("loading", True)
    frame = lab["plot-network"].bounding_box()
    lab.site.released.set()
    assert lab.wait("done").number("epoch") == 40
    assert lab["plot-network"].bounding_box() == frame  # nothing jumped
    assert not lab.page.evaluate("crossOriginIsolated")


def test_the_download_before_the_first_plots_is_at_most_11_mb(new_tab, built):
    lab = new_tab().open("")
    paths = {path.removeprefix(PREFIX) or "index.html" for path in lab.site.requests}
    assert sum(len(gzip.compress((built / path).read_bytes())) for path in paths) <= 11e6


def test_python_comes_first_and_boots_while_the_wheels_are_held_up(new_tab):
    lab = new_tab()
    lab.site.faults["matplotlib*"] = "stalled"
    with lab.page.expect_worker() as started:
        lab.page.goto(lab.site.url)
    has_numpy = """globalThis.pyodide?.runPython("import sys; 'nn' in sys.modules")"""
    started.value.evaluate(UNTIL, has_numpy)
    names = [path.rpartition("/")[2].partition("-")[0] for path in lab.site.requests]
    assert names.index("pyodide.asm.wasm") < names.index("numpy") < names.index("matplotlib")
    lab.site.released.set()
    lab.wait()
    large = [path for path in lab.site.requests if path.endswith((".wasm", ".whl", ".zip", ".mjs"))]
    assert len(large) == len(set(large))


@pytest.mark.parametrize("link", ["dataset=MNIST", "lesson=digits"])
def test_a_link_to_mnist_asks_for_it_at_once_and_only_once(new_tab, link):
    lab = new_tab()
    lab.site.faults["pyodide.asm.wasm"] = "stalled"
    with lab.page.expect_request("**/mnist.npz"):
        lab.page.goto(f"{lab.site.url}#{link}")
    lab.site.released.set()
    assert lab.wait().number("rows") == 12_000
    assert sum(path.endswith("mnist.npz") for path in lab.site.requests) == 1


def test_a_tabs_code_is_imported_when_it_is_first_opened(new_tab):
    lab = new_tab().open("")
    is_imported = """pyodide.runPython("import sys; 'nn.lab.features.tabs.steps' in sys.modules")"""
    assert not lab.page.workers[0].evaluate(is_imported)
    has_help = "from matplotlib.lines import Line2D; 'set' in vars(Line2D)"  # costly to write
    assert not lab.page.workers[0].evaluate("code => pyodide.runPython(code)", has_help)
    assert lab.tab("steps").page.workers[0].evaluate(is_imported)


def test_the_known_answers_hold_inside_pyodide(new_tab, built):
    lab = new_tab()
    lab.open_blank()
    runtime, package = (
        lab.site.url + next(built.rglob(name)).relative_to(built).as_posix()
        for name in ("pyodide.mjs", "nn.zip")
    )
    source = Path(known_answers.__file__).read_text("utf-8")
    passed = lab.page.evaluate(
        """async ([runtime, package_, source]) => {
            const pyodide = await (await import(runtime)).loadPyodide({packages: ["numpy"]});
            pyodide.unpackArchive(await (await fetch(package_)).arrayBuffer(), "zip");
            return pyodide.runPython(source).toJs();
        }""",
        [runtime, package, source + "\n[check() or name for name, check in CHECKS.items()]"],
    )
    assert passed == list(known_answers.CHECKS)


def test_a_laptop_needs_no_scrolling_and_plots_follow_resizes(lab):
    lab.open("dataset=penguins")
    assert lab.page.locator(".bench").evaluate("e => e.getBoundingClientRect().bottom") <= 768
    assert lab.page.locator(".controls").evaluate("e => e.scrollHeight <= e.clientHeight")
    before = lab.picture("plot-network")
    lab.page.set_viewport_size({"width": 1600, "height": 900})
    lab.wait_for_change("plot-network", before)
    assert lab["plot-network"].evaluate("c => c.width === c.clientWidth")


def test_a_dark_phone_is_sharp_and_works_by_touch(new_tab):
    phone = {"viewport": {"width": 360, "height": 780}, "device_scale_factor": 2, "has_touch": True}
    lab = new_tab(color_scheme="dark", **phone).open("layers=8,8,8,8,8,8")
    assert lab["plot-data"].evaluate("c => c.width === 2 * c.clientWidth")
    assert bytes(lab.pixels("plot-data")[0, 0].tolist()).hex() == DARK.paper[1:]
    assert lab.pick("xor").page.url.count("dataset=xor") == 1
    lab["tab-network"].tap()
    lab["neuron-7.0"].tap()
    assert lab.wait().type("weight-b7.1", "2").number("weight-b7.1") == 2
    expect(lab["train"]).to_be_in_viewport()
    assert lab.page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_development_server_shows_an_edit_on_reload(browser, tmp_path):
    page = browser.new_page()
    ignore = shutil.ignore_patterns(".*", "__pycache__", "tests", "benchmarks")
    copy = shutil.copytree(ROOT, tmp_path / "copy", ignore=ignore)
    command = [sys.executable, "-m", "nn.site", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=copy, stdout=subprocess.PIPE, text=True) as server:
        try:
            page.goto(next(line for line in server.stdout if "http" in line).split()[-1])
            expect(page.locator("#about")).to_contain_text("inside a ring")
            catalog = copy / "nn/lab/settings/catalog.py"
            catalog.write_text(catalog.read_text("utf-8").replace("a ring", "a hoop"), "utf-8")
            page.reload()
            expect(page.locator("#about")).to_contain_text("inside a hoop")
        finally:
            page.close()
            server.terminate()
