"""From strokes on a pad to an image like those that a digit set was made of.

The strokes are fitted to the set's box first and inked afterwards, with the set's own pen, so the
size, place and thickness of a drawing make no difference.
"""

from collections.abc import Sequence

import numpy as np

from nn.arrays import Array

Stroke = Sequence[tuple[float, float]]  # x to the right and y downwards, in any unit


_USUAL_INK, _WIDEST = 313, 22  # pixels, of the 8×8 set's bitmaps


def digit_image(strokes: Sequence[Stroke], side: int) -> Array:
    """A (side, side) image, in the style of MNIST (28) or of the 8×8 digits."""
    starts = [point for stroke in strokes for point in stroke]
    ends = [point for stroke in strokes for point in (*stroke[1:], stroke[-1])]
    segments = np.array([starts, ends], dtype=float)
    if side == 8:  # that set's digits stand upright
        segments[..., 0] -= _slant(_in_blocks(segments)) * segments[..., 1]
        return _in_blocks(segments)
    # The ink fits a box of 20×20, and its centre of mass is then moved to the middle.
    segments, extent = _centred(segments)
    segments = segments * 17.4 / extent.max() + 14
    ink, places = _inked(segments, 28, pen=2.6), np.arange(28) + 0.5
    centre = np.array([ink.sum(axis=0) @ places, ink.sum(axis=1) @ places]) / ink.sum()
    return 255 * _inked(segments + 14.5 - centre, 28, pen=2.6)


def _centred(segments: Array) -> tuple[Array, Array]:
    """Also their width and height, which are never quite zero."""
    low, high = segments.min(axis=(0, 1)), segments.max(axis=(0, 1))
    return segments - (low + high) / 2, np.maximum(high - low, 1e-9)


def _in_blocks(segments: Array) -> Array:
    """Counts of ink in the 4×4 blocks of a 32×32 bitmap, which a digit fills in height.

    Every digit of that set has about as much ink, so a 1 gets a broader pen than an 8.
    """
    (segments, extent), pen = _centred(segments), 5.0
    for _ in range(3):
        scale = (32 - pen) / extent.max()
        bitmap = _inked(segments * (min(scale, (_WIDEST - pen) / extent[0]), scale) + 16, 32, pen)
        pen = min(pen * _USUAL_INK / bitmap.sum(), 12)
    counts: Array = bitmap.reshape(8, 4, 8, 4).sum(axis=(1, 3))
    return counts


def _slant(image: Array) -> float:
    """How far its ink moves to the right for each pixel downwards."""
    rows, columns = np.indices(image.shape).reshape(2, -1)
    spread = np.cov(rows, columns, aweights=image.ravel())
    return float(spread[0, 1] / spread[0, 0])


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
