"""The browser's Python: PyScript, MicroPython, Pyodide and its wheels, packed once and cached."""

import hashlib
import io
import json
import shutil
import tarfile
import zipfile
from fnmatch import fnmatch
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
from fontTools import subset
from fontTools.ttLib import TTFont

from nn.data import bundled
from nn.site import extras
from nn.site.cache import cache_folder
from nn.site.downloads import WHEELS_RELEASE, npm_package, pyodide_wheels, sha256
from nn.site.licences import write_licences
from nn.site.node import run_node

HERE = Path(__file__).parent
# These change as seldom as the runtime, so beside it an open tab still finds them after a redeploy.
_DATASETS = sorted(bundled.FOLDER.glob("[!.]*.gz"))

# folder: npm package, its SHA-256, and the files to take from it
PACKAGES = {
    "pyscript": (
        "@pyscript/core@0.7.31",
        "b2ca1a0c0956aebd990a7c8524cca1eb061444a8319a7264d2f31ef30bea276a",
        ["LICENSE", "dist/core.js", "dist/core-*.js", "dist/error-*.js", "dist/codemirror*.js",
         "dist/index-*.js", "src/3rd-party-licenses/codemirror.license.txt"],
    ),
    "micropython": (
        "@micropython/micropython-webassembly-pyscript@1.28.0-6",
        "1f22644874da319a46bf607840d518cca320d67b16b21fb2633cd1147a7a198b",
        ["micropython.mjs", "micropython.wasm"],
    ),
    "pyodide": (
        "pyodide@314.0.8",
        "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
        ["pyodide.mjs", "pyodide.asm.*", "python_stdlib.zip", "pyodide-lock.json"],
    ),
}  # fmt: skip

# The wheels come from an earlier release than the core, and this holds their hashes.
WHEELS_LOCK = (
    f"pyodide@{WHEELS_RELEASE}",
    "d7f7d24f8db486c7eda7280f3b0f7517524c8e43e8b086c6ee6ae8016658b484",
    ["pyodide-lock.json"],
)

# Matplotlib also asks for fontTools and pytz, which it never imports for PNG or SVG.
WHEELS = (
    "numpy", "matplotlib", "contourpy", "cycler", "kiwisolver", "packaging", "pillow",
    "pyparsing", "python-dateutil", "six",
)  # fmt: skip


def runtime() -> Path:
    """The packed runtime. Its name changes whenever the way of making it does."""
    scripts = ("runtime.py", "repack.py", "repack.mjs", "extras.py", "licences.py")
    recipe = b"".join(path.read_bytes() for path in [*(HERE / s for s in scripts), *_DATASETS])
    folder = cache_folder() / "runtime" / hashlib.sha256(recipe).hexdigest()[:12]
    record = folder.with_suffix(".json")
    folder.parent.mkdir(exist_ok=True)
    with FileLock(folder.parent / "lock"):
        if not record.is_file() or record.read_text() != _digests(folder):
            shutil.rmtree(folder, ignore_errors=True)
            _pack(folder)
            record.write_text(_digests(folder))
    return folder


def repack(packed: Path, folder: Path) -> None:
    """Compile and prune the archives in `folder`, with the Pyodide in `packed`."""
    run_node("node", [str(HERE / "repack.mjs"), str(packed), str(folder)], folder)


def _digests(folder: Path) -> str:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return json.dumps({path.relative_to(folder).as_posix(): sha256(path) for path in files})


def unpack(spec: str, digest: str, patterns: list[str], folder: Path) -> None:
    """Copy the matching files of an npm package, without their folders."""
    folder.mkdir(parents=True, exist_ok=True)
    with tarfile.open(npm_package(spec, digest)) as archive:
        for member in archive:
            wanted = any(fnmatch(member.name, f"package/{pattern}") for pattern in patterns)
            if (
                wanted
                and not member.name.endswith(".map")
                and (file := archive.extractfile(member))
            ):
                (folder / Path(member.name).name).write_bytes(file.read())


def _trim_font(wheel: Path, library: Path) -> None:
    """The page draws only numbers with it; users' words are set by the browser.

    Their own figures need it whole, so the library begins with that.
    """
    name, file = "matplotlib/mpl-data/fonts/ttf/DejaVuSans.ttf", io.BytesIO()
    original = zipfile.ZipFile(io.BytesIO(wheel.read_bytes()))
    font = TTFont(io.BytesIO(original.read(name)), recalcTimestamp=False)
    trimmer = subset.Subsetter(
        subset.Options(name_IDs=["*"], drop_tables=["FFTM", "MATH"], notdef_outline=True)
    )
    trimmer.populate(unicodes=[*range(0x20, 0x180), *range(0x2010, 0x2090), *map(ord, "−→")])
    trimmer.subset(font)
    font.save(file)
    with zipfile.ZipFile(library, "w") as rest:
        rest.writestr(name, original.read(name))
    with zipfile.ZipFile(wheel, "w") as trimmed:
        for member in original.namelist():
            trimmed.writestr(member, file.getvalue() if member == name else original.read(member))


def _pack(folder: Path) -> None:
    for name, package in PACKAGES.items():
        unpack(*package, folder / name)
    pyodide = folder / "pyodide"
    with TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        unpack(*WHEELS_LOCK, scratch)
        known = json.loads((scratch / "pyodide-lock.json").read_text())["packages"]
        entries = {name: known[name] for name in WHEELS}
        for wheel in pyodide_wheels({e["file_name"]: e["sha256"] for e in entries.values()}):
            shutil.copy(wheel, pyodide)
    (folder / "extras").mkdir()
    extras.write_mnist(folder / "extras/mnist.npz")
    extras.write_readers(folder / "extras/readers.zip", folder / "pyodide/python_stdlib.zip")
    for dataset in _DATASETS:  # not as .gz, which some servers would unpack on the way
        shutil.copy(dataset, folder / f"extras/{dataset.name}.bin")
    write_licences(folder)
    print("Compiling the runtime to bytecode", flush=True)
    _trim_font(pyodide / entries["matplotlib"]["file_name"], folder / "extras/library.zip")
    repack(folder, folder)
    for entry in entries.values():
        entry["sha256"] = sha256(pyodide / entry["file_name"])
        entry["depends"] = [name for name in entry["depends"] if name in entries]
    lock = pyodide / "pyodide-lock.json"
    lock.write_text(json.dumps({**json.loads(lock.read_text()), "packages": entries}))
