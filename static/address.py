"""MicroPython, on the main thread: writes the browser's history, no faster than browsers allow.

WebKit throws after 100 calls in 10 seconds, or 30 in some versions, and others ignore the excess.
"""

import time

from js import window

BURST = 30  # calls at once, after a rest
INTERVAL = 500  # milliseconds to earn one more


class Address:
    def __init__(self) -> None:
        self.allowance = float(BURST)
        self.counted_at = time.time()
        self.waiting: list[tuple[str, str]] = []
        self.is_scheduled = False
        self.wake = self.on_timer  # one bound method, so one JavaScript function

    def obey(self, order: str, target: str) -> None:
        """While calls wait, later ones are merged into them, so the address still ends up right."""
        last = self.waiting[-1][0] if self.waiting else "mark"
        if last == "mark":
            self.waiting.append((order, target))
        elif order != "mark":
            self.waiting[-1] = ("push" if "push" in (last, order) else "replace", target)
        self.write()

    def forget(self) -> None:
        """The user has gone to another entry, which what waits is not meant for."""
        self.waiting = []

    def on_timer(self) -> None:
        self.is_scheduled = False
        self.write()

    def write(self) -> None:
        now = time.time()
        earned = 1000 * max(now - self.counted_at, 0) / INTERVAL
        self.allowance, self.counted_at = min(self.allowance + earned, BURST), now
        while self.waiting and self.allowance >= 1:
            self.allowance -= 1
            order, target = self.waiting.pop(0)
            if order == "mark":  # the epoch that Back should return to
                window.history.replaceState(target, "")
            else:
                getattr(window.history, order + "State")(None, "", target)
        if self.waiting and not self.is_scheduled:
            self.is_scheduled = True
            window.setTimeout(self.wake, INTERVAL)
