"""Setting an assignment, and doing one."""

import re

import numpy as np
import pytest
import samples
from classroom import ASSIGNMENT, handed_in, marking, marks_of, student
from visit import File, Visit


def goals(visit):
    return [met == "true" for met in re.findall(r'data-met="(\w+)"', visit.text("goals"))]


def teacher_at(link):
    visit = Visit(link).do("share", "assignment").do("task", "", "First this.\nThen <b>that</b>.")
    for key, text in (("assignment", "Week 1"), ("goal", "90 %"), ("question", "Why?")):
        visit.do("brief", key, text)
    return visit


def test_the_preview_is_what_the_student_sees_and_ending_it_gives_the_page_back():
    teacher = teacher_at("dataset=moons&epochs=5").do("train").do("share").do("hide", "model", "1")
    before, link = teacher.screen(), teacher.share()
    seen, previewed = Visit(link).screen(), teacher.do("preview").screen()
    differing = {
        element for (element, name), value in seen.items() if previewed[element, name] != value
    }
    assert differing == {"homework-role", "homework-close"}
    assert seen["homework-task", "textContent"] == "First this.\nThen <b>that</b>."
    assert (seen["epoch", "data-value"], seen["body", "data-hide"]) == (0, "model weights")
    teacher.do("name", "", "A").do("train").reload()
    assert teacher.do("close_homework").screen() == before


def test_a_goal_that_cannot_be_read_gives_no_link():
    teacher = teacher_at("").do("brief", "goal", "0.9")
    assert "“Least score (%)” must be a number from 1 to 100" in teacher.text("share-fault")
    assert teacher.elements["share-link"]["value"] == ""


def test_an_assignment_can_be_edited_from_its_link_alone():
    link = teacher_at("dataset=moons&changes=0~w1.1.1~2").do("hints", "", "0").share()
    assert Visit(link).do("share").do("edit_assignment").share() == link


def test_a_name_seeds_the_data_and_the_weights():
    first, again, other = (student(name) for name in ("Zoë Ng", " ZOE\u0308  ng", "Zoe Ng"))
    assert first.network == again.network != other.network
    rows = [visit.lab.problem.train.inputs for visit in (first, again, other)]
    assert (np.array_equal(rows[0], rows[1]), np.array_equal(rows[0], rows[2])) == (True, False)


def test_nothing_trains_or_is_handed_in_without_a_name():
    for action in ("train", "step", "hand_in"):
        visit = Visit(ASSIGNMENT).do(action)
        assert (visit.number("epoch"), "name first" in visit.message) == (0, True)


def test_each_goal_is_shown_as_met_or_not():
    visit = student("A")
    assert goals(visit.do("train")) == [True, True, True]
    assert visit.text("test-score") in visit.text("goals")
    assert goals(visit.do("train").do("step"))[1:] == [True, False]
    assert goals(visit.do("set", "layers", "4,3").do("seek", "", "0"))[1:] == [False, True]


@pytest.mark.parametrize(
    "event",
    [
        ("set", "dataset", "xor"),
        ("set", "noise", "0"),
        ("regenerate",),
        ("set", "rate", "0.1"),
        ("reseed",),
        ("weight", "w1.1.1", "2"),
        ("upload", "", File("a,b,label\n" + "1,2,x\n3,1,y\n2,5,x\n" * 9)),
    ],
)
def test_what_is_fixed_cannot_be_changed(event):
    visit = student("A").do("train")
    before = visit.lab.state
    assert "the assignment fixes" in visit.do(*event).message
    assert visit.lab.state == before


def test_a_free_choice_leaves_the_fixed_settings_alone_and_is_not_flagged():
    visit = student("A").do("set", "model", "perceptron").do("set", "rule", "logistic").do("train")
    assert (visit.lab.settings.rule, visit.lab.settings.rate) == ("logistic", 0.05)
    assert marks_of(marking([handed_in(visit)]))[0]["flags"] == ""


def test_without_hints_the_page_names_no_cause():
    link = "assignment=A&dataset=xor&init=constant&epochs=5"
    assert "twins" in student("A", link).do("train").message
    visit = student("A", f"{link}&hints=0").do("train")
    assert (visit.message, visit.elements["advice"]["hidden"]) == ("", True)


def test_the_work_outlasts_a_reload_and_its_address_outlasts_the_tab():
    visit = student("A").do("set", "layers", "3").do("answer", "", "Two\nlines").do("train")
    link = handed_in(visit)
    assert handed_in(visit.reload()) == link
    assert handed_in(Visit(visit.address).do("train")) == link
    assert handed_in(Visit(link.partition("#")[2]).do("carry_on")) == link


def test_on_the_same_device_a_name_brings_its_own_work_back():
    first = student("Ann").do("set", "layers", "3").do("answer", "", "Mine.").do("train")
    second = Visit(ASSIGNMENT, device=first.device).do("name", "", "Bo").do("step")
    assert second.elements["student-answer"]["value"] == ""
    later = Visit(ASSIGNMENT, device=second.device).do("name", "", "Ann")
    assert "as you last left it" in later.message
    assert handed_in(later) == handed_in(first)
    other = Visit("assignment=Other", device=later.device).do("name", "", "Ann")
    assert other.number("epoch") == 0


def test_a_worksheet_is_handed_in_without_a_score_and_its_numbers_are_locked():
    link = Visit("tab=steps").do("steps.example", "", "mazur").do("share", "assignment").share()
    visit = student("A", link).do("steps.apply")
    assert "fixes the worksheet" in visit.do("steps.cell", "targets.0.1", "0.7").message
    teacher = marking([handed_in(visit), handed_in(student("B", link))], link)
    assert [(mark["score"], mark["flags"]) for mark in marks_of(teacher)] == [("", "")] * 2
    assert "Update 2" in teacher.do("marking.open", "1").text("working-title")


def test_a_lesson_returns_to_the_assignment_as_it_was_left():
    visit = student("A").do("answer", "", "Because.").do("train")
    before = visit.screen()
    visit.do("lesson", "xor").do("step").do("turn", "next").do("lesson", "backprop").reload()
    assert visit.elements["homework"]["hidden"]
    assert visit.text("lesson-leave") == "Assignment"
    assert visit.do("leave").screen() == before


def test_an_assignment_behind_a_lesson_is_not_stranded():
    visit = student("A").do("lesson", "xor").do("share", "assignment")
    assert "leave the lesson" in visit.message
    assert visit.do("leave").elements["student-name"]["value"] == "A"


def test_the_teachers_own_code_is_not_handed_in_as_the_students():
    visit = student("A", "assignment=A&code=print(1)").do("hand_in")
    assert visit.elements["hand-in-code"]["hidden"]
    assert not visit.do("draft", "", "print(2)").do("hand_in").elements["hand-in-code"]["hidden"]


def test_share_gives_a_student_the_assignment_without_their_work():
    link = student("Someone").do("answer", "", "Secret").do("train").share()
    assert link == f"speed=max&{ASSIGNMENT}"


def test_an_assignment_on_a_table_is_done_and_marked_with_that_file():
    table = samples.as_csv()
    teacher = Visit("epochs=3").use_table(table).do("share", "assignment").do("brief", "goal", "1")
    visit = student("A", teacher.share())
    assert "not the table" in visit.do("upload", "", File("a,b\n" + "1,x\n2,y\n" * 9)).message
    link = handed_in(visit.do("upload", "", File(table, "mine.csv")).do("train"))
    assert visit.lab.settings.sample != teacher.lab.settings.sample
    (mark,) = marks_of(teacher.do("mark", "dialog").do("marking.paste", "", File(link)))
    assert (float(mark["score"]), mark["flags"]) == (round(visit.number("test-score"), 4), "")
    later = marking([link], teacher.share())
    assert "Open that file first" in later.message
    assert marks_of(later.do("upload", "", File(table)).do("marking.paste", "", File(link))) == [
        mark
    ]
