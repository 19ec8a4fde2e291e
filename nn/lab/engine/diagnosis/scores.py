"""What the score means: whether it can be trusted, and how far it is from the baseline."""

import numpy as np

from nn.data.text import excerpt
from nn.lab.engine import baselines, suspects, verdict
from nn.lab.engine.diagnosis.evidence import LEARNED, Evidence, share_closed
from nn.lab.engine.diagnosis.finding import Finding, GoOn, Ignore, Restart
from nn.lab.engine.playback import epochs_of
from nn.lab.ui.formats import share


def cannot_judge(e: Evidence) -> Finding | None:
    truth = baselines.truth(e.problem)
    if not e.run.now.test or np.ptp(truth):
        return None
    rows = (
        "The one test row"
        if len(truth) == 1
        else f"The {len(truth):,} test rows, all with one target,"
    )
    return Finding(f"{rows} cannot tell it from a constant answer. It needs more rows.")


def misleads(e: Evidence) -> Finding | None:
    run = e.run
    if leak := verdict.giveaway_text(run):
        name = suspects.giveaway(e.problem)
        fact = f"{leak} Is it only known afterwards? The score is {verdict.standing(run).result}."
        return Finding(fact, "giveaway", Ignore(f"Ignore {excerpt(name, 16)}", name))
    wild = verdict.wild_row_text(run)
    return Finding(wild) if wild else None


def rare(e: Evidence) -> Finding | None:
    """Accuracy says little here, so the count of those found comes first."""
    run, which = e.run, verdict.rare_class(e.problem)
    finds = None if which is None else verdict.finds(run, which)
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
    return Finding(f"{_not_beating(e, standing)} {finds.text}")


def spoilt_by_threshold(e: Evidence) -> Finding | None:
    standing, at_a_half = verdict.standing(e.run), e.run.now.test or e.run.now.train
    if e.settings.threshold == 0.5 or e.closed < LEARNED or standing.closed >= 0.5 or not at_a_half:
        return None
    return Finding(
        f"At a threshold of {e.settings.threshold:g} it scores {standing.result}. At ½ it would "
        f"score {share(at_a_half.score, regression=False)}."
    )


def _not_beating(e: Evidence, standing: verdict.Standing) -> str:
    answer = f"always answering {baselines.constant_text(e.problem)}"
    if standing.is_no_better:
        return f"It is no better than {answer}: {standing.result}."
    return (
        f"It may be no better than {answer}, since either score could be luck: {standing.result}."
    )


def no_better(e: Evidence) -> Finding | None:
    standing = verdict.standing(e.run)
    if standing.is_better or (standing.closed >= LEARNED and not e.run.now.test):
        return None
    if standing.closed >= LEARNED:
        return Finding(f"Too few rows to rule out luck: {standing.result}.")
    fact = _not_beating(e, standing)
    if found := overfits(e) or _unfinished(e):
        return found._replace(fact=f"{fact} {found.fact}")
    return Finding(fact)


def overfits(e: Evidence) -> Finding | None:
    run = e.run
    held = [(r, r.validation or r.test) for r in run.history]
    rows = [(r.epoch, r.train.loss, result.loss) for r, result in held if r.train and result]
    if run.start.is_perceptron or len(rows) < 20 or run.now.replaced:
        return None
    held_out = run.now.validation or run.now.test
    if held_out and share_closed(e.problem, held_out.score) >= LEARNED:
        return None  # a few rows that it is wrongly sure of can raise the loss by themselves
    epochs, train, test = np.array(rows).T
    best, lately = test.argmin(), max(3, len(rows) // 10)
    rose = test[-lately:].min() > 1.3 * test[best] + 0.04 * test[0]
    if not (rose and train[-lately:].max() < train[best] and test[-1] > 2 * train[-1]):
        return None
    l2 = min(float(f"{max(0.01, 3 * e.settings.l2):.1g}"), 10)
    remedy = Restart(f"Restart with L2 of {l2:g}", {"l2": l2})
    if run.now.validation:
        rise = f"the validation loss has risen since epoch {epochs[best]:.0f}"
        if e.settings.keep == "last":
            remedy = Restart("Keep its lowest epoch", {"keep": "best"})
    else:  # to name the epoch would be to choose one by the test rows
        rise = "the test loss has risen"
    fact = f"It is overfitting: {rise} while the training loss fell."
    return Finding(fact, "overfitting", None if e.settings.keep == "best" else remedy)


def _unfinished(e: Evidence) -> Finding | None:
    is_falling = e.fall() > (0 if e.is_short else 0.05) and e.roughness() < 0.01
    if e.settings.cycle or e.settings.is_perceptron or not (is_falling and e.could_do_better):
        return None
    epochs = e.usual("epochs") if e.is_short else epochs_of(e.run)
    remedy = GoOn(f"Train to epoch {(e.run.epoch // epochs + 1) * epochs:,}", epochs)
    return Finding("The loss is still falling.", "epochs", remedy)


def standing_of(e: Evidence) -> Finding:
    run = e.run
    standing, train, test = verdict.standing(run), run.now.train, run.now.test
    assert train is not None
    if standing.closed >= LEARNED and (missed := verdict.most_missed(run)):
        return Finding(f"{missed.text} Accuracy is {standing.result}.")
    if standing.closed >= LEARNED and not test:
        return Finding(f"It fits these rows: {standing.result}. None are held out to test it.")
    if standing.closed >= LEARNED and standing.surely_closed >= 0.5:
        return Finding(f"It has learned the pattern: {standing.result}.")
    if test and train.score >= max(0.9, test.score + 0.08):
        return Finding(f"It fits its training rows better than new ones: {standing.result}.")
    if found := _unfinished(e):
        return found._replace(fact=f"Not there yet: {standing.result}. {found.fact}")
    if standing.closed < 0.2:
        return Finding(f"It does a little better than ignoring its inputs: {standing.result}.")
    return Finding(f"It does better than ignoring its inputs: {standing.result}.")
