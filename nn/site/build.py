"""Writes the whole static site. Folders are named by content, so caches cannot mix versions."""

import contextlib
import hashlib
from pathlib import Path

from nn.site import page
from nn.site.cache import SetupError
from nn.site.runtime import runtime

WRITTEN = ".built-files"


def build(folder: Path) -> None:
    write(folder.resolve(), _site())


def _site() -> dict[str, bytes]:
    packed = runtime()
    home = f"runtime/{packed.name}"
    files = {
        f"{home}/{path.relative_to(packed).as_posix()}": path.read_bytes()
        for path in sorted(packed.rglob("*"))
        if path.is_file()
    }
    app = page.app_files(packed)
    everything = b"".join([*app.values(), page.index("", home, packed)])
    app_home = "app/" + hashlib.sha256(everything).hexdigest()[:12]
    files |= {f"{app_home}/{name}": data for name, data in app.items()}
    files["offline.js"] = page.service_worker(app_home, files)
    # Without .nojekyll, GitHub Pages may drop files whose names start with an underscore.
    files |= {".nojekyll": b"", "NOTICES.txt": app["NOTICES.txt"]}
    return files | {"index.html": page.index(app_home, home, packed)}


def write(folder: Path, files: dict[str, bytes]) -> None:
    """Replace an earlier build, and neither overwrite nor delete anything else."""
    record = folder / WRITTEN
    ours = set(record.read_text("utf-8").splitlines()) if record.is_file() else set()
    for name in files.keys() - ours:
        if (folder / name).exists() and (folder / name).read_bytes() != files[name]:
            raise SetupError(f"{folder / name} was not written by a build; choose another folder")
    folder.mkdir(parents=True, exist_ok=True)
    record.write_text("\n".join(sorted(ours | files.keys())), "utf-8")  # in case this is cut short
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    for name in ours - files.keys():
        if (stale := (folder / name).resolve()).is_relative_to(folder):
            stale.unlink(missing_ok=True)
            with contextlib.suppress(OSError):  # stops at the first folder that is not empty
                for parent in stale.parents:
                    parent.rmdir()
    record.write_text("\n".join(sorted(files)), "utf-8")
