"""Your own table, handwriting, and taking things away."""

import io
import runpy
from xml.etree import ElementTree

import numpy as np
import openpyxl
import pytest
import samples
import xlwt
from driver import count_of
from handwriting import SHAPES
from PIL import Image
from playwright.sync_api import expect

import nn
from nn.data.tables.text import ENCODINGS
from nn.plots import LIGHT


@pytest.fixture
def trained(lab):
    return lab.open("speed=max").use_table("weather.csv", samples.as_csv()).train()


def test_readers_and_digits_are_fetched_only_when_needed_and_may_fail(new_tab):
    lab = new_tab().open("").click("step")
    assert not [path for path in lab.site.requests if "extras" in path or ".bin" in path]
    lab.site.faults["mnist.npz"] = "cut short"
    assert "Could not download MNIST" in lab.pick("mnist").message
    expect(lab["set-dataset-circles"]).to_be_checked()
    assert lab.number("epoch") == 1
    lab.site.faults.clear()
    lab.complaints[:] = [each for each in lab.complaints if "Failed to load resource" not in each]
    assert lab.pick("mnist").number("rows") == 12_000


def test_a_table_is_previewed_trained_on_and_its_words_stay_text(trained):
    lab = trained.tab("table")
    assert (lab.number("rows"), lab["target"].input_value()) == (90, "5")
    assert lab.number("test-score") > 0.9
    assert [lab[f"role-{index}"].input_value() for index in range(6)] == [
        "ignored", "number", "number", "category", "ignored", "target",
    ]  # fmt: skip
    expect(lab["report"]).to_contain_text("Filled gaps with the training rows' median: 6 in 温度")
    expect(lab["data-legend"]).to_contain_text("<i>cold</i>")
    expect(lab.tab("network")["overlay"]).to_contain_text('<b>: """')
    lab.select("role-3", "ignored").select("target", "1").train()
    expect(lab["test-score-label"]).to_have_text("Test R²")
    assert (lab.number("rows"), lab.number("test-score") > 0.8) == (84, True)
    lab.tab("evaluate")
    expect(lab["scoreboard"]).to_contain_text("Always the mean")
    assert len(np.unique(lab.pixels("plot-agreement"))) > 50


def test_workbooks_windows_text_pasting_and_dropping(lab):
    table = [["größe", "kind"], *([size / 2, "ab"[size % 2]] for size in range(9))]
    new, old, files = openpyxl.Workbook(), xlwt.Workbook(), [io.BytesIO(), io.BytesIO()]
    sheet = old.add_sheet("Data")
    for down, row in enumerate(table):
        new.active.append(row)
        for across, cell in enumerate(row):
            sheet.write(down, across, cell)
    new.save(files[0])
    old.save(files[1])
    text = samples.as_csv(table, delimiter=";").replace(".", ",")
    for content in (
        files[0].getvalue(),
        files[1].getvalue(),
        text.encode("cp1252"),
        text.encode("utf-16"),
    ):
        assert lab.open("").upload("upload", "data", content).number("rows") == 9
        expect(lab["data-x"]).to_have_text("größe")
    lab.click("paste")
    lab["pasted"].fill("a\tb\n1.5\tx\n2\ty\n7\tx")
    lab.page.get_by_role("button", name="Use this table").click()
    assert lab.wait().number("rows") == 3
    for event, rows in (("drop", 4), ("paste", 5)):
        lab.page.evaluate(
            """([kind, text]) => {
                const data = new DataTransfer();
                data.items.add(new File([text], "dropped.csv"));
                data.setData("text/plain", text);
                const options = {bubbles: true, dataTransfer: data, clipboardData: data};
                const Kind = kind == "drop" ? DragEvent : ClipboardEvent;
                document.body.dispatchEvent(new Kind(kind, options));
            }""",
            [event, samples.as_csv(table[: rows + 1])],
        )
        assert lab.wait().number("rows") == rows


def test_the_import_view_asks_shows_and_corrects(lab):
    lab.open("").upload("upload", "cars.csv", samples.case("target.csv"))
    expect(lab["target"]).to_be_visible()
    assert (lab.state, lab["target"].input_value()) == ("ready", "")
    expect(lab["train"]).to_be_disabled()
    lab["offers"].get_by_role("button", name="Sale_Price").click()
    expect(lab.wait()["written"].locator("tr.names")).to_contain_text("Gearbox")
    assert lab.click("line-2").type("read-skip", "2-4").number("rows") == 77
    assert "one column" in lab.select("read-separator", ";").message
    assert lab.select("read-separator", ",")["target"].input_value() == "2"
    lab.upload("upload", "shop.csv", samples.case("legacy-refused.csv"))
    assert ("購入" in lab.message, lab["read-encoding"].input_value()) == (True, "cp932")
    for encoding in ENCODINGS:  # the runtime starts without most of their codecs
        assert "no encoding" not in lab.select("read-encoding", encoding).message


def test_a_very_wide_table_opens(lab):
    names = [*(f"the expression of gene {number}" for number in range(7999)), "label"]
    cells = np.random.default_rng(0).integers(2, size=(12, 8000)).tolist()
    lab.open("").upload("upload", "genes.csv", samples.as_csv([names, *cells]))
    assert (lab.number("rows"), lab["target"].locator("option").count()) == (12, 8000)


def test_a_refused_file_leaves_the_run_alone(trained):
    loss = trained.number("train-loss")
    for name, content, cause in (
        ("upload", b"\x89PNG\r\n", "an image"),
        ("load-model", "{", "damaged"),
    ):
        assert cause in trained.upload(name, "data.csv", content).message
        assert (trained.state, trained.number("train-loss")) == ("done", loss)


def test_a_rare_class_is_counted_and_one_click_finds_more_of_it(lab):
    lab.open("speed=max").use_table("events.csv", samples.case("rare-class.csv")).train()
    assert "It finds none of" in lab.message
    before = lab.picture("plot-data")
    assert "It finds none of" not in lab.click("offer-threshold").message
    assert (lab.picture("plot-data") != before, 0.6 < lab.number("roc-area") < 0.9) == (True, True)
    expect(lab["importances"]).to_contain_text("reading")
    lab.type("set-epochs", "3").click("cross-validate")
    expect(lab["scoreboard"]).to_contain_text("Five folds")


def test_the_confusion_matrix_adds_up(lab):
    lab.open("dataset=iris&at=10").tab("evaluate")
    cells = lab["confusion"].locator(".right, .wrong").all_inner_texts()
    counts = np.reshape([int(cell.replace("·", "0")) for cell in cells], (3, 3))
    assert counts.sum(axis=1).tolist() == [15, 15, 15]
    assert counts.trace() / 45 == lab.number("test-score") < 1
    shares = [*(counts.diagonal() / 15), *(counts.diagonal() / counts.sum(axis=0))]
    assert lab["confusion"].locator(".share").all_inner_texts() == [f"{s:.0%}" for s in shares]
    expect(lab["scoreboard"]).to_contain_text("Always “setosa”33.3%")
    expect(lab["worst"].locator("tbody tr")).to_have_count(min(45 - int(counts.trace()), 10))


def test_the_page_the_model_file_and_the_script_predict_alike(trained, new_tab, tmp_path):
    trained.tab("predict").upload("batch", "rows.csv", samples.as_csv())
    (tmp_path / "page.csv").write_bytes(trained.download("batch-download"))
    column = nn.read_table(tmp_path / "page.csv").columns[6]
    page = [column.cell(row).removeprefix("'") for row in range(90)]
    (tmp_path / "script.py").write_bytes(trained.download("script-numpy"))
    assert runpy.run_path(str(tmp_path / "script.py"))["predict"](samples.features()) == page
    saved = trained.download("save-model")
    assert nn.Model.from_json(saved).predict(samples.features()) == page
    assert b"torch.nn.Sequential" in trained.download("script-torch")

    other = new_tab().open("").upload("load-model", "model.json", saved)
    for warmth, colour, label in (("0", "red", 0), ("20,5", "@blue", 2)):
        other.type("feature-0", warmth).select("feature-2", colour)
        expect(other["row-prediction"]).to_have_text(samples.LABELS[label])
    expect(other.type("feature-0", "warm")["row-prediction"]).to_contain_text("must be a number")


def test_plots_and_history_download(trained):
    words = set(ElementTree.fromstring(trained.download("export-data-svg")).itertext())
    assert {"''': <i>cold</i>", "=1+1", "熱い"} <= words
    for plot, colour in (
        ("data", LIGHT.classes[2]),
        ("history", LIGHT.accent),
        ("network", LIGHT.ink),
    ):
        image = Image.open(io.BytesIO(trained.download(f"export-{plot}-png")))
        assert (image.format, count_of(np.asarray(image.convert("RGB"), int), colour) > 50) == (
            "PNG",
            True,
        )
    header, *rows = trained.download("history-csv").decode().splitlines()
    last = dict(zip(header.split(","), map(float, rows[-1].split(",")), strict=True))
    assert (len(rows), last["test_loss"]) == (
        trained.number("epoch") + 1,
        trained.number("test-loss"),
    )


def test_mnist_learns_and_reads_the_pad(lab):
    lab.open("dataset=mnist&speed=max").train()
    assert lab.number("test-score") >= 0.95
    assert count_of(lab.pixels("plot-data"), LIGHT.ink) > 200  # the digits that it gets wrong
    box, read = lab["pad"].bounding_box(), []
    for _, strokes in SHAPES[::2]:
        lab.click("pad-clear")
        for stroke in strokes:  # small, and in a corner
            points = np.array(stroke) * 0.4 * box["width"] + (box["x"] + 8, box["y"] + 8)
            lab.page.mouse.move(*points[0])
            lab.page.mouse.down()
            for point in points[1:]:
                lab.page.mouse.move(*point)
            lab.page.mouse.up()
        read.append(lab.wait()["prediction"].get_attribute("data-value"))
    assert sum(answer == str(digit) for digit, answer in enumerate(read)) >= 9
    assert count_of(lab.pixels("pad"), LIGHT.ink) > 200
    assert len(np.unique(lab.tab("evaluate").pixels("plot-weights"))) > 100
