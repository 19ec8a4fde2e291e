"""The sentence names the cause, and the button beside it helps."""

from pathlib import Path

import pytest
from visit import Visit

from benchmarks.planted import outcomes

CASES = Path(__file__).parents[1] / "fixtures" / "cases"


def press(visit):
    assert not visit.elements["advice"]["hidden"], visit.message
    return visit.do("advice", visit.elements["advice"]["data-arg"])


def test_on_a_sample_of_planted_causes_and_healthy_runs():
    every = list(outcomes(seed=0, each=3, healthy=10))
    planted = [each for each in every if each.planted]
    pressed = [each for each in every if each.is_improved is not None]
    wrong = [each for each in every if each.named not in ("", each.planted)]
    assert sum(each.named == each.planted for each in planted) >= 0.9 * len(planted)
    assert len(wrong) < len(every) / 50, wrong
    assert sum(each.is_improved for each in pressed) >= 0.9 * len(pressed) > 0


@pytest.mark.parametrize(
    ("link", "healthy"),
    [
        ("dataset=iris&changes=50~rate~10", "dataset=iris"),
        ("changes=20~l2~0.001,50~rate~100,55~rate~0.005", "changes=20~l2~0.001"),
        ("dataset=curve&rate=3", "dataset=curve"),
        ("dataset=curve&model=perceptron", "dataset=curve"),
        ("rate=100&changes=20~rate~0.005", ""),
        ("epochs=2", ""),
    ],
)  # fmt: skip
def test_the_button_gives_the_run_without_the_fault_and_undo_takes_that_back(link, healthy):
    visit = Visit(link).do("train")
    harmed, said = visit.network, visit.message
    assert press(visit).network == Visit(healthy).do("train").network
    assert visit.elements["advice"]["hidden"]
    assert (visit.do("undo").network, visit.message) == (harmed, said)
    assert visit.reload().message == said


def test_taking_an_edit_back_gives_the_trained_network_and_trains_no_further():
    visit = Visit().do("train")
    trained = visit.network
    assert "bias was edited to 20" in visit.do("weight", "b2.1", "20").message
    assert (press(visit).network, visit.number("epoch")) == (trained, 100)


def test_a_harmless_edit_or_a_typed_start_gets_no_advice():
    assert Visit().do("weight", "b2.1", "20").elements["advice"]["hidden"]
    assert "has learned" in Visit().do("train").do("adjust", "b2.1", "up").message


def test_advice_that_has_been_overtaken_does_nothing():
    visit = Visit("dataset=curve&rate=3").do("train").do("reset")
    assert visit.do("advice", "rate").lab.settings.rate == 3


def test_a_column_that_gives_the_answer_away_is_ignored_at_a_press():
    visit = Visit("epochs=5").use_table((CASES / "leak.csv").read_bytes()).do("train")
    assert "cancel_reason" in visit.text("advice")
    assert "cancel_reason" not in press(visit).lab.problem.dataset.names
    assert visit.state == "done"


@pytest.mark.parametrize(
    "link",
    ["plane&model=perceptron", "blobs&model=perceptron&rule=logistic"],
)  # fmt: skip
def test_a_straight_line_is_not_blamed_for_noise(link):
    assert Visit(f"dataset={link}&noise=0.5").do("train").elements["advice"]["hidden"]


def test_dead_relus_are_named_where_no_setting_is_out_of_the_usual():
    changes = ",".join(f"0~b1.{unit}~-9" for unit in range(2, 7))
    visit = Visit(f"activation=relu&changes={changes}").do("train")
    assert visit.message.startswith("Dead ReLUs: 5 of 6 in hidden layer 1")
