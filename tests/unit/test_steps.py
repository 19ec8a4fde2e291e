"""The worked step shows the numbers that are applied, and its arithmetic holds."""

import html
import math
import re
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from visit import Visit

from nn.lab.engine.worked_case import nth_of
from nn.lab.settings.changes import Parameter
from nn.lab.settings.optimizer_catalog import OPTIMIZERS
from nn.lab.settings.worksheet import EXAMPLES, LOSSES, WorksheetKind
from nn.model.activation_catalog import LABELS


def shown(visit, element="stages"):
    """Each named result: its exact value, and its text."""
    found = re.findall(r'data-value="([^"]*)" data-of="([^"]*)">([^<]*)', visit.text(element))
    return {key: (float(value), text) for value, key, text in found}


def workings(visit):
    """Each step of arithmetic as Python, with the result that it is said to give."""
    for line in visit.text("stages").split('<div class="line">')[1:]:
        result = float(re.search('data-value="([^"]*)"', line)[1])
        for step in re.findall('working-step">= ([^<]*)', line):
            code = re.sub(r"\[the other \d+ add up to|\]", "", html.unescape(step)).replace(
                ", else", " else"
            )
            for old, new in zip("−×²½√′", ("-", "*", "**2", "0.5", "sqrt", "_"), strict=True):
                code = code.replace(old, new)
            if "…" not in code and "largest" not in code:
                yield code, result


def gate(z):
    return (1 + np.tanh(math.sqrt(2 / math.pi) * (z + 0.044715 * z**3))) / 2


FUNCTIONS = {**vars(math), "ln": math.log, "sign": np.sign, "step": lambda z: float(z > 0)}
FUNCTIONS |= {"Φ": gate, "Φ_": lambda z: gate(z + 1e-20j).imag / 1e-20}
RUNS = [
    *(f"layers=3,2&activation={f}&dropout=0.3&batch=3" for f in ("leaky_relu", "gelu", "sin")),
    *(f"dataset=moons&layers=3,2&optimizer={name}&batch=3" for name in OPTIMIZERS),
    "dataset=iris&layers=3&activation=relu&l1=0.01&l2=0.1",
    "dataset=iris&layers=2&loss=squared&batch=1&activation=sigmoid",
    "dataset=curve&layers=3&bias=none&activation=identity&batch=full",
    "dataset=xor&model=perceptron&seed=4",
    "dataset=iris&model=perceptron",
    "dataset=digits&layers=20",
]  # fmt: skip


@pytest.mark.parametrize("link", RUNS)
def test_the_numbers_shown_are_the_change_applied(link):
    visit = Visit(f"{link}&at=2", ["plot-steps"]).do("tab", "steps").do("steps.decimals", "", "all")
    for _ in range(3):
        steps, results = list(workings(visit)), shown(visit)
        assert len(steps) > 4
        for code, result in steps:
            assert eval(code, FUNCTIONS) == pytest.approx(result, abs=1e-10), code
        network = visit.do("steps.apply").network
        weights = {key: value for key, (value, _) in results.items() if key[0] in "wb"}
        assert len(weights) == len(network.parameters) or "digits" in link
        assert weights == {key: Parameter.named(key, network).of(network) for key in weights}
    assert Visit(visit.share()).network == network


@pytest.mark.parametrize("link", [link for link in RUNS if "perceptron" not in link])
def test_the_chain_rule_agrees_with_nudging_for_every_weight(link):
    visit = Visit(f"{link}&at=1").do("tab", "steps")
    for key in re.findall('value="([^"]*)"', visit.text("chain-menu")):
        lines = shown(visit.do("steps.chain", "", key), "chain-lines")
        assert lines["chain"][0] == shown(visit)[f"g-{key}"][0]
        assert lines["nudged"][0] == pytest.approx(lines["chain"][0], abs=1e-7)


def test_mazurs_example_comes_out_digit_for_digit():
    visit = (
        Visit().do("tab", "steps").do("steps.subject", "", "typed").do("steps.decimals", "", "all")
    )
    texts = {key: text for key, (_, text) in shown(visit).items()}
    assert [texts[key] for key in ("a2.1", "a2.2", "loss", "next-loss")] == [
        "0.7513650695523157", "0.7729284653214625", "0.2983711087600027", "0.29102777369359933",
    ]  # fmt: skip
    assert [text for key, text in texts.items() if key[0] == "w"] == [
        "0.1497807161327628", "0.19956143226552567", "0.24975114363236958", "0.29950228726473915",
        "0.35891647971788465", "0.4086661860762334", "0.5113012702387375", "0.5613701211079891",
    ]  # fmt: skip
    assert shown(visit.do("steps.cell", "frozen", "0"))["next-loss"][1] == "0.28047144679143016"


def test_perceptron_homework_ends_at_the_textbook_weights():
    visit = Visit().do("tab", "steps").do("steps.example", "", "and")
    for _ in range(23):
        visit.do("steps.apply")
    assert [shown(visit)[key][0] for key in ("w1.1.1", "w1.1.2", "b1.1")] == [2, 1, -2]


def test_hidden_step_units_run_forwards_and_say_why_not_backwards():
    visit = Visit().do("tab", "steps").do("steps.example", "", "xor")
    assert [shown(visit.do("steps.sample", "", str(row)))["a2.1"][0] for row in range(4)] == [
        0,
        1,
        1,
        0,
    ]
    assert "Layer 1 has step units" in visit.text("working-title")


def test_a_typed_worksheet_is_shared():
    visit = (
        Visit()
        .do("tab", "steps")
        .do("steps.subject", "", "typed")
        .do("steps.cell", "sizes", "3-2-2-3")
    )
    visit.do("steps.cell", "weights.1.0.2", "-0,5").do("steps.cell", "biased.0", "0").do(
        "steps.cell", "samples", "2"
    )
    assert shown(Visit(visit.share())) == shown(visit) != {}


@given(
    st.sampled_from(list(EXAMPLES)),
    st.integers(0, 200),
    st.integers(0, 9),
    st.text(",:~0.e-", max_size=2),
)
def test_a_mangled_worksheet_is_worked_or_ignored(name, at, lost, gained):
    text = WorksheetKind().write(EXAMPLES[name][1])
    visit = Visit(f"worksheet={text[:at]}{gained}{text[at + lost :]}")
    assert "Ignored" in visit.message or shown(visit)


def test_a_mistyped_number_stays_marked_until_it_is_mended():
    visit = Visit().do("tab", "steps").do("steps.example", "", "mazur")
    visit.do("steps.cell", "inputs.0.0", "0.1.5").do("steps.cell", "rate", "0.2").reload()
    cell = visit.elements["sheet-inputs.0.0"]
    assert (cell["value"], cell["aria-invalid"]) == ("0.1.5", "true")
    assert "“0.1.5” must be a number" in visit.text("no-working")
    assert visit.elements["working"]["hidden"]
    assert "mend the marked cell" in visit.do("share").message
    visit.do("steps.cell", "inputs.0.0", "0.15")
    assert (cell["value"], cell["aria-invalid"]) == ("0.15", "false")
    assert not visit.elements["working"]["hidden"]
    visit.do("steps.cell", "inputs.0.1", "x").do("steps.cell", "sizes", "1-2-2")
    assert visit.text("no-working") == ""


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("sizes", [(2, 2, 2), (2, 1, 1)])
@pytest.mark.parametrize("target", [1, 0.3, 5e5])
def test_why_a_worksheet_cannot_train_is_said_in_the_forms_words(loss, sizes, target):
    sheet = replace(EXAMPLES["mazur"][1], loss=loss, targets=((target, 0),), rate=100)
    sheet = sheet.resized(sizes, 1)
    for names in product(LABELS, repeat=2):
        pairs = zip(sheet.layers, names, strict=True)
        layers = tuple(replace(layer, activation=name) for layer, name in pairs)
        case = nth_of(replace(sheet, layers=layers), 3)
        assert (case.update is None) == bool(case.obstacle)
        assert not re.search(r"nn\.|_|one.hot|perceptron.loss", case.obstacle)
