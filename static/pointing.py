"""MicroPython, on the main thread: what a mouse, a pen or a finger does on the plots.

A plot's frame names in data-pointer the action for a click or, if it is in STROKES, for drawing.
"""

import viewing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from dom import Js
    from gestures import Gestures
    from worker_client import WorkerClient

STROKES = ("sketch", "scribble")


class Pointing:
    def __init__(self, client: "WorkerClient", gestures: "Gestures") -> None:
        self.client, self.gestures = client, gestures
        self.canvas = ""  # that the worker was last told the pointer is on

    def listen(self, frame: "Js") -> None:
        for kind in ("down", "move", "up", "leave", "cancel"):
            frame.addEventListener("pointer" + kind, self.on_pointer)
        frame.addEventListener("touchmove", self.on_touchmove)

    def on_touchmove(self, event: "Js") -> None:
        # Or a quick stroke ends as a fling, and the next tap is spent on stopping that.
        if event.currentTarget.getAttribute("data-pointer") in STROKES and event.cancelable:
            event.preventDefault()

    def on_pointer(self, event: "Js") -> None:
        if not event.isPrimary:  # a second finger
            return
        frame, kind = event.currentTarget, event.type[len("pointer") :]
        action = frame.getAttribute("data-pointer")
        box, zoom = frame.getBoundingClientRect(), viewing.zoom()
        place = [(event.clientX - box.left) / zoom, (event.clientY - box.top) / zoom]
        if action in STROKES and (kind == "down" or self.gestures.control == action):
            self.on_stroke(event, action, kind, place)
        elif kind in ("down", "move"):
            self.canvas = frame.querySelector("canvas").id
            self.client.send("point", self.canvas, place)
        elif kind == "up":
            is_on_plot = not event.target.closest("button, [data-hover]")
            if is_on_plot and action and action not in STROKES:
                self.client.send(action, "", place)
        elif kind == "cancel" or event.pointerType != "touch":  # a finger's values outlast its tap
            self.leave()

    def on_stroke(self, event: "Js", action: str, kind: str, place: "list[float]") -> None:
        """Only what the pen does while it is down is sent."""
        if kind == "down":
            self.leave()
            event.currentTarget.setPointerCapture(event.pointerId)  # it may run over the edge
            self.gestures.begin(action)
        if kind in ("down", "move", "up"):
            self.client.expect("loading")
            gesture = self.gestures.on(action)
            self.client.send(action, "down" if kind == "down" else "move", place, gesture)
        if kind not in ("down", "move"):
            self.gestures.end()

    def leave(self) -> None:
        if self.canvas:
            self.canvas = ""
            self.client.send("point", "", [0, 0])
