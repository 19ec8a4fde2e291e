"""The link that reproduces what is on screen, and the dialog that gives it."""

from dataclasses import replace

from nn.lab.addresses import address_of, shared_code, shared_link
from nn.lab.context import Command, Lab, Outcome
from nn.lab.engine.jobs import RefusalError
from nn.lab.settings import links
from nn.lab.settings.catalog import OWN
from nn.lab.settings.declarations import HIDEABLE, MOST_TASK_LENGTH, SETTINGS
from nn.lab.settings.suggestions import Choices
from nn.lab.state import State
from nn.lab.transitions import at_rest, selected
from nn.lab.ui.markup import tag
from nn.lab.ui.screen import Screen


def on_share(lab: Lab, *_: str) -> Outcome:
    if lab.state.model:
        raise RefusalError("A link cannot hold an opened model. Share the model's file instead.")
    if lab.state.waiting:
        raise RefusalError("This run is waiting for its code. Run that first, or press Reset.")
    extra = _extra(lab)
    state = selected(at_rest(lab), sharing=extra)
    if len(shared_link(replace(lab, state=state), extra)) > links.LONGEST:
        raise RefusalError(
            "There are too many points and edits, or too much code, to fit in a link."
        )
    return Outcome(state, (Command("open", "share-dialog"),))


def on_task(lab: Lab, _: str, text: str) -> State:
    task = SETTINGS["task"].kind.read(text[:MOST_TASK_LENGTH])
    return selected(lab.state, sharing={**_extra(lab), "task": task})


def on_hide(lab: Lab, group: str, on: str) -> State:
    extra = _extra(lab)
    hidden = {*extra["hide"], group} if on == "1" else set(extra["hide"]) - {group}
    return selected(lab.state, sharing={**extra, "hide": tuple(k for k in HIDEABLE if k in hidden)})


def _extra(lab: Lab) -> Choices:
    """What the dialog adds to the link."""
    return lab.state.selection.sharing or {"task": lab.settings.task, "hide": lab.settings.hide}


def show(lab: Lab, screen: Screen) -> None:
    extra, put, is_lesson = lab.state.selection.sharing, screen.put, bool(lab.state.lesson)
    if not extra or lab.status == "running":
        return
    address = lab.page_url + (address_of(lab) if is_lesson else shared_link(lab, extra))
    frame = tag("iframe", src=address, title="Perceptron Lab", width="100%", height=780)
    put("share-link", value=address)
    put("share-embed", value=str(frame))
    put("share-epoch", f"{lab.state.seen // lab.run.rows if lab.is_replaying else lab.run.epoch:,}")
    put("share-own", hidden=lab.settings.dataset != OWN)
    code = None if is_lesson else shared_code(lab)
    put("share-code", hidden=code is None)
    put("share-other-code", hidden=code is None or lab.draft in ("", code.source))
    put("share-moment", hidden=is_lesson)
    put("share-lesson", hidden=not is_lesson)
    put("share-class", hidden=is_lesson)
    put("share-task", value=extra["task"])
    for group in HIDEABLE:
        put(f"share-hide-{group}", checked=group in extra["hide"])
