"""The loss over a slice of the weights, with this run's path and those of the pinned runs."""

import time
from collections.abc import Generator
from dataclasses import dataclass
from functools import partial

import numpy as np

from nn.arrays import Array
from nn.data.text import brief, brief_on_scale
from nn.lab.context import Lab
from nn.lab.engine import landscape, retracing
from nn.lab.engine.jobs import Background
from nn.lab.engine.landscape import Slice, Surface
from nn.lab.engine.retracing import Path
from nn.lab.engine.signals import some_rows
from nn.lab.features.progress import pin_legend
from nn.lab.features.tabs.signals import picking, pinned
from nn.lab.features.tips import show_tip
from nn.lab.ui import formats
from nn.lab.ui.screen import Screen
from nn.plots.landscape import LandscapePlot, Route

_FINE, _COARSE = 37, 17  # places along a side
_COSTLY = 1e6  # parameters × rows, past which even the map at rest is coarse
_SLICE = 0.006  # seconds; while it trains, the map gets one in each frame
_RUNAWAY = 30  # times this run's largest weight; the map does not follow a pin any further


@dataclass(frozen=True, eq=False)
class _Map:
    plane: Slice
    surface: Surface
    titles: tuple[str, str]
    caption: str
    shadows: dict[int, dict[int, Array]]  # by the pin's number, or 0; and then by the rows seen


@dataclass
class _Surveyor:
    """Keeps the last map on show while the next is made."""

    shown: _Map | None = None
    making: Background[_Map] | None = None
    key: object = None

    def go_on(self, lab: Lab) -> bool:
        """Returns whether there was any more to do."""
        pins = pinned.retraced(lab)
        if any(each.go_on() for each in pins.values()):
            return True
        paths = {pin.number: each.result for pin, each in pins.items() if each.result}
        key = lab.run.now, lab.settings, lab.run.trail.whole_until, [*pins], lab.is_moving
        is_under_way = self.making and not self.making.result and lab.is_moving
        if self.making is None or (key != self.key and not is_under_way):
            self.making, self.key = Background(_mapped(lab, paths)), key
        if self.making.is_done:
            return False
        deadline = time.perf_counter() + _SLICE
        while self.making.go_on() and time.perf_counter() < deadline:
            pass
        self.shown = self.making.result or self.shown
        return True


def _surveyor(lab: Lab) -> _Surveyor:
    key = lab.run, picking.by_weights(lab), picking.picked(lab)
    return lab.memo("surveyor", key, _Surveyor)


def polish(lab: Lab) -> bool:
    return len(lab.network.parameters) > 1 and _surveyor(lab).go_on(lab)


def _mapped(lab: Lab, pins: dict[int, Path]) -> Generator[None, None, _Map]:
    network, settings, own = lab.network, lab.settings, retracing.path_of(lab.run)
    reach = _RUNAWAY * (max(np.abs(point).max() for point in own.values()) + 1)
    others = (p for path in pins.values() for p in path.values() if np.abs(p).max() < reach)
    points = [*own.values(), *others]
    main = None if picking.by_weights(lab) else landscape.main_slice(network.parameters, points)
    if main:
        plane, titles = main[0], ("main direction", "second direction")
        what = (
            "A slice through the present weights, along the two directions in which "
            f"{'these runs' if pins else 'this run'} moved most. "
            f"They hold {formats.share(main[1], False)} of the movement."
        )
    else:
        across, up = picking.picked(lab)
        indexes = across.index_in(network), up.index_in(network)
        plane = landscape.slice_of_two(network.parameters, *indexes)
        titles, what = (picking.name_of(lab, across), picking.name_of(lab, up)), _of_two(lab)
    rows = some_rows(lab.problem, network)
    is_coarse = lab.is_moving or len(network.parameters) * len(rows.rows) > _COSTLY
    bounds = landscape.bounds_around(plane.shadow(points))
    surface = yield from landscape.survey(
        network, rows, lab.run.loss, (settings.l1, settings.l2), plane, bounds,
        _COARSE if is_coarse else _FINE, may_be_stacked=not settings.uses_code,
    )  # fmt: skip
    shadows = {number: _shadow(plane, path) for number, path in (pins | {0: own}).items()}
    penalised = ", with its penalty," if settings.l1 or settings.l2 else ""
    height = f"The loss{penalised} is on {formats.count(len(rows.rows), 'training row')}."
    return _Map(plane, surface, titles, f"{what} {height}", shadows)


def _shadow(plane: Slice, path: Path) -> dict[int, Array]:
    return dict(zip(path, plane.shadow([*path.values()]), strict=True))


def _of_two(lab: Lab) -> str:
    others = len(lab.network.parameters) - 2
    if not others:
        return "This network has no other weights, so this is its whole landscape."
    held = f"the other {others:,} held as they are" if others > 1 else "the third held as it is"
    if picking.by_weights(lab):
        return f"A slice along two weights, with {held} now."
    return f"Until training has moved it, a slice along two weights, with {held}."


def show(lab: Lab, screen: Screen) -> None:
    put, has_two = screen.put, len(lab.network.parameters) > 1
    if has_two and lab.is_moving:
        _surveyor(lab).go_on(lab)
    pins, shown = pinned.retraced(lab), _surveyor(lab).shown
    put("landscape-figure", data_empty=formats.flag(shown is None))
    if shown is None:
        waiting = "Working out the landscape…"
        put("landscape-caption", waiting if has_two else "A landscape needs two weights.")
        return
    shadows = dict(shown.shadows)
    if lab.is_moving:  # the path runs ahead of its map
        known, path = shadows[0], retracing.path_of(lab.run)
        newer = _shadow(shown.plane, {at: point for at, point in path.items() if at not in known})
        shadows[0] = {at: known[at] if at in known else newer[at] for at in path}

    def paint(plot: LandscapePlot) -> None:
        routes = [
            Route(np.array([*places.values()]), plot.theme.pins[number - 1] if number else None)
            for number, places in shadows.items()
        ]
        plot.show(*shown.surface, routes, shown.titles)

    plot = screen.draw("plot-landscape", LandscapePlot, (shown, lab.run.now), paint)
    show_tip(lab, screen, "plot-landscape", plot, partial(_describe, lab, shown.surface, shadows))
    put("landscape-x", shown.titles[0])
    put("landscape-y", shown.titles[1])
    low, high = float(shown.surface.losses.min()), float(shown.surface.losses.max())
    for element, loss in (("landscape-low", low), ("landscape-high", high)):
        put(element, brief(loss, 2) if high > 2 * low else brief_on_scale(loss, high - low or 1))
    put("landscape-pins", pin_legend(number for number in shadows if number))
    sentences = [shown.caption]
    if len(lab.network.parameters) > 2:
        sentences.append("A path is only a shadow on the slice, and had other losses on its way.")
    if unlike := [
        str(pin.number) for pin, each in pins.items() if each.is_done and not each.result
    ]:
        sentences.append(
            f"Not drawn, for having other data or another network: pin {formats.listed(unlike)}."
        )
    put("landscape-caption", " ".join(sentences))


def _describe(
    lab: Lab,
    surface: Surface,
    shadows: dict[int, dict[int, Array]],
    plot: LandscapePlot,
    x: float,
    y: float,
) -> list[str]:
    for number, places in reversed(shadows.items()):
        if (index := plot.nearest(np.array([*places.values()]), x, y)) is not None:
            epoch = brief(round([*places][index] / lab.run.rows, 2), 10)
            return [f"Pin {number}" if number else "This run", f"epoch {epoch}"]
    across, up = plot.to_data(x, y)
    column, row = np.abs(surface.xs - across).argmin(), np.abs(surface.ys - up).argmin()
    place = f"{brief(surface.xs[column], 3)}, {brief(surface.ys[row], 3)}"
    return [place, f"loss {brief(surface.losses[row, column], 3)}"]
