"""The page's own files: HTML from its template, CSS, scripts, thumbnails and the `nn` package."""

import io
import json
import tomllib
import zipfile
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

from jinja2 import Environment, FileSystemLoader

from nn.data.generated import LETTERS
from nn.data.tables import options
from nn.lab.engine.build import problem_for
from nn.lab.engine.jobs import DATA_DIRS
from nn.lab.features.exports import PLOTS
from nn.lab.settings import brief, hand_ins
from nn.lab.settings.catalog import FEATURED, GALLERY, SOURCES
from nn.lab.settings.declarations import SETTINGS
from nn.lab.settings.lesson_catalog import LESSONS, WEEKS
from nn.lab.settings.page_catalog import PAGE_GROUPS
from nn.lab.settings.suggestions import resolve
from nn.lab.settings.sweep_catalog import SWEEPS
from nn.lab.settings.tab_catalog import TABS
from nn.lab.settings.worksheet import EXAMPLES
from nn.lab.ui.markup import swatch
from nn.plots import DARK, LIGHT, Sheet, Theme
from nn.plots.thumbnail import Thumbnail
from nn.site import first_plots
from nn.site.licences import licence_texts
from nn.site.manifest import integrity, site_module
from nn.site.runtime import repack

PACKAGE = Path(__file__).parents[1]
# In a wheel the page's files are inside the package, and in a checkout beside it.
ROOT = PACKAGE / "site/web" if (PACKAGE / "site/web").is_dir() else PACKAGE.parent
STATIC = ROOT / "static"

_MODULES = (
    "apple.js",
    "downloads.js",
    "guard.js",
    "responses.js",
    "storage.js",
    "vault.js",
)  # loader.js's
_PAGE_IMPORTS = (
    "address.py",
    "dom.py",
    "gestures.py",
    "pointing.py",
    "viewing.py",
    "worker_client.py",
)
_FOR_CODE = ("editor.js", "confine.js", "supervise.js")  # loaded when they are first needed
_SERVED = ("loader.js", "pyodide.js", "page.py", "worker.py", "icon.svg", *_MODULES, *_PAGE_IMPORTS)
_QUOTED = ("activations", "backprop", "dropout", "losses", "network", "optimizers", "training")
_PLUGINS = ("codemirror", "deprecations-manager", "donkey", "error", "py-editor", "py-game",
            "py-terminal")  # fmt: skip


def app_files(packed: Path) -> dict[str, bytes]:
    """For the folder app/<hash>/, beside runtime/<hash>/, which is a copy of `packed`."""
    DATA_DIRS.append(packed / "extras")
    files = {name: (STATIC / name).read_bytes() for name in (*_SERVED, *_FOR_CODE)}
    files["nn.zip"] = _package(packed)
    files["site.js"] = site_module(files, packed)
    files["NOTICES.txt"] = notices(packed)
    files |= {f"thumbnails/{key}.png": _thumbnail(key) for key in SOURCES}
    return files | first_plots.pictures()


def notices(packed: Path) -> bytes:
    ours = [(ROOT / name).read_text("utf-8") for name in ("LICENSE", "THIRD_PARTY.md")]
    # The byte-order mark is for hosts that name no encoding.
    return "\n".join([*ours, licence_texts(packed)]).encode("utf-8-sig")


def index(app: str, runtime: str, packed: Path) -> bytes:
    templates = Environment(
        loader=FileSystemLoader([ROOT, PACKAGE / "lab/features"]),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    inline = "".join(
        (STATIC / name).read_text("utf-8") for name in ("failure.js", "first-plots.js")
    )
    page = templates.get_template("index.html").render(
        app=app,
        config=_config(app),
        style=_stylesheet() + first_plots.stylesheet(app),
        first_texts=first_plots.texts(),
        inline=inline,
        inline_hash=integrity(inline.encode()),
        modules=[*_MODULES, "site.js"],
        page_imports={f"{app}/{name}": "" for name in _PAGE_IMPORTS},
        runtime=runtime,
        pyscript=sorted(
            path.name for name in ("core*", "error*") for path in packed.glob(f"pyscript/{name}.js")
        ),
        settings=SETTINGS,
        opening=resolve({}).settings,
        sources=SOURCES,
        featured=FEATURED,
        gallery=GALLERY,
        letters=LETTERS,
        tabs=TABS,
        pages=PAGE_GROUPS,
        reading=options,
        lessons=list(LESSONS),
        weeks=WEEKS,
        brief=brief.FIELDS,
        most_name=hand_ins.MOST_NAME,
        most_answer=hand_ins.MOST_ANSWER,
        examples=EXAMPLES,
        sweeps=SWEEPS,
        plots=PLOTS,
        swatch=swatch,
        no_plugins=[f"!{name}" for name in _PLUGINS],
    )
    return page.encode()


def service_worker(app: str, files: dict[str, bytes]) -> bytes:
    digests = json.dumps({path: integrity(data) for path, data in files.items()}, indent=1)
    head = f"const APP = {json.dumps(app)};\nconst DIGESTS = {digests};\n\n"
    return head.encode() + (STATIC / "offline.js").read_bytes()


def _config(app: str) -> str:
    """Written into the page: were a file of it to fail, PyScript would turn to a CDN."""
    return json.dumps(
        tomllib.loads((ROOT / "pyscript.toml").read_text("utf-8").replace("{app}", app))
    )


def _stylesheet() -> str:
    def variables(theme: Theme) -> str:
        colours = asdict(theme)
        for kind, name in (("classes", "class"), ("pins", "pin")):
            colours |= {f"{name}-{index}": value for index, value in enumerate(colours.pop(kind))}
        return ":root {" + "".join(f"--{name}: {value};" for name, value in colours.items()) + "}"

    palette = [
        variables(LIGHT),
        f"@media screen and (prefers-color-scheme: dark) {{{variables(DARK)}}}",
    ]
    palette += [f".class-{i} {{ --colour: var(--class-{i}); }}" for i in range(len(LIGHT.classes))]
    palette += [f".pin-{i} {{ --colour: var(--pin-{i}); }}" for i in range(len(LIGHT.pins))]
    return "\n".join(palette + [path.read_text("utf-8") for path in _sources(STATIC, ".css")])


def _sources(folder: Path, *endings: str) -> list[Path]:
    """Without the hidden files that systems and editors leave, such as .DS_Store and ._page.css."""
    return [
        path
        for path in sorted(folder.rglob("*"))
        if path.suffix in endings
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]


def _package(packed: Path) -> bytes:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "nn.zip"
        with zipfile.ZipFile(path, "w") as archive:
            for source in _sources(PACKAGE, ".py", ".csv", ".txt"):
                if source.relative_to(PACKAGE).parts[0] not in ("site", "sklearn.py"):
                    archive.writestr(
                        source.relative_to(PACKAGE.parent).as_posix(), source.read_bytes()
                    )
            for name in _QUOTED:  # Step by step shows their lines
                archive.writestr(f"nn/{name}.txt", (PACKAGE / f"{name}.py").read_bytes())
        repack(packed, path.parent)
        return path.read_bytes()


def _thumbnail(key: str) -> bytes:
    s = resolve({"dataset": key}).settings
    file = io.BytesIO()
    plot = Thumbnail(Sheet(40, 40, ratio=3)).show(problem_for(s), (s.x, s.y), s.source.dot)
    plot.save(file, "png")
    return file.getvalue()
