"""What a table's columns are taken for, and the dataset that follows."""

import re
from datetime import datetime, timedelta

import numpy as np
import pytest
from samples import case, of_columns

import nn
from nn.data import guess_plan, prepare


def plan_of(read, **columns):
    table = read(of_columns(**columns))
    return table, guess_plan(table)


def test_roles_are_guessed(read):
    random = np.random.default_rng(0)
    table, plan = plan_of(
        read,
        first=np.arange(40) * 7 + 100,
        shuffled=random.permutation(40),
        patient_id=np.arange(40) // 2,
        Survived=np.arange(40) // 20,
        paid=random.integers(0, 9, 40),
        name=[f"person {index}" for index in range(40)],
        day=["2024-01-02", "2024-01-03"] * 20,
        port=["S", "C", "", "S"] * 10,
        same=[5] * 40,
        blank=[""] * 40,
    )
    assert plan.reasons == (
        "row numbers", "row numbers", "an id", "", "", "free text", "dates", "", "constant", "empty"
    )  # fmt: skip
    dataset = plan.dataset(table)
    assert (dataset.target_name, dataset.classes) == ("Survived", ("0", "1"))
    assert prepare(dataset).input_names == ("paid", "port: C", "port: S", "port: (missing)")


@pytest.mark.parametrize(
    ("values", "classify"),
    [([1, 2, 3], True), ([2, 4], True), ([3, 4, 5, 6, 7, 8], False), ([0.5, 1.5, 2.5], False)],
)
def test_the_task_is_guessed(read, values, classify):
    _, plan = plan_of(read, x=np.arange(24), answer=(values * 12)[:24])
    assert (plan.classify, plan.inputs) == (classify, [0])


def test_filling_and_encoding_know_training_rows_only(read):
    def prepared(test_value, test_word):
        table = read(f"a,b,y\n1,p,0\n2,q,1\n,p,0\n9,q,1\n4,p,\n{test_value},{test_word},1")
        dataset = guess_plan(table).dataset(table)
        return prepare(type(dataset)(**{**vars(dataset), "held_out": 1}), scaling="none")

    problem = prepared(1000, "new")
    assert problem.train.inputs.tolist() == [[1, 1, 0], [2, 0, 1], [2, 1, 0], [9, 0, 1]]
    assert problem.test.inputs.tolist() == [[1000, 0, 0]]


def test_a_one_class_target_is_refused(read):
    table = read("a,b,kind\n1.5,2,yes\n2.5,1,YES\n0.1,7,yes")
    with pytest.raises(nn.TableError, match=re.escape("Every row of kind is of one class, yes")):
        guess_plan(table).dataset(table)


@pytest.mark.parametrize(
    "name", ["customerid", "EmployeeNumber", "Patient", "Sample code number", "who"]
)
def test_an_id_cannot_give_the_label_away(read, name):
    noise = np.random.default_rng(0).normal(size=40)
    _, plan = plan_of(
        read, noise=noise, **{name: 1000 + 7 * np.arange(40)}, kind=np.arange(40) // 20
    )
    assert plan.inputs == [0]


def test_quantities_that_count_up_are_kept(read):
    noise = np.random.default_rng(0).normal(size=30)
    _, plan = plan_of(read, year=np.arange(1990, 2020), rain=noise, crop=np.arange(30))
    assert (plan.inputs, plan.target) == ([0, 1], 2)


def test_odd_cells_serve_as_labels_or_as_gaps(read):
    hours = ["<1", "absent", "late", "ill", *np.arange(16) / 2]
    table, plan = plan_of(
        read,
        hours=hours,
        zip=["02139", "10001"] * 10,
        salt=["Na", "K"] * 10,
        y=[0, 1] * 9 + [1, "other"],
    )
    dataset = plan.with_role(0, "number").dataset(table)
    assert np.isnan(dataset.features[:, 0]).sum() == 4
    assert dataset.categories[1:] == (("02139", "10001"), ("K", "Na"))
    assert dataset.classes == ("0", "1", "other")


SIZES = np.random.default_rng(0).normal(50, 9, 40).round(1)
COUNTS, GEARS, YES_NO = np.arange(40) % 13 + 11, ["auto", "manual"] * 20, ["oui", "non"] * 20


@pytest.mark.parametrize(
    ("columns", "target"),
    [
        ({"a": SIZES, "Churn": YES_NO, "b": GEARS}, "Churn"),
        ({"species": GEARS, "a": SIZES, "b": COUNTS}, "species"),
        ({"a": SIZES, "b": COUNTS, "c": GEARS}, "c"),
        ({"a": GEARS, "b": COUNTS, "c": YES_NO}, "c"),
        ({"a": GEARS, "b": COUNTS, "SalePrice": SIZES}, "SalePrice"),
        ({"a": COUNTS, "b": SIZES}, "b"),
        ({"a": COUNTS, "house_value": SIZES, "coast": GEARS}, None),
        ({"a": COUNTS, "left": YES_NO, "salary": GEARS}, None),
        ({"Marke": GEARS[::-1], "Preis": SIZES, "Getriebe": GEARS}, None),
        ({"a": SIZES, "Class": GEARS, "satisfaction": COUNTS}, None),
        ({"a": SIZES, "b": SIZES * 2, "c": COUNTS, "d": SIZES * 3}, None),
    ],
)
def test_the_target_is_settled_by_a_name_or_a_convention_or_not_at_all(read, columns, target):
    table, plan = plan_of(read, **columns)
    assert (table.names[plan.target] if plan.is_settled else None) == target


def test_a_flag_or_an_argument_settles_the_target(read):
    table = read("a\tkind\tlabel\nc\td\td\n\tclass\t\n" + "1.5\tp\tx\n2\tq\ty\n" * 9)
    assert (table.names, len(table), guess_plan(table).target) == (["a", "kind", "label"], 18, 1)
    assert guess_plan(table, target="A").dataset(table).target_name == "a"


def test_a_sorted_id_is_ignored_in_any_language_and_a_sorted_measurement_is_not(read):
    assert guess_plan(read(case("foreign-id.csv"))).reasons[1] == "row numbers"
    incomes = np.sort(np.random.default_rng(0).lognormal(10, 1, 40).astype(int))
    assert plan_of(read, a=SIZES, renda=incomes, kind=GEARS)[1].inputs == [0, 1]


def test_rare_categories_are_pooled_by_the_training_rows(read):
    towns = [f"town {n % 250}" for n in range(2500)] + [f"hamlet {n}" for n in range(300)]
    table, plan = plan_of(read, town=towns, price=np.arange(2800) / 7)
    problem = prepare(plan.dataset(table), train_share=0.9)
    *apart, other = problem.preparation.features[0].categories
    assert (sorted(apart), other) == (sorted(set(towns[:250])), "(other)")
    for samples in (problem.train, problem.test):
        assert (samples.inputs.sum(axis=1) == 1).all()
        assert (samples.inputs[:, -1] == (samples.rows >= 2500)).all()


@pytest.mark.parametrize(
    "form", ["%Y-%m-%d %H:%M:%S", "%d.%m.%Y %H:%M", "%m/%d/%y %I:%M %p", "%b %d, %Y %H:%M"]
)
def test_dates_give_their_parts_if_asked(read, form):
    moments = [datetime(2023, 11, 2) + timedelta(hours=61 * n) for n in range(40)]
    table, plan = plan_of(read, sold=[each.strftime(form) for each in moments], price=SIZES)
    assert plan.reasons[0] == "dates"
    data = plan.with_role(0, "date").dataset(table)
    assert data.names == ("sold (year)", "sold (month)", "sold (weekday)", "sold (hour)")
    for moment, (year, *places) in zip(moments, data.features.astype(int), strict=True):
        parts = [labels[at] for labels, at in zip(data.categories[1:], places, strict=True)]
        assert [str(year), *parts] == moment.strftime("%Y %b %a %H:00").split()


def test_dates_that_could_be_read_two_ways_are_asked_about(read):
    table, plan = plan_of(read, sold=["01/02/2024", "03/04/2024"] * 20, price=SIZES)
    with pytest.raises(nn.TableError, match="“01/02/2024” could have its day or its month first"):
        plan.with_role(0, "date").dataset(table)
    assert plan.with_role(0, "date, month first").dataset(table).categories[0] == ("Jan", "Mar")
    assert plan.with_role(0, "date, day first").dataset(table).categories[0] == ("Feb", "Apr")


def test_what_a_table_becomes_is_counted(read, monkeypatch):
    monkeypatch.setattr("nn.data.room.MOST_NUMBERS", 40_000)
    table, plan = plan_of(read, a=np.arange(400) / 7, kind=[f"k{n % 100}" for n in range(400)])
    with pytest.raises(nn.TableError, match="100 classes, there is room for 99 rows"):
        plan.dataset(table)
    table, plan = plan_of(read, a=[f"k{n % 150}" for n in range(600)], price=np.arange(600) / 7)
    assert len(prepare(plan.dataset(table)).input_names) <= 40_000 / 600
