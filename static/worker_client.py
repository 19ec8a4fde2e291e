"""MicroPython, on the main thread: sends events to the worker, and applies its replies."""

import json

import dom
import js
from address import AddressBar
from js import document, window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from dom import Js

ONLY_LATEST = ("seek", "set", "hover", "point", "task", "brief", "answer")  # within one gesture
SILENCE = 90_000  # milliseconds after which a worker that has not answered is replaced


class WorkerClient:
    """One call at a time: events wait here while the worker is busy."""

    def __init__(self, send_sizes: "Callable[[], bool]") -> None:
        self.send_sizes = send_sizes
        self.address_bar = AddressBar()
        self.worker: Js = None
        self.queue: list[list[Any]] = []
        self.files = js.Array.new()  # those that the queue names
        self.give_up = lambda: js.lab.giveUp("Its worker stopped answering.")
        self.busy = False
        self.timer: Js = None
        self.call_again = self.call  # one bound method, so one JavaScript function
        self.touched: set[str] = set()  # controls with an event that the worker has not seen
        self.typing_in = ""  # the id of a field whose text must not be overwritten
        self.held: list[list[Any]] = []  # what would have overwritten it

    def connect(self, worker: "Js") -> None:
        self.worker, self.busy = worker, False
        self.call()

    def disconnect(self) -> None:
        """Put aside whatever the dead worker was sent, which may have been what killed it."""
        self.worker, self.queue = None, []

    def send(self, action: str, target: str = "", value: object = "", gesture: str = "") -> None:
        if action in ONLY_LATEST and self.queue:
            last = self.queue[-1]
            if (last[0], last[1], last[3]) == (action, target, gesture):
                self.queue.pop()
        self.queue.append([action, target, value, gesture])
        if not self.worker:  # an early Train is meant for all that is chosen before it can start
            trains = [each for each in self.queue if each[0] == "train"]
            self.queue = [each for each in self.queue if each[0] != "train"] + trains
        self.call()

    def send_file(self, action: str, file: "Js") -> None:
        dom.drop_first_plots()
        self.expect("loading")
        self.send(action, "", {"file": self.files.push(file) - 1})

    def expect(self, state: str) -> None:
        """Until the worker has answered an action, the page is not `ready`."""
        if document.body.getAttribute("data-state") not in ("running", "error"):
            document.body.setAttribute("data-state", state)

    def stop_typing(self, *_: object) -> None:
        dom.apply(self.held)
        self.typing_in, self.held = "", []

    def call(self, *_: object) -> None:
        if self.worker and not self.busy:
            self.after(SILENCE, self.give_up)
            self.worker.postMessage(
                js.Array.of(json.dumps(self.queue), self.files, js.lab.asking())
            )
            self.busy, self.queue, self.touched = True, [], set()
            if self.files.length:
                self.files = js.Array.new()

    def after(self, milliseconds: int, then: object) -> None:
        window.clearTimeout(self.timer)
        self.timer = window.setTimeout(then, milliseconds) if then else None

    def wait_longer(self) -> None:
        """The worker is waiting for a download that is still moving."""
        if self.busy:
            self.after(SILENCE, self.give_up)

    def receive(self, data: "Js") -> None:
        if document.body.getAttribute("data-state") == "error":
            return
        state, edits, commands, address, wait, canvases = json.loads(data.reply)
        pending, touched, self.busy = [each[0] for each in self.queue], self.touched, False
        if pending or wait == 0 or (wait and document.hidden):  # a hidden tab's timers crawl
            self.call()  # first, so that the worker works while this is applied
        else:
            self.after(wait, wait and self.call_again)
        for index, name in enumerate(canvases):
            dom.paint(name, data.bitmaps[index])
        dom.apply([edit for edit in edits if self.is_due(edit, touched)], data.markup)
        if address and "address" not in pending:
            self.address_bar.show(*address)
        for verb, target in commands:
            dom.obey(verb, target)
        for file in data.downloads:
            dom.save(file)
        if state != "running" and self.send_sizes():  # the edits have resized a canvas
            state = "loading"
        if document.body.hasAttribute("data-started"):
            dom.drop_first_plots()
        document.body.setAttribute("data-answering", "")
        if not pending or state == "running":
            document.body.setAttribute("data-state", state)

    def is_due(self, edit: "list[Any]", touched: "set[str]") -> bool:
        """Not if it would undo what the user is in the middle of."""
        name, key, _ = edit
        if (name, key) == (self.typing_in, "value"):
            self.held = [edit]
            return False
        return name not in touched or key not in ("value", "checked", "data-arg")
