"""Walking through the stages of one update."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import nn
from nn.lab.context import Command, Lab, Outcome, passing
from nn.lab.engine import worked_case
from nn.lab.features.tabs.steps import backwards, forwards
from nn.lab.features.tabs.steps.notation import Stage, Writer
from nn.lab.features.tabs.steps.source import excerpts_html
from nn.lab.features.tabs.steps.textbook import what_to_mend
from nn.lab.features.tips import show_tip
from nn.lab.settings.changes import Parameter
from nn.lab.settings.worksheet import MOST_UPDATES
from nn.lab.state import State
from nn.lab.transitions import paused, selected, stepping, with_setting
from nn.lab.ui.formats import flag
from nn.lab.ui.markup import Html, html, options, tag
from nn.lab.ui.screen import Screen
from nn.plots.steps import StepPlot

_MOST_LISTED = 300


class _Working(NamedTuple):
    writer: Writer
    stages: list[Stage]
    at: int  # the stage in view


def on_stage(lab: Lab, where: str, _: str) -> State:
    working = _working(lab)
    if isinstance(working, str):
        return lab.state
    moves = {"next": working.at + 1, "back": max(working.at - 1, 0)}
    return selected(lab.state, stage=moves[where] if where in moves else int(where))


def on_sample(lab: Lab, _: str, row: str) -> State:
    return selected(lab.state, sample=int(row))


def on_decimals(lab: Lab, _: str, text: str) -> State:
    return selected(lab.state, decimals=int(text) if text.isdecimal() else None)


def on_unfold(lab: Lab, _: str, on: str) -> State:
    return selected(lab.state, shows_all_stages=on == "1")


def on_chain(lab: Lab, _: str, key: str) -> State:
    return selected(lab.state, chain=key)


@passing
def on_trace(lab: Lab, _: str, place: tuple[float, float]) -> State:
    plot = lab.canvases.plot("plot-steps", StepPlot)
    if plot and plot.layout and (wire := plot.layout.wire_at(*place)):
        return selected(lab.state, chain=Parameter(*wire).key)
    return lab.state


def on_apply(lab: Lab, *_: str) -> State:
    """Make the update that is shown, and show the one after."""
    if lab.settings.worksheet:
        state = with_setting(lab, "updates", min(lab.settings.updates + 1, MOST_UPDATES))
    else:
        rested = paused(lab)
        state = stepping(replace(lab, state=rested), rested.seen + 1)  # which ends with the batch
    return selected(state, stage=0, sample=0)


def on_again(lab: Lab, *_: str) -> State:
    return selected(with_setting(lab, "updates", 0), stage=0)


def on_print(lab: Lab, *_: str) -> Outcome:
    return Outcome(lab.state, (Command("print"),))


def stages_reached(lab: Lab) -> list[Stage]:
    working = _working(lab)
    if isinstance(working, str):
        return []
    stages = working.stages
    return stages if lab.state.selection.shows_all_stages else stages[: working.at + 1]


def _working(lab: Lab) -> _Working | str:
    """Or why there is none."""
    settings, selection = lab.settings, lab.state.selection
    if lab.is_moving and not settings.worksheet:
        return "Pause to see the numbers of the next update."
    if mending := what_to_mend(lab):
        return f"{mending} The working comes back once that is mended."
    key = (settings.worksheet, settings.updates) if settings.worksheet else (lab.run.now, settings)
    shown = lab.memo("case", key, lambda: _case(lab))
    if isinstance(shown, str):
        return shown
    try:
        focus = Parameter.named(selection.chain, shown.network)
    except ValueError:
        focus = Parameter(1, 0, 0)
    writer = Writer(shown, min(selection.sample, len(shown.samples) - 1), selection.decimals, focus)
    stages = lab.memo("stages", writer, lambda: _stages(writer))
    return _Working(writer, stages, min(selection.stage, len(stages) - 1))


def _case(lab: Lab) -> worked_case.Case | str:
    if worksheet := lab.settings.worksheet:
        return worked_case.nth_of(worksheet, lab.settings.updates)
    if obstacle := lab.problem.dataset.obstacle:
        return f"{obstacle}."
    if lab.run.is_batch_in_pieces:
        return (
            "This batch is too large to work through here. For this network, set the batch size "
            f"to {lab.run.largest_whole_batch:,} or less."
        )
    try:
        return worked_case.next_of(lab.run)
    except nn.DivergedError:
        return "The next update would make the weights run away. Reset, and lower the rate."


def _stages(writer: Writer) -> list[Stage]:
    stages, update = list(forwards.forwards(writer)), writer.case.update
    if update is None:
        return stages
    if writer.case.is_perceptron:
        return [*stages, *backwards.perceptron_rule(writer, update)]
    return [*stages, forwards.loss(writer), *backwards.backwards(writer, update)]


def show(lab: Lab, screen: Screen) -> None:
    selection, working, put = lab.state.selection, _working(lab), screen.put
    put("decimals", value=str(selection.decimals or "all"))
    put("unfold", checked=selection.shows_all_stages)
    put("working", hidden=isinstance(working, str))
    put("no-working", working if isinstance(working, str) else "")
    put("no-working", className="warning" if what_to_mend(lab) else "")
    if isinstance(working, str):
        return
    writer, stages, at = working
    samples, numbered = writer.case.samples, list(enumerate(stages))
    put("stage-buttons", html(_button(index, stage, index == at) for index, stage in numbered))
    put(
        "stages",
        html(_section(i, stage, selection.shows_all_stages or i == at) for i, stage in numbered),
    )
    put("stage-back", aria_disabled=flag(at == 0))
    put("stage-next", aria_disabled=flag(at == len(stages) - 1))
    put("stage-apply", aria_disabled=flag(writer.case.update is None))
    put("stage-again", hidden=not lab.settings.updates)
    put("sample-field", hidden=len(samples) == 1)
    put("sample", options(enumerate(samples[:_MOST_LISTED])), value=str(writer.row))
    put("working-title", " ".join(_title(lab, writer)))
    put(
        "stage-source",
        lab.memo("source", stages[at].source, lambda: excerpts_html(stages[at].source)),
    )
    _show_chain(writer, screen)
    plot = _draw(writer, stages[at], screen)
    show_tip(lab, screen, "plot-steps", plot, partial(_describe, writer))


def _title(lab: Lab, writer: Writer) -> list[str]:
    shown, settings = writer.case, lab.settings
    if shown.update is None:
        return [f"Forwards only. {shown.obstacle}"]
    if settings.worksheet:
        sentences = [f"Update {settings.updates + 1}, at a rate of {shown.rate:g}."]
        if settings.updates and not shown.is_perceptron:
            loss = writer.number(shown.error_of(shown.network))
            sentences.append(f"It starts from the new weights, whose loss is {loss}.")
        return sentences
    sentences = [f"The next update, in epoch {lab.run.epoch + 1:,}."]
    if settings.scaling != "none":
        sentences.append("Inputs are shown as scaled.")
    if writer.is_large:
        sentences.append(
            "This network is large, so one neuron of each layer is shown: pick it under Network."
        )
    return sentences


def _show_chain(writer: Writer, screen: Screen) -> None:
    update = writer.case.update
    screen.put("chain", hidden=update is None or writer.case.is_perceptron)
    if update and not writer.case.is_perceptron:
        listed = [p for layer in range(1, writer.depth + 1) for p in writer.parameters(layer)]
        menu = options((parameter.key, _spoken(parameter)) for parameter in listed)
        screen.put("chain-menu", menu, value=writer.focus.key)
        screen.put("chain-lines", backwards.chain_rule(writer, update))


def _draw(writer: Writer, stage: Stage, screen: Screen) -> StepPlot | None:
    shown, row, columns = writer.case, writer.row, range(writer.depth + 1)
    numbers = {0: shown.passes[0].inputs[row].tolist()}
    for column, step in enumerate(shown.passes, start=1):
        if stage.shows == "deltas" and shown.update and column >= stage.column:
            numbers[column] = shown.update.deltas[column - 1][row].tolist()
        elif stage.shows == "deltas" or column <= stage.column:
            # What a hidden layer has passed on is the next one's input, after any dropout.
            passed_on = shown.passes[column].inputs if column < writer.depth else step.outputs
            own = {"sums": step.sums, "outputs": step.outputs}.get(stage.shows, passed_on)
            numbers[column] = (own if column == stage.column else passed_on)[row].tolist()
    lit = [stage.column] if stage.column >= 0 else columns[1:]
    lit_layers = [stage.weights_of] if stage.weights_of >= 0 else columns
    layer, unit, source = writer.focus
    picked = (layer, unit) if source is None or shown.is_perceptron else (layer, unit, source)
    plot = screen.draw(
        "plot-steps",
        StepPlot,
        (shown, row, stage.name, picked),
        lambda plot: plot.show(shown.network.sizes, numbers, lit, lit_layers, picked),
    )
    what = {"sums": "weighted sums", "deltas": "deltas"}.get(stage.shows, "values")
    screen.put("steps-caption", f"The lit neurons show their {what}.")
    return plot


def _describe(writer: Writer, plot: StepPlot, x: float, y: float) -> list[str]:
    if plot.layout and (wire := plot.layout.wire_at(x, y)):
        weight = Parameter(*wire)
        return [_spoken(weight), writer.number(weight.of(writer.case.network))]
    neuron = plot.layout.neuron_at(x, y) if plot.layout else None
    if neuron is None:
        return []
    (column, unit), passes, row = neuron, writer.case.passes, writer.row
    if column == 0:
        return [f"Input {unit + 1}", writer.number(passes[0].inputs[row, unit])]
    total, output = (writer.number(values[row, unit]) for values in passes[column - 1][1:])
    return [f"Layer {column}, neuron {unit + 1}", f"sum {total}", f"output {output}"]


def _button(index: int, stage: Stage, is_current: bool) -> Html:
    wiring = {"id": f"stage-{index}", "data_click": "steps.stage", "data_arg": index}
    current = "step" if is_current else None
    return tag("button", stage.name, type="button", aria_current=current, **wiring)


def _section(index: int, stage: Stage, is_visible: bool) -> Html:
    """Every stage is in the page, so that printing gives them all."""
    return tag(
        "section.stage" if is_visible else "section.stage.folded",
        tag("h3", f"{index + 1}. {stage.title}"),
        tag("p", stage.idea),
        tag("p.formula", stage.formula),
        tag("div.lines", stage.lines),
    )


def _spoken(parameter: Parameter) -> str:
    which = "bias" if parameter.source is None else f"weight {parameter.source + 1}"
    return f"Layer {parameter.layer}, neuron {parameter.unit + 1}, {which}"
