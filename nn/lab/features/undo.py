"""The Undo and Redo buttons, and a word on what they have done. The workspace does the doing."""

from nn.data.text import excerpt
from nn.lab.context import Lab
from nn.lab.ui import formats
from nn.lab.ui.markup import html, tag
from nn.lab.ui.screen import Screen


def show(lab: Lab, screen: Screen) -> None:
    to_undo, to_redo, last_move = lab.undoing
    buttons = ("Undo", to_undo, "Ctrl+Z"), ("Redo", to_redo, "Ctrl+Shift+Z")
    for verb, step, keys in buttons:
        title = f"{verb} {excerpt(step, 60)} ({keys})" if step else f"Nothing to {verb.lower()}"
        # Not `disabled`, which would drop the focus of someone who undoes to the end.
        screen.put(verb.lower(), title=title, aria_disabled=formats.flag(not step))
    if last_move:
        count, sentence = last_move  # new markup each time, so that it fades afresh
        screen.put("undone", tag("span", excerpt(sentence, 60), data_count=count))
    else:
        screen.put("undone", html())
