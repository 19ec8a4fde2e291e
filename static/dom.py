"""MicroPython, on the main thread: does to the page what the worker's reply says."""

import js
from js import document, window

TYPE_CHECKING = False  # MicroPython has no typing module, and never evaluates annotations
if TYPE_CHECKING:
    from typing import Any

    Js = Any

PNG_SCALE = 2


def paint(name: str, bitmap: "Js") -> None:
    canvas = document.getElementById(name)
    if (canvas.width, canvas.height) != (bitmap.width, bitmap.height):
        canvas.width, canvas.height = bitmap.width, bitmap.height
    canvas.getContext("2d").drawImage(bitmap, 0, 0)
    bitmap.close()


def drop_first_plots() -> None:
    """The pictures that the build drew are true only of the untouched page."""
    document.documentElement.removeAttribute("data-first-plots")


def apply(edits: "list[list[Any]]") -> None:
    focused = document.activeElement
    for name, key, value in edits:
        element = document.getElementById(name)
        if "-" in key:
            element.setAttribute(key, str(value))
        else:
            setattr(element, key, value)
    if focused and not focused.isConnected:  # it was in markup that has been replaced
        obey("focus", focused.id)


def obey(verb: str, target: str) -> None:
    """Print, or else focus, open, close or scroll to an element."""
    if verb == "print":
        window.setTimeout(lambda: window.print(), 0)
    elif element := document.getElementById(target):
        getattr(element, {"open": "showModal", "scroll": "scrollIntoView"}.get(verb, verb))()


def save(file: "Js", name: str = "") -> None:
    url = js.URL.createObjectURL(file)
    window.setTimeout(lambda: js.URL.revokeObjectURL(url), 60_000)
    if not name and file.name.endswith(".png"):
        image = document.createElement("img")
        image.onload = lambda _: save_as_png(image, file.name)
        image.src = url
    else:
        link = document.createElement("a")
        link.href, link.download = url, name or file.name
        link.click()


def save_as_png(svg: "Js", name: str) -> None:
    canvas = document.createElement("canvas")
    canvas.width, canvas.height = svg.width * PNG_SCALE, svg.height * PNG_SCALE
    canvas.getContext("2d").drawImage(svg, 0, 0, canvas.width, canvas.height)
    canvas.toBlob(lambda blob: save(blob, name))


def copy(button: "Js") -> None:
    document.getElementById(button.getAttribute("data-copy")).select()
    # Unlike navigator.clipboard, this also works in an iframe and over plain http.
    if document.execCommand("copy"):
        button.textContent = "Copied"
        window.setTimeout(lambda: setattr(button, "textContent", "Copy"), 1500)
