"""The docs' examples run, and their reference is whole."""

import re
from pathlib import Path

import pytest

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
    assert {*SETTINGS, *LESSONS, *(option for kind in kinds for option in kind.options)} <= listed
