"""Train, Step, Reset, the timeline, the readouts, and the sentence on what is happening."""

import time

from nn.lab import formats
from nn.lab.diagnosis import diagnose
from nn.lab.experiment import Mode
from nn.lab.panels.base import Lab, Panel

_BETWEEN_DIAGNOSES = 0.7  # seconds, so that the sentence stays long enough to be read

_HINTS = {
    "ready": "Press Train and watch it learn. Point at a neuron to see what it computes.",
    "running": "Training. The learning rate, batch size and penalties can change as it runs.",
    "paused": "Paused. Step on, drag the timeline back, or click a neuron to edit its weights.",
    "loading": "Replaying the run…",
}


class Transport(Panel):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._diagnosis: tuple[object, float, str] = (None, 0.0, "")

    def on_train(self, *_: str) -> None:
        if self.experiment.mode is Mode.TRAIN or self._long_replay:
            self.experiment.pause()
        else:
            self.experiment.play()

    def on_pause(self, *_: str) -> None:
        self.experiment.pause()

    def on_step(self, *_: str) -> None:
        if self.experiment.mode is Mode.TRAIN:
            self.experiment.pause()
        self.experiment.step()

    def on_reset(self, *_: str) -> None:
        self.experiment.reset()

    def on_seek(self, _: str, epoch: str) -> None:
        self.screen.doubt("timeline")
        self.experiment.seek(int(epoch) * self.experiment.run.rows)

    @property
    def _long_replay(self) -> bool:
        e = self.experiment
        return e.mode is Mode.REPLAY and e.run.now.seen < e.goal

    def show(self) -> None:
        e, put = self.experiment, self.screen.put
        run, state, blocked = e.run, e.state, bool(e.problem.dataset.obstacle)
        playing = e.mode is Mode.TRAIN or self._long_replay
        again = "Train again" if e.finished else "Train more"
        put("train-label", "Pause" if playing else again if state == "done" else "Train")
        put("train", disabled=blocked, data_playing=str(playing).lower())
        put("step", disabled=blocked or bool(run.failure))
        shown = e.goal // run.rows if e.mode is Mode.REPLAY else run.epoch
        put("timeline", max=e.horizon, value=shown, disabled=blocked)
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
        message = e.notice or self._diagnose(state)
        put("message", message, data_tone="notice" if e.notice or run.failure or blocked else "")
        put("hint", "" if message else _HINTS.get(state, ""))

    def _diagnose(self, state: str) -> str:
        e, now = self.experiment, time.perf_counter()
        key, then, sentence = self._diagnosis
        current = e.run.now, state
        if key != current and (e.mode is not Mode.TRAIN or now - then > _BETWEEN_DIAGNOSES):
            sentence = diagnose(e.run, done=state == "done")
            self._diagnosis = current, now, sentence
        elif e.mode is Mode.TRAIN and not e.run.epoch:
            return ""  # what was said of the last run
        return sentence
