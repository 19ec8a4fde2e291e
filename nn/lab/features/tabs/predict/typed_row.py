"""A prediction for one row, which is typed in."""

from dataclasses import replace

from nn.data.encoding import Feature, Preparation
from nn.data.text import brief, excerpt, excerpts, rounded_text
from nn.lab.context import Lab
from nn.lab.state import State
from nn.lab.ui import formats
from nn.lab.ui.markup import Html, bars, html, options, tag
from nn.lab.ui.screen import Screen

_MOST_FIELDS = 120


def on_feature(lab: Lab, index: str, text: str) -> State:
    names = lab.problem.preparation.columns
    if int(index) >= len(names):
        return lab.state
    return replace(lab.state, typed_row={**lab.state.typed_row, names[int(index)]: text})


def show(lab: Lab, screen: Screen) -> None:
    preparation, put = lab.problem.preparation, screen.put
    is_typable = len(preparation.columns) <= _MOST_FIELDS and not lab.problem.dataset.image_side
    put("typed-row", hidden=not is_typable)
    if not is_typable:
        return
    features = {feature.column: feature for feature in preparation.features}.values()
    fields = lab.memo(
        "fields", preparation, lambda: html(map(_field, range(len(features)), features))
    )
    put("row-fields", fields)
    row = [_text(feature, lab.state.typed_row.get(feature.column)) for feature in features]
    for index, text in enumerate(row):
        put(f"feature-{index}", value=text)
    (answer,), chances, problems = lab.predictor(lab.steady.network).for_rows([row])
    if answer is None:
        put("row-prediction", f"{problems[0]}.", data_value="")
    else:
        put("row-prediction", shown(answer, preparation), data_value=str(answer))
    if chances is None or answer is None:
        put("row-chances", html())
    else:
        put("row-chances", bars(preparation.classes, chances[0]))
    is_doubted = bool(problems) and answer is not None
    put("row-warning", f"A wild guess: {problems.get(0)}.", hidden=not is_doubted)
    is_unnamed = preparation.target_name == "y" and preparation.classes
    put("row-target", "class" if is_unnamed else preparation.target_name)


def shown(answer: str | float | None, preparation: Preparation) -> str:
    """With the table's own decimal mark."""
    if not isinstance(answer, float):
        return answer or formats.NOTHING
    text = brief(answer, 6)
    return text.translate(str.maketrans(".,", ",.")) if preparation.decimal == "," else text


def _is_menu(feature: Feature) -> bool:
    return bool(feature.categories) and not feature.notation.date_part


def _text(feature: Feature, typed: str | None) -> str:
    if _is_menu(feature):
        usual = feature.categories[int(feature.typical)]
        return typed if typed is not None and typed in feature.categories else usual
    if typed is not None:
        return typed
    notation = feature.notation
    return notation.example or rounded_text(feature.typical).replace(".", notation.decimal)


def _field(index: int, feature: Feature) -> Html:
    wiring = {"id": f"feature-{index}", "data_arg": index, "data_input": "predict.feature"}
    if _is_menu(feature):
        labels = (label or "(missing)" for label in excerpts(feature.categories, 60))
        control = tag("select", options(zip(feature.categories, labels, strict=True)), **wiring)
    else:
        control = tag("input", type="text", autocomplete="off", placeholder="missing", **wiring)
    unit = feature.notation.unit
    name = f"{feature.column}, in {unit}" if unit not in ("", "%") else feature.column
    return tag("label.field", tag("span", excerpt(name, 80)), control)
