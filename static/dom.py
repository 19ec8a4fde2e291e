"""MicroPython, on the main thread: does to the page what the worker's reply says."""

import js
import viewing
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


def apply(edits: "list[list[Any]]", markup: "Js" = None) -> None:
    """Long `markup` stays in JavaScript, and its edit has only its place there."""
    focused = document.activeElement
    home = focused.closest(".panel, :is(main, section, div)[tabindex='-1']") if focused else None
    for name, key, value in edits:
        element = document.getElementById(name)
        if key == "markup":
            js.Object.assign(element, markup[value])
        elif "-" in key:
            element.setAttribute(key, str(value))
        else:
            setattr(element, key, value)
    if home and not focused.checkVisibility():
        keep_focus(document.getElementById(focused.id), home)


def keep_focus(successor: "Js", home: "Js") -> None:
    """The focused control has gone. New markup may have it again; if not, the focus stays near."""
    for element in (successor, home, document.querySelector("main")):
        if element and element.checkVisibility():
            viewing.focus(element)
            return


def obey(verb: str, target: str) -> None:
    element = document.getElementById(target)
    if verb == "print":
        window.setTimeout(lambda: window.print(), 0)
    elif verb == "remember":
        js.lab.remember(target)
    elif element and verb == "focus":
        viewing.focus(element)
    elif element and verb == "open":
        viewing.open_dialog(element)
    elif element and verb == "close":
        element.close()
    elif element and verb == "empty":
        element.value = ""
    elif element and verb == "top":
        element.scrollTop = 0
    elif element and verb == "scroll":
        viewing.shrink()
        element.scrollTop = 0
        viewing.reveal(element, to_top=True)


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
