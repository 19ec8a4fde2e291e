"""MicroPython, on the main thread: forwards events to the worker. Nothing is decided here.

An element names its action in data-click, -change, -input, -focus, -arrows, -keys, -file or
-pointer, and the action's target in data-arg.
"""

import dom
import js
from address import current_mark
from gestures import Gestures
from js import document, window
from worker_client import WorkerClient

TYPE_CHECKING = False
if TYPE_CHECKING:
    from dom import Js

STROKES = ("sketch", "scribble")
TEXT_FIELDS = "input[type=text], textarea"
KEEP_FIRST_PLOTS = ("train", "step", "reset", "tab", "share", "save")  # they change no setting


def act(element: "Js", attribute: str, value: str = "") -> None:
    is_switch = element.getAttribute("type") == "checkbox"
    starts = element.hasAttribute("data-starts") and document.body.hasAttribute("data-started")
    if element.getAttribute(attribute) not in KEEP_FIRST_PLOTS:
        dom.drop_first_plots()
    client.expect("running" if starts else "loading")
    client.touched.add(element.id)
    value = value or (str(int(element.checked)) if is_switch else element.value)
    gesture = gestures.of(element, is_last=attribute != "data-input")
    target = element.getAttribute("data-arg") or ""
    client.send(element.getAttribute(attribute), target, value, gesture)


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
    client.typing_in, client.held = "", []
    if element.hasAttribute("data-change"):
        act(element, "data-change")
    elif element.hasAttribute("data-file") and element.files.length:
        client.send_file(element.getAttribute("data-file"), element.files[0])
        element.value = ""  # so that picking the same file again counts
    if not gestures.is_arrow_down:
        gestures.end()


def on_input(event: "Js") -> None:
    element = event.target
    if element.type == "text":
        client.typing_in = element.id
    if element.hasAttribute("data-input"):
        act(element, "data-input")


def on_keydown(event: "Js") -> None:
    key = event.key if hasattr(event, "key") else ""  # autofill's events have none
    gestures.is_arrow_down = key.startswith("Arrow")
    if (event.ctrlKey or event.metaKey) and not event.altKey and key.lower() in ("z", "y"):
        # In a field it undoes the typing, and behind a dialog nobody would see what it undid.
        if not (event.target.matches(TEXT_FIELDS) or document.querySelector("dialog[open]")):
            event.preventDefault()
            is_redo = event.shiftKey or key.lower() == "y"
            act(document.getElementById("redo" if is_redo else "undo"), "data-click")
    elif event.target.hasAttribute("data-arrows") and key in ("ArrowUp", "ArrowDown"):
        event.preventDefault()
        client.stop_typing()
        act(event.target, "data-arrows", key[len("Arrow") :].lower())
    elif event.target.hasAttribute("data-keys") and key.isdigit():
        act(event.target, "data-keys", key)


def on_keyup(_: "Js") -> None:
    gestures.is_arrow_down = False


def on_focusin(event: "Js") -> None:
    if event.target.matches(":focus-visible"):
        on_pointerover(event)
    if event.target.hasAttribute("data-focus"):
        client.send(event.target.getAttribute("data-focus"), event.target.getAttribute("data-arg"))


def on_pointerover(event: "Js") -> None:
    pointed = event.target.getAttribute("data-hover") or ""
    if pointed != last_sent.get("hover", ""):
        last_sent["hover"] = pointed
        client.send("hover", pointed)


def on_pointer(event: "Js") -> None:
    frame, kind = event.currentTarget, event.type[len("pointer") :]
    action = frame.getAttribute("data-pointer")
    if kind == "cancel" or event.target.closest("button"):
        kind = "leave"
    box = frame.getBoundingClientRect()
    place = [event.clientX - box.left, event.clientY - box.top]
    if action in STROKES:
        on_stroke(frame, action, kind, place, event.pointerId)
    elif action:
        client.send(action, kind, place)


def on_stroke(frame: "Js", action: str, kind: str, place: "list[float]", pointer: int) -> None:
    """Only what the pen does while it is down is sent."""
    if kind == "down":
        frame.setPointerCapture(pointer)  # a stroke may run over the edge
        gestures.begin(action)
    if gestures.control != action:
        return
    if kind != "leave":
        client.expect("loading")
        client.send(action, "down" if kind == "down" else "move", place, gestures.on(action))
    if kind in ("up", "leave"):
        gestures.end()


def on_dragover(event: "Js") -> None:
    if event.dataTransfer.types.includes("Files"):
        event.preventDefault()


def on_drop(event: "Js") -> None:
    if event.dataTransfer.files.length:
        event.preventDefault()
        action = "predict.batch" if event.target.closest("#panel-predict") else "drop"
        client.send_file(action, event.dataTransfer.files[0])


def on_paste(event: "Js") -> None:
    if not event.target.closest(TEXT_FIELDS):
        text = event.clipboardData.getData("text/plain")
        if "\n" in text.strip():
            paste(text)
        elif event.clipboardData.files.length:
            client.send_file("drop", event.clipboardData.files[0])


def paste(text: str) -> None:
    client.send_file("upload", js.File.new(js.Array.of(text), "Pasted table"))


def send_sizes(*_: object) -> bool:
    """Returns whether any had changed."""
    changed = False
    for canvas in document.querySelectorAll("canvas"):
        size = [canvas.clientWidth, canvas.clientHeight, min(window.devicePixelRatio, 3)]
        if last_sent.get(canvas.id) != size:
            last_sent[canvas.id], changed = size, True
            client.send("resize", canvas.id, size)
    return changed


def send_address(*_: object) -> None:
    client.stop_typing()
    client.address_bar.forget()
    client.expect("loading")
    client.send("address", current_mark(), window.location.hash)


def send_preferences(*_: object) -> None:
    client.send("theme", "dark" if dark.matches else "light")
    client.send("motion", "reduce" if calm.matches else "")
    client.send("origin", window.location.href.split("#")[0])


def reconnect(worker: "Js") -> None:
    client.disconnect()
    last_sent.clear()
    send_preferences()
    send_sizes()
    send_address()
    client.send("recovered")
    client.connect(worker)


client = WorkerClient(send_sizes)
gestures = Gestures()
last_sent: "dict[str, object]" = {}
dark = window.matchMedia("(prefers-color-scheme: dark)")
calm = window.matchMedia("(prefers-reduced-motion: reduce)")
for preference in (dark, calm):
    preference.addEventListener("change", send_preferences)
window.addEventListener("popstate", send_address)  # two entries may have one address
window.addEventListener("resize", send_sizes)  # zooming changes only the pixel ratio
document.addEventListener("focusout", client.stop_typing)
HANDLERS = (
    on_click, on_change, on_input, on_keydown, on_keyup, on_focusin, on_pointerover, on_dragover,
    on_drop, on_paste,
)  # fmt: skip
for handler in HANDLERS:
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
js.lab.receive = client.receive
js.lab.reconnect = reconnect
js.lab.downloading = client.wait_longer
js.lab.worker.then(client.connect)
