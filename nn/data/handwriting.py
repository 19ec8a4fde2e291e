"""From strokes on a pad to an image like those that a digit set was made of.

The strokes are fitted to the set's box first and inked afterwards, with the set's own pen, so the
size, place and thickness of a drawing make no difference.
"""

from collections.abc import Sequence

import numpy as np

from nn.arrays import Array

Stroke = Sequence[tuple[float, float]]  # x to the right and y downwards, in any unit


def digit_image(strokes: Sequence[Stroke], side: int) -> Array:
    """A (side, side) image, in the style of MNIST (28) or of the 8×8 digits."""
    starts = np.array([point for stroke in strokes for point in stroke], dtype=float)
    ends = np.array(
        [point for stroke in strokes for point in (*stroke[1:], stroke[-1])], dtype=float
    )
    middle, extent = (starts.min(axis=0) + starts.max(axis=0)) / 2, np.ptp(starts, axis=0)
    segments = np.stack([starts, ends]) - middle
    if side == 8:  # counts of ink in 4×4 blocks of a 32×32 bitmap, which a digit fills in height
        scale = 27 / max(extent.max(), 1e-9)
        narrowed = min(scale, 16 / max(extent[0], 1e-9))
        bitmap = _inked(segments * (narrowed, scale) + 16, 32, pen=6.2)
        counts: Array = bitmap.reshape(8, 4, 8, 4).sum(axis=(1, 3))
        return counts
    # The ink fits a box of 20×20, and its centre of mass is then moved to the middle.
    segments = segments * 17.4 / max(extent.max(), 1e-9) + 14
    ink, places = _inked(segments, 28, pen=2.6), np.arange(28) + 0.5
    centre = np.array([ink.sum(axis=0) @ places, ink.sum(axis=1) @ places]) / ink.sum()
    return 255 * _inked(segments + 14.5 - centre, 28, pen=2.6)


def _inked(segments: Array, side: int, pen: float) -> Array:
    """How much of each pixel lies within half a pen's width of some segment."""
    places = np.arange(side) + 0.5
    pixels = (places + 1j * places[:, None]).reshape(-1, 1)
    starts, ends = segments @ np.array([1, 1j])
    along = ends - starts
    shares = ((pixels - starts) * along.conj()).real / (np.abs(along) ** 2 + 1e-12)
    distances = np.abs(pixels - starts - shares.clip(0, 1) * along).min(axis=1)
    ink: Array = (pen / 2 + 0.5 - distances).clip(0, 1).reshape(side, side)
    return ink
