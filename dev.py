"""Sets up .venv with the pinned dependencies, then hands over. Standard library only.

python3 dev.py serve [--port N]    serve the page on localhost
python3 dev.py test [PYTEST ARGS]  run every test
python3 dev.py check               ruff, mypy and import-linter
python3 dev.py build DIR           write the static site
python3 dev.py bench [NAME ...]    measure speed beside the peers
python3 dev.py bench FOLDER        score the defaults on its tables, beside scikit-learn
"""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 15)  # those for which every pin has a wheel


class Browser(NamedTuple):
    name: str
    programs: "tuple[str, ...]"  # any of these on PATH will do
    packages: "tuple[str, ...]"  # Debian's
    in_playwright: bool


CHROMIUM = Browser(
    "Chromium", ("chromium", "chromium-browser"), ("chromium", "chromium-headless-shell"), True
)
FIREFOX = Browser("Firefox", ("firefox-esr",), ("firefox-esr",), True)
WEBKIT = Browser("WebKit", ("WebKitWebDriver",), ("webkit2gtk-driver", "xvfb", "dbus-x11"), False)


def succeeds(*command: str) -> bool:
    return subprocess.call(command, cwd=ROOT) == 0


def run(*command: str) -> None:
    if not succeeds(*command):
        sys.exit(1)


def install(extra: str) -> None:
    """Install once for each state of the pins. The stamp comes last, so a broken run is redone."""
    pins = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    digest = hashlib.sha256(pins + f"{ROOT}{sys.version}".encode()).hexdigest()[:12]
    if (VENV / f"{digest}.{extra}.done").exists():
        return
    print("Installing the pinned dependencies into .venv", flush=True)
    if not any(VENV.glob(f"{digest}.*")):
        venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
    options = ["--quiet", "--only-binary=:all:", "--constraint=constraints.txt"]
    run(PYTHON, "-m", "pip", "install", *options, "-e", f".[{extra}]" if extra else ".")
    (VENV / f"{digest}.{extra}.done").touch()


def can_use_apt() -> bool:
    """Only Debian's browsers will do: Ubuntu's are snaps, which the drivers cannot start."""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    has_apt = shutil.which("apt-get") is not None
    return is_root and has_apt and platform.freedesktop_os_release()["ID"] == "debian"


def install_browser(browser: Browser) -> bool:
    """The one on PATH; else Debian's, when root; else Playwright's own. False if all fail."""
    if any(map(shutil.which, browser.programs)):
        return True
    if can_use_apt():
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        apt_install = ["apt-get", "install", "-y", "-qq", "--no-install-recommends"]
        if succeeds("apt-get", "update", "-qq") and succeeds(*apt_install, *browser.packages):
            return True
    if browser.in_playwright:
        return succeeds(PYTHON, "-m", "playwright", "install", browser.name.lower())
    return False


def install_browsers() -> None:
    """Most tests need Chromium. Without another browser its tests are skipped, except in CI."""
    for browser in (CHROMIUM, FIREFOX, WEBKIT):
        if install_browser(browser):
            continue
        if browser is CHROMIUM or os.environ.get("CI"):
            sys.exit(f"{browser.name} could not be installed.")
        print(f"{browser.name} could not be installed, so its tests will be skipped.", flush=True)


def hand_over(*arguments: str) -> None:
    """Become the other program where the system allows, so that signals reach it."""
    if os.name == "nt":
        sys.exit(subprocess.call([PYTHON, *arguments]))
    os.execv(PYTHON, [PYTHON, *arguments])


def main(command: str = "", *arguments: str) -> None:
    if not OLDEST_PYTHON <= sys.version_info[:2] <= NEWEST_PYTHON:
        oldest, newest = (f"{major}.{minor}" for major, minor in (OLDEST_PYTHON, NEWEST_PYTHON))
        sys.exit(f"Run this with Python {oldest} to {newest}, not {platform.python_version()}.")
    if command in ("serve", "build"):
        install("")
        hand_over("-P", "-m", "nn.site", command, *arguments)
    elif command in ("test", "bench"):
        install("dev")
        if command == "test" and os.environ.get("CI"):
            install("torch")  # too large for users; it runs the exported PyTorch script
        install_browsers()
        if command == "bench":  # a folder is named from where the user is
            arguments = tuple(str(Path(a).resolve()) if Path(a).is_dir() else a for a in arguments)
        os.chdir(ROOT)
        os.environ.setdefault("OMP_NUM_THREADS", "1")  # the test processes share the cores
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
