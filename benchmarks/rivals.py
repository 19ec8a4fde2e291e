"""The peers, fetched from their registries into an ignored folder."""

import json
import shutil
from pathlib import Path

from benchmarks.harness import PEERS
from nn.site.downloads import pyodide_wheels
from nn.site.node import run_node
from nn.site.runtime import PACKAGES, WHEELS_LOCK, unpack

JAVASCRIPT = ("convnetjs@0.3.0", "@tensorflow/tfjs@4.22.0", "@tensorflow/tfjs-backend-wasm@4.22.0")

_STOCK_PAGE = """<!doctype html><link rel="icon" href="data:,">
<script type="module" src="pyscript/core.js"></script>
<script type="py" config='{"interpreter": "./pyodide/pyodide.mjs",
  "packages": ["numpy", "matplotlib"], "packages_cache": "passthrough"}'>
import numpy as np
from matplotlib.figure import Figure
from pyscript import display

figure = Figure()
figure.add_subplot().plot(np.arange(10) ** 2)
display(figure)
</script>
"""


def javascript_libraries() -> None:
    if not (PEERS / "node_modules/.package-lock.json").exists():
        options = ["--prefix", ".", "--no-save", "--ignore-scripts", "--loglevel=error"]
        run_node("npm", ["install", *options, *JAVASCRIPT], PEERS)


def stock_pyscript() -> Path:
    """PyScript, Pyodide and its wheels as published, with a page that draws one figure."""
    folder = PEERS / "stock"
    if not (folder / "index.html").exists():
        unpack(*PACKAGES["pyscript"][:2], ["dist/*"], folder / "pyscript")
        unpack(*PACKAGES["pyodide"], folder / "pyodide")
        unpack(*WHEELS_LOCK, folder)
        known = json.loads((folder / "pyodide-lock.json").read_text())["packages"]
        wanted = ["matplotlib", "scikit-learn"]
        for name in wanted:
            wanted += [need for need in known[name]["depends"] if need not in wanted]
        for wheel in pyodide_wheels({known[n]["file_name"]: known[n]["sha256"] for n in wanted}):
            shutil.copy(wheel, folder / "pyodide")
        lock = folder / "pyodide/pyodide-lock.json"
        lock.write_text(json.dumps({**json.loads(lock.read_text()), "packages": known}))
        (folder / "index.html").write_text(_STOCK_PAGE)
    return folder
