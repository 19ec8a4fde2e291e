"""Cells with units, and rows that only sum the others up."""

import pytest
from samples import as_csv, of_columns
from table_variants import CLEAN, ROWS, xlsx

import nn
from nn.data import guess_plan


def test_numpys_own_header_and_several_rows_of_totals(read):
    assert read("# x1 x2 label\n1.5 2 0\n2.5 3 1\n").names == ["x1", "x2", "label"]
    assert len(read(CLEAN + "Total,46231,,\nAverage,7705,,\n")) == len(ROWS)


@pytest.mark.parametrize(
    ("last", "is_total"),
    [
        ("Total,45,22.5", True),
        ("Итого,45,22.5", True),
        (",45,22.5", True),
        ("Average,4.5,2.25", True),
        ("SD,3.03,1.51", True),
        ("Max,9,4.5", True),
        ("Average,3,120", False),
        ("Max,2,7", False),
        ("Total,1,1", False),
        ("Zoe,9,4.5", False),
    ],
)
def test_a_last_row_is_a_total_only_if_its_numbers_are(read, last, is_total):
    table = read("who,a,b\n" + "".join(f"p{n},{n},{n / 2}\n" for n in range(10)) + last)
    assert (len(table), len(table.notes)) == ((10, 1) if is_total else (11, 0))


@pytest.mark.parametrize(
    "form",
    ["{} kW", "{}kg", "{} m²", "{} °C", "{} km/h", "{} sq ft", "{} l/100km", "₹{}", "R$ {}",
     "CHF {}", "USD{}", "{} zł", "Rs. {}", "{}円", "{} years"],
)  # fmt: skip
def test_numbers_with_one_unit_are_numbers(read, form):
    cells = [form.format(number) for number in ("1.5", "20", "1,250.5")]
    column = read(of_columns(a=cells, b=[1, 2, 3])).columns[0]
    assert (column.values.tolist(), column.words) == ([1.5, 20, 1250.5], ())


@pytest.mark.parametrize(
    "cells",
    [["1st", "2nd", "3rd"], ["5 kg", "9 lb", "7 oz"], ["D01", "D02", "D03"], ["$5", "€6", "£7"]],
)
def test_labels_and_mixed_units_are_no_numbers(read, cells):
    assert set(read(of_columns(a=cells * 4, b=range(12))).columns[0].words) == set(cells)


def test_a_rare_unit_is_not_dropped_in_silence(read):
    table = read(of_columns(pay=[*range(300, 320), "5k"], b=range(21)))
    assert (table.columns[0].missing, "“5k”" in table.notes[0]) == (1, True)


def test_a_percentage_is_the_same_from_text_and_from_excel(read):
    shares = [0.07, 0.455, 1.2]
    from_text = read(of_columns(rate=["7%", "45.5 %", "120%"], b=[1, 2, 3]))
    from_excel = read(xlsx([["rate", "b"], *([share, 1] for share in shares)]))
    assert from_text.columns[0].values.tolist() == from_excel.columns[0].values.tolist() == shares


def test_formulas_with_no_saved_value_are_named(read):
    rows = [[n / 2, n % 3, f"=A{n + 2}*2"] for n in range(9)]
    table = read(xlsx([["a", "b", "price"], *rows]))
    assert "In price, formulas with no saved value" in table.notes[0]
    with pytest.raises(nn.TableError, match="price, is empty, because its formulas have no saved"):
        guess_plan(table).dataset(table)


def test_a_label_that_names_a_statistic_does_not_make_a_total(read):
    rows = [[2 + n % 3, 50 + n % 3, ["good", "average", "poor"][n % 3]] for n in range(29)]
    assert len(read(as_csv([["rooms", "price", "condition"], *rows]))) == 29
    assert len(read("name,age\nAnn,20\nBo,22\nCy,21\nMax,22")) == 4


def test_subtotals_are_skipped_with_the_grand_total(read):
    rows = []
    for region, first in (("North", 1), ("South", 11)):
        rows += [[region, n, 2 * n] for n in range(first, first + 4)]
        rows.append([f"{region} Total", 4 * first + 6, 8 * first + 12])
    table = read(as_csv([["region", "a", "b"], *rows, ["Grand Total", 60, 120]]))
    assert (len(table), table.options.skip) == (8, "6, 11-12")


def test_units_are_told_apart_by_case_where_that_matters(read):
    assert read(of_columns(a=["5 mW", "6 MW"] * 9, b=range(18))).columns[0].words
    costs = read(of_columns(a=["$ 5.00", " $ -   ", "$ 7.50"], b=["5 Kg", "6 kg", "7 KG"])).columns
    assert [each.values.tolist() for each in costs] == [[5, 0, 7.5], [5, 6, 7]]


def test_numbers_that_become_labels_say_why_and_keep_their_spelling(read):
    table = read(
        of_columns(age=[18, 19, 20, 21] * 5 + ["21 years"] * 2, stars=["1 star", "2 stars"] * 11)
    )
    assert table.notes == ("age: read as labels, because of cells such as “21 years”.",)
    assert guess_plan(table, "stars").dataset(table).classes == ("1 star", "2 stars")
