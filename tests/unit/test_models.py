"""Saving, opening, predicting and exporting."""

import csv
import io
import json
import os
import runpy
from pathlib import Path

import numpy as np
import pytest
import samples
from handwriting import drawings
from hypothesis import given
from hypothesis import strategies as st
from visit import File, Visit

import nn
from nn.data.handwriting import digit_image
from nn.model import scripts
from nn.model.spreadsheet import inert

VERSION_1 = Path(__file__).parents[1] / "fixtures/model-version-1.json"


def trained(link=""):
    visit = Visit(f"epochs=15&{link}")
    return (visit if "dataset" in link else visit.use_table(samples.as_csv())).do("train")


def test_a_version_1_file_opens_with_its_predictions():
    model = nn.load_model(VERSION_1)
    rows = [[0, 0, "red"], {"温度": None, "$x_1$": 1, "<b>": '"""'}, [21, 0, " @BLUE"]]
    assert model.predict(rows) == samples.LABELS
    assert model.for_rows(rows).probabilities[0, 0] == pytest.approx(
        0.013801664875584234, abs=1e-12
    )
    assert "15 epochs" in Visit().do("model", "", File(VERSION_1.read_bytes())).message


MODELS = [
    "",
    "model=perceptron",
    "dataset=xor&model=perceptron&features=x1,x2,x1x2&bias=none",
    "dataset=moons&activation=sigmoid&features=x1sq,x2sq,sinx1,sinx2&bias=hidden",
    "dataset=iris&model=perceptron&rule=adaline",
    "dataset=curve&activation=relu&layers=4,3",
    "dataset=moons&activation=leaky_relu&dropout=0.2",
    "dataset=iris&activation=gelu&optimizer=rmsprop",
    "dataset=curve&activation=sin&layers=4,3&gain=2",
]


@pytest.mark.parametrize("link", MODELS)
@pytest.mark.parametrize("library", ["numpy", "torch"])
def test_a_script_predicts_as_the_page_does(link, library, tmp_path, capsys):
    if library == "torch" and not os.environ.get("CI"):
        pytest.importorskip("torch")
    e = trained(link).lab
    rows = e.problem.dataset.features.tolist() if "dataset" in link else samples.features()
    (tmp_path / "m.py").write_text(getattr(scripts, f"{library}_script")(e.model), "utf-8")
    answers = runpy.run_path(str(tmp_path / "m.py"), run_name="__main__")["predict"](rows)
    shown = e.model.read(e.run.now.outputs).answers
    assert [answers[row] for row in e.problem.test.rows] == pytest.approx(shown)
    assert capsys.readouterr().out.strip()


@pytest.mark.parametrize("link", MODELS)
def test_a_saved_model_opens_whole_in_the_page(link):
    first = trained(link)
    second = Visit().do("model", "", File(first.do("save").downloads["model.json"]))
    if "dataset" not in link:
        assert "without its rows" in second.do("reset").message
        second.use_table(samples.as_csv())
    assert (second.network, second.state) == (first.network, "ready")
    assert [second.number(n) for n in ("epoch", "test-loss")] == [15, first.number("test-loss")]
    assert second.do("train").number("epoch") == 30
    assert second.do("seek", "", "15").network == first.network


def test_a_model_made_in_python_opens_in_the_page():
    problem = nn.data.prepare(nn.data.bundled.iris())
    model = nn.Model(nn.mlp([4, 5, 3], nn.relu, nn.softmax), problem.preparation)
    visit = Visit(canvases=["plot-data", "plot-network"]).do("model", "", File(model.to_json()))
    assert visit.network == model.network
    assert visit.elements["row-prediction"]["data-value"] in problem.dataset.classes


def changed(**parts):
    return json.dumps(json.loads(VERSION_1.read_bytes()) | parts)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: changed()[:500], "not valid JSON"),
        (lambda: "[1, 2]", "not a Perceptron Lab model"),
        (lambda: changed(version=3), "newer"),
        (lambda: changed(classes=["a", "b"]), "classes do not match"),
        (lambda: changed(layers=[{"weights": [[1]]}]), "'bias' is missing"),
        (lambda: changed(input_scaling={"centre": [0], "spread": [1]}), "centre must be 5"),
    ],
)
def test_a_bad_model_is_refused_and_the_run_is_untouched(content, cause):
    visit = Visit().do("step")
    assert cause in visit.do("model", "", File(content())).message
    assert (visit.number("epoch"), visit.state) == (1, "paused")


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["", "step", "x1"]),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=4,
)


@given(st.data())
def test_any_damage_gives_a_working_model_or_our_own_error(data):
    document = place = json.loads(VERSION_1.read_bytes())
    while True:
        key = data.draw(
            st.sampled_from(list(place) if isinstance(place, dict) else range(len(place)))
        )
        if not (isinstance(place[key], dict | list) and place[key] and data.draw(st.booleans())):
            break
        place = place[key]
    place[key] = data.draw(JSON)
    visit = Visit().do("model", "", File(json.dumps(document), "m.json"))
    try:
        model = nn.Model.from_json(json.dumps(document).encode())
    except nn.ModelError as error:
        assert visit.message == f"m.json was not opened. {error}"  # noqa: PT017
        return
    assert len(model.for_rows([[None] * 3]).answers) == 1
    assert visit.network == model.network or "cannot show this kind of network" in visit.message


def test_a_second_file_is_matched_by_name_and_problems_are_told():
    visit = trained().do("tab", "predict")
    second = [["extra", "<B> ", "$x_1$", "温度"], ["=cmd()", "red", 0, -1], ["b", "green", 0, 1]]
    visit.do("predict.batch", "", File(samples.as_csv(second), "new.csv")).do("predict.download")
    assert "On line 3, &lt;b&gt; was never “green”" in visit.text("batch-result")
    text = visit.downloads["new-predictions.csv"].decode("utf-8-sig")
    _, good, unseen = csv.reader(io.StringIO(text))
    assert (good[:5], good[-1]) == (["'=cmd()", "red", "0", "-1", "'=1+1"], "")
    assert (unseen[4], unseen[-1]) == ("'=1+1", "<b> was never “green” in training")
    assert (
        "no column named “温度”" in visit.do("predict.batch", "", File("<b>,$x_1$\nred,1")).message
    )


@pytest.mark.parametrize("text", ["=A1", "+1", "-1+A1", "@SUM", " =A1", "\t1", "＝A1"])
def test_no_text_can_run_as_a_formula(text):
    assert (inert(text), inert("-1.5"), inert("a=b")) == ("'" + text, "-1.5", "a=b")


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (File("", size=150_000_001), "limit is 150 MB"),
        (File("<html></html>"), "web page"),
        (File("a,b\n"), "no rows"),
        (File("a,label\n1.5,x\n2,x"), "one class"),
    ],
)
def test_a_refused_table_leaves_the_run_untouched(file, cause):
    visit = trained()
    network = visit.network
    assert cause in visit.do("upload", "", file).message
    assert (visit.network is network, visit.number("rows")) == (True, 90)


def test_a_link_to_a_table_waits_for_the_file():
    link = trained("layers=3&seed=5").share()
    visit = Visit(link)
    assert "Open that file" in visit.message
    assert visit.use_table(samples.as_csv()).network == trained("layers=3&seed=5").network
    older = Visit("dataset=table&layers=3&seed=5&epochs=15").use_table(samples.as_csv())
    assert older.do("train").network == visit.network


@pytest.mark.usefixtures("mnist")
@pytest.mark.parametrize(("dataset", "seeds"), [("digits", 10), ("mnist", 2)])
def test_on_average_over_seeds_nine_in_ten_plainly_drawn_digits_are_read(dataset, seeds):
    shares = []
    for seed in range(1, seeds + 1):
        visit = Visit(f"dataset={dataset}&seed={seed}").do("train")
        side = visit.lab.problem.dataset.image_side
        labels, strokes = zip(*drawings(10, seed), strict=True)
        images = np.array([digit_image(each, side).ravel() for each in strokes])
        shares.append(np.mean(np.array(visit.lab.model.for_values(images).answers) == labels))
        assert visit.number("test-score") >= 0.95
    assert np.mean(shares) >= 0.9


def test_size_and_place_make_no_difference_to_a_drawing():
    seven = np.array([(0, 0), (6, 0), (2, 10)])
    image = digit_image([seven], 28)
    np.testing.assert_allclose(digit_image([seven / 80 + 0.7], 28), image, atol=1e-6)
    assert np.ptp(np.nonzero(image > 128)[0]) + 1 == 20
    assert np.average(np.arange(28), weights=image.sum(axis=1)) == pytest.approx(14, abs=0.1)


def test_one_input_and_three_classes_can_be_drawn():
    visit = Visit(canvases=["plot-data", "plot-network"]).do(
        "upload", "", File("a,k\n1.1,a\n2.2,b\n3.3,c\n1.2,a")
    )
    assert visit.do("step").network.sizes == (1, 16, 3)


def test_a_model_without_rows_outlasts_a_detour_and_finds_its_reordered_table():
    first = trained()
    visit = Visit(canvases=["plot-history"]).do("model", "", File(first.lab.model.to_json()))
    assert "Train first" in visit.do("compare.pin").message
    assert visit.do("set", "dataset", "xor").do("set", "dataset", "table").network == first.network
    mirrored = samples.as_csv([row[::-1] for row in [samples.NAMES, *samples.rows()]])
    assert visit.do("upload", "", File(mirrored)).number("test-loss") == first.number("test-loss")


def test_files_with_no_header_are_matched_by_place_and_ids_come_back_as_written():
    lines = [f"{i / 7:.2f},{i % 2},{i % 2 + 0.5},00{i}9007199254740993" for i in range(20)]
    visit = (
        Visit("epochs=99")
        .do("upload", "", File("\n".join(lines)))
        .do("target", "", "1")
        .do("train")
    )
    unlabelled = "0.1,0.5,0019007199254740993\n0.2,1.5,00123"
    text = (
        visit.do("predict.batch", "", File(unlabelled))
        .do("predict.download")
        .downloads["table-predictions.csv"]
    )
    assert [line.split(",")[2:4] for line in text.decode().split()[-2:]] == [
        ["0019007199254740993", "0"],
        ["00123", "1"],
    ]
    assert "no header" in visit.do("predict.batch", "", File("1,2,3,4,5,6\n1,2,3,4,5,7")).message


def test_a_model_is_saved_in_the_oldest_version_that_can_name_its_activations():
    models = [trained(f"dataset=moons&activation={name}").lab.model for name in ("relu", "gelu")]
    assert [json.loads(model.to_json())["version"] for model in models] == [1, 2]


def test_an_activation_that_no_file_can_name_is_not_saved_under_a_borrowed_name(tmp_path):
    model = trained("dataset=moons").lab.model
    own = nn.mlp([2, 3, 1], nn.Activation("tanh", np.sin, np.cos))
    with pytest.raises(ValueError, match="not one of nn's"):
        nn.Model(own, model.preparation).save(tmp_path / "model.json")
    assert not list(tmp_path.iterdir())
