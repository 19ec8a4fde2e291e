"""The import view: the question of the target, corrections, and what the first screen says."""

import io
import re

import numpy as np
import pytest
import samples
from samples import case, of_columns
from visit import File, Visit

import nn
from nn.lab.engine.jobs import data_file
from nn.lab.settings.tab_catalog import TABS


def opened(name, link=""):
    return Visit(link).do("upload", "", File(case(name), name))


def use_of_columns(visit):
    plan = visit.lab.state.table.plan
    return plan.target, plan.classify, plan.roles


def test_a_target_that_nothing_settles_is_asked_for_with_the_likely_ones_first():
    visit = opened("target.csv")
    assert (visit.state, visit.elements["target"]["value"]) == ("ready", "")
    assert "Which column should it predict?" in visit.message
    assert re.findall(r">(\w+)<", visit.text("target"))[:2] == ["Sale_Price", "Gearbox"]
    assert visit.do("train").number("epoch") == 0
    assert "no network" in visit.do("save").message
    assert visit.reload().elements["target"]["value"] == ""
    assert "Predicting Sale_Price (a number)" in visit.do("target", "", "2").message


@pytest.mark.parametrize("name", ["units.csv", "currency.csv", "many-categories.csv"])
def test_units_currencies_and_many_categories_are_learned_from(name):
    assert opened(name).do("train").number("test-score") > 0.95


def test_a_missing_code_is_pointed_out_and_one_click_makes_it_missing():
    visit = opened("sentinel.csv")
    assert "In ozone, −999 may mean missing." in visit.message
    (code,) = re.findall(r'data-click="missing" value="(.*?)"', visit.text("offers"))
    assert "may mean" not in visit.do("missing", "", code).message
    assert visit.do("train").number("test-score") > 0.95


def test_what_is_left_out_in_bulk_is_said_at_once():
    table = of_columns(
        a=np.arange(36) / 2, who=[f"p {n}" for n in range(36)], label=[0, 1, 0] + [""] * 33
    )
    visit = Visit().do("upload", "", File(table))
    assert "Left out 33 of 36 rows, for having no label. Ignored who (free text)." in visit.message
    assert "33 with no target are left out" in visit.do("train").text("rows")
    assert "Ignored Matrícula" in opened("foreign-id.csv").message


@pytest.mark.parametrize(
    ("option", "wrong", "right"),
    [
        ("separator", ";", ","),
        ("separator", " ", ","),
        ("encoding", "cp1251", "utf-8"),
        ("header", "0", "1"),
        ("skip", "1-999", ""),
        ("decimal", ",", "."),
        ("missing", "red", ""),
    ],
)
def test_corrections_keep_the_target_and_roles_even_by_way_of_a_wrong_one(option, wrong, right):
    visit = Visit().use_table(samples.as_csv()).do("target", "", "1").do("tab", "table")
    before = use_of_columns(visit.do("table.role", "2", "ignored")), visit.network
    visit.do("table.option", option, wrong).reload().do("table.option", option, right)
    assert (use_of_columns(visit), visit.network) == before


def test_a_file_that_is_misread_can_be_put_right():
    text = "a,b\n" + "".join(f"{n / 2},{n % 2}\n" for n in range(9)) + "1,2,3\n"
    visit = Visit().do("upload", "", File(text))
    assert ("Line 11 has 3 cells" in visit.message, visit.lab.state.own) == (True, None)
    assert "<td>3</td>" in visit.do("columns").text("written")
    assert visit.do("table.line", "11", "0").number("rows") == 9
    assert "listed like 1-3" in visit.do("table.option", "skip", "the last").message
    assert "Line 11 has 3 cells" in visit.do("table.guess").message


def test_a_skipped_line_can_be_taken_back_and_another_sheet_read():
    text = of_columns(a=[1, 2, 3, "Total"], b=[4, 6, 5, 15])
    visit = Visit().use_table(text).do("tab", "table")
    assert visit.elements["read-skip"]["value"] == "5"
    assert visit.do("table.line", "5", "1").number("rows") == 4
    visit = opened("twosheets.xlsx").do("table.option", "sheet", "Postcodes lookup")
    assert (visit.number("rows"), visit.elements["target"]["value"]) == (300, "")
    assert "Predicting price" in visit.do("table.option", "sheet", "Data").message


def test_a_link_holds_the_corrections():
    visit = opened("sentinel.csv", "epochs=3").do("missing", "", "-999").do("table.line", "2", "0")
    reader = Visit(visit.do("train").share()).do("upload", "", File(case("sentinel.csv")))
    assert reader.network == visit.network


@pytest.mark.parametrize(
    "corrections", ['{"header":[]}', '{"x":1}', '{"missing":[1]}', '{"skip":"a"}']
)
def test_damaged_corrections_in_a_link_are_named(corrections):
    link = f"table=0123456789abcdef~0~number~n3~{corrections}"
    assert "Ignored in this link: table=" in Visit(link).message


@pytest.mark.parametrize("name", ["essay.txt", "oneclass.csv"])
def test_a_refused_file_leaves_the_view_of_the_table_in_use(name):
    visit = opened("units.csv").do("tab", "table")
    before = [visit.text(element) for element in ("written", "preview", "target")]
    visit.do("upload", "", File(case(name)))
    assert [visit.text(element) for element in ("written", "preview", "target")] == before


def test_pasted_text_is_not_decoded_again(monkeypatch):
    monkeypatch.setattr("chardet.detect", None)
    assert Visit().do("paste", "", File("größe\tb\n1\tx\n2.5\ty")).lab.table.names[0] == "größe"


@pytest.mark.parametrize("action", ["upload", "paste", "predict.batch"])
def test_a_model_opens_as_one_wherever_it_is_dropped(action):
    saved = Visit("dataset=iris&at=3")
    assert Visit().do(action, "", File(saved.lab.model.to_json(), "a.txt")).network == saved.network


@pytest.mark.usefixtures("mnist")
@pytest.mark.parametrize("head", ["", "label," + ",".join(f"pixel{n + 1}" for n in range(784))])
def test_digits_with_their_label_first_suit_the_built_in_model_and_get_the_pad(head):
    data, file = nn.data.bundled.mnist(data_file("mnist.npz")), io.StringIO()
    cells = np.column_stack([data.targets, data.features])[-200:]
    np.savetxt(file, cells, "%d", ",", header=head, comments="")
    visit = Visit("dataset=mnist&at=1", ["pad"]).do("tab", "predict")
    expected = visit.lab.model.for_values(data.features[-200:]).answers
    visit.do("predict.batch", "", File(file.getvalue())).do("predict.download")
    lines = visit.downloads["table-predictions.csv"].decode().splitlines()[1:]
    assert [line.split(",")[785] for line in lines] == expected
    visit.do("upload", "", File(file.getvalue())).do("train").do("key", "", "1")
    assert (visit.elements["writing"]["hidden"], visit.text("prediction")) == (False, "1")


def test_no_cell_or_name_makes_a_reply_of_any_length():
    long = [f"{'x' * 100_000} {n % 3}" for n in range(9)]
    table = of_columns(**{long[0]: np.arange(9) / 2, "b": np.arange(9) % 4, "label": long})
    visit = Visit("", ["plot-data", "plot-network"]).use_table(table).do("step")
    for tab in ("", *TABS):
        said = visit.do("tab", tab).screen()
        said.pop(("row-prediction", "data-value"), None)  # which is the answer itself
        assert [key for key, value in said.items() if "x" * 2001 in str(value)] == []


def test_a_new_copy_of_the_file_keeps_its_target_and_roles():
    visit = opened("target.csv").do("target", "", "2").do("table.role", "1", "category")
    before, edited = use_of_columns(visit), case("target.csv").replace(b"12799", b"12800")
    assert use_of_columns(visit.do("upload", "", File(edited, "target.csv"))) == before


def test_a_role_can_be_changed_under_an_opened_model():
    visit = opened("units.csv").do("step")
    visit.do("model", "", File(visit.lab.model.to_json())).do("table.role", "0", "ignored")
    assert visit.lab.problem.dataset.names == ("power", "weight")


def test_dates_are_no_prose_and_what_is_taken_for_prose_can_be_opened():
    days = [f"2024-01-{1 + n // 3:02} {n % 3:02}:00" for n in range(60)]
    visit = Visit().do("upload", "", File(of_columns(when=days, sales=np.arange(60) / 2)))
    assert visit.do("columns").do("table.role", "0", "date").number("rows") == 60
    items = of_columns(sku=[f"Item {n % 50}" for n in range(70)], price=np.arange(70) / 2)
    assert "prose" in visit.do("upload", "", File(items)).message
    assert visit.do("columns").do("table.role", "0", "category").number("rows") == 70
