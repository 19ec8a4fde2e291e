"""The settings' controls."""

from nn.data.bundled import LICENCES
from nn.data.tables.table import excerpt
from nn.lab.engine.jobs import Job, RefusalError, fetched
from nn.lab.panels.base import Panel
from nn.lab.settings.catalog import OWN, SOURCES
from nn.lab.settings.declarations import SETTINGS, Settings
from nn.lab.settings.setting_types import Choice, Number, Several, Switch
from nn.lab.ui.formats import count
from nn.lab.ui.markup import Html, html, options, tag

RADIOS = ("dataset", "model", "rule")
_ELSEWHERE = ("task", "hide", "worksheet")  # these have panels of their own
_NOT_TUNING = ("dataset", "model", "rule", "points", "sample")


class Form(Panel):
    def on_set(self, key: str, text: str) -> Job:
        if key == "dataset":
            self.screen.doubt("set-dataset")
            if source := SOURCES.get(text):
                yield from fetched(source.file, source.title)
            elif not self.experiment.own:
                raise RefusalError("Open a table of your own first.")
        self._set(key, text)

    def _set(self, key: str, text: str) -> None:
        setting, now = SETTINGS[key], self.experiment.settings
        self.screen.doubt(f"set-{key}")
        try:
            value = setting.kind.read(text)
        except ValueError as error:
            raise RefusalError(f"{setting.label} must be {error}, not “{excerpt(text)}”.") from None
        if key == "y" and value == now.x:
            key, value = "x", now.y  # picking the other axis's feature swaps the two
        if not (setting.applies(now) and SETTINGS[key].allows(now, value)):
            raise RefusalError(f"{setting.label}: “{text}” does not suit the other settings.")
        self.experiment.set(key, value)
        if key == "x" and value == now.y:
            self.experiment.set("y", now.x)

    def on_slide(self, key: str, text: str) -> None:
        """A slider on its way: the plots follow, and the address waits until it is let go."""
        self._set(key, text)
        self.attention.dragging = True

    def on_toggle(self, target: str, on: str) -> None:
        key, option = target.split(".")
        chosen = set(getattr(self.experiment.settings, key))
        chosen = chosen | {option} if on == "1" else chosen - {option}
        if not chosen:
            self.screen.doubt(f"set-{key}")
            raise RefusalError("The network needs at least one input.")
        self._set(key, ",".join(chosen))

    def on_nudge(self, key: str, direction: str) -> None:
        """One rung up or down a number's ladder."""
        kind, value = SETTINGS[key].kind, getattr(self.experiment.settings, key)
        assert isinstance(kind, Number)
        if value is None:
            value = self.experiment.epochs if key == "epochs" else kind.high
        if direction == "up":
            rung = min((rung for rung in kind.ladder if rung > value), default=None)
        else:
            rung = max((rung for rung in kind.ladder if rung < value), default=None)
        if rung is not None:
            self._set(key, kind.write(rung))

    def on_regenerate(self, *_: str) -> None:
        self.experiment.set("sample", (self.experiment.settings.sample + 1) % 10**9)

    def on_suggest(self, *_: str) -> None:
        choices = self.experiment.choices
        self.experiment.use({k: v for k, v in choices.items() if not _is_tuning(k)})

    def show(self) -> None:
        s, put, problem = self.experiment.settings, self.screen.put, self.experiment.problem
        for key in SETTINGS:
            if key not in _ELSEWHERE:
                self._show_control(key, s)
        put("set-dataset-shortcut", value=s.dataset)
        put("set-model-shortcut", value=s.model)
        listed = problem.dataset.names if SETTINGS["x"].applies(s) else ()
        names = self.remember(listed, lambda: options(enumerate(listed)))
        put("axes", hidden=bool(s.space))
        put("set-x", names)
        put("set-y", names)
        layers = [(number, f"After layer {number}") for number in range(1, len(s.hidden) + 1)]
        put("set-space", options([(0, "Input space"), *layers]))
        rows = (
            f"{count(len(problem.train.rows), 'row')} to train, {len(problem.test.rows):,} to test"
        )
        put("about", "" if s.dataset == OWN else f"{s.source.about}.")
        put("rows", rows + ".", data_value=len(problem.dataset))
        put("credit", _credit(problem.dataset.credit))
        put("regenerate", "New points" if s.source.generated else "New split")
        put("regenerate", hidden=not SETTINGS["sample"].applies(s))
        tuned = self.experiment.typed_start or any(map(_is_tuning, self.experiment.choices))
        put("suggest", hidden=not tuned or bool(s.hide) or bool(self.experiment.run.opened))
        put("task", s.task, hidden=not s.task)
        put("body", data_hide=" ".join(s.hide))

    def _show_control(self, key: str, s: Settings) -> None:
        setting, value, put = SETTINGS[key], getattr(s, key), self.screen.put
        kind, element = setting.kind, f"set-{key}"
        put(f"field-{key}", hidden=not setting.applies(s))
        if isinstance(kind, Choice | Several):
            for option in kind.options:
                allowed = setting.allows(s, option if isinstance(kind, Choice) else (option,))
                put(f"{element}-{option}", disabled=not allowed)
                if key in RADIOS or isinstance(kind, Several):
                    put(
                        f"{element}-{option}",
                        checked=option in (value if key not in RADIOS else [value]),
                    )
        if isinstance(kind, Switch):
            put(element, checked=value)
        elif key not in RADIOS and not isinstance(kind, Several):
            put(element, value=kind.write(value))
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
