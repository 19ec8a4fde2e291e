"""Signals and the landscape show the run's own numbers, and follow it back and forth."""

import re

import numpy as np
import pytest
from visit import File, Visit

import nn
from nn.lab.engine import landscape, retracing
from nn.lab.engine.signals import signals_of
from nn.lab.features.tabs.signals.landscape import _surveyor
from nn.lab.settings.changes import Parameter

CANVASES = ("plot-signals", "plot-landscape", "plot-network")
DEEP = "layers=8,8,8,8,8,8&optimizer=sgd&epochs=3"
BOWL = "dataset=curve&model=perceptron&batch=full&epochs=30"


def signals(link):
    return Visit(link, CANVASES).do("tab", "signals")


def mapped(link):
    return signals(link).do("signals.view", "", "landscape")


def curves(visit):
    """The end of each layer's curve."""
    return list(visit.lab.canvases.plots["plot-signals"].values_at(1e9)[1].values())


def test_the_curves_are_of_the_updates_that_were_made():
    visit = signals("layers=4,3&batch=full&epochs=5&l2=0.01")
    last = list(zip(range(5), visit.lab.run.updates(), strict=False))[-1][1]
    parts = np.split(np.array([last.gradient, last.change, last.before.parameters]), [12, 27], 1)
    assert curves(visit.do("train")) == pytest.approx([np.mean(g**2) ** 0.5 for g, _, _ in parts])
    ratios = [np.linalg.norm(change) / np.linalg.norm(before) for _, change, before in parts]
    assert curves(visit.do("signals.plot", "", "update")) == pytest.approx(ratios)


def test_sigmoids_fade_the_gradient_and_relu_with_he_weights_does_not():
    faded = signals(f"{DEEP}&activation=sigmoid").do("train")
    assert curves(faded)[1:] == sorted(curves(faded)[1:])
    assert curves(faded)[-1] > 100 * curves(faded)[0]
    assert "times smaller in layer 1" in faded.text("layer-summary")
    cured = curves(signals(f"{DEEP}&activation=relu").do("train"))
    assert max(cured) < 10 * min(cured)


def test_saturated_and_dead_shares_are_counted():
    visit = signals("activation=relu&layers=4&changes=0~b1.1~-99")
    assert re.search("Dead.*<td>25%</td>", visit.text("layer-signals"))
    lab = signals("gain=5").lab
    outputs = lab.network.layers[0](lab.problem.train.inputs)
    found = signals_of(lab.problem, lab.network, lab.run.loss)[0]
    assert found.saturated == pytest.approx(np.mean(np.abs(outputs) > 0.9**0.5))
    assert 0.2 < found.saturated < 0.9


@pytest.mark.parametrize("view", ["layers", "landscape"])
def test_the_timeline_a_link_and_a_reload_give_the_same_picture(view):
    def shown(visit):
        visit.do("tab", "signals").do("signals.view", "", view)
        canvas = "plot-signals" if view == "layers" else "plot-landscape"
        return visit.frames[canvas].tobytes(), visit.text(
            "layer-signals"
        ) if view == "layers" else ""

    link = "dataset=moons&size=100&epochs=30&dropout=0.2&changes=4~batch~3,9~b1.1~2"
    visit = signals(link).do("train")
    at_the_end = shown(visit)
    assert shown(visit.reload()) == at_the_end
    assert shown(visit.do("seek", "", "12")) == shown(signals(f"{link}&at=12")) != at_the_end
    visit.do("seek", "", "6").do("set", "rate", "0.1").do("train")
    assert shown(visit) == shown(signals(visit.share())) != at_the_end


def test_a_long_run_leaves_a_short_trail():
    run = Visit("dataset=xor&size=8&split=100&batch=1&epochs=2000").do("train").lab.run
    seen = [mark.seen for mark in run.trail.marks(run.now.seen)]
    assert (seen[:64], len(seen) < 330, seen[-1] > 15_500) == ([*range(1, 65)], True, True)


def test_a_slice_holds_the_loss_of_the_network_with_those_two_weights():
    visit = mapped("dataset=iris&l2=0.1&at=3").do("signals.slice", "", "weights")
    visit.do("signals.axis", "up.layer", "2").do("signals.axis", "up.source", "bias")
    lab, (xs, ys, losses) = visit.lab, _surveyor(visit.lab).shown.surface
    moved = Parameter(2, 0).set_in(Parameter(1, 0, 0).set_in(lab.network, xs[3]), ys[20])
    penalty = 0.05 * sum(np.sum(layer.weights**2) for layer in moved.layers)
    loss = nn.evaluate(moved, *lab.problem.train[1:], nn.cross_entropy).loss
    assert losses[20, 3] == pytest.approx(loss + penalty)
    assert visit.text("landscape-y") == "bias of output 1"
    assert "the other 49 held" in visit.text("landscape-caption")


def test_the_main_directions_are_the_principal_components_about_the_present_weights():
    points = np.random.default_rng(0).normal(size=(30, 9)).cumsum(axis=0)
    plane, share = landscape.main_slice(points[-1], points)
    _, values, directions = np.linalg.svd(points - points[-1])
    np.testing.assert_allclose(np.abs(plane.directions @ directions[:2].T), np.eye(2), atol=1e-9)
    assert share == pytest.approx(np.sum(values[:2] ** 2) / np.sum(values**2))


def test_pins_show_a_crawl_a_bounce_and_an_overshoot():
    visit = mapped(f"{BOWL}&rate=0.01").do("train").do("compare.pin")
    visit.do("reset").do("set", "rate", "1.8").do("train").do("compare.pin")
    visit.do("set", "optimizer", "momentum").do("set", "rate", "0.1").do("train").reload()
    best = nn.least_squares(*visit.lab.problem.train[1:]).parameters[0]
    shadows = _surveyor(visit.lab).shown.shadows
    crossings = {
        number: np.count_nonzero(np.diff([place[0] > best for place in places.values()]))
        for number, places in shadows.items()
    }
    assert (crossings[1], crossings[2], 1 < crossings[0] < 6) == (0, 30, True)
    assert "whole landscape" in visit.text("landscape-caption")
    visit.do("set", "dataset", "plane")
    assert "Not drawn" in visit.text("landscape-caption")
    assert not visit.text("landscape-pins")


def test_the_path_ends_at_the_weights_on_screen():
    run = Visit("keep=best&validation=20&epochs=9&rate=0.3").do("train").lab.run
    assert [*retracing.path_of(run).values()][-1] is run.now.network.parameters


@pytest.mark.parametrize(
    "link",
    [
        "dataset=curve&model=perceptron&bias=none",
        "dataset=curve&layers=1&bias=none",
        "dataset=xor&model=perceptron&epochs=2",
        "dataset=iris&model=perceptron&epochs=2",
        "dataset=plane&model=perceptron&rate=10",
        "dataset=drawn&points=",
        "init=zero&activation=relu&bias=none&epochs=1",
        "dataset=digits&epochs=1&activation=sin",
        "dataset=xor&size=4&split=100&batch=full&epochs=1",
    ],
)
def test_odd_runs_are_shown_without_a_fault(link):
    visit = signals(link).do("set", "lines", "gradients")
    for _ in range(2):
        for view, kind in (("layers", "main"), ("landscape", "main"), ("landscape", "weights")):
            visit.do("signals.view", "", view).do("signals.slice", "", kind)
            assert not re.search(r"\b(nan|inf)\b", str(dict(visit.elements)), re.IGNORECASE)
            assert "Working out" not in (visit.text("landscape-caption") or "")
        visit.do("train")


def test_an_opened_model_is_traced_from_where_it_was_saved():
    (saved,) = Visit("epochs=3").do("train").do("save").downloads.values()
    visit = mapped("").do("model", "", File(saved, "model.json")).do("train").do("compare.pin")
    assert min(_surveyor(visit.reload().lab).shown.shadows[1]) == 3 * visit.lab.run.rows


def test_the_diagrams_lines_fade_with_the_gradient():
    visit = Visit(f"{DEEP}&activation=sigmoid&lines=gradients", CANVASES)
    plot = visit.lab.canvases.plots["plot-network"]
    layers = np.array([wire[0] for wire in plot.layout.wires])
    widths = np.array(plot.axes.collections[0].get_linewidths())
    assert widths[layers == 7].mean() > 2 * widths[layers == 1].mean()
