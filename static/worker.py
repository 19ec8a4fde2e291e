"""Pyodide, in the worker: hands the page's events to a Session, and sends back its reply."""

import json
import traceback
from typing import Any

import js
from polyscript import xworker
from pyodide.ffi import create_proxy, to_js


def post(transfer: list[Any], **message: object) -> None:
    js.postMessage(to_js(message), to_js(transfer))


def bitmap(pixels: Any) -> Any:  # noqa: ANN401
    """A bitmap changes threads without a copy, and is freed as soon as the next replaces it."""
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


def receive(event: Any) -> None:  # noqa: ANN401
    try:
        state, edits, orders, wait, frames = session.tick(json.loads(event.data))
        bitmaps = [bitmap(pixels) for pixels in frames.values()]
        post(bitmaps, reply=json.dumps([state, edits, orders, wait, list(frames)]), bitmaps=bitmaps)
    except Exception:
        report_failure()


# PyScript would report a worker that failed here as ready.
try:
    from nn.lab.session import Session

    session = Session()
    canvas = js.OffscreenCanvas.new(1, 1)
    context = canvas.getContext("2d", to_js({"willReadFrequently": True}))
    xworker.onmessage = create_proxy(receive)
    post([], started=True)
except Exception:
    report_failure()
