"""Every link that Share makes can be done by its reader."""

import pytest
import samples
from visit import File, Visit

from nn.lab.settings.declarations import HIDEABLE


def with_all_hidden(visit):
    visit.do("share").do("task", "", "Do this.")
    for group in HIDEABLE:
        visit.do("hide", group, "1")
    return Visit(visit.share())


@pytest.mark.parametrize("tab", ["signals", "steps", "evaluate", "predict", "compare", "python"])
def test_the_reader_gets_the_open_tab_though_the_others_are_hidden(tab):
    reader = with_all_hidden(Visit().do("tab", tab))
    assert reader.lab.tab == tab
    hidden = {
        name: reader.do("tab", "").elements[f"tab-{name}"]["hidden"] for name in (tab, "table")
    }
    assert hidden == {tab: False, "table": True}


def test_a_worksheet_opens_with_the_tabs_hidden_even_from_a_released_link():
    link = Visit().do("tab", "steps").do("steps.example", "", "and").share()
    reader = Visit(link.replace("&tab=steps", "") + "&hide=tabs")
    assert (reader.lab.tab, reader.elements["textbook"]["hidden"]) == ("steps", False)


def test_a_worksheet_or_code_that_was_only_glanced_at_is_left_out():
    teacher = Visit().do("tab", "steps").do("steps.subject", "", "typed").do("tab", "python")
    teacher.do("draft", "", "print(1)").do("tab", "")
    assert teacher.share() == Visit().share()


def test_an_untouched_exercise_opens_as_that_exercise():
    reader = Visit(Visit().do("tab", "python").do("python.page", "", "adam").share())
    assert (reader.lab.tab, reader.lab.state.selection.page) == ("python", "adam")


def test_a_link_to_a_table_trains_on_nothing_else_and_always_asks_for_its_file():
    teacher = Visit("epochs=3").use_table(samples.as_csv()).do("train")
    reader = with_all_hidden(teacher).do("train").do("step")
    assert (reader.number("epoch"), reader.elements["train"]["disabled"]) == (0, True)
    assert not reader.elements["open-awaited"]["hidden"]
    assert "Circles" not in reader.text("recipe")
    assert "Open the link’s file" in reader.do("share").message
    assert "not the table" in reader.do("upload", "", File("a,b\n" + "1,x\n2,y\n" * 9)).message
    assert reader.do("upload", "", File(samples.as_csv())).network == teacher.network


def test_a_lesson_returns_to_a_links_instructions():
    reader = Visit("task=Do%20this&hide=data&epochs=2").do("train")
    before = reader.screen()
    assert reader.do("lesson", "xor").do("leave").screen() == before
