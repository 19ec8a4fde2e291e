"""site.js: what downloads.js may fetch, with each file's size and hash, and in what order."""

import base64
import hashlib
import json
from fnmatch import fnmatch
from pathlib import Path

from nn.lab.course import steps_of
from nn.lab.settings import links
from nn.lab.settings.catalog import SOURCES
from nn.lab.settings.lesson_catalog import LESSONS

# In the order of need: the controls, then Python, then what worker.py installs.
_START = (
    "micropython.wasm", "*.py", "pyodide.mjs", "pyodide.asm.mjs", "pyodide-lock.json",
    "pyodide.asm.wasm", "python_stdlib.zip", "nn.zip", "numpy-*.whl", "[!m]*.whl", "*.whl",
)  # fmt: skip


def integrity(data: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()


def site_module(app_files: dict[str, bytes], packed: Path) -> bytes:
    """Its paths are relative to the app's folder."""
    runtime = f"../../runtime/{packed.name}"
    everything = app_files | {
        f"{runtime}/{path.relative_to(packed).as_posix()}": path.read_bytes()
        for path in sorted(packed.glob("*/*"))
    }
    start = {
        path: data
        for pattern in _START
        for path, data in everything.items()
        if fnmatch(path.rpartition("/")[2], pattern)
    }
    extras = {
        path.rpartition("/")[2].removesuffix(".bin"): path
        for path in everything
        if path.startswith(f"{runtime}/extras/")
    }
    facts = {
        "runtime": runtime,
        "files": {
            path: {"size": len(everything[path]), "integrity": integrity(everything[path])}
            for path in (*start, *extras.values())
        },
        "startFiles": list(start),
        "extras": extras,
        "wantedByLinks": {part: extras[file] for part, file in _files_of_links().items()},
    }
    lines = (f"export const {name} = {json.dumps(value)};\n" for name, value in facts.items())
    return "".join(lines).encode()


def _files_of_links() -> dict[str, str]:
    """The parts of a link that call for a dataset's file."""
    datasets = {f"dataset={name}": name for name in SOURCES}
    for name in LESSONS:
        datasets[f"lesson={name}"] = links.read(steps_of(name)[0].link).choices.get("dataset", "")
    files = {part: SOURCES[name].file for part, name in datasets.items() if name}
    return {part: file for part, file in files.items() if file}
