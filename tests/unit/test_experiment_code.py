"""The experiment as a script, a notebook and a PyTorch script: each is run."""

import ast
import json
import os
import runpy

import pytest
import samples
from visit import File, Visit

from nn.lab.settings.declarations import SETTINGS

SMALL = "size=60&epochs=4"
PLAIN = [
    *(f"{SMALL}&optimizer={name}" for name in ("sgd", "momentum", "lagged", "rmsprop")),
    *(f"{SMALL}&init={name}&gain=2" for name in SETTINGS["init"].kind.options),
    f"{SMALL}&dataset=curve&activation=sin&schedule=cosine&l1=0.01&l2=0.1&scaling=range",
    f"{SMALL}&features=x1,x1x2&bias=hidden&init=classic&output=tanh&shuffle=0&batch=full",
    f"{SMALL}&activation=gelu&validation=20&keep=best&rate=1&threshold=0.3&schedule=step",
    f"{SMALL}&dataset=xor&model=perceptron&bias=none",
    "dataset=iris&model=perceptron&epochs=3",
    "dataset=iris&model=perceptron&rule=adaline&epochs=3",
    "dataset=penguins&balance=1&loss=squared&epochs=2",
    "dataset=cancer&balance=1&activation=leaky_relu&epochs=2&split=100",
    "dataset=drawn&epochs=3",
    "dataset=digits&epochs=1",
]
EVENTFUL = [
    f"{SMALL}&dropout=0.3&changes=0~w1.1.1~2,1~rate~0.1,2~dropout~0,2~b2.1~1,3~batch~full",
    f"{SMALL}&keep=best&rate=1&changes=2~b2.1~1,5~l2~0.1&at=8",
    f"{SMALL}&dataset=xor&model=perceptron&at=1:7",
    "dataset=plane&model=perceptron&rate=2.2&batch=full&epochs=500",
]


def numbers_of(visit):
    parts = [name for name in ("train", "test") if visit.elements[f"{name}-loss"]["data-value"]]
    return {name: (visit.number(f"{name}-loss"), visit.number(f"{name}-score")) for name in parts}


def downloaded(visit, kind, folder):
    visit.do("tab", "python").downloads.clear()
    visit.do("python.download", kind, visit.starting_code)
    for name, data in visit.downloads.items():
        (folder / name).write_bytes(data)
    return folder / next(iter(visit.downloads))


def assert_gives_the_pages_numbers(visit, folder):
    defined = runpy.run_path(str(downloaded(visit, "py", folder)))
    assert {name: defined[name][:2] for name in numbers_of(visit)} == numbers_of(visit)


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("link", PLAIN + EVENTFUL)
def test_the_script_gives_the_pages_numbers(link, tmp_path):
    visit = Visit(link)
    assert_gives_the_pages_numbers(visit if "at=" in link else visit.do("train"), tmp_path)


def test_the_script_is_short_follows_the_controls_and_runs_in_the_page():
    visit = Visit().do("tab", "python")
    assert len(visit.starting_code.splitlines()) < 30
    assert "nn.adam(0.02)" in visit.do("set", "rate", "0.02").starting_code
    printed = visit.run(visit.starting_code, "experiment").output
    assert f"test: loss {visit.do('train').number('test-loss'):.4g}, 100.0% right" in printed


def test_a_table_is_read_as_the_page_reads_it_whatever_its_name(tmp_path):
    name = 'it\'s """ a {table}.csv'
    (tmp_path / name).write_text(samples.as_csv(), "utf-8")
    visit = Visit("epochs=3").use_table(samples.as_csv(), name).do("target", "", "1")
    visit.do("table.role", "2", "ignored").do("missing", "", "3").do("train")
    assert_gives_the_pages_numbers(visit, tmp_path)
    assert "test: loss" in visit.run(visit.starting_code, "experiment").output


def test_an_opened_model_is_trained_on(tmp_path):
    saved = Visit(SMALL).do("train").do("save").downloads["model.json"]
    (tmp_path / "m.json").write_bytes(saved)
    assert_gives_the_pages_numbers(
        Visit().do("model", "", File(saved, "m.json")).do("train"), tmp_path
    )


@pytest.mark.parametrize("page", ["activation", "loss", "optimizer", "features", "dataset"])
def test_the_users_own_parts_are_in_the_script(page, tmp_path):
    visit = Visit(SMALL).do("tab", "python").do("python.page", "", page)
    visit.run(visit.starting_code, page).do("train").do("python.page", "", "experiment")
    assert_gives_the_pages_numbers(visit, tmp_path)


def test_the_notebook_gives_the_pages_numbers_cell_by_cell(tmp_path):
    visit = Visit(EVENTFUL[0]).do("train")
    notebook, defined = json.loads(downloaded(visit, "notebook", tmp_path).read_text()), {}
    cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    for cell in cells:
        exec(compile(ast.parse(cell["source"]), cell["id"], "exec"), defined)
    assert (notebook["nbformat"], len(cells) > 3) == (4, True)
    assert defined["test"].loss == visit.number("test-loss")


@pytest.mark.filterwarnings("ignore:FigureCanvasAgg is non-interactive")
def test_code_that_looks_around_is_downloaded_with_what_it_looks_at(tmp_path, capsys):
    visit = Visit(SMALL).do("train").do("tab", "python").do("python.page", "", "look")
    runpy.run_path(str(downloaded(visit, "py", tmp_path)))
    assert "layers: (2, 6, 1)  rows: (42, 2)" in capsys.readouterr().out


@pytest.mark.parametrize("link", [*PLAIN, f"{SMALL}&changes=0~w1.1.1~2"])
def test_pytorch_trains_to_the_pages_numbers(link, tmp_path):
    if not os.environ.get("CI"):
        pytest.importorskip("torch")
    visit = Visit(link).do("train")
    script = runpy.run_path(str(downloaded(visit, "torch", tmp_path)))
    results = script["main"]()
    assert "gives the page's numbers" in " ".join(script["__doc__"].split())
    for name, numbers in numbers_of(visit).items():
        assert results[name] == pytest.approx(numbers, rel=1e-6)


@pytest.mark.parametrize("link", EVENTFUL[:3])
def test_a_pytorch_script_says_when_its_numbers_will_differ(link, tmp_path):
    text = downloaded(
        Visit(link if "at=" in link else f"{link}&at=4"), "torch", tmp_path
    ).read_text()
    assert "differ" in ast.get_docstring(ast.parse(text))


@pytest.mark.parametrize(
    "source", ["X = X[:5]\nn = len(X)", "def f(X): return len(X)\nn = f(X[:5])"]
)
def test_a_name_that_is_borrowed_before_it_is_bound_is_supplied(source, tmp_path):
    (text,) = Visit(SMALL).do("python.download", "py", source).downloads.values()
    (tmp_path / "mine.py").write_bytes(text)
    assert runpy.run_path("mine.py")["n"] == 5
