"""Pyodide, in the worker: hands the page's events to a Session, and sends back its reply."""

import asyncio
import gc
import importlib
import json
import sys
import traceback
import warnings
from typing import Any

import js
from polyscript import xworker
from pyodide.ffi import JsException, create_proxy, to_js

Js = Any


class PickedFile:
    def __init__(self, file: Js, number: int) -> None:
        self._file, self.name, self.size, self.number = file, file.name, file.size, number

    def read(self) -> bytes:
        try:
            data: bytes = js.FileReaderSync.new().readAsArrayBuffer(self._file).to_bytes()
        except JsException:
            raise OSError("It could not be read: it may have changed, or be a folder.") from None
        return data


def post(transfer: list[Js], **message: object) -> None:
    js.postMessage(to_js(message), to_js(transfer))


def bitmap(pixels: Js) -> Js:
    """A bitmap changes threads without a copy, and can be freed as soon as it is drawn."""
    height, width, _ = pixels.shape
    proxy = create_proxy(pixels)
    view = proxy.getBuffer("u8clamped")
    try:
        canvas.width, canvas.height = width, height
        context.putImageData(js.ImageData.new(view.data, width, height), 0, 0)
        return canvas.transferToImageBitmap()
    finally:
        view.release()
        proxy.destroy()


def report_failure() -> None:
    traceback.print_exc()
    post([], failure=traceback.format_exc().splitlines()[-1])


def answer(text: str, files: Js) -> None:
    global wanted
    try:
        events = json.loads(text)
        for event in events:
            if isinstance(event[2], dict):
                event[2] = PickedFile(files[event[2]["file"]], event[2]["file"])
        reply = session.tick(events)
        wanted = reply.fetch
        bitmaps = [bitmap(pixels) for pixels in reply.frames.values()]
        saved = [
            js.File.new(to_js([d.data]), d.name, to_js({"type": d.kind})) for d in reply.downloads
        ]
        plain = json.dumps([reply.state, reply.edits, reply.orders, reply.wait, list(reply.frames)])
        post(bitmaps, reply=plain, bitmaps=bitmaps, downloads=saved)
    except Exception:
        report_failure()


async def fetch_and_answer(text: str, files: Js) -> None:
    """If the download fails the file stays missing, and the session says so."""
    try:
        path = jobs.SHELVES[0] / wanted
        path.write_bytes((await js.fetchExtra(wanted)).to_bytes())
        if wanted == jobs.READERS:
            sys.path.append(str(path))
            importlib.invalidate_caches()
    except JsException:
        pass
    answer(text, files)


def receive(event: Js) -> None:
    if wanted:
        downloads[:] = [asyncio.ensure_future(fetch_and_answer(event.data[0], event.data[1]))]
    else:
        answer(event.data[0], event.data[1])


wanted = ""
downloads: list[object] = []  # keeps the task alive

# PyScript would report a worker that failed here as ready.
try:
    warnings.filterwarnings("ignore", "Unable to import Axes3D")  # it is left out
    from nn.lab import jobs
    from nn.lab.session import Session

    session = Session()
    gc.freeze()
    gc.enable()  # pyodide.js turned it off
    canvas = js.OffscreenCanvas.new(1, 1)
    context = canvas.getContext("2d", to_js({"willReadFrequently": True}))
    xworker.onmessage = create_proxy(receive)
    post([], started=True)
except Exception:
    report_failure()
