"""A browser and a local server, for tests, benchmarks and screenshots."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Browser, Playwright

from nn.site.serve import SiteHandler


def chromium_path() -> str | None:
    return shutil.which("chromium") or shutil.which("chromium-browser")


def launch_chromium(playwright: Playwright, *arguments: str) -> Browser:
    """The one on PATH, or else Playwright's own."""
    return playwright.chromium.launch(executable_path=chromium_path(), args=arguments)


def launch_headless_shell(playwright: Playwright, *arguments: str) -> Browser:
    """Chromium without its own interface, which would cost a second for every new context."""
    program = shutil.which("chromium-headless-shell") or chromium_path()
    return playwright.chromium.launch(executable_path=program, args=arguments)


def launch_firefox(playwright: Playwright) -> Browser:
    """Debian's, which Playwright drives over WebDriver BiDi, or else Playwright's own."""
    found = shutil.which("firefox-esr")
    return playwright.firefox.launch(
        executable_path=found, channel="moz-firefox" if found else None
    )


@contextmanager
def served(folder: Path) -> Iterator[str]:
    """Yields the folder's address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SiteHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://localhost:{server.server_port}/"
        finally:
            server.shutdown()
