"""A run is a pure function of its settings and changes; and what is said about it."""

import gc
import math
import re
import weakref

import numpy as np
import pytest
from visit import Visit

import nn
from nn.lab.engine.checkpoints import Checkpoints

MOONS = "dataset=moons&epochs=10"


def test_steps_runs_resets_and_links_give_the_same_weights():
    stepped = Visit(MOONS)
    stepped.send(*[("step", "", "")] * 9)
    stepped.do("step")
    run = Visit(MOONS).do("train")
    assert stepped.network == run.network == Visit(run.share()).network
    assert (run.state, run.number("epoch")) == ("done", 10)
    assert run.do("reset").state == "ready"
    assert run.do("train").network == stepped.network


def test_the_page_trains_as_the_library_does():
    visit = Visit(f"{MOONS}&layers=3&optimizer=momentum&rate=0.05&batch=7&seed=4&l2=0.01")
    _, inputs, targets = visit.lab.problem.train
    start, optimizer = nn.mlp([2, 3, 1], seed=4), nn.momentum(0.05)
    expected = nn.fit(start, inputs, targets, nn.cross_entropy, optimizer, 7, 10, True, 4, l2=0.01)
    assert visit.do("train").network == expected


def test_dropout_and_gain_are_the_librarys_and_replay_exactly():
    visit = Visit(f"{MOONS}&layers=5&dropout=0.3&gain=2&optimizer=rmsprop").do("train")
    start, data = nn.mlp([2, 5, 1], seed=1, gain=2), visit.lab.problem.train[1:]
    expected = nn.fit(
        start, *data, nn.cross_entropy, nn.rmsprop(0.005), 10, 10, True, 1, dropout=0.3
    )
    assert visit.network == expected == visit.do("seek", "", "4").reload().do("train").network
    assert visit.number("train-loss") == nn.evaluate(expected, *data, nn.cross_entropy).loss
    changed = visit.do("seek", "", "4").do("set", "dropout", "0.1").do("train").network
    assert expected != changed == Visit(visit.share()).network


def test_where_slices_fall_changes_no_number():
    sliced = Visit(MOONS).lab.run
    for goal in [*range(37, 2800, 37), 2800]:
        while sliced.now.seen < goal:
            sliced.advance(goal, deadline=0)
    assert sliced.now.network == Visit(MOONS).do("train").network


def test_a_link_and_the_timeline_replay_edits_and_changes():
    visit = Visit(MOONS).do("weight", "w1.1.2", "0.75").do("step").do("set", "rate", "0.1")
    visit.do("step").do("set", "batch", "full").do("weight", "b3.1", "-2").do("step")
    at_three = visit.network
    end = visit.do("set", "l1", "0.01").do("train").network
    assert end != Visit(MOONS).do("train").network
    assert Visit(visit.share()).network == end
    assert visit.do("seek", "", "0").elements["set-rate"]["value"] == "0.005"
    assert visit.do("seek", "", "3").network == at_three
    assert visit.elements["set-batch"]["value"] == "full"
    assert visit.do("train").network == end


def test_a_change_after_a_rewind_replaces_the_future():
    visit = Visit(MOONS).do("train").do("seek", "", "4").do("set", "rate", "0.05").do("train")
    fresh = Visit(f"{MOONS}&changes=4~rate~0.05").do("train")
    assert visit.lab.run.history == fresh.lab.run.history


def test_a_long_run_rewinds_to_epochs_that_were_not_kept():
    link = "dataset=xor&size=4&split=100&epochs=3000"
    visit = Visit(link).do("train")
    assert len(visit.lab.run.history) <= 1025
    assert visit.do("seek", "", "1501").network == Visit(f"{link}&at=1501").network


def test_checkpoints_are_bounded_and_evenly_spread():
    checkpoints = Checkpoints(8)
    for epoch in range(10_000):
        checkpoints.add(epoch, epoch)
        assert len(checkpoints.items) <= 8
    assert checkpoints.until(10_000) == [0, 2048, 4096, 6144, 8192]


def test_reset_keeps_the_rate_and_typed_starting_weights():
    visit = Visit(MOONS).do("weight", "b1.1", "3").do("step").do("set", "rate", "0.2").do("reset")
    assert (visit.lab.settings.rate, visit.network.layers[0].bias[0]) == (0.2, 3)
    assert visit.do("reset").network.layers[0].bias[0] == 3
    assert visit.do("suggest").network.layers[0].bias[0] == 0


def test_zero_weights_and_an_output_bias_of_one():
    visit = Visit("init=zero").do("pick", "", "2.0").do("weight", "b2.1", "1")
    assert visit.network([3, -2])[0] == pytest.approx(0.7311, abs=5e-5)
    assert visit.number("weight-b2.1") == 1


def test_a_perceptron_stops_when_converged_unless_told_how_long():
    textbook = "dataset=and&model=perceptron&size=4&noise=0&split=100&shuffle=0&rate=1"
    visit = Visit(textbook).do("train")
    assert (visit.state, visit.number("epoch")) == ("done", 6)
    assert visit.network.parameters.tolist() == [2, 1, -2]
    assert "converged: after 10 corrections" in visit.message
    assert Visit(f"{textbook}&epochs=30").do("train").number("epoch") == 30


def test_next_mistake_makes_one_correction_and_can_be_shared():
    visit = Visit("dataset=xor&model=perceptron")
    for made in (1, 2, 3):
        assert visit.do("mistake").lab.run.now.tally.corrections == made
    assert Visit(visit.share()).lab.run.now.tally == visit.lab.run.now.tally


def test_the_pocket_holds_the_best_weights():
    visit = Visit("dataset=moons&model=perceptron&epochs=5").do("train")
    _, inputs, targets = visit.lab.problem.train
    options = {"loss": nn.perceptron_loss, "optimizer": nn.sgd(0.05), "shuffle": True, "seed": 1}
    updates = nn.train(nn.perceptron(2), inputs, targets, epochs=5, **options)
    fewest = min(nn.evaluate(update.network, inputs, targets).mistakes for update in updates)
    assert visit.do("pocket").lab.run.now.train.mistakes == fewest


@pytest.mark.parametrize("data", ["xor&features=x1,x2,x1x2", "circles&features=x1sq,x2sq"])
def test_derived_inputs_let_a_perceptron_converge(data):
    assert "converged" in Visit(f"model=perceptron&dataset={data}").do("train").message


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ("dataset=xor&model=perceptron", "cannot be separated by a straight line"),
        ("dataset=xor&activation=identity", "linear layers only add up to one"),
        ("dataset=and&model=perceptron&bias=none", "through the origin"),
        ("dataset=penguins&model=perceptron&epochs=1", "Not yet"),
        ("dataset=plane&model=perceptron&scaling=none&rate=1", "diverged.*Restart with scaling"),
        ("dataset=plane&model=perceptron&rate=10", "diverged.*learning rate of 10"),
        ("optimizer=sgd&rate=0.3&l2=10", "diverged.*L2 penalty of 10"),
        ("dataset=xor&init=constant", "twins"),
        ("activation=relu&rate=3&epochs=20", "rate of 3 is too large.*layer 1 dead"),
        ("dataset=moons&noise=0.4&size=60&layers=32,32&rate=0.01&epochs=400", "overfitting"),
        ("dataset=drawn&points=1:1:A,2:2:A", "Every row is of one class, A"),
        ("dataset=drawn&points=", "no rows"),
        ("rate=0.3&l2=10", "L2 penalty of 10 holds its weights near zero"),
        ("dataset=blobs&l1=1", "L1 penalty"),
        ("dataset=penguins&scaling=none", "Restart with scaling"),
        (
            "dataset=curve&activation=identity",
            "linear layers only add up to one.*Restart with tanh",
        ),
        ("rate=0.0001&changes=10~b2.1~20", "^At epoch 10 a bias was edited to 20.*edit back"),
        ("dataset=curve&model=perceptron", "without a hidden layer.*Add a hidden layer"),
        ("dataset=iris&changes=50~rate~10", "rate was raised to 10.*Go back to epoch 50"),
        ("dataset=curve&rate=3", "rate of 3 is too large.*Restart at rate 0.02"),
        ("model=perceptron&rule=adaline&rate=1.8", "rate of 1.8 is too large"),
        ("layers=8,8,8,8,8,8&activation=sigmoid&optimizer=sgd", "^Vanishing.*ReLU"),
        ("rate=100&changes=20~rate~0.005", "wrecked the weights.*Restart at rate 0.005"),
        ("rate=0.00003", "too small.*Restart at rate 0.005"),
        ("rate=0.00003&hide=training", r"too small.*down\.$"),
        ("dataset=xor&model=perceptron&hide=model", r"never converge\.$"),
        ("dataset=circles", "has learned"),
        # What it gets wrong may be noise, so nothing is said of a pattern left to learn.
        ("dataset=circles&noise=0.5", "^It does better than ignoring its inputs"),
    ],
)
def test_what_is_said(link, said):
    visit = Visit(link, ["plot-data", "plot-history", "plot-network"]).do("train")
    sentence = f"{visit.message} {visit.text('advice')}".strip()
    assert re.search(said, sentence), sentence
    assert all(map(math.isfinite, visit.network.parameters))
    assert not re.search(r"\b(nan|inf)\b", str(dict(visit.elements)), re.IGNORECASE)


def test_a_constant_input_is_noted():
    assert "x₁ is the same in every" in Visit("dataset=drawn&points=5:1:A,5:2:B").message


def test_a_diverged_run_is_shared_as_diverged_and_restarts_on_a_new_rate():
    visit = Visit("dataset=plane&model=perceptron&rate=2.2&batch=full&epochs=500").do("train")
    copy = Visit(visit.share())
    assert "diverged" in copy.message
    assert copy.network == visit.network
    assert visit.do("set", "rate", "0.1").state == "ready"


def test_where_a_run_diverges_does_not_depend_on_where_frames_fell():
    link = "dataset=plane&model=perceptron&scaling=none&rate=1"
    run = Visit(link).lab.run
    for goal in range(10, 1000, 10):
        run.advance(goal)
    assert run.failure
    assert run.now.network == run.failure.network == Visit(link).do("train").network


def test_next_mistake_is_the_very_next_after_a_pause_at_full_speed():
    visit = Visit("dataset=xor&model=perceptron&epochs=100000")
    visit.send(("train", "play", ""))
    before = visit.do("train", "pause").lab.run.now.tally.corrections
    assert visit.do("mistake").lab.run.now.tally.corrections == before + 1


def test_train_waits_for_a_links_replay_and_a_late_pause_starts_nothing():
    visit = Visit()
    visit.send(("address", "", "#dataset=xor&at=30&speed=max"), ("train", "play", ""))
    assert visit.do("hover").number("epoch") == 40
    assert visit.do("train", "pause").number("epoch") == 40


def test_the_pocket_counts_starting_and_typed_weights():
    visit = Visit("dataset=and&model=perceptron&noise=0").do("mistake")
    assert visit.lab.run.now.train.mistakes > 70
    assert visit.lab.run.tally.pocket_mistakes == 70
    for key, value in {"w1.1.1": "1", "w1.1.2": "1", "b1.1": "-1.5"}.items():
        visit.do("weight", key, value)
    assert visit.do("train").lab.run.tally.pocket_mistakes == 0


def test_a_drawing_outlasts_a_look_at_another_dataset():
    visit = Visit("dataset=drawn&points=1:1:A,2:2:B").do("set", "dataset", "xor")
    assert visit.do("set", "dataset", "drawn").number("rows") == 2


def test_a_replaced_runs_data_is_freed_at_once():
    visit = Visit("dataset=iris", ["plot-data", "plot-history", "plot-network"]).do("step")
    inputs = weakref.ref(visit.lab.problem.train.inputs)
    gc.disable()
    try:
        visit.do("set", "dataset", "penguins")
        assert inputs() is None
    finally:
        gc.enable()


def test_least_squares_shows_no_rounding_error_as_a_bias():
    assert "b = 0</dd>" in Visit("dataset=curve&model=perceptron&solved=1").text("facts")


def test_a_costly_batch_can_be_paused_part_way_and_gives_the_same_run():
    link = "dataset=moons&size=2000&layers=256,256,256&batch=full&epochs=1"
    visit = Visit(link)
    visit.lab.run.advance(1400, deadline=0)
    assert (0 < visit.lab.run.worked < 200, visit.lab.run.now.seen) == (True, 0)
    whole = nn.fit(
        visit.network, *visit.lab.problem.train[1:], nn.cross_entropy,
        nn.adam(visit.lab.settings.rate), batch_size=None, epochs=1,
    )  # fmt: skip
    np.testing.assert_allclose(visit.do("train").network.parameters, whole.parameters, atol=1e-9)
    assert "too large to work through" in visit.do("tab", "steps").text("no-working")


def test_a_long_replay_says_how_long_it_will_take(monkeypatch):
    monkeypatch.setattr("nn.lab.engine.playback._TELLING", 0)
    visit = Visit("epochs=1000000")
    visit.send(("seek", "", "1000000"))
    assert re.match(
        r"Replaying to epoch 1,000,000: about \d+ (minute|hour)s left", visit.text("hint")
    )
