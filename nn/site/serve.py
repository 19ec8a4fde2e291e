"""A server for this machine only. Like GitHub Pages, it sends no isolation headers."""

import contextlib
import errno
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nn.site import page
from nn.site.build import build


class SiteHandler(SimpleHTTPRequestHandler):
    # Stated here because Windows takes these from its registry, where they can be wrong.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".css": "text/css",
        ".wasm": "application/wasm",
        ".txt": "text/plain; charset=utf-8",
    }

    def list_directory(self, _path: object) -> None:
        self.send_error(404)

    def log_message(self, *_: object) -> None:
        pass

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # a reload drops downloads halfway
            super().handle()


class _Server(ThreadingHTTPServer):
    def server_bind(self) -> None:
        # Elsewhere SO_REUSEADDR allows a quick restart. On Windows it shares a port that is in use.
        self.allow_reuse_address = sys.platform != "win32"
        super().server_bind()


class Rebuilder:
    """Builds again when a source has changed, in a new process so that edited Python is reread."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._lock, self._built = folder, threading.Lock(), self._stamps()

    @staticmethod
    def _stamps() -> dict[Path, int]:
        paths = [*page.PACKAGE.rglob("*"), *page.STATIC.rglob("*")]
        paths += [page.ROOT / "index.html", page.ROOT / "pyscript.toml"]
        return {p: p.stat().st_mtime_ns for p in paths if p.is_file() and p.suffix != ".pyc"}

    def refresh(self) -> str:
        """Returns the error, if the build failed."""
        with self._lock:
            if (stamps := self._stamps()) != self._built:
                command = [sys.executable, "-m", "nn.site", "build", str(self._folder)]
                result = subprocess.run(
                    command, cwd=page.PACKAGE.parent, capture_output=True, text=True
                )
                if result.returncode:
                    return result.stderr
                self._built = stamps
            return ""


class _FreshHandler(SiteHandler):
    error_message_format = "<h1>%(code)d %(message)s</h1><pre>%(explain)s</pre>"

    def __init__(self, rebuilder: Rebuilder, *arguments: Any, directory: str) -> None:  # noqa: ANN401
        self._rebuilder = rebuilder
        super().__init__(*arguments, directory=directory)

    def do_GET(self) -> None:
        if self.path.split("?")[0] in ("/", "/index.html"):
            del self.headers["If-Modified-Since"]  # its clock is too coarse for a quick edit
            if error := self._rebuilder.refresh():
                self.send_error(500, "The build failed", error)
                return
        super().do_GET()

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()


def listen(port: int, handler: Callable[..., SiteHandler]) -> ThreadingHTTPServer:
    """On this port or, if it is taken, on a free one."""
    try:
        return _Server(("127.0.0.1", port), handler)
    except OSError as error:
        if error.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise
        print(f"Port {port} is taken, so using a free one.")
        return _Server(("127.0.0.1", 0), handler)


def serve(port: int) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the folder is cleaned up
    with TemporaryDirectory() as folder, contextlib.suppress(KeyboardInterrupt):
        handler = partial(_FreshHandler, Rebuilder(Path(folder)), directory=folder)
        build(Path(folder))
        with listen(port, handler) as server:
            print(f"Perceptron Lab is at http://localhost:{server.server_port}/", flush=True)
            server.serve_forever()
