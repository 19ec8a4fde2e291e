"""Step by step: the next update of the run, or of a worksheet, one stage at a time."""

import nn
from nn.lab.engine.playback import Mode
from nn.lab.panels.base import Lab, Panel
from nn.lab.settings.changes import Parameter
from nn.lab.ui.markup import Html, html, options, tag
from nn.lab.worked import backwards, case, forwards
from nn.lab.worked.notation import Stage, Writer
from nn.plots.steps import StepPlot

_MOST_LISTED = 300
_MOST_UPDATES = 200


class Steps(Panel):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._stage = self._row = 0
        self._decimals: int | None = 4
        self._all = False
        self._picked = "w1.1.1"
        self._done: tuple[object, int] = None, 0  # a worksheet, and its updates so far
        self._followed: tuple[object, object] = None, None
        self._opened = 0

    def on_stage(self, where: str, _: str) -> None:
        self._stage = (
            self._stage + {"next": 1, "back": -1}[where] if where.isalpha() else int(where)
        )

    def on_sample(self, _: str, row: str) -> None:
        self._row = int(row)

    def on_decimals(self, _: str, text: str) -> None:
        self._decimals = int(text) if text.isdecimal() else None

    def on_unfold(self, _: str, on: str) -> None:
        self._all = on == "1"

    def on_chain(self, _: str, key: str) -> None:
        self._picked = key

    def on_trace(self, kind: str, place: tuple[float, float]) -> None:
        plot = self.screen.plot("plot-steps", StepPlot)
        if kind == "up" and plot and plot.layout and (link := plot.layout.wire_at(*place)):
            self._picked = Parameter(*link).key

    def on_apply(self, *_: str) -> None:
        """Make the update that is shown, and show the one after."""
        e, sheet = self.experiment, self.experiment.settings.worksheet
        if sheet:
            self._done = sheet, min(self._count + 1, _MOST_UPDATES)
        elif not e.problem.dataset.obstacle:
            e.pause()
            e.step(e.run.now.seen + 1)  # which ends with the batch
        self._stage = self._row = 0

    def on_again(self, *_: str) -> None:
        self._done, self._stage = (None, 0), 0

    def on_print(self, *_: str) -> None:
        self.lab.orders.append(("print", ""))

    @property
    def _count(self) -> int:
        return self._done[1] if self._done[0] == self.experiment.settings.worksheet else 0

    def _case(self) -> case.Case | str:
        """Or why there is none."""
        e, sheet = self.experiment, self.experiment.settings.worksheet
        if sheet:
            return case.nth_of(sheet, self._count)
        if e.problem.dataset.obstacle:
            return f"{e.problem.dataset.obstacle}."
        try:
            return case.next_of(e.run)
        except nn.DivergedError:
            return "The next update would make the weights run away. Reset, and lower the rate."

    def show(self) -> None:
        e, put, attention = self.experiment, self.screen.put, self.attention
        attention.stage, attention.stage_layer = "", 0
        if self._opened != self.lab.links_opened:
            self._opened, self._picked = self.lab.links_opened, "w1.1.1"
            self.on_again()
        if attention.tab != "steps":
            return
        sheet = e.settings.worksheet
        if e.mode is not Mode.IDLE and not sheet:
            shown: case.Case | str = "Pause to see the numbers of the next update."
        else:
            shown = self.remember(
                (sheet, self._count) if sheet else (e.run.now, e.settings), self._case
            )
        put("working", hidden=isinstance(shown, str))
        put("no-working", shown if isinstance(shown, str) else "")
        if isinstance(shown, str):
            return
        writer = Writer(
            shown, min(self._row, len(shown.samples) - 1), self._decimals, self._focus(shown)
        )
        stages = _stages(writer)
        at = self._stage = min(max(self._stage, 0), len(stages) - 1)
        attention.stage, attention.updates_made = stages[at].name, self._count
        attention.stage_layer = 0 if sheet else stages[at].links
        put(
            "stage-buttons",
            html(_button(index, stage, index == at) for index, stage in enumerate(stages)),
        )
        put(
            "stages",
            html(_section(i, stage, self._all or i == at) for i, stage in enumerate(stages)),
        )
        put("stage-back", disabled=at == 0)
        put("stage-next", disabled=at == len(stages) - 1)
        put("stage-apply", disabled=shown.update is None)
        put("stage-again", hidden=not self._count)
        put("sample-field", hidden=len(shown.samples) == 1)
        put("sample", options(enumerate(shown.samples[:_MOST_LISTED])), value=str(writer.row))
        put("working-title", self._title(writer))
        self._show_chain(writer)
        self._draw(writer, stages[at])

    def _title(self, w: Writer) -> str:
        run = self.experiment.run
        if w.case.update is None:
            return f"Forwards only: {w.case.obstacle}."
        if self.experiment.settings.worksheet:
            now = w.number(w.case.error_of(w.case.network))
            since = f" It starts from the new weights, whose loss is {now}."
            since *= bool(self._count) and not w.case.is_perceptron
            return f"Update {self._count + 1}, at a rate of {w.case.rate:g}.{since}"
        large = (
            " This network is large, so one neuron of each layer is shown: pick it under Network."
        )
        scaled = " Inputs are shown as scaled." * (run.start.scaling != "none")
        return f"The next update, in epoch {run.epoch + 1:,}.{scaled}{large * w.is_large}"

    def _focus(self, shown: case.Case) -> Parameter:
        """The weight picked here, or lately in the main diagram."""
        chosen, weight = self.attention.chosen, self.attention.weight
        if (chosen, weight) != self._followed and chosen and not self.experiment.settings.worksheet:
            self._picked = (weight or Parameter(*chosen, 0)).key
        self._followed = chosen, weight
        try:
            return Parameter.named(self._picked, shown.network)
        except ValueError:
            return Parameter(1, 0, 0)

    def _show_chain(self, w: Writer) -> None:
        update, put = w.case.update, self.screen.put
        put("chain", hidden=update is None or w.case.is_perceptron)
        if update and not w.case.is_perceptron:
            listed = [p for layer in range(1, w.depth + 1) for p in w.parameters(layer)]
            put("chain-menu", options((p.key, _spoken(p)) for p in listed), value=w.focus.key)
            put("chain-lines", backwards.chain_rule(w, update))

    def _draw(self, w: Writer, stage: Stage) -> None:
        shown, columns = w.case, range(w.depth + 1)
        numbers = {0: shown.passes[0].inputs[w.row].tolist()}
        for column, step in enumerate(shown.passes, start=1):
            if stage.shows == "deltas" and shown.update and column >= stage.column:
                numbers[column] = shown.update.deltas[column - 1][w.row].tolist()
            elif stage.shows == "deltas" or column <= stage.column:
                is_sum = stage.shows == "sums" and column == stage.column
                numbers[column] = (step.sums if is_sum else step.outputs)[w.row].tolist()
        lit = [stage.column] if stage.column >= 0 else columns[1:]
        links = [stage.links] if stage.links >= 0 else columns
        picked = (
            w.focus[:2]
            if w.focus.source is None or shown.is_perceptron
            else (*w.focus[:2], w.focus.source)
        )
        key = shown, w.row, stage.name, picked
        self.screen.draw(
            "plot-steps",
            StepPlot,
            key,
            lambda p: p.show(shown.network.sizes, numbers, lit, links, picked),
        )
        what = {"sums": "weighted sums", "outputs": "values", "deltas": "deltas"}[stage.shows]
        self.screen.put("steps-caption", f"The lit neurons show their {what}.")


def _stages(w: Writer) -> list[Stage]:
    stages, update = list(forwards.forwards(w)), w.case.update
    if update is None:
        return stages
    if w.case.is_perceptron:
        return [*stages, *backwards.perceptron_rule(w, update)]
    return [*stages, forwards.loss(w), *backwards.backwards(w, update)]


def _button(index: int, stage: Stage, current: bool) -> Html:
    wiring = {"id": f"stage-{index}", "data_click": "stage", "data_arg": index}
    return tag(
        "button", stage.name, type="button", aria_current="step" if current else None, **wiring
    )


def _section(index: int, stage: Stage, visible: bool) -> Html:
    """Every stage is in the page, so that printing gives them all."""
    return tag(
        "section.stage" + ".folded" * (not visible),
        tag("h3", f"{index + 1}. {stage.title}"),
        tag("p", stage.idea),
        tag("p.formula", stage.formula),
        tag("div.lines", stage.lines),
    )


def _spoken(p: Parameter) -> str:
    which = "bias" if p.source is None else f"weight {p.source + 1}"
    return f"Layer {p.layer}, neuron {p.unit + 1}, {which}"
