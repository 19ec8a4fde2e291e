"""The sentence on what is happening, a refusal in its place, or the job in hand."""

from nn.lab.context import Lab
from nn.lab.engine.diagnosis import diagnose
from nn.lab.ui.screen import Screen

_AWAITING = "This link is for someone's own table, which no link holds. Open that file."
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


def show(lab: Lab, screen: Screen) -> None:
    show_job(lab, screen)
    message, tone = ("", "") if lab.job and lab.job.label else _message(lab)
    screen.put("message", message, data_tone=tone)
    if message or (lab.job and lab.job.label):
        screen.put("hint", "")
    else:
        plain, more = _HINTS.get(lab.status, ("", ""))
        screen.put("hint", plain if lab.settings.hide else f"{plain} {more}")


def show_job(lab: Lab, screen: Screen) -> None:
    screen.put("job", hidden=not (lab.job and lab.job.label))
    if lab.job and lab.job.label:
        screen.put("job-label", lab.job.label)
        screen.put("job-bar", value=lab.job.share or 0)
        screen.put("hint", "")


def _message(lab: Lab) -> tuple[str, str]:
    """The text, and its tone."""
    remark, is_done = lab.state.remark, lab.status == "done"
    key = lab.steady, lab.status, lab.settings
    sentence = lab.memo("sentence", key, lambda: diagnose(lab.run, done=is_done))
    warning = str(lab.refusal or "") or (remark.text if remark and remark.is_warning else "")
    if lab.is_awaiting_table and not warning:
        return _AWAITING, "notice"
    if warning:
        return f"{warning} {sentence}".strip() if is_done else warning, "notice"
    return remark.text if remark else sentence, "trouble" if lab.run.failure else ""
