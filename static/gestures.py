"""MicroPython, on the main thread: tells which events belong together, to be undone as one.

A gesture is a drag, a stroke, a spell of typing, or a run of arrow keys on one control.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from dom import Js


class Gestures:
    def __init__(self) -> None:
        self.is_arrow_down = False
        self.count = 0
        self.control = ""  # that the gesture in hand is on

    def begin(self, control: str) -> str:
        self.control, self.count = control, self.count + 1
        return str(self.count)

    def on(self, control: str) -> str:
        """The gesture in hand, if it is on this control, or else a new one."""
        return str(self.count) if control == self.control else self.begin(control)

    def end(self) -> None:
        self.control = ""

    def of(self, element: "Js", is_last: bool) -> str:
        """For a control's event. One that `is_last` ends it, unless an arrow key made it."""
        # Radio buttons have their group's name.
        gesture = self.on(element.getAttribute("name") or element.id or "unnamed")
        if is_last and not self.is_arrow_down:
            self.end()
        return gesture
