"""What the page should show: properties of elements, and the pixels of canvases."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from nn.data.text import excerpt
from nn.lab.ui.markup import LONGEST_TEXT, READ_OUT, Html
from nn.plots import LIGHT, Plot, Sheet, Theme

P = TypeVar("P", bound=Plot)
Edit = tuple[str, str, object]  # an element's id, a property or attribute, and its value
Painter = tuple[type[Plot], Callable[[Any], object]]

_SMALLEST = 60
_OF_CONTROLS = ("value", "checked", "data-arg")  # what a user changes on the page itself


@dataclass
class Canvases:
    """The canvases as the last frame left them, for handlers that are given a place on one."""

    sizes: dict[str, tuple[float, float, float]] = field(default_factory=dict)
    plots: dict[str, Plot] = field(default_factory=dict)
    painters: dict[str, Painter] = field(default_factory=dict)  # so that a plot can be exported

    def is_in_view(self, canvas: str) -> bool:
        return min(self.sizes.get(canvas, (0, 0, 1))[:2]) >= _SMALLEST

    def plot(self, canvas: str, kind: type[P]) -> P | None:
        """The plot on this canvas, if it is of this kind."""
        plot = self.plots.get(canvas)
        return plot if isinstance(plot, kind) else None


class Screen:
    """Views describe all of the page in each frame; only what differs from the last is sent."""

    def __init__(self) -> None:
        self.theme: Theme = LIGHT
        self.canvases = Canvases()
        self.shown: dict[tuple[str, str], object] = {}  # as the last frame had it
        self._wanted: dict[tuple[str, str], object] = {}
        self._plots: dict[tuple[str, type], Any] = {}
        self._keys: dict[str, object] = {}  # of what is on each canvas
        self._frames: dict[str, NDArray[np.uint8]] = {}
        self._holds_still = self._resends = False

    def begin(self, holds_still: bool) -> None:
        self.canvases.painters, self._holds_still = {}, holds_still

    def put(self, element: str, content: str | None = None, **properties: object) -> None:
        """Names with an underscore are attributes: `aria_label` sets aria-label."""
        if content is not None:
            if isinstance(content, Html):
                self._wanted[element, "innerHTML"] = content
            else:
                self._wanted[element, "textContent"] = excerpt(content, LONGEST_TEXT)
        for name, value in properties.items():
            name = name.replace("_", "-")
            is_text = name in READ_OUT and isinstance(value, str)
            self._wanted[element, name] = excerpt(str(value), LONGEST_TEXT) if is_text else value

    def resend(self) -> None:
        """The user has touched a control, so send all their values again, changed or not."""
        self._resends = True

    def draw(
        self, canvas: str, kind: type[P], key: object, paint: Callable[[P], object]
    ) -> P | None:
        """Paint a canvas, unless `key` and its size are as last time, or it is out of sight."""
        self.canvases.painters[canvas] = kind, paint
        if not self.canvases.is_in_view(canvas):
            return None
        sheet = Sheet(*self.canvases.sizes[canvas], self.theme, titled=False)
        plot: P | None = self._plots.get((canvas, kind))
        if plot is None or plot.sheet != sheet:
            plot = self._plots[canvas, kind] = kind(sheet)
        is_on_screen = self.canvases.plots.get(canvas) is plot
        if not is_on_screen or (self._keys[canvas] != key and not self._holds_still):
            paint(plot)
            self.canvases.plots[canvas], self._keys[canvas] = plot, key
            self._frames[canvas] = plot.pixels()
        return plot

    def flush(self) -> tuple[list[Edit], dict[str, NDArray[np.uint8]]]:
        self.put("body", data_plots=" ".join(sorted(self.canvases.painters)))
        wanted, sent, frames = self._wanted, self.shown, self._frames
        changed = [key for key, value in wanted.items() if key not in sent or sent[key] != value]
        # New markup goes first, and the controls in it need their values again.
        markup = [key for key in changed if key[1] == "innerHTML"]
        values = (
            [key for key in wanted if key[1] in _OF_CONTROLS] if markup or self._resends else []
        )
        self._wanted, self.shown, self._frames, self._resends = {}, wanted, {}, False
        return [(*key, wanted[key]) for key in dict.fromkeys(markup + changed + values)], frames
