"""The one palette, which the page's CSS is also made from. Class colours follow Okabe and Ito."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from matplotlib.colors import to_hex, to_rgb
from numpy.typing import NDArray

from nn.arrays import Array

MARKERS = "os^DvPX<>h"


@dataclass(frozen=True)
class Theme:
    paper: str
    ink: str
    muted: str
    line: str
    neutral: str  # zero, in a heat map
    accent: str
    classes: tuple[str, ...]
    pins: tuple[str, ...]  # for earlier runs: unlike the accent, and the first five classes

    @property
    def negative(self) -> str:
        return self.classes[0]

    @property
    def positive(self) -> str:
        return self.classes[1]

    def colour(self, index: int) -> str:
        return self.classes[index % len(self.classes)]

    def depths(self, count: int) -> list[str]:
        """For layers, from the first to the output: green, through the accent, to ink."""
        stops = np.array([to_rgb(colour) for colour in (self.classes[2], self.accent, self.ink)])
        places = np.linspace(0, 2 if count > 2 else 1, count) if count > 1 else [1]
        channels = [np.interp(places, (0, 1, 2), channel) for channel in stops.T]
        return [to_hex(colour) for colour in zip(*channels, strict=True)]

    def tint(self, colour: str, strength: float) -> Array:
        """From the neutral shade, at 0, to the colour itself, at 1."""
        mixed: Array = np.dot((1 - strength, strength), (to_rgb(self.neutral), to_rgb(colour)))
        return mixed

    def signed(self, value: float) -> Array:
        """The heat map's colour for a value from −1 to 1."""
        return self.tint(self.positive if value > 0 else self.negative, abs(value))


def marker(index: int) -> str:
    """Each further ten classes reuse the colours with other markers."""
    return MARKERS[(index + index // 10) % len(MARKERS)]


@cache
def ramp(theme: Theme, low: str, high: str) -> NDArray[np.uint32]:
    """255 packed RGBA colours from `low` through neutral to `high`."""
    stops = np.array([[*to_rgb(colour), 1] for colour in (low, theme.neutral, high)])
    channels = [np.interp(np.linspace(0, 2, 255), (0, 1, 2), channel) for channel in stops.T]
    return packed(np.column_stack(channels))


def packed(colours: Array) -> NDArray[np.uint32]:
    """One number for each row of red, green, blue and alpha."""
    return np.round(255 * colours).astype(np.uint8).view(np.uint32).ravel()


LIGHT = Theme(
    paper="#ffffff",
    ink="#1b2330",
    muted="#5b6675",
    line="#dde2e9",
    neutral="#f5f6f8",
    accent="#4f46c8",
    classes=(
        "#e07b00", "#0072b2", "#009e73", "#c2609b", "#56b4e9",
        "#b5400a", "#b3a100", "#6a51a3", "#6b7683", "#7a4f2a",
    ),
    pins=("#b3122e", "#8a8000", "#1b2330", "#9aa3af"),
)  # fmt: skip

DARK = Theme(
    paper="#191e27",
    ink="#e8ecf2",
    muted="#9ca8b8",
    line="#323b49",
    neutral="#212732",
    accent="#a9a4ff",
    classes=(
        "#f5a23c", "#4aa8e8", "#2fc79a", "#e08fc0", "#a5dcf7",
        "#f0703c", "#e6d84a", "#a48fe0", "#a9b3bf", "#c29468",
    ),
    pins=("#ff5c74", "#d9cf2e", "#f4f6fa", "#707b8a"),
)  # fmt: skip
