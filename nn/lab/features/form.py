"""The settings' controls."""

from nn.data.bundled import LICENCES
from nn.data.text import excerpt, excerpts
from nn.lab import transitions
from nn.lab.context import Lab
from nn.lab.engine.jobs import Job, RefusalError
from nn.lab.engine.sources import fetched_dataset
from nn.lab.settings.catalog import FEATURED, OWN, SOURCES
from nn.lab.settings.declarations import SETTINGS, Settings
from nn.lab.settings.parts import CODED
from nn.lab.settings.setting_types import Choice, Number, Several, Switch
from nn.lab.state import State
from nn.lab.ui.formats import count, flag
from nn.lab.ui.markup import Html, html, options, tag
from nn.lab.ui.screen import Screen

ELSEWHERE = ("task", "hide", "hints", "tab", "worksheet", "updates")  # other features show these
_RADIOS = ("dataset", "model", "rule")
_NOT_TUNING = ("dataset", "model", "rule", "points", "sample")


def on_set(lab: Lab, key: str, text: str) -> Job[State]:
    if key == "dataset":
        if text == OWN and lab.state.own is None:
            raise RefusalError("Open a table of your own first.")
        yield from fetched_dataset({key: text})
    return _with_text(lab, key, text)


def on_toggle(lab: Lab, target: str, on: str) -> State:
    key, option = target.split(".")
    chosen = set(getattr(lab.settings, key))
    chosen = chosen | {option} if on == "1" else chosen - {option}
    if not chosen:
        raise RefusalError("The network needs at least one input.")
    return _with_text(lab, key, ",".join(chosen))


def on_nudge(lab: Lab, key: str, direction: str) -> State:
    """One rung up or down a number's ladder."""
    kind, value = SETTINGS[key].kind, getattr(lab.settings, key)
    assert isinstance(kind, Number)
    if value is None:
        value = lab.epochs if key == "epochs" else kind.high
    if direction == "up":
        rung = min((rung for rung in kind.ladder if rung > value), default=None)
    else:
        rung = max((rung for rung in kind.ladder if rung < value), default=None)
    return lab.state if rung is None else _with_text(lab, key, kind.write(rung))


def on_regenerate(lab: Lab, *_: str) -> State:
    return transitions.with_setting(lab, "sample", (lab.settings.sample + 1) % 10**9)


def on_suggest(lab: Lab, *_: str) -> State:
    choices = {key: value for key, value in lab.state.choices.items() if not _is_tuning(key)}
    return transitions.restarted(lab, lab.state, choices)


def _with_text(lab: Lab, key: str, text: str) -> State:
    setting, now = SETTINGS[key], lab.settings
    try:
        value = setting.kind.read(text)
    except ValueError as error:
        raise RefusalError(f"{setting.label} must be {error}, not “{excerpt(text)}”.") from None
    if setting.applies(now) and (key, value) in (("x", now.y), ("y", now.x)):
        return transitions.with_view(lab, {"x": now.y, "y": now.x})  # the axes swap
    if not (setting.applies(now) and setting.allows(now, value)):
        raise RefusalError(f"{setting.label}: “{text}” does not suit the other settings.")
    return transitions.with_setting(lab, key, value)


def show(lab: Lab, screen: Screen) -> None:
    state, settings, put = lab.state, lab.settings, screen.put
    for key in SETTINGS:
        if key not in ELSEWHERE:
            _show_control(key, settings, screen)
    listed = lab.problem.dataset.names if SETTINGS["x"].applies(settings) else ()
    names = lab.memo("axes", listed, lambda: options(enumerate(excerpts(listed, 60))))
    put("axes", hidden=bool(settings.space))
    put("set-x", names)
    put("set-y", names)
    layers = [(number, f"After layer {number}") for number in range(1, len(settings.hidden) + 1)]
    put("set-space", options([(0, "Input space"), *layers]))
    _show_data(lab, screen)
    is_tuned = transitions.typed_start(state.changes) or any(map(_is_tuning, state.choices))
    put("suggest", hidden=not is_tuned or bool(settings.hide) or bool(state.model))
    put("task", settings.task, hidden=not settings.task or bool(state.homework))
    put("body", data_hide=" ".join(lab.hidden))


def _show_data(lab: Lab, screen: Screen) -> None:
    settings, problem, put = lab.settings, lab.problem, screen.put
    uses = [
        f"{count(len(problem.train.rows), 'row')} to train",
        f"{len(problem.test.rows):,} to test",
    ]
    if held_back := len(problem.validation.rows):
        uses.insert(1, f"{held_back:,} to validate")
    rows = f"{', '.join(uses)}."
    size = len(problem.dataset)
    if lab.is_table_pending:
        size = len(lab.table) if lab.table else 0
        rows = f"{count(size, 'row')}." if size else ""
    elif lab.table and len(lab.table) > size:
        rows += f" {len(lab.table) - size:,} with no target are left out."
    if lab.is_awaiting_table:
        rows = ""
        put(f"set-dataset-{settings.dataset}", checked=False)
    put(
        "about",
        "" if lab.has_no_rows_yet or settings.dataset == OWN else f"{settings.source.about}.",
    )
    is_from_gallery = settings.dataset not in (*FEATURED, OWN, CODED)
    put("all-datasets", data_chosen=flag(is_from_gallery))
    put("all-datasets-label", settings.source.title if is_from_gallery else "All datasets")
    for key in SOURCES:
        put(f"gallery-{key}", aria_current=flag(key == settings.dataset))
    put("rows", rows, data_value=size)
    put("credit", _credit(problem.dataset.credit))
    put("regenerate", "New points" if settings.source.generated else "New split")
    put("regenerate", hidden=not SETTINGS["sample"].applies(settings))


def _show_control(key: str, settings: Settings, screen: Screen) -> None:
    setting, value, put = SETTINGS[key], getattr(settings, key), screen.put
    kind, element = setting.kind, f"set-{key}"
    put(f"field-{key}", hidden=not setting.applies(settings))
    if isinstance(kind, Several):
        for option in kind.options:
            is_allowed = setting.allows(settings, (option,))
            put(f"{element}-{option}", disabled=not is_allowed, checked=option in value)
    elif isinstance(kind, Switch):
        put(element, checked=value)
    elif key not in _RADIOS:
        put(element, value=kind.write(value))
    if isinstance(kind, Choice):
        for option in (*FEATURED, OWN, CODED) if key == "dataset" else kind.options:
            put(f"{element}-{option}", disabled=not setting.allows(settings, option))
            if option == CODED:
                is_defined = setting.allows(settings, option)
                put(
                    "coded-choice" if key == "dataset" else f"{element}-{option}",
                    hidden=not is_defined,
                )
            if key in _RADIOS:
                put(f"{element}-{option}", checked=option == value)
    if isinstance(kind, Number) and kind.step:
        put(f"{element}-shown", kind.write(value))


def _credit(credit: str) -> Html:
    """A credit ends with its licence, which becomes a link."""
    if not credit:
        return html()
    authors, _, licence = credit.rpartition(", ")
    link = tag("a", licence, href=LICENCES[licence], target="_blank", rel="noreferrer")
    return html(f" Data: {authors}, ", link, ".")


def _is_tuning(key: str) -> bool:
    return key not in _NOT_TUNING and (SETTINGS[key].bears_on_numbers or key == "epochs")
