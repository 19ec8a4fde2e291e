"""What the page says beside the plots: the recipe, hints, labels, and values under the pointer."""

import re

import numpy as np
import pytest
import samples
from solutions import RIGHT
from visit import File, Visit

from nn import plots
from nn.lab.features.recipe import parts
from nn.lab.settings.declarations import SETTINGS

CANVASES = ("plot-data", "plot-history", "plot-network")


def words(markup):
    return re.findall(r">([^<]+)<", markup)


def tip(visit, name, x, y):
    """For a place in the plot's own units."""
    plot = visit.lab.canvases.plots[f"plot-{name}"]
    across, up = plot.axes.transData.transform((x, y))
    visit.do("point", f"plot-{name}", (across, plot.sheet.height - up))
    return [] if visit.elements[f"tip-{name}"]["hidden"] else words(visit.text(f"tip-{name}"))


def test_the_recipe_states_what_was_chosen_for_the_user():
    assert " · ".join(parts(Visit().lab)) == (
        "Circles · 400 points · noise 0.04 · 2-6-1 tanh · Adam · rate 0.005 · batch 10 · "
        "no penalty · seed 1"
    )
    table = Visit().use_table(samples.as_csv()).lab
    assert f"L2 {table.settings.l2:g}" in parts(table)
    data = table.problem.dataset
    assert f"{data.target_name} from {len(data.names)} columns" in parts(table)


def test_no_setting_changes_the_numbers_and_not_the_recipe():
    others = [
        "dataset=moons",
        "noise=0.1",
        "size=100",
        "split=50",
        "sample=2",
        "features=x1,x1x2",
        "scaling=none",
        "model=perceptron",
        "layers=3",
        "activation=relu",
        "output=tanh",
        "loss=squared",
        "bias=none",
        "gain=2",
        "dropout=0.1",
        "init=he",
        "optimizer=sgd",
        "rate=0.1",
        "batch=full",
        "l1=0.1",
        "l2=0.1",
        "shuffle=0",
        "seed=2",
        "validation=20",
        "schedule=step",
        "keep=best",
        "balance=1",
        "rule=adaline&model=perceptron",
    ]
    recipes = {tuple(parts(Visit(link).lab)) for link in ("", *others)}
    assert len(recipes) == len(others) + 1
    tried = {link.partition("=")[0] for link in others} | {"points"}  # which are in plain sight
    coded = {"own_features": "def features(X): return X", "own_gradients": RIGHT["backprop"][0]}
    assert "your features" in parts(Visit().run(coded["own_features"]).lab)
    assert "your backward()" in parts(Visit().run(coded["own_gradients"], "backprop", "train").lab)
    tried |= coded.keys()
    assert tried == {key for key, setting in SETTINGS.items() if setting.bears_on_numbers}


@pytest.mark.parametrize("link", ["", "model=perceptron", "init=constant", "changes=0~b1.1~3"])
def test_new_weights_are_new_each_time(link):
    visit = Visit(link).do("step")
    drawn = [visit.do("reseed").network.parameters for _ in range(3)]
    assert len({weights.tobytes() for weights in drawn}) == 3
    assert (visit.state, visit.lab.state.changes) == ("ready", ())
    np.testing.assert_array_equal(Visit(visit.share()).network.parameters, drawn[-1])


def test_new_weights_keep_a_tables_split():
    visit = Visit().use_table(samples.as_csv())
    held_out = visit.lab.problem.test.rows.tolist()
    assert visit.do("reseed").lab.problem.test.rows.tolist() == held_out
    assert (
        visit.do("set", "seed", "7").do("set", "sample", "7").do("reseed").lab.settings.sample == 7
    )
    assert visit.do("set", "dataset", "moons").lab.settings.sample == 1


def test_new_weights_say_when_they_change_the_kind_of_start():
    assert "now random" in Visit("model=perceptron").do("reseed").message
    assert "now random" not in Visit().do("reseed").message


def test_the_main_plot_tells_a_place_and_a_point():
    visit = Visit("dataset=drawn&points=-3:0:A,3:0:B&at=50", CANVASES)
    chance = visit.network(visit.lab.problem.inputs_for(np.array([[1.0, 4.0]])))[0, 0]
    answer = f"Predicted: {'AB'[int(chance > 0.5)]} ({max(chance, 1 - chance):.1%} sure)"
    assert tip(visit, "data", 1, 4) == ["x₁: 1", "x₂: 4", answer]
    assert tip(visit, "data", 3.05, 0)[:4] == ["Row 2, trained on", "x₁: 3", "x₂: 0", "Actual: B"]
    assert tip(visit, "data", -7, 0) == []


@pytest.mark.parametrize("curve", ["loss", "log", "score"])
def test_progress_tells_the_recorded_values_on_any_scale(curve):
    visit = Visit(f"at=30&curve={curve}", CANVASES)
    _, train, test, _ = visit.lab.run.history[12]
    if curve == "score":
        values = [f"train: {train.score:.1%}", f"test: {test.score:.1%}"]
    else:
        values = [f"train: {train.loss:.4g}", f"test: {test.loss:.4g}"]
    assert tip(visit, "history", 12.2, 0.5) == ["Epoch 12", *values]
    scale = visit.lab.canvases.plots["plot-history"].axes.get_yscale()
    assert (scale == "log") == (curve == "log")


def test_a_log_scale_takes_a_loss_of_zero_and_a_reused_plot_changes_scale():
    sheet, curves = plots.Sheet(400, 200, 1), [plots.Curve("train", [0, 1, 2], [0.5, 1e-30, 0])]
    reused = plots.HistoryPlot(sheet)
    for log in (True, False, True):
        fresh = plots.HistoryPlot(sheet).show(curves, log=log)
        np.testing.assert_array_equal(reused.show(curves, log=log).pixels(), fresh.pixels())
    assert reused.axes.get_ylim() == (1e-12, 1)


def test_a_diverged_run_leaves_the_others_on_the_log_scale():
    curves = [plots.Curve("pin", [0, 1], [0.7, 1e24]), plots.Curve("test", [0, 1], [0.7, 0.02])]
    low, high = plots.HistoryPlot().show(curves, log=True).axes.get_ylim()
    assert low <= 0.02 < 0.7 < high


def test_a_refusal_stands_alone():
    visit = Visit("epochs=2").do("train").do("set", "rate", "abc")
    assert visit.message.endswith("not “abc”.")


def test_an_erased_class_leaves_the_legend():
    visit = Visit("dataset=drawn&points=0:0:A,1:1:C", CANVASES)
    assert words(visit.text("data-legend")) == ["A", "C"]
    assert visit.do("clear").text("data-legend") == ""


def test_the_diagram_says_what_its_ends_are():
    assert "chance of B" in words(Visit("", CANVASES).text("overlay"))
    assert "high for 1" in words(Visit("dataset=xor&model=perceptron", CANVASES).text("overlay"))
    assert "sepal length (cm), held at 5.8" in Visit("dataset=iris", CANVASES).text("overlay")


@pytest.mark.parametrize(
    ("link", "group", "mention"),
    [
        ("at=1", "timeline", "timeline"),
        ("dataset=drawn&points=", "data", "Pick a class"),
        (
            "dataset=wine&scaling=none&optimizer=sgd&rate=100&activation=identity&at=9",
            "data",
            "scaling",
        ),
    ],
)
def test_no_hint_names_a_hidden_control(link, group, mention):
    shown, hidden = Visit(link), Visit(f"{link}&hide={group}")
    assert mention in shown.message + shown.text("hint") + shown.text("advice")
    assert mention not in hidden.message + hidden.text("hint") + hidden.text("advice")


def test_years_are_not_rounded_to_decades():
    rows = (f"{n % 7},{n % 5},2015,{1991 + n % 25}" for n in range(100))
    visit = Visit("", CANVASES).use_table("\n".join(["a,b,built,sold", *rows]))
    visit.do("table.role", "2", "number").do("table.goal", "", "number")
    assert {"sold: 1991", "2015"} <= set(words(visit.text("data-legend")))
    assert "2015" in words(visit.text("overlay"))


def test_a_terse_class_is_named_with_its_column():
    rows = (f"{n % 7},{n % 5},{n % 2}" for n in range(100))
    visit = Visit("", CANVASES).do("upload", "", File("\n".join(["a,b,sold", *rows])))
    assert "chance of sold = 1" in words(visit.text("overlay"))


def test_pointing_at_a_plot_does_not_undo_reduced_motion(monkeypatch):
    monkeypatch.setattr("nn.lab.session._CALM_FRAME", 3600)
    visit = Visit("epochs=100000", CANVASES).do("motion", "reduce")
    visit.send(("train", "play"))
    assert visit.send(("point", "plot-data", (200, 200))).frames == {}


def test_a_link_opens_on_the_plots():
    visit = Visit().do("front", "settings").open("dataset=moons")
    assert visit.elements["body"]["data-front"] == "plots"


def test_the_plots_are_not_passed_off_as_a_textbook_networks():
    assert "not for the textbook network" in Visit("lesson=backprop").text("hint")
