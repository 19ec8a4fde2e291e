"""The page's own files: HTML from its template, CSS, scripts, thumbnails and the `nn` package."""

import base64
import hashlib
import io
import json
import tomllib
import zipfile
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

from jinja2 import Environment, FileSystemLoader

from nn.data import bundled
from nn.data.generated import LETTERS
from nn.lab.catalog import SOURCES
from nn.lab.choices import resolve
from nn.lab.jobs import SHELVES
from nn.lab.lessons import LESSONS
from nn.lab.markup import swatch
from nn.lab.model import problem_for
from nn.lab.panels.exports import PLOTS
from nn.lab.panels.tabs import TABS
from nn.lab.settings import SETTINGS
from nn.lab.trials import SWEEPS
from nn.lab.worksheet import EXAMPLES
from nn.plots import DARK, LIGHT, Sheet, Theme
from nn.plots.thumbnail import Thumbnail
from nn.site.runtime import repack

PACKAGE = Path(__file__).parents[1]
# In a wheel the page's files are inside the package, and in a checkout beside it.
ROOT = PACKAGE / "site/web" if (PACKAGE / "site/web").is_dir() else PACKAGE.parent
STATIC = ROOT / "static"

_SERVED = (
    "loader.js",
    "downloads.js",
    "storage.js",
    "pyodide.js",
    "page.py",
    "line.py",
    "dom.py",
    "worker.py",
    "icon.svg",
)
_PLUGINS = ("codemirror", "deprecations-manager", "donkey", "error", "py-editor", "py-game",
            "py-terminal")  # fmt: skip


def app_files(packed: Path) -> dict[str, bytes]:
    """For the folder app/<hash>/, beside runtime/<hash>/, which is a copy of `packed`."""
    runtime = f"../../runtime/{packed.name}"
    SHELVES.append(packed / "extras")
    files = {name: (STATIC / name).read_bytes() for name in _SERVED}
    files["nn.zip"] = _package(packed)
    files |= {f"thumbnails/{key}.png": _thumbnail(key) for key in SOURCES}
    extras = {
        p.name: (f"{runtime}/extras/{p.name}", p.stat().st_size)
        for p in sorted(packed.glob("extras/*"))
    }
    for path in sorted(bundled.FOLDER.glob("*.gz")):
        # Not as .gz, which some servers would unpack on the way.
        files[f"{path.name}.bin"] = path.read_bytes()
        extras[path.name] = f"{path.name}.bin", path.stat().st_size
    fetched = [p for p in packed.glob("pyodide/*") if p.suffix in (".wasm", ".whl", ".zip", ".mjs")]
    fetched.append(packed / "micropython/micropython.wasm")
    start = sum(path.stat().st_size for path in fetched) + len(files["nn.zip"])
    facts = {"runtime": runtime, "startBytes": start, "extras": extras}
    lines = (f"export const {name} = {json.dumps(value)};\n" for name, value in facts.items())
    return files | {"site.js": "".join(lines).encode()}


def index(app: str, runtime: str, packed: Path) -> bytes:
    templates = Environment(
        loader=FileSystemLoader(ROOT), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    failure = (STATIC / "failure.js").read_text("utf-8")
    page = templates.get_template("index.html").render(
        app=app,
        config=_config(app),
        style=_stylesheet(),
        failure=failure,
        failure_hash=base64.b64encode(hashlib.sha256(failure.encode()).digest()).decode(),
        runtime=runtime,
        pyscript=sorted(path.name for path in packed.glob("pyscript/*.js")),
        settings=SETTINGS,
        opening=resolve({}).settings,
        sources=SOURCES,
        letters=LETTERS,
        tabs=TABS,
        lessons=LESSONS,
        examples=EXAMPLES,
        sweeps=SWEEPS,
        plots=PLOTS,
        swatch=swatch,
        no_plugins=[f"!{name}" for name in _PLUGINS],
    )
    return page.encode()


def service_worker(app: str, sizes: dict[str, int]) -> bytes:
    head = f"const APP = {json.dumps(app)};\nconst SIZES = {json.dumps(sizes, indent=1)};\n\n"
    return head.encode() + (STATIC / "offline.js").read_bytes()


def _config(app: str) -> str:
    """Written into the page: were a file of it to fail, PyScript would turn to a CDN."""
    return json.dumps(
        tomllib.loads((ROOT / "pyscript.toml").read_text("utf-8").replace("{app}", app))
    )


def _stylesheet() -> str:
    def variables(theme: Theme) -> str:
        colours = asdict(theme)
        colours |= {f"class-{index}": value for index, value in enumerate(colours.pop("classes"))}
        return ":root {" + "".join(f"--{name}: {value};" for name, value in colours.items()) + "}"

    palette = [
        variables(LIGHT),
        f"@media screen and (prefers-color-scheme: dark) {{{variables(DARK)}}}",
    ]
    palette += [f".class-{i} {{ --colour: var(--class-{i}); }}" for i in range(len(LIGHT.classes))]
    return "\n".join(palette + [path.read_text("utf-8") for path in sorted(STATIC.glob("css/*"))])


def _package(packed: Path) -> bytes:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "nn.zip"
        with zipfile.ZipFile(path, "w") as archive:
            for source in sorted(PACKAGE.rglob("*")):
                if source.suffix in (".py", ".csv") and not source.is_relative_to(PACKAGE / "site"):
                    archive.writestr(
                        source.relative_to(PACKAGE.parent).as_posix(), source.read_bytes()
                    )
        repack(packed, path.parent)
        return path.read_bytes()


def _thumbnail(key: str) -> bytes:
    s = resolve({"dataset": key}).settings
    file = io.BytesIO()
    plot = Thumbnail(Sheet(40, 40, ratio=3)).show(problem_for(s), (s.x, s.y), s.source.dot)
    plot.save(file, "png")
    return file.getvalue()
