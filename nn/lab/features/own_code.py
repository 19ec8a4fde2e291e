"""The notice that a run is waiting for its code, and opening a file of code."""

from dataclasses import replace

from nn.lab.context import Lab
from nn.lab.engine.jobs import RefusalError, Upload
from nn.lab.settings.page_catalog import EXERCISE_PAGES, GIVEN, MOST_CODE
from nn.lab.settings.parts import Program
from nn.lab.state import State
from nn.lab.transitions import with_given, with_tab
from nn.lab.ui.screen import Screen


def on_given(lab: Lab, *_: str) -> State:
    return with_tab(lab.state, "python", GIVEN)


def with_file(lab: Lab, upload: Upload) -> State:
    """An exercise is known by the name that it was downloaded under."""
    if upload.name.lower().endswith(".ipynb"):
        raise RefusalError("A notebook cannot be opened here. Paste its code into the Python tab.")
    if upload.size > MOST_CODE:
        raise RefusalError(f"That file is too long. Code can have {MOST_CODE:,} characters.")
    source = upload.read().decode("utf-8-sig", errors="replace")
    waiting = lab.state.waiting  # a link's would have no code on show any more
    state = replace(lab.state, waiting=None) if waiting and waiting.link else lab.state
    exercise = next((name for name in EXERCISE_PAGES if upload.name.startswith(f"my_{name}")), "")
    return with_given(state, Program(source.replace("\r\n", "\n"), exercise))


def waiting_message(lab: Lab) -> str:
    waiting = lab.state.waiting
    if waiting is None:
        return ""
    if waiting.link:
        return "This link’s run needs its code, which has not been run. Built-in parts stand in."
    return f"{waiting.reason} Built-in parts stand in. Run it again to get your run back."


def show(lab: Lab, screen: Screen) -> None:
    waiting, is_quiet = lab.state.waiting, bool(lab.job)
    is_in_view = lab.tab == "python" and lab.state.selection.page == GIVEN
    screen.put("read-code", hidden=not (waiting and waiting.link) or is_in_view or is_quiet)
    screen.put("resume-code", hidden=not waiting or bool(waiting.link) or is_quiet)
