"""A step ticks only for what the page shows, on the intended path and off it."""

import random
import re
from functools import cache

import pytest
from lesson_paths import PATHS, perform
from visit import Visit

from nn.lab.course import steps_of
from nn.lab.settings import links
from nn.lab.settings.lesson_catalog import LESSONS

pytestmark = pytest.mark.usefixtures("mnist")
STEPS = [(lesson, index + 1) for lesson in LESSONS for index in range(len(steps_of(lesson)))]


def is_ticked(visit):
    is_done = visit.elements["lesson"]["data-done"] == "true"
    assert is_done == visit.text("lesson-ask").startswith("✓")
    return is_done


def trouble(visit):
    return "" if visit.elements["lesson-astray"]["hidden"] else visit.text("lesson-trouble")


def played(visit, lesson, part):
    for move in PATHS[lesson][part - 1]:
        perform(visit, move)
    return visit


@cache
def intended(lesson, part):
    """The step's settings at its start, and the page at its end, from a link straight to it."""
    visit = Visit(f"lesson={lesson}&part={part}")
    start = links.spelled_out(visit.lab.run.start)
    for _ in range(
        sum(len(moves) for moves in PATHS[lesson][: part - 1] if "stage" in moves[0][1])
    ):
        visit.do("steps.stage", "next")
    for move in PATHS[lesson][part - 1]:
        assert not is_ticked(visit)
        perform(visit, move)
    assert is_ticked(visit)
    return start, visit


def shown(element):
    return lambda visit: visit.text(element)


# For each step, what its sentence must quote from elsewhere on the page, or from a known answer.
QUOTES = {
    ("perceptron", 1): [
        "After 1 correction",
        lambda v: re.search(r"\d+ of 40", v.text("facts"))[0],
    ],
    ("perceptron", 2): [lambda v: re.search(r"after \d+ corrections", v.message)[0], "all 40"],
    ("perceptron", 3): [lambda v: re.search(r"(\d+) wrong", v.text("facts"))[1] + " of 400"],
    ("perceptron", 4): [lambda v: f"bias of −{-v.number('weight-b1.1'):.3g}"],
    ("xor", 1): ["20 epochs", "100 of 400"],
    ("xor", 2): ["75.0%", shown("train-score")],
    ("xor", 3): [lambda v: re.search(r"\d+ corrections", v.message)[0]],
    ("hidden", 1): [lambda v: f"All {v.number('train-score') * 400:.0f} points"],
    ("hidden", 2): ["folded"],
    ("hidden", 3): ["twins", shown("train-score")],
    ("hidden", 4): [lambda v: re.search(r"\d+ of 20", v.text("trial-results"))[0]],
    ("composition", 1): ["0.8581, 0.8455, 0.9427, 0.6682"],
    ("composition", 2): ["0.5392, 0.301"],
    ("composition", 3): ["(0.9, 0.7, 1.4) and the bias −4.5"],  # which give 2 for (1, 2, 3)
    ("descent", 1): [lambda v: f"from 0.5 to {v.number('train-loss'):.2g}"],
    ("descent", 2): [
        lambda v: f"still {v.number('train-loss'):.2g}",
        lambda _: earlier("descent", 1),
    ],
    ("descent", 3): [shown("train-loss")],
    ("descent", 4): ["40 rough steps", lambda _: earlier("descent", 2)],
    ("backprop", 1): ["0.7514 and 0.7729, for a loss of 0.2984"],
    ("backprop", 2): ["0.1385 × 0.5933 = 0.0822"],
    ("backprop", 3): ["from 0.4 to 0.3589", "from 0.2984 to 0.291"],
    ("overfitting", 1): [shown("test-loss"), shown("train-loss")],
    ("overfitting", 2): ["pinned"],
    ("overfitting", 3): [shown("test-loss"), lambda _: end_of("overfitting", 1).text("test-loss")],
    ("validation", 1): [shown("validation-loss"), lambda v: re.search(r"epoch \d+", v.message)[0]],
    ("validation", 2): [shown("test-loss"), lambda _: end_of("validation", 1).text("test-loss")],
    ("validation", 3): [shown("validation-loss"), shown("train-loss")],
    ("rare", 1): [shown("test-score"), lambda v: re.search(r"finds \d+ of the 20", v.message)[0]],
    ("rare", 2): [lambda v: re.search(r"\d+ false alarms", v.message)[0]],
    ("rare", 3): [shown("test-score"), lambda v: re.search(r"finds \d+ of", v.message)[0]],
    ("vanishing", 1): [shown("test-score")],
    ("vanishing", 2): [shown("test-score")],
    ("vanishing", 3): [lambda v: re.search(r"[\d.]+ in layer 5", v.message)[0]],
    ("vanishing", 4): [shown("test-score"), lambda v: re.search(r"\d+% of a layer", v.message)[0]],
    ("digits", 1): [shown("test-score"), "2,000"],
    ("digits", 2): [lambda v: f"as {v.text('prediction')},"],
    ("digits", 3): ["read as"],
    ("writing", 1): ["forward()"],
    ("writing", 2): ["backward()"],
    ("writing", 3): [shown("test-score"), shown("train-loss")],
    ("writing", 4): [shown("test-score")],
}


def end_of(lesson, part):
    return intended(lesson, part)[1]


def earlier(lesson, part):
    return f"{end_of(lesson, part).number('train-loss'):.2g}"


@pytest.mark.parametrize(("lesson", "part"), STEPS)
def test_a_steps_numbers_are_those_of_the_page(lesson, part):
    visit = end_of(lesson, part)
    for quote in QUOTES[lesson, part]:
        assert (quote(visit) if callable(quote) else quote) in visit.text("lesson-ask")


DETOURS = [
    ("set", "bias", "all"),
    ("set", "rate", "0.07"),
    ("set", "l2", "0.003"),
    ("set", "dataset", "iris"),
    ("set", "epochs", "2"),
    ("set", "model", "perceptron"),
    ("toggle", "features.x1x2", "1"),
    ("weight", "w1.1.1", "0.5"),
    ("reseed",),
    ("reset",),
    ("step",),
    ("seek", "", "1"),
    ("tab", "signals"),
    ("steps.subject", "", "page"),
    ("steps.example", "", "and"),
    ("steps.cell", "inputs.0.0", "0.7"),
    ("steps.cell", "rate", "0.1.5"),
    ("undo",),
]


@pytest.mark.parametrize(("lesson", "part"), STEPS)
def test_on_seeded_detours_nothing_false_ticks_and_the_way_back_works(lesson, part):
    start, ideal = intended(lesson, part)
    end, step = links.spelled_out(ideal.lab.run.start), steps_of(lesson)[part - 1]
    chance, visit = random.Random(f"{lesson} {part}"), Visit(f"lesson={lesson}&part={part}")
    for _ in range(2):
        moves = [*PATHS[lesson][part - 1], *chance.sample(DETOURS, 2)]
        chance.shuffle(moves)
        for move in moves:
            perform(visit, move) if move in PATHS[lesson][part - 1] else visit.do(*move)
            lab = visit.lab
            if ideal.lab.settings.worksheet:
                is_as_asked = lab.settings.worksheet == ideal.lab.settings.worksheet
                assert is_as_asked or "worksheet" in step.free or not is_ticked(visit), moves
                continue
            now = links.spelled_out(lab.run.start).items()
            foreign = {key for key, value in now if value not in (start.get(key), end.get(key))}
            if foreign - set(step.free) or (lab.state.changes and not step.free):
                assert trouble(visit), moves
                assert not is_ticked(visit), moves
            elif is_ticked(visit) and lab.run.now.seen == ideal.lab.run.now.seen:
                assert visit.text("lesson-ask") == ideal.text("lesson-ask"), moves
        assert not trouble(visit.do("return"))
    if ideal.lab.settings.worksheet:
        visit.do("steps.unfold", "", "1")
    assert played(visit, lesson, part).text("lesson-ask") == ideal.text("lesson-ask")


@pytest.mark.parametrize(
    ("link", "moves", "told"),
    [
        ("perceptron&part=3", [("set", "bias", "all"), ("train",)], "“Biases” at None"),
        ("xor", [("toggle", "features.x1x2", "1"), ("train",)], "“Inputs” at x₁, x₂,"),
        ("overfitting&part=3", [("train",), ("set", "l2", "0.003")], "at epoch 600. Press Reset"),
        ("xor&part=2", [("weight", "w1.1.1", "1"), ("weight", "w1.1.2", "1")], ""),
        ("digits&part=2", [("reset",), ("key", "", "7")], "network of epoch 10"),
        (
            "descent&part=4",
            [("train",), ("reset",), ("set", "batch", "10"), ("seek", "", "21")],
            "past",
        ),
        ("rare&part=2", [("set", "threshold", "0.9")], "Slide it further down"),
    ],
)
def test_what_the_screen_would_contradict_does_not_tick(link, moves, told):
    visit = Visit(f"lesson={link}")
    for move in moves:
        assert not is_ticked(visit.do(*move))
    assert told in trouble(visit)
    assert bool(told) == bool(trouble(visit))


def test_a_tick_goes_when_its_claim_stops_being_true_and_the_step_stays_finished():
    visit = Visit("lesson=perceptron&part=3").do("train")
    assert is_ticked(visit)
    assert not is_ticked(visit.do("set", "bias", "all").do("train"))
    assert (visit.text("lesson-next"), visit.text("finished-perceptron")) == ("Next", "1 step done")


def test_back_keeps_the_trained_network():
    visit = Visit("lesson=digits").do("train")
    trained = visit.network
    for direction in ("next", "next", "back", "back", "next"):
        assert visit.do("turn", direction).network == trained


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_lesson_asks_for_a_prediction_before_it_shows(lesson):
    guesses = {index + 1: step.guess for index, step in enumerate(steps_of(lesson)) if step.guess}
    assert guesses
    for part, guess in guesses.items():
        visit = Visit(f"lesson={lesson}&part={part}")
        assert guess.right in guess.options
        assert (visit.text("lesson-ask"), visit.message) == (f"Predict: {guess.question}", "")
        assert visit.text("lesson-options").count("<button") == len(guess.options)


@pytest.mark.parametrize(
    ("option", "told"),
    [("Never reach zero", "was right"), ("Reach zero soon", "predicted “Reach zero soon”")],
)
def test_a_prediction_is_answered(option, told):
    visit = Visit("lesson=xor").do("guess", "", option).do("reseed").do("return")
    assert visit.text("lesson-ask").startswith("Press Train")
    assert told in visit.do("train").text("lesson-ask")


def test_the_overfitting_curve_is_a_u():
    losses = [reading.test.loss for reading in end_of("overfitting", 1).lab.run.history]
    assert 100 < losses.index(min(losses)) < 300
    assert min(losses[0], losses[-1]) > 1.5 * min(losses)


def test_the_device_keeps_what_is_finished_whatever_is_undone():
    visit = Visit("lesson=xor")
    for part in (1, 2, 3):
        played(visit, "xor", part).do("turn", "next")
    assert visit.address == "#lesson=hidden"
    visit.do("undo").do("undo").kept.clear()
    assert visit.reload().text("finished-xor") == "✓ Finished"
    assert visit.text("finished-hidden") == ""
    visit.open("lesson=descent").do("train")
    assert visit.do("lesson", "descent").address == "#lesson=descent&part=2"
    assert visit.open("").do("remembered", "finished").reload().text("finished-xor") == ""
