"""2,000 random actions, from the moment that the controls can be used."""

import json
from pathlib import Path

import samples

from nn.lab.features.form import ELSEWHERE

MONKEY = Path(__file__).with_name("monkey.js").read_text("utf-8")
RUNNING = """import json
from nn.lab.settings.declarations import SETTINGS
s = session.lab.settings
json.dumps({key: x.kind.write(getattr(s, key)) for key, x in SETTINGS.items() if x.applies(s)})
"""
SHOWN = """key => {
    const own = document.getElementById(`set-${key}`);
    if (key === "dataset")
        return document.querySelector("[name=dataset]:checked, .entry[aria-current=true]").value;
    if (own) return own.type === "checkbox" ? String(+own.checked) : own.value;
    return [...document.getElementsByName(key)].filter(e => e.checked).map(e => e.value).join();
}"""


def test_no_error_and_the_controls_match_what_runs(new_tab):
    lab = new_tab()
    lab.page.goto(lab.site.url)
    lab.page.wait_for_selector("#app:enabled")
    assert lab.state == "loading"
    for seed in range(1, 21):
        lab.page.evaluate(MONKEY, [100, seed * 7919, samples.as_csv()])
        lab["train"].evaluate("b => { b.dataset.arg = 'pause'; b.disabled || b.click() }")
        lab.wait()
        (worker,) = lab.page.workers
        running = json.loads(worker.evaluate("code => pyodide.runPython(code)", RUNNING))
        for key in running.keys() - set(ELSEWHERE):
            assert lab.page.evaluate(SHOWN, key) == running[key], (seed, key)
        assert "NaN" not in lab["app"].inner_text()
        assert lab.complaints == []
