"""MicroPython, on the main thread: forwards events to the worker. Nothing is decided here.

An element names its action in data-click, -change, -input, -focus, -arrows, -keys, -file or
-pointer, and the action's target in data-arg.
"""

import dom
import js
import viewing
from address import current_mark
from gestures import Gestures
from js import document, window
from pointing import Pointing
from worker_client import WorkerClient

TYPE_CHECKING = False
if TYPE_CHECKING:
    from dom import Js

TEXT_FIELDS = "input[type=text], textarea, .cm-content"
# These change no setting.
KEEP_FIRST_PLOTS = ("train", "step", "reset", "tab", "front", "fold", "share", "save")


def act(element: "Js", attribute: str, value: str = "") -> None:
    is_switch = element.getAttribute("type") == "checkbox"
    starts = element.hasAttribute("data-starts") and document.body.hasAttribute("data-started")
    if element.getAttribute(attribute) not in KEEP_FIRST_PLOTS:
        dom.drop_first_plots()
    client.expect("running" if starts else "loading")
    client.touched.add(element.id)
    if editor := element.getAttribute("data-text"):
        value = getattr(document.getElementById(editor), "text", "")
    value = value or (str(int(element.checked)) if is_switch else element.value)
    gesture = gestures.of(element, is_last=attribute != "data-input")
    target = element.getAttribute("data-arg") or ""
    client.send(element.getAttribute(attribute), target, value, gesture)


def on_click(event: "Js") -> None:
    if event.target.closest("[aria-disabled=true]"):  # unlike a disabled one, it keeps the focus
        return
    if element := event.target.closest("[popovertarget]"):
        viewing.place_menu(element)
    if element := event.target.closest("[data-click]"):
        act(element, "data-click")
        if element.getAttribute("data-click") == "front":  # at once, even while Python loads
            document.body.setAttribute("data-front", element.getAttribute("data-arg"))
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
        text = document.getElementById(element.getAttribute("data-paste")).value
        paste(text, element.getAttribute("data-arg") or "paste")
        viewing.close_menu()
    elif element := event.target.closest("[data-enlarge]"):
        viewing.enlarge(element)
        on_resize()
    elif element := event.target.closest("[data-present]"):
        viewing.present(element.getAttribute("data-present") == "on")
        on_resize()


def on_change(event: "Js") -> None:
    element = event.target
    client.typing_in, client.held = "", []
    if element.hasAttribute("data-change"):
        act(element, "data-change")
    elif element.hasAttribute("data-file") and element.files.length:
        client.send_file(element.getAttribute("data-file"), element.files[0])
        element.value = ""  # so that picking the same file again counts
        viewing.close_menu()
    if not gestures.is_arrow_down:
        gestures.end()


def on_input(event: "Js") -> None:
    element = event.target
    if element.matches("input[type=text], textarea"):
        client.typing_in = element.id
    if element.hasAttribute("data-input"):
        act(element, "data-input")


def on_keydown(event: "Js") -> None:
    key = event.key if hasattr(event, "key") else ""  # autofill's events have none
    gestures.is_arrow_down = key.startswith("Arrow")
    if (event.ctrlKey or event.metaKey) and not event.altKey and key.lower() in ("z", "y"):
        # In a field it undoes the typing, and behind a dialog nobody would see what it undid.
        if not (event.target.closest(TEXT_FIELDS) or document.querySelector("dialog[open]")):
            event.preventDefault()
            is_redo = event.shiftKey or key.lower() == "y"
            act(document.getElementById("redo" if is_redo else "undo"), "data-click")
    elif event.target.hasAttribute("data-arrows") and key in ("ArrowUp", "ArrowDown"):
        event.preventDefault()
        client.stop_typing()
        act(event.target, "data-arrows", key[len("Arrow") :].lower())
    elif event.target.hasAttribute("data-keys") and key.isdigit():
        act(event.target, "data-keys", key)
    elif key == "Escape":
        viewing.on_escape()
        on_resize()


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


def on_pointerdown(event: "Js") -> None:
    if not event.target.closest(".frame"):
        pointing.leave()


def on_toggle(event: "Js") -> None:
    if event.target.matches("details[open]"):
        viewing.reveal(event.target)


def on_dragover(event: "Js") -> None:
    if event.dataTransfer.types.includes("Files"):
        event.preventDefault()


def on_drop(event: "Js") -> None:
    if event.dataTransfer.files.length:
        event.preventDefault()
        panel = event.target.closest("[data-drop]")
        action = panel.getAttribute("data-drop") if panel else "upload"
        client.send_file(action, event.dataTransfer.files[0])


def on_paste(event: "Js") -> None:
    if not event.target.closest(TEXT_FIELDS):
        text = event.clipboardData.getData("text/plain")
        if document.getElementById("panel-marking").checkVisibility() and text:
            paste(text, "marking.paste")
        elif "\n" in text.strip():
            paste(text, "paste")
        elif event.clipboardData.files.length:
            client.send_file("upload", event.clipboardData.files[0])


def paste(text: str, action: str) -> None:
    client.send_file(action, js.File.new(js.Array.of(text), "Pasted table"))


def send_sizes() -> bool:
    """Returns whether any had changed."""
    changed, zoom = False, viewing.zoom()
    ratio = min(window.devicePixelRatio, 3) * zoom
    for canvas in document.querySelectorAll("canvas"):
        size = [canvas.clientWidth / zoom, canvas.clientHeight / zoom, ratio]
        if last_sent.get(canvas.id) != size:
            last_sent[canvas.id], changed = size, True
            client.send("resize", canvas.id, size)
    return changed


def on_resize(*_: object) -> None:
    if send_sizes():
        client.expect("loading")


def send_address(*_: object) -> None:
    client.stop_typing()
    client.address_bar.forget()
    client.expect("loading")
    client.send("address", current_mark(), window.location.hash)


def send_preferences(*_: object) -> None:
    client.send("theme", "dark" if dark.matches else "light")
    client.send("motion", "reduce" if calm.matches else "")
    client.send("origin", window.location.href.split("#")[0])


def send_remembered(*_: object) -> None:
    for name in ("finished", "work"):
        client.send("remembered", name, js.lab.remembered(name))


def reconnect(worker: "Js") -> None:
    client.disconnect()
    last_sent.clear()
    send_preferences()
    send_remembered()
    send_sizes()
    send_address()
    client.send("recovered")
    client.send("draft", "", getattr(document.getElementById("code"), "value", ""))
    client.connect(worker)


client = WorkerClient(send_sizes)
gestures = Gestures()
pointing = Pointing(client, gestures)
last_sent: "dict[str, object]" = {}
dark = window.matchMedia("(prefers-color-scheme: dark)")
calm = window.matchMedia("(prefers-reduced-motion: reduce)")
for preference in (dark, calm):
    preference.addEventListener("change", send_preferences)
window.addEventListener("popstate", send_address)  # two entries may have one address
window.addEventListener("resize", on_resize)  # zooming changes only the pixel ratio
window.addEventListener("storage", send_remembered)  # from another tab
document.addEventListener("focusout", client.stop_typing)
HANDLERS = (
    on_click, on_change, on_input, on_keydown, on_keyup, on_focusin, on_pointerover,
    on_pointerdown, on_dragover, on_drop, on_paste, viewing.on_fullscreenchange,
)  # fmt: skip
for handler in HANDLERS:
    document.addEventListener(handler.__name__[len("on_") :], handler)
document.addEventListener("toggle", on_toggle, True)  # which does not bubble
for frame in document.querySelectorAll(".frame"):
    pointing.listen(frame)
for selector, watcher in (("canvas", on_resize), (".region, .panel, .figure", viewing.on_layout)):
    observer = js.ResizeObserver.new(watcher)
    for watched in document.querySelectorAll(selector):
        observer.observe(watched)
send_preferences()
send_remembered()
if js.lab.wasCalm:
    client.send("calm")
send_address()
send_sizes()
document.getElementById("app").disabled = False
js.lab.receive = client.receive
js.lab.reconnect = reconnect
js.lab.downloading = client.wait_longer
js.lab.worker.then(client.connect)
