"""One plain sentence on what is happening and what to try, given only on evidence."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

import nn
from nn.lab.engine import baselines, verdict
from nn.lab.engine.run import Run
from nn.lab.settings.catalog import OWN
from nn.lab.settings.declarations import SETTINGS
from nn.lab.settings.suggestions import suggestion
from nn.lab.ui.formats import count

_ROWS_CHECKED = 2000
_LEARNED = 0.8  # of the way from the constant answer's score to a perfect one
_MOST_INPUTS_TO_PROVE = 40


class Finding(NamedTuple):
    fact: str
    advice: str = ""
    needs: tuple[str, ...] = ("model", "training")  # the groups of controls that the advice names


def diagnose(run: Run, done: bool) -> str:
    checks = [
        _cannot_start,
        _diverged,
        _converged,
        _over_penalised,
        _twins,
        _no_line,
        _overshoots,
        _dead,
    ]
    checks += (
        [_cannot_judge, _misleads, _rare, _no_better, _overfits, _verdict]
        if done
        else [_overfits, _constant]
    )
    found = next(filter(None, (check(run) for check in checks)), None) if run.now.examined else None
    if found is None:
        return ""
    if run.now.replaced and run.now.best:
        found = found._replace(fact=f"{found.fact} It kept epoch {run.now.best.epoch:,}.")
    # Advice is no use to someone whose teacher has hidden the controls.
    is_out_of_reach = set(found.needs) & set(run.start.hide)
    return found.fact if is_out_of_reach else f"{found.fact} {found.advice}".strip()


def _losses(run: Run) -> list[float]:
    """The training loss, since the last edit of a weight."""
    edits = [c.seen for c in run.changes if c.key not in SETTINGS and c.seen <= run.now.seen]
    since = max(edits, default=0) / run.rows
    return [r.train.loss for r in run.history if r.train and r.epoch >= since]


def _unscaled(run: Run) -> bool:
    inputs = run.problem.train.inputs[:_ROWS_CHECKED]
    return run.start.scaling == "none" and float(np.abs(inputs).max()) > 3


def _cannot_start(run: Run) -> Finding | None:
    if not (obstacle := run.problem.dataset.obstacle):
        return None
    if run.opened:
        return Finding(
            "This model came without its rows.",
            "Use it under Predict, or open its table.",
            ("tabs", "data"),
        )
    if run.start.dataset == "drawn":
        return Finding(f"{obstacle}.", "Pick a class and click the plot to add points.", ("data",))
    return Finding(f"{obstacle}.")


def _diverged(run: Run) -> Finding | None:
    if not run.failure:
        return None
    s, stopped = run.settings, "Training diverged and was stopped at its last finite weights"
    if run.failure.by_penalty:
        cause = f"at rate {s.rate:g}, an L2 penalty of {s.l2:g} overshoots"
        return Finding(f"{stopped}: {cause}.", "Lower the penalty.")
    if _unscaled(run):
        advice = "Turn on scaling, or lower the rate."
        return Finding(
            f"{stopped}: the inputs are large for this rate.", advice, ("data", "training")
        )
    return Finding(f"{stopped}: a learning rate of {s.rate:g} is too large.", "Lower it.")


def _converged(run: Run) -> Finding | None:
    made = count(run.now.tally.corrections, "correction")
    fact = f"The perceptron has converged: after {made}, a whole epoch passed without a mistake."
    return Finding(fact) if run.converged else None


def _baseline(run: Run) -> float:
    """The training score of ignoring the inputs."""
    data = run.problem.dataset
    classes = data.targets[run.problem.train.rows].astype(np.intp)
    return float(np.bincount(classes).max() / len(classes)) if data.classes else 0.0


def _is_stuck(run: Run) -> bool:
    """Whether it has closed less than a fifth of the gap from the baseline to a perfect score."""
    return bool(run.now.train and run.now.train.score < 0.2 + 0.8 * _baseline(run))


def _over_penalised(run: Run) -> Finding | None:
    s, network = run.settings, run.now.network
    # With nothing to learn any penalty wins, so only one that the user has raised is blamed.
    chosen = s.l1 > suggestion(s, "l1") or s.l2 > suggestion(s, "l2")
    if not chosen or run.epoch < 5 or not _is_stuck(run):
        return None
    if np.abs(network.parameters[~network.is_bias]).mean() > 0.1:
        return None
    which = f"an L1 penalty of {s.l1:g}" if s.l1 > s.l2 / 10 else f"an L2 penalty of {s.l2:g}"
    return Finding(f"It cannot learn: {which} holds its weights near zero.", "Lower the penalty.")


def _twins(run: Run) -> Finding | None:
    began_equal = run.start.init in ("constant", "zero")
    for number, (layer, following) in enumerate(pairwise(run.now.network.layers), start=1):
        bias = [] if layer.bias is None else [layer.bias[:, None]]
        units = np.hstack([layer.weights[:, :64], *bias, following.weights.T])
        if not began_equal:  # units that have faded to nothing are alike for another reason
            units = units[np.abs(units).max(axis=1) > 1e-3]
        if run.epoch and len({unit.tobytes() for unit in units.round(9) + 0.0}) < len(units):
            return Finding(
                f"Neurons in hidden layer {number} are twins: equal weights get equal updates, so "
                "they can never differ.",
                "Use random starting weights.",
            )
    return None


def _inseparable(run: Run, bias: bool) -> bool:
    # A proof for some of the rows is a proof for all.
    every = 1 + run.rows // _ROWS_CHECKED
    inputs, targets = (part[::every] for part in run.problem.train[1:])
    return inputs.shape[1] <= _MOST_INPUTS_TO_PROVE and run.problem.kept(
        f"proof {bias}", None, lambda: nn.proved_inseparable(inputs, nn.classes_of(targets), bias)
    )


def _no_line(run: Run) -> Finding | None:
    s, problem, train = run.start, run.problem, run.now.train
    is_linear = not s.hidden or s.activation == "identity"
    if not is_linear or problem.regression or not run.epoch or not (train and train.mistakes):
        return None
    cut = "straight line" if problem.train.inputs.shape[1] <= 2 else "flat cut through these inputs"
    fact = f"These classes cannot be separated by a {cut}"
    if _inseparable(run, True):
        if s.hidden:
            return Finding(f"{fact}, and linear layers only add up to one.", "Try tanh or ReLU.")
        fate = (
            "the perceptron will never converge" if s.is_perceptron else "some rows must be wrong"
        )
        if set(problem.terms) == {"x1", "x2"} and "inputs" not in s.hide:
            return Finding(f"{fact}, so {fate}.", "Try an MLP, or inputs such as x₁x₂.")
        return Finding(f"{fact}, so {fate}.", "Try an MLP.")
    if s.bias == "none" and _inseparable(run, False):
        fact = "These classes cannot be separated by a line through the origin."
        return Finding(fact, "Turn biases on.")
    fact = "Not yet separated: the perceptron still makes mistakes. More epochs may get there."
    return Finding(fact) if s.is_perceptron else None


def _overshoots(run: Run) -> Finding | None:
    losses, s = _losses(run), run.settings
    if s.is_perceptron or len(losses) < 4 or min(losses[-3:]) < 2 * losses[0] + 0.01:
        return None
    has_penalty = s.l1 or s.l2
    advice = (
        "Lower the learning rate or the penalty." if has_penalty else "Lower the learning rate."
    )
    return Finding("The loss is well above where it started.", advice)


def _dead(run: Run) -> Finding | None:
    if not run.start.hidden or run.start.activation != "relu" or not run.epoch:
        return None
    if run.examiner.is_costly or not run.now.train or run.now.train.score > 0.97:
        return None
    if run.settings.l1 or run.settings.l2:  # a penalty switches off those that are not needed
        return None
    for number, step in enumerate(run.now.network.forward(run.problem.train.inputs)[:-1], start=1):
        dead = step.outputs.max(axis=0) == 0
        if dead.mean() >= 0.5:
            return Finding(
                f"Dead ReLUs: {dead.sum()} of {len(dead)} in hidden layer {number} are off for "
                "every training row, and so cannot learn.",
                "Try a lower rate, another seed or tanh.",
            )
    return None


def _overfits(run: Run) -> Finding | None:
    held = [(r, r.validation or r.test) for r in run.history]
    rows = [(r.epoch, r.train.loss, result.loss) for r, result in held if r.train and result]
    if run.start.is_perceptron or len(rows) < 20 or run.now.replaced:
        return None
    epochs, train, test = np.array(rows).T
    best, lately = test.argmin(), max(3, len(rows) // 10)
    rose = test[-lately:].min() > 1.3 * test[best] + 0.04 * test[0]
    if not (rose and train[-lately:].max() < train[best] and test[-1] > 2 * train[-1]):
        return None
    remedies = f"{'a larger' if run.settings.l2 else 'an'} L2 penalty, fewer neurons or more rows"
    if run.now.validation:
        rise = f"the validation loss has risen since epoch {epochs[best]:.0f}"
        advice = f"Keep the best epoch, or try {remedies}."
    else:  # to name the epoch would be to choose one by the test rows
        rise, advice = "the test loss has risen", f"Try {remedies}."
    fact = f"It is overfitting: {rise} while the training loss fell."
    return Finding(fact, advice, ("data", "model", "training"))


def _constant(run: Run) -> Finding | None:
    names = (
        [] if run.examiner.is_costly or run.start.source.pictures else run.problem.constant_inputs
    )
    fact = "is the same in every training row, so it teaches nothing."
    return Finding(f"{names[0]} {fact}") if len(names) == 1 else None


def _cannot_judge(run: Run) -> Finding | None:
    truth = baselines.truth(run.problem)
    if not run.now.test or np.ptp(truth):
        return None
    rows = (
        "The one test row"
        if len(truth) == 1
        else f"The {len(truth):,} test rows, all with one target,"
    )
    return Finding(f"{rows} cannot tell it from a constant answer.", "It needs more rows.", ())


def _misleads(run: Run) -> Finding | None:
    if leak := verdict.giveaway_text(run):
        advice = "If it is only known afterwards, ignore that column."
        return Finding(f"{leak} The score is {verdict.standing(run).result}.", advice, ("tabs",))
    wild = verdict.wild_row_text(run)
    return Finding(wild, "Check that row.", ()) if wild else None


def _rare(run: Run) -> Finding | None:
    """Accuracy says little here, so the count of those found comes first."""
    rare = verdict.rare_class(run.problem)
    finds = None if rare is None else verdict.finds(run, rare)
    if finds is None:
        return None
    standing, area = verdict.standing(run), verdict.ranks_beyond_chance(run)
    if verdict.wants_threshold(run):
        ranks = f"Yet it ranks them better than chance (AUC {area:.2f})"
        return Finding(f"{finds.text} {ranks}, so another threshold would find more.")
    if finds.is_beyond_chance or (area and finds.recall):
        return Finding(f"{finds.text} Accuracy is {standing.result}.")
    if finds.recall >= 0.5:
        return Finding(f"{finds.text} So few rows cannot rule out luck.")
    return Finding(f"{_not_beating(run, standing)} {finds.text}")


def _not_beating(run: Run, standing: verdict.Standing) -> str:
    answer = f"always answering {baselines.constant_text(run.problem)}"
    if standing.is_no_better:
        return f"It is no better than {answer}: {standing.result}."
    return f"It may be no better than {answer}, since its lead could be luck: {standing.result}."


def _no_better(run: Run) -> Finding | None:
    standing = verdict.standing(run)
    if standing.is_better or (standing.closed >= _LEARNED and not run.now.test):
        return None
    if standing.closed >= _LEARNED:
        return Finding(f"Too few rows to rule out luck: {standing.result}.")
    fact = _not_beating(run, standing)
    if _is_stuck(run) and _unscaled(run):
        return Finding(f"{fact} Its inputs are large.", "Turn on scaling.", ("data",))
    if overfits := _overfits(run):
        return overfits._replace(fact=f"{fact} {overfits.fact}")
    if run.start.dataset == OWN:
        advice = "Do these columns bear on the target?"
        if run.settings.l1 or run.settings.l2:
            advice += " If so, try smaller penalties."
        return Finding(fact, advice, ("tabs", "training"))
    if _is_falling(run):
        return Finding(fact, "The loss is still falling: train more.", ())
    return Finding(fact, "Try another learning rate, or more neurons." if _is_stuck(run) else "")


def _is_falling(run: Run) -> bool:
    losses = _losses(run)
    return losses[-1] < 0.95 * losses[(len(losses) - 1) * 3 // 4]


def _verdict(run: Run) -> Finding:
    standing, train, test = verdict.standing(run), run.now.train, run.now.test
    assert train is not None
    if standing.closed >= _LEARNED and (missed := verdict.most_missed(run)):
        return Finding(f"{missed.text} Accuracy is {standing.result}.")
    if standing.closed >= _LEARNED and not test:
        return Finding(f"It fits these rows: {standing.result}. None are held out to test it.")
    if standing.closed >= _LEARNED and standing.surely_closed >= 0.5:
        return Finding(f"It has learned the pattern: {standing.result}.")
    if test and train.score >= max(0.9, test.score + 0.08):
        fact = f"It fits its training rows better than new ones: {standing.result}."
        return Finding(fact, "More data may help.", ("data",))
    if _is_stuck(run) and _unscaled(run):
        fact = f"It has learned little: {standing.result}, and its inputs are large."
        return Finding(fact, "Turn on scaling.", ("data",))
    if _is_falling(run) and not run.start.cycle:
        return Finding(f"Not there yet: {standing.result}. The loss is still falling: train more.")
    fact = f"It does better than ignoring its inputs: {standing.result}."
    if standing.closed < 0.2:
        fact = f"It does a little better than ignoring its inputs: {standing.result}."
    is_held_back = run.settings.l1 or run.settings.l2
    return Finding(fact, "" if is_held_back else "More neurons may do better.")
