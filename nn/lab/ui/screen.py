"""What the page should show: properties of elements, and the pixels of canvases."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from nn.lab.ui.markup import Html
from nn.plots import LIGHT, Plot, Sheet, Theme

P = TypeVar("P", bound=Plot)
Edit = tuple[str, str, object]  # an element's id, a property or attribute, and its value

_SMALLEST = 60


class Screen:
    """Panels describe all of the page in each frame; only what differs from the last is sent."""

    def __init__(self) -> None:
        self.theme: Theme = LIGHT
        self.sizes: dict[str, tuple[float, float, float]] = {}
        self._wanted: dict[tuple[str, str], object] = {}
        self._sent: dict[tuple[str, str], object] = {}
        self._plots: dict[tuple[str, type], Any] = {}
        self._drawn: dict[str, tuple[Plot, object]] = {}
        self._holds_still = False
        self._frames: dict[str, NDArray[np.uint8]] = {}
        # How each plot of the current frame is made, so that it can be exported.
        self.painters: dict[str, tuple[type[Plot], Callable[[Any], object]]] = {}

    def begin(self, holds_still: bool) -> None:
        self.painters, self._holds_still = {}, holds_still

    def put(self, element: str, content: str | None = None, **properties: object) -> None:
        """Names with an underscore are attributes: `aria_label` sets aria-label."""
        if content is not None:
            self._wanted[element, "innerHTML" if isinstance(content, Html) else "textContent"] = (
                content
            )
        for name, value in properties.items():
            self._wanted[element, name.replace("_", "-")] = value

    def doubt(self, element: str) -> None:
        """The user has changed this control, so send its state again even if that is the same."""
        self._sent = {
            key: value for key, value in self._sent.items() if not key[0].startswith(element)
        }

    def draw(
        self, canvas: str, kind: type[P], key: object, paint: Callable[[P], object]
    ) -> P | None:
        """Paint a canvas, unless `key` and its size are as last time, or it is out of sight."""
        self.painters[canvas] = kind, paint
        width, height, ratio = self.sizes.get(canvas, (0, 0, 1))
        if min(width, height) < _SMALLEST:
            return None
        sheet = Sheet(width, height, ratio, self.theme, titled=False)
        plot: P | None = self._plots.get((canvas, kind))
        if plot is None or plot.sheet != sheet:
            plot = self._plots[canvas, kind] = kind(sheet)
        is_on_screen = self.plot(canvas, kind) is plot
        if self._drawn.get(canvas) != (plot, key) and not (self._holds_still and is_on_screen):
            paint(plot)
            self._drawn[canvas], self._frames[canvas] = (plot, key), plot.pixels()
        return plot

    def plot(self, canvas: str, kind: type[P]) -> P | None:
        """The plot on this canvas, if it is of this kind."""
        plot = self._drawn[canvas][0] if canvas in self._drawn else None
        return plot if isinstance(plot, kind) else None

    def flush(self) -> tuple[list[Edit], dict[str, NDArray[np.uint8]]]:
        wanted, sent, frames = self._wanted, self._sent, self._frames
        self._wanted, self._sent, self._frames = {}, wanted, {}
        changed = [key for key, value in wanted.items() if key not in sent or sent[key] != value]
        # New markup goes first, and the controls in it need their values again.
        markup = [key for key in changed if key[1] == "innerHTML"]
        values = [key for key in wanted if key[1] in ("value", "checked")] if markup else []
        return [(*key, wanted[key]) for key in dict.fromkeys(markup + changed + values)], frames
