"""The paths of pinned runs, which are replayed for them."""

from collections.abc import Generator
from functools import partial

from nn.lab.context import Lab
from nn.lab.engine import build, retracing
from nn.lab.engine.jobs import Background
from nn.lab.engine.retracing import Path
from nn.lab.engine.run import Run
from nn.lab.engine.sources import problem_id
from nn.lab.state import Pin


def retraced(lab: Lab) -> dict[Pin, Background[Path | None]]:
    """A result is None for a pin whose loss is another function of its weights than this run's."""
    run = lab.run
    # Not the run itself: to try another rate must not mean replaying every pin again.
    key = problem_id(lab.state, run.start), run.start.parts, _form(run)
    return {
        pin: lab.memo(f"pin {pin.number}", (pin, key), partial(_begin, lab, pin))
        for pin in lab.state.pins
    }


def _begin(lab: Lab, pin: Pin) -> Background[Path | None]:
    return Background(_retrace(lab, pin))


def _retrace(lab: Lab, pin: Pin) -> Generator[float, None, Path | None]:
    run = lab.run
    has_its_code = pin.code in ("", run.start.parts.digest)
    if pin.problem_id != problem_id(lab.state, run.start) or not has_its_code:
        return None
    settings = lab.sources.resolve(lab.state, pin.choices).settings
    if build.sizes_for(settings, run.problem) != run.now.network.sizes:
        return None
    twin = Run(settings, run.problem, pin.changes, run.opened)
    if _form(twin) != _form(run):
        return None
    yield from retracing.replay(twin, round(pin.final[0, 0] * pin.rows))
    return retracing.path_of(twin)


def _form(run: Run) -> object:
    return run.now.network.outline, run.loss.name, run.start.balance
