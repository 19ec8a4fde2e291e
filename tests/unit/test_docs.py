"""The docs' examples run, and their reference is whole."""

import re
from pathlib import Path

import pytest
from classroom import student
from visit import Visit

from nn.lab.settings.brief import FIELDS
from nn.lab.settings.declarations import SETTINGS
from nn.lab.settings.lesson_catalog import LESSONS
from nn.lab.settings.setting_types import Choice, Several

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(("page", "files"), [("README.md", 0), ("docs/library.md", 6)])
def test_the_examples_run(page, files, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert examples
    exec("\n".join(examples), {})
    assert len(list(tmp_path.iterdir())) == files


def test_every_key_option_and_lesson_of_a_link_is_listed():
    listed = set(
        re.findall(
            r"\w+",
            " ".join(re.findall("`([^`\n]+)`", (ROOT / "docs/teaching.md").read_text("utf-8"))),
        )
    )
    kinds = [each.kind for each in SETTINGS.values() if isinstance(each.kind, Choice | Several)]
    assert {
        *SETTINGS,
        *FIELDS,
        *LESSONS,
        *(option for kind in kinds for option in kind.options),
    } <= listed


# What a student might do to meet each assignment's goals.
SOLUTIONS = {
    "Circles": [("toggle", "features.x1sq", "1"), ("toggle", "features.x2sq", "1")],
    "Rates": [("set", "rate", "0.3")],
    "Noise": [("set", "l2", "0.03")],
    "Digits": [("set", "layers", "24"), ("set", "rate", "0.01")],
}


@pytest.mark.parametrize("title", SOLUTIONS)
def test_the_plans_assignments_take_some_work_and_can_be_done(title):
    plan = (ROOT / "docs/teaching.md").read_text("utf-8")
    (link,) = re.findall(f"`#(assignment={title}&.*?)`", plan)
    assert Visit(link).message == ""
    for name in "ABC":
        visit = student(name, link)
        assert 'data-met="false"' in visit.do("train").text("goals")
        for move in [("reset",), *SOLUTIONS[title], ("train",)]:
            visit.do(*move)
        assert 'data-met="false"' not in visit.text("goals")
