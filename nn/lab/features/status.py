"""The sentence on what is happening, a refusal in its place, or the job in hand."""

from nn.lab.context import Lab
from nn.lab.features import advice, lesson
from nn.lab.features.own_code import waiting_message
from nn.lab.features.own_table import pending_message
from nn.lab.ui.formats import duration
from nn.lab.ui.markup import Html, html, tag
from nn.lab.ui.screen import Screen

_AWAITING = "This link is for someone’s own table, which no link holds. Open that file."
# What to say when there is nothing to report; a suggestion; and the controls that it needs.
_HINTS = {
    "ready": ("Press Train and watch it learn.", "New to this? Start with Lessons.", ""),
    "running": ("Training.", "The learning rate can change as it runs.", "training"),
    "paused": ("Paused.", "Drag the timeline to go back to any epoch.", "timeline"),
    "done": ("Finished.", "", ""),
    "loading": ("Working…", "", ""),
}


def show(lab: Lab, screen: Screen) -> None:
    show_job(lab, screen)
    message, tone = ("", "") if lab.job and lab.job.label else _message(lab)
    screen.put("message", message, data_tone=tone)
    found = advice.finding(lab)
    remedy = advice.remedy(lab) if message == found.fact else None
    screen.put("advice", remedy.label if remedy else "", hidden=not remedy, data_arg=found.cause)
    if not (lab.job and lab.job.label):
        screen.put("hint", html() if message else _hint(lab))


def show_job(lab: Lab, screen: Screen) -> None:
    screen.put("job", hidden=not (lab.job and lab.job.label))
    if lab.job and lab.job.label:
        screen.put("job-label", lab.job.label)
        screen.put("job-bar", value=lab.job.share or 0)
        screen.put("hint", html())


def _hint(lab: Lab) -> Html:
    if lab.is_replaying and lab.seconds_left is not None:
        epoch, left = lab.state.seen // lab.run.rows, duration(lab.seconds_left)
        return html(f"Replaying to epoch {epoch:,}: about {left} left. Pause stops where it is.")
    plain, suggestion, needs = _HINTS.get(lab.status, ("", "", ""))
    is_instructed = lab.state.lesson or lab.state.homework or lab.settings.task
    if lab.status == "ready" and lab.tab == "steps" and lab.settings.worksheet:
        title = lab.settings.source.title
        return html(f"Train and the plots are for {title}, and not for the textbook network.")
    if lab.state.homework and not lab.state.homework.name:
        return html("Type your name above, to get your own data or to carry on where you left off.")
    if is_instructed and lab.status == "ready":
        return html("Ready.")
    if is_instructed or needs in lab.settings.hide:
        return html(plain)
    return html(plain, tag("span.unpresented", " ", suggestion))


def _message(lab: Lab) -> tuple[str, str]:
    """The text, and its tone."""
    remark = lab.state.remark
    if lab.refusal:
        return str(lab.refusal), "notice"
    if lab.is_table_pending:
        return f"{remark.text if remark else ''} {pending_message(lab)}".strip(), "notice"
    if remark and remark.is_warning:
        return remark.text, "notice"
    if lab.is_replaying and lab.seconds_left is not None:
        return "", ""
    if lab.state.waiting:
        return waiting_message(lab), "notice"
    if lab.is_awaiting_table:
        return _AWAITING, "notice"
    if lesson.question_in_hand(lab) and lab.status == "ready" and not remark:
        return "", ""  # the sentence could give the answer away
    return remark.text if remark else advice.finding(lab).fact, "trouble" if lab.run.failure else ""
