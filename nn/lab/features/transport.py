"""Train, Step, Reset, New weights, the timeline and the readouts."""

from dataclasses import replace

from nn.lab import transitions
from nn.lab.context import Lab
from nn.lab.state import State
from nn.lab.ui import formats
from nn.lab.ui.screen import Screen


def on_train(lab: Lab, wish: str, _: str) -> State:
    """The page says which label was pressed, because the run may have ended since."""
    if wish == "pause":
        return transitions.paused(lab)
    state = transitions.playing(lab)
    is_behind_settings = state.selection.front == "settings"
    if is_behind_settings and not lab.canvases.is_in_view("plot-data"):
        return transitions.selected(state, front="plots")
    return state


def on_step(lab: Lab, *_: str) -> State:
    return transitions.stepping(lab)


def on_reset(lab: Lab, *_: str) -> State:
    return transitions.reset(lab)


def on_reseed(lab: Lab, *_: str) -> State:
    return transitions.with_new_weights(lab)


def on_seek(lab: Lab, _: str, epoch: str) -> State:
    return replace(lab.state, seen=int(epoch) * lab.run.rows, motion="", goal=0)


def show(lab: Lab, screen: Screen) -> None:
    run, put = lab.run, screen.put
    is_blocked = bool(lab.problem.dataset.obstacle) or lab.is_awaiting_table
    is_playing = lab.state.motion == "train" or lab.is_replaying
    put("train-label", "Pause" if is_playing else _train_label(lab))
    put("train", disabled=is_blocked, data_arg="pause" if is_playing else "play")
    put("step", disabled=is_blocked, aria_disabled=formats.flag(bool(run.failure)))
    put("reseed", hidden=bool({"model", "training"} & set(lab.settings.hide)))
    epoch = lab.state.seen // run.rows if lab.is_replaying else run.epoch
    put("timeline", min=run.first // run.rows, max=lab.horizon, value=epoch, disabled=is_blocked)
    put("epoch", f"{run.epoch:,}", data_value=run.epoch)
    _show_results(lab, screen)


def _train_label(lab: Lab) -> str:
    if lab.status != "done":
        return "Train"
    return "Train again" if lab.is_finished else "Train more"


def _show_results(lab: Lab, screen: Screen) -> None:
    run, put, regression = lab.run, screen.put, lab.problem.regression
    for name, result in (("train", lab.scores.train), ("test", lab.scores.test)):
        put(f"{name}-score-label", f"{name.title()} {'R²' if regression else 'accuracy'}")
        if result is None or lab.is_awaiting_table:
            put(f"{name}-loss", formats.NOTHING, data_value="")
            put(f"{name}-score", formats.NOTHING, data_value="")
        else:
            put(f"{name}-loss", formats.number(result.loss), data_value=repr(result.loss))
            put(f"{name}-score", formats.score(result, regression), data_value=repr(result.score))
    scored = run.examiner.train_rows
    is_sampled = scored < len(lab.problem.train.rows)
    put("train-score", title=f"On {scored:,} of the training rows" if is_sampled else "")
    put("transport", data_tested=formats.flag(len(lab.problem.test.rows) > 0))
