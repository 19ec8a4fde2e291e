"""Pyodide, in the worker: hands the page's events to a Session, and sends back its reply."""

import asyncio
import contextlib
import encodings
import gc
import importlib
import json
import os
import signal
import site
import sys
import traceback
import warnings
from pathlib import Path
from types import FrameType
from typing import Any

import js
import pyodide_js
from polyscript import xworker
from pyodide.ffi import JsException, create_proxy, to_js

Js = Any

LONGEST_MARKUP = 2000
# confine.js takes these out of the user's reach.
post_message, recall, download_extra = js.postMessage, js.recall, js.downloadExtra
is_outdated, confine = js.isOutdated, js.confine


class PageFile:
    """One that the user has picked, or a record that the page has kept."""

    def __init__(self, blob: Js) -> None:
        self.blob, self.name, self.size = blob, getattr(blob, "name", ""), blob.size

    def read(self) -> bytes:
        try:
            buffer = js.FileReaderSync.new().readAsArrayBuffer(self.blob)
        except JsException:
            raise OSError("It could not be read: it may have changed, or be a folder.") from None
        if hasattr(self.blob, "name"):  # a copy, because the file on disk may change
            self.blob = js.Blob.new(to_js([buffer]))
        data: bytes = buffer.to_bytes()
        return data


def post(transfer: list[Js], **message: object) -> None:
    post_message(to_js(message), to_js(transfer))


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


def without_long_markup(edits: list[Any]) -> tuple[list[Any], list[dict[str, str]]]:
    """That goes beside the reply, since MicroPython's heap is too small to pass it through."""
    short, markup = [], list[dict[str, str]]()
    for name, key, value in edits:
        if key == "innerHTML" and len(value) > LONGEST_MARKUP:
            short.append((name, "markup", len(markup)))
            markup.append({key: str(value)})
        else:
            short.append((name, key, value))
    return short, markup


def report_failure() -> None:
    traceback.print_exc()
    post([], failure=traceback.format_exc().splitlines()[-1])


def answer(text: str, files: Js) -> None:
    global job
    try:
        events = json.loads(text)
        for event in events:
            if isinstance(event[2], dict):
                event[2] = PageFile(files[event[2]["file"]])
        reply = session.tick(events)
        job = reply.job
        bitmaps = [bitmap(pixels) for pixels in reply.frames.values()]
        saved = [
            js.File.new(to_js([d.data]), d.name, to_js({"type": d.kind})) for d in reply.downloads
        ]
        kept, wanted = reply.keeping
        records = [(name, getattr(record, "blob", record)) for name, record in kept.items()]
        edits, markup = without_long_markup(reply.edits)
        parts = reply.status, edits, reply.commands, reply.address, reply.wait
        plain = json.dumps([*parts, list(reply.frames)])
        extras = {"markup": markup, "downloads": saved, "records": records, "wanted": wanted}
        post(bitmaps, reply=plain, bitmaps=bitmaps, **extras)
    except Exception:
        report_failure()


async def download(name: str) -> None:
    """If it fails the file stays missing, and the session says why."""
    try:
        if name == host.LIBRARY:
            return complete_library(await download_extra(name))
        path = jobs.DATA_DIRS[0] / name
        path.write_bytes((await download_extra(name)).to_bytes())
        if name == jobs.READERS:
            sys.path.append(str(path))
            encodings.__path__.append(f"{path}/more_encodings")
            importlib.invalidate_caches()
    except JsException:
        if await is_outdated():
            session.refuse_download()


def complete_library(archive: Js) -> None:
    folder = Path(site.getsitepackages()[0])
    pyodide_js.unpackArchive(archive, "zip", extractDir=str(folder))
    # Some packages of the standard library have begun in its own archive.
    for package in ("email", "encodings", "html", "logging", "unittest", "urllib", "xml"):
        importlib.import_module(package).__path__.append(str(folder / package))
    importlib.invalidate_caches()
    importlib.import_module("nn.plots.inline").take_up_the_rest()
    host.HOST.has_library = True


def interrupt(_: int, frame: FrameType | None) -> None:
    """Stop ends only the user's code, and leaves the lab's own work alone."""
    if any(each.f_code.co_filename == FILE for each, _ in traceback.walk_stack(frame)):
        raise KeyboardInterrupt


async def prepare_for_code() -> None:
    """If it fails, no code is run, and the session says why."""
    global begin_call
    with contextlib.suppress(JsException):
        begin_call = await confine()
        signal.signal(signal.SIGINT, interrupt)
        sys.stdout = Path(os.devnull).open("w")  # noqa: SIM115  # a print in a part that is training
        host.HOST.is_confined = True


async def supply_and_answer(wants: "jobs.JobStatus", text: str, files: Js) -> None:
    if wants.confine:
        await prepare_for_code()
    if wants.fetch:
        await download(wants.fetch)
    for name in wants.recall:
        if (blob := await recall(name)) is not None:
            session.workspace.records.inbox[name] = PageFile(blob)
    answer(text, files)


async def install(*packages: str) -> None:
    """Unlike Pyodide's loadPackage, this leaves each compiled module until it is imported."""
    for name in packages:
        wheel = await js.downloadWheel(name)
        pyodide_js.unpackArchive(wheel, "zip", extractDir=site.getsitepackages()[0])
    importlib.invalidate_caches()


async def import_as_they_arrive() -> None:
    """Each wheel is imported while the next is on its way; site/manifest.py has their order."""
    await install("numpy")
    importlib.import_module("nn")
    await install(*(set(pyodide_js.lockfile.packages.as_py_json()) - {"numpy", "matplotlib"}))
    for module in ("pyparsing", "PIL.Image", "contourpy", "kiwisolver", "dateutil.rrule"):
        importlib.import_module(module)
    await install("matplotlib")
    # Or else each of a hundred classes would inspect itself, to write help that nobody can see.
    del importlib.import_module("matplotlib.artist").Artist.set._autogenerated_signature


def receive(event: Js) -> None:
    text, files, stop_signal = event.data
    if begin_call:
        begin_call(stop_signal)
    if job and (job.fetch or job.recall or job.confine):
        tasks[:] = [asyncio.ensure_future(supply_and_answer(job, text, files))]
    else:
        answer(text, files)


job: "jobs.JobStatus | None" = None
begin_call: Js = None
tasks: list[object] = []  # keeps the one in hand alive

# PyScript would report a worker that failed here as ready.
try:
    warnings.filterwarnings("ignore", "Unable to import Axes3D")  # it is left out
    await import_as_they_arrive()  # type: ignore[top-level-await]
    from nn.lab.engine import jobs
    from nn.lab.engine.code import host
    from nn.lab.session import Session
    from nn.own.errors import FILE

    host.HOST.is_confined = host.HOST.has_library = False
    host.HOST.echo = lambda text: post([], printed=text)
    session = Session()
    gc.freeze()
    gc.enable()  # pyodide.js turned it off
    canvas = js.OffscreenCanvas.new(1, 1)
    context = canvas.getContext("2d", to_js({"willReadFrequently": True}))
    xworker.onmessage = create_proxy(receive)
    post([], started=True)
except Exception:
    report_failure()
