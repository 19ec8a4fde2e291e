"""Samples trained a second with plain SGD and cross-entropy, all in one tab."""

import json
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from benchmarks import rivals
from benchmarks.harness import PEERS, Bench, table
from nn.data import bundled, generated, prepare
from nn.site.runtime import runtime

ROUNDS, STACKED = 7, 20
_JOB = """
import json, warnings
import numpy as np
warnings.simplefilter("ignore")
def make(text):
    sizes, hidden, batch, inputs, classes = json.loads(text).values()
    x, y = np.array(inputs, float), np.array(classes)
    %s
make
"""
_OURS = """import nn
    many = sizes[-1] > 1
    net = nn.mlp(sizes, getattr(nn, hidden), nn.softmax if many else nn.sigmoid)
    t = nn.one_hot(y, sizes[-1]) if many else y
    return lambda n: nn.fit(net, x, t, nn.cross_entropy, nn.sgd(0.03), batch, n) and None"""
_STACK = f"""import nn
    seeds = range({STACKED})
    net, rule = nn.stack(nn.mlp(sizes, seed=seed) for seed in seeds), nn.sgd(0.03)
    return lambda n: nn.fit(net, x, y, nn.cross_entropy, rule, batch, n, True, seeds) and None"""
_SCIKIT = """from sklearn.neural_network import MLPClassifier
    return lambda epochs: MLPClassifier(
        sizes[1:-1], hidden, solver="sgd", alpha=0, batch_size=batch, learning_rate_init=0.03,
        momentum=0, max_iter=epochs, n_iter_no_change=epochs, shuffle=False).fit(x, y) and None"""
_SCRIPTS = (
    "convnetjs/build/convnet.js",
    "@tensorflow/tfjs/dist/tf.min.js",
    "@tensorflow/tfjs-backend-wasm/dist/tf-backend-wasm.min.js",
)


def _rows(page: Page) -> Iterator[list[str]]:
    spiral, digits = generated.spiral(size=1280), bundled.digits()
    mnist = bundled.mnist(runtime() / "extras/mnist.npz")
    for sizes, hidden, batch, data in (
        ([2, 4, 2, 1], "tanh", 10, spiral),
        ([2, 8, 8, 1], "tanh", 10, spiral),
        ([2, 64, 64, 1], "tanh", 32, spiral),
        ([64, 32, 10], "relu", 32, digits),
        ([784, 128, 10], "relu", 64, mnist),
    ):
        inputs = prepare(data, 1, scaling="shared").train.inputs[:2560]
        job = {"sizes": sizes, "hidden": hidden, "batch": batch, "inputs": inputs.tolist()}
        job["classes"] = data.targets[: len(inputs)].astype(int).tolist()
        raced = page.evaluate("([job, n]) => race(JSON.parse(job), n)", [json.dumps(job), ROUNDS])
        *scripts, scikit, ours = (median(speeds) for speeds in raced.values())
        speeds = [f"{speed:,.0f}" for speed in (ours, scikit, *scripts)]
        name = f"{'-'.join(map(str, sizes))} {hidden}, {batch}"
        yield [name, *speeds, f"{ours / max(scripts):.2f}×", f"{ours / scikit:.2f}×"]


def _stacked_rows(page: Page) -> Iterator[list[str]]:
    data = generated.spiral(size=1280)
    inputs, classes = prepare(data, 1, scaling="shared").train.inputs, data.targets.astype(int)
    for sizes in ([2, 2, 1], [2, 4, 2, 1], [2, 8, 8, 1], [2, 16, 16, 1]):
        job = {"sizes": sizes, "hidden": "tanh", "batch": 10, "inputs": inputs.tolist()}
        job["classes"] = classes.tolist()
        race = "([job, n]) => race(JSON.parse(job), n, ['ConvNetJS', 'nn', 'stack'])"
        theirs, one, each = map(median, page.evaluate(race, [json.dumps(job), ROUNDS]).values())
        speeds = [f"{speed:,.0f}" for speed in (one, STACKED * each, theirs)]
        ratios = [f"{STACKED * each / other:.2f}×" for other in (one, theirs)]
        yield ["-".join(map(str, sizes)), *speeds, *ratios]


def run(bench: Bench) -> None:
    rivals.javascript_libraries()
    rivals.stock_pyscript()
    ours, package = (
        bench.url + next((PEERS / "lab").rglob(name)).relative_to(PEERS).as_posix()
        for name in ("pyodide.mjs", "nn.zip")
    )
    with bench.tab() as page:
        page.goto(bench.url + "blank.html")
        for script in _SCRIPTS:
            page.add_script_tag(url=f"{bench.url}node_modules/{script}")
        page.add_script_tag(path=Path(__file__).with_suffix(".js"))
        stock = bench.url + "stock/pyodide/pyodide.mjs"
        page.evaluate("a => addPython(...a)", ["scikit", stock, ["scikit-learn"], _JOB % _SCIKIT])
        page.evaluate("a => addPython(...a)", ["nn", ours, ["numpy"], _JOB % _OURS, package])
        heads = [
            "Network, batch",
            "nn.fit",
            "scikit-learn",
            *page.evaluate("Object.keys(engines)")[:3],
        ]
        table("Samples a second", [*heads, "÷ best JavaScript", "÷ scikit-learn"], _rows(page))
        page.evaluate("a => addPython(...a)", ["stack", ours, ["numpy"], _JOB % _STACK, package])
        heads = ["Network", "One", f"A stack of {STACKED}", "ConvNetJS", "÷ one", "÷ ConvNetJS"]
        table("Samples a second, over all networks", heads, _stacked_rows(page))
