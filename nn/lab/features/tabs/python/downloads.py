"""Taking the code away: as a script, as a notebook, or the experiment for PyTorch."""

import json

from nn.lab.context import Download, Lab, Outcome
from nn.lab.engine.code import names
from nn.lab.engine.code.attempts import file_name
from nn.lab.engine.jobs import RefusalError, data_file
from nn.lab.features.tabs.python import script
from nn.lab.features.tabs.python.actions import require_short
from nn.lab.features.tabs.python.torch_script import torch_training_script
from nn.lab.transitions import paused

_PYTHON = "text/x-python"
_IMPORTS = {"np": "import numpy as np", "nn": "import nn"}  # that the page makes for any code


def on_download(lab: Lab, kind: str, source: str) -> Outcome:
    """Of the text in the editor, but for PyTorch."""
    require_short(source)  # or the editor has sent only the beginning
    if lab.is_moving:  # the script was held still, and is not of this epoch
        raise RefusalError("Pause first, so that the code is of the network on screen.")
    if kind == "torch":
        if lab.is_table_pending or lab.problem.dataset.obstacle:
            raise RefusalError("There are no rows to learn from yet.")
        made = Download("experiment_torch.py", _PYTHON, torch_training_script(lab).encode())
        return Outcome(paused(lab), downloads=(made,))
    name, cells = lab.state.selection.page, _cells(lab, source)
    name = name if name == "experiment" else f"my_{name}"  # never one that hides a module
    if kind == "notebook":
        made = Download(f"{name}.ipynb", "application/x-ipynb+json", _notebook(cells))
    else:
        text = "\n\n".join([f"# {script.NEEDS}", *cells]) + "\n"
        made = Download(f"{name}.py", _PYTHON, text.encode(errors="replace"))
    return Outcome(paused(lab), downloads=(made, *_companions(lab, "\n".join(cells))))


def _cells(lab: Lab, source: str) -> list[str]:
    """Code that leans on the page's names gets the lines that make them."""
    if source == script.shown(lab):
        return script.sections(lab)
    used = _borrowed(source)
    if not used & names.OF_THE_RUN:
        return [*(line for name, line in _IMPORTS.items() if name in used), source.strip()]
    tests = "X_test, y_test = problem.test.inputs, problem.test.targets"
    update = "update = None  # only the page has it"
    return [_IMPORTS["np"], *script.sections(lab), f"{tests}\n{update}", source.strip()]


def _borrowed(source: str) -> set[str]:
    try:
        return {name for _, borrowed in names.borrowed_by(source) for name in borrowed}
    except (SyntaxError, ValueError):  # it is saved as it is, to be mended elsewhere
        return set()


def _notebook(cells: list[str]) -> bytes:
    def cell(number: int, kind: str, text: str, **rest: object) -> dict[str, object]:
        return {"id": f"cell-{number}", "cell_type": kind, "metadata": {}, "source": text, **rest}

    code = (
        cell(n, "code", text, execution_count=None, outputs=[]) for n, text in enumerate(cells, 1)
    )
    notebook = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        "cells": [cell(0, "markdown", f"# From Perceptron Lab\n\n{script.NEEDS}"), *code],
    }
    return json.dumps(notebook, indent=1).encode()


def _companions(lab: Lab, source: str) -> list[Download]:
    """The files that it reads, and that the user has no copy of."""
    kind, files = "application/octet-stream", []
    if "mnist.npz" in source and (path := data_file("mnist.npz")):
        files.append(Download(path.name, kind, path.read_bytes()))
    if (own := lab.state.table) and own.file.name == "Pasted table" and own.file.name in source:
        files.append(Download(file_name(own.file), kind, lab.sources.uploads[own.file].read()))
    return files
