"""MicroPython, on the main thread: forwards events to the worker. Nothing is decided here.

An element names its action in data-click, -change, -input, -focus, -arrows, -keys, -file or
-pointer, and the action's target in data-arg.
"""

import dom
import js
from js import document, window
from worker_client import Line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from dom import Js

STROKES = ("sketch", "scribble")
KEEP_FIRST_PLOTS = ("train", "step", "reset", "tab", "share", "save")  # they change no setting


def act(element: "Js", attribute: str, value: str = "") -> None:
    is_switch = element.getAttribute("type") == "checkbox"
    starts = element.hasAttribute("data-starts") and document.body.hasAttribute("data-started")
    if element.getAttribute(attribute) not in KEEP_FIRST_PLOTS:
        dom.drop_first_plots()
    line.expect("running" if starts else "loading")
    line.touched.add(element.id)
    value = value or (str(int(element.checked)) if is_switch else element.value)
    line.send(element.getAttribute(attribute), element.getAttribute("data-arg") or "", value)


def on_click(event: "Js") -> None:
    if element := event.target.closest("[data-click]"):
        act(element, "data-click")
        if element.id == "train":  # at once, so that a second click means the opposite
            playing = element.getAttribute("data-arg") == "play"
            element.setAttribute("data-arg", "pause" if playing else "play")
            if not document.body.hasAttribute("data-started"):
                document.getElementById("train-label").textContent = (
                    "Waiting…" if playing else "Train"
                )
    elif element := event.target.closest("[data-copy]"):
        dom.copy(element)
    elif element := event.target.closest("[data-paste]"):
        paste(document.getElementById(element.getAttribute("data-paste")).value)


def on_change(event: "Js") -> None:
    element = event.target
    line.typing_in, line.held = "", []
    if element.hasAttribute("data-change"):
        act(element, "data-change")
    elif element.hasAttribute("data-file") and element.files.length:
        line.send_file(element.getAttribute("data-file"), element.files[0])
        element.value = ""  # so that picking the same file again counts


def on_input(event: "Js") -> None:
    element = event.target
    if element.type == "text":
        line.typing_in = element.id
    if element.hasAttribute("data-input"):
        act(element, "data-input")


def on_keydown(event: "Js") -> None:
    if event.target.hasAttribute("data-arrows") and event.key in ("ArrowUp", "ArrowDown"):
        event.preventDefault()
        line.stop_typing()
        act(event.target, "data-arrows", event.key[len("Arrow") :].lower())
    elif event.target.hasAttribute("data-keys") and event.key.isdigit():
        act(event.target, "data-keys", event.key)


def on_focusin(event: "Js") -> None:
    if event.target.matches(":focus-visible"):
        on_pointerover(event)
    if event.target.hasAttribute("data-focus"):
        line.send(event.target.getAttribute("data-focus"), event.target.getAttribute("data-arg"))


def on_pointerover(event: "Js") -> None:
    pointed = event.target.getAttribute("data-hover") or ""
    if pointed != last_sent.get("hover", ""):
        last_sent["hover"] = pointed
        line.send("hover", pointed)


def on_pointer(event: "Js") -> None:
    frame, kind = event.currentTarget, event.type[len("pointer") :]
    if action := frame.getAttribute("data-pointer"):
        if kind == "cancel" or event.target.closest("button"):
            kind = "leave"
        elif kind == "down" and action in STROKES:
            frame.setPointerCapture(event.pointerId)  # a stroke may run over the edge
        if kind == "up" and action in STROKES:
            line.expect("loading")
        box = frame.getBoundingClientRect()
        line.send(action, kind, [event.clientX - box.left, event.clientY - box.top])


def on_dragover(event: "Js") -> None:
    if event.dataTransfer.types.includes("Files"):
        event.preventDefault()


def on_drop(event: "Js") -> None:
    if event.dataTransfer.files.length:
        event.preventDefault()
        action = "batch" if event.target.closest("#panel-predict") else "drop"
        line.send_file(action, event.dataTransfer.files[0])


def on_paste(event: "Js") -> None:
    if not event.target.closest("input[type=text], textarea"):
        text = event.clipboardData.getData("text/plain")
        if "\n" in text.strip():
            paste(text)
        elif event.clipboardData.files.length:
            line.send_file("drop", event.clipboardData.files[0])


def paste(text: str) -> None:
    line.send_file("upload", js.File.new(js.Array.of(text), "Pasted table"))


def send_sizes(*_: object) -> bool:
    """Returns whether any had changed."""
    changed = False
    for canvas in document.querySelectorAll("canvas"):
        size = [canvas.clientWidth, canvas.clientHeight, min(window.devicePixelRatio, 3)]
        if last_sent.get(canvas.id) != size:
            last_sent[canvas.id], changed = size, True
            line.send("resize", canvas.id, size)
    return changed


def send_address(event: "Js" = None) -> None:
    line.stop_typing()
    line.address.forget()
    line.expect("loading")
    epoch = window.history.state if event else None  # left there by the order "mark"
    fragment = window.location.hash + (f"&at={epoch}" if epoch else "")
    line.send("address", "", fragment)


def send_preferences(*_: object) -> None:
    line.send("theme", "dark" if dark.matches else "light")
    line.send("motion", "reduce" if calm.matches else "")
    line.send("origin", window.location.href.split("#")[0])


def reconnect(worker: "Js") -> None:
    line.resume()
    last_sent.clear()
    send_preferences()
    send_sizes()
    line.connect(worker)


line = Line(send_sizes)
last_sent: "dict[str, object]" = {}
dark = window.matchMedia("(prefers-color-scheme: dark)")
calm = window.matchMedia("(prefers-reduced-motion: reduce)")
for preference in (dark, calm):
    preference.addEventListener("change", send_preferences)
window.addEventListener("hashchange", send_address)
window.addEventListener("resize", send_sizes)  # zooming changes only the pixel ratio
document.addEventListener("focusout", line.stop_typing)
for handler in (on_click, on_change, on_input, on_keydown, on_focusin, on_pointerover):
    document.addEventListener(handler.__name__[len("on_") :], handler)
for handler in (on_dragover, on_drop, on_paste):
    document.addEventListener(handler.__name__[len("on_") :], handler)
for frame in document.querySelectorAll("[data-pointer]"):
    for kind in ("down", "move", "up", "leave", "cancel"):
        frame.addEventListener("pointer" + kind, on_pointer)
observer = js.ResizeObserver.new(send_sizes)
for canvas in document.querySelectorAll("canvas"):
    observer.observe(canvas)
send_preferences()
send_address()
send_sizes()
document.getElementById("app").disabled = False
js.lab.reconnect = reconnect
js.lab.downloading = line.wait_longer
js.lab.worker.then(line.connect)
