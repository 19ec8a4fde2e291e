"""What a table's columns are taken for, and the dataset that follows."""

import re

import numpy as np
import pytest
from samples import as_csv

import nn
from nn.data import guess_plan, prepare


def plan_of(read, **columns):
    table = read(as_csv([list(columns), *zip(*columns.values(), strict=True)]))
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
