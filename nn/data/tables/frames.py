"""A pandas DataFrame as rows. Nothing here imports pandas."""

from typing import Any, Protocol, runtime_checkable

from numpy.typing import NDArray

from nn.data.tables.options import Options
from nn.data.tables.table import Rows, check_size


@runtime_checkable
class Frame(Protocol):
    columns: Any
    shape: tuple[int, int]

    def to_numpy(self, *, dtype: type, na_value: None) -> NDArray[Any]: ...


def frame_rows(frame: Frame) -> Rows:
    """Its lines are its rows, counted from 1."""
    check_size(*frame.shape)
    names = [
        " ".join(map(str, name)) if isinstance(name, tuple) else str(name) for name in frame.columns
    ]
    rows = map(_texts, frame.to_numpy(dtype=object, na_value=None).tolist())
    return Rows(enumerate(rows, start=1), lambda: 0, Options(), names=names)


def _texts(row: list[object]) -> list[str]:
    texts = ["" if cell is None else str(cell) for cell in row]
    return texts if any(map(str.strip, texts)) else ["NaN"] * len(row)  # or it would be left out
