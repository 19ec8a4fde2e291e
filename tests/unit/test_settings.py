"""Settings, their defaults, and links."""

import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from visit import Visit

from nn.lab.addresses import shared_link
from nn.lab.engine import build
from nn.lab.engine.run import Run
from nn.lab.settings import links
from nn.lab.settings.catalog import SOURCES
from nn.lab.settings.declarations import SETTINGS
from nn.lab.settings.suggestions import resolve
from scripts.headless import opened_at


@pytest.mark.parametrize("dataset", [name for name in SOURCES if name != "mnist"])
def test_defaults_learn_for_nine_seeds_in_ten(dataset):
    source, scores = SOURCES[dataset], []
    for seed in range(10):
        settings = resolve({"dataset": dataset, "seed": seed, "sample": seed}).settings
        run = Run(settings, build.problem_for(settings))
        run.advance(settings.epochs * run.rows)
        scores.append((run.now.test or run.now.train).score)
    assert sorted(scores)[1] >= (0.95 if source.generated else 0.9)


def test_no_key_begins_like_an_html_entity():
    link = "&".join(f"{key}=1" for key in ["", *SETTINGS, "changes", "at"])
    assert html.unescape(link) == link


@pytest.mark.parametrize("dataset", SOURCES)
@pytest.mark.parametrize("kind", ["mlp", "perceptron"])
def test_suggestions_are_valid_and_survive_a_link(dataset, kind):
    settings = resolve({"dataset": dataset, "model": kind}).settings
    link = links.read(links.write(links.spelled_out(settings)))
    assert link.ignored == []
    assert resolve(link.choices).settings == settings


@pytest.mark.parametrize(
    ("part", "said"),
    [
        ("colour=red", "colour (no such setting)"),
        ("rate=abc", "rate=abc (it must be a number"),
        ("rate=nan", "rate=nan"),
        ("layers=99999", "layers=99999 (it must be up to 6 sizes"),
        ("epochs=", "epochs= (it must"),
        ("activ", "activ (no such"),
        ("x=1", "x (it does not suit"),
        ("at=-1", "at=-1"),
        ("changes=3~w9.1.1~2", "the change 3~w9.1.1~2"),
        ("changes=3~rat", "the change 3~rat"),
    ],
)
def test_a_bad_part_of_a_link_is_named_and_the_rest_holds(part, said):
    visit = Visit(f"dataset=moons&seed=7&{part}")
    assert said in visit.message
    assert visit.lab.settings == Visit("dataset=moons&seed=7").lab.settings


WORDS = """0 1 2 3 0.5 -1 1e400 8,8 none full auto perceptron adaline iris curve drawn relu x1,x2sq
hidden 1:1:A 0~rate~1 1:3~w1.1.1~2 2~b1.1~-1 %ff ²"""
VALUES = st.sampled_from(WORDS.split()) | st.text(max_size=5)


@given(st.dictionaries(st.sampled_from([*SETTINGS, "changes"]), VALUES))
def test_any_link_opens_and_its_shared_form_means_the_same(pairs):
    first = opened_at("&".join(f"{key}={value}" for key, value in pairs.items())).lab
    for_class = {key: getattr(first.settings, key) for key in ("task", "hide", "hints")}
    second = opened_at(shared_link(first, for_class)).lab
    assert second.state.remark is None
    assert (second.settings, second.state.changes) == (first.settings, first.state.changes)


def test_an_overlong_link_is_refused_whole():
    assert "at most 32,000 characters" in Visit("task=" + "a" * 40_000).message


def test_a_refused_value_is_explained_and_the_control_goes_back():
    visit = Visit().do("step")
    reply = visit.send(("set", "rate", "fast"))
    assert re.match("Learning rate must be a number .* not “fast”", visit.message)
    assert ("set-rate", "value", "0.005") in reply.edits
    assert visit.number("epoch") == 1


def test_choices_follow_the_user_but_not_into_a_trap():
    visit = Visit("dataset=moons&layers=5&noise=0.3&rate=0.5").do("set", "dataset", "spiral")
    settings = visit.lab.settings
    assert (settings.layers, settings.noise) == ((5,), SOURCES["spiral"].suggested["noise"])
    assert visit.do("set", "optimizer", "sgd").lab.settings.rate == 0.1
    assert visit.do("suggest").lab.settings == Visit("dataset=spiral").lab.settings


def test_picking_the_other_axis_swaps_the_two():
    visit = Visit("dataset=iris&x=0&y=1")
    for key, value, expected in (("x", "1", (1, 0)), ("y", "1", (0, 1)), ("x", "3", (3, 1))):
        settings = visit.do("set", key, value).lab.settings
        assert (settings.x, settings.y) == expected
