"""An assignment from its teacher to a student and back, each in a browser of their own."""

import csv
import io

from playwright.sync_api import expect

DROP = """(panel, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "links.txt"));
    panel.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""


def test_an_assignment_is_set_done_handed_in_and_marked(lab, new_tab):
    teacher = lab.open("dataset=moons&layers=4&rate=0.05&epochs=10&speed=max")
    teacher.click("lessons").click("set-assignment")
    teacher["share-task"].fill("Separate them.\n<b>Few</b> neurons.")
    for key, text in (("goal", "80"), ("most_neurons", "3"), ("question", "Why?")):
        teacher[f"brief-{key}"].fill(text)
    link = teacher.click("share-hide-training")["share-link"].input_value()
    expect(teacher.click("share-preview")["homework-role"]).to_have_text("Preview")
    expect(teacher.click("homework-close")["share-link"]).to_have_value(link)

    student = new_tab(viewport={"width": 1366, "height": 625}).open(link.partition("#")[2])
    assert student["homework-task"].inner_text() == "Separate them.\n<b>Few</b> neurons."
    for element in ("homework-task", "goals", "student-answer", "train", "plot-history"):
        expect(student[element]).to_be_in_viewport(ratio=1)
    for element in ("set-rate", "set-noise", "upload"):
        expect(student[element]).to_be_hidden()
    student["student-name"].fill("=Åsa")
    expect(student.train()["goals"].locator("[data-met=false]")).to_contain_text("neurons")
    student["student-answer"].press_sequentially("Two will do.")
    student.type("set-layers", "3").train().page.reload()
    expect(student.wait()["student-answer"]).to_have_value("Two will do.")
    expect(student["goals"].locator("[data-met=true]")).to_have_count(2)
    student.page.evaluate("sessionStorage.clear()")  # as in another tab, on another day
    student.open_blank()
    student.page.goto(student.site.url + link[link.index("#") :])
    expect(student.wait().type("student-name", "=Åsa")["student-answer"]).to_have_value(
        "Two will do."
    )
    handed = student.click("hand-in")["hand-in-link"].input_value()

    teacher.click("share-mark")["hand-ins"].fill(handed)
    expect(teacher.click("mark-pasted")["marks"]).to_contain_text("2 of 2")
    teacher["panel-marking"].evaluate(DROP, handed[:-20])
    expect(teacher["marks"]).to_contain_text("Broken link")
    table = csv.DictReader(io.StringIO(teacher.download("marks-csv").decode("utf-8-sig")))
    mark = next(table)
    assert (mark["name"], mark["answer"], mark["flags"]) == ("'=Åsa", "Two will do.", "")
    assert float(mark["score"]) == round(student.number("test-score"), 4)
    assert teacher.click("hand-in-1").number("test-loss") == student.number("test-loss")


def test_a_worksheet_opens_beside_its_instructions_with_the_tabs_hidden(lab):
    lab.open("").tab("steps").click("subject-typed").click("share")["share-task"].fill("By hand.")
    link = lab.click("share-hide-tabs")["share-link"].input_value()
    lab.page.keyboard.press("Escape")
    lab.open("").tab("network").open(link.partition("#")[2])
    for element in ("task", "textbook", "tab-steps"):
        expect(lab[element]).to_be_in_viewport(ratio=1)
    expect(lab["tab-signals"]).to_be_hidden()
