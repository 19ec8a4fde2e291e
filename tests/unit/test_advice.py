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
    assert (visit.state, "on 40 test rows" in visit.message) == ("done", True)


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


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ("changes=10~rate~0.008,100~b2.1~20", "At epoch 100 a bias was edited to 20"),
        ("dataset=curve&changes=60~b2.1~2,200~b2.1~20", "At epoch 200 a bias was edited to 20"),
        ("changes=20~dropout~0.9,40~dropout~0,45~rate~30", "At epoch 45 the learning rate"),
        ("dataset=plane&model=perceptron&batch=full&rate=3&changes=3~l2~0.00001", "rate of 3"),
        ("dataset=curve&optimizer=sgd&changes=10~l2~0.05,50~rate~100", "At epoch 50 the learning"),
        ("dataset=curve&gain=1.1&optimizer=sgd&activation=relu&layers=64,64,64", "rate of 0.1"),
        ("dataset=spiral&dropout=0.2&epochs=3", "still falling"),
        ("layers=8,8,8&activation=sigmoid&rate=0.00001&dropout=0.5", "too small"),
        ("rate=0.00001&changes=100~w1.1.1~0.5", "too small"),
        ("bias=none", "without biases"),
        ("threshold=0.999", "At ½ it would score 100.0%"),
    ],
)
def test_one_cause_is_not_taken_for_another(link, said):
    assert said in Visit(link).do("train").message


def test_changes_that_a_thinned_history_cannot_tell_apart_are_not_blamed():
    run = "dataset=moons&size=40&batch=full&epochs=3000&optimizer=sgd&rate=0.5"
    assert "rate" not in Visit(f"{run}&changes=2001~l2~0.1,2002~rate~1").do("train").message


@pytest.mark.parametrize("optimizer", ["sgd", "momentum"])
@pytest.mark.parametrize("activation", ["relu", "gelu"])
def test_advice_does_not_go_round_in_circles(optimizer, activation):
    visit = Visit(f"dataset=curve&activation={activation}&optimizer={optimizer}").do("train")
    for _ in range(3):
        if not visit.elements["advice"]["hidden"]:
            press(visit)
    assert visit.elements["advice"]["hidden"]


def test_going_back_keeps_later_changes_of_other_things():
    visit = press(Visit("dataset=iris&changes=50~rate~10,70~l2~0.001").do("train"))
    assert visit.network == Visit("dataset=iris&changes=70~l2~0.001").do("train").network
