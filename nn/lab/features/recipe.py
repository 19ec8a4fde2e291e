"""One line that states all that decides the result, whatever is folded away."""

from collections.abc import Iterator

from nn.data.text import excerpt
from nn.lab.context import Lab
from nn.lab.settings.catalog import OWN
from nn.lab.settings.declarations import SETTINGS, Settings
from nn.lab.settings.setting_types import label_of
from nn.lab.ui.formats import count
from nn.lab.ui.markup import html, tag
from nn.lab.ui.screen import Screen

# These have words of their own. Any other is stated by its label, unless it has its plain value.
_WORDED = {
    "dataset", "noise", "size", "points", "model", "rule", "layers", "activation", "optimizer",
    "rate", "batch", "l1", "l2", "seed", "schedule", "keep", "validation", "split", "balance",
    "own_features", "own_gradients",
}  # fmt: skip


def show(lab: Lab, screen: Screen) -> None:
    key = lab.settings, lab.problem, lab.state.changes, lab.state.model, lab.state.awaited
    line = lab.memo("recipe", key, lambda: html((tag("span", part), " ") for part in parts(lab)))
    screen.put("recipe", line)


def parts(lab: Lab) -> Iterator[str]:
    settings, sizes = lab.settings, "-".join(map(str, lab.network.sizes))
    yield "The link’s table" if lab.is_awaiting_table else settings.source.title
    if lab.has_no_rows_yet:
        return
    if settings.dataset == OWN:
        data, columns = lab.problem.dataset, len(lab.problem.preparation.columns)
        yield f"{excerpt(data.target_name)} from {count(columns, 'column')}"
    if settings.source.generated:
        yield count(settings.size, "point")
        yield f"noise {_text(settings, 'noise')}"
    if settings.model == "perceptron":
        yield f"{sizes} {_text(settings, 'rule')}"
    else:
        yield f"{sizes} {_text(settings, 'activation')}" if settings.hidden else sizes
    if settings.own_features:
        yield "your features"
    if settings.own_gradients and settings.parts.trainer:
        yield f"your {settings.parts.trainer.name}()"
    yield from _training(settings)
    if settings.split != Settings.split and SETTINGS["split"].applies(settings):
        yield f"{100 - settings.split}% to test"
    if settings.validation:
        yield f"{settings.validation}% to validate"
    if settings.threshold != Settings.threshold:
        yield f"threshold {_text(settings, 'threshold')}"
    yield "an opened model" if lab.state.model else f"seed {settings.seed}"
    for key, setting in SETTINGS.items():
        is_plain = getattr(settings, key) == getattr(Settings, key)
        matters = setting.bears_on_numbers and setting.applies(settings)
        if matters and not is_plain and key not in _WORDED:
            yield f"{setting.label.lower()}: {_text(settings, key)}"
    edits = sum(change.key not in SETTINGS for change in lab.state.changes)
    if edits:
        yield count(edits, "edited weight")
    if made := len(lab.state.changes) - edits:
        yield count(made, "mid-run change")


def _training(settings: Settings) -> Iterator[str]:
    if settings.is_perceptron:
        yield f"rate {_text(settings, 'rate')}"
        return
    yield _text(settings, "optimizer")
    yield f"rate {_text(settings, 'rate')}"
    if settings.schedule != "constant":
        yield f"{settings.schedule} decay"
    if settings.cycle:
        epochs = count(settings.cycle, "epoch")
        yield f"best of {epochs}" if settings.keep == "best" else epochs
    if settings.balance:
        yield "balanced classes"
    yield "full batch" if settings.batch is None else f"batch {settings.batch:,}"
    penalties = [key for key in ("l1", "l2") if getattr(settings, key)]
    yield from [f"{key.upper()} {_text(settings, key)}" for key in penalties] or ["no penalty"]


def _text(settings: Settings, key: str) -> str:
    return label_of(SETTINGS[key].kind, getattr(settings, key))
