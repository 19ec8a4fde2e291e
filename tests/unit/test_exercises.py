"""Check passes what is right, names the usual slips, and either can then train the network."""

import itertools
import re

import numpy as np
import pytest
from solutions import RIGHT, SLIPS
from visit import File, Visit

from nn.lab.engine.code.exercises import EXERCISES
from nn.lab.features.tabs.steps import source, stages_reached
from nn.lab.settings.page_catalog import EXERCISE_PAGES

# What the page must train as, given a right solution.
BUILT_IN = {
    "perceptron": "dataset=blobs&model=perceptron",
    "forward": "dataset=iris&output=sigmoid",
    "softmax": "dataset=iris",
    "backprop": "dataset=moons",
    "momentum": "dataset=moons&optimizer=momentum",
    "adam": "dataset=curve&rate=0.01",
}


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    seeds = itertools.count()
    monkeypatch.setattr("secrets.randbits", lambda _: next(seeds))


def test_every_page_has_an_exercise_and_solutions():
    assert list(EXERCISE_PAGES) == list(EXERCISES) == list(RIGHT)


@pytest.mark.parametrize("solution", range(3))
@pytest.mark.parametrize("page", RIGHT)
def test_a_right_solution_passes_and_trains_as_the_built_in_one_does(page, solution):
    dataset = BUILT_IN[page].partition("&")[0]
    visit = Visit(dataset)
    for _ in range(5):
        assert visit.run(RIGHT[page][solution], page, "check").output.startswith("Right")
    visit.run(RIGHT[page][solution], page, "train").do("seek", "", "3")
    wanted = Visit(f"{BUILT_IN[page]}&at=3").network.parameters
    assert visit.lab.settings.uses_code
    np.testing.assert_allclose(visit.network.parameters, wanted, atol=1e-5)


@pytest.mark.parametrize(("page", "old", "new", "said"), SLIPS)
def test_a_slip_is_named(page, old, new, said):
    assert old in RIGHT[page][0]
    visit = Visit()
    for _ in range(5):
        assert said in visit.run(RIGHT[page][0].replace(old, new), page, "check").output


@pytest.mark.parametrize("action", ["check", "train"])
@pytest.mark.parametrize("page", RIGHT)
def test_the_starting_code_says_what_is_to_be_filled_in(page, action):
    visit = Visit().do("tab", "python").do("python.page", "", page)
    lines = visit.starting_code.split("\n")
    first = next(n for n, line in enumerate(lines, 1) if re.search(r"(=|return) \.\.\.", line))
    output = visit.run(visit.starting_code, page, action).output
    assert output.startswith(f"Line {first}: This ... is still to be filled in")
    assert (visit.state, visit.lab.state.program) == ("ready", None)


def test_a_right_perceptron_rule_is_first_shown_on_data_that_it_can_learn():
    rule = RIGHT["perceptron"][0]
    assert Visit().run(rule, "perceptron", "train").number("train-loss") == 0
    picked = Visit("dataset=moons&model=perceptron").run(rule, "perceptron", "train")
    assert picked.lab.settings.dataset == "moons"


def test_a_downloaded_exercise_can_be_opened_and_checked():
    visit = Visit().do("upload", "", File(RIGHT["adam"][0], "my_adam (1).py"))
    assert visit.do("python.check", "adam", visit.starting_code).output.startswith("Right")
    assert not visit.elements["check-code"]["hidden"]


def test_a_wrong_solution_trains_too_and_no_setting_is_blamed():
    wrong = RIGHT["backprop"][0].replace("delta.T @ A[i] /", "-delta.T @ A[i] /")
    visit = Visit("epochs=10").run(wrong, "backprop", "train")
    assert visit.number("train-loss") > 1
    assert "rate" not in visit.message
    assert "check your backward" in visit.do("tab", "steps").text("chain-lines")


@pytest.mark.parametrize("page", RIGHT)
def test_a_solutions_run_is_shared_and_written_as_a_script(page):
    author = Visit("dataset=curve&size=60&epochs=3").run(RIGHT[page][0], page, "train")
    reader = Visit(author.share()).run(RIGHT[page][0], "given")
    assert reader.number("test-loss") == author.number("test-loss")
    script = author.do("python.page", "", "experiment").starting_code
    assert (
        f"test: loss {author.number('test-loss'):.4g}," in author.run(script, "experiment").output
    )


@pytest.mark.parametrize(
    "link",
    [
        "dropout=0.2&activation=gelu",
        "dataset=iris&optimizer=lagged&loss=squared",
        "model=perceptron",
    ],
)
def test_each_stage_quotes_lines_that_are_in_the_source(link):
    visit = Visit(link).do("tab", "steps")
    for stage in range(len(re.findall("<button", visit.text("stage-buttons")))):
        visit.do("steps.stage", str(stage))
        excerpts = stages_reached(visit.lab)[-1].source
        assert excerpts
        for excerpt in excerpts:
            written = source.excerpts_html((excerpt,))
            marked = " ".join(re.findall("<mark>(.*?)</mark>", written))
            assert "</pre>" in written
            assert all(mark in marked for mark in excerpt.marks)
            assert written in visit.text("stage-source")
