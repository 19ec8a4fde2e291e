"""Hand-ins are replayed, never believed."""

import io
import random
import textwrap
from urllib.parse import quote

import openpyxl
import pytest
from classroom import ASSIGNMENT, SITE, altered, handed_in, marking, marks_of, student
from visit import File, Visit

from nn.lab.settings.hand_ins import unpacked


@pytest.fixture(scope="module")
def link():
    return handed_in(student("Åsa").do("answer", "", "It bends.").do("train"))


MOVES = [
    ("train",),
    ("step",),
    ("set", "rate", "0.2"),
    ("set", "layers", "5,2"),
    ("set", "model", "perceptron"),
    ("mistake",),
    ("set", "threshold", "0.3"),
    ("set", "validation", "20"),
    ("set", "keep", "best"),
    ("set", "dropout", "0.3"),
    ("weight", "w1.1.1", "0.5"),
    ("seek", "", "3"),
    ("reseed",),
]


def test_whatever_students_do_their_marks_are_what_their_pages_showed():
    assignment, chance, visits = ASSIGNMENT.partition("&hide")[0], random.Random(0), []
    for number in range(12):
        visits.append(student(f"Student {number}", assignment))
        for move in [*chance.sample(MOVES, 3), ("train",), *chance.sample(MOVES, 1)]:
            visits[-1].do(*move)
    teacher = marking(map(handed_in, visits), assignment)
    for number, (visit, mark) in enumerate(zip(visits, marks_of(teacher), strict=True)):
        assert (mark["name"], mark["flags"]) == (f"Student {number}", "")
        assert float(mark["score"]) == round(visit.number("test-score"), 4)
        assert int(mark["goals met"]) == visit.text("goals").count('data-met="true"')
        teacher.do("marking.open", str(number + 1))
        assert (teacher.network, teacher.lab.tab) == (visit.network, "marking")
        assert teacher.text("goals") == visit.text("goals")
        assert teacher.text("homework-warning") == ""
    assert "no longer the run" in teacher.do("step").text("homework-warning")


@pytest.mark.parametrize(
    ("change", "flag", "is_scored"),
    [
        ({"run": "noise=0"}, "Changed data: “Noise” is 0, not 0.07.", False),
        ({"run": "dataset=blobs"}, "Changed data: another dataset.", False),
        ({"name": "A copier"}, "Changed data: the rows are not this name’s.", False),
        ({"run": "rate=0.1"}, "Changed a locked setting: “Learning rate” is 0.1, not 0.05.", True),
        ({"run": "changes=3~rate~0.1"}, "“Learning rate” changes in mid-run", True),
        ({"run": "changes=0~w1.1.1~3"}, "weights were edited by hand", True),
        ({"run": "at=10000000"}, "Cut off: its 10,000,000 epochs", False),
        ({"run": "layers=9999"}, "could not be read: layers=9999", True),
        ({"assignment": ASSIGNMENT.replace("goal=80", "goal=1")}, "another version", True),
    ],
)
def test_what_has_been_tampered_with_is_flagged(link, change, flag, is_scored):
    tampered, honest = marks_of(marking([altered(link, **change), handed_in(student("B"))]))
    assert flag in tampered["flags"]
    assert (tampered["score"] != "", honest["flags"]) == (is_scored, "")


def test_mended_wording_is_no_other_assignment(link):
    reworded = ASSIGNMENT.replace("Why", "How") + "&task=Read%20on"
    assert marks_of(marking([link], reworded))[0]["flags"] == ""
    copy = Visit(ASSIGNMENT).do("share").do("edit_assignment").do("set", "curve", "score").share()
    assert marks_of(marking([link], copy))[0]["flags"] == ""


def test_the_marks_follow_the_assignment_that_is_open(link):
    teacher = marking([link], "assignment=Other&dataset=xor")
    assert not teacher.elements["marking-doubt"]["hidden"]
    assert "Undo brings them back" in teacher.open(ASSIGNMENT).do("mark").message
    (mark,) = marks_of(teacher.do("marking.paste", "", File(link)).do("mark"))
    assert (mark["flags"], teacher.elements["marking-doubt"]["hidden"]) == ("", True)


def test_closing_a_row_gives_the_teacher_their_own_page_back(link):
    teacher = Visit("epochs=2").do("train").do("share", "assignment").do("task", "", "A draft")
    teacher.do("mark").do("marking.assignment", "", ASSIGNMENT).do("marking.paste", "", File(link))
    before = teacher.screen()
    assert teacher.do("marking.open", "1").do("marking.open", "1").text("homework-title") == "Moons"
    assert teacher.do("close_homework").screen() == before


@pytest.mark.usefixtures("mnist")
def test_a_copied_run_is_flagged_where_all_have_the_same_rows():
    assignment = "assignment=A&dataset=mnist&layers=4"
    link = handed_in(student("A", assignment))
    marks = marks_of(marking([link, altered(link, name="B")], assignment))
    assert marks[1]["flags"] == "Duplicate: the same run as number 1."


def test_locked_starting_weights_cannot_be_dropped():
    assignment = "assignment=A&changes=0~w1.1.1~2&hide=weights,model"
    link = handed_in(student("A", assignment).do("step"))
    honest, dropped = (
        marks_of(marking([each], assignment)) for each in (link, altered(link, "changes="))
    )
    assert (honest[0]["flags"], "were dropped" in dropped[0]["flags"]) == ("", True)


def test_a_link_cut_short_anywhere_never_passes_for_another(link):
    word = link.partition("=")[2]
    assert {unpacked(word[:length]) for length in range(len(word))} == {None, unpacked(word)}
    assert "is broken" in Visit(f"handin={word[:200]}").message


def test_broken_foreign_unfinished_and_duplicate_links_are_flagged(link):
    again = student("ÅSA").do("step")
    long_answer = "It bends the boundary round the tips of the two moons."
    copied = [handed_in(student(name).do("answer", "", long_answer)) for name in "BC"]
    links = [link, link, handed_in(again), f"Bo {link[:300]}", SITE + "#dataset=xor"]
    marks = marks_of(marking([*links, SITE + student("D").address, *copied]))
    assert [mark["flags"].partition(".")[0] for mark in marks] == [
        "Duplicate: the same link as number 2",
        "Duplicate: the same link as number 1",
        "Duplicate: the same name as number 1, 2",
        "Broken link: it has been cut short or altered",
        "Not a hand-in: Hand in did not make this link",
        "Not a hand-in: it was copied from the address bar, which lacks the training",
        "Duplicate: the same answer as number 8",
        "Duplicate: the same answer as number 7",
    ]
    assert [mark["link"] == "" for mark in marks[2:6]] == [False, True, True, True]
    assert marks[3]["name"].startswith("Line 4")
    assert marks[3]["name"].endswith("Bo")


def workbook(link):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["Who", "Link"], ["Åsa", link]):
        book.active.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "saved",
    [
        lambda link: f"\r\n  {link}.\r\n",
        lambda link: f'"Time","Link"\r\n"9:00, Monday","{link}"\r\n'.encode("utf-8-sig"),
        lambda link: f"Åsa;{link};late\n".encode("cp1252"),
        lambda link: f"Åsa\t{link}\r\n".encode("utf-16"),
        lambda link: "Hi,\n" + textwrap.indent(textwrap.fill(link, 72), "> ") + "\nThanks",
        lambda link: f"https://filter.example/?url={quote(link, safe='')}&data=1",
        lambda link: f"Åsa,{SITE}#{ASSIGNMENT},{link}",
        lambda link: f'"It was hard\n{link}',
        lambda link: f'<html><a href="{link}">{link}</a>',
        workbook,
    ],
)
def test_a_link_is_found_however_it_was_saved(link, saved):
    teacher = Visit(ASSIGNMENT).do("mark").do("marking.file", "", File(saved(link)))
    assert marks_of(teacher) == marks_of(marking([link]))


@pytest.mark.parametrize(
    ("event", "told"),
    [
        (("marking.file", "", File(b"%PDF-1.7", "a.pdf")), "a PDF document"),
        (("marking.file", "", File("", "a.txt", size=10**9)), "over 10 MB"),
        (("marking.paste", "", File("no links")), "no link"),
        (("marking.assignment", "", "#dataset=xor"), "not an assignment"),
        (("marking.assignment", "", "#handin=abc"), "a student’s link"),
    ],
)
def test_the_wrong_thing_is_refused_and_the_marks_stay(link, event, told):
    teacher = marking([link])
    before = teacher.text("marks")
    assert told in teacher.do(*event).message
    assert teacher.text("marks") == before


def test_names_and_answers_stay_text():
    visit = student("=HYPERLINK(1)").do("answer", "", '@<img src=x>, "a"\nb').do("step")
    teacher = marking([handed_in(visit)])
    (mark,) = marks_of(teacher)
    assert (mark["name"], mark["answer"]) == ("'=HYPERLINK(1)", '\'@<img src=x>, "a"\nb')
    assert "<img" not in teacher.text("marks")


def test_code_is_shown_and_never_run(tmp_path):
    trace = tmp_path / "ran"
    code = f"open({str(trace)!r}, 'w').close()\ndef activation(z): return np.sin(z)"
    visit = student("A").run(code).do("train")
    assert "never runs it" in visit.text("homework-warning")
    link = handed_in(visit)
    trace.unlink()
    teacher = marking([link])
    (mark,) = marks_of(teacher)
    assert (mark["code"], mark["score"], "not run" in mark["flags"]) == (code, "", True)
    assert teacher.do("marking.open", "1").starting_code == code
    assert not trace.exists()


def test_marking_can_be_stopped_outlasts_a_reload_and_takes_latecomers(link):
    slow = altered(link, "at=2000")
    teacher = Visit(ASSIGNMENT).do("mark")
    teacher.send(("marking.paste", "", File(slow)))
    assert teacher.text("marking-status") == "Marking: 0 of 1"
    assert teacher.do("marking.halt").reload().text("marking-status") == "Stopped: 0 of 1"
    teacher.send(("marking.go_on",))
    assert marks_of(teacher.reload())[0]["epochs"] == "2000"
    teacher.do("marking.paste", "", File(f"{slow}\n{handed_in(student('Late'))}"))
    assert "Already in the table: 1 link" in teacher.message
    assert [mark["name"] for mark in marks_of(teacher)] == ["Åsa", "Late"]
    assert len(marks_of(teacher.do("marking.close").do("undo"))) == 2
