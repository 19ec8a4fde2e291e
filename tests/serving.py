"""A server like GitHub Pages (a sub-path, no isolation headers) that can be told to fail."""

import threading
from fnmatch import fnmatch
from http.server import ThreadingHTTPServer
from pathlib import Path

from nn.site.serve import SiteHandler

PREFIX = "/course/lab/"
ERRORS = {"missing": 404, "forbidden": 403, "overloaded": 503}


class Site:
    def __init__(self, folder, host="localhost"):
        self.folder, self.faults, self.requests = Path(folder), {}, []
        self.released = threading.Event()  # lets "stalled" files through
        self.headers, self.drip = {}, threading.Semaphore(0)
        self.moved_to = ""  # where "moved" files are
        self.share_sent = 0.5  # of a file, before a fault in its middle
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
                if self.fault == "moved":
                    self.send_response(301)
                    self.send_header("Location", site.moved_to)
                    return self.end_headers()
                if self.fault in ERRORS:
                    return self.send_error(ERRORS[self.fault])
                return super().send_head()

            def do_POST(self):  # noqa: N802
                site.requests.append(f"POST {self.path}")
                self.send_response(200)
                self.send_header("Content-Type", "text/html")
                self.end_headers()
                self.wfile.write(b'<link rel="icon" href="data:,">')
                self.wfile.write(self.rfile.read(int(self.headers["Content-Length"])))

            def end_headers(self):
                for name, value in site.headers.items():
                    self.send_header(name, value)
                super().end_headers()

            def guess_type(self, path):
                return "text/plain" if self.fault == "wrong type" else super().guess_type(path)

            def copyfile(self, source, output):
                data = source.read()
                half = int(len(data) * site.share_sent)
                if self.fault == "altered":
                    data = data[:-1] + bytes([data[-1] ^ 1])
                output.write(data[:half])
                if self.fault in ("stalled halfway", "cut when released"):
                    site.released.wait()
                while self.fault == "trickle" and not site.released.is_set():
                    if site.drip.acquire(timeout=0.02):  # a piece each time that it is released
                        output.write(data[half : (half := half + 250_000)])
                if self.fault not in ("cut short", "cut when released"):
                    output.write(data[half:])

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.origin = f"http://{host}:{self._server.server_port}"
        self.url = self.origin + PREFIX

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.released.set()
        self._server.shutdown()
        self._server.server_close()
