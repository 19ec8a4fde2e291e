"""A server like GitHub Pages (a sub-path, no isolation headers) that can be told to fail."""

import threading
from fnmatch import fnmatch
from http.server import ThreadingHTTPServer
from pathlib import Path

from nn.site.serve import SiteHandler

PREFIX = "/course/lab/"


class Site:
    def __init__(self, folder):
        self.folder, self.faults, self.requests = Path(folder), {}, []
        self.released = threading.Event()  # lets "stalled" files through
        self.headers, self.drip = {}, threading.Semaphore(0)
        site = self

        class Handler(SiteHandler):
            def translate_path(self, path):
                self.directory = str(site.folder)
                inside = path.removeprefix(PREFIX) if path.startswith(PREFIX) else "outside"
                return super().translate_path("/" + inside)

            def send_head(self):
                site.requests.append(self.path)
                found = (
                    kind for name, kind in site.faults.items() if fnmatch(self.path, f"*/{name}")
                )
                self.fault = next(found, None)
                if self.fault == "unreachable":
                    return None  # the connection closes with no answer
                if self.fault == "stalled":
                    site.released.wait()
                return self.send_error(404) if self.fault == "missing" else super().send_head()

            def end_headers(self):
                for name, value in site.headers.items():
                    self.send_header(name, value)
                super().end_headers()

            def guess_type(self, path):
                return "text/plain" if self.fault == "wrong type" else super().guess_type(path)

            def copyfile(self, source, output):
                data = source.read()
                half = len(data) // 2
                output.write(data[:half])
                while self.fault == "trickle" and not site.released.is_set():
                    if site.drip.acquire(timeout=0.02):  # a piece each time that it is released
                        output.write(data[half : (half := half + 70_000)])
                if self.fault != "cut short":
                    output.write(data[half:])

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.origin = f"http://localhost:{self._server.server_port}"
        self.url = self.origin + PREFIX

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.released.set()
        self._server.shutdown()
        self._server.server_close()
