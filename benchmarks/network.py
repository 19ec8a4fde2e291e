"""A server like GitHub Pages behind a slow link: it gzips, answers late, and shares one pipe."""

import gzip
import io
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from http.server import ThreadingHTTPServer
from pathlib import Path
from typing import Any

from nn.site.serve import SiteHandler

_PIECE = 32_768
_PACKED_ALREADY = (".zip", ".whl", ".npz", ".bin", ".png", ".webp")


@dataclass
class Pipe:
    """All responses take turns in it, a piece at a time."""

    megabits: float
    latency: float  # seconds from a request to its first byte
    sent: int = 0
    first_byte: float | None = None
    free_at: float = 0
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def busy(self) -> float:
        """The seconds that the bytes alone have needed."""
        return 8 * self.sent / (self.megabits * 1e6)

    @property
    def idle(self) -> float:
        """The seconds between the first byte and the last in which it carried nothing."""
        return self.free_at - (self.first_byte or 0) - self.busy

    def carry(self, size: int, not_before: float) -> float:
        """Books the next turn, and returns when it ends."""
        with self._lock:
            begins = max(self.free_at, not_before)
            self.first_byte = self.first_byte or begins
            self.sent += size
            self.free_at = begins + 8 * size / (self.megabits * 1e6)
            return self.free_at


@cache
def on_the_wire(path: Path) -> bytes:
    data = path.read_bytes()
    return data if path.suffix in _PACKED_ALREADY else gzip.compress(data, 6)


class _SlowHandler(SiteHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __init__(self, pipe: Pipe, *arguments: Any, directory: str) -> None:  # noqa: ANN401
        self._pipe = pipe
        super().__init__(*arguments, directory=directory)

    def do_GET(self) -> None:  # noqa: N802
        path = Path(self.translate_path(self.path))
        path = path / "index.html" if path.is_dir() else path
        if not path.is_file():
            self.send_error(404)
            return
        due = time.perf_counter() + self._pipe.latency
        data = on_the_wire(path)
        time.sleep(max(due - time.perf_counter(), 0))
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Cache-Control", "max-age=600")
        if path.suffix not in _PACKED_ALREADY:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        for piece in iter(partial(io.BytesIO(data).read, _PIECE), b""):
            # From when it was due, so that a late wake-up of this thread costs the link nothing.
            due = self._pipe.carry(len(piece), due)
            time.sleep(max(due - time.perf_counter(), 0))
            self.wfile.write(piece)


@contextmanager
def served_through(pipe: Pipe, folder: Path) -> Iterator[str]:
    """Yields the folder's address."""
    handler = partial(_SlowHandler, pipe, directory=str(folder))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://localhost:{server.server_port}/"
        finally:
            server.shutdown()
