"""The editor's pages, and what their code has shown. static/editor.js has what is typed."""

from dataclasses import replace
from pathlib import Path

from nn.lab.addresses import exercise_in_view
from nn.lab.context import Lab, passing
from nn.lab.features.tabs.python import output, script
from nn.lab.features.tabs.python.actions import on_check, on_resume, on_run, on_train
from nn.lab.features.tabs.python.downloads import on_download
from nn.lab.settings.page_catalog import GIVEN
from nn.lab.state import Output, State
from nn.lab.transitions import paused, selected, with_tab
from nn.lab.ui.screen import Screen

__all__ = [
    "on_check", "on_download", "on_page", "on_resume", "on_run", "on_stop", "on_train", "show",
]  # fmt: skip

_PAGES = Path(__file__).parent / "pages"


@passing
def on_page(lab: Lab, _: str, page: str) -> State:
    return selected(with_tab(lab.state, "python", page), output=Output())


def on_stop(lab: Lab, *_: str) -> State:
    """The page has already interrupted any code that was running."""
    sweep = lab.state.sweep
    return replace(paused(lab), sweep=sweep and replace(sweep, is_going=False))


def show(lab: Lab, screen: Screen) -> None:
    given, page, put = lab.state.given, lab.state.selection.page, screen.put
    page = "experiment" if page == GIVEN and given is None else page
    if given and page == GIVEN:
        name, start = f"{GIVEN} {given.digest}", given.source
    elif page == "experiment":
        name, start = page, script.shown(lab)
    else:
        name, start = page, lab.memo("page", page, (_PAGES / f"{page}.txt").read_text)
    exercise = exercise_in_view(lab.state)
    put("code", data_page=name, data_start=start)
    put("code-page", value=page)
    put(f"code-page-{GIVEN}", hidden=given is None, disabled=given is None)
    put("code-given", hidden=page != GIVEN)
    put("run-code", data_arg=page)
    for element in ("check-code", "train-code"):
        put(element, hidden=not exercise, data_arg=exercise)
    output.show(lab, screen)
