"""One row out for every row in, from the page, from Python and from an exported script."""

import csv
import io
import json
import runpy
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from samples import case, of_columns
from visit import File, Visit

import nn
from nn.model.scripts import numpy_script


def trained(content, target=None):
    visit = Visit("epochs=30").do("upload", "", File(content))
    if target:
        visit.do("target", "", str(visit.lab.table.names.index(target)))
    return visit.do("train").do("tab", "predict")


def predicted(visit, content, delimiter=","):
    """The download's answers and problems."""
    visit.do("predict.batch", "", File(content)).do("predict.download")
    text = visit.downloads.pop("table-predictions.csv").decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text), delimiter=delimiter))
    answer = next(name for name in rows[0] if name.startswith("predicted "))
    return [row[answer] for row in rows], [row["problem"] for row in rows]


@pytest.fixture(scope="module")
def houses():
    return trained(case("houses.xlsx"), "Sale value")


def test_no_row_is_taken_for_a_total_a_remark_or_units(houses):
    answers, problems = predicted(houses, case("houses-new.csv"))
    assert (all(answers), problems) == (True, [""] * 4)
    odd = ["?,%,n,m", "Good,0.05,3,120", ",,,", "not known,,,", "Good,0.05,3,120", "Max,0.05,3,120"]
    answers, problems = predicted(houses, "\n".join(["Condition,Mortgage rate,Beds,Area m2", *odd]))
    assert [bool(each) for each in problems] == [True, False, True, True, False, True]
    assert (answers[1] == answers[4], answers[2], bool(answers[5])) == (True, "", True)


def test_a_percentage_is_the_same_in_a_file_typed_and_in_python(houses, read):
    answers, _ = predicted(houses, case("houses-new.csv"))
    assert predicted(houses, case("houses-pct.csv"))[0] == answers
    from_python = houses.lab.model.predict(read(case("houses-pct.csv")))
    assert from_python == pytest.approx(list(map(float, answers)))
    for index, text in enumerate(["Good", "120", "3", "5%"]):
        houses.do("predict.feature", str(index), text)
    assert houses.number("row-prediction") == pytest.approx(float(answers[0]))


def test_a_unit_is_read_if_it_is_the_columns_own_and_flagged_if_not(houses, read):
    content = case("houses-units.csv") + b"5,Good,0.04,290 acres\n"
    answers, problems = predicted(houses, content)
    assert (answers[2], problems[2]) == (answers[3], "")
    assert "not “290 acres”" in problems[4]
    found = houses.lab.model.for_table(read(content))
    assert (found.answers, [*found.problems]) == (pytest.approx(list(map(float, answers))), [4])


def test_unseen_categories_and_far_out_values_are_answered_and_flagged():
    visit = trained(case("split-unseen.csv"))
    answers, problems = predicted(visit, case("split-unseen-predict.csv") + b"90,tin\n")
    assert (all(answers), problems[3]) == (True, "roof was never “tin” in training")
    with pytest.warns(UserWarning, match="1 of 1 answers in doubt"):
        assert visit.lab.model.predict([[90, "tin"]]) == pytest.approx([float(answers[3])])
    for scaling in ("standard", "none"):
        visit = trained(case("far-out.csv")).do("set", "scaling", scaling).do("step")
        _, problems = predicted(visit, case("far-out-predict.csv"))
        assert problems == ["", "area is 8800, far outside the training rows", ""]
        assert "One row is flagged" in visit.text("batch-result")


def test_the_tables_decimal_mark_holds_throughout():
    visit = trained(case("semi.csv"))
    predicted(visit, case("semi-new.csv"), ";")
    text = visit.do("predict.download").downloads["table-predictions.csv"].decode()
    chance = float(text.splitlines()[1].split(";")[3].replace(",", "."))
    assert "." not in text
    assert "," in visit.elements["feature-0"]["value"]
    visit.do("predict.feature", "0", "1,050").do("predict.feature", "1", "3,5")
    assert f"{chance:.1%}" in visit.text("row-chances")
    found = visit.lab.model.for_rows([[1.05, 3.5]])
    assert found.probabilities[0, 0] == pytest.approx(chance, abs=1e-6)


def test_an_untrained_network_says_so():
    visit = Visit().do("upload", "", File(case("far-out.csv"))).do("tab", "predict")
    assert not visit.elements["untrained"]["hidden"]
    assert predicted(visit, "area,rooms\n80,2")[1] == ["the network is untrained"]
    assert visit.do("step").elements["untrained"]["hidden"]


def test_the_script_and_the_saved_model_take_the_cells_that_the_page_takes(tmp_path):
    table = of_columns(
        power=[f"{50 + n % 17},5 kW" for n in range(60)],
        rate=[f"{n % 9}%" for n in range(59)] + ["-999"],
        make=["Arrow", "Brio"] * 30,
        sold=[f"{date(2023, 1, 1) + timedelta(11 * n):%d/%m/%Y}" for n in range(60)],
        price=np.arange(60) % 23 * 10,
    )
    visit = trained(table).do("table.role", "3", "date").do("missing", "", "-999").do("train")
    rows = [
        ["55,5 kW", "5%", " ARROW.", "01/02/2023"],
        ["55,5", "0,05", "Arrow", "2023-02-01"],
        ["NA", "-999", "Comet", ""],
    ]
    answers, _ = predicted(
        visit,
        of_columns(
            **dict(zip(["power", "rate", "make", "sold"], zip(*rows, strict=True), strict=True))
        ),
        ";",
    )
    page = [float(answer.replace(",", ".")) for answer in answers]
    assert page[0] == page[1]
    saved = nn.Model.from_json(visit.do("save").downloads["model.json"])
    (tmp_path / "m.py").write_text(numpy_script(saved), "utf-8")
    for predict in (saved.predict, runpy.run_path(str(tmp_path / "m.py"))["predict"]):
        with pytest.warns(UserWarning, match="Comet"):
            assert predict(rows) == pytest.approx(page)
        with pytest.raises(ValueError, match="power must be a number in the table’s own unit"):
            predict([["75 hp", None, None, None]])
    reopened = Visit().do("model", "", File(saved.to_json())).do("upload", "", File(table))
    assert reopened.network == visit.network


def test_a_version_1_model_still_takes_45_percent_as_45(read):
    version_1 = Path(__file__).parents[1] / "fixtures/model-version-1.json"
    model = nn.load_model(version_1)
    chances = model.for_rows([[21, 0, "red"]]).probabilities
    np.testing.assert_array_equal(model.for_rows([["21%", 0, "red"]]).probabilities, chances)
    names = [*model.preparation.columns, model.preparation.target_name]
    cells = [["21%"] * 3, [0] * 3, ["red"] * 3, model.preparation.classes]
    table = of_columns(**dict(zip(names, cells, strict=True)))
    np.testing.assert_allclose(model.for_table(read(table)).probabilities[:1], chances)
    visit = Visit().do("model", "", File(version_1.read_bytes())).do("upload", "", File(table))
    np.testing.assert_allclose(visit.network(visit.lab.problem.train.inputs[:1]), chances)
    assert json.loads(visit.lab.model.to_json()) == json.loads(version_1.read_bytes()) | {
        "settings": visit.lab.model.settings,
        "version": 2,
        "digest": visit.lab.problem.dataset.digest,
    }


def test_a_model_too_large_to_open_is_not_saved(monkeypatch):
    monkeypatch.setattr("nn.lab.features.exports.MOST_BYTES", 100)
    visit = Visit().do("save")
    assert ("too large to open again" in visit.message, visit.downloads) == (True, {})


@pytest.mark.parametrize(
    ("saved", "written"),
    [
        (["1 year", "2 years", "36 years"],) * 2,
        (["5", "10", "none given"], ["5%", "10%", "none given"]),
    ],
)
def test_a_version_1_models_categories_match_cells_that_are_now_read_as_numbers(
    saved, written, read
):
    document = json.loads(
        (Path(__file__).parents[1] / "fixtures/model-version-1.json").read_bytes()
    )
    document["features"][2]["categories"] = saved
    model = nn.Model.from_json(json.dumps(document).encode())
    names = [*model.preparation.columns, model.preparation.target_name]
    cells = [range(9), range(9), written * 3, model.preparation.classes * 3]
    table = of_columns(**dict(zip(names, cells, strict=True)))
    expected = model.for_values(np.array([[n, n, n % 3] for n in range(9)], float)).probabilities
    np.testing.assert_allclose(model.for_table(read(table)).probabilities, expected)
    visit = Visit().do("model", "", File(model.to_json())).do("upload", "", File(table))
    rows, inputs, _ = visit.lab.problem.train
    np.testing.assert_allclose(visit.network(inputs), expected[rows])


def test_a_second_file_may_have_other_conventions_and_a_doubt_is_flagged(read):
    table = of_columns(
        km=[f"{n * 5000},5" for n in range(60)],
        sold=[f"{date(2023, 1, 1) + timedelta(6 * n):%d/%m/%Y}" for n in range(60)],
        price=np.arange(60) * 10,
    )
    visit = trained(table).do("table.role", "1", "date").do("train")
    expected = visit.lab.model.predict([[150_000, "2023-12-01"], [7, "2023-12-25"]])
    answers, problems = predicted(visit, 'km,sold\n"150,000",12/01/2023\n7,12/25/2023')
    assert list(map(float, answers)) == pytest.approx(expected)
    assert problems == ["“150,000” was read with a decimal point, unlike in training", ""]
    with pytest.warns(UserWarning, match="another decimal mark"):
        visit.lab.model.predict(read('km,sold\n"150,000",2023-12-01'))


def test_rows_of_the_wrong_length_and_empty_ones_keep_their_places():
    visit = trained(case("far-out.csv"))
    answers, problems = predicted(visit, "area,rooms\n,\n80,2\n80\n80,2,7\nNA,NA\n80,2\n80,2\n")
    assert [bool(each) for each in answers] == [False, True, True, False, False, True, True]
    assert [bool(each) for each in problems] == [True, False, True, True, True, False, False]
    visit = trained(of_columns(**{"floor area": np.arange(40) / 2, "price": np.arange(40) / 3}))
    answers, _ = predicted(visit, "floor area\n1.5\n\n2.5\n")
    assert [bool(each) for each in answers] == [True, False, True]


def test_a_second_file_takes_the_corrected_encoding_the_right_sheet_and_excels_percents():
    text = of_columns(
        town=["Gdańsk", "Łódź"] * 20, **{"rain (%)": range(10, 90, 2)}, price=np.arange(40) / 2
    )
    visit = trained(text.encode("cp1250")).do("table.option", "encoding", "cp1250")
    visit.do("table.role", "1", "number").do("train")
    answers, problems = predicted(visit, text.encode("cp1250"))
    assert set(problems) == {""}
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in range(9):
        book.active.append(["lookup", row])
    sheet = book.create_sheet("New")
    sheet.append(["town", "rain (%)"])
    sheet.append(["Gdańsk", 0.1])
    sheet["B2"].number_format = "0%"
    book.save(file)
    assert float(predicted(visit, file.getvalue())[0][0]) == pytest.approx(float(answers[0]))
