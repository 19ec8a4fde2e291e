"""Runs inside Pyodide: rewrites its archives as bytecode, without what the page never uses."""

import importlib.util
import io
import marshal
import zipfile
from fnmatch import fnmatch
from pathlib import Path

UNUSED = """
*.pyi *.h *.a *.pxd *.c *.cpp */tests/* */py.typed *.dist-info/RECORD
matplotlib/mpl-data/sample_data/* matplotlib/mpl-data/images/* matplotlib/backends/web_backend/*
""".split()  # noqa: SIM905

# Pyodide reads these modules' docstrings and source as it starts.
KEEP_DOCSTRINGS = ("_pyodide/*", "pyodide/*")


def bytecode(source: bytes, name: str) -> bytes:
    optimize = 0 if any(fnmatch(name, pattern) for pattern in KEEP_DOCSTRINGS) else 2
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    return importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def repack(path: Path) -> None:
    original = zipfile.ZipFile(io.BytesIO(path.read_bytes()))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in original.namelist():
            is_licence = "licen" in name.lower()
            if not is_licence and any(fnmatch(name, pattern) for pattern in UNUSED):
                continue
            content = original.read(name)
            if name.endswith(".py"):
                name, content = name + "c", bytecode(content, name)
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)
    path.write_bytes(packed.getvalue())


if __name__ == "__main__":
    for archive_path in (*Path("/runtime").rglob("*.whl"), *Path("/runtime").rglob("*.zip")):
        repack(archive_path)
