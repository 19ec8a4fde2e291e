"""One plain sentence on what is happening and, only on evidence, its cause and one thing to try.

`dev.py bench advice` measures it on runs with planted causes.
"""

import math
from collections.abc import Callable

from nn.lab.engine.diagnosis import network, scores, setbacks, steps
from nn.lab.engine.diagnosis.evidence import Evidence
from nn.lab.engine.diagnosis.finding import Finding
from nn.lab.engine.run import Run
from nn.lab.settings.parts import CODED
from nn.lab.ui.formats import count
from nn.own import CodeError

Check = Callable[[Evidence], Finding | None]


def _cannot_start(e: Evidence) -> Finding | None:
    if not (obstacle := e.problem.dataset.obstacle):
        return None
    if e.run.opened:
        return Finding("This model came without its rows. Use it under Predict, or open its table.")
    if e.settings.dataset == "drawn" and "data" not in e.settings.hide:
        return Finding(f"{obstacle}. Pick a class and click the plot to add points.")
    return Finding(f"{obstacle}.")


def _by_code(e: Evidence) -> Finding | None:
    failure = e.run.failure
    if isinstance(failure, CodeError):
        return Finding(f"{failure.sentence} {failure.hint}".strip())
    if failure and _steps_by_code(e):
        return Finding(
            "Training diverged under your code, and was stopped at its last finite weights."
        )
    return None


def _steps_by_code(e: Evidence) -> bool:
    """Then no setting can be blamed, since the code may be what is wrong."""
    return e.settings.own_gradients or CODED in (e.settings.optimizer, e.settings.loss)


def _converged(e: Evidence) -> Finding | None:
    made = count(e.run.now.tally.corrections, "correction")
    fact = f"The perceptron has converged: after {made}, a whole epoch passed without a mistake."
    return Finding(fact) if e.run.converged else None


def _constant_input(e: Evidence) -> Finding | None:
    if e.run.examiner.is_costly or e.settings.source.pictures:
        return None
    names, fact = e.problem.constant_inputs, "is the same in every training row"
    return Finding(f"{names[0]} {fact}, so it teaches nothing.") if len(names) == 1 else None


# The first that finds anything speaks, so a cause stands before what it would also bring about.
_ALWAYS: tuple[Check, ...] = (
    setbacks.setback,
    steps.diverged,
    _converged,
    network.twins,
    network.crushed,
    setbacks.wrecked_from_the_start,
    steps.overshoots,
)
_MEANWHILE: tuple[Check, ...] = (network.not_separated, scores.overfits, _constant_input)
_WHY_IT_STALLS: tuple[Check, ...] = (
    steps.unscaled,
    steps.rate_too_large,
    network.no_line,
    network.over_penalised,
    network.bad_gain,
    network.vanishing,
    network.too_much_dropout,
    network.too_narrow,
    network.no_biases,
    steps.rate_too_small,
    network.dead,
    steps.jumps,
)
_AT_THE_END: tuple[Check, ...] = (
    network.not_separated,
    scores.cannot_judge,
    scores.misleads,
    scores.rare,
    scores.spoilt_by_threshold,
    scores.no_better,
    scores.overfits,
    scores.standing_of,
)


def without_hints(run: Run) -> Finding:
    """Only why it has stopped, if it has."""
    if not run.now.examined:
        return Finding("")
    found = (check(Evidence(run)) for check in (_cannot_start, _by_code, _converged))
    return next(filter(None, found), Finding("Training diverged." if run.failure else ""))


def diagnose(run: Run, done: bool) -> Finding:
    if not run.now.examined:
        return Finding("")
    evidence = Evidence(run)
    checks: tuple[Check, ...] = (_cannot_start, _by_code)
    has_had_its_chance = done or run.epoch >= (evidence.usual("epochs") or math.inf)
    if _steps_by_code(evidence):
        checks += (_converged,)
    else:
        checks += _ALWAYS + (_WHY_IT_STALLS if has_had_its_chance else ())
    checks += _AT_THE_END if done else _MEANWHILE
    found = next(filter(None, (check(evidence) for check in checks)), Finding(""))
    if found.fact and run.now.replaced and run.now.best:
        return found._replace(fact=f"{found.fact} It kept epoch {run.now.best.epoch:,}.")
    return found
