"""What all plots share: a styled figure whose moving parts are redrawn over a saved background."""

import io
import math
import re
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, TypeVar

import numpy as np
from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from nn.arrays import Array
from nn.plots.theme import LIGHT, Theme

A = TypeVar("A", bound=Artist)
Range = tuple[float, float]

ROUND_STEPS = (1, 2, 5, 10)
_DIGIT_WIDTH, _TICK_PAD = 6.7, 6  # of the tick labels
_REACH = 6  # from the pointer to a point that it is on
_NOT_IN_XML = re.compile("[\0-\b\v\f\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Sheet:
    """What a plot is drawn on. Sizes are CSS pixels, and a point is one of them."""

    width: float = 520
    height: float = 440
    ratio: float = 2
    theme: Theme = LIGHT
    titled: bool = True  # the page sets titles and legends in HTML, where every script has a font


class Plot:
    """A figure with one set of axes. Each kind has a `show`, to call as often as needed."""

    margins = (38.0, 8.0, 8.0, 22.0)  # left, top, right, bottom
    has_axes = True

    def __init__(self, sheet: Sheet | None = None) -> None:
        self.sheet = sheet = sheet or Sheet()
        self.theme = theme = sheet.theme
        # The extra tenth of a pixel keeps rounding from losing a row or a column.
        inches = [(round(side * sheet.ratio) + 0.1) / (72 * sheet.ratio) for side in self.size]
        self.figure = Figure((inches[0], inches[1]), dpi=72 * sheet.ratio, facecolor=theme.paper)
        self._canvas = FigureCanvasAgg(self.figure)
        self._background: Any = None
        self.titles = ("", "")
        self._moving: list[Artist] = []
        self._lines: dict[str, list[Line2D]] = {}
        self.axes = self.figure.add_axes((0, 0, 1, 1), frame_on=False, autoscale_on=False)
        self._place(*self.margins)
        if self.has_axes:
            self.axes.tick_params(length=0, pad=_TICK_PAD, labelsize=10.5, colors=theme.muted)
            self.axes.set_title("", y=1)
            across, up = self.box[2:]
            self.most_ticks = max(2, min(6, int(across / 48))), max(2, min(6, int(up / 30)))
            for axis, most in zip((self.axes.xaxis, self.axes.yaxis), self.most_ticks, strict=True):
                axis.set_major_locator(MaxNLocator(most, steps=ROUND_STEPS))
                axis.set_major_formatter(lambda value, _: short(value))
        else:
            self.axes.set_axis_off()

    @property
    def size(self) -> tuple[float, float]:
        return self.sheet.width, self.sheet.height

    def _place(self, left: float, top: float, right: float, bottom: float) -> None:
        (width, height), labels = self.size, left
        if self.sheet.titled and self.has_axes:
            left, top, bottom = left + 22, top + 26, bottom + 22
        across, up = max(width - left - right, 1), height - top - bottom
        self.box = left, top, across, up
        self.axes.set_position((left / width, bottom / height, across / width, up / height))
        # Fixed places spare Matplotlib from measuring every tick label at each draw.
        self.axes.xaxis.set_label_coords(0.5, -24 / up)
        self.axes.yaxis.set_label_coords(-(labels + 2) / across, 0.5)

    def _make_room_for_ticks(self) -> None:
        left, top, right, bottom = self.margins
        across, up = (_tick_width(axis) for axis in (self.axes.xaxis, self.axes.yaxis))
        self._place(max(left, up + _TICK_PAD + 1), top, max(right, across / 2), bottom)

    def moving(self, artist: A) -> A:
        """Add an artist that changes from frame to frame."""
        artist.set_animated(True)
        self.axes.add_artist(artist)
        self._moving.append(artist)
        return artist

    def lines(self, role: str, count: int, **style: Any) -> list[Line2D]:  # noqa: ANN401
        """That many moving lines, kept from one `show` to the next. Spare ones are hidden."""
        pool = self._lines.setdefault(role, [])
        pool += [self.moving(Line2D([], [], **style)) for _ in range(count - len(pool))]
        for index, line in enumerate(pool):
            line.set_visible(index < count)
        return pool[:count]

    def limit(self, x: Range, y: Range) -> None:
        if (x, y) != (self.axes.get_xlim(), self.axes.get_ylim()):
            self.axes.set_xlim(x)
            self.axes.set_ylim(y)
            if self.has_axes:
                self._make_room_for_ticks()
            self.invalidate()

    def invalidate(self) -> None:
        """Something that does not move has changed."""
        self._background = None

    def entitle(self, x: str, y: str, legend: dict[str, Artist] | None = None) -> None:
        """Users' words stay words: `$x_1$` is never read as mathematics."""
        self.titles = (x, y)
        if not self.sheet.titled:
            return
        style: dict[str, Any] = {"color": self.theme.ink, "size": 12, "parse_math": False}
        self.axes.set_xlabel(x, **style)
        self.axes.set_ylabel(y, **style)
        if legend:
            box = self.axes.legend(
                legend.values(),
                legend,
                loc="lower left",
                bbox_to_anchor=(0, 1),
                frameon=False,
                ncols=10,
                fontsize=11,
                handlelength=1.2,
                columnspacing=1,
                borderpad=0,
            )
            for text in box.get_texts():
                text.set(color=self.theme.ink, parse_math=False)
        self.invalidate()

    def to_data(self, x: float, y: float) -> tuple[float, float]:
        """From CSS pixels, measured from the top left, to the axes' units."""
        pixel = (x * self.sheet.ratio, (self.sheet.height - y) * self.sheet.ratio)
        data_x, data_y = self.axes.transData.inverted().transform(pixel)
        return float(data_x), float(data_y)

    def holds(self, x: float, y: float) -> bool:
        """Whether this place, in CSS pixels, is within the axes."""
        left, top, across, up = self.box
        return left <= x <= left + across and top <= y <= top + up

    def nearest(self, points: Array, x: float, y: float) -> int | None:
        """Which of these points, in the axes' units, is under this place in CSS pixels."""
        pixels = self.axes.transData.transform(points) / self.sheet.ratio
        distances = np.hypot(pixels[:, 0] - x, self.sheet.height - pixels[:, 1] - y)
        return int(distances.argmin()) if distances.min(initial=np.inf) <= _REACH else None

    def pixels(self) -> NDArray[np.uint8]:
        """The figure as (height, width, RGBA), valid until the next call."""
        canvas: Any = self._canvas
        if self._background is None:
            canvas.draw()
            self._background = canvas.copy_from_bbox(self.figure.bbox)
        else:
            canvas.restore_region(self._background)
        for artist in sorted(self._moving, key=Artist.get_zorder):
            artist.draw(canvas.renderer)
        return np.asarray(canvas.buffer_rgba())

    def save(self, target: str | Path | IO[bytes], kind: str | None = None) -> None:
        """Write a PNG or an SVG, by the file's ending or by `kind`."""
        for text in self.figure.findobj(Text):  # users' words may hold any character
            text.set_text(_NOT_IN_XML.sub("\ufffd", text.get_text()))
        with rc_context({"svg.fonttype": "none"}):
            self.figure.savefig(target, format=kind)

    def _repr_png_(self) -> bytes:
        file = io.BytesIO()
        self.save(file, "png")
        return file.getvalue()


class BlankPlot(Plot):
    """No axes and no margins. Its units are CSS pixels from the top left."""

    margins = (0.0, 0.0, 0.0, 0.0)
    has_axes = False

    def __init__(self, sheet: Sheet | None = None) -> None:
        super().__init__(sheet)
        self.limit((0, self.sheet.width), (self.sheet.height, 0))


def _tick_width(axis: Axis) -> float:
    """Of its longest label."""
    labels = axis.get_major_formatter().format_ticks(list(axis.get_majorticklocs()))
    widths = (len(label) - 0.5 * label.count(".") + 0.3 * label.count("−") for label in labels)
    return math.ceil(_DIGIT_WIDTH * max(widths, default=0))


def short(value: float) -> str:
    """A tick label that fits the margin: 0.25, −3, 2500, 40k, 2e9."""
    size = abs(value)
    if 1e4 <= size < 1e9:
        text = f"{value / 1e6:g}M" if size >= 1e6 else f"{value / 1e3:g}k"
    elif size >= 1e9 or 0 < size < 1e-3:
        mantissa, exponent = f"{value:.1e}".split("e")
        text = f"{float(mantissa):g}e{int(exponent)}"
    else:
        text = f"{round(value, 10) + 0:g}"
    return text.replace("-", "−")


def round_up(value: float) -> float:
    """The next of 1, 1.5, 2, 3, 5, 7.5, 10, …, so that axes change seldom."""
    unit = 10.0 ** math.floor(math.log10(value))
    return next(step * unit for step in (1, 1.5, 2, 3, 5, 7.5, 10, 15) if step * unit >= value)
