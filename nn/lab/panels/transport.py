"""Train, Step, Reset, the timeline, the readouts, and the sentence on what is happening."""

from nn.lab.engine.diagnosis import diagnose
from nn.lab.engine.playback import Mode
from nn.lab.panels.base import Panel
from nn.lab.ui import formats

# What to say when there is nothing to report: in any case, and if no controls are hidden.
_HINTS = {
    "ready": ("Press Train and watch it learn.", "Point at a neuron to see what it computes."),
    "running": ("Training.", "The learning rate, batch size and penalties can change as it runs."),
    "paused": (
        "Paused.",
        "Step on, drag the timeline back, or click a neuron to edit its weights.",
    ),
    "loading": ("Working…", ""),
}


class Transport(Panel):
    def on_train(self, wish: str, _: str) -> None:
        """The page says which label was pressed, because the run may have ended since."""
        self.screen.doubt("train")
        if wish == "pause":
            self.experiment.pause()
        else:
            self.experiment.play()

    def on_step(self, *_: str) -> None:
        self.experiment.step()

    def on_reset(self, *_: str) -> None:
        self.experiment.reset()

    def on_seek(self, _: str, epoch: str) -> None:
        self.screen.doubt("timeline")
        self.experiment.seek(int(epoch) * self.experiment.run.rows)

    def show(self) -> None:
        e, put = self.experiment, self.screen.put
        run, state, blocked = e.run, e.state, bool(e.problem.dataset.obstacle)
        playing = e.mode in (Mode.TRAIN, Mode.REPLAY)
        again = "Train again" if e.finished else "Train more"
        put("train-label", "Pause" if playing else again if state == "done" else "Train")
        put("train", disabled=blocked, data_arg="pause" if playing else "play")
        put("step", disabled=blocked or bool(run.failure))
        shown = e.goal // run.rows if e.mode is Mode.REPLAY else run.epoch
        put("timeline", min=run.first // run.rows, max=e.horizon, value=shown, disabled=blocked)
        put("epoch", f"{run.epoch:,}", data_value=run.epoch)
        regression = e.problem.regression
        for name, result in (("train", run.now.train), ("test", run.now.test)):
            put(f"{name}-score-label", f"{name.title()} {'R²' if regression else 'accuracy'}")
            if result is None:
                put(f"{name}-loss", formats.NOTHING, data_value="")
                put(f"{name}-score", formats.NOTHING, data_value="")
            else:
                put(f"{name}-loss", formats.number(result.loss), data_value=repr(result.loss))
                put(
                    f"{name}-score",
                    formats.score(result, regression),
                    data_value=repr(result.score),
                )
        sampled = run.examiner.train_rows < len(e.problem.train.rows)
        put("train-score", title=f"On {run.examiner.train_rows:,} of the training rows" * sampled)
        put("transport", data_tested=str(bool(len(e.problem.test.rows))).lower())
        self._show_status(state)

    def _show_status(self, state: str) -> None:
        e, put, progress = self.experiment, self.screen.put, self.lab.progress
        put("job", hidden=progress is None)
        if progress:
            put("job-label", progress.label)
            put("job-bar", value=progress.share or 0)
        key = self.steady_moment(), state
        sentence = self.remember(key, lambda: diagnose(e.run, done=state == "done"))
        if e.notice and sentence and state == "done":
            sentence = f"{e.notice} {sentence}"
        else:
            sentence = e.notice or self.lab.news or sentence
        message = "" if progress else sentence
        put("message", message, data_tone="notice" if e.notice else "trouble" * bool(e.run.failure))
        plain, more = _HINTS.get(state, ("", ""))
        put("hint", "" if message or progress else plain if e.settings.hide else f"{plain} {more}")
