"""Many small heat maps as one artist. An `imshow` for each would cost a millisecond apiece."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform
from numpy.typing import NDArray

from nn.arrays import Array, Indexes


class Tile(NamedTuple):
    x: float  # the centre, in CSS pixels
    y: float
    side: float
    values: Array  # from −1 to 1, with row 0 at the bottom
    colours: NDArray[np.uint32]  # a `ramp`


class Tiles(Artist):
    zorder = 2

    def __init__(self, frame: str) -> None:
        super().__init__()
        self.tiles: list[Tile] = []
        self._frame = frame

    def draw(self, renderer: Any) -> None:  # noqa: ANN401
        if not self.tiles:
            return
        context, scale = renderer.new_gc(), renderer.points_to_pixels(1)
        centres = self.get_transform().transform([(tile.x, tile.y) for tile in self.tiles])
        frames = []
        for tile, (x, y) in zip(self.tiles, centres.tolist(), strict=True):
            side = round(tile.side * scale)
            left, bottom = round(x - side / 2), round(y - side / 2)
            pixels = round(side * renderer.get_image_magnification())
            shades = tile.values.take(_nearest(tile.values.shape, min(pixels, 72)))
            image = tile.colours.take((shades * 127 + 127.5).astype(np.intp), mode="clip")
            if pixels > 72:
                image = image.take(_nearest(image.shape, pixels))
            renderer.draw_image(context, left, bottom, image.view(np.uint8).reshape(pixels, -1, 4))
            frames.append(Path.unit_rectangle().vertices * side + (left, bottom))
        context.set_foreground(self._frame)
        context.set_linewidth(0.9)
        codes = np.tile(Path.unit_rectangle().codes, len(frames))  # type: ignore[arg-type]
        renderer.draw_path(context, Path(np.vstack(frames), codes), IdentityTransform())
        context.restore()


@lru_cache(maxsize=16)
def _nearest(shape: tuple[int, int], side: int) -> Indexes:
    """For each pixel of a square, the flat index of the value beneath it."""
    rows, columns = (((np.arange(side) + 0.5) * count / side).astype(np.intp) for count in shape)
    return rows[:, None] * shape[1] + columns
