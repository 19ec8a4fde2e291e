"""A Matplotlib backend that hands pyplot's figures on as PNG, as a notebook shows them."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module, reload

import matplotlib as mpl
from matplotlib._pylab_helpers import Gcf
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from nn.plots.base import Plot

FigureCanvas = FigureCanvasAgg  # this name and `show` are what make a module a backend

_MOST_PIXELS = 1400  # along a side
_receivers: list[Callable[[bytes], None]] = []


@contextmanager
def capturing(receive: Callable[[bytes], None]) -> Iterator[None]:
    """A style that is chosen within does not outlast it."""
    mpl.rcParams["backend"] = f"module://{__name__}"
    _receivers.append(receive)
    try:
        with mpl.rc_context({"figure.figsize": (5.6, 3.4), "figure.max_open_warning": 0}):
            yield
    finally:
        _receivers.pop()
        Gcf.destroy_all()


def show(*_: object, **_options: object) -> None:
    for manager in sorted(Gcf.get_all_fig_managers(), key=lambda each: each.num):
        _hand_on(manager.canvas.figure)
    Gcf.destroy_all()


def takes(value: object) -> bool:
    """Shows the value of a last expression if it is a plot, or drops it if it is part of one."""
    figure = value.figure if isinstance(value, Plot) else value
    if isinstance(figure, Figure) and figure.canvas.manager is None:
        _hand_on(figure)
    parts = figure if isinstance(figure, list | tuple) else [figure]
    return any(isinstance(part, Artist | mpl.container.Container) for part in parts)


def take_up_the_rest() -> None:
    """After the files that the runtime starts without have come: styles, fonts and 3D axes."""
    import_module("matplotlib.style").reload_library()
    import_module("matplotlib.font_manager")._get_font.cache_clear()
    axes = reload(import_module("mpl_toolkits.mplot3d")).Axes3D
    import_module("matplotlib.projections").register_projection(axes)


def _hand_on(figure: Figure) -> None:
    file, dpi = io.BytesIO(), min(150, _MOST_PIXELS / max(figure.get_size_inches()))
    figure.savefig(file, format="png", dpi=dpi, bbox_inches="tight")
    _receivers[-1](file.getvalue())
