"""MicroPython, on the main thread: writes the browser's history, no faster than browsers allow.

WebKit throws after 100 calls in 10 seconds, or 30 in some versions, and others ignore the excess.
"""

import time

import js
from js import window

BURST = 30  # calls at once, after a rest
INTERVAL = 500  # milliseconds to earn one more


def current_mark() -> str:
    """What the worker has written of the entry in view, after the visit's name."""
    visit, _, mark = str(window.history.state or "").partition(" ")
    return mark if visit == js.lab.visit else ""


class AddressBar:
    def __init__(self) -> None:
        self.allowance = float(BURST)
        self.counted_at = time.time()
        self.waiting: tuple[bool, str, str] | None = None
        self.is_scheduled = False
        self.wake = self.on_timer  # one bound method, so one JavaScript function

    def show(self, is_new_entry: bool, mark: str, link: str) -> None:
        """A call that has to wait is merged with the next, so the address still ends up right."""
        if self.waiting:
            is_new_entry, link = is_new_entry or self.waiting[0], link or self.waiting[2]
        self.waiting = is_new_entry, mark, link
        self.write()

    def forget(self) -> None:
        """The user has gone to another entry, which what waits is not meant for."""
        self.waiting = None

    def on_timer(self) -> None:
        self.is_scheduled = False
        self.write()

    def write(self) -> None:
        now = time.time()
        earned = 1000 * max(now - self.counted_at, 0) / INTERVAL
        self.allowance, self.counted_at = min(self.allowance + earned, BURST), now
        if self.waiting and self.allowance >= 1:
            (is_new_entry, mark, link), self.waiting = self.waiting, None
            self.allowance -= 1
            state, url = js.lab.visit + " " + mark, link or window.location.href
            if is_new_entry:
                window.history.pushState(state, "", url)
            else:
                window.history.replaceState(state, "", url)
        if self.waiting and not self.is_scheduled:
            self.is_scheduled = True
            window.setTimeout(self.wake, INTERVAL)
