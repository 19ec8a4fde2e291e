"""What a wrong file may not change, and what a link holds of a table."""

import pytest
import samples
from samples import ONE_CLASS
from visit import File, Visit

TABLE = samples.as_csv()


@pytest.mark.parametrize(
    "prose",
    [
        "Hi Anna,\nThe meeting has moved to Tuesday, at ten.\nBest wishes, Tom",
        "Dear all\nplease send me your marks by 5 pm\nthank you",
        "Notes\n\nI trained it, and it did well.\nThen, it got worse.\nAsk Sam, by Friday.",
        "Hi Anna,\nSee you on March 3, 2025\nor on March 4, 2025\nor April 9, 2026",
        "Tom Brown\n12 High Street, 40210\nPhone, 5550123\nRoom, 14",
        "I came, I saw\nI left, it rained\nI slept, we woke\nyou ran, they sat",
    ],
)
def test_prose_is_not_taken_for_a_table(prose):
    visit = Visit("epochs=3").use_table(TABLE).do("train")
    work = visit.lab.state
    assert "was not opened" in visit.do("upload", "", File(prose)).message
    assert visit.lab.state == work


def test_a_refused_table_changes_nothing_until_its_columns_are_asked_for():
    visit = Visit().use_table(TABLE, "a.csv").do("set", "dataset", "iris")
    assert "one class" in visit.do("upload", "", File(ONE_CLASS, "b.csv")).message
    visit.do("set", "dataset", "table")
    assert (visit.number("rows"), visit.text("own-name")) == (90, "a.csv")
    assert "温度" in visit.text("target")
    visit.do("upload", "", File(ONE_CLASS, "b.csv")).do("columns").do("target", "", "0")
    assert (visit.number("rows"), visit.text("own-name")) == (3, "b.csv")
    assert visit.do("undo").do("undo").number("rows") == 90


def test_a_link_to_a_table_gives_the_same_numbers_with_the_same_cells_and_notices_others():
    visit = Visit("epochs=4").use_table(TABLE).do("target", "", "1")
    visit.do("table.role", "3", "ignored").do("step").do("set", "rate", "0.05").do("train")
    link = visit.share()
    assert not [word for word in ("red", "cold", "note") if word in link]
    reader = Visit(link)
    assert "Open that file" in reader.message
    changed = TABLE.replace("note 7,", "note seven,")
    assert "is not the table" in reader.do("upload", "", File(changed)).message
    assert reader.number("epoch") == 0
    saved_again = samples.as_csv(delimiter="\t", lineterminator="\r\n").encode("utf-16")
    reader.do("upload", "", File(saved_again))
    assert (reader.network, reader.number("test-loss")) == (
        visit.network,
        visit.number("test-loss"),
    )
    assert visit.do("target", "", "5").open(link).network == reader.network


def test_a_link_to_a_table_holds_what_its_first_row_was_taken_for():
    numbers = "\n".join(f"{i / 4},{i % 3},{i % 2}" for i in range(20))
    visit = Visit().use_table(numbers).do("table.option", "header", "1").do("step")
    assert Visit(visit.share()).use_table(numbers).network == visit.network


@pytest.mark.parametrize(
    "setup", ["x", "0123456789abcdef~auto~9~number~n3", "0123456789abcdef~auto~0~number~n99999"]
)
def test_a_damaged_table_key_is_named(setup):
    assert "Ignored in this link: table=" in Visit(f"table={setup}").message


def test_a_small_table_of_words_is_no_prose():
    words = "outlook,wind,play\nsun,calm,yes\nrain,gale,no\nfog,breeze,no"
    assert "prose" not in Visit().do("upload", "", File(words)).message


def test_a_links_table_is_asked_for_until_another_dataset_is_picked():
    visit = Visit("epochs=4").use_table(TABLE).do("train")
    reader = Visit(visit.share()).do("train").do("set", "layers", "2").do("reset")
    assert "Open that file" in reader.message
    assert reader.use_table(TABLE).network == visit.network
    assert Visit(visit.share()).do("set", "dataset", "xor").message == ""


def test_refused_files_do_not_pile_up():
    visit = Visit()
    for _ in range(3):
        visit.do("upload", "", File(ONE_CLASS))
    assert len(visit.lab.sources.uploads) == 1
    assert visit.do("upload", "", File(b"%PDF")).lab.sources.uploads == {}
