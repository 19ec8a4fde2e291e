"""What to call a step, so that Undo can say what it takes back."""

from nn.lab.settings.declarations import SETTINGS
from nn.lab.state import State

_WORKSHEET = {"worksheet", "updates"}


def step_name(before: State, after: State) -> str:
    """For the weightiest thing that differs."""
    keys = {*before.choices, *after.choices}
    chosen = {key for key in keys if before.choices.get(key) != after.choices.get(key)}
    changed = {change.key for change in after.changes if change not in before.changes}
    if opened := after.files - before.files:
        return f"opening {min(opened).name}"
    if before.program != after.program:
        return "running your code"
    if before.given != after.given:
        return "opening some code"
    if before.lesson and after.lesson and after.lesson.guess not in ("", before.lesson.guess):
        return "a prediction"
    if before.lesson != after.lesson:
        return "a move in the lessons"
    if before.handout != after.handout and before.homework == after.homework:
        return "a change in the Share dialog"
    if before.homework and after.homework and before.homework.name != after.homework.name:
        return "the change of name"
    if before.homework and after.homework and before.homework.answer != after.homework.answer:
        return "a change to the answer"
    if before.homework != after.homework:
        return "opening or closing an assignment"
    if before.roster != after.roster:
        return "a change to the marking"
    if before.table and after.table and before.table.options != after.table.options:
        return "a change to the table’s reading"
    if before.own != after.own:
        return "a change to the table’s columns"
    if chosen <= _WORKSHEET and (chosen or before.typos != after.typos):
        return "a change to the worksheet"
    if "points" in chosen and "dataset" not in chosen:
        return "a change to the points"
    if changed - SETTINGS.keys():
        return "a change to the weights"
    if before.furthest > after.furthest == 0 and chosen <= {c.key for c in before.changes}:
        return "Reset"
    if labels := [each.label for key, each in SETTINGS.items() if key in chosen | changed]:
        return f"the change of {labels[0]}"
    others = {
        "a change to the pins": before.pins != after.pins,
        "a comparison": before.sweep != after.sweep,
        "cross-validation": before.folds != after.folds,
        "a change on the pad": before.pad != after.pad,
        "a change to the typed row": before.typed_row != after.typed_row,
        "training": bool(after.motion),
    }
    return next((name for name, is_so in others.items() if is_so), "a move in the timeline")
