"""What a new machine needs: wheels for each Python, browsers, and a named runner."""

import os
import re
import subprocess
import sys
from importlib.metadata import distributions
from pathlib import Path

import pytest
from engines import webkit_tab
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import dev

ROOT = Path(__file__).parents[2]
PYTHONS = [f"3.{minor}" for minor in range(dev.OLDEST_PYTHON[1], dev.NEWEST_PYTHON[1] + 1)]


def compiled_pins(python):
    """The pins whose wheels are made for one Python each. PyTorch is installed only in CI."""
    compiled = {
        canonicalize_name(each.name)
        for each in distributions()
        if re.search(r"Tag: cp\d+-cp", each.read_text("WHEEL") or "")
    }
    lines = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    return [
        f"{pin.name}{pin.specifier}"
        for pin in pins
        if canonicalize_name(pin.name) in compiled - {"torch"}
        and (pin.marker is None or pin.marker.evaluate({"python_version": python}))
    ]


@pytest.mark.skipif(not os.environ.get("CI"), reason="it downloads wheels, so only CI runs it")
@pytest.mark.parametrize("python", PYTHONS)
def test_every_named_python_has_a_wheel_for_each_pin(python, tmp_path):
    pins = compiled_pins(python)
    assert any(pin.startswith("numpy==") for pin in pins)
    options = ["--no-deps", "--only-binary=:all:", "--python-version", python, "--dest", tmp_path]
    command = [sys.executable, "-m", "pip", "download", "--quiet", *options, *pins]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def test_the_readme_names_those_pythons_and_another_is_turned_away(monkeypatch):
    named = f"Python {PYTHONS[0]} to {PYTHONS[-1]}"
    assert named in (ROOT / "README.md").read_text("utf-8")
    monkeypatch.setattr(sys, "version_info", (3, dev.NEWEST_PYTHON[1] + 1, 0))
    with pytest.raises(SystemExit, match=named):
        dev.main("serve")


@pytest.fixture
def only_chromium(monkeypatch):
    monkeypatch.setattr(dev.shutil, "which", lambda name: name if name == "chromium" else None)
    monkeypatch.setattr(dev, "succeeds", lambda *_: False)


@pytest.mark.usefixtures("only_chromium")
def test_a_second_browser_that_cannot_be_had_stops_only_ci(monkeypatch, capsys):
    monkeypatch.delenv("CI", raising=False)
    dev.install_browsers()
    assert re.findall(r"(\w+) could not .* skipped", capsys.readouterr().out) == [
        "Firefox",
        "WebKit",
    ]
    monkeypatch.setenv("CI", "true")
    with pytest.raises(SystemExit, match="Firefox could not be installed"):
        dev.install_browsers()


def test_the_workflow_names_the_version_of_each_runner():
    workflow = (ROOT / ".github/workflows/pages.yml").read_text("utf-8")
    assert set(re.findall(r"runs-on: (\S+)", workflow)) == {"ubuntu-24.04"}


@pytest.mark.parametrize(("ci", "outcome"), [("", pytest.skip), ("true", pytest.fail)])
def test_a_missing_engine_is_a_skip_but_in_ci_a_failure(monkeypatch, ci, outcome):
    monkeypatch.setenv("CI", ci)
    monkeypatch.setenv("PATH", "")
    with pytest.raises(outcome.Exception, match="no WebKitWebDriver"), webkit_tab():
        pass
