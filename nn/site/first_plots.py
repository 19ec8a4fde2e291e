"""The plots of the untouched page, drawn by the page's own code, to show while Python loads.

A canvas can have any size, so each plot is drawn in a few, and CSS picks the nearest.
"""

import io
import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from PIL import Image

from nn.lab.session import Session
from nn.plots import DARK, LIGHT, Sheet

_THEMES = {"light": LIGHT, "dark": DARK}
_RATIO = 1.5  # pixels to a CSS pixel
# canvas: its heights, and its widths as multiples of those
_SIZES = {
    "plot-data": ((310, 410), (1.0, 1.3)),
    "plot-network": ((305, 415), (1.0, 1.38, 1.8, 2.4)),
    "plot-history": ((125, 165), (0.95, 1.9, 2.5, 3.2)),
    "plot-activation": ((80,), (1.45, 2.0)),
}


class _Picture(NamedTuple):
    canvas: str
    theme: str
    width: int
    height: int
    least_height: float  # of the frames that it suits best
    least_aspect: float

    @property
    def path(self) -> str:
        return f"first-plots/{self.canvas}-{self.theme}-{self.width}x{self.height}.webp"


def pictures() -> dict[str, bytes]:
    """By their paths in the app's folder."""
    return {picture.path: _drawn(picture) for picture in _pictures()}


def texts() -> dict[str, object]:
    """What the first frame writes in each element."""
    return _first_frame()[1]


def stylesheet(app: str) -> str:
    """Later rules win, and they are those of larger frames and of the dark theme."""
    rules = []
    for picture in _pictures():
        size = f"(height >= {picture.least_height / 16:.1f}rem)"
        shape = f"(aspect-ratio >= {picture.least_aspect:.2f})"
        image = f'background-image: url("{app}/{picture.path}")'
        selector = f"[data-first-plots] #{picture.canvas}"
        rule = f"@container {size} and {shape} {{ {selector} {{ {image} }} }}"
        if picture.theme == "dark":
            rule = f"@media screen and (prefers-color-scheme: dark) {{ {rule} }}"
        rules.append(rule)
    return "\n".join(rules)


def _pictures() -> Iterator[_Picture]:
    for theme in _THEMES:
        for canvas, (heights, aspects) in _SIZES.items():
            for height, least_height in _with_thresholds(heights):
                for aspect, least_aspect in _with_thresholds(aspects):
                    size = round(height * aspect), round(height)
                    yield _Picture(canvas, theme, *size, least_height, least_aspect)


def _with_thresholds(values: tuple[float, ...]) -> Iterator[tuple[float, float]]:
    """Each value, and the point from which it is nearer than the one before."""
    for before, value in zip((0, *values), values, strict=False):
        yield value, math.sqrt(before * value)


@cache
def _first_frame() -> tuple[Session, dict[str, object]]:
    session = Session()
    reply = session.tick([("resize", "plot-data", (300, 300, 1)), ("address", "", "")])
    while reply.wait is not None:
        reply = session.tick()
    shown = session.screen.shown.items()
    contents = ("textContent", "innerHTML")
    return session, {element: value for (element, name), value in shown if name in contents}


def _drawn(picture: _Picture) -> bytes:
    make, paint = _first_frame()[0].screen.canvases.painters[picture.canvas]
    # On the page the network's names are HTML, placed for one size. Here they are in the picture.
    titled = picture.canvas == "plot-network"
    plot = make(Sheet(picture.width, picture.height, _RATIO, _THEMES[picture.theme], titled))
    paint(plot)
    file = io.BytesIO()
    Image.fromarray(plot.pixels()).convert("RGB").save(file, "webp", quality=85, method=2)
    return file.getvalue()
