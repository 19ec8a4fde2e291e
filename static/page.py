"""MicroPython, on the main thread: forwards events to the worker and applies what comes back.

An element names its action in data-click, data-change, data-input, data-focus or data-pointer,
and the action's target in data-arg. Nothing is decided here.
"""

import json

import js
from js import document, window

TYPE_CHECKING = False  # MicroPython has no typing module, and never evaluates annotations
if TYPE_CHECKING:
    from typing import Any

    Js = Any

ONLY_LATEST = ("seek", "slide", "hover", "wire", "task")
body = document.body


class Line:
    """The page pulls: one call at a time, carrying all the events since the last."""

    def __init__(self) -> None:
        self.worker: Js = None
        self.queue: list[list[Any]] = []
        self.busy = False
        self.timer: Js = None
        self.pointed = ""
        self.typing_in = ""  # the id of a field whose text must not be overwritten
        self.touched: set[str] = set()  # controls with an event that the worker has not seen

    def send(self, action: str, target: str = "", value: object = "") -> None:
        event = [action, target, value]
        if action in ONLY_LATEST and self.queue and self.queue[-1][:2] == event[:2]:
            self.queue.pop()
        self.queue.append(event)
        self.call()

    def call(self, *_: object) -> None:
        if self.worker and not self.busy:
            window.clearTimeout(self.timer)
            self.worker.postMessage(json.dumps(self.queue))
            self.busy, self.queue, self.touched = True, [], set()

    def receive(self, event: Js) -> None:
        if not hasattr(event.data, "reply"):
            return
        state, edits, orders, wait, canvases = json.loads(event.data.reply)
        stale, touched, self.busy = bool(self.queue), self.touched, False
        if stale or wait == 0:
            self.call()  # first, so that the worker works while this is applied
        elif wait:
            self.timer = window.setTimeout(call_again, wait)
        for index, name in enumerate(canvases):
            paint(document.getElementById(name), event.data.bitmaps[index])
        apply([e for e in edits if e[1] not in ("value", "checked") or self.may_set(e[0], touched)])
        for order, target in orders:
            obey(order, target)
        body.setAttribute("data-started", "")
        if not stale or state == "running":
            body.setAttribute("data-state", state)

    def may_set(self, name: str, touched: set[str]) -> bool:
        return name != self.typing_in and name not in touched


def paint(canvas: Js, bitmap: Js) -> None:
    if (canvas.width, canvas.height) != (bitmap.width, bitmap.height):
        canvas.width, canvas.height = bitmap.width, bitmap.height
    canvas.getContext("2d").drawImage(bitmap, 0, 0)
    bitmap.close()


def apply(edits: list[list[Any]]) -> None:
    focused = document.activeElement
    for name, key, value in edits:
        element = document.getElementById(name)
        if "-" in key:
            element.setAttribute(key, str(value))
        else:
            setattr(element, key, value)
    if focused and not focused.isConnected:  # it was in markup that has been replaced
        obey("focus", focused.id)


def obey(order: str, target: str) -> None:
    if order in ("push", "replace"):
        getattr(window.history, order + "State")(None, "", target)
    elif element := document.getElementById(target):
        if order == "open":
            element.showModal()
        else:
            element.focus()


def act(element: Js, attribute: str) -> None:
    """Send an element's action. Until the worker has answered, the page is not `ready`."""
    kind = element.getAttribute("type")
    value = str(int(element.checked)) if kind == "checkbox" else element.value
    if body.getAttribute("data-state") not in ("running", "error"):
        starts = element.hasAttribute("data-starts") and body.hasAttribute("data-started")
        body.setAttribute("data-state", "running" if starts else "loading")
    line.touched.add(element.id)
    line.send(element.getAttribute(attribute), element.getAttribute("data-arg") or "", value)


def on_click(event: Js) -> None:
    if element := event.target.closest("[data-click]"):
        act(element, "data-click")
        if element.id == "train" and not body.hasAttribute("data-started"):
            element.toggleAttribute("data-waiting")
    elif element := event.target.closest("[data-copy]"):
        field = document.getElementById(element.getAttribute("data-copy"))
        field.select()
        # Unlike navigator.clipboard, this also works in an iframe and over plain http.
        if document.execCommand("copy"):
            element.textContent = "Copied"
            window.setTimeout(lambda: setattr(element, "textContent", "Copy"), 1500)


def on_change(event: Js) -> None:
    if event.target.hasAttribute("data-change"):
        line.typing_in = ""
        act(event.target, "data-change")


def on_input(event: Js) -> None:
    element = event.target
    if element.type in ("text", "textarea"):
        line.typing_in = element.id
    if element.hasAttribute("data-input"):
        act(element, "data-input")


def on_focusin(event: Js) -> None:
    line.typing_in = ""
    if event.target.matches(":focus-visible"):
        on_pointerover(event)
    if event.target.hasAttribute("data-focus"):
        line.send(event.target.getAttribute("data-focus"), event.target.getAttribute("data-arg"))


def on_pointerover(event: Js) -> None:
    pointed = event.target.getAttribute("data-hover") or ""
    if pointed != line.pointed:
        line.pointed = pointed
        line.send("hover", pointed)


def on_pointer(event: Js) -> None:
    frame, kind = event.currentTarget, event.type[len("pointer") :]
    if action := frame.getAttribute("data-pointer"):
        if kind == "cancel" or event.target.closest("button"):
            kind = "leave"
        box = frame.getBoundingClientRect()
        line.send(action, kind, [event.clientX - box.left, event.clientY - box.top])


def send_sizes(*_: object) -> None:
    for canvas in document.querySelectorAll("canvas"):
        size = [canvas.clientWidth, canvas.clientHeight, min(window.devicePixelRatio, 3)]
        if sizes.get(canvas.id) != size:
            sizes[canvas.id] = size
            line.send("resize", canvas.id, size)


def send_address(*_: object) -> None:
    if body.getAttribute("data-state") != "error":
        body.setAttribute("data-state", "loading")
    line.send("address", window.location.href.split("#")[0], window.location.hash)


def send_theme(*_: object) -> None:
    line.send("theme", "dark" if dark.matches else "light")


def connect(worker: Js) -> None:
    worker.addEventListener("message", line.receive)
    line.worker = worker
    line.call()


line = Line()
call_again = line.call
sizes: dict[str, list[float]] = {}
dark = window.matchMedia("(prefers-color-scheme: dark)")
dark.addEventListener("change", send_theme)
window.addEventListener("hashchange", send_address)
window.addEventListener("resize", send_sizes)  # zooming changes only the pixel ratio
for handler in (on_click, on_change, on_input, on_focusin, on_pointerover):
    document.addEventListener(handler.__name__[len("on_") :], handler)
for frame in document.querySelectorAll("[data-pointer]"):
    for kind in ("down", "move", "up", "leave", "cancel"):
        frame.addEventListener("pointer" + kind, on_pointer)
observer = js.ResizeObserver.new(send_sizes)
for canvas in document.querySelectorAll("canvas"):
    observer.observe(canvas)
send_theme()
send_address()
document.getElementById("app").disabled = False
js.lab.worker.then(connect)
