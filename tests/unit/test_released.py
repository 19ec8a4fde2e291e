"""Links and model files that release 0.1 made, and the numbers that they must keep giving."""

import json
from pathlib import Path

import pytest
from visit import File, Visit

import nn

RELEASED = Path(__file__).parents[1] / "fixtures/released"
LINKS = json.loads((RELEASED / "links.json").read_text("utf-8"))
ANSWERS = json.loads((RELEASED / "answers.json").read_text("utf-8"))


@pytest.mark.parametrize("form", ["written", "shared"])
@pytest.mark.parametrize("link", LINKS, ids=lambda link: link["written"][:30])
def test_a_link_gives_its_numbers(link, form):
    visit = Visit(link[form])
    assert "Ignored" not in visit.message
    assert visit.number("epoch") == link["epoch"]
    assert visit.number("train-loss") == pytest.approx(link["train_loss"], abs=1e-12)
    assert visit.number("train-score") == pytest.approx(link["train_score"], abs=1e-12)


@pytest.mark.parametrize("name", ANSWERS)
def test_a_model_gives_its_answers_in_python_and_opens_whole_in_the_page(name):
    model = nn.load_model(RELEASED / name)
    assert model.predict(ANSWERS[name]["rows"]) == ANSWERS[name]["answers"]
    visit = Visit().do("model", "", File((RELEASED / name).read_bytes()))
    assert (visit.network, visit.number("epoch")) == (model.network, model.epoch)
