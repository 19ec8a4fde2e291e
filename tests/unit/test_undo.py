"""Undo, Redo, Back, Forward and a reload all put one saved state back."""

import random

import numpy as np
import pytest
import samples
from random_actions import ACTIONS, CANVASES, TABLE, act_at_random, screen_of
from visit import File, Visit

from nn.lab.engine import jobs
from nn.lab.engine.run import Run
from nn.lab.history import ledger, saving
from nn.lab.workspace import work_in


@pytest.mark.parametrize("seed", range(8))
def test_after_any_actions_undo_redo_and_a_reload_give_the_screen_as_it_was(seed):
    chance = random.Random(seed)
    visit = Visit("dataset=moons&size=40&epochs=3", CANVASES if seed < 2 else ())
    steps = []
    for _ in range(50):
        action, before, depth, work = act_at_random(visit, chance)
        after = screen_of(visit)
        if len(visit.session.workspace.ledger.past) > depth:
            steps.append((depth, before, work))
            assert visit.do("undo").screen() == before, action
            assert visit.do("redo").screen() == after, action
        else:  # what is no step has changed no work
            assert saving.to_json(work_in(visit.lab.state)) == saving.to_json(work), action
        if chance.random() < 0.3:
            assert visit.reload().screen() == after, action
    assert len(steps) > 10
    for depth, before, work in reversed(steps):
        while len(visit.session.workspace.ledger.past) > depth:
            visit.do("undo")
        if (waiting := visit.lab.state.waiting) and not work.waiting:  # Undo runs no code
            assert (waiting.program, waiting.choices) == (work.program, work.choices)
            assert (waiting.changes, waiting.seen) == (work.changes, work.seen)
        else:
            assert visit.screen() == before


@pytest.mark.parametrize("link", ["optimizer=adam", "optimizer=lagged", "model=perceptron"])
def test_a_reload_replays_nothing_and_training_goes_on_as_if_unbroken(link, monkeypatch):
    link = f"dataset=moons&epochs=8&{link}"
    visit = Visit(link).do("train").do("set", "rate", "0.03").do("step")
    with monkeypatch.context() as patch:
        patch.delattr(Run, "updates")
        assert visit.reload().number("epoch") == 9
    unbroken = Visit(f"{link}&changes=8~rate~0.03&at=16")
    assert visit.do("train").screen() == unbroken.screen()
    assert visit.lab.run.history == unbroken.lab.run.history
    assert visit.do("seek", "", "4").network == unbroken.do("seek", "", "4").network


def test_a_reload_in_the_middle_of_training_comes_back_to_that_epoch():
    visit = Visit("dataset=moons&epochs=100000")
    visit.send(("train", "play"))
    while visit.number("epoch") < 20:
        visit.send()
    epoch = visit.number("epoch")
    assert (visit.reload().number("epoch"), visit.state) == (epoch, "paused")
    assert visit.network == Visit(f"dataset=moons&at={epoch:.0f}").network


def test_each_entry_of_the_history_is_as_it_was_left():
    visit, screens = Visit("dataset=moons&epochs=5").do("train"), []
    for move in (
        lambda: visit.do("set", "dataset", "iris"),
        lambda: visit.open("dataset=xor&epochs=4"),
        lambda: visit.do("reset"),
        lambda: visit.use_table(TABLE),
        lambda: visit.do("table.role", "2", "ignored"),
    ):
        screens.append(visit.screen())
        move().do("train").do("step")
    screens.append(visit.screen())
    assert [visit.go(-1).screen() for _ in screens[1:]] == screens[-2::-1]
    visit.reload()
    assert [visit.go(1).screen() for _ in screens[1:]] == screens[1:]


def test_one_gesture_is_one_step_and_one_entry():
    visit = Visit("dataset=moons&epochs=2").do("train")
    before = visit.screen()
    for name in ("quadrants", "spiral", "spiral3"):
        visit.do("set", "dataset", name, gesture="arrows")
    assert (len(visit.entries), "spiral3" in visit.address) == (2, True)
    assert visit.do("undo").screen() == before


def test_a_new_step_ends_what_could_be_redone():
    visit = Visit().do("step").do("undo")
    assert visit.lab.undoing == ("", "training", (1, "Undid training."))
    assert visit.do("tab", "steps").lab.undoing.to_redo == "training"
    assert visit.do("step").lab.undoing.to_redo == ""


@pytest.mark.parametrize(
    ("event", "name"),
    [
        (("compare.pin",), "a change to the pins"),
        (("set", "rate", "0.1"), "the change of Learning rate"),
        (("set", "dataset", "iris"), "the change of Dataset"),
        (("set", "layers", "3"), "the change of Neurons per layer"),
        (("weight", "b1.1", "2"), "a change to the weights"),
        (("reset",), "Reset"),
        (("seek", "", "1"), "a move in the timeline"),
        (("upload", "", File(TABLE, "<a>.csv")), "opening &lt;a&gt;.csv"),
        (("steps.example", "", "and"), "a change to the worksheet"),
        (("lesson", "xor"), "a move in the lessons"),
    ],
)
def test_undo_says_what_it_took_back(event, name):
    visit = Visit("epochs=2").do("train").do(*event).do("undo")
    assert f">Undid {name}.<" in visit.text("undone")


def test_the_pocket_does_not_depend_on_how_the_run_was_watched():
    visit = Visit("dataset=digits&model=perceptron&at=1")
    for _ in range(30):
        visit.do("mistake")
    assert Visit(visit.share()).text("facts") == visit.text("facts")
    assert "Best at an epoch’s end" in visit.text("facts")


def test_a_worksheets_updates_show_at_once_and_are_shared():
    visit = Visit().do("tab", "steps").do("steps.example", "", "mazur")
    visit.send(("steps.apply",))
    assert "Layer 1 at the start" in visit.text("textbook")
    assert "Update 3" in Visit(visit.do("steps.apply").share()).text("working-title")


def test_a_sweep_comes_back_after_a_lesson_and_goes_on_after_a_reload():
    visit = Visit("dataset=xor&size=40&epochs=30").do("tab", "compare")
    whole = visit.do("compare.sweep", "seed").screen()
    assert visit.do("lesson", "xor").do("undo").screen() == whole
    visit.send(("compare.sweep", "seed"))
    assert "Running" in visit.text("trial-status")
    assert visit.reload().screen() == whole


def test_work_too_long_for_a_link_outlasts_a_reload():
    visit = Visit("layers=64,64")
    visit.send(
        *(("weight", f"w2.{1 + i // 40}.{1 + i % 40}", repr(1 / (i + 3)), "a") for i in range(1100))
    )
    network = visit.do("step").network
    assert len(visit.address) > 32_000
    assert visit.reload().network == network


def test_without_its_records_a_reload_replays_the_address_and_says_so():
    visit = Visit("dataset=moons&epochs=6").do("train")
    network = visit.network
    visit.kept = {name: record for name, record in visit.kept.items() if name == "ledger"}
    assert (visit.reload().network, "opened from its link" in visit.message) == (network, True)
    visit.kept.clear()
    assert visit.reload().network == network


def test_what_is_kept_and_what_is_in_memory_stay_bounded(monkeypatch):
    monkeypatch.setattr(ledger, "MOST_BYTES", 200_000)
    visit = Visit()
    for seed in range(12):
        visit.use_table(samples.as_csv([samples.NAMES, *samples.rows(1000, seed)]))
        assert sum(map(len, visit.kept.values())) < 220_000
        assert len(visit.lab.sources.uploads) == 1
    latest = visit.lab.problem.dataset.features
    earlier = visit.do("undo").lab.problem.dataset.features
    assert (earlier.shape, np.array_equal(earlier, latest, equal_nan=True)) == (latest.shape, False)
    monkeypatch.undo()
    for count in range(ledger.MOST_STEPS + 20):
        visit.do("set", "seed", str(count + 2))
    assert len(visit.kept) < ledger.MOST_STEPS + 10


def test_a_state_saved_by_another_version_keeps_the_fields_that_both_know():
    state = saving.from_json(
        b'{"State": {"choices": {"mapping": {"layers": [3]}}, "seen": 9, "new": 1}}'
    )
    assert (state.choices, state.seen, state.pins) == ({"layers": (3,)}, 9, ())


@pytest.mark.parametrize(
    ("action", "target", "value"),
    [("set", "rate", "0.1"), ("reset", "", ""), ("compare.pin", "", "")],
)
def test_undoing_what_was_done_during_training_returns_to_that_epoch(action, target, value):
    visit = Visit("dataset=moons&epochs=100000")
    visit.send(("train", "play"))
    epoch = visit.number("epoch")
    visit.send((action, target, value))
    visit.send()
    assert (
        visit.do("undo").screen() == Visit(f"dataset=moons&epochs=100000&at={epoch:.0f}").screen()
    )


def test_undo_and_back_do_not_spoil_each_other():
    visit = Visit("dataset=moons&epochs=2").do("train")
    moons = visit.screen()
    iris = visit.do("set", "dataset", "iris").do("train").screen()
    assert visit.go(-1).do("undo").screen() == iris
    assert visit.go(-1).screen() == moons
    visit = Visit("dataset=moons&epochs=2").do("train").do("set", "dataset", "iris").do("train")
    assert visit.do("undo").do("undo").go(-1).do("redo").do("redo").screen() == iris


def test_a_saved_option_that_has_gone_falls_back_on_the_link():
    visit = Visit("dataset=moons&activation=relu").do("step")
    visit.kept = {name: record.replace('"relu"', '"gone"') for name, record in visit.kept.items()}
    assert (visit.reload().number("epoch"), "opened from its link" in visit.message) == (1, True)


def test_a_recovery_that_fails_does_not_say_that_it_has_worked(monkeypatch):
    visit = Visit("dataset=wine").do("step")
    assert "back where you were" in visit.reload().do("recovered").message
    monkeypatch.setattr(jobs, "DATA_DIRS", [])
    assert "Could not download Wine" in visit.reload().do("recovered").message
    monkeypatch.undo()
    assert (visit.do("undo").number("rows"), visit.number("epoch")) == (178, 1)


def test_with_no_rows_a_run_goes_nowhere():
    visit = Visit("dataset=drawn&points=&at=5").do("seek", "", "3").do("step").reload()
    assert (visit.number("epoch"), visit.state) == (0, "ready")


@pytest.mark.parametrize("seed", range(6))
def test_after_bursts_of_actions_in_the_middle_of_anything_a_reload_gives_the_screen(seed):
    chance, visit = random.Random(seed), Visit("size=40&epochs=3")
    actions = [each for each in ACTIONS if each[0] != "go"]
    actions += [(name, [""], [""]) for name in ("undo", "undo", "redo", "cancel", "clear")]
    for _ in range(40):
        burst = chance.choices(actions, k=chance.choice([1, 2, 5]))
        visit.send(*((name, *map(chance.choice, parts)) for name, *parts in burst))
    before = screen_of(visit.do("train", "pause"))
    assert visit.reload().screen() == before


@pytest.mark.parametrize("tab", ["", "evaluate", "predict", "compare"])
def test_a_run_that_is_slow_to_score_comes_back_after_a_reload(tab, monkeypatch):
    monkeypatch.setattr("nn.lab.engine.snapshot._SLICE", 1000)
    canvases = ["plot-data", "plot-history", "plot-pins", "plot-roc"]
    visit = Visit("epochs=3&validation=20&keep=best", canvases).do("train").do("step")
    before = visit.do("tab", tab).screen()
    monkeypatch.setattr("nn.lab.session._LEAST_WORK", 0)  # so that frames come before its scores
    monkeypatch.setattr("nn.lab.session._BUSY_FRAME", 0)
    assert visit.reload().screen() == before
