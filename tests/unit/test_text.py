"""Numbers and names as people write and read them."""

import random

import pytest
from visit import Visit

from nn.data.text import brief, excerpts, rounded_text
from nn.lab.ui import formats


@pytest.mark.parametrize(
    ("value", "printed", "typed"),
    [
        (43_712.9, "43,700", "43700"),
        (-1_234_567, "−1,230,000", "-1230000"),
        (9_999, "10,000", "10000"),
        (2010, "2010", "2010"),
        (0.000012345, "0.0000123", "0.0000123"),
        (-0.0, "0", "0"),
        (1.5e24, "1.5e24", "1.5e24"),
        (-2e-9, "−2e−9", "-2e-9"),
    ],
)
def test_numbers_take_a_power_of_ten_only_when_they_must(value, printed, typed):
    assert (brief(value, 3), rounded_text(value, 3)) == (printed, typed)


def test_a_readout_of_a_large_loss_is_written_out():
    assert [formats.number(x) for x in (0.25, 123_456, 0.00004)] == ["0.250", "123,000", "0.00004"]


def test_long_names_keep_the_part_in_which_they_differ():
    names = [f"Customer satisfaction level {end}" for end in ("high", "low")]
    assert excerpts([*names, "none"], 16) == ["Customer sa…high", "Customer sat…low", "none"]


@pytest.mark.parametrize("longest", [12, 16, 20])
def test_names_that_differ_in_two_places_keep_both(longest):
    kinds, fields = ("setosa", "versicolor", "virginica"), ("north", "south")
    names = [f"Iris {kind} from the {field} field" for kind in kinds for field in fields]
    short = excerpts(names, longest)
    assert (len(set(short)), max(map(len, short)) <= longest) == (6, True), short


def test_names_that_differ_anywhere_are_told_apart():
    draw = random.Random(1)
    for _ in range(300):
        before, after = (" ".join(draw.choices(["survey", "of", "x" * 20], k=4)) for _ in "ab")
        names = [f"{before}{middle}{after}" for middle in draw.sample(range(200), 6)]
        short = excerpts(names, 16)
        assert (len(set(short)), max(map(len, short)) <= 16) == (6, True), names


@pytest.mark.parametrize(
    ("text", "value"), [("0,001", 0.001), ("-1,25", -1.25), ("1,000.5", 1000.5), ("1,000,000", 1e6)]
)
def test_a_comma_that_can_mean_one_thing_is_read_so(text, value):
    visit = Visit().do("weight", "w1.1.1", text)
    assert visit.network.layers[0].weights[0, 0] == value


def test_a_comma_that_can_mean_two_things_is_asked_about():
    visit = Visit().do("weight", "w1.1.1", "1,000")
    assert "written as 1000 or as 1.000" in visit.message
    assert visit.lab.state.changes == ()
    assert visit.do("set", "epochs", "1,000").lab.epochs == 1000
    assert "whole number" in visit.do("set", "epochs", "1,00").message


def test_a_comma_in_a_links_number_is_a_decimal_mark():
    assert Visit("rate=1,500").lab.settings.rate == 1.5
