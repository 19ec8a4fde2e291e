"""Sets up .venv with the pinned dependencies, then hands over. Standard library only.

python3 dev.py serve [--port N]    serve the page on localhost
python3 dev.py test [PYTEST ARGS]  run every test
python3 dev.py check               ruff, mypy and import-linter
python3 dev.py build DIR           write the static site
python3 dev.py bench [NAME ...]    measure speed beside the peers
"""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")


def run(*command: str) -> None:
    if code := subprocess.call(command, cwd=ROOT):
        sys.exit(code)


def install(extra: str) -> None:
    """Install once for each state of the pins. The stamp comes last, so a broken run is redone."""
    pins = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    digest = hashlib.sha256(pins + f"{ROOT}{sys.version}".encode()).hexdigest()[:12]
    if (VENV / f"{digest}.{extra}.done").exists():
        return
    print("Installing the pinned dependencies into .venv", flush=True)
    if not any(VENV.glob(f"{digest}.*")):
        venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
    run(
        PYTHON,
        "-m",
        "pip",
        "install",
        "--quiet",
        "-c",
        "constraints.txt",
        "-e",
        f".[{extra}]" if extra else ".",
    )
    (VENV / f"{digest}.{extra}.done").touch()


def install_browser(*names: str) -> None:
    """The one on PATH; else Debian's, when root; else Playwright's own."""
    if any(map(shutil.which, names)):
        return
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if is_root and shutil.which("apt-get") and platform.freedesktop_os_release()["ID"] == "debian":
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-y", "-qq", names[0])
    else:
        run(PYTHON, "-m", "playwright", "install", names[0].removesuffix("-esr"))


def hand_over(*arguments: str) -> None:
    """Become the other program where the system allows, so that signals reach it."""
    if os.name == "nt":
        sys.exit(subprocess.call([PYTHON, *arguments]))
    os.execv(PYTHON, [PYTHON, *arguments])


def main(command: str = "", *arguments: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Perceptron Lab needs Python 3.11 or later.")
    if command in ("serve", "build"):
        install("")
        hand_over("-P", "-m", "nn.site", command, *arguments)
    elif command in ("test", "bench"):
        install("dev")
        if command == "test" and os.environ.get("CI"):
            install("torch")  # too large for users; it runs the exported PyTorch script
        install_browser("chromium", "chromium-browser")
        install_browser("firefox-esr")
        os.chdir(ROOT)
        os.environ.setdefault("OMP_NUM_THREADS", "1")  # two test processes share the cores
        hand_over("-m", "pytest" if command == "test" else "benchmarks", *arguments)
    elif command == "check":
        install("dev")
        for tool in ("ruff check", "ruff format --check", "mypy", "lint-imports"):
            name, *options = tool.split()
            run(str(PROGRAMS / name), *options)
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main(*sys.argv[1:])
